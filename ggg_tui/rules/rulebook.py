"""Joins the entries' numbers to their behaviour, and works out what each unit holds."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from ggg_tui.common.caches import battle_cache, process_cache
from ggg_tui.rules.entry import TEXT, Entry
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Environment
from ggg_tui.rules.hooks import HOOKS, Ability, Condition
from ggg_tui.rules.sheet import LAST_LEVEL, POWERS, Area, Gear, Kind, Label, Sheet
from ggg_tui.rules.state import Body, Effect

Hook = Callable[..., object]
P = ParamSpec("P")
T = TypeVar("T")


def overrides(kind: type[Ability], hook: Hook) -> bool:
    return getattr(kind, hook.__name__) is not hook


@process_cache(1 << 10)
def _hooks_of(kind: type[Ability]) -> list[Hook]:
    """The hooks that a class overrides."""
    return [hook for hook in _NO_ABILITIES if overrides(kind, hook)]


_NO_ABILITIES: dict[Hook, tuple[Ability, ...]] = {getattr(Ability, name): () for name in HOOKS}


class Kit(dict[Hook, tuple[Ability, ...]]):
    """Abilities in force. `kit[Ability.attacking]` gives those that use that hook."""

    __slots__ = "abilities", "flags", "gear", "labels", "lost", "names", "weapons"

    def __init__(
        self, abilities: Iterable[Ability], gear: Iterable[Gear] = (), lost: tuple[Area, ...] = ()
    ) -> None:
        super().__init__(_NO_ABILITIES)
        self.lost = lost  # The Areas that are out of use.
        self.gear = tuple(gear)
        self.labels = {item.label for item in self.gear}
        self.names = {item.name for item in self.gear}
        self.weapons = {item.name: item for item in self.gear if item.weapon}
        self.abilities: tuple[Ability, ...] = ()
        self.flags: frozenset[Flag] = frozenset()
        self._add(abilities)

    def _add(self, abilities: Iterable[Ability]) -> None:
        for ability in abilities:
            self.abilities += (ability,)
            if ability.flags:
                self.flags |= ability.flags
            for hook in _hooks_of(type(ability)):
                self[hook] += (ability,)

    def plus(self, abilities: Iterable[Ability], offers: Iterable[tuple[Hook, Ability]]) -> "Kit":
        """A copy with more abilities, and then with some that count for only one hook each."""
        kit = Kit.__new__(Kit)
        kit.update(self)
        kit.gear, kit.weapons = self.gear, self.weapons
        kit.labels, kit.names = self.labels, self.names
        kit.abilities, kit.flags, kit.lost = self.abilities, self.flags, self.lost
        kit._add(abilities)
        for hook, ability in offers:
            kit[hook] += (ability,)
        return kit

    def call(
        self, hook: Callable[Concatenate[Ability, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Iterator[T]:
        """The result of a hook for each ability that has it. Each is called as it is reached."""
        for ability in self[hook]:
            yield getattr(ability, hook.__name__)(*args, **kwargs)


_OFFERS = (Ability.offer_in_formation, Ability.offer_on_turn, Ability.added_actions)
_HOLD_THEIR_OWN = (Kind.PROTOTYPE, Kind.SCAR, Kind.OPTIONAL)  # Their copies need no entry.
_MAIM_FLAGS = frozenset({Flag.IGNORES_MAIMS, Flag.KEEPS_GEAR, Flag.KEEPS_WEAPONS})


def _flags(abilities: Iterable[Ability]) -> frozenset[Flag]:
    return frozenset([flag for ability in abilities for flag in ability.flags])


def _adapted(
    abilities: Iterable[Ability], environment: Environment, lost: tuple[Area, ...]
) -> list[Ability]:
    return [adapted for each in abilities if (adapted := each.adapted_to(environment, lost))]


def _has_own_rule(gear: Gear) -> bool:
    """Whether gear restates its entry. A rule set's designs give their numbers other meanings."""
    restates = gear.numbers or gear.terms or (gear.copy_of and gear.kind is Kind.PROTOTYPE)
    return bool(restates) and gear.kind is not Kind.OPTIONAL


class _WorkingGear(NamedTuple):
    """The part of a kit that comes from the sheet."""

    kit: Kit
    weapon_offers: Sequence[tuple[Hook, Ability]]  # All that a Weapon adds while it is not in use.


