"""What a unit loses with each Area, and so the score of the Maims that some Damage would bring."""

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import UnitProfile, model_battle, profile_of
from ggg_tui.gm.values import share_lost, unit_value
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import attackers_maims, can_be_maimed
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import distances_from
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Body, Unit

DAMAGE_PER_GEAR_POINT = 0.15  # The Damage a Turn that a point's worth of gear counts as.
# The Damage a Turn that each Area of a secret sheet is guessed to hide.
UNSEEN_DAMAGE = {Area.ARMS: 1.0, Area.TORSO: 0.7, Area.HEAD: 0.3, Area.LEGS: 0.2}
MAIM_VALUE = 0.05  # Score for each point of Damage a Turn that a Maim takes away.
MAX_MAIM_SHARE = 0.5  # Share of what is left of a unit's value that Maims can take.
USUAL_DISTANCE = 3  # Zones from its foe at which a unit's Weapons are compared.
USUAL_ENERGY = 2  # Energy that a unit is expected to get back for its Weapons.
TENSION_STEP = 4  # Weapons are compared at the next multiple of this Tension.


def nearest_foe(view: Battle, unit: Unit) -> Unit | None:
    ranges, foes = distances_from(unit.zone), [u for u in view.enemies(unit) if u.fighting]
    return min(foes, key=lambda foe: ranges[foe.zone], default=None)


def maim_losses(view: Battle, unit: Unit) -> dict[Area, float]:
    """The Damage a Turn that a unit would lose with each whole Area, by what is known of it."""
    profile = profile_of(view, unit)
    foe = nearest_foe(view, unit) or unit
    tension = TENSION_STEP * (1 + (view.state.tension - 1) // TENSION_STEP)
    attacks = _attack_losses(profile, profile_of(view, foe).as_target, tension)
    gear = _gear_losses(profile)
    return {
        area: attacks[area] + gear[area] + (UNSEEN_DAMAGE[area] if unit.sheet.unseen else 0)
        for area in MAIMABLE
        if area not in unit.maimed
    }


@battle_cache(1 << 11)
def _attack_losses(profile: UnitProfile, target: UnitProfile, tension: int) -> dict[Area, float]:
    whole = profile.with_more_energy(USUAL_ENERGY)

    def potential(attacker: UnitProfile) -> float:
        return matchup(attacker, target, tension).at(USUAL_DISTANCE).potential

    filled = {gear.area for gear in whole.key.sheet.gear}
    return {
        area: potential(whole) - potential(whole.with_maimed(area)) if area in filled else 0.0
        for area in MAIMABLE
    }


@battle_cache(1 << 11)
def _gear_losses(profile: UnitProfile) -> dict[Area, float]:
    points = dict.fromkeys(MAIMABLE, 0.0)
    model, spent = model_battle(profile, profile), profile.key.unusable_weapons
    for gear in model.kit(model["a"]).gear:
        if gear.area in points and gear.name not in spent:
            points[gear.area] += DAMAGE_PER_GEAR_POINT * gear.cost
    return points


def maim_score(view: Battle, unit: Unit, damage: Spread) -> float:
    """The score that a unit's side loses to the Maims that this Damage would bring."""
    if damage.most < unit.left_in_level or damage.least >= unit.left:
        return 0.0
    by_levels = unit.body is Body.MECHA and not view.has(unit, Flag.OWN_MAIMS)
    if not (by_levels and can_be_maimed(view, unit)):
        return 0.0
    losses, total = sorted(maim_losses(view, unit).values()), 0.0
    size, in_level, value = unit.level_size, unit.damage_in_level, unit_value(view, unit)
    for amount, ways in damage.ways:
        if (count := (in_level + amount) // size) > 0:
            enemys = attackers_maims(amount, count)
            lost = MAIM_VALUE * (
                float_sum(losses[: count - enemys]) + float_sum(losses[::-1][:enemys])
            )
            value_left = value * (1 - share_lost(unit.damage + amount, unit.capacity))
            total += ways * min(lost, MAX_MAIM_SHARE * value_left)
    return total / damage.total
