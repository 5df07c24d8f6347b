"""`Survey`: one unit's rating of the Allies, foes and Zones around it, in score."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from ggg_tui.common.caches import battle_cache, cached_property
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.declared_attacks import DeclaredAttacks, attackers
from ggg_tui.gm.matchups import Matchup, Shot, matchup, matchup_of_profiles
from ggg_tui.gm.own_harm import terrain_risk
from ggg_tui.gm.profiles import UnitProfile, profile_of
from ggg_tui.gm.values import added_share_lost, share_lost, unit_value
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.changes import UNCHANGED
from ggg_tui.rules.consequence_kinds import Consequence, Harm, SideEffect
from ggg_tui.rules.consequences import of_enemy_turns, of_move, zone_threats
from ggg_tui.rules.grid import Field, Terrain, Zone, distances_from
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import Pace, standing_in
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.stated import of_turn_end

if TYPE_CHECKING:
    from ggg_tui.gm.behaviours.base import Behaviour

FAR = 99  # Zones: further than any field is wide.
MAX_FOES, MAX_ALLIES = 6, 4  # Only the nearest are rated, so a large battle is no slower.
MIN_THRESHOLD_SHARED = 3  # What is left of a unit's value is shared among at least so many points.
NEXT_ATTACK_WEIGHT = 0.5  # Factor on the score of the attack that a Zone offers next Turn.
DANGER_WEIGHT = 0.18  # Factor on the score of the Damage that a Zone exposes the unit to.
MIN_THREAT_SHARE = 0.15  # Share of a foe's threat that counts even if it has a better target.
SAME_ZONE_DANGER = 1.3  # Factor on the threat of a foe in the same Zone.
UNSEEN_DAMAGE, UNSEEN_RANGE = 4, 2  # The attack assumed of a foe whose Weapons are secret.
OUT_OF_RANGE_COST = 0.012  # Score for each Zone between the unit's reach and the nearest foe.
MOVE_COST = 0.001  # Score for any Move, so that a tie is settled by standing still.
HINDRANCE_COST = 0.02  # Score for each side effect of a Zone that leaves the unit weaker.
MIN_LOSS_WEIGHT = 0.25  # The least that `Survey.loss_weight` can be.
PATIENCE_PER_ROUND, MIN_PATIENCE = (
    0.07,
    0.1,
)  # How fast `Survey.patience` falls from 1, and to what.
DECLARED_WEIGHT = 0.7  # Factor on the loss to declared attacks. At 1 it hides while Tension rises.
LATER_DANGER = 0.3  # Factor on the danger from a foe that has declared, and so must warn first.
SLIP_DEPTH = 2  # Zones by which a unit that declares expects its target to draw back.
OUT_OF_DUEL_RATE = 0.95  # Share of its best Damage that a unit deals each Round out of a Duel.


class RatedUnit:
    """A unit with its profile, its value when unhurt, and the score of 1 Damage to it."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.unit = unit
        self.distances = distances_from(unit.zone)
        self.profile = profile_of(battle, unit)
        self.value = unit_value(battle, unit)
        self.capacity = unit.capacity
        self.left = self.capacity - unit.damage
        self.value_per_damage = self.value * _share_per_damage(unit.damage, self.capacity)


@battle_cache(1 << 12)
def _share_per_damage(damage: int, capacity: int) -> float:
    return (1 - share_lost(damage, capacity)) / max(MIN_THRESHOLD_SHARED, capacity - damage)


@battle_cache(16)
def _rough_zones(field: Field) -> frozenset[Zone]:
    return frozenset(zone for zone in field.zones if field.terrain(zone) is not Terrain.PLAIN)


class Threat(NamedTuple):
    """An attack that one unit is likely to make on another, and its score."""

    value: float
    attacker: Unit
    target: Unit
    shot: Shot


# The attack potential against a foe, the danger from it, and the Zones that it is out of reach by.
Rating = tuple[float, float, int]


