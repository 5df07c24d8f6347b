"""The Actions that the Defend and Useful Qualities give."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.spreading import foes_within
from ggg_tui.abilities.statuses import Broken
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.actions.other import MULTIPLE
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect, direct_harm
from ggg_tui.rules.damage import deal_damage
from ggg_tui.rules.dice import roll_die, systems_test
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import end_duel
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.orders import ENGAGE, Dial, Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Blow, Strike
from ggg_tui.rules.targeting import Reach
from ggg_tui.rulesets.hit_locations.rules import relationships
from ggg_tui.rulesets.hit_locations.rules.extra_actions import (
    AreaAction,
    Overreaching,
    areas_used,
    mark_used,
)
from ggg_tui.rulesets.hit_locations.rules.extras import (
    SURE_HIT_RANK,
    aim_bonus,
    per_rank,
    rank,
    reset_aim,
)
from ggg_tui.rulesets.hit_locations.rules.layout import Extra, Quality, layout_of

AREA = "area"


def free_areas(battle: Battle, unit: Unit, quality: Quality) -> list[Area]:
    """The working Areas with this Quality that have not acted in this Turn."""
    layout, taken = layout_of(unit.sheet), (*battle.kit(unit).lost, *areas_used(unit))
    able = layout.having(quality) if layout and unit.body is Body.MECHA else ()
    return [area for area in able if area not in taken]


class Qualities(Ability, name="Qualities"):
    def added_actions(self) -> Iterator[Action]:
        yield from _ACTIONS


def guarded_area(unit: Unit) -> Area | None:
    """The Area that a unit is Defending with, which takes every hit."""
    guard = unit.effect(Defending.name)
    return Area(guard.subject.lower()) if guard else None


def _use(plan: Plan, area: Area) -> None:
    reset_aim(plan.battle, plan.unit, area)
    mark_used(plan.unit, area)


def _area_bonus(plan: Plan, area: Area, quality: Quality) -> int:
    """What an Area's Fast and Aim Extras add to an Action of this Quality."""
    battle, unit = plan.battle, plan.unit
    return rank(battle, unit, area, quality, Extra.FAST) + aim_bonus(battle, unit, area, quality)


class Defending(Condition, name="Defending"):
    evasion: int

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.EVASION_BONUS, self.evasion + self.effect.amount)

    def _reflecting_faces(self, battle: Battle, unit: Unit) -> int:
        ranks = rank(battle, unit, Area(self.effect.subject.lower()), Quality.DEFEND, Extra.REFLECT)
        return min(D10, ranks * per_rank(battle, Extra.REFLECT))

    def on_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Flow[None]:
        faces = self._reflecting_faces(battle, unit)
        if faces and isinstance(blow, Strike) and not blow.damage:
            die, back = (yield from roll_die(battle, unit, Extra.REFLECT)), blow.result.penetration
            if die > D10 - faces:
                yield from deal_damage(battle, blow.attacker, back, Extra.REFLECT, unit)

    def foresee_damage(
        self, battle: Battle, unit: Unit, damage: Spread, attack: Attack | None
    ) -> Iterator[Consequence]:
        if attack and (faces := self._reflecting_faces(battle, unit)):
            back, stopped = certain(attack.profile().numbers().penetration), 1 - damage.at_least(1)
            reflected = back.with_chance(stopped * faces / D10)
            yield direct_harm(battle, attack.attacker, reflected, Extra.REFLECT)


class Defend(AreaAction):
    name = "Defend"

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return None if free_areas(battle, unit, Quality.DEFEND) else "no Area can Defend"

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        for area in free_areas(battle, unit, Quality.DEFEND):
            yield Order(self.name, dials=((AREA, area.title()),))

    def dials(self, plan: Plan) -> Iterator[Dial]:
        free = free_areas(plan.battle, plan.unit, Quality.DEFEND)
        yield Dial(AREA, "With", tuple(area.title() for area in free))

    def check(self, plan: Plan) -> str | None:
        return None if plan.order.dial(AREA) else "choose an Area"

    def area(self, plan: Plan) -> Area:
        return next((a for a in MAIMABLE if a.title() == plan.order.dial(AREA)), Area.TORSO)

    def _bonus(self, plan: Plan) -> int:
        bonus = _area_bonus(plan, self.area(plan), Quality.DEFEND)
        if overreaching := plan.unit.effect(Overreaching.name):
            bonus -= overreaching.amount * plan.battle.rulebook.number(Overreaching.name, "evasion")
        return bonus

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        evasion = plan.battle.rulebook.number(Defending.name, "evasion") + self._bonus(plan)
        effect = f"{evasion:+} Evasion, and every hit lands on the {self.area(plan).title()}"
        yield SideEffect(plan.unit.id, self.name, effect)

    def perform(self, plan: Plan) -> None:
        guard = for_a_round(Defending.name, plan.unit, self._bonus(plan))
        if earlier := plan.unit.effect(Defending.name):
            plan.unit.lose(earlier)
        plan.battle.add_effect(plan.unit, evolve(guard, subject=self.area(plan).title()))
        _use(plan, self.area(plan))


