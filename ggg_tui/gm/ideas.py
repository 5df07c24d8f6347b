"""A candidate order with its score, and the part of the score that every Action shares."""

from __future__ import annotations

from typing import NamedTuple

from ggg_tui.gm.survey import Survey
from ggg_tui.gm.worth import energy_price
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.movement import Route
from ggg_tui.rules.orders import Order
from ggg_tui.rules.turn import Turn


class Idea(NamedTuple):
    score: float
    plan: Plan
    why: str

    @property
    def order(self) -> Order:
        return self.plan.order


def energy_cost(survey: Survey, amount: int) -> float:
    unit = survey.unit
    cost = energy_price(survey.battle.energy_source(unit).energy, amount)
    for behaviour in survey.behaviours:
        cost *= behaviour.thrift(unit)
    return cost


def footing(survey: Survey, route: Route) -> float:
    """What a Move is worth, whatever Action it comes with."""
    value = survey.ground(route.path[-1])
    if route.energy:
        value -= energy_cost(survey, route.energy)
        value += sum(behaviour.fuelled(survey, route.path[-1]) for behaviour in survey.behaviours)
    return value


def steps(turn: Turn, survey: Survey, action: Action) -> list[tuple[float, Zone]]:
    """The Zones that an Action could end in, the best first."""
    energy = turn.battle.energy_source(turn.unit).energy
    routes = turn.routes(action).items()
    found = [(footing(survey, route), zone) for zone, route in routes if route.energy <= energy]
    return sorted(found, key=lambda step: -step[0])


def best_step(turn: Turn, survey: Survey, draft: Order) -> Plan | None:
    action = turn.actions[draft.action]
    for _, zone in () if turn.refusal(action) else steps(turn, survey, action):
        judged = turn.judge(draft.moving(None if zone == turn.unit.zone else zone))
        if isinstance(judged, Plan):
            return judged
    return None


def idea(survey: Survey, plan: Plan, value: float, why: str) -> Idea:
    """Adds the Move, and what the unit's conducts make of it all."""
    value += footing(survey, plan.route)
    for behaviour in survey.behaviours:
        value += behaviour.urge(survey, plan)
    return Idea(value, plan, why)
