"""The Behaviour of a Core, which is what is left of a destroyed mecha."""

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.grid import Zone

EDGE_DISTANCE_COST = 0.2  # Score for each Zone to the edge of the field.


class CoreBehaviour(Behaviour):
    """Attacks nobody, and runs for the edge."""

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        return 0.0

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        return -EDGE_DISTANCE_COST * survey.battle.field.to_edge(zone)

    def wants_to_flee(self, survey: Survey) -> bool:
        return True

    def reason(self, survey: Survey, plan: Plan) -> str:
        return "making for the edge"
