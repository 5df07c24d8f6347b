"""Reads and writes the values of a party's TOML file. docs/party.md lists the keys."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ggg_tui.builder.draft import Draft, Values
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import clipped, fold
from ggg_tui.data import library
from ggg_tui.data.content import Content
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.data.name_index import find
from ggg_tui.data.named_file import NamedFile, check_suffix
from ggg_tui.data.pack import pack_in_folder
from ggg_tui.data.paths import typed_path
from ggg_tui.data.pilot_file import read_trait
from ggg_tui.data.reading import EMPTY, MAX_LINE, FileError, Table, read_text
from ggg_tui.data.toml_editor import Keys, value_at
from ggg_tui.data.unit_file import MAX_XP, read_build
from ggg_tui.party.folder import is_party
from ggg_tui.party.last_battle import LAST_BATTLE, last_battle_values, read_last_battle, read_layers
from ggg_tui.party.model import (
    EPISODES_PER_ARC,
    MOST_DEBT,
    MOST_EPISODES,
    MOST_GENRE,
    MOST_KILLS,
    MOST_MEMBERS,
    MOST_XP_PER_ARC,
    XP_PER_ARC,
    Method,
    Party,
    PartyMember,
    why_not_member,
)
from ggg_tui.play.lobby import MAX_SEAT_NAME
from ggg_tui.rules.counts import nonzero_counts
from ggg_tui.rules.sheet import LAYERS, MAIMABLE, Area
from ggg_tui.season.crew import BODY
from ggg_tui.season.on_foot.abilities.miracles import proxy_names
from ggg_tui.season.refit import owed
from ggg_tui.season.scenes.cast import cast

FORMAT = 1
KEYS = (
    "format", "name", "arc", "episode", "method", "xp_per_arc", "episodes_per_arc", "units",
    "member", "sheet", "battles", LAST_BATTLE,
)  # fmt: skip
MEMBER_KEYS = (
    "unit", "seat", "xp", "genre_points", "wounds", "damage", "maimed", "debts", "absent", "death",
    "kills", "proxies", "loans", "lost_assets", "uses",
)  # fmt: skip
MOST_BATTLES, MAX_KEY, MOST_USES = 500, 200, 99
UP, PP = "UP", "PP"  # In `debts`, beside the Assets.


def assets(content: Content) -> list[str]:
    """The Assets to which a pilot can owe Debt."""
    return list(cast(content)["favour"])


# Reading.


def read_party(content: Content, values: Values, path: Path) -> Party:
    """The party in a file's values. Raises `FileError` with all of its mistakes."""
    if not values or not is_party({*values, "member"}, path):
        raise FileError(path, "not a party" if values else EMPTY)
    version = next((each for key, each in values.items() if fold(key) == "format"), None)
    if type(version) is int and version > FORMAT:
        raise FileError(path, "it was saved by a later version of the game")
    top = Table(values, KEYS, [])
    top.require("name")
    top.number("format", 1, FORMAT)
    party = Party(
        content,
        top.name("name"),
        episode=top.number("episode", 1, MOST_EPISODES, 1),
        method=Method(top.one_of("method", Method, "method", Method.INDIVIDUAL)),
        xp_per_arc=top.number("xp_per_arc", 0, MOST_XP_PER_ARC, XP_PER_ARC),
        episodes_per_arc=top.number("episodes_per_arc", 1, MOST_EPISODES, EPISODES_PER_ARC),
        battles=dict(_battles(top)),
        last_battle=read_last_battle(top),
    )
    found = list(_members(content, top, path.parent))
    party.arc = top.number("arc", 1, MAX_ARC) or max((d.sheet.arc for *_, d in found), default=1)
    for key, table, draft in found:
        party.members.append(_member(party, key, table, draft))
    _seat(party, [table for _, table, _ in found])
    top.raise_problems(path)
    if not is_party(values, path):
        raise FileError(path, 'it names no member; add a line such as units = ["Paladin"]')
    return party


def _battles(top: Table) -> Iterator[tuple[str, str]]:
    written = top.values.get("battles", {})
    if not isinstance(written, dict):
        top.note("battles", "must be a table")
    elif len(written) > MOST_BATTLES:
        top.note("battles", f"has more than the limit of {MOST_BATTLES}; delete the oldest")
    else:
        for key, words in written.items():
            one = Table({key: words}, None, top.problems, "battles.")
            yield from ((name, one.line(name)) for name in one.values)


