"""A pilot's sheet (pp. 18-43)."""

from collections.abc import Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import field

from ggg_tui.common.classes import frozen
from ggg_tui.data.content import Content, per_content
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Kind

if TYPE_CHECKING:
    from ggg_tui.data.face import Face

EXPENSIVE, CHEAP = ("fitness", "intellect", "empathy"), ("awareness", "willpower", "resources")
ATTRIBUTES = (*EXPENSIVE, *CHEAP)
THEMES = ("reason", "typecast", "bane")
BASE_DEFENSE = 5
MAX_RANK = 5
MAX_THEME = 120  # Characters.
UNNAMED = "The pilot"


class SkillLevel(NamedTuple):
    """A level of a Skill: its cost in PP, and the Advantages that it gives."""

    cost: int
    in_general: int
    in_specialty: int
    words: str

    @property
    def specialised(self) -> bool:
        return self.in_general != self.in_specialty


LEVELS = {
    "Amateur": SkillLevel(3, 0, 1, "an Advantage in one Specialty"),
    "Adept": SkillLevel(5, 1, 1, "an Advantage"),
    "Expert": SkillLevel(7, 1, 2, "an Advantage, and two in one Specialty"),
    "Master": SkillLevel(10, 2, 2, "two Advantages"),
}


@per_content
def pilot_tables(content: Content) -> dict[str, Any]:
    attribute = ATTRIBUTES, "Attribute"
    use = {"on": [str], "attribute?": attribute, "disadvantages?": int, "oneself?": bool}
    schema = {"skill": {"*": {"*": attribute}}, "miracle": {"*": {"*": use}}}
    return content.read("pilots.toml", schema)


def specialties(content: Content, name: str) -> dict[str, Any]:
    """The Specialties of a Skill, each with its Attribute, or of a Miracle, each with its use."""
    return dict(pilot_tables(content)["skill"].get(name) or pilot_tables(content)["miracle"][name])


def skills_and_miracles(content: Content) -> dict[str, Entry]:
    return content.of_kind(Kind.SKILL) | content.of_kind(Kind.MIRACLE)


def themes_of(content: Content, group: str) -> list[str]:
    return [name for name, entry in content.of_kind(Kind.THEME).items() if entry.group == group]


@frozen
class Skill:
    """A Skill or a Miracle that a pilot has, at some level."""

    entry: Entry = field(eq=attrgetter("name"))
    level: str
    specialty: str = ""

    @property
    def name(self) -> str:
        return self.entry.name

    def __str__(self) -> str:
        return f"{self.name} ({self.choice})"

    @property
    def choice(self) -> str:
        return f"{self.level}: {self.specialty}" if self.specialty else self.level

    @property
    def cost(self) -> int:
        return LEVELS[self.level].cost

    @property
    def is_miracle(self) -> bool:
        return self.entry.kind is Kind.MIRACLE

    def advantages(self, specialty: str) -> int:
        level = LEVELS[self.level]
        return level.in_specialty if specialty and specialty == self.specialty else level.in_general


@frozen
class Trait:
    entry: Entry = field(eq=attrgetter("name"))
    choice: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.choice})" if self.choice else self.name

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def cost(self) -> int:
        return int(self.choice) if self.entry.choice == "rank" else self.entry.cost

    @property
    def uses(self) -> int:
        """How often it can be used in its entry's `span`, or 0 if there is no limit."""
        if not self.entry.span:
            return 0
        if self.entry.choice == "rank":
            return self.cost
        return self.entry.number("doses") if "doses" in self.entry.numbers else 1


@frozen
class Theme:
    """A Genre Theme: one of the rulebook's samples, or the player's own words (pp. 40-43)."""

    kind: str
    words: str
    sample: str = ""  # The sample that it is, or that it counts as in a Scene.
    text: str = field(default="", eq=False)  # The rulebook's, if it is a sample.

    def __str__(self) -> str:
        return self.words

    @property
    def rule(self) -> str:
        if self.words == self.sample:
            return self.text
        counted = self.sample or "one of the samples, drawn for each Episode"
        return f"Their own {self.kind.title()}. In a Scene it counts as {counted}."


class PilotSheet(NamedTuple):
    name: str
    nature: str
    natural: Mapping[str, Any]  # The Attributes that the Nature gives.
    enhancements: Mapping[str, int]
    skills: tuple[Skill, ...] = ()
    traits: tuple[Trait, ...] = ()
    themes: tuple[Theme, ...] = ()
    backstory: str = ""
    systems: str = ""  # The Attribute that stands in for Genre Points in a Systems Test.
    face: "Face | None" = None

    def attribute(self, name: str) -> int:
        return int(self.natural[name]) + self.enhancements.get(name, 0)

    @property
    def defense(self) -> int:
        return BASE_DEFENSE + self.attribute("awareness")

    def skill(self, name: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.name == name), None)

    def trait(self, name: str) -> Trait | None:
        return next((trait for trait in self.traits if trait.name == name), None)
