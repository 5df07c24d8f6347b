"""Scoring the Actions that are not attacks."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.gm.attacks import Idea, footing
from ggg_tui.gm.imagination import imagine
from ggg_tui.gm.survey import CAUTION, Survey
from ggg_tui.gm.worth import standing
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import BOOST, DISENGAGE, MANEUVER, MICROMANAGE
from ggg_tui.rules.orders import Order
from ggg_tui.rules.state import Body
from ggg_tui.rules.turn import Turn

MANEUVER_SAVES = 0.5
# Mending only delays the end unless someone also wins, so it is valued below its worth.
MENDING = 0.4


def best_step(turn: Turn, survey: Survey, draft: Order) -> Plan | None:
    return max(turn.plans(draft), key=lambda plan: footing(survey, plan), default=None)


def other_ideas(turn: Turn, survey: Survey) -> Iterator[Idea]:
    battle, unit = turn.battle, turn.unit
    if plan := best_step(turn, survey, Order(BOOST)):
        fleeing = unit.body is Body.CORE
        nearer = survey.promise(plan.unit.zone) > survey.promise(unit.zone)
        why = (
            "making for the edge"
            if fleeing
            else "closing in"
            if nearer
            else "finding better ground"
        )
        yield Idea(footing(survey, plan), plan.order, why)
    if plan := best_step(turn, survey, Order(DISENGAGE)):
        relief = -0.5 * survey.duel_edge(battle[unit.duel])
        yield Idea(footing(survey, plan) + relief, plan.order, "this Duel goes badly")
    if plan := best_step(turn, survey, Order(MANEUVER)):
        saved = MANEUVER_SAVES * CAUTION * survey.danger(plan.unit.zone)
        yield Idea(footing(survey, plan) + saved + 1e-6, plan.order, "no good attack: taking cover")

    for action in turn.actions.values():
        if (action.supportive or action.name == MICROMANAGE) and not turn.refusal(action):
            for draft in action.drafts(battle, unit):
                if plan := best_step(turn, survey, draft):
                    after = imagine(turn, plan.order).battle
                    mended = standing(after, unit.side) - standing(battle, unit.side)
                    yield Idea(
                        footing(survey, plan) + MENDING * mended, plan.order, "making repairs"
                    )
