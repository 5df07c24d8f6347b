"""Weighing reactions and Maims."""

from __future__ import annotations

from ggg_tui.gm.survey import punches
from ggg_tui.gm.worth import GENRE, energy_price, gain, worth
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Unit
from ggg_tui.rules.windows import Moment

# Leaving costs the side the unit just as falling does. It only saves the pilot.
SURVIVAL = 0.12
UP = 0.004  # What a point's worth of equipment is to a unit.


def merit(option: Option, moment: Moment, view: Battle) -> float:
    """How much better the option leaves its side than passing does, its price included."""
    unit = view[option.unit.id]
    price = energy_price(unit, option.energy) + GENRE * option.genre
    if option.purpose is Purpose.ESCAPE:
        doom = moment.outlook[unit.id].at_least(unit.left) if unit.id in moment.outlook else 0
        return SURVIVAL - price if doom == 1 else -worth(view, unit)
    if option.purpose is Purpose.COUNTER and not moment.outlook:
        return 1.2 * GENRE - price
    if option.outlook is None:
        return 0.01 - price
    return gain(view, unit.side, option.outlook()) - gain(view, unit.side, moment.outlook) - price


def area_worth(view: Battle, unit: Unit, area: Area) -> float:
    """What a unit would lose with an Area, as far as its sheet is known."""
    gear = [item for item in view.kit(unit).gear if item.area is area]
    names = {item.name for item in gear}
    loss = UP * sum(item.cost for item in gear)
    for foe in view.enemies(unit)[:3]:
        found = list(punches(view, unit, foe))
        rest = max((punch.value for punch in found if punch.weapon not in names), default=0)
        loss += max((punch.value for punch in found), default=0) - rest
    return loss
