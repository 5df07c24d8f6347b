"""An Intermission by hand: its log, what the GM can start, and the options of what is under way."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from ggg_tui.common.errors import InputError
from ggg_tui.party.intermission import ideas, upkeep
from ggg_tui.party.intermission.session import Intermission, Play
from ggg_tui.party.model import Party
from ggg_tui.season.on_foot.healing import treatments
from ggg_tui.season.prompts import Option
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item, dial
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, ruled, text
from ggg_tui.ui.party.base import PartyMenu
from ggg_tui.ui.party.intermission.match_form import MatchForm
from ggg_tui.ui.party.intermission.opponents import sheet_lines
from ggg_tui.ui.party.intermission.testing_form import TestingForm
from ggg_tui.ui.party.intermission.typed_answer import TypedAnswer
from ggg_tui.ui.party.intermission.view import View, undone
from ggg_tui.ui.season.holdings import styled
from ggg_tui.ui.season.option_menu import OptionMenu

_MENU_ROWS, _LONG_MENU_ROWS = 10, 13
_LEAST_OTHER_ROWS = 9  # The heading, the log and the hints.
_ABOUT = {
    "Call a Test": "Any Attribute or Skill, at any DN or against someone. The exact odds come "
    "first, with each Trait, Miracle and Genre Power that could help.",
    "Run a Match": "A fight on foot, against other pilots or anyone else. You choose for the "
    "opponents.",
    "Plot Armor": "Mark Damage on a pilot, heal it, or bring round one who is knocked out.",
    "Genre Points": "Award one for a Theme, or spend one.",
    "A Healing Test": "Treat one Layer of Plot Armor. Each can be treated once an Arc.",
    "An Equipment Test": "Test Resources to borrow Equipment until the Episode ends.",
    "An Episode idea": "Roll a d100 on the table of ideas.",
    "End the Scene": "Each first Layer of Plot Armor heals, and what lasts for a Scene ends.",
    "Dice": "With real dice, the screen says what to roll and why, and you type the faces. Enter "
    "alone still rolls for you.",
}


class IntermissionScreen(PartyMenu):
    def __init__(self, session: Intermission) -> None:
        super().__init__(session.file)
        self.session, self._view = session, View(self, session)
        self._choices = OptionMenu(self.menu, lambda: session.prompt, self._choose)
        self._shown, self._home_line = session.prompt, 0

    def body(self) -> ComposeResult:
        _, chooser = super().body()
        yield from (self._view.heading, self._view.log, chooser, self._view.people)

    def redraw(self) -> None:
        if self.session.prompt is not self._shown:
            if self._shown is None:
                self._home_line = self.menu.cursor
            self._shown = self.session.prompt
            self._choices.reset()
            if self._shown is None:
                self.menu.cursor = self._home_line
        spare = self.size.height - self._view.lay_out() - _LEAST_OTHER_ROWS
        wanted = _LONG_MENU_ROWS if self.wide or self._view.match else _MENU_ROWS
        if self.is_mounted:
            self.query_one("#chooser").styles.height = max(_MENU_ROWS, min(wanted, spare))
        super().redraw()

    def respond(self, act: Callable[[], object]) -> None:
        super().respond(act)
        if self.is_active and self.session.prompt and self.session.prompt.line:
            self.app.push_screen(TypedAnswer(self.session, self.news))
            self.news = ""

    # The menu.

    def items(self) -> list[Item]:
        if not self.session.playing:
            self.menu.title = "What happens next?"
            return super().items()
        self.menu.title = self._choices.title
        # No line is final, since each can be undone.
        return [replace(each, final=False) for each in self._choices.items(_option_details)]

    def lines(self, party: Party) -> Iterator[Item]:
        nobody = None if party.present else "nobody is present"

        def item(label: str, act: Callable[[], object], refusal: str | None = nobody) -> Item:
            return Item(label, act, refusal=refusal, detail=Explained(_ABOUT[label]))

        def starts(play: Play) -> Callable[[], object]:
            return partial(self.session.start, play)

        treatable = self._view.drawn("treatable", lambda: any(treatments(self.session.preview())))
        yield item("Call a Test", self.opens(TestingForm, self.session))
        yield item("Run a Match", self.opens(MatchForm, self.session))
        yield item("Plot Armor", starts(upkeep.plot_armor))
        yield item("Genre Points", starts(upkeep.genre_points))
        untreatable = None if treatable else "nobody to treat"
        yield item("A Healing Test", starts(upkeep.healing_tests), untreatable)
        yield item("An Equipment Test", starts(upkeep.equipment_tests))
        yield item("An Episode idea", starts(ideas.roll_an_idea), None)
        yield item("End the Scene", starts(upkeep.end_scene))
        whose = text("real" if self.session.real_dice else "the game's", "strong")
        yield dial("Dice", whose, self._switch_dice, Explained(_ABOUT["Dice"]))

    def details(self, width: int) -> Iterator[Line]:
        """The news goes under the log, and not here. A wide screen adds the sheet of who acts."""
        yield from Chooser.details(self, width)
        if self.wide and self._view.match and (fighter := self._view.match.waiting):
            yield from ("", *sheet_lines(fighter.member.pilot, width))

    def _switch_dice(self, by: int) -> None:
        self.session.real_dice = not self.session.real_dice

    def _choose(self, *path: tuple[Option, int]) -> None:
        self.session.answer(tuple(place for _, place in path))

    # Keys.

    def commands(self) -> Commands:
        whole = self.opens(Page, "The Intermission's log", self._view.log_lines, from_the_end=True)
        commands = super().commands() | {"back": Command(self._back, "back")}
        if self.session.can_undo:
            commands["undo"] = Command(self._undo, "undo", "Take back the last answer")
            commands["log"] = Command(whole, "whole log", "Everything in this Intermission")
        return commands

    def _undo(self) -> None:
        self.news = undone(self.session.undo())

    def _back(self) -> None:
        if not (playing := self.session.playing):
            self.game.back()
        elif self._choices.opened:
            self._choices.close()
        elif not playing.activity.answers:
            self.session.undo()
        else:
            way_out = 'End the Match under "The GM steps in"' if playing.scene.match else "Choose"
            raise InputError(self.game.keymap.fill_in(f"{way_out}, or press {{undo}} to undo."))


def _option_details(option: Option, width: int) -> Iterator[Line]:
    yield ruled(option.label, width)
    yield from styled(line for line in option.details or option.best.details if line.words)
