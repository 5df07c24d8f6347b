"""The GM's list of answers to take back, in a battle or after it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from rich.text import Text

from ggg_tui.common.errors import InputError
from ggg_tui.play.match import Match
from ggg_tui.play.undo import reopened, undo_points
from ggg_tui.records.narration import Narrator
from ggg_tui.records.record import GAME_ROLLS, Throw
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.orders import PASS, Placement
from ggg_tui.ui.battle.edits.base import explained
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line, plural, text

MOST_UNDO_LINES = 36
UNDO_TITLE = "Go back to before"
TakeBack = Callable[[int, bool], None]  # Is given the step, and whether the dice are fresh.
OpenList = Callable[[str, list[Item]], None]


def undo_items(match: Match, seen: Battle, take_back: TakeBack, ask: OpenList) -> Iterator[Item]:
    """A line for each answer that a person gave, the latest first."""
    steps, narrator = match.record.steps, Narrator(seen.setup, seen.state, brief=True)
    for count, index in enumerate(islice(undo_points(match), MOST_UNDO_LINES), 1):
        step, seat = steps[index], match.seats[steps[index].seat].name
        told = list(narrator.tell(step.events)) if step.answer != PASS else []
        if step.answer == GAME_ROLLS:
            told.insert(0, Text(f"The game rolls for {seat}."))
        elif isinstance(step.answer, Placement):
            told.insert(0, Text(f"{seat} deploys."))
        said = told or [Text(f"{seat} {'passes' if step.answer == PASS else 'answers'}.")]
        heading = f"Take back {plural(count, 'answer')}"
        act = partial(_ask_about_dice, match, index, take_back, ask)
        yield Item(said[0], act, detail=explained(heading, *said))


def _ask_about_dice(match: Match, index: int, take_back: TakeBack, ask: OpenList) -> None:
    steps = match.record.steps[index:]
    typed = sum(len(step.answer.faces) for step in steps if isinstance(step.answer, Throw))
    if sum(len(step.dice) for step in steps) == typed:  # Real dice are simply asked for again.
        take_back(index, False)
        return
    same = explained("The same dice", "The dice come in the same order, so the same play repeats.")
    fresh = explained("Fresh dice", "The dice that fell are thrown away. The log says so.")
    items = [
        Item("Keep the same dice", partial(take_back, index, False), detail=same),
        Item("Roll fresh dice", partial(take_back, index, True), detail=fresh),
    ]
    ask("Dice have been rolled", items)


class Reopening(Chooser):
    """Takes back the end of a battle, from its debrief."""

    heading = "Undo, and play on"

    def __init__(self, match: Match, seen: Battle, screen: Callable[[Match], GameScreen]) -> None:
        """`screen` makes the screen on which the battle goes on."""
        super().__init__()
        self._match, self._screen, self._warning = match, screen, _party_warning(match)
        items = list(undo_items(match, seen, self._take_back, self._ask))
        self.menu = self._answers = Menu(UNDO_TITLE, items)

    def _ask(self, title: str, items: list[Item]) -> None:
        self.menu = Menu(title, items)

    def _take_back(self, index: int, fresh_dice: bool) -> None:
        self.game.push_over_base(self._screen(reopened(self._match, index, fresh_dice=fresh_dice)))

    def details(self, width: int) -> Iterator[Line]:
        yield from (text(self._warning, "notice"), "") if self._warning else ()
        yield from super().details(width)

    def commands(self) -> Commands:
        back = {"back": Command(partial(setattr, self, "menu", self._answers), "back")}
        return super().commands() | ({} if self.menu is self._answers else back)


def _party_warning(match: Match) -> str:
    """Words for the GM, if the battle's party has recorded it already."""
    if link := match.record.setup.party:
        from ggg_tui.party.battles import linked_file  # Few battles need all that it imports.

        with suppress(InputError):
            party = linked_file(match.content, link).read()
            if party.correctable(link.battle):
                return (
                    f"{link.name} has recorded this battle. Its new debrief will offer to "
                    "correct that record."
                )
            if link.battle in party.battles:
                return (
                    f"{link.name} has moved on from this battle, so a new ending gives no XP and "
                    "leaves no wound. Correct its members on the party's screen."
                )
    return ""
