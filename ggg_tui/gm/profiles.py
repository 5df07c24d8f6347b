"""`UnitProfile`: what lasts about a unit, such as its sheet, Maims and modes. It keys matchups."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from attrs import evolve

from ggg_tui.abilities.keywords import spent_weapons
from ggg_tui.common.caches import battle_cache, cached_property, local_cache
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Environment, Field, Zone
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.movement import Pace, free_pace
from ggg_tui.rules.rulebook import Hook, Kit, Rulebook, overrides
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import LEVELS, Area, Attributes, Gear, Kind, Sheet
from ggg_tui.rules.state import Body, Effect, Fate, State, Unit, Until
from ggg_tui.rules.targeting import buys_range, weapon_refusal

AMPLE_ENERGY = 20  # The Energy that a profile is given where the amount makes no difference.
_DEFENDING: tuple[Hook, ...] = (Ability.defending, Ability.taking_damage, Ability.attribute_boosts)
_IGNORES_MAIMS, _LIFTED = Flag.IGNORES_MAIMS, Until.LIFTED  # Looking up an enum's member is slow.
_READ_BY_ATTACKERS = (Kind.OPTIONAL, Kind.BOSS_ARCHETYPE)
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
    owners_gear: tuple[Gear, ...] = ()  # For a piece: its owner's Prototypes.


class AttackerProfile:
    """All that a matchup reads of its attacker. Many profiles share one."""

    def __init__(self, speed: int, weapons: tuple[tuple[Gear, UnitProfile], ...]) -> None:
        self.speed = speed
        self.weapons = weapons  # Each that it can use, with as much of the profile as that reads.


class UnitProfile:
    """A unit without its place or passing effects. Equal keys share one, so `is` compares them."""

    def __init__(self, key: ProfileKey) -> None:
        self.key = key

    @cached_property
    def _model(self) -> Battle:
        return model_battle(self, self)

    @cached_property
    def speed(self) -> int:
        """The Zones of one Move."""
        pace = free_pace(self._model, self._model["a"], Pace())
        return pace.usual + pace.extra + min(1, pace.bought + pace.burst)

    @cached_property
    def ability_names(self) -> frozenset[str]:
        """The abilities that its matchups allow for."""
        return frozenset(each.name for each in self._model.kit(self._model["a"]).abilities)

    @cached_property
    def flags(self) -> frozenset[Flag]:
        """The flags of its Prototypes, and of its owner's."""
        key = self.key
        gear = (*_sheet_facts(key.rulebook, key.sheet).prototypes, *key.owners_gear)
        return _flags_of(key.rulebook, gear)

    def _reduced(self, hooks: tuple[Hook, ...], energy: int) -> UnitProfile:
        """This profile with only what these hooks could read, so that more units share it."""
        key = self.key
        sheet, areas, locks = _sheet_for(key.rulebook, key.sheet, hooks)
        # An effect with a subject, such as a charge, is read by some other entry's hooks.
        effects = (
            e for e in key.effects if e[1] or _matters(condition_class(key.rulebook, e[0]), hooks)
        )
        return _profile(
            key._replace(
                sheet=sheet,
                maimed=key.maimed & areas,
                unlocked=tuple(lock for lock in key.unlocked if lock in locks),
                effects=tuple(effects),
                level=key.level if _sheet_facts(key.rulebook, key.sheet).has_boss_levels else 1,
                energy=key.energy if Flag.READS_ENERGY in self.flags else energy,
                unusable_weapons=(),
            )
        )

    @cached_property
    def as_target(self) -> UnitProfile:
        return self._reduced(_DEFENDING, 0)

    @cached_property
    def as_attacker(self) -> AttackerProfile:
        found, key = [], self.key
        reduced = local_cache(partial(self._reduced, _ATTACKING))
        for gear in self._model.kit(self._model["a"]).weapons.values():
            assert gear.weapon
            if gear.weapon.energy <= key.energy and gear.name not in key.unusable_weapons:
                uses_spare = _uses_spare_energy(key.rulebook.weapon_kit(gear))
                found.append((gear, reduced(key.energy if uses_spare else AMPLE_ENERGY)))
        return _attacker_profile(self.speed, tuple(found))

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

    @battle_cache(1 << 11)
    def with_more_energy(self, energy: int) -> UnitProfile:
        most = _sheet_facts(self.key.rulebook, self.key.sheet).useful_energy
        return _profile(self.key._replace(energy=min(most, self.key.energy + energy)))

    def with_maimed(self, area: Area) -> UnitProfile:
        return _profile(self.key._replace(maimed=self.key.maimed | {area}))


_profile = battle_cache(1 << 11)(UnitProfile)
_attacker_profile = battle_cache(1 << 11)(AttackerProfile)


def _matters(kind: type[Ability], hooks: tuple[Hook, ...]) -> bool:
    return bool(kind.flags) or _has_any_hook(kind, hooks)


@battle_cache(512)
def _sheet_for(
    rulebook: Rulebook, sheet: Sheet, hooks: tuple[Hook, ...]
) -> tuple[Sheet, set[Area], set[str]]:
    """As much of a sheet as these hooks could read, and the Areas and locks that matter to them."""
    equipment, abilities = (g for g in sheet.gear if not g.weapon), rulebook.abilities
    gear = [g for g in equipment if any(_matters(type(a), hooks) for a in abilities(g))]
    keeps_gear = any(Flag.KEEPS_GEAR in a.flags for g in gear for a in abilities(g))
    if hooks is _DEFENDING:  # A target's stays the same as the rest of its secrets come out.
        read = tuple(g for g in sheet.gear if g in gear or g.kind in _READ_BY_ATTACKERS)
        sheet = _shared(evolve(sheet, gear=read, unseen=0))
    return sheet, set(Area) if keeps_gear else {g.area for g in gear}, {g.lock for g in gear}


