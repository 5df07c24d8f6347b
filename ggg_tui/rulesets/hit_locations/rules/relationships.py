"""Relationships: a bonus to a Test while one is at stake, which each failure reduces."""

from collections.abc import Iterator

from ggg_tui.common.names import fold
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.events import Told
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.orders import Dial, Order
from ggg_tui.rules.state import BEATEN, Body, Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rules.targeting import Use

FOR = "for"


class Relationships(Ability, name="Relationships"):
    """A pilot's Relationships. Its gear's numbers are the points in each."""

    spent = Counts[str](label="")  # The points lost, by whom the Relationship is with.

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        return dials(use.battle, use.unit, use.order.target)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if rating := invoked(attack.attacker, attack.use.order):
            yield Modifier(f"For {attack.use.order.dial(FOR)}", Stat.ACCURACY, rating)

    def on_attack_end(self, volley: Volley) -> None:
        if not any(strike.result.hit for strike in volley.strikes):
            degrade(volley.battle, volley.attacker, volley.use.order)

    def sheet_text(self) -> Iterator[str]:
        yield ", ".join(f"{name} {points}" for name, points in self.gear.numbers)


def ratings(unit: Unit) -> dict[str, int]:
    """The points left in each of the unit's Relationships."""
    gear = unit.sheet.find(Relationships.name)
    held = gear.numbers if gear and unit.body is Body.MECHA else ()
    return {name: points - Relationships.spent.of(name).get(unit) for name, points in held}


def dials(battle: Battle, unit: Unit, target: str) -> Iterator[Dial]:
    """The choice of a Relationship to fight for, if any is at stake."""
    live = (name for name, points in ratings(unit).items() if points > 0)
    if at_stake := [name for name in live if _is_at_stake(battle, unit, name, target)]:
        yield Dial(FOR, "Fight for", ("", *at_stake))


def _is_at_stake(battle: Battle, unit: Unit, name: str, target: str) -> bool:
    def names(other: Unit) -> tuple[str, ...]:
        return fold(other.sheet.name), fold(other.sheet.pilot.name if other.sheet.pilot else "")

    others = (each for each in battle.state.units.values() if each.id != unit.id and not each.owner)
    named = [each for each in others if fold(name) in names(each)]
    hurt = battle.rulebook.number(Relationships.name, "levels")
    if not named:
        return unit.levels_lost >= hurt
    return any(
        each.id == target
        if each.side is not unit.side
        else each.fate in BEATEN or each.levels_lost >= hurt
        for each in named
    )


def invoked(unit: Unit, order: Order) -> int:
    """The bonus of the Relationship that an order invokes, or 0."""
    return ratings(unit).get(order.dial(FOR), 0) if order.dials else 0


def degrade(battle: Battle, unit: Unit, order: Order) -> None:
    """Take a point from the Relationship that a failed order invoked."""
    if rating := invoked(unit, order):
        name = order.dial(FOR)
        Relationships.spent.of(name).add(unit)
        battle.emit(Told(unit.id, f"its Relationship with {name} falls to {rating - 1}"))
