"""Finding a unit's best attacks. Matchups estimate them all, and only the best get a forecast."""

from bisect import insort
from collections.abc import Callable, Iterator
from math import inf
from operator import itemgetter
from typing import Any

from ggg_tui.gm.attack_estimates import WEAK_DAMAGE, AttackEstimate, Estimator
from ggg_tui.gm.attack_scores import FRIENDLY_FIRE_WEIGHT, score_attack
from ggg_tui.gm.counters import action_saving, foiling_area, free_attack_score
from ggg_tui.gm.dials import with_best_dials
from ggg_tui.gm.prototype_scores import favoured_actions
from ggg_tui.gm.scored_orders import ScoredOrder, ranked_moves
from ggg_tui.gm.survey import Foe, RatedUnit, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.grid import Zone, between, distances_from
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import standing_in
from ggg_tui.rules.objectives import wanted_area
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, SUPPRESS, Order
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import can_be_attacked, screen_between
from ggg_tui.rules.turn import Turn

MAX_FORECASTS = 4  # Attacks that are scored exactly, when one order is wanted.
MAX_MOVES_TRIED = 3  # Moves that are tried before a shot is given up as illegal.
ESTIMATE_FACTOR = 1.25  # A score is seldom more than so many times a rough estimate of it.
MIN_IMPROVEMENT = 0.002  # Score by which an estimate must beat the best attack to be followed up.
OWN_ZONE_COST = 0.01  # Score for each point of an area's Damage, if the area covers its user.
DUEL_WORTH_TRYING = 0.08  # Score that a Duel must win from a declared attack, as it pins the unit.
HEAVY_WEAPON = 5  # The Accuracy and Penetration that make a Weapon worth lending to any shot.
Move = tuple[float, Zone]  # A score, and where the Move ends.
_SCORE = itemgetter(0)


def best_attacks(turn: Turn, survey: Survey, wanted: int) -> list[ScoredOrder]:
    """The best `wanted` attacks, the best first: at most one for each Action, Weapon and target."""
    if all(turn.refusal(turn.actions[name]) for name in (ATTACK, SUPPRESS, ENGAGE, AIM)):
        return []
    return _AttackSearch(turn, survey).best(wanted)