@battle_cache(256)
def _shared(sheet: Sheet) -> Sheet:
    """One object for equal sheets, which is quick to compare."""
    return sheet


def profile_of(battle: Battle, unit: Unit) -> UnitProfile:
    unusable = tuple(spent_weapons(battle, unit)) if unit.uses or unit.owner else ()
    if battle.setup.rules:  # Only an optional rule refuses a Weapon.
        weapons = battle.kit(unit).weapons.values()
        unusable += tuple(gear.name for gear in weapons if weapon_refusal(battle, unit, gear))
    return _profile_for(
        battle.rulebook,
        battle.setup.field.environment,
        unit.sheet,
        unit.body,
        () if unit.maimed and _IGNORES_MAIMS in battle.kit(unit).flags else unit.maimed,
        unit.unlocked,
        unit.effects
        and tuple([(e.name, e.subject) for e in unit.effects if _lasts(battle.rulebook, e)]),
        unit.level,
        battle.energy_source(unit).energy,
        unusable,
        _sheet_facts(battle.rulebook, battle[unit.owner].sheet).prototypes if unit.owner else (),
    )


@battle_cache(1 << 12)
def _profile_for(*fields: Any) -> UnitProfile:
    """The profile for the fields of a key, less the differences that change no matchup."""
    key = ProfileKey(*fields)
    facts = _sheet_facts(key.rulebook, key.sheet)
    return _profile(
        key._replace(
            sheet=facts.sheet,
            maimed=facts.filled_areas.intersection(key.maimed),
            level=key.level if key.level == LEVELS or facts.has_boss_levels else 1,
            energy=min(facts.useful_energy, key.energy),
        )
    )


class _SheetFacts(NamedTuple):
    """What a profile reads from a sheet."""

    useful_energy: int  # More Energy than this changes no Weapon.
    filled_areas: frozenset[Area]
    has_boss_levels: bool
    prototypes: tuple[Gear, ...]
    sheet: Sheet  # Without its situational gear, which a model battle would get wrong.


@battle_cache(256)
def _sheet_facts(rulebook: Rulebook, sheet: Sheet) -> _SheetFacts:
    weapons = [(gear, gear.weapon) for gear in sheet.gear if gear.weapon]
    uses_spare = any(_uses_spare_energy(rulebook.weapon_kit(gear)) for gear, _ in weapons)
    prototypes = tuple(g for g in sheet.gear if g.kind is Kind.PROTOTYPE and not g.weapon)
    uses_spare = uses_spare or Flag.READS_ENERGY in _flags_of(rulebook, prototypes)
    dearest = max((weapon.energy for _, weapon in weapons), default=0)
    lasting = tuple(g for g in sheet.gear if not any(a.situational for a in rulebook.abilities(g)))
    return _SheetFacts(
        sheet.attributes.energy if uses_spare else dearest,
        frozenset(gear.area for gear in sheet.gear),
        sheet.has_boss_levels,
        prototypes,
        sheet if len(lasting) == len(sheet.gear) else evolve(sheet, gear=lasting),
    )


def _flags_of(rulebook: Rulebook, gear: tuple[Gear, ...]) -> frozenset[Flag]:
    return frozenset(flag for item in gear for a in rulebook.abilities(item) for flag in a.flags)


def _uses_spare_energy(weapon: Kit) -> bool:
    return Flag.ALL_ENERGY in weapon.flags or buys_range(weapon)


def _lasts(rulebook: Rulebook, effect: Effect) -> bool:
    if effect.until is _LIFTED:
        return not (effect.other or effect.zones)
    return condition_has(rulebook, effect.name, Ability.modify_reach, Ability.disabled_areas)


def condition_class(rulebook: Rulebook, name: str) -> type[Ability]:
    return rulebook.condition_class(name) or Condition


@battle_cache(1 << 11)
def condition_has(rulebook: Rulebook, name: str, *hooks: Hook) -> bool:
    """Whether the Condition of this name has any of these hooks."""
    return _has_any_hook(condition_class(rulebook, name), hooks)


@battle_cache(1 << 11)
def _has_any_hook(kind: type[Ability], hooks: tuple[Hook, ...]) -> bool:
    return any(overrides(kind, hook) for hook in hooks)


def model_battle(attacker: UnitProfile, target: UnitProfile) -> Battle:
    """A battle on two open Zones, between models of the attacker, "a", and the target, "b"."""
    units = [attacker.model_unit("a", Side.SQUAD, 0), target.model_unit("b", Side.ENEMY, 1)]
    for piece, profile in zip(tuple(units), (attacker, target), strict=True):
        if piece.owner:
            blank = Sheet("", "", Attributes(threshold=1), profile.key.owners_gear)
            units.append(Unit(piece.owner, "", blank, piece.side, "", piece.zone, piece.energy))
            units[-1].fate = Fate.STOWED
    setup = Setup("", Field(("..",), attacker.key.environment), ())
    return Battle(setup, attacker.key.rulebook, State({unit.id: unit for unit in units}))
