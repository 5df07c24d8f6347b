"""`UnitProfile`: what lasts about a unit, such as its sheet, Maims and modes. It keys matchups."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from ggg_tui.abilities.keywords import spent_weapons
from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Environment, Field, Zone
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.movement import Pace, free_pace
from ggg_tui.rules.rulebook import Hook, Kit, Rulebook, overrides
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import LEVELS, Area, Attributes, Gear, Sheet
from ggg_tui.rules.state import Body, Effect, Fate, State, Unit, Until
from ggg_tui.rules.targeting import buys_range, weapon_refusal

AMPLE_ENERGY = 20  # The Energy that a profile is given where the amount makes no difference.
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


class ProfileKey(NamedTuple):
    """Everything that tells one profile from another."""

    rulebook: Rulebook
    environment: Environment
    sheet: Sheet
    body: Body
    maimed: frozenset[Area]
    unlocked: tuple[str, ...]
    effects: tuple[tuple[str, str], ...]  # The name and subject of each that lasts.
    level: int
    energy: int
    unusable_weapons: tuple[str, ...]


class UnitProfile:
    """A unit without its place or passing effects. Equal keys share one, so `is` compares them."""

    def __init__(self, key: ProfileKey) -> None:
        self.key = key
        battle = model_battle(self, self)
        pace = free_pace(battle, battle["a"], Pace())
        self.speed = pace.usual + pace.extra + min(1, pace.bought + pace.burst)  # Zones a Move.
        carried = battle.kit(battle["a"]).weapons.values()
        self._weapons = [gear for gear in carried if gear.name not in key.unusable_weapons]

    def _reduced(self, hooks: tuple[Hook, ...], energy: int) -> UnitProfile:
        """This profile with only what these hooks could read, so that more units share it."""
        key, abilities = self.key, self.key.rulebook.abilities

        def matters(kind: type[Ability]) -> bool:
            return bool(kind.flags) or _has_any_hook(kind, hooks)

        equipment = (g for g in key.sheet.gear if not g.weapon)
        gear = [g for g in equipment if any(matters(type(a)) for a in abilities(g))]
        keeps_gear = any(Flag.KEEPS_GEAR in a.flags for g in gear for a in abilities(g))
        # An effect with a subject, such as a charge, is read by some other entry's hooks.
        effects = (e for e in key.effects if e[1] or matters(condition_class(e[0])))
        return _profile(
            key._replace(
                maimed=key.maimed if keeps_gear else key.maimed & {g.area for g in gear},
                unlocked=tuple(lock for lock in key.unlocked if any(g.lock == lock for g in gear)),
                effects=tuple(effects),
                level=key.level if key.sheet.has_boss_levels else 1,
                energy=energy,
                unusable_weapons=(),
            )
        )

    @cached_property
    def as_target(self) -> UnitProfile:
        return self._reduced(_DEFENDING, 0)

    @cached_property
    def as_attacker(self) -> list[tuple[Gear, UnitProfile]]:
        """Each Weapon that the unit can use, with as much of the profile as that Weapon reads."""
        found, key = [], self.key
        for gear in self._weapons:
            assert gear.weapon
            if gear.weapon.energy <= key.energy:
                uses_spare = _uses_spare_energy(key.rulebook.weapon_kit(gear))
                energy = key.energy if uses_spare else AMPLE_ENERGY
                found.append((gear, self._reduced(_ATTACKING, energy)))
        return found

    def model_unit(self, unit_id: str, side: Side, x: int) -> Unit:
        """A new unit that has this profile."""
        key = self.key
        unit = Unit(unit_id, unit_id, key.sheet, side, "", Zone(x, 0), key.energy, body=key.body)
        if key.body in (Body.REMOTE, Body.SIDEKICK):
            unit.owner = f"{unit_id}'s owner"
        unit.maimed, unit.unlocked = tuple(sorted(key.maimed)), key.unlocked
        unit.effects = tuple(Effect(name, subject=subject) for name, subject in key.effects)
        unit.damage = (key.level - 1) * unit.level_size
        return unit

    def with_more_energy(self, energy: int) -> UnitProfile:
        most = _sheet_facts(self.key.rulebook, self.key.sheet).useful_energy
        return _profile(self.key._replace(energy=min(most, self.key.energy + energy)))

    def with_maimed(self, area: Area) -> UnitProfile:
        return _profile(self.key._replace(maimed=self.key.maimed | {area}))


_profile = battle_cache(1 << 11)(UnitProfile)


def profile_of(battle: Battle, unit: Unit) -> UnitProfile:
    sheet, level = unit.sheet, unit.level
    facts = _sheet_facts(battle.rulebook, sheet)
    lasting = [(e.name, e.subject) for e in unit.effects if _lasts(e)] if unit.effects else ()
    maimed = () if unit.maimed and battle.has(unit, Flag.IGNORES_MAIMS) else unit.maimed
    unusable = tuple(spent_weapons(battle, unit)) if unit.uses or unit.owner else ()
    for gear in facts.restricted_weapons:
        if weapon_refusal(battle, unit, gear):
            unusable += (gear.name,)
    key = ProfileKey(
        battle.rulebook,
        battle.setup.field.environment,
        sheet,
        unit.body,
        facts.filled_areas.intersection(maimed),
        unit.unlocked,
        tuple(lasting),
        level if level == LEVELS or facts.has_boss_levels else 1,
        min(facts.useful_energy, battle.energy_source(unit).energy),
        unusable,
    )
    return _profile(key)


class _SheetFacts(NamedTuple):
    """What `profile_of` reads from a sheet, cached because it is called so often."""

    useful_energy: int  # More Energy than this changes no Weapon.
    filled_areas: frozenset[Area]
    restricted_weapons: tuple[Gear, ...]  # The Weapons that an ability may refuse.
    has_boss_levels: bool


@battle_cache(256)
def _sheet_facts(rulebook: Rulebook, sheet: Sheet) -> _SheetFacts:
    weapons = [(gear, gear.weapon) for gear in sheet.gear if gear.weapon]
    uses_spare = any(_uses_spare_energy(rulebook.weapon_kit(gear)) for gear, _ in weapons)
    dearest = max((weapon.energy for _, weapon in weapons), default=0)
    return _SheetFacts(
        sheet.attributes.energy if uses_spare else dearest,
        frozenset(gear.area for gear in sheet.gear),
        tuple(gear for gear, _ in weapons if rulebook.weapon_kit(gear)[Ability.why_not_weapon]),
        sheet.has_boss_levels,
    )


def _uses_spare_energy(weapon: Kit) -> bool:
    return Flag.ALL_ENERGY in weapon.flags or buys_range(weapon)


def _lasts(effect: Effect) -> bool:
    if effect.until is Until.LIFTED:
        return not (effect.other or effect.zones)
    return condition_has(effect.name, Ability.modify_reach, Ability.disabled_areas)


def condition_class(name: str) -> type[Ability]:
    return Condition.registry.get(name, Condition)


def condition_has(name: str, *hooks: Hook) -> bool:
    """Whether the Condition of this name has any of these hooks."""
    return _has_any_hook(condition_class(name), hooks)


@battle_cache(1 << 11)
def _has_any_hook(kind: type[Ability], hooks: tuple[Hook, ...]) -> bool:
    return any(overrides(kind, hook) for hook in hooks)


def model_battle(attacker: UnitProfile, target: UnitProfile) -> Battle:
    """A battle on two open Zones, between models of the attacker, "a", and the target, "b"."""
    units = [attacker.model_unit("a", Side.SQUAD, 0), target.model_unit("b", Side.ENEMY, 1)]
    for piece in [unit for unit in units if unit.owner]:
        blank = Sheet("", "", Attributes(threshold=1))
        units.append(Unit(piece.owner, "", blank, piece.side, "", piece.zone, piece.energy))
        units[-1].fate = Fate.STOWED
    setup = Setup("", Field(("..",), attacker.key.environment), ())
    return Battle(setup, attacker.key.rulebook, State({unit.id: unit for unit in units}))
