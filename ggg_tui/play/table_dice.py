"""Which rolls are made with real dice, and by whom."""

from collections.abc import Collection, Iterable
from itertools import dropwhile, takewhile

from attrs import frozen

from ggg_tui.data.operation import GM
from ggg_tui.records.record import Seat
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.requests import Dice
from ggg_tui.rules.roll_terms import ForInitiative, ForOther

MOST_IN_A_LINE = 6  # Units, for Initiative. Their list must fit a small screen.


@frozen
class TableRoll:
    """Dice that a seat is asked to roll and type in one line."""

    seat: str
    dice: Dice  # The first request, if the line answers several.
    units: tuple[str, ...]  # One for each request. It is "" for a roll that no unit makes.

    @property
    def count(self) -> int:
        return self.dice.count * len(self.units)

    def why_not(self, faces: tuple[int, ...]) -> str | None:
        sides = self.dice.sides
        if len(faces) == self.count and all(1 <= face <= sides for face in faces):
            return None
        return f"{self.dice.cause} needs {self.count}d{sides}"


def rolling_seats(seats: Iterable[Seat]) -> frozenset[str]:
    """The ids of the seats that roll real dice. The AI has none."""
    return frozenset(seat.id for seat in seats if seat.table_dice and not seat.ai)


def table_roll(battle: Battle, dice: Dice, seats: Collection[str]) -> TableRoll | None:
    """The roll to ask for, if one of these seats makes it."""
    terms, unit = dice.terms, dice.unit
    if isinstance(terms, ForOther):
        if terms.is_secret:
            return None
        unit = unit or terms.roller
    unowned = battle.setup.starters[0].seat if battle.setup.versus else GM
    seat = battle[unit].seat if unit else unowned
    if seat not in seats:
        return None
    if not isinstance(terms, ForInitiative):
        return TableRoll(seat, dice, (unit,))
    to_come = dropwhile(lambda key: key != unit, terms.modifiers)
    own = tuple(takewhile(lambda key: battle[key].seat == seat, to_come))
    return TableRoll(seat, dice, own[:MOST_IN_A_LINE])