def _degree(margin: int, *, sure: bool) -> int:
    """The degree of success of a Test that was passed by `margin`. 0 is a failure."""
    return max(1 if sure else 0, 1 + margin // MULTIPLE)


class Useful(AreaAction):
    """A Systems Test against an enemy. Its degree of success is how many Turns it lasts."""

    hostile = True
    inflicts: type[Condition]

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return None if free_areas(battle, unit, Quality.USEFUL) else "no Area is Useful"

    def targets(self, battle: Battle, unit: Unit) -> list[Unit]:
        most = battle.rulebook.number(self.name, "range")
        return [foe for foe in foes_within(battle, unit, Reach(0, most)) if foe.fighting]

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        return (Order(self.name, target=foe.id) for foe in battle.enemies(unit) if foe.fighting)

    def dials(self, plan: Plan) -> Iterator[Dial]:
        return relationships.dials(plan.battle, plan.unit, plan.order.target)

    def check(self, plan: Plan) -> str | None:
        near = any(foe.id == plan.order.target for foe in self.targets(plan.battle, plan.unit))
        return self.refusal(plan.battle, plan.unit) or (None if near else "no enemy in Range")

    def area(self, plan: Plan) -> Area:
        free = free_areas(plan.battle, plan.unit, Quality.USEFUL)
        return max(
            free,
            key=lambda a: (self._is_sure(plan, a), _area_bonus(plan, a, Quality.USEFUL)),
            default=Area.HEAD,
        )

    def _is_sure(self, plan: Plan, area: Area) -> bool:
        return rank(plan.battle, plan.unit, area, Quality.USEFUL, Extra.ADVANCED) >= SURE_HIT_RANK

    def _test(self, plan: Plan) -> tuple[int, int]:
        """The bonus to the die, and the DN."""
        battle, unit = plan.battle, plan.unit
        bonus = battle.systems(unit) + _area_bonus(plan, self.area(plan), Quality.USEFUL)
        dn = battle.rulebook.number(Qualities.name, "dn")
        bonus += relationships.invoked(unit, plan.order)
        return bonus, dn + battle.systems(battle[plan.order.target])

    def degrees(self, plan: Plan) -> list[int]:
        """The degree of success for each face of the die."""
        (bonus, dn), sure = self._test(plan), self._is_sure(plan, self.area(plan))
        return [_degree(die + bonus - dn, sure=sure) for die in range(1, D10 + 1)]

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        chance = (D10 - self.degrees(plan).count(0)) / D10
        yield SideEffect(plan.order.target, self.name, self.inflicts.name, chance, hinders=True)

    def remarks(self, plan: Plan) -> Iterator[str]:
        bonus, dn = self._test(plan)
        yield f"d10{bonus:+} v {dn}, with the {self.area(plan).title()}"

    def perform(self, plan: Plan) -> Flow[None]:
        battle, unit, (bonus, dn) = plan.battle, plan.unit, self._test(plan)
        margin = (yield from systems_test(battle, unit, self.name, dn, bonus)) - dn
        degree = _degree(margin, sure=self._is_sure(plan, self.area(plan)))
        _use(plan, self.area(plan))
        if degree:
            self.succeed(plan, battle[plan.order.target], degree)
        else:
            relationships.degrade(battle, unit, plan.order)

    def succeed(self, plan: Plan, target: Unit, degree: int) -> None:
        plan.battle.add_effect(target, plan.battle.for_turns(target, self.inflicts.name, degree))


class Stunned(Broken, name="Stunned"):
    pass


class Stun(Useful):
    name = "Stun"
    inflicts = Stunned

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        """An order for each enemy, aimed at the Area with the most known gear."""
        for draft in super().drafts(battle, unit):
            held = battle.kit(battle[draft.target]).gear
            area = max(MAIMABLE, key=lambda a: sum(g.cost for g in held if g.area is a))
            yield draft.turned(AREA, area.title())

    def dials(self, plan: Plan) -> Iterator[Dial]:
        yield Dial(AREA, "Area to Stun", tuple(area.title() for area in MAIMABLE))
        yield from super().dials(plan)

    def check(self, plan: Plan) -> str | None:
        return super().check(plan) or (None if plan.order.dial(AREA) else "choose an Area")

    def succeed(self, plan: Plan, target: Unit, degree: int) -> None:
        effect = plan.battle.for_turns(target, Stunned.name, degree, plan.order.dial(AREA))
        plan.battle.add_effect(target, effect)


class Distracted(Condition, name="Distracted"):
    def why_not_order(self, plan: Plan) -> str | None:
        return self.name if plan.order.action == ENGAGE else None


class Distract(Useful):
    name = "Distract"
    inflicts = Distracted

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return super().refusal(battle, unit) or (None if unit.duel else "not in a Duel")

    def targets(self, battle: Battle, unit: Unit) -> list[Unit]:
        return [battle[unit.duel]] if unit.duel else []

    def succeed(self, plan: Plan, target: Unit, degree: int) -> None:
        end_duel(plan.battle, plan.unit)
        plan.battle.add_effect(target, plan.battle.for_turns(target, Distracted.name, 1))


class Restricted(Condition, name="Restricted"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -1)


class Restrict(Useful):
    name = "Restrict"
    inflicts = Restricted


class Held(Condition, name="Held"):
    flags = frozenset({Flag.NO_DISENGAGE, Flag.IMMOBILE})


class Hold(Useful):
    name = "Hold"
    inflicts = Held


_ACTIONS = (Defend(), Stun(), Distract(), Restrict(), Hold())
