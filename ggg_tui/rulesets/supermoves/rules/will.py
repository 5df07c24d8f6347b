"""Will, Escalation, and what makes a Supermove cheaper."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.weapon_types import WEAPON_TYPES
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.counts import Count
from ggg_tui.rules.dice import roll_dice
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.orders import Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.roll_terms import ForOther
from ggg_tui.rules.setup import SEASON
from ggg_tui.rules.sheet import Gear, Tier
from ggg_tui.rules.state import BEATEN, Body, Unit
from ggg_tui.rules.views import has_secrets

ESCALATION = "Escalation"
RIVAL, FINALE = "rival", "finale"  # What the battle is to a unit, as terms of its Will.
ELEMENT, RANDOM_ELEMENT = "element", "Random Element"
_GRIEF = "Grief"


class Will(Ability, name="Will"):
    most: int
    points = Count(label="")
    last_level = Count(ESCALATION)  # Of the last Supermove that the unit took part in.
    element = Count(RANDOM_ELEMENT)  # As rolled this Turn: a place in WEAPON_TYPES.
    mourned = Count(_GRIEF)  # The Allies that had fallen when its last Turn ended.

    def on_action_end(self, plan: Plan) -> None:
        if not plan.action.postpones:  # A Delay and the Action that it holds are one Action.
            self.points.add(plan.unit, 1 if will(plan.unit) < self.most else 0)

    def on_turn_start(self, battle: Battle, unit: Unit) -> Flow[None]:
        if any(gear.terms_of(RANDOM_ELEMENT) for gear in battle.kit(unit).weapons.values()):
            types = tuple(map(str.title, WEAPON_TYPES))
            terms = ForOther(faces=types, roller=unit.id, is_secret=has_secrets(unit))
            (die,) = yield from roll_dice(battle, 1, RANDOM_ELEMENT, len(types), terms=terms)
            self.element.set(unit, die - 1)

    def on_turn_end(self, battle: Battle, unit: Unit) -> None:
        self.mourned.set(unit, _fallen(battle, unit))

    def modify_weapon(self, unit: Unit, gear: Gear, order: Order) -> Gear:
        """A move whose Weapon Type is not fixed takes the one that was chosen or rolled."""
        kind = order.dial(ELEMENT)
        if gear.terms_of(RANDOM_ELEMENT):
            kind = WEAPON_TYPES[self.element.get(unit) % len(WEAPON_TYPES)]
        if gear.weapon and kind in WEAPON_TYPES:
            return evolve(gear, weapon=evolve(gear.weapon, type=kind))
        return gear

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if unit.fate is None and unit.body is Body.MECHA:
            yield f"{self.name} {will(unit)}"
            if escalation(unit):
                yield f"{ESCALATION} {escalation(unit)}"
            yield from (f"{name}: costs -{n}" for name, n in reductions(battle, unit).items())


def will(unit: Unit) -> int:
    return Will.points.get(unit)


def escalation(unit: Unit) -> int:
    """The Level of the last Supermove that the unit used. It cannot use a lower one."""
    return Will.last_level.get(unit)


def price(battle: Battle, unit: Unit, level: int) -> int:
    """The Will that a Supermove of this Level costs the unit now."""
    each = battle.rulebook.number(Will.name, "a_level")
    return max(0, each * level - sum(reductions(battle, unit).values()))


def reductions(battle: Battle, unit: Unit) -> dict[str, int]:
    """The Will taken off the price by each circumstance that holds now."""
    return {name: battle.rulebook.number(name, "will") for name in _reduction_names(battle, unit)}


def _reduction_names(battle: Battle, unit: Unit) -> Iterator[str]:
    own = unit.sheet.find(Will.name)
    if own is None:
        return
    foes, finale = [foe for foe in battle.enemies(unit) if foe.fighting], own.terms_of(FINALE)
    if any(foe.sheet.tier is Tier.BOSS for foe in foes):
        yield "Ultimate Boss" if SEASON in finale else "Pivotal Boss" if finale else "Boss Battle"
    if any(foe.id in own.terms_of(RIVAL) for foe in foes):
        yield "Thousand Year Bloom" if finale else "Spotlight"
    if _fallen(battle, unit) > Will.mourned.get(unit):
        yield _GRIEF
    ours = unit.left + sum(ally.left for ally in battle.squadmates(unit))
    if 2 * ours <= sum(foe.left for foe in foes):
        yield "Impossible Odds"


def _fallen(battle: Battle, unit: Unit) -> int:
    """The number of beaten mecha with pilots on the unit's side."""
    lost = (
        each for each in battle.state.units.values() if each.fate in BEATEN and each.sheet.pilot
    )
    return sum(each.side is unit.side and each.body is not Body.CORE for each in lost)
