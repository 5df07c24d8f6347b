"""What the attacks that have been declared would cost a side, as things stand or after a change.

`rules.incoming` gives a person the exact forecast. This asks the same rules, but takes the first
step that keeps an attack legal and not the best, so that it is quick enough to try every Zone.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, reduce

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.lazy_list import LazyList
from ggg_tui.gm.values import value_lost
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.changes import Changes, of_standing
from ggg_tui.rules.forecast import forecast
from ggg_tui.rules.grid import Zone, between
from ggg_tui.rules.next_turn import next_turn
from ggg_tui.rules.objectives import open_objectives
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.orders import ENGAGE, Order
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Unit
from ggg_tui.rules.stated import stakes
from ggg_tui.rules.turn import Turn

MAIM_COST = 0.06  # Score for losing an Area, beyond the Damage.
FOILED_REPAIRS = 3  # The Threshold that a foiled unit is expected to get back.
FOILED_TURN_VALUE = 0.06  # The least score of a foiled Turn to its side.
FOILED_BOSS_VALUE = 0.3  # The same for a Boss, whose cover blunts the whole squad's fire.
NEEDED_UNIT_FACTOR = 3.0  # Factor on the loss to a unit that a main objective names.


class FutureAttack:
    """An attack on a Turn that is still to come. The Turn's battle must be a fork."""

    def __init__(self, turn: Turn, drafts: Iterable[Order]) -> None:
        self.turn = turn
        self.drafts = list(drafts)
        self._plans = LazyList(self._plans_on(turn))
        self._damage: dict[object, Mapping[str, Spread]] = {}

    @classmethod
    def declared_by(cls, battle: Battle, unit: Unit) -> "FutureAttack":
        assert unit.intent
        turn = next_turn(battle, unit)
        action = turn.actions.get(unit.intent.order.action)
        return cls(turn, turn.drafts(action) if action and action.rolls_accuracy else ())

    def _plans_on(self, turn: Turn) -> Iterator[Plan]:
        """The attack after each Move that the unit can make, whether or not it would reach."""
        unit = turn.unit
        energy, start = turn.battle.energy_source(unit).energy, unit.zone
        for draft in self.drafts:
            action = turn.actions[draft.action]
            able = draft.weapon in turn.battle.kit(unit).weapons and not turn.refusal(action)
            for zone, route in turn.routes(action).items() if able else ():
                if route.energy <= energy:
                    yield turn.plan(draft.moving(None if zone == start else zone))

    @contextmanager
    def _after(self, changes: Changes) -> Iterator[Plan | None]:
        """Make the changes for a while, and give the first plan that is legal with them."""
        turn, units = self.turn, self.turn.battle.state.units
        before = {key: units[key] for key in changes}
        units.update({key: change.applied_to(units[key]) for key, change in changes.items()})
        plans: Iterable[Plan] = self._plans
        if turn.unit.id in changes:
            turn = Turn(turn.seat, turn.battle, units[turn.unit.id])
            plans = self._plans_on(turn)
        try:
            yield next((plan for plan in plans if not turn.why_not_now(plan)), None)
        finally:
            units.update(before)

    def plan(self, changes: Changes) -> Plan | None:
        """How it would be made after these changes, or None if they foil it."""
        with self._after(changes) as plan:
            return plan

    @cached_property
    def usual(self) -> Plan | None:
        """How it would be made as things stand."""
        return self.plan({})

    def plan_with(self, moved: str, zone: Zone) -> Plan | None:
        """`plan`, for the one change that another unit stands in this Zone. It is much quicker."""
        usual, unit = self.usual, self.turn.battle[moved]
        start, unit.zone = unit.zone, zone
        try:
            if usual and usual.order.action != ENGAGE and not usual.use.out_of_reach():
                return usual
            in_reach = (plan for plan in self._plans if not plan.use.out_of_reach())
            return next((plan for plan in in_reach if not self.turn.why_not_now(plan)), None)
        finally:
            unit.zone = start

    def is_confined_to(self, zones: Container[Zone]) -> bool:
        """Whether it can be made as things stand, but only from these Zones."""
        outside = (plan for plan in self._plans if plan.unit.zone not in zones)
        return self.usual is not None and all(map(self.turn.why_not_now, outside))

    def damage(self, changes: Changes) -> Mapping[str, Spread]:
        """Its Damage to each victim, by id, after these changes and its best Active Defense."""
        asked = tuple(changes.items())
        if asked not in self._damage:
            self._damage[asked] = self._work_out_damage(changes)
        return self._damage[asked]

    def _work_out_damage(self, changes: Changes) -> Mapping[str, Spread]:
        with self._after(changes) as plan:
            forecasts = forecast(plan.use) if plan else ()
            found = {attack.target.id: damage for f in forecasts for attack, damage in f.victims()}
            for each in forecasts:
                if defended := [odds.damage for odds in each.against_defenses().values()]:
                    found[each.target.id] = min(defended, key=lambda damage: damage.mean)
            return found


