"""Written Scenes, and the reader of their files."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve, field, frozen

from ggg_tui.common.names import match
from ggg_tui.data import pilot_file
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import CAMPAIGNS, SCENES, Pack, shipped_files
from ggg_tui.data.reading import MAX_NAME, Table
from ggg_tui.rules.sheet import Kind
from ggg_tui.season.campaign import campaign_key
from ggg_tui.season.crew import Member
from ggg_tui.season.effects import EFFECTS, Effects
from ggg_tui.season.held_packs import Held, files_of_kind
from ggg_tui.season.on_foot.attempts import HINDRANCES, Test, named_tests

TAGS = (*HINDRANCES, "base", "urgent", "together", "dangerous", "outdoors", "armed")
TAGS += ("animal", "charm", "game", "show", "lore", "weapons", "fright", "lies", "ambush", "horror")
TAGS += ("officials", "street", "height", "machine", "unseen")
TAGS += ("poison", "vacuum", "heat", "cold", "hunger")
MOST_LISTED, MOST_EFFECT = 6, 10  # A choice's foes or Tests, and the size of a gain or loss.
MOST_SCRAP = 50
MAX_PARAGRAPH = 800  # Characters, with the longest names filled in.
_SURPRISE = {"ours": 1, "theirs": -1}
_SCENE_KEYS = ("title", "words", "campaign", "tags", "choice")
_CHOICE_KEYS: tuple[str, ...] = (
    "label",
    "test",
    "dn",
    "against",
    "tries",
    "tags",
    "themes",
    "only",
)
_CHOICE_KEYS += ("foes", "alone", "surprise", "won", "gain", "lost", "loss")


@frozen
class Choice:
    """One thing that the squad may do in a Scene, with what follows a win or a loss."""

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
    surprise: int = 0  # 1 if the squad has it, and -1 if the foes may.


@frozen
class Script:
    """A written Scene."""

    title: str
    words: str
    choices: tuple[Choice, ...]
    campaign: str = ""


@per_content
def cast(content: Content) -> dict[str, Any]:
    """The foes that a Match may name, and the favours that Assets ask."""
    favour = {"test": (named_tests(content), "test"), "asks": [str]}
    values = content.read("cast.toml", {"foe": dict, "favour": {"*": favour}})
    table = Table(values["foe"], None, [], "foe.")
    for name in table.values:
        pilot_file.read_pilot(content, table.table(name, pilot_file.KEYS))
    table.raise_problems(content.base / "cast.toml")
    return values


def foes(content: Content, names: tuple[str, ...]) -> list[Member]:
    def numbered(place: int, name: str) -> str:
        return f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name

    known, gear = cast(content)["foe"], {"name": "Foe", "chassis": "Dynamic"}
    pilots = (known[name] | {"name": numbered(n, name)} for n, name in enumerate(names))
    return [Member.of(content, gear | {"pilot": pilot}) for pilot in pilots]


@per_content
def scripts(content: Content, held: Held = ()) -> dict[str, Script]:
    """The shipped Scenes and those that a run holds, by title. A taken title gains the pack's."""
    found: dict[str, Script] = {}
    for pack, file in files_of_kind(content, held, SCENES):
        for script in read_scripts(pack, file):
            while script.title in found:
                script = evolve(script, title=f"{script.title} ({pack.id})")
            found[script.title] = script
    return found


def scene_files(packs: Iterable[Pack], campaign: str) -> Iterator[NamedFile]:
    """The files with Scenes for this campaign, and the campaigns that those files may name."""
    for pack in packs:
        for file in pack.of_kind(SCENES):
            if any(script.campaign in ("", campaign) for script in read_scripts(pack, file)):
                yield from (file, *pack.of_kind(CAMPAIGNS))


@per_content
def read_scripts(pack: Pack, file: NamedFile) -> list[Script]:
    """The Scenes in a file. Raises `FileError` with all of its mistakes."""
    content = pack.content
    top = Table(file.values(), ("format", "scene"), [])
    top.require("scene")
    top.number("format", 1, 1)
    # A campaign goes by its name or its file's, and the pack's own come before the shipped.
    known = (*shipped_files(content, CAMPAIGNS), *pack.of_kind(CAMPAIGNS))
    keys = {
        name.lower(): campaign_key(each) for each in known for name in (each.name, each.path.stem)
    }
    found = [_script(pack, table, keys) for table in top.tables("scene", _SCENE_KEYS)]
    _check_distinct(top, "scene", "title", [script.title for script in found])
    top.raise_problems(file.path)
    return found


