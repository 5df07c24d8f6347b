"""Scoring reactions, and the choices inside an Action: which die to keep, which Area to Maim."""

from collections.abc import Sequence
from math import inf

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.declared_attacks import DeclaredAttacks, FutureAttack, attackers
from ggg_tui.gm.maims import maim_losses, maim_score
from ggg_tui.gm.rearming import delayed_shot_cost
from ggg_tui.gm.values import (
    ENERGY_VALUE,
    GENRE_VALUE,
    debt_cost,
    energy_price,
    genre_price,
    unit_value,
    value_left,
    value_lost,
)
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.changes import setting
from ggg_tui.rules.damage import last_stand
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.kept_die import DiePick
from ggg_tui.rules.next_turn import next_turn
from ggg_tui.rules.objectives import wanted_area
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.state import Unit
from ggg_tui.rules.windows import Moment

USUAL_HIT = 6  # The Damage of a hit, to count how many more a unit can take.
NEW_DEFENSE_WEIGHT = 0.6  # Factor on the later uses of an Active Defense that it could install.
SECOND_DEFENSE_WEIGHT = 0.3  # A further factor, if it has one already.
LATER_DEFENSE_WEIGHT = 0.6  # Factor on a defense against attacks to come, which may yet be foiled.
ESCAPE_GAIN = 0.001  # Score for escaping a fatal hit. Any way to fight on should come first.
SURVIVAL_SHARE = 0.15  # Share of a unit's whole value that is gained by living through a blow.
UNSTATED_PRICE = 0.15  # Score for an option that gives up something that its price does not show.
URGENT_VALUE = 1.2 * GENRE_VALUE  # Score for an urgent option that has no outlook to go by.
MAIM_TURNS = 2  # Turns over which the loss of an Area is counted.


def reaction_gain(
    option: Option, moment: Moment, view: Battle, behaviours: Sequence[Behaviour] = ()
) -> float:
    """How much more the option scores than passing does, after its price."""
    unit = view[option.unit.id]
    if option.purpose is Purpose.ESCAPE:
        fatal = unit.id in moment.outlook and moment.outlook[unit.id].at_least(unit.left) == 1
        return ESCAPE_GAIN if fatal and not last_stand(view, unit) else -unit_value(view, unit)
    energy = energy_price(view.energy_source(unit).energy, option.energy)
    genre = genre_price(unit) * option.genre
    for behaviour in behaviours:
        energy *= behaviour.energy_price_factor(unit)
        genre *= behaviour.genre_price_factor(unit)
    price = energy + genre + (UNSTATED_PRICE if option.costly else 0) + debt_cost(view, option)
    if option.energy and _needs_energy_for_its_word(view, unit, option.energy):
        return -inf
    if option.outlook is None or (option.purpose is Purpose.COUNTER and not moment.outlook):
        return (URGENT_VALUE if option.urgent else 0) - price
    at_stake = -_outlook_score(view, unit, moment.outlook, behaviours)
    if option.reroll and option.purpose is Purpose.DEFENSE and at_stake <= price:
        return at_stake - price  # A sure miss would not pay, so the new odds are not worked out.
    outlook = option.outlook()
    gain = at_stake + _outlook_score(view, unit, outlook, behaviours) - price
    if option.gear and unit.id in outlook and unit.id in moment.outlook:
        gain += _later_uses_gain(view, unit, moment.outlook[unit.id].mean - outlook[unit.id].mean)
    if gain <= 0 or not option.energy:
        return gain
    blow = moment.outlook.get(unit.id)
    if not (blow and blow.most >= unit.left):
        gain -= delayed_shot_cost(view, unit, option.energy)
    return gain - _later_defense_lost(view, unit, option.energy)


