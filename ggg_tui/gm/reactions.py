"""Weighing reactions, and the choices inside an Action."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import guise
from ggg_tui.gm.worth import GENRE, energy_price, genre_price, harm, worth
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.kept_die import DiePick
from ggg_tui.rules.objectives import wanted_area
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Unit
from ggg_tui.rules.windows import Moment

# Leaving costs the side the unit just as falling does. It only saves the pilot.
SURVIVAL = 0.15
UP = 0.15  # In Damage a Turn: what a point's worth of equipment is to a unit.
HIDDEN_PRICE = 0.15
MAIM_TURNS = 2  # The Turns over which the loss of an Area is counted.
UNSEEN_AREA = 1.0  # In Damage a Turn: the guess for the choice of Maim on a secret sheet.
A_HUNCH = 1.2 * GENRE  # The worth of an option that has no outlook, when its moment has come.


def merit(
    option: Option, moment: Moment, view: Battle, behaviours: Sequence[Behaviour] = ()
) -> float:
    """How much better the option leaves its side than passing does, its price included."""
    unit = view[option.unit.id]
    if option.purpose is Purpose.ESCAPE:
        doom = moment.outlook[unit.id].at_least(unit.left) if unit.id in moment.outlook else 0
        return SURVIVAL if doom == 1 else -worth(view, unit)
    energy = energy_price(view.energy_source(unit).energy, option.energy)
    genre = genre_price(unit) * option.genre
    for behaviour in behaviours:
        energy, genre = energy * behaviour.thrift(unit), genre * behaviour.reserve(unit)
    price = energy + genre + HIDDEN_PRICE * option.costly
    if option.outlook is None or (option.purpose is Purpose.COUNTER and not moment.outlook):
        return A_HUNCH * option.urgent - price
    with_it = _gain(view, unit, option.outlook(), behaviours)
    return with_it - _gain(view, unit, moment.outlook, behaviours) - price


def motive(option: Option, moment: Moment) -> str:
    if option.purpose is Purpose.ESCAPE:
        return "that blow would have been the end of it"
    if option.purpose is Purpose.COUNTER:
        return "that Power is worth stopping"
    now, then = moment.outlook, option.outlook() if option.outlook else moment.outlook
    changes = {
        key: (then[key].mean if key in then else 0) - (now[key].mean if key in now else 0)
        for key in {**now, **then}
    }
    key = max(changes, key=lambda key: abs(changes[key]), default="")
    if not key or abs(changes[key]) < 0.5:
        return "the moment is right"
    spared = "itself" if key == option.unit.id else key
    amount = f"about {abs(changes[key]):.0f}"
    return (
        f"{amount} more Damage to {key}"
        if changes[key] > 0
        else f"sparing {spared} {amount} Damage"
    )


def _gain(view: Battle, unit: Unit, outlook: Outlook, behaviours: Sequence[Behaviour]) -> float:
    total = 0.0
    for key, spread in outlook.items():
        loss = harm(view, view[key], spread)
        for behaviour in behaviours if key == unit.id else ():
            loss = behaviour.pain(view, unit, spread, loss)
        total += -loss if view[key].side is unit.side else loss
    return total


def area_worth(view: Battle, unit: Unit, area: Area) -> float:
    """What a unit would lose with an Area, as far as its sheet is known."""
    held = [gear for gear in view.kit(unit).gear if gear.area is area]
    loss = UP * sum(gear.cost for gear in held)
    foes = sorted(view.enemies(unit), key=lambda foe: foe.zone.distance(unit.zone))[:2]
    for foe in foes if held else ():
        whole, target, tension = guise(view, unit), guise(view, foe), view.state.tension
        now, then = (matchup(each, target, tension) for each in (whole, whole.without(area)))
        distance = foe.zone.distance(unit.zone)
        loss += (now.at(distance)[1] - then.at(distance)[1]) / len(foes)
    return loss


def best_die(pick: DiePick, view: Battle) -> str:
    """The die with the most Damage, unless a lower one buys the same Maim with the choice of it."""
    usual, *others = pick.outcomes(pick.choices[0]).values()
    hostile = view[pick.subject].side is not view[pick.unit].side
    if others or not hostile or usual.maims != 1 or usual.attacker_first:
        return pick.choices[0]
    for choice in pick.choices[1:]:
        other = pick.outcomes(choice)[pick.subject]
        safe = not other.strays and other.backfires <= usual.backfires
        if safe and other.maims == 1 and other.attacker_first:
            given_up = usual.damage.most - other.damage.most
            if given_up < _choice_of_maim(view, view[pick.subject]):
                return choice
    return pick.choices[0]


def _choice_of_maim(view: Battle, victim: Unit) -> float:
    """In Damage: how much more the victim loses if its enemy chooses the Area."""
    if wanted_area(view, victim):
        return inf
    losses = [area_worth(view, victim, area) for area in MAIMABLE if area not in victim.maimed]
    gap = max(losses, default=0) - min(losses, default=0)
    return MAIM_TURNS * max(gap, UNSEEN_AREA if victim.sheet.unseen else 0)
