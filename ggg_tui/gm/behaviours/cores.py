"""A Core runs for the edge."""

from __future__ import annotations

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.survey import Front, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.state import Unit


class Castaway(Behaviour):
    def interest(self, survey: Survey, front: Front) -> float:
        return 0.0

    def ground(self, survey: Survey, zone: Zone) -> float:
        return -0.2 * survey.battle.field.to_edge(zone)

    def flees(self, unit: Unit) -> bool:
        return True

    def reason(self, survey: Survey, plan: Plan) -> str:
        return "making for the edge"
