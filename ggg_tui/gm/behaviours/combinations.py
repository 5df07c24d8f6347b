"""A hurt half of a Combination looks for its other half."""

from __future__ import annotations

from ggg_tui.common.names import fold
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.armoury import Armoury
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.sheet import Gear, Sheet


def _combinations(armoury: Armoury, sheet: Sheet) -> list[Gear]:
    known = (gear for gear in sheet.gear if gear.name in armoury.entries)
    return [gear for gear in known if armoury.entries[gear.name].group == "combination"]


class Partner(Behaviour):
    @staticmethod
    def suits(armoury: Armoury, sheet: Sheet) -> bool:
        return bool(_combinations(armoury, sheet))

    def ground(self, survey: Survey, zone: Zone) -> float:
        unit = survey.unit
        own = _combinations(survey.battle.armoury, unit.sheet)
        names = {fold(name) for gear in own for name in gear.choices}
        halves = (each.unit for each in survey.friends if fold(each.unit.name) in names)
        need = 0 if unit.origin else 0.01 + 0.08 * unit.damage / unit.capacity
        return -need * sum(max(0, zone.distance(half.zone) - 1) for half in halves)
