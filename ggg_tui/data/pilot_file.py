"""Reads the `[pilot]` table of a unit file."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import partial
from typing import TypeVar

from ggg_tui.common.names import fold, match
from ggg_tui.data.content import Content
from ggg_tui.data.pilot import (
    ATTRIBUTES,
    LEVELS,
    MAX_RANK,
    MAX_THEME,
    THEMES,
    UNNAMED,
    PilotSheet,
    Skill,
    Theme,
    Trait,
    skills_and_miracles,
    specialties,
    themes_of,
)
from ggg_tui.data.reading import Table
from ggg_tui.rules.sheet import Kind

T = TypeVar("T")
_MISSPELT = 0.85  # Text that is this similar to a sample Theme is taken for a typo.
_OWN_KEYS = ("name", "nature", "backstory", "enhancements", "skills", "traits", "systems", "face")
KEYS = (*_OWN_KEYS, *THEMES)


def read_pilot(content: Content, table: Table) -> PilotSheet:
    bought = table.table("enhancements", ATTRIBUTES)
    natures = content.of_kind(Kind.NATURE)
    nature = table.one_of("nature", natures, "Nature", "Professional")
    face = None
    if "face" in table:
        from ggg_tui.data.art import own_face  # Few have one, and `ggg odds` must start quickly.

        face = own_face(content, table)
    return PilotSheet(
        name=table.name("name", UNNAMED),
        nature=nature,
        natural=natures[nature].numbers,
        enhancements={name: bought.number(name, 0, 20) for name in ATTRIBUTES},
        skills=tuple(_listed(table, "skills", partial(read_skill, content))),
        traits=tuple(_listed(table, "traits", partial(read_trait, content))),
        themes=tuple(_themes(content, table)),
        backstory=table.prose("backstory"),
        systems=table.one_of("systems", ATTRIBUTES, "Attribute"),
        face=face,
    )


def _listed(table: Table, key: str, read: Callable[[str], T]) -> Iterator[T]:
    for written in table.names(key):
        with table.noting(key):
            yield read(written)


def _themes(content: Content, table: Table) -> Iterator[Theme]:
    for kind in THEMES:
        if words := table.line(kind, MAX_THEME):
            with table.noting(kind):
                yield _theme(content, kind, words)


def _theme(content: Content, kind: str, words: str) -> Theme:
    """The Theme in text such as `Pride`, `Phobia (spiders)` or `Owes money (Mercenary)`."""
    samples = {fold(name): name for name in content.of_kind(Kind.THEME)}
    if sample := samples.get(fold(words)):
        return Theme(kind, sample, sample, content.of_kind(Kind.THEME)[sample].text)
    if near := get_close_matches(fold(words), [*map(fold, themes_of(content, kind))], 1, _MISSPELT):
        raise ValueError(f'"{words}" is nearly a sample; did you mean "{samples[near[0]]}"?')
    parts = words.partition(":")[0], _split(words)[0], words.rpartition("(")[2]
    return Theme(kind, words, next((samples[fold(p)] for p in parts if fold(p) in samples), ""))


def _split(written: str) -> tuple[str, str]:
    name, _, choice = written.partition("(")
    return name.strip(), choice.strip().removesuffix(")").strip()


def _pair(choice: str) -> tuple[str, str]:
    first, _, second = choice.replace(",", ":").partition(":")
    return first.strip(), second.strip()


def read_skill(content: Content, written: str) -> Skill:
    """The Skill or Miracle in text such as `Combat (Expert: Firearms)`."""
    name, choice = _split(written)
    entries = skills_and_miracles(content)
    name = match(name, entries, "Skill or Miracle")
    entry, (level, specialty) = entries[name], _pair(choice)
    if not level:
        raise ValueError(f"{name} needs a level, as in {Skill(entry, 'Adept')}")
    level, known = match(level, LEVELS, "level"), specialties(content, name)
    if not LEVELS[level].specialised:
        if specialty:
            raise ValueError(f"{Skill(entry, level)} has no Specialty")
        return Skill(entry, level)
    if not specialty:
        example = Skill(entry, level, next(iter(known)))
        raise ValueError(f"{name} needs a Specialty, as in {example}")
    return Skill(entry, level, match(specialty, known, f"Specialty of {name}"))


def read_trait(content: Content, written: str) -> Trait:
    name, choice = _split(written)
    traits, skills = content.of_kind(Kind.TRAIT), content.of_kind(Kind.SKILL)
    entry = traits[match(name, traits, "Trait")]
    kind, (first, second) = entry.choice, _pair(choice)
    if kind == "focus" or not (kind or choice):
        return Trait(entry, choice)
    if kind == "rank" and choice in map(str, range(1, MAX_RANK + 1)):
        return Trait(entry, choice)
    if kind == "skill" and choice:
        return Trait(entry, match(choice, skills, "Skill"))
    if kind == "skills" and second:
        chosen = {match(each, skills, "Skill") for each in (first, second)}
        if len(chosen) > 1:
            return Trait(entry, ", ".join(each for each in skills if each in chosen))
    if kind == "miracle" and second:
        miracle = match(first, content.of_kind(Kind.MIRACLE), "Miracle")
        use = match(second, specialties(content, miracle), f"Specialty of {miracle}")
        return Trait(entry, f"{miracle}: {use}")
    raise ValueError(f"{entry.name} {_NEEDS[kind].format(entry.name)}")


_NEEDS = {
    "": "takes nothing in brackets",
    "rank": f"needs its cost, from 1 to {MAX_RANK}, as in {{}} (2)",
    "skill": "needs a Skill, as in {} (Medicine)",
    "skills": "needs two Skills, as in {} (Medicine, Sciences)",
    "miracle": "needs a Miracle and its Specialty, as in {} (Force: Levitation)",
}