class Foe(RatedUnit):
    """An enemy of the surveying unit, with their attacks on each other."""

    def __init__(self, survey: Survey, unit: Unit) -> None:
        super().__init__(survey.battle, unit)
        self.my_attacks = survey.matchup(survey.me, self)
        self.its_attacks = survey.matchup(self, survey.me)
        self.threat_to_allies = survey.best_threat(self, survey.allies)
        self.ratings: dict[int, Rating] = {}  # By distance.
        self.priority = 1.0  # Factor on the score of harming it, from the unit's behaviours.

    def damage_score(self, damage: Spread) -> float:
        share = added_share_lost(damage, self.unit.damage, self.capacity)
        return self.priority * self.value * share


class Survey:
    """The battle as one unit rates it. A new one is made for each decision."""

    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        behaviours: Sequence[Behaviour],
        *,
        declaring: bool = False,
    ) -> None:
        self.battle = battle
        self.unit = unit
        self.behaviours = behaviours
        self.declaring = declaring  # It is for a Turn to come, and every foe acts before that.
        self.tension = battle.state.tension
        self.me = RatedUnit(battle, unit)
        allies = [ally for ally in battle.squadmates(unit) if not ally.dock]
        self.allies = [RatedUnit(battle, ally) for ally in self._nearest(allies, MAX_ALLIES)]
        self.our_side = [self.me, *self.allies]
        enemies = [enemy for enemy in battle.enemies(unit) if enemy.body is not Body.CORE]
        near = self._nearest(enemies, MAX_FOES)
        near += [enemy for enemy in enemies if enemy.leader and enemy not in near][:1]
        self.foes = [Foe(self, enemy) for enemy in near]
        self._foes_by_id = {foe.unit.id: foe for foe in self.foes}
        for foe in self.foes:
            for behaviour in behaviours:
                foe.priority *= behaviour.target_factor(self, foe)
        # By a declared Turn, the others have been played.
        self.declared = DeclaredAttacks(battle, unit, () if declaring else attackers(battle, unit))
        self._slip_depth = SLIP_DEPTH if unit.intent or declaring else 0
        self._zone_threats = zone_threats(battle, unit)
        self._zone_scores: dict[Zone, float] = {}
        self.ranked_moves: dict[Pace, list[tuple[float, Zone]]] = {}  # See `scored_orders`.
        self._plain_move_cost: float | None = None
        self._terrain_costs: dict[tuple[tuple[str, ...], bool], float] = {}

    def _nearest(self, units: list[Unit], count: int) -> list[Unit]:
        if len(units) <= count:
            return units
        return nsmallest(count, units, key=lambda other: other.zone.distance(self.unit.zone))

    def foe(self, enemy: Unit) -> Foe:
        """The rating of any enemy, even one that is not among `foes`."""
        if enemy.id not in self._foes_by_id:
            self._foes_by_id[enemy.id] = Foe(self, enemy)
        return self._foes_by_id[enemy.id]

    def matchup(self, attacker: RatedUnit, target: RatedUnit) -> Matchup:
        return matchup_of_profiles(
            attacker.profile.as_attacker, target.profile.as_target, self.tension
        )

    def best_threat(self, attacker: RatedUnit, targets: Sequence[RatedUnit]) -> Threat | None:
        """The attack that a unit is likely to make on one of these targets, as they stand."""
        shooter, profile, best = attacker.unit, attacker.profile.as_attacker, None
        for target in targets:
            if not shooter.duel or shooter.duel == target.unit.id:
                attacks = matchup_of_profiles(profile, target.profile.as_target, self.tension)
                shot, damage, _ = attacks[attacker.distances[target.unit.zone]]
                value = damage * target.value_per_damage
                if shot and (best is None or value > best[0]):
                    best = value, shooter, target.unit, shot
        return best and Threat._make(best)

    def next_attacks_score(self, allies: Iterable[Unit]) -> float:
        """The score of these Allies' next attacks, for an order that would cost them those."""
        threats = (self.best_threat(RatedUnit(self.battle, each), self.foes) for each in allies)
        return float_sum(threat.value for threat in threats if threat)

    @cached_property
    def loss_weight(self) -> float:
        """Factor on its side's own losses. It is below 1 for the stronger side, which can trade."""
        ours = float_sum([rated.value_per_damage * rated.left for rated in self.our_side])
        theirs = float_sum([rated.value_per_damage * rated.left for rated in self.foes])
        return min(1.0, max(MIN_LOSS_WEIGHT, theirs / ours)) if ours else 1.0

    @cached_property
    def patience(self) -> float:
        """Factor on cover and repairs. It falls each Round, since they alone win no battle."""
        return max(MIN_PATIENCE, 1 - PATIENCE_PER_ROUND * (self.battle.state.round - 1))

    @cached_property
    def caution(self) -> float:
        """Factor on `danger`, in the score of a Zone or of taking cover."""
        caution = DANGER_WEIGHT * self.loss_weight * self.patience
        for behaviour in self.behaviours:
            caution *= behaviour.caution_factor(self)
        return caution

    @cached_property
    def declared_weight(self) -> float:
        """Factor on what its side loses to declared attacks."""
        weight = DECLARED_WEIGHT * self.loss_weight * self.patience
        for behaviour in self.behaviours:
            weight *= behaviour.declared_factor(self)
        return weight

    @cached_property
    def declared_cost(self) -> float:
        """The score of the declared attacks that the unit's Move or cover might alter."""
        if not self.declared.attackers:
            return 0.0
        concerned = self.declared.affected_by({self.unit.id: UNCHANGED})
        return self.declared_weight * self.declared.loss(concerned, {})

    def damage_cost(self, damage: Spread) -> float:
        """The score that the unit loses by taking this Damage. Repairs are negative."""
        unit = self.unit
        cost = self.me.value * added_share_lost(damage, unit.damage, unit.capacity)
        for behaviour in self.behaviours:
            cost = behaviour.damage_cost(self.battle, unit, damage, cost)
        return cost * self.loss_weight

    def repair_score(self, threshold: float) -> float:
        """The score that the unit gains by getting back up to this much Threshold."""
        return -self.damage_cost(certain(-round(min(threshold, self.unit.damage))))

    def attack_potential(self, zone: Zone) -> float:
        """The score of the best attack that the unit could go on to make from this Zone."""
        return max([self._rate(foe, foe.distances[zone])[0] for foe in self.foes], default=0)

    def gain_as(self, changed: UnitProfile) -> float:
        """How much more its best attack would score if the unit had this profile."""
        if changed is self.me.profile:
            return 0.0
        return self._best_attack_as(changed) - self._best_attack

    @cached_property
    def _best_attack(self) -> float:
        return self._best_attack_as(self.me.profile)

    def _best_attack_as(self, profile: UnitProfile) -> float:
        best = 0.0
        for foe in self.foes:
            distance = foe.distances[self.unit.zone]
            _, now, soon = matchup(profile, foe.profile, self.tension)[distance]
            best = max(best, foe.priority * foe.value_per_damage * (now + soon) / 2)
        return best

    def incoming_damage(self, zone: Zone) -> float:
        """The Damage that it could take in this Zone before its next Turn, from every foe."""
        return float_sum(self._damage_from(foe, foe.distances[zone]) for foe in self.foes)

    def _damage_from(self, foe: Foe, distance: int) -> float:
        enemy = foe.unit
        if self.unit.dock or (enemy.duel and enemy.duel != self.unit.id):
            return 0.0
        damage = foe.its_attacks[distance].damage
        if enemy.sheet.unseen and distance <= UNSEEN_RANGE:
            return max(damage, UNSEEN_DAMAGE)
        return damage

    def danger(self, zone: Zone) -> float:
        """The score that the unit's being in this Zone adds to what its side would lose anyway."""
        danger = 0.0
        for foe in self.foes:
            if not foe.unit.intent:
                danger += self._rate(foe, foe.distances[zone])[1]
        return danger

    def _rate(self, foe: Foe, distance: int) -> Rating:
        if distance in foe.ratings:
            return foe.ratings[distance]
        damage = foe.my_attacks[distance].potential
        for slip in range(1, self._slip_depth + 1) if self._slip_depth else ():
            damage += foe.my_attacks[distance + slip].potential
        potential = foe.priority * foe.value_per_damage * damage / (1 + self._slip_depth)
        if danger := self._damage_from(foe, distance) * self.me.value_per_damage:
            if foe.threat_to_allies:
                danger = max(MIN_THREAT_SHARE * danger, danger - foe.threat_to_allies.value)
            if not distance:
                danger *= SAME_ZONE_DANGER
            if foe.unit.intent:
                danger *= LATER_DANGER
        rating = foe.ratings[distance] = potential, danger, distance - foe.my_attacks.reach
        return rating

    def zone_score(self, zone: Zone) -> float:
        """The score of ending the Turn in this Zone."""
        if zone in self._zone_scores:
            return self._zone_scores[zone]
        best_potential = total_danger = 0.0
        shortfall = FAR
        for foe in self.foes:
            distance = foe.distances[zone]
            potential, danger, gap = foe.ratings.get(distance) or self._rate(foe, distance)
            total_danger += danger
            if potential > best_potential:
                best_potential = potential
            if gap < shortfall:
                shortfall = gap
        score = NEXT_ATTACK_WEIGHT * best_potential - self.caution * total_danger
        if shortfall > 0:
            score -= OUT_OF_RANGE_COST * shortfall
        if zone == self.unit.zone:
            score -= self.terrain_cost(zone)
        elif zone in self._rough:
            score -= MOVE_COST + self.terrain_cost(zone)
        else:
            if self._plain_move_cost is None:
                self._plain_move_cost = MOVE_COST + self.terrain_cost(zone)
            score -= self._plain_move_cost
        if self.declared.attackers and zone != self.unit.zone:
            score += self.declared_weight * self.declared.saved_by_move(zone)
        if self._zone_threats:
            score -= self.threat_cost(zone)
        for behaviour in self.zone_behaviours:
            score += behaviour.zone_bonus(self, zone)
        self._zone_scores[zone] = score
        return score

    @cached_property
    def zone_behaviours(self) -> list[Behaviour]:
        return [each for each in self.behaviours if each.has_zone_bonus(self)]

    @cached_property
    def _rough(self) -> frozenset[Zone]:
        """The Zones that are not bare Plain Terrain."""
        rough = _rough_zones(self.battle.field)
        for patch in self.battle.state.patches:
            rough = rough.union(patch.zones)
        return rough

    def terrain_cost(self, zone: Zone) -> float:
        """The score lost by going to this Zone and staying there. Like Zones share one answer."""
        key = self.battle.zone_rules(zone), zone != self.unit.zone
        if (cost := self._terrain_costs.get(key)) is None:
            cost = self._terrain_costs[key] = self._work_out_terrain_cost(zone, *key)
        return cost

    def _work_out_terrain_cost(self, zone: Zone, rules: tuple[str, ...], moves: bool) -> float:
        battle, unit = self.battle, self.unit
        if moves and unit.dock:  # It leaves the shelter of its Base Unit.
            unit = evolve(unit, zone=zone, dock="")
        elif rules != battle.zone_rules(unit.zone):  # Otherwise its abilities are the same.
            unit = standing_in(unit, zone)
        kit = battle.kit(unit)
        found = of_turn_end(battle, unit) if kit[Ability.foresee_turn_end] else []
        if moves and kit[Ability.foresee_move]:
            found += of_move(battle, unit)
        return self._cost(found) if found else 0.0

    def threat_cost(self, zone: Zone) -> float:
        """The score lost to what enemies' abilities do to a unit in this Zone."""
        if not self._zone_threats:
            return 0.0
        unit = self.unit if zone == self.unit.zone else evolve(self.unit, zone=zone, dock="")
        # Keeping away wins no battle, so a unit of short Range must go in sooner or later.
        return self.patience * self._cost(of_enemy_turns(self.battle, unit, self._zone_threats))

    def _cost(self, consequences: Iterable[Consequence]) -> float:
        cost, harms = 0.0, []
        for each in consequences:
            if isinstance(each, Harm):
                cost += self.me.value_per_damage * each.damage.mean
                harms.append(each)
            elif isinstance(each, SideEffect) and each.hinders:
                cost += HINDRANCE_COST
        return cost + terrain_risk(self.battle, self.unit, harms) if harms else cost

    def duel_gain(self, foe: Foe) -> float:
        """How much more a Round in a Duel with this foe scores than a Round out of it."""
        mine, its = foe.my_attacks, foe.its_attacks
        dealt = mine.duel_damage() - OUT_OF_DUEL_RATE * mine.best_damage
        taken = its.duel_damage() - OUT_OF_DUEL_RATE * its.best_damage
        return dealt * foe.value_per_damage - taken * self.me.value_per_damage * self.loss_weight
