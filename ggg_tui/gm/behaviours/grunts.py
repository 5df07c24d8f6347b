"""The Behaviour of a Grunt."""

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.behaviours.teamwork import allies_in_range
from ggg_tui.gm.own_harm import is_needed
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.grid import Terrain, Zone, between
from ggg_tui.rules.orders import ATTACK

SCREENING_WEIGHT = 0.5  # Factor on the score of the attacks that it stands in the way of.


def _screening(survey: Survey, zone: Zone) -> tuple[float, str]:
    """The score of the attacks on better Allies that it would block here, and one Ally's id."""
    total, screened = 0.0, ""
    for ally in survey.allies:
        if ally.value > survey.me.value:
            for foe in survey.foes:
                if zone in between(foe.unit.zone, ally.unit.zone):
                    distance = foe.unit.zone.distance(ally.unit.zone)
                    shot, damage, _ = survey.matchup(foe, ally).at(distance)
                    if shot and not shot.band.is_area:
                        total += damage * ally.value_per_damage
                        screened = ally.unit.id
    # A foe can step round a screen, and the Terrain's Damage is certain.
    if total and Terrain.EXTREME in survey.battle.zone_rules(zone):
        return 0.0, ""
    if total and is_needed(survey.battle, survey.unit):
        return 0.0, ""
    return total, screened


class GruntBehaviour(Behaviour):
    """Stands between foes and the Allies that are worth more than it is."""

    def has_zone_bonus(self, survey: Survey) -> bool:
        return any(ally.value > survey.me.value for ally in survey.allies)

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        return SCREENING_WEIGHT * _screening(survey, zone)[0]

    def reason(self, survey: Survey, plan: Plan) -> str:
        if plan.order.to and (ally := _screening(survey, plan.order.to)[1]):
            return f"screening {ally}"
        if plan.order.action == ATTACK:
            foe = survey.foe(plan.battle[plan.order.target])
            if foe.unit.damage and len(survey.foes) > 1 and allies_in_range(survey, foe):
                return f"joining the others' fire on {foe.unit.id}"
        return ""
