"""Finding a unit's best attacks. Matchups estimate them all, and only the best get a forecast."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ggg_tui.gm.attack_scores import (
    FRIENDLY_FIRE_WEIGHT,
    PREPARED_SHOT_WEIGHT,
    assist_score,
    score_attack,
    suppress_score,
    with_best_dials,
)
from ggg_tui.gm.counters import action_saving, foiling_area, free_attack_score, stop_score
from ggg_tui.gm.matchups import RangeBand
from ggg_tui.gm.scored_orders import ScoredOrder, ranked_moves
from ggg_tui.gm.survey import FAR, Foe, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.arithmetic import held_back
from ggg_tui.rules.attack import ASSISTING
from ggg_tui.rules.conditions import Aiming, aim_bonus
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.objectives import wanted_area
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, SUPPRESS, Order
from ggg_tui.rules.state import Body
from ggg_tui.rules.turn import Turn

MAX_FORECASTS = 4  # Attacks that are scored exactly, when one order is wanted.
MAX_MOVES_TRIED = 3  # Moves that are tried before a shot is given up as screened or forbidden.
ESTIMATE_FACTOR, ESTIMATE_MARGIN = (
    1.25,
    0.005,
)  # A score is at most its estimate times, plus, these.
EFFECTS_FACTOR = 1.15  # Factor on an estimate if either unit has effects, which matchups leave out.
AIMED_FACTOR, AIMED_BONUS = (
    1.6,
    0.02,
)  # Factor on, and score added to, the estimate of an aimed shot.
SHOT_COST_WEIGHT = 0.8  # Factor, in an estimate, on what a shot costs its user.
BYSTANDER_WEIGHT = 0.8  # Factor, in an estimate, on Damage to the foes near an area's target.
OWN_ZONE_COST = 0.01  # Score for each point of an area's Damage, if the area covers its user.
ASSIST_WORTH_TRYING = 0.8  # Share of an Assist's loss in score that its gain must exceed.
DUEL_WORTH_TRYING = 0.08  # Score that a Duel must win from a declared attack, as it pins the unit.
WEAK_DAMAGE = 4  # Below this Damage it considers a joint attack, and below half of it an Aim.
AIM_WORTH_TRYING = 0.5  # Damage by which an aimed shot must beat two plain ones.


class Estimate(NamedTuple):
    """An attack, with a guess at its score that needs no forecast."""

    score: float
    foe: Foe
    band: RangeBand
    action: str


def best_attacks(turn: Turn, survey: Survey, wanted: int) -> list[ScoredOrder]:
    """The best `wanted` attacks, the best first: at most one for each Action, Weapon and target."""
    if all(turn.refusal(turn.actions[name]) for name in (ATTACK, SUPPRESS, ENGAGE, AIM)):
        return []
    return _AttackSearch(turn, survey).best(wanted)


class _AttackSearch:
    def __init__(self, turn: Turn, survey: Survey) -> None:
        self.turn = turn
        self.survey = survey
        self.moves = ranked_moves(turn, survey, turn.actions[ATTACK])
        self.longest_move = max(zone.distance(turn.unit.zone) for _, zone in self.moves)
        self.may_back_away = bool(turn.battle.kit(turn.unit)[Ability.allows_backing_away])

    def best(self, wanted: int) -> list[ScoredOrder]:
        found: list[ScoredOrder] = []
        best_move_score = self.moves[0][0]
        for estimate in sorted(self._estimates(), key=lambda each: -each.score):
            ceiling = best_move_score + ESTIMATE_FACTOR * estimate.score + ESTIMATE_MARGIN
            beaten = len(found) >= wanted and ceiling < found[wanted - 1].score
            if beaten or len(found) >= MAX_FORECASTS + wanted - 1:
                break
            attacks = (score_attack(self.survey, plan) for plan in self._plans(estimate))
            if best := max(attacks, key=lambda each: each.score, default=None):
                found.append(best)
                found.sort(key=lambda each: -each.score)
        if found and found[0].order.action in (ATTACK, AIM):
            plans = map(self.turn.judge, self._variants(found[0].order))
            found += [score_attack(self.survey, plan) for plan in plans if isinstance(plan, Plan)]
            found.sort(key=lambda each: -each.score)
        if duels := list(self._duels()):
            found = sorted(found + duels, key=lambda each: -each.score)
        return [with_best_dials(self.turn, self.survey, each) for each in found[:wanted]]

    def _duels(self) -> Iterator[ScoredOrder]:
        """An Engage on each foe within a Move that has declared an attack, which it may spoil."""
        turn, survey, start = self.turn, self.survey, self.turn.unit.zone
        for foe in (each for each in survey.foes if each.unit.id in survey.declared.attackers):
            shots = (s for s in foe.my_attacks.shots if s.band.action == ATTACK)
            shot = next((s for s in shots if not s.band.least and not s.band.is_area), None)
            if shot and start.distance(zone := foe.unit.zone) <= self.longest_move:
                order = Order(
                    ENGAGE, None if zone == start else zone, shot.band.weapon, foe.unit.id
                )
                if isinstance(plan := turn.judge(order), Plan):
                    gain = action_saving(survey, plan) + free_attack_score(survey, plan)
                    if gain > DUEL_WORTH_TRYING:
                        yield score_attack(survey, plan)

    def _targets(self) -> list[Foe]:
        survey, unit, grant = self.survey, self.survey.unit, self.turn.grant
        if grant and grant.target:
            return [survey.foe(survey.battle[grant.target])]
        priority = max((each.core_priority(unit) for each in survey.behaviours), default=0)
        if not priority:
            return survey.foes
        cores = [survey.foe(u) for u in self.turn.battle.enemies(unit) if u.body is Body.CORE]
        for core in cores:
            core.priority = priority
        return [*survey.foes, *cores]

    def _estimates(self) -> Iterator[Estimate]:
        survey, unit = self.survey, self.turn.unit
        aim = unit.effect(Aiming.name)
        for foe in self._targets():
            distance = unit.zone.distance(foe.unit.zone)
            factor = EFFECTS_FACTOR if unit.effects or foe.unit.effects else 1.0
            charged: set[str] = set()
            for band, damage, cost, _ in foe.my_attacks.shots:
                action = band.action
                if not action or band.weapon in charged:
                    continue
                if action not in (ATTACK, ENGAGE, SUPPRESS, AIM):
                    charged.add(band.weapon)  # One band is enough, and any Range will do.
                elif distance - self.longest_move > band.most + band.aim_margin:
                    continue
                score = factor * foe.damage_score(damage)
                score += stop_score(survey, foe.unit, damage, {})
                score -= cost * survey.me.value_per_damage * SHOT_COST_WEIGHT
                if aim and (aim.subject, aim.other) == (band.weapon, foe.unit.id):
                    yield Estimate(AIMED_FACTOR * score + AIMED_BONUS, foe, band, ATTACK)
                    continue
                if band.is_area:
                    score += self._bystanders_score(foe, band, damage.mean)
                if band.lingering and foe.unit.id in survey.declared.attackers:
                    score += foe.value_per_damage * band.lingering  # It may have to stay.
                if action == ENGAGE and unit.duel == foe.unit.id:
                    action = ATTACK
                elif action == ENGAGE:
                    bonus = sum(each.duel_bonus(survey, foe) for each in survey.behaviours)
                    score += survey.duel_gain(foe) + bonus
                if action == ATTACK and damage.mean < WEAK_DAMAGE / 2 and not aim:
                    advantage = aim_bonus(survey.battle.rulebook).amount + 1
                    aimed = band.damage(survey.tension + 1, advantage)
                    if aimed.mean > 2 * damage.mean + AIM_WORTH_TRYING:
                        aim_score = PREPARED_SHOT_WEIGHT * foe.damage_score(aimed)
                        yield Estimate(aim_score, foe, band, AIM)
                        if factor > 1:  # An effect may make the Aim needless: try the Attack first.
                            score = max(score, factor * aim_score)
                score = score if band.ready else PREPARED_SHOT_WEIGHT * score
                yield Estimate(score, foe, band, action)

    def _bystanders_score(self, target: Foe, band: RangeBand, damage: float) -> float:
        """The score of the Damage to the other foes that an area might catch."""
        span, others = 2 * band.aim_margin or max(2, band.most), self.survey.foes
        near = (foe for foe in others if foe.unit.zone.distance(target.unit.zone) <= span)
        weight = BYSTANDER_WEIGHT * damage
        return sum(weight * foe.value_per_damage for foe in near if foe is not target)

    def _aims(self, estimate: Estimate) -> list[Zone]:
        """The Zones to aim at: for an area, first those that catch most foes and fewest Allies."""
        survey, centre, margin = self.survey, estimate.foe.unit.zone, estimate.band.aim_margin
        if not margin or estimate.action not in (ATTACK, SUPPRESS):
            return [centre]
        values = [(foe.unit.zone, foe.value_per_damage) for foe in survey.foes]
        values += [(a.unit.zone, -FRIENDLY_FIRE_WEIGHT * a.value_per_damage) for a in survey.allies]
        values += [(survey.unit.zone, -OWN_ZONE_COST)]
        values = [(zone, value) for zone, value in values if zone.distance(centre) <= 2 * margin]

        def rank(aim: Zone) -> tuple[float, int]:
            caught = sum(value for zone, value in values if zone.distance(aim) <= margin)
            return -caught, aim.distance(centre)

        return sorted(self.turn.battle.field.around(centre, margin), key=rank)

    def _plans(self, estimate: Estimate) -> Iterator[Plan]:
        """The attack after the best Move that allows it, and without a Move if that is legal."""
        turn, band, target = self.turn, estimate.band, estimate.foe.unit
        start, any_range = turn.unit.zone, turn.actions[estimate.action].prepares
        for aim in self._aims(estimate):
            most = min(band.most, FAR if self.may_back_away else start.distance(aim))
            zones = [z for _, z in self.moves if any_range or band.least <= z.distance(aim) <= most]
            if not zones:
                continue
            aimed_zone = None if aim == target.zone else aim
            draft = Order(estimate.action, None, band.weapon, target.id, aimed_zone)
            plans = (turn.judge(draft.moving(None if zone == start else zone)) for zone in zones)
            first = next((p for p in islice(plans, MAX_MOVES_TRIED) if isinstance(p, Plan)), None)
            if first:
                yield first
            if start in zones[1:] and (first is None or first.order.to):
                still = turn.judge(draft)
                if isinstance(still, Plan):
                    yield still
            return

    def _variants(self, order: Order) -> Iterator[Order]:
        """The same shot as a Suppress, an Assist or a joint attack, where that may score more."""
        turn, survey = self.turn, self.survey
        foe = survey.foe(turn.battle[order.target])
        shot = next(shot for shot in foe.my_attacks.shots if shot.band.weapon == order.weapon)
        withheld = shot.damage.mapped(held_back).mean
        may_maim = shot.damage.most - withheld >= foe.unit.left_in_level
        disarms = may_maim and foiling_area(turn.battle, foe.unit)
        if disarms or suppress_score(survey, foe, withheld) or wanted_area(turn.battle, foe.unit):
            yield Order(SUPPRESS, order.to, order.weapon, order.target, order.zone)
        if shot.band.is_area:
            return
        assisting = shot.band.damage(survey.tension, ASSISTING.amount)
        loss = foe.value_per_damage * (shot.damage.mean - assisting.mean)
        gains = ((assist_score(survey, each.unit, foe), each.unit.id) for each in survey.allies)
        gain, ally = max(gains, default=(0.0, ""))
        if gain > ASSIST_WORTH_TRYING * loss:
            yield Order(ASSIST, order.to, order.weapon, order.target, dials=((ALLY, ally),))
        if shot.damage.mean < WEAK_DAMAGE and turn.unit.genre and survey.allies:
            for action in turn.actions.values():
                if action.genre and not turn.refusal(action):
                    drafts = action.drafts_against(turn.battle, turn.unit, order.target)
                    yield from (d.moving(order.to) for d in drafts if d.weapon == order.weapon)
