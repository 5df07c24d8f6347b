"""Reads the lines in a unit's `[voice]` table, and in the files of a pack's `voices/`."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from ggg_tui.common.names import fold
from ggg_tui.data.content import Content
from ggg_tui.data.reading import Table
from ggg_tui.rules.sheet import Kind, Tier
from ggg_tui.rules.voice import VoiceLine

MAX_WORDS = 120  # Characters in a line.
PLACEHOLDER = re.compile(r"\{(\w*)\}")
FOE, ALLY = "foe", "ally"


class Occasion(StrEnum):
    """The moments at which a unit may speak, which are the keys of its lists of lines."""

    MAIM = "maim"
    MAIMED = "maimed"
    KILL = "kill"
    DESTROYED = "destroyed"
    POWER = "power"
    SYNCHRO = "synchro"
    LEVEL = "level"
    FOIL = "foil"
    FOILED = "foiled"


class Situation(StrEnum):
    LAST_LEVEL = "last Level"
    ALLY_DOWN = "Ally down"
    LONG_SHOT = "long shot"
    DUEL = "Duel"
    AGAINST_A_BOSS = "against a Boss"


_OCCASIONS = tuple(each.value for each in Occasion)
_SITUATIONS = tuple(each.value for each in Situation)


class SharedVoice(NamedTuple):
    """Lines for every unit that matches. An empty condition matches any."""

    unit: str  # Folded.
    tier: str
    nature: str
    theme: str
    lines: tuple[VoiceLine, ...]


def own_lines(top: Table) -> tuple[VoiceLine, ...]:
    """The lines in a unit's file. Those for a situation are in a table of its name."""
    if "voice" not in top:
        return ()
    voice = top.table("voice", (*_OCCASIONS, *_SITUATIONS))
    tables = {"": voice} | {when: voice.table(when, _OCCASIONS) for when in _SITUATIONS}
    return tuple(line for when, table in tables.items() for line in _lines(table, when))


def read_voices(content: Content, values: dict[str, Any], origin: str) -> list[SharedVoice]:
    top = Table(values, ("format", "voice"), [])
    top.require("voice")
    top.number("format", 1, 1)
    voices = [
        SharedVoice(
            fold(table.name("unit")),
            table.one_of("tier", Tier, "Tier"),
            table.one_of("nature", content.named(Kind.NATURE), "Nature"),
            table.one_of("theme", content.of_kind(Kind.THEME), "Theme"),
            tuple(_lines(table, table.one_of("when", _SITUATIONS, "situation"))),
        )
        for table in top.tables("voice", ("unit", "tier", "nature", "theme", "when", *_OCCASIONS))
    ]
    top.raise_problems(origin)
    return voices


def _lines(table: Table, when: str) -> Iterator[VoiceLine]:
    for moment in Occasion:
        has_ally = moment is Occasion.SYNCHRO or when == Situation.ALLY_DOWN
        for words in table.nonblank_names(moment):
            names = set(PLACEHOLDER.findall(words))
            if len(words) > MAX_WORDS:
                table.note(moment, f"a line is longer than the limit of {MAX_WORDS} characters")
            elif unknown := sorted(names - {FOE, ALLY}):
                table.note(moment, f"a line may hold {{foe}} or {{ally}}, but not {{{unknown[0]}}}")
            elif ALLY in names and not has_ally:
                table.note(moment, "{ally} works only in `synchro`, or with an Ally down")
            else:
                yield VoiceLine(moment.value, words, when)