@battle_cache(1 << 12)
def _sum(spreads: tuple[Spread, ...]) -> Spread:
    return reduce(Spread.plus, spreads)


def foiled_turn_score(battle: Battle, unit: Unit) -> float:
    """The score of what a foiled unit does instead: it makes repairs, or else takes cover."""
    repairs = certain(-min(unit.damage, FOILED_REPAIRS))
    cover = FOILED_BOSS_VALUE if unit.sheet.tier is Tier.BOSS else FOILED_TURN_VALUE
    return max(cover, -value_lost(battle, unit, repairs))


def attackers(battle: Battle, unit: Unit) -> Iterator[Unit]:
    """The others whose declared attacks could hurt the unit's side: foes', and Allies' areas."""
    for each in battle.state.units.values() if battle.setup.open_intents else ():
        intent = each.intent
        if intent and intent.is_attack and not intent.foiled and each.fighting:
            is_ours = each.side is unit.side
            if not is_ours or (
                intent.zones and each.id != unit.id and each is not battle.state.actor
            ):
                yield each


class DeclaredAttacks:
    """The attacks that other units have declared, as they bear on one unit's side."""

    def __init__(self, battle: Battle, unit: Unit, attackers: Iterable[Unit]) -> None:
        self.battle = battle
        self.unit = unit
        self.attackers = {each.id: each for each in attackers}
        self._attacks: dict[str, FutureAttack] = {}
        self._losses: dict[tuple[str, ...], float] = {}
        self._move_savings: dict[object, float] = {}
        self._foe_zones = {foe.zone for foe in battle.enemies(unit)} if self.attackers else set()

    def by(self, attacker: Unit) -> FutureAttack:
        if attacker.id not in self._attacks:
            self._attacks[attacker.id] = FutureAttack.declared_by(self.battle, attacker)
        return self._attacks[attacker.id]

    def affected_by(self, changes: Changes) -> list[Unit]:
        """The attackers whose attacks these changes might alter."""
        zones = [self.battle[key].zone for key in changes]
        zones += filter(None, (change.zone for change in changes.values()))
        return [each for each in self.attackers.values() if self._involves(each, changes, zones)]

    def _involves(self, attacker: Unit, changes: Container[str], zones: list[Zone]) -> bool:
        assert attacker.intent
        target, covered = attacker.intent.order.target, attacker.intent.zones
        if attacker.id in changes or target in changes:
            return True
        if covered or attacker.side is self.unit.side:
            return any(zone in covered for zone in zones)
        return not between(attacker.zone, self.battle[target].zone).isdisjoint(zones)

    def loss(self, attackers: Iterable[Unit], changes: Changes) -> float:
        """The score that the side loses to these units' attacks after the changes."""
        spreads: dict[str, list[Spread]] = defaultdict(list)
        total = 0.0
        for attacker in attackers:
            damages, hostile = (
                self.by(attacker).damage(changes),
                attacker.side is not self.unit.side,
            )
            if hostile and not damages:
                total += foiled_turn_score(self.battle, attacker)
            for key, damage in damages.items():
                spreads[key].append(damage)
        for key, all_damage in spreads.items():
            victim = self.battle.state.units.get(key)
            if victim:
                victim = changes[key].applied_to(victim) if key in changes else victim
                loss = self._loss_to(victim, _sum(tuple(all_damage)))
                total += loss if victim.side is self.unit.side else -loss
        return total

    def _loss_to(self, victim: Unit, damage: Spread) -> float:
        loss = value_lost(self.battle, victim, damage)
        loss += MAIM_COST * stakes(self.battle, victim, damage).maim
        needed = (each for each in open_objectives(self.battle) if not each.optional)
        return loss * NEEDED_UNIT_FACTOR if any(victim.id in o.units for o in needed) else loss

    def saved_by(self, changes: Changes) -> float:
        """How much less the side loses after these changes."""
        if not (attackers := self.affected_by(changes)):
            return 0.0
        key = tuple(each.id for each in attackers)
        if key not in self._losses:
            self._losses[key] = self.loss(attackers, {})
        return self._losses[key] - self.loss(attackers, changes)

    def saved_by_move(self, zone: Zone) -> float:
        """How much less the side loses if the unit Moves to this Zone."""
        key = self._likeness(zone)
        if key not in self._move_savings:
            self._move_savings[key] = self.saved_by(of_standing(self.battle, self.unit, zone))
        return self._move_savings[key]

    def _likeness(self, zone: Zone) -> object:
        """A key that is equal for Zones in which the unit fares about the same."""
        me, start = self.unit.id, self.unit.zone
        found: list[object] = []
        for attacker in self.attackers.values():
            assert attacker.intent
            if attacker.intent.zones:
                found.append(zone in attacker.intent.zones)
            elif self._involves(attacker, (me,), [start, zone]):
                plan = self.by(attacker).plan_with(me, zone)
                found += attacker.id, plan and (plan.stance, plan.unit.zone.distance(zone) > 1)
        return self.battle.zone_rules(zone), zone in self._foe_zones, *found