class _AttackSearch:
    """A best-first search. Each step makes the most promising estimate more exact.

    The steps are `_choose_action`, `_choose_move`, `_judge` and `_forecast`.
    """

    def __init__(self, turn: Turn, survey: Survey) -> None:
        self.turn = turn
        self.survey = survey
        self.moves = ranked_moves(turn, survey, turn.actions[ATTACK])
        distances = survey.me.distances
        self.longest_move = max([distances[zone] for _, zone in self.moves])
        self.foe_zones = [foe.unit.zone for foe in survey.foes]
        self.estimator = Estimator(survey, self.longest_move)
        # Each is a hoped-for score, the next step and its arguments. The best is last.
        self.pending: list[tuple[float, Callable[..., None], tuple[Any, ...]]] = []
        self.found: list[ScoredOrder] = []
        self.shots: dict[
            tuple[str, str], AttackEstimate
        ] = {}  # Those forecast, by Weapon and target.
        self.areas: set[object] = set()  # The area attacks that have been tried.
        self.forecasts = 0
        self.favoured = favoured_actions(survey.battle, survey.unit)

    def best(self, wanted: int) -> list[ScoredOrder]:
        found, pending, best_move = self.found, self.pending, self.moves[0][0]
        for foe in self._targets():
            for shot in self.estimator.against(foe):
                hope = best_move + shot.score
                if shot.band.is_area:
                    near = self.estimator.near(foe, shot.band)
                    hope += self.estimator.bystanders_score(shot, near)
                pending.append((hope, self._choose_action, (shot, hope)))
        pending.sort(key=_SCORE)
        while pending and self.forecasts < MAX_FORECASTS + wanted - 1:
            hope, step, args = pending.pop()
            if hope < (found[wanted - 1].score + MIN_IMPROVEMENT if found[wanted - 1 :] else -inf):
                break
            step(*args)
        pending.clear()  # Its steps refer to the search: a cycle, which is slow to free.
        for order in self._unestimated(found[0].order) if found else ():
            if isinstance(plan := self.turn.judge(order), Plan):
                self._keep(score_attack(self.survey, plan))
        for duel in self._duels():
            self._keep(duel)
        return [with_best_dials(self.turn, self.survey, each) for each in found[:wanted]]

    def _queue(self, hope: float, step: Callable[..., None], *args: Any) -> None:
        insort(self.pending, (hope, step, args), key=_SCORE)

    def _keep(self, attack: ScoredOrder) -> None:
        """Add an attack to those found, unless it is only a worse way to make one of them."""
        ranked = sorted([*self.found, attack], key=_SCORE, reverse=True)
        kinds: dict[tuple[str, str, str], ScoredOrder] = {}
        for each in ranked:
            order = each.plan.order
            kinds.setdefault((order.action, order.weapon, order.target), each)
        self.found[:] = kinds.values()

    def _targets(self) -> list[Foe]:
        survey, unit, grant = self.survey, self.survey.unit, self.turn.grant
        if grant and grant.target:
            return [survey.foe(survey.battle[grant.target])]
        priority = max([each.core_priority(unit) for each in survey.behaviours], default=0)
        foes = [foe for foe in survey.foes if can_be_attacked(survey.battle, foe.unit)]
        if not priority:
            return foes
        cores = [survey.foe(u) for u in self.turn.battle.enemies(unit) if u.body is Body.CORE]
        for core in cores:
            core.priority = priority
        return foes + cores

    def _choose_action(self, shot: AttackEstimate, hope: float) -> None:
        for variant in self.estimator.variants(shot):
            self._queue(hope + variant.score - shot.score, self._choose_move, variant)

    def _choose_move(self, shot: AttackEstimate) -> None:
        """Queue the shot after the best Moves that allow it, and without a Move if that helps."""
        turn, band, start = self.turn, shot.band, self.turn.unit.zone
        any_range = turn.actions[shot.action].prepares
        may_back_away = turn.battle.kit(turn.unit)[Ability.allows_backing_away]
        for aim in self._aims(shot):
            ranges = distances_from(aim)
            least, most = band.least, band.most if may_back_away else min(band.most, ranges[start])
            moves = [move for move in self.moves if any_range or least <= ranges[move[1]] <= most]
            if moves:
                break
        else:
            return
        area = 0.0
        if band.is_area and (shot.action, band.weapon, band.most, aim) in self.areas:
            return  # It is the same attack, whichever foe it names.
        if band.is_area:
            self.areas.add((shot.action, band.weapon, band.most, aim))
            area = self.estimator.bystanders_score(shot, self._likely_caught(shot, aim))
        elif not any_range:
            moves = self._unscreened(moves, shot.foe.unit)
        if band.steadiness and band.ready:
            if turn.pace(turn.actions[ATTACK]).usual:
                for move in [move for move in moves if move[1] == start]:
                    self._queue(move[0] + shot.score + area, self._judge, shot, aim, [move])
                    moves.remove(move)
            shot = self.estimator.changed(shot, -band.steadiness)
        if moves:
            self._queue(moves[0][0] + shot.score + area, self._judge, shot, aim, moves)

    def _likely_caught(self, shot: AttackEstimate, aim: Zone) -> list[Unit]:
        """The units that an area would catch. For any area but a Blast, it guesses near foes."""
        survey, margin = self.survey, shot.band.aim_margin
        if not margin:
            return self.estimator.near(shot.foe, shot.band)
        may_spare = survey.battle.kit(survey.unit)[Ability.modify_shape]
        allies = [a for a in survey.allies if not may_spare and not a.unit.duel]
        return [each.unit for each in (*survey.foes, *allies) if each.distances[aim] <= margin]

    def _unscreened(self, moves: list[Move], target: Unit) -> list[Move]:
        """The Moves, from the first that has a clear line of fire."""
        battle, unit = self.turn.battle, self.turn.unit
        for nth, (_, zone) in enumerate(moves):
            clear = between(zone, target.zone).isdisjoint(self.foe_zones)
            if clear or not screen_between(battle, standing_in(unit, zone), target):
                return moves[nth:]
        return []

    def _aims(self, shot: AttackEstimate) -> list[Zone]:
        """The Zones to aim at: for an area, first those that catch most foes and fewest Allies."""
        survey, centre, margin = self.survey, shot.foe.unit.zone, shot.band.aim_margin
        if not margin or shot.action not in (ATTACK, SUPPRESS):
            return [centre]
        values: list[tuple[RatedUnit, float]] = [(foe, foe.value_per_damage) for foe in survey.foes]
        values += [(ally, -FRIENDLY_FIRE_WEIGHT * ally.value_per_damage) for ally in survey.allies]
        values += [(survey.me, -OWN_ZONE_COST)]
        near = [(r.distances, value) for r, value in values if r.distances[centre] <= 2 * margin]
        furthest, ranked = shot.band.most + self.longest_move, []
        for aim in self.turn.battle.field.around(centre, margin):
            if survey.me.distances[aim] <= furthest:
                loss = 0.0
                for distances, value in near:
                    if distances[aim] <= margin:
                        loss -= value
                ranked.append((loss, shot.foe.distances[aim], aim))
        return [aim for _, _, aim in sorted(ranked)]

    def _judge(self, shot: AttackEstimate, aim: Zone, moves: list[Move]) -> None:
        """Queue the first of these Moves that is legal, now knowing whom an area would catch."""
        turn, target, start = self.turn, shot.foe.unit, self.turn.unit.zone
        aimed_zone = None if aim == target.zone else aim
        dials = ((ALLY, shot.ally),) if shot.ally else ()
        tried = moves[:MAX_MOVES_TRIED]
        for score, zone in (*tried, *[m for m in moves[MAX_MOVES_TRIED:] if m[1] == start]):
            to = None if zone == start else zone
            order = Order(shot.action, to, shot.band.weapon, target.id, aimed_zone, dials)
            plan = turn.judge(order)
            if isinstance(plan, Plan):
                if shot.band.is_area and plan.action.rolls_accuracy:
                    score += self.estimator.bystanders_score(shot, plan.use.targets())
                self._queue(score + shot.score, self._forecast, shot, plan)
                return

    def _forecast(self, shot: AttackEstimate, plan: Plan) -> None:
        if shot.band.is_area and plan.action.rolls_accuracy:
            area = shot.action, shot.band.weapon, plan.order.to, plan.use.zones()
            if area in self.areas:
                return
            self.areas.add(area)
        self.forecasts += 1
        self.shots[plan.order.weapon, plan.order.target] = shot
        self._keep(score_attack(self.survey, plan))

    def _duels(self) -> Iterator[ScoredOrder]:
        """An Engage on each foe within a Move whose attack it may spoil, or for a Prototype."""
        turn, survey, start = self.turn, self.survey, self.turn.unit.zone
        favoured, attackers = ENGAGE in self.favoured, survey.declared.attackers
        for foe in (each for each in survey.foes if favoured or each.unit.id in attackers):
            shots = (s for s in foe.my_attacks.shots if s.band.action == ATTACK)
            shot = next((s for s in shots if not s.band.least and not s.band.is_area), None)
            if shot and start.distance(zone := foe.unit.zone) <= self.longest_move:
                order = Order(
                    ENGAGE, None if zone == start else zone, shot.band.weapon, foe.unit.id
                )
                if isinstance(plan := turn.judge(order), Plan):
                    gain = action_saving(survey, plan) + free_attack_score(survey, plan)
                    if favoured or gain > DUEL_WORTH_TRYING:
                        yield score_attack(survey, plan)

    def _unestimated(self, order: Order) -> Iterator[Order]:
        """The best shot as a joint attack, a Suppress that chooses the Maim, or an Assist."""
        yield from self._joint_attacks(order)
        if order.action not in (ATTACK, AIM, ASSIST):
            return
        turn, shot = self.turn, self.shots[order.weapon, order.target]
        foe = shot.foe.unit
        may_maim = foe.intent and shot.damage.most >= 2 * foe.left_in_level - 1
        if (may_maim and foiling_area(turn.battle, foe)) or wanted_area(turn.battle, foe):
            yield Order(SUPPRESS, order.to, order.weapon, order.target, order.zone)
        if ASSIST in self.favoured and order.action == ATTACK and self.survey.allies:
            _, ally = self.estimator.best_assist(shot.foe)
            yield Order(ASSIST, order.to, order.weapon, order.target, dials=((ALLY, ally),))

    def _joint_attacks(self, order: Order) -> Iterator[Order]:
        """The shot with an Ally's Weapon added, if it is weak or that Weapon is heavy."""
        turn, shot = self.turn, self.shots[order.weapon, order.target]
        weak = order.action == AIM or shot.damage.mean < WEAK_DAMAGE
        may_join = turn.unit.genre and self.survey.allies and not shot.band.is_area
        if may_join and (weak or self._has_heavy_ally(shot.foe.unit)):
            for action in turn.actions.values():
                if action.genre and not turn.refusal(action):
                    drafts = action.drafts_against(turn.battle, turn.unit, order.target)
                    yield from (d.moving(order.to) for d in drafts if d.weapon == order.weapon)

    def _has_heavy_ally(self, foe: Unit) -> bool:
        """Whether an Ally has the foe in Range of a Weapon that adds much to a joint attack."""
        return any(
            gear.weapon
            and gear.weapon.accuracy + gear.weapon.penetration >= HEAVY_WEAPON
            and gear.weapon.max_range >= ally.distances[foe.zone]
            for ally in self.survey.allies
            for gear in self.turn.battle.kit(ally.unit).weapons.values()
        )
