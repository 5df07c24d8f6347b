"""Reads the `[pilot]` table of a unit file."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import TypeVar

from ggg_tui.common.names import fold, match
from ggg_tui.data.catalogue import of_kind
from ggg_tui.data.pilot import (
    ATTRIBUTES,
    LEVELS,
    MAX_THEME,
    MOST_RANK,
    THEMES,
    UNNAMED,
    PilotSheet,
    Skill,
    Theme,
    Trait,
    specialties,
    teachable,
    themes_of,
)
from ggg_tui.data.reading import Table
from ggg_tui.rules.sheet import Kind

T = TypeVar("T")
_MISSPELT = 0.85  # How like a sample Theme a word must be to be taken for a slip.
KEYS = ("name", "nature", "backstory", "enhancements", "skills", "traits", "systems", *THEMES)


def read_pilot(table: Table) -> PilotSheet:
    bought = table.table("enhancements", ATTRIBUTES)
    return PilotSheet(
        name=table.name("name", UNNAMED),
        nature=table.one_of("nature", of_kind(Kind.NATURE), "Nature", "Professional"),
        enhancements={name: bought.number(name, 0, 20) for name in ATTRIBUTES},
        skills=tuple(_listed(table, "skills", read_skill)),
        traits=tuple(_listed(table, "traits", read_trait)),
        themes=tuple(_themes(table)),
        backstory=table.prose("backstory"),
        systems=table.one_of("systems", ATTRIBUTES, "Attribute"),
    )


def _listed(table: Table, key: str, read: Callable[[str], T]) -> Iterator[T]:
    for written in table.names(key):
        with table.noting(key):
            yield read(written)


def _themes(table: Table) -> Iterator[Theme]:
    for kind in THEMES:
        if words := " ".join(table.prose(kind, MAX_THEME).split()):
            with table.noting(kind):
                yield read_theme(kind, words)


def read_theme(kind: str, words: str) -> Theme:
    """Such as `Pride`, `Drinks too much`, `Phobia (spiders)` or `Owes money (Mercenary)`."""
    samples = {fold(name): name for name in of_kind(Kind.THEME)}
    if sample := samples.get(fold(words)):
        return Theme(kind, sample, sample)
    if near := get_close_matches(fold(words), [*map(fold, themes_of(kind))], 1, _MISSPELT):
        raise ValueError(f'"{words}" is nearly a sample; did you mean "{samples[near[0]]}"?')
    parts = words.partition(":")[0], _split(words)[0], words.rpartition("(")[2]
    return Theme(kind, words, next((samples[fold(p)] for p in parts if fold(p) in samples), ""))


def _split(written: str) -> tuple[str, str]:
    name, _, choice = written.partition("(")
    return name.strip(), choice.strip().removesuffix(")").strip()


def _pair(choice: str) -> tuple[str, str]:
    first, _, second = choice.replace(",", ":").partition(":")
    return first.strip(), second.strip()


def read_skill(written: str) -> Skill:
    """Such as `Combat (Expert: Firearms)`."""
    name, choice = _split(written)
    name, (level, specialty) = match(name, teachable(), "Skill or Miracle"), _pair(choice)
    if not level:
        raise ValueError(f"{name} needs a level, as in {Skill(name, 'Adept')}")
    level, known = match(level, LEVELS, "level"), specialties(name)
    if not LEVELS[level].specialised:
        if specialty:
            raise ValueError(f"{Skill(name, level)} has no Specialty")
        return Skill(name, level)
    if not specialty:
        raise ValueError(f"{name} needs a Specialty, as in {Skill(name, level, next(iter(known)))}")
    return Skill(name, level, match(specialty, known, f"Specialty of {name}"))


def read_trait(written: str) -> Trait:
    name, choice = _split(written)
    name = match(name, of_kind(Kind.TRAIT), "Trait")
    kind, (first, second) = Trait(name).entry.choice, _pair(choice)
    if kind == "focus" or not (kind or choice):
        return Trait(name, choice)
    if kind == "rank" and choice in map(str, range(1, MOST_RANK + 1)):
        return Trait(name, choice)
    if kind == "skill" and choice:
        return Trait(name, match(choice, of_kind(Kind.SKILL), "Skill"))
    if kind == "skills" and second:
        skills = {match(each, of_kind(Kind.SKILL), "Skill") for each in (first, second)}
        if len(skills) > 1:
            return Trait(name, ", ".join(each for each in of_kind(Kind.SKILL) if each in skills))
    if kind == "miracle" and second:
        miracle = match(first, of_kind(Kind.MIRACLE), "Miracle")
        use = match(second, specialties(miracle), f"Specialty of {miracle}")
        return Trait(name, f"{miracle}: {use}")
    raise ValueError(f"{name} {_NEEDS[kind].format(name)}")


_NEEDS = {
    "": "takes nothing in brackets",
    "rank": f"needs its cost, from 1 to {MOST_RANK}, as in {{}} (2)",
    "skill": "needs a Skill, as in {} (Medicine)",
    "skills": "needs two Skills, as in {} (Medicine, Sciences)",
    "miracle": "needs a Miracle and its Specialty, as in {} (Force: Levitation)",
}
