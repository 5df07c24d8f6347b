"""The hub: the screen that a run comes back to between its Scenes and battles."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ggg_tui.common.errors import InputError
from ggg_tui.data import unsaved
from ggg_tui.season.crew import Member
from ggg_tui.season.errands import Errand
from ggg_tui.season.refit import has_yet_to_spend, unspent
from ggg_tui.season.rewards import REWARDS
from ggg_tui.season.run import Stage
from ggg_tui.season.season import REWARD, Season
from ggg_tui.ui.kit.leaving import leave
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import text
from ggg_tui.ui.season import hub_details
from ggg_tui.ui.season.ending import best_runs, ending, story
from ggg_tui.ui.season.input_log import restart_season_log
from ggg_tui.ui.season.operations import SeasonBattle
from ggg_tui.ui.season.refit import RefitHangar
from ggg_tui.ui.season.replays import Replays
from ggg_tui.ui.season.route_map import RouteMap
from ggg_tui.ui.season.scene import SceneScreen
from ggg_tui.ui.season.screen import SeasonScreen

_HEADINGS = {
    Stage.HANGAR: "Between Episodes",
    Stage.INTERMISSION: "Intermission",
    Stage.CHOICE: "The alarm is sounding",
    Stage.BATTLE: "In battle",
    Stage.OVER: "The Season is over",
}
_XP_HINT = "XP is UP for each Gear and PP for its pilot. Pick one to spend."


def _names(crew: Iterable[Member]) -> str:
    return ", ".join(member.draft.sheet.name for member in crew)


class SeasonHub(SeasonScreen):
    is_base = True

    def __init__(self, season: Season) -> None:
        super().__init__(season)
        self._shown_progress = self._progress

    @property
    def _progress(self) -> object:
        return self.run.stage, self.run.episode, self.run.column, self.season.due

    def on_mount(self) -> None:
        restart_season_log(self.game, self.season)
        # A run that was left in a Scene or a battle opens there.
        if self.season.prompt or self.run.stage is Stage.BATTLE:
            self.respond(self._next_item().act)

    def on_screen_resume(self) -> None:
        if self._shown_progress != self._progress:
            self._shown_progress, self.menu.cursor = self._progress, self._line_with_xp()

    def _line_with_xp(self) -> int:
        """The menu line of the first Gear that has XP to spend now, or 0 if none has."""
        crew = self.run.living if self.run.stage is Stage.HANGAR else []
        return next((place for place, each in enumerate(crew, 1) if max(unspent(each)) > 0), 0)

    def commands(self) -> Commands:
        go = partial(leave, self.game, self.game.back)
        hint = "leave (NOT SAVED)" if unsaved.pending else "leave (it is saved)"
        return super().commands() | {"back": Command(go, hint), "quit": Command(go)}

    def items(self) -> Iterator[Item]:
        run = self.run
        self.heading, self.menu.title = _HEADINGS[run.stage], run.setting.home.removeprefix("the ")
        self.menu.footer = _XP_HINT if run.stage is Stage.HANGAR and run.battles else ""
        yield self._next_item()
        if run.stage is Stage.OVER:
            yield Item("Best runs", self.opens(best_runs, self.content, run))
        else:
            yield from self._hangar_items() if run.stage is Stage.HANGAR else ()
            yield from map(self._errand_item, self.season.errands.values())
            about = Explained("The Arc's stops and operations, and its Boss.")
            yield Item("The map", self.opens(RouteMap, self.season), detail=about)
            sheets = self.opens(Page, "The squad", partial(hub_details.sheets, run))
            yield Item("The squad", sheets, detail=partial(hub_details.squad_notes, run))
            if run.story:
                page = self.opens(Page, "The story so far", partial(story, run), from_the_end=True)
                yield Item("The story so far", page)
        if run.battles:
            yield Item("Replays", self.opens(Replays, self.season), text("▸", "faint"))
        if run.stage is not Stage.OVER:
            words = "The run ends here, and goes in the table as lost."
            ask = self.opens(Question, "Abandon the Season?", words, "abandon", self.season.abandon)
            yield Item("Abandon", ask, detail=Explained(words))

    # What comes next.

    def _next_item(self) -> Item:
        season, run, push = self.season, self.run, self.app.push_screen
        if season.scene:
            label, act = f"Back to {season.scene.title}", self.opens(SceneScreen, season)
        elif season.due:
            label = REWARDS[run.rewards[0].kind][0] if season.due == REWARD else "The next Scene"
            act = partial(self._open_scene, partial(season.open, season.due))
        elif run.stage is Stage.HANGAR:
            label, act = f"Begin Episode {run.episode}", self._begin
        elif run.stage in (Stage.INTERMISSION, Stage.CHOICE):
            label = "Choose an operation" if run.stage is Stage.CHOICE else "Choose the next stop"
            act = self.opens(RouteMap, season)
        elif run.stage is Stage.BATTLE:
            label, act = "Back to the battle", lambda: push(SeasonBattle(season, season.battle()))
        else:
            label, act = "The record", self.opens(ending, season)
        note = text("XP unspent" if self._line_with_xp() and not season.scene else "", "notice")
        return Item(text(label, "strong"), act, note, detail=partial(hub_details.news, run))

    def _begin(self) -> None:
        """Begin the Episode. That closes the hangar, so ask first if a Gear was forgotten."""
        run = self.run
        if run.battles and (idle := [each for each in run.living if has_yet_to_spend(run, each)]):
            words = (
                f"Nothing is bought for {_names(idle)}. XP keeps, but the hangar is closed "
                "until this Episode's battle is over."
            )
            self.app.push_screen(Question("Begin with XP unspent?", words, "begin", self._set_out))
        else:
            self._set_out()

    def _set_out(self) -> None:
        self.season.begin_episode()
        self._next_item().act()

    def _open_scene(self, begin: Callable[[], None]) -> None:
        begin()
        self.app.push_screen(SceneScreen(self.season))

    # Errands and the hangar.

    def _errand_item(self, errand: Errand) -> Item:
        busy = self.season.scene or self.run.stage is Stage.BATTLE
        refusal = "not now" if busy else errand.refusal(self.run)
        act = partial(self._open_scene, partial(self.season.open, errand.name))
        note = text(errand.notice, "notice")
        return Item(errand.name, act, note, refusal, detail=Explained(errand.about))

    def _hangar_items(self) -> Iterator[Item]:
        busy = "not now" if self.season.scene else None
        for member in self.run.living:
            up, pp = unspent(member)
            note = text(f"{up} UP {pp} PP", "good" if up > 0 or pp > 0 else "faint")
            detail = partial(hub_details.spending, self.run, member)
            refit = partial(self._refit, member)
            yield Item(member.draft.sheet.name, refit, note, busy, detail=detail)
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
