"""The screen that a run comes back to between its Scenes and battles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ggg_tui.errors import InputError
from ggg_tui.records import save_format
from ggg_tui.season import effects, healing, intermission, morgue
from ggg_tui.season.crew import Member
from ggg_tui.season.offers import finale
from ggg_tui.season.refit import unspent
from ggg_tui.season.run import Fought, Stage
from ggg_tui.season.scene import Scene
from ggg_tui.season.season import ERRANDS, INFIRMARY, STORY, Season
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.hangar.pages import explained
from ggg_tui.ui.hangar.pilot_sheet import pilot_attributes, pilot_lines
from ggg_tui.ui.menu import Item
from ggg_tui.ui.screens.base import Command, Commands
from ggg_tui.ui.screens.page import Page
from ggg_tui.ui.screens.question import Question
from ggg_tui.ui.season.ending import best_runs, ending, story
from ggg_tui.ui.season.frame import Frame, said
from ggg_tui.ui.season.operations import Offers, SeasonFight
from ggg_tui.ui.season.refit import RefitHangar
from ggg_tui.ui.season.scene import SceneScreen
from ggg_tui.ui.text import Line, ruled, text

if TYPE_CHECKING:
    from ggg_tui.ui.app import Game

_HEADINGS = {
    Stage.HANGAR: "Between Episodes",
    Stage.INTERMISSION: "Intermission",
    Stage.CHOICE: "The alarm is sounding",
    Stage.BATTLE: "In battle",
    Stage.OVER: "The Season is over",
}


def resume(game: Game, folder: Path) -> None:
    game.begin(Bridge(Season.resume(folder)))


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
        if self.season.asked or self.run.stage is Stage.BATTLE:
            self.respond(self._next().act)

    def on_screen_resume(self) -> None:
        if self._shown != self._moment:
            self._shown, self.menu.cursor = self._moment, 0

    def commands(self) -> Commands:
        return super().commands() | {"back": Command(self.game.back, "leave (it is saved)")}

    def items(self) -> Iterator[Item]:
        run, push = self.run, self.app.push_screen
        self.heading, self.menu.title = _HEADINGS[run.stage], run.setting.home.removeprefix("the ")
        yield self._next()
        if run.stage is Stage.OVER:
            yield Item("Best runs", lambda: push(best_runs(run)))
        else:
            yield from self._hangar() if run.stage is Stage.HANGAR else ()
            yield from map(self._errand, ERRANDS)
            yield Item("The squad", self._page("The squad", self._sheets), detail=self._owing)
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
            yield Item("Abandon", lambda: push(question()), detail=explained(words))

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
            label, act = f"Begin Episode {run.episode}", partial(self._play, season.begin_episode)
        elif run.stage is Stage.INTERMISSION:
            label, act = "The next Scene", partial(self._play, partial(season.open, STORY))
        elif run.stage is Stage.CHOICE:
            label, act = "Choose an operation", lambda: push(Offers(season))
        elif run.stage is Stage.BATTLE:
            label, act = "Back to the battle", lambda: push(SeasonFight(season, season.battle()))
        else:
            label, act = "The record", lambda: push(ending(season))
        return Item(text(label, "strong"), act, detail=self._news)

    def _play(self, begin: Callable[[], None]) -> None:
        begin()
        self.app.push_screen(SceneScreen(self.season))

    def _news(self, width: int) -> Iterator[Line]:
        run = self.run
        if run.stage in (Stage.HANGAR, Stage.OVER) and run.battles:
            last = [each for each in run.story if each.episode == run.battles[-1].episode]
            start = max(
                n for n, each in enumerate(last) if each.words.startswith(_name(run.battles[-1]))
            )
            yield from (ruled(f"Episode {run.battles[-1].episode}", width), *said(last[start:]))
        elif run.stage is Stage.HANGAR:
            yield from (ruled(morgue.heading(run), width), run.setting.blurb)
            yield text(f"\n{_HOW.format(run.setting.standing)}", "faint")
        elif run.stage is not Stage.OVER:
            yield from self._readiness(width)
        if run.stage is Stage.OVER:
            yield text(f"\n{run.ending}", "strong")
        elif run.ends_an_arc:
            yield text(f"\nThis Episode ends with a Boss: {finale(run).boss}.", "notice")

    def _readiness(self, width: int) -> Iterator[Line]:
        run = self.run
        lines = list(said(effects.described(run.boons, run)))
        for member in run.living:
            own = {name: n for name, n in member.boons.items() if name != "genre"}
            lines += (text(f"{member.name}: {w}", t) for w, t in effects.described(own, run))
        yield ruled("For the coming battle", width)
        yield from lines or [text("Nothing out of the ordinary.", "faint")]
        if run.stage is Stage.INTERMISSION and intermission.creditor(run):
            yield text("\nA favour is being called in.", "notice")

    # Errands and the hangar.

    def _errand(self, name: str) -> Item:
        busy = self.season.scene or self.run.stage is Stage.BATTLE
        idle = name == INFIRMARY and not any(healing.treatments(Scene(self.run)))
        refusal = "not now" if busy else "nobody to treat" if idle else None
        act = partial(self._play, partial(self.season.open, name))
        return Item(name, act, refusal=refusal, detail=explained(ERRANDS[name][1]))

    def _hangar(self) -> Iterator[Item]:
        busy = "not now" if self.season.scene else None
        for member in self.run.living:
            up, pp = unspent(member)
            note = text(f"{up} UP {pp} PP", "good" if up > 0 or pp > 0 else "faint")
            act, detail = partial(self._refit, member), partial(self._spending, member)
            yield Item(member.draft.sheet.name, act, note, busy, detail=detail)
        about = explained("The crew chief spends everyone's UP and PP. It cannot be undone.")
        yield Item("Spend it all for me", self._spend, refusal=busy, final=True, detail=about)

    def _spend(self) -> None:
        before = [member.values for member in self.run.living]
        self.season.spend_for_all()
        self.menu.cursor = 0
        if before == [member.values for member in self.run.living]:
            raise InputError("Nothing that the crew chief wants can be bought just now.")

    def _refit(self, member: Member) -> None:
        self.app.push_screen(RefitHangar(self.season.refit(member)))

    def _spending(self, member: Member, width: int) -> Iterator[Line]:
        yield ruled(member.name, width)
        yield from pilot_lines(member.pilot)
        gear = "New gear and Powers are on sale." if self.run.opens_an_arc else _MID_ARC
        debt = "It is in debt, and buys nothing for the Gear until that is paid."
        yield text(f"\n{debt if unspent(member)[0] < 0 else gear}", "notice")

    def _owing(self, width: int) -> Iterator[Line]:
        yield ruled("", width)
        yield "Each pilot's sheet, and each Gear's."
        for member in self.run.crew:
            notes = (
                [member.death]
                if member.death
                else [f"has borrowed {each}" for each in member.loans]
            )
            notes += [
                f"owes {n} Debt for {name}" for name, n in member.debts.items() if not member.death
            ]
            yield from (text(f"{member.name}: {note}.", "notice") for note in notes)

    def _sheets(self, width: int) -> Iterator[Line]:
        several = len({member.player for member in self.run.crew}) > 1
        for member in self.run.living:
            yield ruled(member.name + f" ({member.player})" * several, width)
            yield from (pilot_attributes(member.pilot), *pilot_lines(member.pilot))
            yield text(member.pilot.backstory, "faint")
            yield from (*outline(member.draft.sheet, width), "")


_HOW = (
    "Each Episode is two Scenes, a battle and the hangar. Lost battles wear down your {}. "
    "A pilot whose Core is destroyed is gone for good."
)
_MID_ARC = "Enhancements are on sale. New gear and Powers come when the Arc ends."


def _name(fought: Fought) -> str:
    return f"{fought.terms.name}: {fought.result}"


class Replays(Frame):
    heading = "Replays"
    menu_title = "Battles"
    verb = "watch"

    def items(self) -> Iterator[Item]:
        for fought in self.run.battles:
            words = (
                f"Episode {fought.episode}, at {fought.terms.risk} risk: {fought.result} in Round "
                f"{fought.rounds}.\n\nTaking over starts a battle of its own, and "
                "the run stays as it is."
            )
            watch = partial(self._watch, fought.episode)
            yield Item(fought.terms.name, watch, fought.result, detail=explained(words))

    def _watch(self, episode: int) -> None:
        path = self.season.file.battle(episode) if self.season.file else None
        if path is None:
            raise InputError("Its save is gone.")
        self.game.replay(save_format.load(path).record)
