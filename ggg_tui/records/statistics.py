"""What each unit did in a battle, counted from its events."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import define

from ggg_tui.rules.events import Damaged, Event, Foiled, Kept, Left, LevelLost, Struck, Used
from ggg_tui.rules.state import BEATEN, Body, State

COLUMNS = ("Shots", "Hits", "Dealt", "Taken", "Levels", "Kills", "Powers")
_TALLIED = {Struck, Damaged, LevelLost, Left, Used}


@define
class UnitStatistics:
    attacks: int = 0
    hits: int = 0
    dealt: int = 0
    taken: int = 0
    levels: int = 0
    kills: int = 0
    powers: int = 0


def kept_and_foiled(events: Iterable[Event]) -> tuple[int, int]:
    """How many declared attacks were made, and how many were foiled."""
    attacks = [e for e in events if isinstance(e, (Kept, Foiled)) and e.intent.is_attack]
    kept = sum(isinstance(each, Kept) for each in attacks)
    return kept, len(attacks) - kept


def tally(events: Iterable[Event], state: State) -> dict[str, UnitStatistics]:
    """Each unit's statistics. A Remote counts for its owner, and friendly fire for nobody."""
    statistics: dict[str, UnitStatistics] = defaultdict(UnitStatistics)
    units = state.units

    def credit(source: str, victim: str) -> UnitStatistics:
        if source and units[source].side is not units[victim].side:
            return statistics[units[source].owner or source]
        return UnitStatistics()

    for event in events:
        if type(event) not in _TALLIED:  # Most are not, and this is quicker than `match`.
            continue
        match event:
            case Struck(unit=unit, target=target, result=result):
                credit(unit, target).attacks += 1
                credit(unit, target).hits += 1 if result.hit else 0
            case Damaged(unit=unit, source=source, amount=amount):
                credit(source, unit).dealt += amount
                statistics[unit].taken += amount
            case LevelLost(unit=unit, source=source):
                credit(source, unit).levels += 1
            case Left(unit=unit, source=source, fate=fate) if fate in BEATEN:
                if units[unit].body in (Body.MECHA, Body.UNMANNED):
                    credit(source, unit).kills += 1
            case Used(unit=unit, genre=genre):
                statistics[unit].powers += genre
    return statistics
