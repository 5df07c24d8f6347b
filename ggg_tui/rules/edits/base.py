"""What every edit has, and how those that had to wait are made."""

from enum import Enum, auto

from ggg_tui.common.classes import frozen
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.events import Edited
from ggg_tui.rules.hooks import Trigger
from ggg_tui.rules.requests import Flow, Request
from ggg_tui.rules.state import Body, Unit

THE_GM = "the GM"  # As the cause of Damage.


class When(Enum):
    """What becomes of an edit that is given in the middle of an Action."""

    LATER = auto()  # It waits until the Action is over, since what is under way relies on it.
    NOW = auto()  # It is made at once, and a seat's options are worked out again.
    ASIDE = auto()  # It is made at once, and changes no option.
    INSTEAD = auto()  # The rest of the Action never happens.


@frozen
class Edit:
    """One edit. It is plain data, so that a save can hold it."""

    def why_not(self, battle: Battle) -> str | None:
        """The reason against it. This is asked again of an edit that has waited."""
        raise NotImplementedError

    def when(self, battle: Battle, request: Request) -> When:
        return When.LATER

    def apply(self, battle: Battle) -> Trigger:
        """Make the edit and emit `Edited`. Only one that is made `LATER` may ask a seat."""
        raise NotImplementedError


@frozen
class UnitEdit(Edit):
    """An edit to a unit that is in the Operation."""

    unit: str

    def why_not(self, battle: Battle) -> str | None:
        unit = battle.state.units.get(self.unit)
        if unit is None or unit.fate:
            return "the unit is not on the field"
        return self.why_not_for(battle, unit)

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        raise NotImplementedError

    def tell(self, battle: Battle, words: str, other: str = "") -> None:
        battle.emit(Edited(words, self.unit, other))


def why_not_a_body(unit: Unit) -> str | None:
    return "it is part of a Combined Unit" if unit.body is Body.PASSENGER else None


def apply_waiting(battle: Battle, waiting: list[Edit]) -> Flow[None]:
    """Make each edit that is waiting, or say why it can no longer be made."""
    while waiting:
        edit = waiting.pop(0)
        if reason := "the battle is over" if battle.state.outcome else edit.why_not(battle):
            drop(battle, reason)
        else:
            yield from run([edit.apply(battle)])
            battle.end_lapsed_conditions()


def drop(battle: Battle, reason: str) -> None:
    battle.emit(Edited(f"drops an edit that was waiting, because {reason}"))
