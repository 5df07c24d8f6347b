"""The score of getting a Weapon back, by Energy or by repairs, and of putting that off."""

from math import ceil

from attrs import evolve

from ggg_tui.gm.maims import nearest_foe
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import AMPLE_ENERGY, profile_of
from ggg_tui.gm.survey import RatedUnit, Survey
from ggg_tui.gm.values import usual_repair
from ggg_tui.rules.actions.other import mean_picks
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import repairable
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.state import Unit

USUAL_RECHARGE = 2  # The Energy that a Micromanage is expected to give back.
LONG_WAIT = 3  # Turns beyond which a Weapon is worth no less for being further off.
FIRE_TAKEN = 0.5  # Share of the Damage that could come which is expected to undo its repairs.
SAVING_PER_ROUND, MAX_SAVING = 0.4, 4  # Factor on a delayed shot's score, for each Round so far.


def recharge_gain(survey: Survey) -> float:
    """How much more its best attack scores for each Turn that the unit spends recharging."""
    profile = survey.me.profile
    charged = profile.with_more_energy(AMPLE_ENERGY)
    turns = ceil((charged.key.energy - profile.key.energy) / USUAL_RECHARGE)
    gain = survey.gain_as(profile.with_more_energy(USUAL_RECHARGE))
    return survey.gain_as(charged) / min(LONG_WAIT, turns) if turns > 1 and gain <= 0 else gain


def repair_gain(survey: Survey) -> float:
    """How much more its best attack scores for each Turn that the unit spends on repairs.

    They count as far as they outpace the foes' fire. A Level mends the last Maim.
    """
    battle, unit = survey.battle, survey.unit
    if not unit.maimed or not repairable(battle, unit) or battle.has(unit, Flag.OWN_MAIMS):
        return 0.0
    armed = {gear.area for gear in unit.sheet.gear if gear.weapon}
    for kept in reversed(range(len(unit.maimed))):
        if unit.maimed[kept] in armed:
            needed = unit.damage + 1 - (kept + 1) * unit.level_size
            each_turn = usual_repair(battle) * mean_picks(battle.systems(unit))
            if needed > usual_repair(battle):
                each_turn -= FIRE_TAKEN * survey.incoming_damage(unit.zone)
            if each_turn <= 0:
                return 0.0
            share = min(1, each_turn / max(usual_repair(battle), needed))
            repaired = profile_of(battle, evolve(unit, maimed=unit.maimed[:kept]))
            return survey.gain_as(repaired.with_more_energy(USUAL_RECHARGE)) * share
    return 0.0


def delayed_shot_cost(battle: Battle, unit: Unit, energy: int) -> float:
    """The score lost by spending Energy that the unit needs for a Weapon.

    It grows with the Rounds: a unit that spends each point on a defense never fires.
    """
    profile = profile_of(battle, unit)
    charged = profile.with_more_energy(AMPLE_ENERGY)
    held = battle.energy_source(unit).energy
    left = max(0, held - energy)
    if left >= charged.key.energy or not (nearest := nearest_foe(battle, unit)):
        return 0.0
    poorer = profile.with_more_energy(left - profile.key.energy)
    foe, state = RatedUnit(battle, nearest), battle.state
    now, then = (matchup(p, foe.profile, state.tension).best_damage for p in (poorer, charged))
    if then < 2 * now:  # It has another Weapon that will do.
        return 0.0
    shots_lost = (min(held, charged.key.energy) - left) / charged.key.energy
    weight = min(MAX_SAVING, SAVING_PER_ROUND * state.round)
    return weight * shots_lost * (then - now) * foe.value_per_damage
