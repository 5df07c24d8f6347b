"""Joins the entries' numbers to their behaviour, and works out what each unit holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from ggg_tui.rules.hooks import Ability, Condition, Entry, Flag
from ggg_tui.rules.sheet import Area, Gear, Sheet
from ggg_tui.rules.state import Body, Effect

Hook = Callable[..., object]


class Kit(dict[Hook, tuple[Ability, ...]]):
    """Abilities in force. `kit[Ability.attacking]` gives those that use that hook."""

    def __init__(self, abilities: Iterable[Ability], gear: Iterable[Gear] = ()) -> None:
        self.abilities = tuple(abilities)
        self.gear = tuple(gear)
        self.weapons = {item.name: item for item in self.gear if item.weapon}
        self.flags = frozenset[Flag]().union(*(ability.flags for ability in self.abilities))

    def __missing__(self, hook: Hook) -> tuple[Ability, ...]:
        name = hook.__name__
        self[hook] = tuple(a for a in self.abilities if getattr(type(a), name) is not hook)
        return self[hook]


class Armoury:
    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.entries = entries
        # Kits are asked for thousands of times a Turn, and few differ.
        self.abilities = lru_cache(maxsize=1 << 12)(self._abilities)
        self.weapon_kit = lru_cache(maxsize=1 << 10)(self._weapon_kit)
        self.kit = lru_cache(maxsize=1 << 12)(self._kit)

    def _abilities(self, gear: Gear) -> tuple[Ability, ...]:
        """Everything that one line of a sheet brings. Some lines are only numbers."""
        names = [gear.name]
        if weapon := gear.weapon:
            names = [weapon.type, *weapon.keywords, *([] if weapon.custom else names)]
        known = Ability.registry
        return tuple(known[name](self.entries[name], gear) for name in names if name in known)

    def _weapon_kit(self, gear: Gear) -> Kit:
        return Kit(self.abilities(gear))

    def _condition(self, effect: Effect) -> Ability:
        entry = self.entries[effect.name]
        condition = Condition.registry[effect.name](entry, Gear(entry.name, entry.kind))
        vars(condition)["effect"] = effect
        return condition

    def _kit(
        self,
        sheet: Sheet,
        body: Body,
        maimed: tuple[Area, ...],
        unlocked: tuple[str, ...],
        effects: tuple[Effect, ...],
        ground: tuple[str, ...],
    ) -> Kit:
        conditions = [self._condition(e) for e in effects if e.name in Condition.registry]
        if any(Flag.IGNORES_MAIMS in condition.flags for condition in conditions):
            maimed = ()
        gear = [g for g in sheet.gear if g.area not in maimed and g.lock in ("", *unlocked)]
        held = [ability for item in gear if not item.weapon for ability in self.abilities(item)]
        # A Weapon's abilities wait until it is used, unless they offer something on their own.
        held += [
            ability
            for item in gear
            if item.weapon and body is not Body.REMOTE
            for ability in self.abilities(item)
            if type(ability).on_turn is not Ability.on_turn
        ]
        if body is Body.CORE:
            gear, held = [], [ability for ability in held if ability.works_in_core]
        held += conditions
        for ability in held:
            ground = ability.ground(ground)
        for name in ground:
            held += self.abilities(Gear(name, self.entries[name].kind))
        return Kit(held, gear)
