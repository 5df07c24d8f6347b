"""The screen that a run comes back to between its Scenes and battles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ggg_tui.common.errors import InputError
from ggg_tui.data import unsaved
from ggg_tui.season.crew import Member
from ggg_tui.season.errands import Errand
from ggg_tui.season.refit import got_no_new_gear, has_yet_to_spend, unspent
from ggg_tui.season.run import Stage
from ggg_tui.season.season import STORY, Season
from ggg_tui.ui.kit.leaving import leave
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, text
from ggg_tui.ui.season import notices
from ggg_tui.ui.season.ending import best_runs, ending, story
from ggg_tui.ui.season.frame import Frame
from ggg_tui.ui.season.input_log import mark_run
from ggg_tui.ui.season.operations import Offers, SeasonFight
from ggg_tui.ui.season.refit import RefitHangar
from ggg_tui.ui.season.replays import Replays
from ggg_tui.ui.season.scene import SceneScreen

_HEADINGS = {
    Stage.HANGAR: "Between Episodes",
    Stage.INTERMISSION: "Intermission",
    Stage.CHOICE: "The alarm is sounding",
    Stage.BATTLE: "In battle",
    Stage.OVER: "The Season is over",
}
_XP = "XP is UP for each Gear and PP for its pilot. Pick one to spend."


def _names(crew: Iterable[Member]) -> str:
    return ", ".join(member.draft.sheet.name for member in crew)


class Bridge(Frame):
    is_base = True

    def __init__(self, season: Season) -> None:
        super().__init__(season)
        self._shown = self._moment

    @property
    def _moment(self) -> object:
        return self.run.stage, self.run.episode, len(self.run.agenda)

    def on_mount(self) -> None:
        """A run that was left in a Scene or a battle opens there."""
        mark_run(self.game, self.season)
        if self.season.prompt or self.run.stage is Stage.BATTLE:
            self.respond(self._next().act)

    def on_screen_resume(self) -> None:
        if self._shown != self._moment:
            self._shown, self.menu.cursor = self._moment, self._first_line()

    def _first_line(self) -> int:
        """After a battle, the first Gear with XP to spend, so that Enter opens the hangar."""
        crew = self.run.living if self.run.stage is Stage.HANGAR else []
        return next((place for place, each in enumerate(crew, 1) if max(unspent(each)) > 0), 0)

    def commands(self) -> Commands:
        go = partial(leave, self.game, self.game.back)
        hint = "leave (NOT SAVED)" if unsaved.pending else "leave (it is saved)"
        return super().commands() | {"back": Command(go, hint), "quit": Command(go)}

    def items(self) -> Iterator[Item]:
        run, push = self.run, self.app.push_screen
        self.heading, self.menu.title = _HEADINGS[run.stage], run.setting.home.removeprefix("the ")
        self.menu.footer = _XP * (run.stage is Stage.HANGAR and bool(run.battles))
        yield self._next()
        if run.stage is Stage.OVER:
            yield Item("Best runs", lambda: push(best_runs(self.content, run)))
        else:
            yield from self._hangar() if run.stage is Stage.HANGAR else ()
            yield from map(self._errand, self.season.errands.values())
            sheets = self._page("The squad", partial(notices.sheets, run))
            yield Item("The squad", sheets, detail=partial(notices.owing, run))
            if run.story:
                told = self._page("The story so far", partial(story, run), from_the_end=True)
                yield Item("The story so far", told)
        if run.battles:
            yield Item("Replays", lambda: push(Replays(self.season)), text("▸", "faint"))
        if run.stage is not Stage.OVER:
            words = "The run ends here, and goes in the table as lost."
            question = partial(
                Question, "Abandon the Season?", words, "abandon", self.season.abandon
            )
            yield Item("Abandon", lambda: push(question()), detail=Explained(words))

    def _page(
        self, title: str, draw: Callable[[int], Iterable[Line]], *, from_the_end: bool = False
    ) -> Callable[[], object]:
        return lambda: self.app.push_screen(Page(title, draw, from_the_end))

    # What comes next.

    def _next(self) -> Item:
        season, run, push = self.season, self.run, self.app.push_screen
        act: Callable[[], object]
        if season.scene:
            label, act = f"Back to {season.scene.title}", lambda: push(SceneScreen(season))
        elif run.stage is Stage.HANGAR:
            label, act = f"Begin Episode {run.episode}", self._begin
        elif run.stage is Stage.INTERMISSION:
            label, act = "The next Scene", partial(self._play, partial(season.open, STORY))
        elif run.stage is Stage.CHOICE:
            label, act = "Choose an operation", lambda: push(Offers(season))
        elif run.stage is Stage.BATTLE:
            label, act = "Back to the battle", lambda: push(SeasonFight(season, season.battle()))
        else:
            label, act = "The record", lambda: push(ending(season))
        idle = run.stage is Stage.HANGAR and any(max(unspent(each)) > 0 for each in run.living)
        note = text("XP unspent" * (idle and not season.scene), "notice")
        return Item(text(label, "strong"), act, note, detail=partial(notices.news, run))

    def _begin(self) -> None:
        """An Episode closes the hangar, so it asks first if a Gear has been forgotten."""
        run, begin = self.run, partial(self._play, self.season.begin_episode)
        crew = run.living if run.battles else []
        if bare := [each for each in crew if run.opens_an_arc and got_no_new_gear(each)]:
            heading = "Begin with no new gear or Powers?"
            words = f"They are on sale only between Arcs. None is bought for {_names(bare)}."
        elif idle := [each for each in crew if has_yet_to_spend(run, each)]:
            heading = "Begin with XP unspent?"
            words = (
                f"Nothing is bought for {_names(idle)}. XP keeps, but the hangar is closed "
                "until this Episode's battle is over."
            )
        else:
            begin()
            return
        self.app.push_screen(Question(heading, words, "begin", begin))

    def _play(self, begin: Callable[[], None]) -> None:
        begin()
        self.app.push_screen(SceneScreen(self.season))

    # Errands and the hangar.

    def _errand(self, errand: Errand) -> Item:
        busy = self.season.scene or self.run.stage is Stage.BATTLE
        refusal = "not now" if busy else errand.refusal(self.run)
        act = partial(self._play, partial(self.season.open, errand.name))
        note = text(errand.notice, "notice")
        return Item(errand.name, act, note, refusal, detail=Explained(errand.about))

    def _hangar(self) -> Iterator[Item]:
        busy = "not now" if self.season.scene else None
        for member in self.run.living:
            up, pp = unspent(member)
            note = text(f"{up} UP {pp} PP", "good" if up > 0 or pp > 0 else "faint")
            act, detail = partial(self._refit, member), partial(notices.spending, self.run, member)
            yield Item(member.draft.sheet.name, act, note, busy, detail=detail)
        about = Explained(
            "The crew chief spends everyone's UP and PP. Until the Episode begins, you can take "
            "any of it back on a Gear's own pages."
        )
        yield Item("Spend it all for me", self._spend, refusal=busy, final=True, detail=about)

    def _spend(self) -> None:
        before = [member.values for member in self.run.living]
        self.season.spend_for_all()
        self.menu.cursor = 0
        if before == [member.values for member in self.run.living]:
            raise InputError("Nothing that the crew chief wants can be bought just now.")

    def _refit(self, member: Member) -> None:
        self.app.push_screen(RefitHangar(self.season.refit(member)))