def _members(content: Content, top: Table, folder: Path) -> Iterator[tuple[str, Table, Draft]]:
    """The key, table and sheet of each member whose sheet can be read."""
    if isinstance(top.values.get("member"), list):
        top.note("member", "each needs a heading with its name, such as [member.Paladin]")
        return
    tables, sheets, listed = top.table("member", None), top.table("sheet", None), top.names("units")
    if len(set(map(fold, listed))) < len(listed):
        top.note("units", "names one twice; give the second a [member.NAME] table with a `unit`")
    keys = {fold(key): key for key in (*listed, *tables.values)}
    own = {fold(key): key for key in sheets.values}
    for stray in (key for folded, key in own.items() if folded not in keys):
        sheets.note(stray, "belongs to no member; delete it, or add its [member] table")
    if len(keys) > MOST_MEMBERS:
        top.note("member", f"there are more than the limit of {MOST_MEMBERS}")
        return
    for folded, key in keys.items():
        table = tables.table(key, MEMBER_KEYS)
        if not tables.clean_text(key, key, MAX_KEY):
            tables.note(key, "is no name for a member")
            continue
        where, name = (sheets, own[folded]) if folded in own else (tables, key)
        try:
            if folded in own:
                draft = _draft(content, sheets.values[name])
            else:
                draft = _named_unit(content, table.line("unit") or key, folder)
        except InputError as error:
            is_own = isinstance(error, FileError) and not error.path
            for problem in getattr(error, "problems", ()) if is_own else str(error).splitlines():
                where.note(name, problem)
        else:
            if reason := why_not_member(draft.sheet):
                where.note(name, f"{draft.sheet.name} is {reason}")
            else:
                yield key, table, draft


def _draft(content: Content, values: object, origin: Path | str = "") -> Draft:
    if not isinstance(values, dict):
        raise FileError(origin, "must be a table")
    read_build(content, values, origin)  # Before normalizing, so errors quote keys as typed.
    return Draft.normalized(content, values)


def _named_unit(content: Content, name: str, folder: Path) -> Draft:
    if pack := pack_in_folder(content, folder):
        file = find(name, "unit", pack.units)
    elif library.is_path(name):
        check_suffix(path := folder / typed_path(name))
        file = NamedFile(content, path, read_text(path))
    else:
        file = find(name, "unit", library.unit_index(content))
    return _draft(content, file.values(), file.path)


def _member(party: Party, key: str, table: Table, draft: Draft) -> PartyMember:
    career = {"xp": table.number("xp", 0, MAX_XP, draft.build.xp), "arc": party.arc}
    member = PartyMember.of(party.content, draft.values | career)
    member.key, member.unit, member.absent = key, table.line("unit"), table.flag("absent")
    member.death, member.kills = table.line("death"), table.number("kills", 0, MOST_KILLS)
    if "genre_points" in table:
        member.set_genre(table.number("genre_points", 0, MOST_GENRE))
    member.damage = table.number("damage", 0, member.most_damage)
    member.maimed = tuple(map(Area, dict.fromkeys(table.some_of("maimed", MAIMABLE, "Area"))))
    if len(member.maimed) > member.levels_lost:
        table.note("maimed", f"a Gear with {member.damage} Damage has {member.levels_lost} Maims")
    _wounds(member, table, "wounds", BODY)
    proxies = table.table("proxies", proxy_names(party.content))
    for name in proxies.values:
        _wounds(member, proxies, name, name)
    owable = assets(party.content)
    debts, uses = table.table("debts", (UP, PP, *owable)), table.table("uses", None)
    member.owe(debts.number(UP, 0, MAX_XP), debts.number(PP, 0, MAX_XP))
    member.debts = {name: n for name in owable if (n := debts.number(name, 0, MOST_DEBT))}
    member.estranged = list(dict.fromkeys(table.some_of("lost_assets", owable, "Asset")))
    counts = {name: uses.number(name, -MOST_USES, MOST_USES) for name in uses.values}
    member.uses = {name: n for name, n in counts.items() if uses.clean_text(name, name, MAX_LINE)}
    for loan in table.names("loans"):
        with table.noting("loans"):
            member.loans.append(str(read_trait(party.content, loan)))
    return member


