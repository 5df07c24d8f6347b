"""Grunts are cheap, and know it: they pile on to one foe, and stand in front of their betters."""

from __future__ import annotations

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.behaviours.teamwork import guns_on
from ggg_tui.gm.survey import Figure, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.grid import Zone, between
from ggg_tui.rules.orders import ATTACK

SCREENING = 0.5


def screened(survey: Survey, zone: Zone) -> tuple[float, Figure | None]:
    """The harm that its standing here would keep from one of its betters, and which."""
    total, ward = 0.0, None
    for friend in survey.friends:
        if friend.worth > survey.me.worth:
            for front in survey.fronts:
                if zone in between(front.foe.zone, friend.unit.zone):
                    distance = front.foe.zone.distance(friend.unit.zone)
                    damage, _, shot = survey.between(front.figure, friend).at(distance)
                    if shot and not shot.punch.area:
                        total, ward = total + damage * friend.sting, friend
    return total, ward


class Grunt(Behaviour):
    def ground(self, survey: Survey, zone: Zone) -> float:
        return SCREENING * screened(survey, zone)[0]

    def reason(self, survey: Survey, plan: Plan) -> str:
        if plan.order.to and (ward := screened(survey, plan.order.to)[1]):
            return f"screening {ward.unit.id}"
        if plan.order.action == ATTACK:
            foe = plan.battle[plan.order.target]
            if foe.damage and len(survey.fronts) > 1 and guns_on(survey, survey.front(foe)):
                return f"joining the others' fire on {foe.id}"
        return ""
