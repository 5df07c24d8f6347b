"""Parts (a House rule): salvaged Weapons and Upgrades, which a Gear fits for no UP."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from ggg_tui.common.caches import process_cache
from ggg_tui.common.names import fold
from ggg_tui.data.build_rules import CONTAINERS, LIMITED, Allowance, BuildRules, allowed_areas
from ggg_tui.data.content import Content
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.data.unit_file import MAX_XP
from ggg_tui.data.validate_sheet import is_valid_gear
from ggg_tui.rules.sheet import Area, Gear, Kind, Sheet, Tier, is_reserve

SALVAGE, NEW_PART, TUNING = "salvage", "part", "tuning"  # Kinds of reward.
TUNED_ACCURACY, TUNED_PENETRATION = 1, 2  # For a tuned Weapon.
TUNED_THRESHOLD = 1  # For a Gear with a tuned Upgrade.
EXTRA_ENHANCEMENTS = 2  # Beyond the rulebook's limit, so that no Gear starts a Season at it.
BASE_PRICE, PRICE_PER_UP, TUNING_PRICE = 12, 2, 8  # In Scrap.


@frozen(cache_hash=True)
class Part:
    """A Weapon or Upgrade, and where it came from."""

    gear: Gear  # While the part is fitted, this has its Area.
    origin: str
    tuned: bool = False

    @property
    def label(self) -> str:
        return f"Tuned {self.gear.label}" if self.tuned else self.gear.label

    @property
    def emblem(self) -> str:
        return self.gear.weapon.type if self.gear.weapon else "Upgrade"

    @property
    def price(self) -> int:
        price = BASE_PRICE + PRICE_PER_UP * self.gear.cost
        return price + TUNING_PRICE if self.tuned else price

    @property
    def scrap(self) -> int:
        """The Scrap that breaking it up gives."""
        return self.price // 4

    @property
    def in_battle(self) -> Gear:
        """Its gear, with a tuned Weapon's better numbers."""
        weapon = self.gear.weapon
        if not (self.tuned and weapon):
            return self.gear
        accuracy, penetration = weapon.accuracy, weapon.penetration
        tuned = evolve(
            weapon, accuracy=accuracy + TUNED_ACCURACY, penetration=penetration + TUNED_PENETRATION
        )
        return evolve(self.gear, weapon=tuned)

    def at(self, area: Area) -> Part:
        return evolve(self, gear=evolve(self.gear, area=area))


def can_be_part(content: Content, gear: Gear) -> bool:
    """Whether gear can be taken from one machine to another. Sets and crews cannot."""
    if gear.lock or gear.kind not in (Kind.WEAPON, Kind.UPGRADE):
        return False
    if gear.copy_of and gear.copy_of != content.rulebook.original(gear.name):
        return False  # It is a partner's, which a Combination has lent.
    if gear.weapon and gear.weapon.custom:
        return True
    entry = content.entries.get(gear.name)
    return entry is not None and not entry.implied and entry.group not in CONTAINERS


def part_of(gear: Gear, maker: str, *, tuned: bool = False) -> Part:
    """A unit's gear as a part. A custom Weapon takes the unit's name, to tell it from others."""
    if gear.weapon and gear.weapon.custom and fold(maker) not in fold(gear.name):
        name = f"{maker} {gear.name}"
        gear = evolve(gear, name=name) if len(name) <= MAX_NAME else gear
    return Part(gear, maker, tuned)


def _limits(gear: Gear) -> set[str]:
    """What a Gear may have only one of, among the things that this gear is."""
    if gear.weapon:
        return {gear.name, *(word for word in gear.weapon.keywords if word in LIMITED)}
    return {"Module" if gear.public else gear.name}  # No other Upgrade is public.


@process_cache(64)
def with_parts(sheet: Sheet, parts: tuple[Part, ...]) -> Sheet:
    """The sheet with these parts fitted, and without any reserve that would clash with them."""
    if not parts:
        return sheet
    taken = {limit for part in parts for limit in _limits(part.gear)}
    own = (g for g in sheet.gear if not is_reserve(g.lock) or taken.isdisjoint(_limits(g)))
    tuned_upgrades = [part for part in parts if part.tuned and not part.gear.weapon]
    threshold = sheet.attributes.threshold + TUNED_THRESHOLD * len(tuned_upgrades)
    return evolve(
        sheet,
        gear=(*own, *(part.in_battle for part in parts)),
        attributes=evolve(sheet.attributes, threshold=threshold),
    )


def tunable_weapons(sheet: Sheet) -> list[Gear]:
    """A Gear's own Weapons, each name once."""
    return list({g.name: g for g in sheet.gear if g.weapon and not is_reserve(g.lock)}.values())


@process_cache(64)
def with_tuning(sheet: Sheet, names: tuple[str, ...]) -> Sheet:
    """The sheet with the Weapons of these names tuned."""
    tuned = (Part(g, "", g.name in names).in_battle for g in sheet.gear)
    return evolve(sheet, gear=tuple(tuned)) if names else sheet


@process_cache(256)
def allowance(parts: tuple[Part, ...]) -> Allowance:
    """What a Gear with these parts has in a Season, beyond its file."""
    return Allowance(EXTRA_ENHANCEMENTS, tuple(part.in_battle for part in parts))


def areas_for(content: Content, part: Part) -> tuple[Area, ...]:
    return allowed_areas(content, part.gear, Tier.PC)


def clash(content: Content, sheet: Sheet, parts: Sequence[Part]) -> str | None:
    """The first build rule that these parts break on a sheet, whatever they would cost."""
    if not parts:
        return None
    if len({part.gear.area for part in parts}) < len(parts):
        return "an Area takes one part"
    before, after = (_problems(content, sheet, allowance(each)) for each in ((), tuple(parts)))
    return next((problem for problem in after if problem not in before), None)


@process_cache(256)
def _problems(content: Content, sheet: Sheet, allowed: Allowance) -> list[str]:
    return list(BuildRules(content, sheet, allowed).problems(MAX_XP))


def part_checks(content: Content, parts: Sequence[Part]) -> Iterator[object]:
    """Yield the checks on parts that were read from a file."""
    for gear in (part.gear for part in parts):
        yield (
            can_be_part(content, gear)
            and is_valid_gear(gear, content.homebrew)
            and 0 <= gear.cost <= MAX_XP
        )
        yield (gear.weapon is not None) == (gear.kind is Kind.WEAPON)
        if gear.weapon:
            yield gear.weapon.type in content.weapon_types
            yield {*gear.weapon.keywords, *gear.weapon.shown_keywords} <= set(
                content.named(Kind.KEYWORD)
            )
