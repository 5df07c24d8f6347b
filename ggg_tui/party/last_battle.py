"""What a party remembers of the last battle that it recorded, so that the GM can correct it."""

from enum import IntEnum
from typing import Any

from attrs import asdict, define, field, fields_dict

from ggg_tui.data.growth import MAX_ARC
from ggg_tui.data.reading import Table
from ggg_tui.data.unit_file import MAX_XP
from ggg_tui.rules.sheet import LAYERS
from ggg_tui.season.spans import Span

LAST_BATTLE = "last_battle"  # Its table in the party's file.
MOST = 9999  # Of any number in that table.


class Grade(IntEnum):
    """How much an Intermission or an Operation was worth, in XP, by the Individual Method."""

    NONE = 0
    BLAND = 1
    SPICY = 2
    HOT = 3


@define
class MemberResult:
    """What one battle gave a member, and how it left them before anything healed."""

    xp: int = 0
    extra_xp: int = 0  # The part of that which was the GM's own choice.
    kills: int = 0
    genre_points: int = 0
    wounds_before: list[int] = field(factory=lambda: [0] * LAYERS)
    wounds: list[int] = field(factory=lambda: [0] * LAYERS)
    damage: int = 0
    gear: list[str] = field(factory=list)  # The labels of what Mid-Scene Upgrade added.
    died: bool = False


@define
class LastBattle:
    battle: str  # Its key in `Party.battles`.
    when: str
    ends: Span
    keeps_wounds: bool = False
    planned_xp: int | None = None  # None under the Individual Method.
    ending: str = ""  # A digest of the ending that was recorded.
    arc: int = 1  # With `episode`, where the record left the party.
    episode: int = 1
    intermission: Grade = Grade.BLAND
    operation: Grade = Grade.BLAND
    keeps_damage: bool = False
    member: dict[str, MemberResult] = field(factory=dict)  # By the member's key.


def read_last_battle(top: Table) -> LastBattle | None:
    table = top.table(LAST_BATTLE, fields_dict(LastBattle))
    if not table.values:
        return None
    table.require("battle", "when", "ends")
    members = table.table("member", None)
    return LastBattle(
        table.line("battle"),
        table.name("when"),
        Span(table.one_of("ends", Span, "span", Span.EPISODE)),
        table.flag("keeps_wounds"),
        table.number("planned_xp", 0, MAX_XP) if "planned_xp" in table else None,
        table.name("ending"),
        table.number("arc", 1, MAX_ARC, 1),
        table.number("episode", 1, MOST, 1),
        Grade(table.number("intermission", Grade.NONE, Grade.HOT, Grade.BLAND)),
        Grade(table.number("operation", Grade.NONE, Grade.HOT, Grade.BLAND)),
        table.flag("keeps_damage"),
        {key: _result(members.table(key, fields_dict(MemberResult))) for key in members.values},
    )


def _result(table: Table) -> MemberResult:
    return MemberResult(
        table.number("xp", 0, MOST),
        table.number("extra_xp", -MOST, MOST),
        table.number("kills", 0, MOST),
        table.number("genre_points", 0, MOST),
        read_layers(table, "wounds_before", MOST),
        read_layers(table, "wounds", MOST),
        table.number("damage", 0, MOST),
        table.names("gear"),
        table.flag("died"),
    )


def read_layers(table: Table, key: str, size: int) -> list[int]:
    """The Damage in each Layer of Plot Armor."""
    written = table.values.get(key, [0] * LAYERS)
    is_list = isinstance(written, list) and len(written) == LAYERS
    if is_list and all(type(n) is int and 0 <= n <= size for n in written):
        return list(written)
    table.note(key, f"must be {LAYERS} whole numbers from 0 to {size}, one for each Layer")
    return [0] * LAYERS


def last_battle_values(last: LastBattle) -> dict[str, Any]:
    """Its table in the file. A member's values are left out where they are the default."""
    usual, values = asdict(MemberResult()), asdict(last, filter=lambda _, each: each is not None)
    members = {
        key: {name: each for name, each in result.items() if name == "xp" or each != usual[name]}
        for key, result in values.pop("member").items()
    }
    values["ends"] = str(last.ends)
    values |= {name: int(values[name]) for name in ("intermission", "operation")}
    return values | ({"member": members} if members else {})