def _later_uses_gain(view: Battle, unit: Unit, saved: float) -> float:
    """The score of the later hits that a new Active Defense could lessen by as much as this one."""
    uses = min(view.energy_source(unit).energy - 1, unit.left / USUAL_HIT)
    per_damage = value_left(view, unit) / unit.left
    weight = SECOND_DEFENSE_WEIGHT if view.kit(unit)[Ability.active_defense_gamble] else 1
    return NEW_DEFENSE_WEIGHT * weight * uses * max(0, saved * per_damage - ENERGY_VALUE)


def _later_defense_lost(view: Battle, unit: Unit, energy: int) -> float:
    """The score that the attacks still to come gain if this leaves too little to defend again."""
    source = view.energy_source(unit)
    if source.energy >= 2 * energy:
        return 0.0
    to_come = (each for each in attackers(view, unit) if each is not view.state.actor)
    poorer = {source.id: setting(energy=source.energy - energy)}
    return LATER_DEFENSE_WEIGHT * -DeclaredAttacks(view, unit, to_come).saved_by(poorer)


def _needs_energy_for_its_word(view: Battle, unit: Unit, energy: int) -> bool:
    """Whether the unit's declared attack would be foiled if it spent so much Energy first."""
    if not (unit.intent and unit.intent.is_attack) or view.state.actor is unit:
        return False
    poorer = view.fork()
    poorer.energy_source(poorer[unit.id]).energy -= energy
    turns = (next_turn(each, unit) for each in (view, poorer))
    now, then = (FutureAttack.declared_by(unit, turn).usual for turn in turns)
    return now is not None and (then is None or then.order.dials != now.order.dials)


def reaction_reason(option: Option, moment: Moment) -> str:
    """The reason that the log gives for a reaction: usually its largest change in Damage."""
    if option.purpose is Purpose.ESCAPE:
        return "that blow would have been the end of it"
    if option.purpose is Purpose.COUNTER:
        return "that Power is worth stopping"
    now, then = moment.outlook, option.outlook() if option.outlook else moment.outlook
    changes = {
        key: (then[key].mean if key in then else 0) - (now[key].mean if key in now else 0)
        for key in {**now, **then}
    }
    key, change = max(changes.items(), key=lambda pair: abs(pair[1]), default=("", 0))
    if abs(change) < 0.5:
        return "the moment is right"
    if change > 0:
        return f"about {change:.0f} more Damage to {key}"
    return f"sparing {'itself' if key == option.unit.id else key} about {-change:.0f} Damage"


def _outlook_score(
    view: Battle, unit: Unit, outlook: Outlook, behaviours: Sequence[Behaviour]
) -> float:
    total = 0.0
    for key, damage in outlook.items():
        loss = value_lost(view, view[key], damage) + maim_score(view, view[key], damage)
        if key == unit.id and unit.fighting and damage.most >= unit.left:
            loss += SURVIVAL_SHARE * unit_value(view, unit) * damage.at_least(unit.left)
        for behaviour in behaviours if key == unit.id else ():
            loss = behaviour.damage_cost(view, unit, damage, loss)
        total += -loss if view[key].side is unit.side else loss
    return total


def best_die(pick: DiePick, view: Battle) -> str:
    """The die with the most Damage, unless a lower one also Maims and lets the attacker choose."""
    usual, *others = pick.outcomes(pick.choices[0]).values()
    hostile = view[pick.subject].side is not view[pick.unit].side
    if others or not hostile or usual.maims != 1 or usual.attacker_first:
        return pick.choices[0]
    for choice in pick.choices[1:]:
        other = pick.outcomes(choice)[pick.subject]
        safe = not other.strays and other.backfires <= usual.backfires
        if safe and other.maims == 1 and other.attacker_first:
            given_up = usual.damage.most - other.damage.most
            if given_up < _maim_choice_damage(view, view[pick.subject]):
                return choice
    return pick.choices[0]


def _maim_choice_damage(view: Battle, victim: Unit) -> float:
    """How much more the victim loses, counted as Damage, if its enemy chooses the Maimed Area."""
    if wanted_area(view, victim):
        return inf
    losses = maim_losses(view, victim).values()
    return MAIM_TURNS * (max(losses, default=0) - min(losses, default=0))
