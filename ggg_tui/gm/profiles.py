"""What lasts about a unit: its sheet, Maims, forms and modes. Matchups are remembered by it."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from ggg_tui.abilities.keywords import spent_weapons
from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.armoury import Armoury, Hook, Kit, overrides
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Environment, Field, Zone
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.movement import Pace, free_pace
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import LEVELS, Area, Attributes, Gear, Sheet
from ggg_tui.rules.state import Body, Effect, Fate, State, Unit, Until
from ggg_tui.rules.targeting import buys_range, weapon_refusal

PLENTY = 20  # Energy, where the amount makes no difference.
_DEFENDING: tuple[Hook, ...] = (Ability.defending, Ability.taking_damage, Ability.attribute_boosts)
_ATTACKING: tuple[Hook, ...] = (
    Ability.attacking,
    Ability.attribute_boosts,
    Ability.modify_reach,
    Ability.modify_weapon_cost,
    Ability.modify_shape,
    Ability.why_not_attack,
    Ability.second_weapon,
    Ability.allows_engage_at_range,
)


class Traits(NamedTuple):
    armoury: Armoury
    environment: Environment
    sheet: Sheet
    body: Body
    maimed: frozenset[Area]
    unlocked: tuple[str, ...]
    effects: tuple[tuple[str, str], ...]
    level: int
    energy: int
    spent: tuple[str, ...]


class Guise:
    """There is one for each set of traits, so that it can be compared by identity."""

    def __init__(self, traits: Traits) -> None:
        self.traits = traits
        battle = bare_field(self, self)
        pace = free_pace(battle, battle["a"], Pace())
        self.stride = pace.usual + pace.extra + min(1, pace.bought + pace.burst)
        carried = battle.kit(battle["a"]).weapons.values()
        self.weapons = [gear for gear in carried if gear.name not in traits.spent]

    def _narrowed(self, hooks: tuple[Hook, ...], energy: int) -> Guise:
        """With only the traits that these hooks could tell apart, so that fewer guises differ."""
        t = self.traits

        def matters(kind: type[Ability]) -> bool:
            return bool(kind.flags) or any(overrides(kind, hook) for hook in hooks)

        held = (g for g in t.sheet.gear if not g.weapon)
        gear = [g for g in held if any(matters(type(a)) for a in t.armoury.abilities(g))]
        all_over = any(Flag.KEEPS_GEAR in a.flags for g in gear for a in t.armoury.abilities(g))
        # An effect with a subject, such as a charge, is read by some other entry's hooks.
        conditions = Condition.registry
        effects = (e for e in t.effects if e[1] or matters(conditions.get(e[0], Condition)))
        return _guise(
            t._replace(
                maimed=t.maimed if all_over else t.maimed & {g.area for g in gear},
                unlocked=tuple(lock for lock in t.unlocked if any(g.lock == lock for g in gear)),
                effects=tuple(effects),
                level=t.level if t.sheet.has_boss_levels else 1,
                energy=energy,
                spent=(),
            )
        )

    @cached_property
    def as_target(self) -> Guise:
        return self._narrowed(_DEFENDING, 0)

    @cached_property
    def hands(self) -> list[tuple[Gear, Guise]]:
        """Each Weapon that it can pay for, with the guise of its user."""
        found, t = [], self.traits
        for gear in self.weapons:
            assert gear.weapon
            if gear.weapon.energy <= t.energy:
                thirsty = _uses_spare_energy(t.armoury.weapon_kit(gear))
                found.append((gear, self._narrowed(_ATTACKING, t.energy if thirsty else PLENTY)))
        return found

    def model(self, key: str, side: Side, x: int) -> Unit:
        t = self.traits
        unit = Unit(key, key, t.sheet, side, "", Zone(x, 0), t.energy, body=t.body)
        unit.owner = f"{key}'s owner" * (t.body in (Body.REMOTE, Body.SIDEKICK))
        unit.maimed, unit.unlocked = tuple(sorted(t.maimed)), t.unlocked
        unit.effects = tuple(Effect(name, subject=subject) for name, subject in t.effects)
        unit.damage = (t.level - 1) * unit.level_size
        return unit

    def refuelled(self, energy: int) -> Guise:
        most = _needs(self.traits.armoury, self.traits.sheet).energy
        return _guise(self.traits._replace(energy=min(most, self.traits.energy + energy)))

    def without(self, area: Area) -> Guise:
        return _guise(self.traits._replace(maimed=self.traits.maimed | {area}))


_guise = battle_cache(1 << 11)(Guise)


def guise(battle: Battle, unit: Unit) -> Guise:
    sheet, level = unit.sheet, unit.level
    thirst, filled, rationed = _needs(battle.armoury, sheet)
    lasting = [(e.name, e.subject) for e in unit.effects if _lasts(e)] if unit.effects else ()
    maimed = () if unit.maimed and battle.has(unit, Flag.IGNORES_MAIMS) else unit.maimed
    spent = tuple(spent_weapons(battle, unit)) if unit.uses or unit.owner else ()
    if rationed:
        spent += tuple(gear.name for gear in rationed if weapon_refusal(battle, unit, gear))
    traits = Traits(
        *(battle.armoury, battle.setup.field.environment, sheet, unit.body),
        filled.intersection(maimed),
        unit.unlocked,
        tuple(lasting),
        level if level == LEVELS or sheet.has_boss_levels else 1,
        min(thirst, battle.energy_source(unit).energy),
        spent,
    )
    return _guise(traits)


class Needs(NamedTuple):
    energy: int  # Beyond this, more changes no Weapon.
    areas: frozenset[Area]  # Those that hold anything.
    rationed: tuple[Gear, ...]  # The Weapons that are not always to be had.


@battle_cache(256)
def _needs(armoury: Armoury, sheet: Sheet) -> Needs:
    weapons = [(gear, gear.weapon) for gear in sheet.gear if gear.weapon]
    thirsty = any(_uses_spare_energy(armoury.weapon_kit(gear)) for gear, _ in weapons)
    most = max((weapon.energy for _, weapon in weapons), default=0)
    return Needs(
        sheet.attributes.energy if thirsty else most,
        frozenset(gear.area for gear in sheet.gear),
        tuple(gear for gear, _ in weapons if armoury.weapon_kit(gear)[Ability.why_not_weapon]),
    )


def _uses_spare_energy(weapon: Kit) -> bool:
    return Flag.ALL_ENERGY in weapon.flags or buys_range(weapon)


def _lasts(effect: Effect) -> bool:
    if effect.until is Until.LIFTED:
        return not (effect.other or effect.zones)
    return alters(effect.name, Ability.modify_reach, Ability.disabled_areas)


def alters(condition: str, *hooks: Hook) -> bool:
    """Whether a Condition of this name has any of these hooks."""
    kind = Condition.registry.get(condition, Condition)
    return any(overrides(kind, hook) for hook in hooks)


def bare_field(attacker: Guise, target: Guise) -> Battle:
    units = [attacker.model("a", Side.SQUAD, 0), target.model("b", Side.ENEMY, 1)]
    for piece in [unit for unit in units if unit.owner]:
        nobody = Sheet("", "", Attributes(threshold=1))
        units.append(Unit(piece.owner, "", nobody, piece.side, "", piece.zone, piece.energy))
        units[-1].fate = Fate.STOWED
    setup = Setup("", Field(("..",), attacker.traits.environment), ())
    return Battle(setup, attacker.traits.armoury, State({unit.id: unit for unit in units}))
