"""What the attacks that have been declared would cost a side, as things stand or after a change.

`rules.incoming` gives a person the exact forecast. This asks the same rules, but takes the first
step that keeps an attack legal and not the best, so that it is quick enough to try every Zone.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import reduce
from math import inf
from typing import TypeVar

from ggg_tui.abilities.statuses import Shields
from ggg_tui.common.caches import battle_cache, cached_property
from ggg_tui.gm.own_harm import is_named, is_needed
from ggg_tui.gm.prototype_scores import foil_effects_score
from ggg_tui.gm.values import value_lost
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.changes import UNCHANGED, Change, Changes, combined, of_standing
from ggg_tui.rules.forecast import forecast
from ggg_tui.rules.grid import Zone, between, distances_from
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.next_turn import NextTurns
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.orders import ENGAGE, Order
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.stated import stakes
from ggg_tui.rules.turn import Turn

MAIM_COST = 0.06  # Score for losing an Area, beyond the Damage.
FOILED_REPAIRS = 3  # The Threshold that a foiled unit is expected to get back.
FOILED_TURN_VALUE = 0.06  # The least score of a foiled Turn to its side.
FOILED_BOSS_VALUE = 0.3  # The same for a Boss, whose cover blunts the whole squad's fire.
NEEDED_UNIT_FACTOR = 3.0  # Factor on the loss to a unit that a main objective names or protects.
T = TypeVar("T")


class FutureAttack:
    """An attack on a Turn that is still to come. The Turn's battle must be a fork."""

    def __init__(self, turn: Turn, drafts: Iterable[Order]) -> None:
        self.turn = turn
        self.drafts = list(drafts)
        self._plans: dict[tuple[int, Zone], Plan] = {}  # By draft and step.
        self._damage: dict[object, Mapping[str, Spread]] = {}

    @classmethod
    def declared_by(cls, unit: Unit, turn: Turn) -> "FutureAttack":
        """The attack that the unit has declared, on `turn`, which is its next."""
        assert unit.intent
        action = turn.actions.get(unit.intent.order.action)
        return cls(turn, turn.drafts(action) if action and action.rolls_accuracy else ())

    @cached_property
    def _ways(self) -> list[tuple[Order, list[Zone], float]]:
        """Each draft that the unit is able to try, with its steps and its greatest Range."""
        turn, unit, found = self.turn, self.turn.unit, []
        energy, kit = turn.battle.energy_source(unit).energy, turn.battle.kit(unit)
        for draft in self.drafts:
            action = turn.actions[draft.action]
            if draft.weapon in kit.weapons and not turn.refusal(action):
                steps = [z for z, route in turn.routes(action).items() if route.energy <= energy]
                most = inf if action.prepares else turn.plan(draft.moving(None)).use.reach.most
                must_touch = action.name == ENGAGE and not kit[Ability.allows_engage_at_range]
                found.append((draft, steps, 0 if must_touch else most))
        return found

    def _legal_plans(self, avoided: Container[Zone] = ()) -> Iterator[Plan]:
        """The attack after each step that makes it legal, as the units stand just now."""
        turn, start = self.turn, self.turn.unit.zone
        for nth, (draft, steps, most) in enumerate(self._ways):
            ranges = distances_from(draft.zone or turn.battle[draft.target].zone)
            if not turn.battle.kit(turn.unit)[Ability.allows_backing_away] and most < inf:
                most = min(most, ranges[start])
            for step in steps:
                if ranges[step] <= most and step not in avoided:
                    if (plan := self._plans.get((nth, step))) is None:
                        order = draft.moving(None if step == start else step)
                        plan = self._plans[nth, step] = turn.plan(order)
                    if not turn.why_not_now(plan):
                        yield plan

    def _after(self, changes: Changes, read: Callable[[Plan | None], T]) -> T:
        """Make the changes for a while, and `read` the first plan that is legal with them."""
        attack, turn, units = self, self.turn, self.turn.battle.state.units
        before = {key: units[key] for key in changes}
        units.update({key: change.applied_to(units[key]) for key, change in changes.items()})
        if turn.unit.id in changes:
            attack = FutureAttack(Turn(turn.seat, turn.battle, units[turn.unit.id]), self.drafts)
        try:
            return read(next(attack._legal_plans(), None))
        finally:
            units.update(before)

    def plan(self, changes: Changes) -> Plan | None:
        """How it would be made after these changes, or None if they foil it."""
        return self._after(changes, lambda plan: plan)

    @cached_property
    def usual(self) -> Plan | None:
        """How it would be made as things stand."""
        return next(self._legal_plans(), None)

    def plan_with(self, moved: str, zone: Zone) -> Plan | None:
        """`plan`, for the one change that another unit stands in this Zone. It is much quicker."""
        usual, unit = self.usual, self.turn.battle[moved]
        start, unit.zone = unit.zone, zone
        try:
            if usual and usual.order.action != ENGAGE and not usual.use.out_of_reach():
                return usual
            return next(self._legal_plans(), None)
        finally:
            unit.zone = start

    def is_confined_to(self, zones: Container[Zone]) -> bool:
        """Whether it can be made as things stand, but only from these Zones."""
        return self.usual is not None and not any(self._legal_plans(avoided=zones))

    def damage(self, changes: Changes) -> Mapping[str, Spread]:
        """Its Damage to each victim, by id, after these changes and its best Active Defense."""
        asked = tuple(changes.items())
        if asked not in self._damage:
            found = self._after(changes, _damage_of) if changes else _damage_of(self.usual)
            self._damage[asked] = found
        return self._damage[asked]


