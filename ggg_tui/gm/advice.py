"""The step and target that the game proposes for an Action that a person has chosen."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from ggg_tui.gm.appraisal import appraise, tuned
from ggg_tui.gm.behaviours import behaviours_of
from ggg_tui.gm.ideas import best_step, footing
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.talk_down import TALK_DOWN, talk_down_chance
from ggg_tui.rules.orders import Order
from ggg_tui.rules.turn import Turn

_HOPELESS = -1000


class Proposal(NamedTuple):
    order: Order
    score: float
    refusal: str | None = None


class Adviser:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self._survey = Survey(turn.battle, turn.unit, behaviours_of(turn.battle, turn.unit))
        self._proposals: dict[tuple[str, str], list[Proposal]] = {}

    def proposals(self, action: str, weapon: str = "") -> list[Proposal]:
        """One for each target, the best first. Those that are refused follow, nearest first."""
        if (action, weapon) not in self._proposals:
            turn = self.turn
            drafts = turn.actions[action].drafts(turn.battle, turn.unit)
            ways = [self._way(draft) for draft in drafts if draft.weapon == weapon]
            by_target: dict[str, Proposal] = {}
            for way in sorted(ways, key=lambda way: -way.score):
                by_target.setdefault(way.order.target, way)
            self._proposals[action, weapon] = list(by_target.values())
        return self._proposals[action, weapon]

    def best(self, action: str, weapon: str = "") -> Proposal:
        return self.against(action, weapon, None)

    def against(self, action: str, weapon: str, target: str | None) -> Proposal:
        for proposal in self.proposals(action, weapon):
            if target in (None, proposal.order.target):
                return proposal
        foes = (foe.id for foe in self.turn.battle.enemies(self.turn.unit) if weapon)
        return self._refused(Order(action, weapon=weapon, target=target or next(foes, "")))

    def does_harm(self, proposal: Proposal) -> bool:
        """Whether it is an attack that is worth more than its Move alone."""
        plan = self.turn.plan(proposal.order)
        return plan.action.rolls_accuracy and proposal.score > footing(self._survey, plan.route)

    def _way(self, draft: Order) -> Proposal:
        turn, survey = self.turn, self._survey
        if turn.actions[draft.action].offensive:
            ideas = (appraise(survey, plan) for plan in self._shortlist(draft))
            if idea := max(ideas, key=lambda idea: idea.score, default=None):
                idea = tuned(turn, survey, idea, spending=False)
                return Proposal(idea.order, idea.score)
        elif plan := best_step(turn, survey, draft):
            hope = talk_down_chance(plan) if draft.action == TALK_DOWN else 0
            return Proposal(plan.order, footing(survey, plan.route) + hope)
        return self._refused(draft)

    def _shortlist(self, draft: Order) -> Iterator[Plan]:
        """Standing still, and the best of the steps. For an area, each nearby aim as well."""
        turn, plans = self.turn, list(self.turn.plans(draft))
        still = [plan for plan in plans if plan.order.to is None]
        moves = [plan for plan in plans if plan.order.to is not None]
        for plan in still + sorted(moves, key=lambda p: -footing(self._survey, p.route))[:1]:
            yield plan
            if plan.use.shape and plan.action.rolls_accuracy:
                centre = turn.battle[draft.target].zone
                for zone in turn.battle.field.around(centre, plan.use.shape.aim_margin):
                    judged = turn.judge(evolve(plan.order, zone=zone))
                    if isinstance(judged, Plan) and zone != centre:
                        yield judged

    def _refused(self, draft: Order) -> Proposal:
        turn = self.turn
        target = turn.battle.state.units.get(draft.target)
        distance = turn.unit.zone.distance(target.zone) if target else 0
        return Proposal(draft, _HOPELESS - distance, turn.why_not(draft) or "not possible")