class Rulebook:
    """Builds abilities and kits from the rules entries, and caches them."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.entries = entries
        self._originals = {name: each.copy_of for name, each in entries.items() if each.copy_of}
        # Kits are asked for thousands of times a Turn, and few differ.
        self.abilities = battle_cache(1 << 12)(self._abilities)
        self.weapon_kit = battle_cache(1 << 10)(self._weapon_kit)
        self.kit = battle_cache(1 << 12)(self._kit)
        self._of_zone = battle_cache(64)(self._zone_abilities)
        self._of_effect = battle_cache(1 << 11)(self._condition)
        self._of_sheet = battle_cache(1 << 10)(self._working_gear)

    def number(self, entry: str, name: str) -> int:
        return self.entries[entry].number(name)

    def original(self, name: str) -> str:
        """The name of the entry that a pack's entry is a copy of. Any other name is its own."""
        return self._originals.get(name, name)

    def condition_class(self, name: str) -> type[Ability] | None:
        """The behaviour of an effect of this name, if it has one."""
        return Condition.registry.get(self._originals.get(name, name))

    def knows(self, gear: Gear) -> bool:
        """Whether `entry_of` has an answer. A replay may hold gear from another version."""
        return self._followed(gear) in self.entries or bool(gear.weapon and gear.weapon.custom)

    def unknown_names(self, sheet: Sheet) -> list[str]:
        """The names of a sheet's copies that are not here, as when their pack came later."""
        named: list[str] = []
        for gear in sheet.gear:
            if gear.weapon:
                named += gear.weapon.shown_keywords
            elif self.knows(gear) and self.entry_of(gear).choice == "active defense":
                named.append(Label.parse(gear.choice).name)
            named += [gear.name] if gear.copy_of and gear.kind not in _HOLD_THEIR_OWN else []
        return [name for name in named if name not in self.entries]

    def entry_of(self, gear: Gear) -> Entry:
        """The entry that some gear follows, with any name, numbers and words of the gear's own."""
        if gear.weapon and gear.weapon.custom:
            return Entry(gear.name, gear.kind, 0, "".join(gear.terms_of(TEXT)), weapon=gear.weapon)
        entry = self.entries[self._followed(gear)]
        return entry.copied(gear) if _has_own_rule(gear) else entry

    def _followed(self, gear: Gear) -> str:
        return gear.name if self._originals.get(gear.name) == gear.copy_of else gear.original

    def _abilities(self, gear: Gear) -> tuple[Ability, ...]:
        """The abilities that one line of a sheet brings. Some lines have none."""
        weapon, known = gear.weapon, Ability.registry
        words = (weapon.type, *weapon.shown_keywords) if weapon else ()
        entries = [self.entries[word] for word in words if word in self.entries]
        if self.knows(gear) and not (weapon and weapon.custom):
            entries.append(self.entry_of(gear))
        return tuple(known[e.original](e, gear) for e in entries if e.original in known)

    def _weapon_kit(self, gear: Gear, second: Gear | None = None) -> Kit:
        own = self.abilities(gear)
        shared = {type(ability) for ability in own}
        borrowed = self.abilities(second) if second else ()
        return Kit((*own, *(ability for ability in borrowed if type(ability) not in shared)))

    def _condition(self, effect: Effect) -> Ability:
        entry = self.entries[effect.name]
        condition = Condition.registry[entry.original](entry, Gear(entry.name, entry.kind))
        vars(condition)["effect"] = effect
        return condition

    def _kit(
        self,
        sheet: Sheet,
        body: Body,
        maimed: tuple[Area, ...],
        unlocked: tuple[str, ...],
        effects: tuple[Effect, ...],
        in_last_level: bool,
        zone_rules: tuple[str, ...],
        environment: Environment,
    ) -> Kit:
        conditions = [self._of_effect(e) for e in effects if self.condition_class(e.name)]
        for condition in conditions:
            maimed += tuple(condition.disabled_areas())
        flags = _flags(conditions) & _MAIM_FLAGS
        working = self._of_sheet(sheet, body, maimed, unlocked, in_last_level, flags, environment)
        added = _adapted(conditions, environment, working.kit.lost)
        for ability in (*working.kit[Ability.modify_zone_rules], *added):
            zone_rules = ability.modify_zone_rules(zone_rules)
        for name in zone_rules:
            added += self._of_zone(name)
        return working.kit.plus(added, working.weapon_offers)

    def _zone_abilities(self, name: str) -> tuple[Ability, ...]:
        # A replay may hold a rule from a rule set that is missing.
        return self.abilities(Gear(name, self.entries[name].kind)) if name in self.entries else ()

    def _working_gear(
        self,
        sheet: Sheet,
        body: Body,
        maimed: tuple[Area, ...],
        unlocked: tuple[str, ...],
        in_last_level: bool,
        flags: frozenset[Flag],
        environment: Environment,
    ) -> _WorkingGear:
        """The gear that works, given the `flags` of the unit's Conditions."""
        opened = ("", *unlocked, LAST_LEVEL) if in_last_level else ("", *unlocked)
        owned = [gear for gear in sheet.gear if gear.lock in opened]
        if maimed:
            flags |= _flags(self._held([gear for gear in owned if gear.area not in maimed]))
        maimed = () if Flag.IGNORES_MAIMS in flags else maimed
        kept = [
            item
            for item in owned
            if item.area not in maimed
            or Flag.KEEPS_GEAR in flags
            or (item.weapon and Flag.KEEPS_WEAPONS in flags)
        ]
        # A second copy of anything is only a spare.
        gear = list({item.label: item for item in reversed(kept)}.values())[::-1]
        if body is Body.CORE:
            gear = list(filter(self.stays_with_core, gear))
        weapons = () if body is Body.REMOTE else (item for item in gear if item.weapon)
        carried = [ability for weapon in weapons for ability in self.abilities(weapon)]
        offers = [(hook, a) for a in carried for hook in _hooks_of(type(a)) if hook in _OFFERS]
        kit = Kit(_adapted(self._held(gear), environment, maimed), gear, maimed)
        return _WorkingGear(kit, offers)

    def stays_with_core(self, gear: Gear) -> bool:
        """Whether an ejected Core keeps the gear: a Core Upgrade or a usable Power (p. 100)."""
        if gear.area is not Area.CORE or gear.kind not in (Kind.ARCHETYPE, Kind.UPGRADE, *POWERS):
            return False
        return all(each.works_in_core and not each.entry.variant for each in self.abilities(gear))

    def _held(self, gear: list[Gear]) -> list[Ability]:
        return [ability for item in gear if not item.weapon for ability in self.abilities(item)]
