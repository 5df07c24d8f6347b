"""The Scenes in `content/scenes`, as they are written."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from ggg_tui.common.names import match
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.reading import FileError, Table, read_toml
from ggg_tui.rules.sheet import Kind
from ggg_tui.season.campaign import campaigns
from ggg_tui.season.crew import Member
from ggg_tui.season.effects import EFFECTS, Effects
from ggg_tui.season.on_foot.attempts import HINDRANCES, Test, named_tests

TAGS = (
    *HINDRANCES,
    *("base", "urgent", "together", "dangerous", "outdoors", "armed"),
    *("animal", "charm", "game", "show", "lore", "weapons", "fright", "lies", "ambush", "horror"),
    *("officials", "street", "height", "machine", "unseen"),
    *("poison", "vacuum", "heat", "cold", "hunger"),
)
_SCENE = ("title", "words", "campaign", "tags", "choice")
_CHOICE = (
    *("label", "test", "dn", "against", "tries", "tags", "themes", "only"),
    *("foes", "alone", "surprise", "won", "gain", "lost", "loss"),
)


@frozen
class Choice:
    label: str
    won: str
    gain: Effects
    lost: str = ""
    loss: Effects = field(factory=dict)
    tests: tuple[Test, ...] = ()
    tags: frozenset[str] = frozenset()
    themes: tuple[str, ...] = ()
    only: bool = False  # It is open only to a pilot with one of its Themes.
    foes: tuple[str, ...] = ()  # For a Match.
    alone: bool = False
    surprise: int = 0


@frozen
class Script:
    title: str
    words: str
    choices: tuple[Choice, ...]
    campaign: str = ""


@per_content
def cast(content: Content) -> dict[str, Any]:
    """The foes that a Match may name, and the favours that Assets ask."""
    favour = {"test": (named_tests(content), "test"), "asks": [str]}
    return content.read("cast.toml", {"foe": {"*": dict}, "favour": {"*": favour}})


def foes(content: Content, names: tuple[str, ...]) -> list[Member]:
    def called(place: int, name: str) -> str:
        return f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name

    pilots = (
        cast(content)["foe"][name] | {"name": called(n, name)} for n, name in enumerate(names)
    )
    return [
        Member.of(content, {"name": "Foe", "chassis": "Dynamic", "pilot": pilot})
        for pilot in pilots
    ]


@per_content
def scripts(content: Content) -> dict[str, Script]:
    paths = sorted((content.base / "scenes").glob("*.toml"))
    return {script.title: script for path in paths for script in read_scripts(content, path)}


def read_scripts(content: Content, path: Path) -> list[Script]:
    top = Table(read_toml(path), ("scene",), [])
    found = [_script(content, table) for table in top.tables("scene", _SCENE)]
    if top.problems:
        raise FileError(path, *top.problems)
    return found


def _among(table: Table, key: str, known: Any) -> tuple[str, ...]:
    with table.noting(key):
        return tuple(match(name, known, key.removesuffix("s")) for name in table.names(key))
    return ()


def _script(content: Content, table: Table) -> Script:
    table.require("title", "words", "choice")
    tags = frozenset(_among(table, "tags", TAGS))
    choices = tuple(_choice(content, each, tags) for each in table.tables("choice", _CHOICE))
    campaign = table.one_of("campaign", campaigns(content), "campaign")
    return Script(table.name("title"), table.prose("words"), choices, campaign)


def _choice(content: Content, table: Table, shared: frozenset[str]) -> Choice:
    tags = shared.union(_among(table, "tags", TAGS))
    steps = [named_tests(content)[name] for name in _among(table, "test", named_tests(content))]
    table.require("label", "won", *["lost"] * bool(steps or "foes" in table))
    table.require(*["dn"] * bool(steps and "against" not in table))
    terms: dict[str, Any] = {
        "dn": table.number("dn", 1, 25),
        "against": table.number("against", 0, 12) if "against" in table else None,
        "tries": table.number("tries", 1, 5, 1),
    }
    return Choice(
        *(table.name("label"), table.prose("won"), _effects(table, "gain")),
        *(table.prose("lost"), _effects(table, "loss")),
        tests=tuple(evolve(step, tags=tags, **terms) for step in steps),
        tags=tags,
        themes=_among(table, "themes", content.of_kind(Kind.THEME)),
        only=table.flag("only"),
        foes=_among(table, "foes", cast(content)["foe"]),
        alone=table.flag("alone"),
        surprise={"ours": 1, "theirs": -1}.get(
            table.one_of("surprise", ("ours", "theirs"), "side"), 0
        ),
    )


def _effects(table: Table, key: str) -> Effects:
    listed = table.table(key, EFFECTS)
    return {name: listed.number(name, 1, 20) for name in listed.values}
