"""The Move and target that the game proposes for an Action that a person has chosen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from ggg_tui.common.floats import float_sum
from ggg_tui.gm.attack_scores import assist_score, score_attack
from ggg_tui.gm.behaviours import behaviours_of
from ggg_tui.gm.dials import with_best_dials
from ggg_tui.gm.order_search import best_orders
from ggg_tui.gm.other_actions import other_orders
from ggg_tui.gm.scored_orders import ScoredOrder, move_score, ranked_moves, scored, with_best_move
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.actions.other import BOOST, MANEUVER
from ggg_tui.rules.actions.talk_down import TALK_DOWN, talk_down_chance
from ggg_tui.rules.consequence_kinds import SideEffect
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn

REFUSED_SCORE = -1000  # Lower than the score of any legal order.
MAX_TARGETS = 6  # The legal targets of a Weapon that are scored.
MAX_JOINT_TARGETS = 2  # Those of them that are scored for a Genre Power's attack.
MAX_AIMS = 4  # The Zones near a target that an area is scored on.
MIN_DAMAGE = 0.25  # The mean Damage below which an attack does no harm to speak of.
SLIGHT_DAMAGE = 1.5  # The mean Damage below which a shot is not preferred for being a shot.
MAX_SETTINGS = 16  # The settings of an attack's dials that are tried.


class Worth(IntEnum):
    """What an order achieves, from the least to the most."""

    POINTLESS = 0
    HELPS = 1  # It hinders a foe, prepares a shot, or does the unit or an Ally some good.
    HARMS = 2


class Proposal(NamedTuple):
    """A proposed order, with its score and, if it is illegal, the reason."""

    order: Order
    score: float
    refusal: str | None = None
    worth: Worth = Worth.POINTLESS

    @property
    def rank(self) -> tuple[Worth, float]:
        """A key by which the better of two proposals for one line is the greater."""
        return self.worth, self.score


def _rank(proposal: Proposal) -> tuple[Worth, float]:
    return proposal.rank


def _is_slight(shots: Sequence[Forecast]) -> bool:
    """Whether an attack does little Damage to its foes, and can take no Level from any."""
    at_foes = [each for each in shots if each.target.side is not each.attack.attacker.side]
    if any(each.odds.damage.most >= each.target.left_in_level for each in at_foes):
        return False
    return float_sum(each.odds.damage.mean for each in at_foes) < SLIGHT_DAMAGE


def _may_cost_an_ally_a_level(found: Consequences) -> bool:
    unit = found.plan.unit
    victims = ((attack.target, damage) for f in found.forecasts for attack, damage in f.victims())
    return any(
        victim.side is unit.side and victim.id != unit.id and damage.most >= victim.left_in_level
        for victim, damage in victims
    )


class Adviser:
    """Proposes orders for one Turn, by the veteran's scores. It spends nothing on a dial."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self._survey = Survey(turn.battle, turn.unit, behaviours_of(turn.battle, turn.unit))
        self._proposals: dict[tuple[str, str], list[Proposal]] = {}
        self._attacks: dict[tuple[str, str, str], Proposal | None] = {}
        self._worths: dict[Order, Worth] = {}
        enemies, here = turn.battle.enemies(turn.unit), turn.unit.zone
        self._foes = [foe.id for foe in sorted(enemies, key=lambda foe: foe.zone.distance(here))]

    def proposals(self, action: str, weapon: str = "") -> list[Proposal]:
        """A proposal for each target: the legal ones by rank, then the refused by distance.

        For an attack, it stops at the nearest few legal targets, so a large battle is no slower.
        """
        if (action, weapon) not in self._proposals:
            by_target: dict[str, Proposal] = {}
            for proposal in sorted(self._unranked(action, weapon), key=_rank, reverse=True):
                by_target.setdefault(proposal.order.target, proposal)
            self._proposals[action, weapon] = list(by_target.values())
        return self._proposals[action, weapon]

    def _unranked(self, action: str, weapon: str) -> Iterator[Proposal]:
        turn, wanted = self.turn, (action, weapon)
        if turn.intent and turn.intent.is_attack:
            kept = best_orders(turn, self._survey, 1)
            mine = (each for each in kept if (each.order.action, each.order.weapon) == wanted)
            yield from (Proposal(each.order, each.score, worth=Worth.HARMS) for each in mine)
            return
        if not turn.actions[action].offensive:
            drafts = turn.actions[action].drafts(turn.battle, turn.unit)
            yield from (self._propose(draft) for draft in drafts if draft.weapon == weapon)
            return
        legal = 0
        for foe in self._foes_to_try(action, weapon):
            if proposal := self._attack(action, weapon, foe):
                yield proposal
                legal += 0 if proposal.refusal else 1
            if legal == MAX_TARGETS:
                return

    def _foes_to_try(self, action: str, weapon: str) -> list[str]:
        if self.turn.actions[action].genre:  # It is slow to judge, and needs a legal shot anyway.
            return self.targets(ATTACK, weapon)[:MAX_JOINT_TARGETS]
        return self._foes

    def _draft(self, action: str, weapon: str, foe: str) -> Order | None:
        """The draft of an attack on one foe. Its drafts differ only in dials, so any will do."""
        drafts = self.turn.actions[action].drafts_against(self.turn.battle, self.turn.unit, foe)
        return next((each for each in drafts if each.weapon == weapon), None)

    def is_possible(self, action: str, weapon: str) -> bool:
        """Whether `best` would be a legal order. It is quicker, since it scores no attack."""
        if not self._may_pick_a_foe(action):
            return not self.best(action, weapon).refusal
        if self.turn.refusal(self.turn.actions[action]):
            return False
        drafts = (self._draft(action, weapon, foe) for foe in self._foes_to_try(action, weapon))
        return any(next(self.turn.plans(draft), None) for draft in drafts if draft)

    def _attack(self, action: str, weapon: str, foe: str) -> Proposal | None:
        if (action, weapon, foe) not in self._attacks:
            draft = self._draft(action, weapon, foe)
            self._attacks[action, weapon, foe] = self._propose(draft) if draft else None
        return self._attacks[action, weapon, foe]

    def targets(self, action: str, weapon: str = "") -> list[str]:
        """Every target of an Action: those of `proposals`, and then the rest by distance."""
        ranked = [each.order.target for each in self.proposals(action, weapon) if each.order.target]
        rest = self._foes if ranked and self._may_pick_a_foe(action) else []
        return list(dict.fromkeys(ranked + rest))

    def _may_pick_a_foe(self, action: str) -> bool:
        return self.turn.actions[action].offensive and self.turn.intent is None

    def best(self, action: str, weapon: str = "") -> Proposal:
        return self.against(action, weapon, None)

    def against(self, action: str, weapon: str, target: str | None) -> Proposal:
        """The proposal for this target, or for the best target if it is None."""
        if target and self._may_pick_a_foe(action):
            found = self._attack(action, weapon, target)
        else:
            proposals = self.proposals(action, weapon)
            found = next((p for p in proposals if target in (None, p.order.target)), None)
        foes = (foe.id for foe in self.turn.battle.enemies(self.turn.unit) if weapon)
        return found or self._refused(Order(action, weapon=weapon, target=target or next(foes, "")))

    def for_weapon(self, weapon: str) -> Proposal:
        """The proposal for a Weapon's line: its best shot, or else the best other use of it."""
        shot = max((self.best(action, weapon) for action in (ATTACK, ENGAGE)), key=_rank)
        if shot.worth is not Worth.POINTLESS:
            return shot
        actions = [each for each in self.turn.actions.values() if each.offensive]
        names = dict.fromkeys((AIM, *(each.name for each in actions if not each.genre)))
        others = (self.best(name, weapon) for name in names)
        legal = [each for each in (shot, *others) if not each.refusal]
        return max(legal, key=lambda each: each.worth, default=self.best(ATTACK, weapon))

    def first_choice(self, proposals: Sequence[Proposal]) -> Proposal | None:
        """The line to start on: the best shot that is worth its price, or else the best order."""

        def rank(proposal: Proposal) -> tuple[int, float]:
            plan = self.turn.plan(proposal.order)
            if proposal.worth is Worth.POINTLESS:
                return 0, proposal.score
            if not plan.action.offensive:
                return 2, proposal.score
            found = Consequences(plan)
            if not plan.action.rolls_accuracy:
                is_slight = found.next_shot and _is_slight([found.next_shot])
                return 1 if is_slight else 2, proposal.score
            pays = self._pays(ScoredOrder(proposal.score, plan, ""))
            if not pays or proposal.worth is not Worth.HARMS or _may_cost_an_ally_a_level(found):
                return 1, proposal.score
            return 2 if _is_slight(found.forecasts) else 3, proposal.score

        return max((each for each in proposals if not each.refusal), key=rank, default=None)

    def _propose(self, draft: Order) -> Proposal:
        action = self.turn.actions[draft.action]
        if self.turn.refusal(action):
            return self._refused(draft)
        propose = self._propose_attack if action.offensive else self._propose_other
        return propose(draft) or self._refused(draft)

    def _propose_attack(self, draft: Order) -> Proposal | None:
        turn, survey = self.turn, self._survey
        plans = sorted(turn.plans(draft), key=lambda plan: -move_score(survey, plan.route))
        still = [plan for plan in plans if plan.order.to is None]
        moves = [plan for plan in plans if plan.order.to is not None]
        best = self._best_attack(still + moves[:1])
        if best and best.worth is not Worth.HARMS and plans[0].action.rolls_accuracy:
            # Another Range may do better, so try the best Move to each.
            aim = turn.battle[draft.target].zone
            by_range = {plan.unit.zone.distance(aim): plan for plan in reversed(moves[1:])}
            best = max(best, self._best_attack(by_range.values()) or best, key=_rank)
        return best

    def _best_attack(self, plans: Iterable[Plan]) -> Proposal | None:
        turn, survey = self.turn, self._survey
        attacks = (score_attack(survey, aimed) for plan in plans for aimed in self._aims(plan))
        ranked = sorted(attacks, key=lambda each: -each.score)
        if not ranked:
            return None
        harmful = (each for each in ranked if self._worth(each) is Worth.HARMS)
        best = next(harmful, ranked[0])
        if best.order.action == ASSIST:
            best = self._for_best_ally(best)
        dialled = with_best_dials(turn, survey, best, may_spend=False, most=MAX_SETTINGS)
        both = (
            Proposal(each.order, each.score, None, self._worth(each)) for each in (best, dialled)
        )
        return max(both, key=_rank)

    def _for_best_ally(self, assist: ScoredOrder) -> ScoredOrder:
        """The same Assist, given to the Ally that gains most by it."""
        survey, order = self._survey, assist.order
        foe = survey.foe(survey.battle[order.target])
        gains = {each.unit.id: assist_score(survey, each.unit, foe) for each in survey.allies}
        if not any(gains.values()):
            return assist
        plan = self.turn.judge(order.turned(ALLY, max(gains, key=gains.__getitem__)))
        return score_attack(survey, plan) if isinstance(plan, Plan) else assist

    def _aims(self, plan: Plan) -> Iterator[Plan]:
        """The attack, and for an area Weapon the nearby aims that catch the most foes."""
        yield plan
        if not (plan.use.shape and plan.action.rolls_accuracy):
            return
        battle, unit, margin = plan.battle, plan.unit, plan.use.shape.aim_margin
        centre = battle[plan.order.target].zone
        near = Counter[Zone]()
        for each in battle.present:
            where = unit.zone if each.id == unit.id else each.zone
            if where.distance(centre) <= 2 * margin:
                near[where] += -1 if each.side is unit.side else 1

        def rank(aim: Zone) -> tuple[int, int]:
            caught = sum(count for zone, count in near.items() if zone.distance(aim) <= margin)
            return -caught, aim.distance(centre)

        zones = sorted((z for z in battle.field.around(centre, margin) if z != centre), key=rank)
        judged = (self.turn.judge(evolve(plan.order, zone=zone)) for zone in zones)
        yield from islice((each for each in judged if isinstance(each, Plan)), MAX_AIMS)

    def _pays(self, order: ScoredOrder) -> bool:
        """Whether an order scores more than its Move alone."""
        return order.score > move_score(self._survey, order.plan.route)

    def _worth(self, attack: ScoredOrder) -> Worth:
        if attack.order not in self._worths:
            self._worths[attack.order] = self._work_out_worth(attack)
        return self._worths[attack.order]

    def _work_out_worth(self, attack: ScoredOrder) -> Worth:
        plan, found = attack.plan, Consequences(attack.plan)
        if not plan.action.rolls_accuracy:
            futile = found.next_shot and found.next_shot.odds.damage.mean < MIN_DAMAGE
            return Worth.HELPS if self._pays(attack) and not futile else Worth.POINTLESS
        at_foes = [each for each in found.forecasts if each.target.side is not plan.unit.side]
        if any(each.odds.damage.mean >= MIN_DAMAGE for each in at_foes):
            return Worth.HARMS
        foes = {each.target.id for each in at_foes}
        effects = (each for each in found.of_action if isinstance(each, SideEffect))
        hinders = any(each.hinders and each.chance and each.unit in foes for each in effects)
        return Worth.HELPS if hinders else Worth.POINTLESS

    @cached_property
    def _veterans_orders(self) -> list[ScoredOrder]:
        """The orders other than attacks that the veteran would consider, the best first."""
        return sorted(other_orders(self.turn, self._survey, None), key=lambda each: -each.score)

    def _propose_other(self, draft: Order) -> Proposal | None:
        turn, survey = self.turn, self._survey
        if draft.action == BOOST and (boost := self._boost()):
            return Proposal(boost.order, boost.score, worth=Worth.HELPS)
        considered = (each for each in self._veterans_orders if each.order.moving(None) == draft)
        if best := next(considered, None):
            worth = Worth.HELPS if self._pays(best) else Worth.POINTLESS
            if draft.action == MANEUVER and (way_out := self._way_out(best)):
                return Proposal(way_out, best.score, worth=Worth.HELPS)
            return Proposal(best.order, best.score, worth=worth)
        if plan := with_best_move(turn, survey, draft):
            chance = talk_down_chance(plan) if draft.action == TALK_DOWN else 0
            return Proposal(plan.order, move_score(survey, plan.route) + chance)
        return None

    def _way_out(self, best: ScoredOrder) -> Order | None:
        """The order with the best safe Move that escapes more declared attacks, if one does."""
        turn, survey = self.turn, self._survey
        if not survey.declared.attackers or not (count := self._attacks_at(best.plan.unit.zone)):
            return None
        zones = [zone for _, zone in ranked_moves(turn, survey, best.plan.action)]
        counts = {zone: self._attacks_at(zone) for zone in zones}
        for zone in sorted((z for z in zones if counts[z] < count), key=counts.__getitem__):
            plan = turn.judge(best.order.moving(None if zone == turn.unit.zone else zone))
            if isinstance(plan, Plan) and not any(h.damage.most for h in Consequences(plan).harms):
                return plan.order
        return None

    def _attacks_at(self, zone: Zone) -> int:
        """How many declared attacks would reach the unit in this Zone."""
        declared, me = self._survey.declared, self.turn.unit.id

        def reaches(attacker: Unit) -> bool:
            assert attacker.intent
            intent = attacker.intent
            is_aimed = zone in intent.zones if intent.zones else intent.order.target == me
            return is_aimed and declared.by(attacker).plan_with(me, zone) is not None

        return sum(map(reaches, declared.attackers.values()))

    def _boost(self) -> ScoredOrder | None:
        """The best Boost that goes where a Maneuver could not, which would give cover as well."""
        turn, maneuver = self.turn, self.turn.actions[MANEUVER]
        nearer = [turn.unit.zone] if turn.refusal(maneuver) else turn.routes(maneuver)
        for _, zone in ranked_moves(turn, self._survey, turn.actions[BOOST]):
            if zone not in nearer and isinstance(plan := turn.judge(Order(BOOST, zone)), Plan):
                return scored(self._survey, plan, 0, "")
        return None

    def _refused(self, draft: Order) -> Proposal:
        turn = self.turn
        target = turn.battle.state.units.get(draft.target)
        distance = turn.unit.zone.distance(target.zone) if target else 0
        return Proposal(draft, REFUSED_SCORE - distance, turn.why_not(draft) or "not possible")
