"""The Move and target that the game proposes for an Action that a person has chosen."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from ggg_tui.gm.attack_scores import score_attack, with_best_dials
from ggg_tui.gm.behaviours import behaviours_of
from ggg_tui.gm.scored_orders import move_score, with_best_move
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.talk_down import TALK_DOWN, talk_down_chance
from ggg_tui.rules.orders import Order
from ggg_tui.rules.turn import Turn

REFUSED_SCORE = -1000  # Lower than the score of any legal order.


class Proposal(NamedTuple):
    """A proposed order, with its score and, if it is illegal, the reason."""

    order: Order
    score: float
    refusal: str | None = None


class Adviser:
    """Proposes orders for one Turn, by the veteran's scores. It spends nothing on a dial."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self._survey = Survey(turn.battle, turn.unit, behaviours_of(turn.battle, turn.unit))
        self._proposals: dict[tuple[str, str], list[Proposal]] = {}

    def proposals(self, action: str, weapon: str = "") -> list[Proposal]:
        """A proposal for each target: the legal ones by score, then the refused by distance."""
        if (action, weapon) not in self._proposals:
            drafts = self.turn.actions[action].drafts(self.turn.battle, self.turn.unit)
            found = [self._propose(draft) for draft in drafts if draft.weapon == weapon]
            by_target: dict[str, Proposal] = {}
            for proposal in sorted(found, key=lambda each: -each.score):
                by_target.setdefault(proposal.order.target, proposal)
            self._proposals[action, weapon] = list(by_target.values())
        return self._proposals[action, weapon]

    def best(self, action: str, weapon: str = "") -> Proposal:
        return self.against(action, weapon, None)

    def against(self, action: str, weapon: str, target: str | None) -> Proposal:
        """The proposal for this target, or for the best target if it is None."""
        for proposal in self.proposals(action, weapon):
            if target in (None, proposal.order.target):
                return proposal
        foes = (foe.id for foe in self.turn.battle.enemies(self.turn.unit) if weapon)
        return self._refused(Order(action, weapon=weapon, target=target or next(foes, "")))

    def does_harm(self, proposal: Proposal) -> bool:
        """Whether the proposal is an attack that scores more than its Move alone."""
        plan = self.turn.plan(proposal.order)
        return plan.action.rolls_accuracy and proposal.score > move_score(self._survey, plan.route)

    def _propose(self, draft: Order) -> Proposal:
        turn, survey = self.turn, self._survey
        if turn.actions[draft.action].offensive:
            attacks = (score_attack(survey, plan) for plan in self._shortlist(draft))
            if best := max(attacks, key=lambda each: each.score, default=None):
                best = with_best_dials(turn, survey, best, may_spend=False)
                return Proposal(best.order, best.score)
        elif plan := with_best_move(turn, survey, draft):
            chance = talk_down_chance(plan) if draft.action == TALK_DOWN else 0
            return Proposal(plan.order, move_score(survey, plan.route) + chance)
        return self._refused(draft)

    def _shortlist(self, draft: Order) -> Iterator[Plan]:
        """The attack without a Move and after the best Move. For an area, each nearby aim too."""
        turn, plans = self.turn, list(self.turn.plans(draft))
        still = [plan for plan in plans if plan.order.to is None]
        moves = [plan for plan in plans if plan.order.to is not None]
        for plan in still + sorted(moves, key=lambda p: -move_score(self._survey, p.route))[:1]:
            yield plan
            if plan.use.shape and plan.action.rolls_accuracy:
                centre = turn.battle[draft.target].zone
                for zone in turn.battle.field.around(centre, plan.use.shape.aim_margin):
                    aimed = turn.judge(evolve(plan.order, zone=zone))
                    if isinstance(aimed, Plan) and zone != centre:
                        yield aimed

    def _refused(self, draft: Order) -> Proposal:
        turn = self.turn
        target = turn.battle.state.units.get(draft.target)
        distance = turn.unit.zone.distance(target.zone) if target else 0
        return Proposal(draft, REFUSED_SCORE - distance, turn.why_not(draft) or "not possible")
