"""The Conditions that the optional rule sets share."""

from collections.abc import Iterator

from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import MANEUVER, MICROMANAGE
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, direct_harm
from ggg_tui.rules.damage import deal_damage
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Pace
from ggg_tui.rules.odds import certain
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Area, Tier
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.strikes import Blow, Strike


class Bound(Condition, name="Bound"):
    given_by_gm = True
    flags = frozenset({Flag.IMMOBILE})


class Crippled(Condition, name="Crippled"):
    given_by_gm = True
    flags = frozenset({Flag.NO_EVASIVE})

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return Pace(min(1, pace.usual), per_zone=pace.per_zone)


class Scrambled(Condition, name="Scrambled"):
    given_by_gm = True

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -1)


class SystemsJammed(Condition, name="Systems Jammed"):
    given_by_gm = True
    flags = frozenset({Flag.NO_BARRIER})

    def why_not_order(self, plan: Plan) -> str | None:
        return self.name if plan.action.supportive else None


class Exposed(Condition, name="Exposed"):
    given_by_gm = True
    penetration: int

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.PENETRATION, self.penetration)

    def on_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        if isinstance(blow, Strike) and blow.result.hit:
            self.end(battle, unit)


class Shredded(Condition, name="Shredded"):
    given_by_gm = True

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ARMOR_HALVED)


class Mangled(Condition, name="Mangled"):
    given_by_gm = True
    flags = frozenset({Flag.NO_REPAIRS})


class Burning(Condition, name="Burning"):
    given_by_gm, foe_as = True, "from"
    damage: int

    def _is_put_out(self, unit: Unit, action: str) -> bool:
        return action in (MANEUVER, MICROMANAGE) and unit.sheet.tier is not Tier.GRUNT

    def on_action_end(self, plan: Plan) -> None:
        if self._is_put_out(plan.unit, plan.action.name):
            self.end(plan.battle, plan.unit)

    def on_turn_end(self, battle: Battle, unit: Unit) -> Flow[None]:
        source, amount = battle[self.effect.other], self.effect.amount or self.damage
        yield from deal_damage(battle, unit, amount, self.name, source)

    def foresee_turn_end(self, battle: Battle, unit: Unit, action: str) -> Iterator[Consequence]:
        if not self._is_put_out(unit, action):
            yield direct_harm(battle, unit, certain(self.effect.amount or self.damage), self.name)


STATUSES = tuple(
    each.name
    for each in (Bound, Crippled, Scrambled, SystemsJammed, Exposed, Shredded, Mangled, Burning)
)


def inflict(battle: Battle, source: Unit, target: Unit, status: str, amount: int = 0) -> None:
    """Give a status until the end of the source's next Turn, replacing any of its kind."""
    target.remove_effects(status)
    if status == Burning.name:
        battle.add_effect(target, Effect(status, amount=amount, other=source.id))
    else:
        battle.add_effect(target, battle.for_turns(source, status, 1))


class Broken(Condition, name="Broken"):
    def disabled_areas(self) -> Iterator[Area]:
        return (area for area in Area if area.title() == self.effect.subject)


class Shields(Condition, name="Shields"):
    absorbs = True
    most: int

    def taking_damage(self, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(Stat.REDUCTION, self.effect.amount)

    def on_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        if all(modifier.stat is not Stat.NO_DAMAGE for modifier in blow.modifiers):
            set_shields(battle, unit, self.effect.amount - blow.damage_reaching(self.name))

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        yield f"{self.name} {self.effect.amount}"


def shields(unit: Unit) -> int:
    return effect.amount if (effect := unit.effect(Shields.name)) else 0


def set_shields(battle: Battle, unit: Unit, amount: int) -> None:
    unit.remove_effects(Shields.name)
    if amount > 0:
        most = battle.rulebook.number(Shields.name, "most")
        unit.gain(Effect(Shields.name, amount=min(most, amount)))
