"""The Behaviour of a unit whose file gives it a temperament, and fleeing, which Rivals share."""

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.option_search import ScoredOption
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import DISENGAGE, MANEUVER
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.options import Purpose
from ggg_tui.rules.sheet import Temperament
from ggg_tui.rules.state import Unit

USUAL = Temperament()
MAX_AGGRESSION = 10
# `core_priority` by aggression. At 25, a Core scores as much as half a Grunt.
CORE_PRIORITIES = {9: 1.0, MAX_AGGRESSION: 25.0}
OFF_RANGE_COST = 0.03  # Score for each Zone away from the Range that the unit likes.
SAVE_POINT_AT = 3  # Multiple of its `flee_percent` at which it saves its last Genre Point.
SAVED_POINT_FACTOR = 4.0  # Factor on the price of that Point, which it needs to escape.
FLEE_DISTANCE_BONUS = 0.1  # Score for each Zone between a fleeing unit and the nearest foe.
FLEE_ACTION_BONUS = 1.0  # Score for a Disengage, or the Maneuver that lets it leave with no Point.


def _nearest_foe(survey: Survey, zone: Zone) -> int:
    return min([foe.distances[zone] for foe in survey.foes], default=0)


class FleeingBehaviour(Behaviour):
    """Leaves the battle when its Threshold is low, and saves a Genre Point to do so."""

    def flee_percent(self, unit: Unit) -> int:
        """The percentage of its Threshold at which the unit flees."""
        raise NotImplementedError

    def wants_to_flee(self, survey: Survey) -> bool:
        unit = survey.unit
        return 100 * unit.left <= self.flee_percent(unit) * unit.capacity

    def genre_price_factor(self, unit: Unit) -> float:
        flees_soon = 100 * unit.left <= SAVE_POINT_AT * self.flee_percent(unit) * unit.capacity
        return SAVED_POINT_FACTOR if flees_soon and unit.genre == 1 else 1.0

    def wants_to_move(self, survey: Survey) -> bool:
        return self.wants_to_flee(survey)

    def has_zone_bonus(self, survey: Survey) -> bool:
        return self.wants_to_flee(survey)

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        if not self.wants_to_flee(survey):
            return 0.0
        return FLEE_DISTANCE_BONUS * _nearest_foe(survey, zone)

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        leaving = plan.order.action in (MANEUVER, DISENGAGE) and self.wants_to_flee(survey)
        return FLEE_ACTION_BONUS if leaving else 0.0

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        if scored.option.purpose is Purpose.ESCAPE:
            return scored._replace(why="escaping, to fight again")
        return super().adjust_option(survey, scored)

    def reason(self, survey: Survey, plan: Plan) -> str:
        return "breaking off, to escape" if self.wants_to_flee(survey) else ""


class TemperamentBehaviour(FleeingBehaviour):
    """Plays by the `aggression`, `caution`, `range` and `flee` of the unit's temperament."""

    def flee_percent(self, unit: Unit) -> int:
        return unit.sheet.temperament.flee or 0

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        return (1 + survey.unit.sheet.temperament.aggression / USUAL.aggression) / 2

    def caution_factor(self, survey: Survey) -> float:
        return float((survey.unit.sheet.temperament.caution / USUAL.caution) ** 2)

    def core_priority(self, unit: Unit) -> float:
        return CORE_PRIORITIES.get(unit.sheet.temperament.aggression, 0.0)

    def has_zone_bonus(self, survey: Survey) -> bool:
        return survey.unit.sheet.temperament.range is not None or super().has_zone_bonus(survey)

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        bonus, liked = super().zone_bonus(survey, zone), survey.unit.sheet.temperament.range
        if liked is not None and survey.foes:
            bonus -= OFF_RANGE_COST * abs(_nearest_foe(survey, zone) - liked)
        return bonus
