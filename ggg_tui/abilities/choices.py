"""The questions that abilities ask as they take effect. The first choice is the default."""

from collections.abc import Sequence

from attrs import evolve

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.requests import NO, YES, Flow, Pick, Topic
from ggg_tui.rules.state import Unit


def choose(
    cause: str, unit: Unit, choices: dict[str, str], subject: Unit | None = None, question: str = ""
) -> Flow[str]:
    """Ask the unit's seat for one key of `choices`, which maps each answer to its label."""
    about = (subject or unit).id
    pick = Pick(unit.seat, Topic.OTHER, unit.id, about, tuple(choices), choices)
    return evolve(pick, cause=cause, question=question).ask()


def choose_unit(cause: str, chooser: Unit, units: Sequence[Unit]) -> Flow[Unit]:
    chosen = yield from choose(cause, chooser, {u.id: f"{u.name} ({u.id})" for u in units})
    return next(unit for unit in units if unit.id == chosen)


def choose_several(cause: str, chooser: Unit, units: Sequence[Unit], most: int) -> Flow[list[Unit]]:
    """Ask for `most` of the units, or return them all if there are no more than that."""
    if len(units) <= most:
        return list(units)
    chosen: list[Unit] = []
    for _ in range(most):
        rest = [unit for unit in units if all(unit is not each for each in chosen)]
        chosen.append((yield from choose_unit(cause, chooser, rest)))
    return chosen


def choose_zone(cause: str, chooser: Unit, subject: Unit, zones: dict[Zone, str]) -> Flow[Zone]:
    places = {str(zone): zone for zone in zones}
    labels = {str(zone): label for zone, label in zones.items()}
    pick = Pick(chooser.seat, Topic.OTHER, chooser.id, subject.id, tuple(places), labels)
    return places[(yield from evolve(pick, cause=cause, zones=places).ask())]


def consents(cause: str, ally: Unit, asker: Unit) -> Flow[bool]:
    """Whether an Ally agrees to take part. A seat is never asked by its own units."""
    pick = Pick(ally.seat, Topic.CONSENT, ally.id, asker.id, (YES, NO), cause=cause)
    return ally.seat == asker.seat or (yield from pick.ask()) == YES


def adjacent_allies(battle: Battle, unit: Unit) -> list[Unit]:
    """The unit's Allies within Range 1."""
    return [ally for ally in battle.allies(unit) if unit.zone.distance(ally.zone) <= 1]