def _damage_of(plan: Plan | None) -> Mapping[str, Spread]:
    forecasts = forecast(plan.use) if plan else ()
    found = {attack.target.id: damage for f in forecasts for attack, damage in f.victims()}
    for each in forecasts:
        if defended := [odds.damage for odds in each.against_defenses().values()]:
            found[each.target.id] = min(defended, key=lambda damage: damage.mean)
    return found


@battle_cache(1 << 12)
def _sum(spreads: tuple[Spread, ...]) -> Spread:
    return reduce(Spread.plus, spreads)


def _shields_after(unit: Unit, change: Change) -> Effect | None:
    held = (each for each in change.gained + unit.effects if each.name == Shields.name)
    return next((each for each in held if each not in change.lost), None)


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
        self._turns: dict[Side, NextTurns] = {}
        self._losses: dict[object, float] = {}
        self._like_zones: dict[str, dict[object, Zone]] = {}  # By attacker and `_likeness`.

    def by(self, attacker: Unit) -> FutureAttack:
        if attacker.id not in self._attacks:
            turn = self._next_turns(attacker.side).of(attacker.id)
            self._attacks[attacker.id] = FutureAttack.declared_by(attacker, turn)
        return self._attacks[attacker.id]

    def _next_turns(self, side: Side) -> NextTurns:
        if side not in self._turns:
            own = (key for key, each in self.attackers.items() if each.side is side)
            self._turns[side] = NextTurns(self.battle, side, own)
        return self._turns[side]

    def affected_by(self, changes: Changes) -> list[Unit]:
        """The attackers whose attacks these changes might alter."""
        zones = self._zones_of(changes)
        return [each for each in self.attackers.values() if self._involves(each, changes, zones)]

    def _zones_of(self, changes: Changes) -> list[Zone]:
        """Where the changed units are, before and after."""
        zones = [self.battle[key].zone for key in changes]
        return zones + [zone for change in changes.values() if (zone := change.zone)]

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
        return self._loss_from([(each, changes) for each in attackers], changes)

    def loss_to_attack(self, attacker: Unit, changes: Changes) -> float:
        """The `loss` to one attack. Changes that do not bear on it need no new forecast."""
        if changes and self._involves(attacker, changes, self._zones_of(changes)):
            return self.loss([attacker], changes)
        return self._usual_loss([attacker])

    def _usual_loss(self, attackers: list[Unit]) -> float:
        key = tuple([each.id for each in attackers])
        if key not in self._losses:
            self._losses[key] = self.loss(attackers, {})
        return self._losses[key]

    def _loss_from(self, attacks: list[tuple[Unit, Changes]], changes: Changes) -> float:
        """The `loss`, with each attack forecast after changes of its own."""
        spreads: dict[str, list[Spread]] = defaultdict(list)
        total = 0.0
        for attacker, own_changes in attacks:
            damages = self.by(attacker).damage(own_changes)
            if not damages and attacker.side is not self.unit.side:
                total += self._foiled_score(attacker)
            for key, damage in damages.items():
                spreads[key].append(damage)
        for key, all_damage in spreads.items():
            victim = self.battle.state.units.get(key)
            if victim:
                change = changes.get(key, UNCHANGED)
                several = len(all_damage) > 1 and (victim.effects or change.gained)
                if several and (shields := _shields_after(victim, change)):
                    all_damage[:] = [self._through_shields(attacks, key, shields)]
                asked = key, change, *all_damage
                if (loss := self._losses.get(asked)) is None:
                    changed = changes[key].applied_to(victim) if key in changes else victim
                    loss = self._losses[asked] = self._loss_to(changed, _sum(tuple(all_damage)))
                total += loss if victim.side is self.unit.side else -loss
        return total

    def _through_shields(
        self, attacks: list[tuple[Unit, Changes]], victim: str, shields: Effect
    ) -> Spread:
        """The Damage of all the attacks to one victim, whose Shields are used up only once."""
        bare = {victim: Change(lost=(shields,))}
        damages = (self.by(each).damage(combined(own, bare)) for each, own in attacks)
        total = _sum(tuple([each.get(victim, certain(0)) for each in damages]))
        return total.mapped(lambda damage: max(0, damage - shields.amount))

    def _foiled_score(self, foe: Unit) -> float:
        """What a foiled foe gains by its Turn, less what the foil sets off against it."""
        if (score := self._losses.get(foe.id)) is None:
            score = foiled_turn_score(self.battle, foe) + foil_effects_score(self.battle, foe)
            self._losses[foe.id] = score
        return score

    def _loss_to(self, victim: Unit, damage: Spread) -> float:
        loss = value_lost(self.battle, victim, damage)
        loss += MAIM_COST * stakes(self.battle, victim, damage).maim
        matters = is_named(self.battle, victim) or is_needed(self.battle, victim)
        return loss * NEEDED_UNIT_FACTOR if matters else loss

    def saved_by(self, changes: Changes) -> float:
        """How much less the side loses after these changes."""
        if not (attackers := self.affected_by(changes)):
            return 0.0
        return self._usual_loss(attackers) - self.loss(attackers, changes)

    def saved_by_move(self, zone: Zone) -> float:
        """How much less the side loses if the unit Moves to this Zone."""
        unit, attackers = self.unit, self._concerned
        if zone in self._watched:
            attackers = self.affected_by(of_standing(self.battle, unit, zone))
        if not attackers:
            return 0.0
        like = [self._zone_like(each, zone) for each in attackers]
        key = *[each.id for each in attackers], *like
        if key not in self._losses:
            moves = (of_standing(self.battle, unit, each) for each in like)
            self._losses[key] = self._loss_from(list(zip(attackers, moves, strict=True)), {})
        return self._usual_loss(attackers) - self._losses[key]

    @cached_property
    def _concerned(self) -> list[Unit]:
        """The attackers whose attacks any Move by the unit might alter."""
        return self.affected_by(
            dict.fromkeys(filter(None, (self.unit.id, self.unit.duel)), UNCHANGED)
        )

    @cached_property
    def _watched(self) -> set[Zone]:
        """The Zones in which the unit would be caught by an area, or be in a line of fire."""
        zones: set[Zone] = set()
        for attacker in self.attackers.values():
            assert attacker.intent
            covered, target = attacker.intent.zones, attacker.intent.order.target
            zones.update(covered or between(attacker.zone, self.battle[target].zone))
        return zones

    @cached_property
    def _foe_zones(self) -> set[Zone]:
        return {foe.zone for foe in self.battle.enemies(self.unit)}

    def _zone_like(self, attacker: Unit, zone: Zone) -> Zone:
        """The first Zone asked about in which the unit fares about the same against this attack."""
        if attacker.id not in self._like_zones:
            # Leaving a Duel or a Base Unit changes more than where it stands.
            is_free = not self.unit.duel and not self.unit.dock
            start = {self._likeness(attacker, self.unit.zone): self.unit.zone} if is_free else {}
            self._like_zones[attacker.id] = start
        return self._like_zones[attacker.id].setdefault(self._likeness(attacker, zone), zone)

    def _likeness(self, attacker: Unit, zone: Zone) -> object:
        assert attacker.intent
        way: object = zone in attacker.intent.zones
        if not attacker.intent.zones:
            plan = self.by(attacker).plan_with(self.unit.id, zone)
            if plan is None:
                return None
            way = plan.stance, plan.unit.zone.distance(zone) > 1
        invading = zone in self._foe_zones and zone != self.unit.zone
        return way, self.battle.zone_rules(zone), invading
