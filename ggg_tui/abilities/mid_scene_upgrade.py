"""Mid-Scene Upgrade (p. 45): any Upgrade or Weapon, with the sheet's reserve offered first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import evolve

from ggg_tui.abilities.active_defenses import ActiveDefense
from ggg_tui.abilities.choices import choose
from ggg_tui.abilities.keywords import LIMITED_KEYWORDS
from ggg_tui.abilities.melee_weapons import DivineWind
from ggg_tui.abilities.modifier_options import best_active_defense
from ggg_tui.abilities.powers import Power
from ggg_tui.abilities.weapon_types import WEAPON_TYPES
from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import UP, Cost, When
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.sheet import MAIMABLE, MOST_ARCHETYPES, Area, Gear, Kind, Sheet, is_reserve
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Strike
from ggg_tui.rules.windows import priced

ANYTHING_ELSE = "anything else"


class MidSceneUpgrade(Power, name="Mid-Scene Upgrade"):
    purpose = Purpose.UPGRADE
    once_an_operation = any_time = True
    works_in_core = False

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def installing(choices: Iterable[Gear]) -> Iterator[Option]:
            return (self._install_option(battle, unit, gear) for gear in choices)

        return self._all_options(battle, unit, installing)

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        # An Active Defense can be installed just in time to be used.
        def defending(choices: Iterable[Gear]) -> Iterator[Option]:
            for gear in choices:
                abilities = battle.rulebook.abilities(gear)
                defense = best_active_defense(abilities, unit, strike)
                if defense and not defense.refusal:
                    option = self._install_option(battle, unit, gear)
                    option.outlook = defense.outlook
                    yield option

        able = strike.target is unit and (unit.genre or unit.origin)
        if able and not self.used_with.of(self.gear.choice).get(unit):
            yield from self._all_options(battle, unit, defending)

    def _all_options(
        self, battle: Battle, unit: Unit, offers: Callable[[Iterable[Gear]], Iterator[Option]]
    ) -> Iterator[Option]:
        """The options for the reserve, which the AI weighs, and a heading over all the rest."""

        def others() -> Iterator[Option]:
            for option in offers(_available_gear(battle.rulebook, unit.sheet)):
                yield priced(battle, option)

        yield from offers(_reserve(unit.sheet))
        heading = self.offer(unit, lambda: None, ANYTHING_ELSE)
        heading.more = others
        yield heading

    def _install_option(self, battle: Battle, unit: Unit, gear: Gear) -> Option:
        option = self.offer(unit, partial(self._install, battle, unit, gear), gear)
        option.gear = gear
        option.foresee = lambda: [Cost(unit.id, self.name, UP, gear.cost, When.AFTER_BATTLE)]
        return option

    def _install(self, battle: Battle, unit: Unit, gear: Gear) -> Flow[None]:
        fitted, abilities = _as_fitted(battle.rulebook, gear), battle.rulebook.abilities(gear)
        if any(isinstance(ability, DivineWind) for ability in abilities):
            areas = {area.value: area.title() for area in MAIMABLE if area not in unit.maimed}
            if areas:
                fitted = evolve(fitted, area=Area((yield from choose(gear.name, unit, areas))))
        unit.sheet = _with_gear(unit.sheet, gear, fitted)
        unit.unlocked += (fitted.lock,)
        battle.reveal(unit, gear.name)


@battle_cache(256)
def _as_fitted(rulebook: Rulebook, gear: Gear) -> Gear:
    """The gear in its Area, with a lock of its own, whatever the saved sheet gave it."""
    entry = rulebook.entries.get(gear.name)
    area = Area.CORE if entry and entry.area == Area.CORE else gear.area
    return evolve(gear, area=area, lock=gear.reserve_lock)


@battle_cache(256)  # Equal sheets that are one object are quick to compare, as every cache does.
def _with_gear(sheet: Sheet, gear: Gear, fitted: Gear) -> Sheet:
    """The sheet with `fitted`, in place of `gear` if it has that."""
    if fitted == gear and gear in sheet.gear:
        return sheet
    rest = (each for each in sheet.gear if each != gear)
    return evolve(sheet, gear=(*rest, fitted))


@battle_cache(64)
def _reserve(sheet: Sheet) -> list[Gear]:
    return [gear for gear in sheet.gear if is_reserve(gear.lock)]


def _available_gear(rulebook: Rulebook, sheet: Sheet) -> Iterator[Gear]:
    """Every Upgrade and Weapon that the unit could go on to buy, apart from its reserve."""
    sidekicks = sheet.sidekick_locks
    owned = [g for g in sheet.gear if g.lock not in sidekicks and not is_reserve(g.lock)]
    names = {gear.name for gear in owned}
    labels = {gear.label for gear in _reserve(sheet)}
    keywords = {
        word for gear in owned if gear.weapon for word in gear.weapon.keywords
    } & LIMITED_KEYWORDS
    groups = Counter(rulebook.entries[g.name].group for g in owned if g.name in rulebook.entries)
    # Each Sub Unit after the first counts as an Archetype (p. 71).
    slots = max(1, sum(gear.kind is Kind.ARCHETYPE for gear in owned)) + groups["sub_unit"]
    full = {"module": groups["module"] > 0, "sub_unit": slots > MOST_ARCHETYPES}
    for entry in rulebook.entries.values():
        if entry.kind not in (Kind.UPGRADE, Kind.WEAPON) or entry.variant or entry.name in names:
            continue
        if full.get(entry.group):
            continue
        if entry.weapon is None or keywords.isdisjoint(entry.weapon.keywords):
            yield from (gear for gear in gear_choices(rulebook, entry) if gear.label not in labels)


def gear_choices(rulebook: Rulebook, entry: Entry) -> Iterator[Gear]:
    """The entry as gear, once for each choice. None if it needs a design or a partner."""
    gear = Gear(entry.name, entry.kind, Area.OTHER, entry.preset, entry.cost, entry.weapon)
    gear = evolve(gear, public=entry.group == "module", copy_of=entry.copy_of)
    if entry.choice in ("", "name"):
        yield gear
    elif entry.choice == "weapon type":
        yield from (evolve(gear, choice=kind) for kind in WEAPON_TYPES)
    elif entry.choice == "active defense":
        names = [name for name, kind in Ability.registry.items() if issubclass(kind, ActiveDefense)]
        names += [each.name for each in rulebook.entries.values() if each.copy_of in names]
        for name in names:
            for defense in gear_choices(rulebook, rulebook.entries[name]):
                yield evolve(gear, choice=defense.label, cost=defense.cost)
