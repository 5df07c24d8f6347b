"""Finds the units and the operation that a command line names."""

from __future__ import annotations

import os
from argparse import Namespace
from typing import TYPE_CHECKING

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from ggg_tui.data import library
from ggg_tui.data.content import Content
from ggg_tui.data.name_index import NameIndex
from ggg_tui.data.operation import MAX_SIDE, Operation
from ggg_tui.data.paths import typed_path
from ggg_tui.play.operation_choice import choose_operation
from ggg_tui.play.roster import Roster
from ggg_tui.rules.sheet import Sheet

if TYPE_CHECKING:
    from ggg_tui.party.party_file import PartyFile

MOST_COMMAS = 8  # In one name or path.


def operation(content: Content, args: Namespace, seed: int) -> Operation:
    """The operation that the options of `options.battle` ask for, with the chosen squad in it."""
    return choose_operation(content, args.operation, *sides(content, args), seed, args.difficulty)


def sides(content: Content, args: Namespace) -> tuple[list[Sheet], list[Sheet]]:
    party = roster(content, args)
    ours = party.sheets if party else units(content, "--squad", args.squad)
    return ours, units(content, "--against", args.against)


def party_file(content: Content, args: Namespace) -> PartyFile | None:
    if args.party is None:
        return None
    if args.squad is not None:
        raise InputError("give --squad or --party, not both")
    from ggg_tui.party.party_file import PartyFile  # It loads the Season's rules.

    return PartyFile.find(content, args.party)


def roster(content: Content, args: Namespace) -> Roster | None:
    """Those who are present of the party that `--party` names."""
    if file := party_file(content, args):
        from ggg_tui.party import battles

        return battles.roster(file)
    return None


def names(content: Content, option: str, listed: str | None) -> list[str]:
    """Split a list of units at its commas, except those within a unit's name or a file's path."""
    if listed is None:
        return []
    parts, given, index = listed.split(","), list[str](), library.unit_index(content)
    while parts and len(given) <= MAX_SIDE:
        longer = range(min(len(parts), MOST_COMMAS + 1), 1, -1)
        count = next((n for n in longer if _is_one_unit(parts[:n], index)), 1)
        if name := ",".join(parts[:count]).strip():
            given.append(name)
        del parts[:count]
    if not 1 <= len(given) <= MAX_SIDE:
        raise InputError(f"{option} takes from 1 to {MAX_SIDE} units, separated by commas")
    return given


def _is_one_unit(parts: list[str], index: NameIndex) -> bool:
    whole = ",".join(parts).strip()
    if library.is_path(whole):
        return os.path.lexists(typed_path(whole))
    # Names match whatever their punctuation, so the commas are counted here.
    files = [
        file
        for file in index.meanings(whole)
        if whole.count(",") in (file.name.count(","), index.full_names[file].count(","))
    ]
    if not files or not all(part.strip() for part in parts):
        return False
    if all(index.meanings(part) for part in parts):
        first = index.full_names[index.meanings(parts[0])[0]]
        one, several = whole.replace(",", " "), ",".join([first, *parts[1:]])
        raise InputError(
            printable(
                f'"{whole}" could mean the unit in {files[0].path}, or {len(parts)} units; '
                f'say "{" ".join(one.split())}" for the one, or "{several}" for the {len(parts)}'
            )
        )
    return True


def units(content: Content, option: str, listed: str | None) -> list[Sheet]:
    index = library.unit_index(content)
    given = names(content, option, listed)
    return [library.find_unit(content, name, index=index) for name in given]