def _wounds(member: PartyMember, table: Table, key: str, of: str) -> None:
    """Read the Damage in each Layer, or one number, which fills the Layers from the first."""
    written, size = table.values.get(key, 0), member.layer_size
    if not isinstance(written, list):
        member.wound(table.number(key, 0, LAYERS * size), of)
    else:
        member.wounds[of] = read_layers(table, key, size)


def _seat(party: Party, tables: list[Table]) -> None:
    """Seat the members that name a seat, and then the rest."""
    seated = Party(party.content, party.name)
    named = [(m, t, t.name("seat")) for m, t in zip(party.members, tables, strict=True)]
    for member, table, seat in sorted(named, key=lambda each: not each[2]):
        with table.noting("seat"):
            if len(seat) > MAX_SEAT_NAME:
                raise InputError(f'"{clipped(seat)}" has more than {MAX_SEAT_NAME} characters')
            seated.reseat(member, seat or seated.free_seat())
            seated.members.append(member)


# Writing.


def party_values(party: Party, typed: Values) -> Values:
    """A party's values. One at its default is left out, unless `typed`, the file, has its key."""
    plan = {
        "method": (str(party.method), Method.INDIVIDUAL),
        "xp_per_arc": (party.xp_per_arc, XP_PER_ARC),
        "episodes_per_arc": (party.episodes_per_arc, EPISODES_PER_ARC),
    }
    values = {"format": FORMAT, "name": party.name, "arc": party.arc, "episode": party.episode}
    values |= _wanted(plan, typed)
    if (listed := value_at(typed, ("units",))) is not None:
        keys = {fold(member.key) for member in party.members}
        values["units"] = [
            n for n in ([listed] if isinstance(listed, str) else listed) if fold(n) in keys
        ]
    tables = {
        "member": {
            m.key: _member_values(m, value_at(typed, ("member", m.key))) for m in party.members
        },
        "battles": dict(party.battles),
        LAST_BATTLE: party.last_battle and last_battle_values(party.last_battle),
        "sheet": {member.key: member.bare_values for member in party.members},
    }
    return values | {_as_typed(key, typed): table for key, table in tables.items() if table}


def _as_typed(key: str, typed: Values) -> str:
    """A table's name as the file spells it, since a new heading must spell it alike."""
    return next((each for each in typed if fold(each) == fold(key)), key)


def _member_values(member: PartyMember, typed: Values | None) -> Values:
    def layers(of: str) -> list[int]:
        return [min(member.layer_size, taken) for taken in member.layers(of)]

    debts = dict(zip((UP, PP), owed(member), strict=True)) | member.debts
    optional = {
        "unit": (member.unit, ""),
        "genre_points": (min(MOST_GENRE, member.genre), member.sheet.starting_genre),
        "wounds": (layers(BODY), [0] * LAYERS),
        "damage": (min(member.damage, member.most_damage), 0),
        "maimed": ([*map(str, member.maimed[: member.levels_lost])], []),
        "debts": ({name: debt for name, debt in debts.items() if debt}, {}),
        "absent": (member.absent, False),
        "death": (member.death, ""),
        "kills": (min(MOST_KILLS, member.kills), 0),
        "proxies": ({of: layers(of) for of in member.wounds if of != BODY and any(layers(of))}, {}),
        "loans": (list(member.loans), []),
        "lost_assets": (list(member.estranged), []),
        "uses": (nonzero_counts(member), {}),
    }
    return {"seat": member.player, "xp": member.xp} | _wanted(optional, typed)


def _wanted(optional: dict[str, Any], typed: Values | None) -> Values:
    """The values, each given with its default, that differ from it or have a line to keep."""
    return {
        key: value
        for key, (value, usual) in optional.items()
        if value != usual or value_at(typed, (key,)) is not None
    }


def inline_tables(party: Party, typed: Values) -> set[Keys]:
    """The small tables that the file lacks. Each is added as one line."""
    top = _as_typed("member", typed)
    small = ((top, m.key, key) for m in party.members for key in ("debts", "proxies", "uses"))
    results = ((_as_typed(LAST_BATTLE, typed), "member", m.key) for m in party.members)
    return {keys for keys in (*small, *results) if value_at(typed, keys) is None}
