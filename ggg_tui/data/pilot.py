"""A pilot's sheet (pp. 18-43)."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from attrs import frozen

from ggg_tui.data.catalogue import of_kind
from ggg_tui.data.paths import shipped
from ggg_tui.data.reading import read_toml
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Kind

DEAR, CHEAP = ("fitness", "intellect", "empathy"), ("awareness", "willpower", "resources")
ATTRIBUTES = (*DEAR, *CHEAP)
THEMES = ("reason", "typecast", "bane")
BASE_DEFENSE = 5
MOST_RANK = 5
MAX_THEME = 120  # Characters.
UNNAMED = "The pilot"


class Level(NamedTuple):
    cost: int
    broadly: int
    in_specialty: int
    words: str

    @property
    def specialised(self) -> bool:
        return self.broadly != self.in_specialty


LEVELS = {
    "Amateur": Level(3, 0, 1, "an Advantage in one Specialty"),
    "Adept": Level(5, 1, 1, "an Advantage"),
    "Expert": Level(7, 1, 2, "an Advantage, and two in one Specialty"),
    "Master": Level(10, 2, 2, "two Advantages"),
}


@cache
def _tables() -> dict[str, Any]:
    return read_toml(shipped("content") / "pilots.toml")


def specialties(name: str) -> dict[str, Any]:
    """A Skill's, each with its Attribute, or a Miracle's, each with its use."""
    return dict(_tables()["skill"].get(name) or _tables()["miracle"][name])


def teachable() -> dict[str, Entry]:
    return of_kind(Kind.SKILL) | of_kind(Kind.MIRACLE)


def themes_of(group: str) -> list[str]:
    return [name for name, entry in of_kind(Kind.THEME).items() if entry.group == group]


@frozen
class Skill:
    """Or a Miracle, which is bought the same way."""

    name: str
    level: str
    specialty: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.level}{f': {self.specialty}' * bool(self.specialty)})"

    @property
    def cost(self) -> int:
        return LEVELS[self.level].cost

    @property
    def is_miracle(self) -> bool:
        return self.name in of_kind(Kind.MIRACLE)

    def advantages(self, specialty: str) -> int:
        level = LEVELS[self.level]
        return level.in_specialty if specialty and specialty == self.specialty else level.broadly


@frozen
class Trait:
    name: str
    choice: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.choice})" if self.choice else self.name

    @property
    def entry(self) -> Entry:
        return of_kind(Kind.TRAIT)[self.name]

    @property
    def cost(self) -> int:
        return int(self.choice) if self.entry.choice == "rank" else self.entry.cost


@frozen
class Theme:
    """One of the rulebook's samples, or one in the player's own words (pp. 40-43)."""

    kind: str
    words: str
    sample: str = ""  # The sample that it is, or that it counts as in a Scene.

    def __str__(self) -> str:
        return self.words

    @property
    def rule(self) -> str:
        if self.words == self.sample:
            return of_kind(Kind.THEME)[self.sample].text
        counted = self.sample or "one of the samples, drawn for each Episode"
        return f"Their own {self.kind.title()}. In a Scene it counts as {counted}."


@frozen
class PilotSheet:
    name: str
    nature: str
    enhancements: Mapping[str, int]
    skills: tuple[Skill, ...] = ()
    traits: tuple[Trait, ...] = ()
    themes: tuple[Theme, ...] = ()
    backstory: str = ""
    systems: str = ""  # The Attribute that stands in for Genre Points in a Systems Test.

    def attribute(self, name: str) -> int:
        return of_kind(Kind.NATURE)[self.nature].number(name) + self.enhancements.get(name, 0)

    @property
    def defense(self) -> int:
        return BASE_DEFENSE + self.attribute("awareness")

    def skill(self, name: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.name == name), None)
