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
MAX_TARGETS = 6  # The legal targets of a Weapon that are scored.
MAX_SETTINGS = 24  # The settings of an attack's dials that are tried.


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
        self._attacks: dict[tuple[str, str, str], Proposal | None] = {}
        enemies, here = turn.battle.enemies(turn.unit), turn.unit.zone
        self._foes = [foe.id for foe in sorted(enemies, key=lambda foe: foe.zone.distance(here))]

    def proposals(self, action: str, weapon: str = "") -> list[Proposal]:
        """A proposal for each target: the legal ones by score, then the refused by distance.

        For an attack, it stops at the nearest few legal targets, so a large battle is no slower.
        """
        if (action, weapon) not in self._proposals:
            by_target: dict[str, Proposal] = {}
            for proposal in sorted(self._unranked(action, weapon), key=lambda each: -each.score):
                by_target.setdefault(proposal.order.target, proposal)
            self._proposals[action, weapon] = list(by_target.values())
        return self._proposals[action, weapon]

    def _unranked(self, action: str, weapon: str) -> Iterator[Proposal]:
        turn = self.turn
        if not turn.actions[action].offensive:
            drafts = turn.actions[action].drafts(turn.battle, turn.unit)
            yield from (self._propose(draft) for draft in drafts if draft.weapon == weapon)
            return
        legal = 0
        for foe in self._foes:
            if proposal := self._attack(action, weapon, foe):
                yield proposal
                legal += 0 if proposal.refusal else 1
            if legal == MAX_TARGETS:
                return

    def _attack(self, action: str, weapon: str, foe: str) -> Proposal | None:
        """The proposal against one foe. Its drafts differ only in dials, so the first will do."""
        if (action, weapon, foe) not in self._attacks:
            drafts = self.turn.actions[action].drafts_against(self.turn.battle, self.turn.unit, foe)
            draft = next((each for each in drafts if each.weapon == weapon), None)
            self._attacks[action, weapon, foe] = self._propose(draft) if draft else None
        return self._attacks[action, weapon, foe]

    def targets(self, action: str, weapon: str = "") -> list[str]:
        """Every target of an Action: those of `proposals`, and then the rest by distance."""
        ranked = [each.order.target for each in self.proposals(action, weapon) if each.order.target]
        rest = self._foes if ranked and self.turn.actions[action].offensive else []
        return list(dict.fromkeys(ranked + rest))

    def best(self, action: str, weapon: str = "") -> Proposal:
        return self.against(action, weapon, None)

    def against(self, action: str, weapon: str, target: str | None) -> Proposal:
        """The proposal for this target, or for the best target if it is None."""
        if target and self.turn.actions[action].offensive:
            found = self._attack(action, weapon, target)
        else:
            proposals = self.proposals(action, weapon)
            found = next((p for p in proposals if target in (None, p.order.target)), None)
        foes = (foe.id for foe in self.turn.battle.enemies(self.turn.unit) if weapon)
        return found or self._refused(Order(action, weapon=weapon, target=target or next(foes, "")))

    def does_harm(self, proposal: Proposal) -> bool:
        """Whether the proposal is an attack that scores more than its Move alone."""
        plan = self.turn.plan(proposal.order)
        return plan.action.rolls_accuracy and proposal.score > move_score(self._survey, plan.route)

    def _propose(self, draft: Order) -> Proposal:
        turn, survey = self.turn, self._survey
        if turn.actions[draft.action].offensive:
            attacks = (score_attack(survey, plan) for plan in self._shortlist(draft))
            if best := max(attacks, key=lambda each: each.score, default=None):
                best = with_best_dials(turn, survey, best, may_spend=False, most=MAX_SETTINGS)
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
