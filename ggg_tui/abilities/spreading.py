"""Helpers for attacks that take extra targets, or that throw their targets."""

from collections.abc import Iterable

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.movement import force_move
from ggg_tui.rules.orders import ATTACK
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Reach, Use, can_be_attacked


def foes_within(battle: Battle, unit: Unit, reach: Reach, centre: Zone | None = None) -> list[Unit]:
    """The enemies in reach, nearest first. Cores are left out, so that no pilot dies by chance."""
    centre = centre or unit.zone
    foes = (
        f for f in battle.enemies(unit) if f.body is not Body.CORE and can_be_attacked(battle, f)
    )
    found = (foe for foe in foes if reach.least <= centre.distance(foe.zone) <= reach.most)
    return sorted(found, key=lambda foe: centre.distance(foe.zone))


def with_extra_targets(
    use: Use, targets: list[Unit], others: Iterable[Unit], most: int = 99
) -> list[Unit]:
    """The targets and up to `most` of the others. Only an Attack outside a Duel spreads."""
    if use.order.action != ATTACK or use.shape or use.unit.duel:
        return targets
    taken = {target.id for target in targets}
    return targets + [other for other in others if other.id not in taken][:most]


def foes_near_target(use: Use) -> list[Unit]:
    return foes_within(use.battle, use.unit, Reach(0, 1), use.aim)


def foes_in_range(use: Use) -> list[Unit]:
    """The enemies in the Weapon's Range, those nearest to its target first."""
    foes = foes_within(use.battle, use.unit, use.reach)
    return sorted(foes, key=lambda foe: use.aim.distance(foe.zone))


def throw(battle: Battle, unit: Unit, origin: Zone, zones: int) -> None:
    """Push a unit this many Zones away from `origin`, or pull it if the number is negative."""
    force_move(battle, unit, landing_zone(battle, unit, origin, zones))


def landing_zone(battle: Battle, unit: Unit, origin: Zone, zones: int) -> Zone:
    """Where a throw away from `origin` ends. A negative one pulls, as far as Range 1."""
    if not unit.on_field or unit.duel or battle.has(unit, Flag.BASE):
        return unit.zone
    place = unit.zone
    for _ in range(abs(zones)):
        steps = (_sign(place.x - origin.x), _sign(place.y - origin.y))
        if place == origin and zones > 0:  # With no direction to go by, it goes towards more room.
            steps = (1 if Zone(2 * place.x + 1, place.y) in battle.field else -1, 0)
        dx, dy = (step * _sign(zones) for step in steps)
        onward = Zone(place.x + dx, place.y + dy)
        place = onward if onward in battle.field and onward != origin else place
    return place


def _sign(number: int) -> int:
    return max(-1, min(1, number))
