"""The Behaviour of a unit that is part of a Combination."""

from ggg_tui.common.names import fold
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.sheet import Gear, Sheet

GAP_COST = 0.01  # Score for each Zone between an unhurt unit and each of its partners.
HURT_GAP_COST = 0.08  # Score added to that, times the share of its Threshold that it has lost.


def combinations(rulebook: Rulebook, sheet: Sheet) -> list[Gear]:
    known = (gear for gear in sheet.gear if gear.name in rulebook.entries)
    return [gear for gear in known if rulebook.entries[gear.name].group == "combination"]


class CombinationBehaviour(Behaviour):
    """Stays near its partners, and the more so as it is hurt."""

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        unit = survey.unit
        own = combinations(survey.battle.rulebook, unit.sheet)
        names = {fold(name) for gear in own for name in gear.choices}
        partners = (ally.unit for ally in survey.allies if fold(ally.unit.name) in names)
        cost = 0 if unit.origin else GAP_COST + HURT_GAP_COST * unit.damage / unit.capacity
        return -cost * sum(max(0, zone.distance(partner.zone) - 1) for partner in partners)
