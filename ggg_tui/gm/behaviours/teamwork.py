"""What any unit with Allies does: it focuses fire, and keeps out of their Blasts."""

from __future__ import annotations

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.survey import Front, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import ENGAGE

FOCUS = 0.08  # For each Ally that can reach the same foe.
MENACE = 0.02  # For each point of Damage a Turn that a foe does.
BLAST_WIDTH = 2
CROWDING = 0.35


def guns_on(survey: Survey, front: Front) -> int:
    """How many of its Allies could attack this foe."""
    zone = front.foe.zone
    return sum(
        survey.between(friend, front.figure).at(friend.unit.zone.distance(zone))[0] > 0
        for friend in survey.friends
    )


def crowding(survey: Survey, zone: Zone) -> float:
    """What it would cost to share an enemy's Blast with an Ally here."""
    cost = 0.0
    for front in survey.fronts:
        if front.theirs.blasts and zone.distance(front.foe.zone) <= front.theirs.reach + 2:
            near = sum(zone.distance(each.unit.zone) <= BLAST_WIDTH for each in survey.friends)
            cost += CROWDING * front.theirs.best * survey.me.sting * min(2, near)
    return cost


class Teammate(Behaviour):
    def interest(self, survey: Survey, front: Front) -> float:
        menace = 0.8 + MENACE * min(10, front.theirs.best)
        return menace * (1 + FOCUS * guns_on(survey, front))

    def ground(self, survey: Survey, zone: Zone) -> float:
        return -crowding(survey, zone) if survey.friends else 0.0

    def reason(self, survey: Survey, plan: Plan) -> str:
        spreads = crowding(survey, plan.unit.zone) < crowding(survey, survey.unit.zone)
        return "spreading out against Blasts" * (spreads and plan.order.action != ENGAGE)