def _check_distinct(table: Table, key: str, what: str, names: list[str]) -> None:
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            table.note(key, f'{count} have the {what} "{name}"')


def _words(table: Table, key: str, *names: str) -> str:
    """Read a paragraph in which only these names may stand in braces, each by itself."""
    words = table.line(key)
    with table.noting(key):
        filled = re.sub(
            r"\{([^{}]*)\}", lambda found: f"{{{match(found[1], names, 'placeholder')}}}", words
        )
        rest = re.sub(r"\{\w+\}", " " * MAX_NAME, filled)
        if "{" in rest or "}" in rest:
            raise ValueError("has a brace with no partner")
        if len(rest) > MAX_PARAGRAPH:
            raise ValueError(
                f"could pass the limit of {MAX_PARAGRAPH} characters with long names in it"
            )
        return filled
    return words


def _script(pack: Pack, table: Table, campaigns: dict[str, str]) -> Script:
    table.require("title", "words", "choice")
    tags = frozenset(table.some_of("tags", TAGS, "tag"))
    choices = tuple(_choice(pack, each, tags) for each in table.tables("choice", _CHOICE_KEYS))
    _check_distinct(table, "choice", "label", [choice.label for choice in choices])
    if choices and all(choice.only for choice in choices):
        table.note("choice", "needs one without `only`, that any squad can take")
    campaign = campaigns.get(table.one_of("campaign", campaigns, "campaign"), "")
    return Script(table.name("title"), _words(table, "words", "base"), choices, campaign)


def _choice(pack: Pack, table: Table, shared: frozenset[str]) -> Choice:
    content = pack.content
    tags = shared.union(table.some_of("tags", TAGS, "tag"))
    tests, foes = named_tests(content), table.some_of("foes", cast(content)["foe"], "foe")
    steps = [tests[name] for name in table.some_of("test", tests, "Specialty, Skill or Attribute")]
    _check_keys(table)
    if max(len(foes), len(steps)) > MOST_LISTED:
        table.note("foes" if foes else "test", f"has more than the limit of {MOST_LISTED}")
    terms: dict[str, Any] = {
        "dn": table.number("dn", 1, 25),
        "against": table.number("against", 0, 12) if "against" in table else None,
        "tries": table.number("tries", 1, 5, 1),
    }
    return Choice(
        label=table.name("label"),
        won=_words(table, "won", "pilot", "other", "base"),
        gain=read_effects(pack, table, "gain"),
        lost=_words(table, "lost", "pilot", "other", "base"),
        loss=read_effects(pack, table, "loss"),
        tests=tuple(evolve(step, tags=tags, **terms) for step in steps),
        tags=tags,
        themes=table.some_of("themes", content.of_kind(Kind.THEME), "Theme"),
        only=table.flag("only"),
        foes=foes,
        alone=table.flag("alone"),
        surprise=_SURPRISE.get(table.one_of("surprise", _SURPRISE, "side"), 0),
    )


def _check_keys(choice: Table) -> None:
    """Note the keys that a choice lacks, and those that cannot go together."""
    choice.require("label", "won")
    if "test" in choice or "foes" in choice:
        choice.require("lost")
    if "test" in choice and "against" not in choice:
        choice.require("dn")
    if choice.values.get("only"):
        choice.require("themes")
    if "test" in choice and "foes" in choice:
        choice.note("foes", "cannot go with `test`")
    if "test" not in choice and any(key in choice for key in ("dn", "against", "tries")):
        choice.require("test")


def read_effects(pack: Pack, table: Table, key: str) -> Effects:
    listed = table.table(key, EFFECTS)
    return {name: _effect_value(pack, listed, name) for name in listed.values}


def _effect_value(pack: Pack, table: Table, key: str) -> int | str:
    effect = EFFECTS[key]
    if not effect.named_words or (effect.words and not isinstance(table.values[key], str)):
        return table.number(key, 1, MOST_SCRAP if key in ("scrap", "bill") else MOST_EFFECT)
    return table.one_of(key, list(effect.names(pack)), key) if effect.names else table.name(key)
