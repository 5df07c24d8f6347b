"""Choosing an opponent for a Contest or a Match, and giving one numbers."""

from collections.abc import Callable, Iterator
from functools import partial

from ggg_tui.data.pilot import ATTRIBUTES, PilotSheet
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.party.intermission import opponents
from ggg_tui.party.intermission.opponents import COMBAT_LEVELS, MOST_RANK
from ggg_tui.ui.hangar.pilot_sheet import attribute_ranks, pilot_lines
from ggg_tui.ui.kit.menu import Detail, Explained, Item, cycled, dial
from ggg_tui.ui.kit.question import MAX_PATH, TextQuestion
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.kit.text import Line, packed, ruled, text
from ggg_tui.ui.party.base import number_line
from ggg_tui.ui.party.intermission.forms import value

_UNIT = "A unit's name, or the path of its file. Its pilot is the opponent."


def sheet_lines(pilot: PilotSheet, width: int) -> Iterator[Line]:
    yield ruled(pilot.name, width)
    yield from packed(attribute_ranks(pilot), width, "  ", hang="")
    yield from (line for line in pilot_lines(pilot) if not line.plain.endswith(": none"))


def choice_lines(screen: GameScreen, take: Callable[[PilotSheet], object]) -> Iterator[Item]:
    """The lines of a list of opponents. Choosing one closes the list, and then calls `take`."""
    game = screen.game

    def close_and_take(pilot: PilotSheet) -> None:
        game.back()
        take(pilot)

    def take_unit(name: str) -> None:
        take(opponents.pilot_of_unit(screen.content, name))

    def ask_for_a_unit() -> None:
        game.back()
        game.push_screen(TextQuestion("A unit's pilot", _UNIT, take_unit, "", MAX_PATH))

    about = Explained("Someone with 4 in every Attribute, whose numbers you can then change.")
    yield Item("A stranger", partial(close_and_take, opponents.stranger()), detail=about)
    yield Item("A unit's pilot", ask_for_a_unit, detail=Explained(_UNIT))
    for pilot in opponents.ready_made(screen.content):
        note = text(f"Defense {pilot.defense}", "faint")
        yield Item(
            pilot.name, partial(close_and_take, pilot), note, detail=partial(sheet_lines, pilot)
        )


def number_lines(
    screen: GameScreen, pilot: PilotSheet, put: Callable[[PilotSheet], object], forecast: Detail
) -> Iterator[Item]:
    """The lines that change an opponent's name and numbers."""

    def detail(width: int) -> Iterator[Line]:
        yield from (*sheet_lines(pilot, width), "", *forecast(width))

    def rename(name: str) -> None:
        put(pilot._replace(name=" ".join(name.split())))

    def put_rank(attribute: str, rank: int) -> None:
        put(opponents.with_rank(pilot, attribute, rank))

    def train(by: int) -> None:
        put(opponents.with_combat(screen.content, pilot, cycled(level, COMBAT_LEVELS, by)))

    ask = screen.opens(TextQuestion, "Name", "The opponent's name.", rename, pilot.name, MAX_NAME)
    yield Item("Name", ask, value(pilot.name), detail=detail)
    for name in ATTRIBUTES:
        allowed = range(name == "willpower", MOST_RANK + 1)  # Willpower is the size of a Layer.
        rank = pilot.attribute(name)
        yield number_line(screen, name.title(), rank, allowed, partial(put_rank, name), detail)
    level = opponents.combat_level(pilot)
    yield dial("Combat", value(level), train, detail)
