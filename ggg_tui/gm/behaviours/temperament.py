"""The leanings that a unit's own file gives it."""

from __future__ import annotations

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.options import Prospect
from ggg_tui.gm.survey import Front, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import DISENGAGE, MANEUVER
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.options import Purpose
from ggg_tui.rules.sheet import Temperament
from ggg_tui.rules.state import Unit

USUAL = Temperament()
RUTHLESS, MURDEROUS = 9, 10  # It shoots at Cores when idle; it goes after them.
NO_QUARTER = 25  # A Core is worth next to nothing in the battle. This makes it half a Grunt.
OFF_RANGE = 0.03  # For each Zone away from the Range that it likes.


class Runner(Behaviour):
    """It leaves when its Threshold is low, and keeps a Genre Point for that as the time nears."""

    def flees_at(self, unit: Unit) -> int:
        raise NotImplementedError

    def flees(self, unit: Unit) -> bool:
        return 100 * unit.left <= self.flees_at(unit) * unit.capacity

    def reserve(self, unit: Unit) -> float:
        wary = 100 * unit.left <= 3 * self.flees_at(unit) * unit.capacity
        return 4.0 if wary and unit.genre == 1 else 1.0

    def stirs(self, survey: Survey) -> bool:
        return self.flees(survey.unit)

    def ground(self, survey: Survey, zone: Zone) -> float:
        if not self.flees(survey.unit):
            return 0.0
        return 0.1 * min((zone.distance(front.foe.zone) for front in survey.fronts), default=0)

    def urge(self, survey: Survey, plan: Plan) -> float:
        # A Maneuver, and then a Round unhurt, is the way out for one who has no Genre Point.
        leaving = plan.order.action in (MANEUVER, DISENGAGE) and self.flees(survey.unit)
        return 1.0 if leaving else super().urge(survey, plan)

    def weigh(self, survey: Survey, prospect: Prospect) -> Prospect:
        if prospect.option.purpose is Purpose.ESCAPE:
            return prospect._replace(why="escaping, to fight again")
        return super().weigh(survey, prospect)

    def reason(self, survey: Survey, plan: Plan) -> str:
        return "breaking off, to escape" * self.flees(survey.unit)


class Tempered(Runner):
    def flees_at(self, unit: Unit) -> int:
        return unit.sheet.temperament.flee or 0

    def interest(self, survey: Survey, front: Front) -> float:
        return 0.5 + 0.5 * survey.unit.sheet.temperament.aggression / USUAL.aggression

    def caution(self, survey: Survey) -> float:
        return float((survey.unit.sheet.temperament.caution / USUAL.caution) ** 2)

    def ruthlessness(self, unit: Unit) -> float:
        aggression = unit.sheet.temperament.aggression
        return NO_QUARTER if aggression == MURDEROUS else float(aggression >= RUTHLESS)

    def ground(self, survey: Survey, zone: Zone) -> float:
        liked = survey.unit.sheet.temperament.range
        if liked is None or not survey.fronts:
            return super().ground(survey, zone)
        nearest = min(zone.distance(front.foe.zone) for front in survey.fronts)
        return super().ground(survey, zone) - OFF_RANGE * abs(nearest - liked)
