"""From the names on a command line to the things that they mean."""

from __future__ import annotations

from attrs import evolve

from ggg_tui.errors import InputError
from ggg_tui.gm import LEVELS
from ggg_tui.names import fold, match
from ggg_tui.play.generator import DIFFICULTIES, skirmish
from ggg_tui.rules.sheet import Sheet
from ggg_tui.sheets import library
from ggg_tui.sheets.operation import MAX_SIDE, Operation, open_field


def level(name: str) -> str:
    return match(name, LEVELS, "AI level")


def operation(
    name: str | None, squad: str | None, against: str | None, seed: int, difficulty: str
) -> Operation:
    """With the chosen squad as its own."""
    ours, theirs = units("--squad", squad), units("--against", against)
    if name is not None and theirs:
        raise InputError("give an operation or --against, not both")
    if name is not None and fold(name) == "skirmish" and not library.is_path(name):
        hard = match(difficulty, DIFFICULTIES, "difficulty")
        return skirmish(seed, ours or library.first_operation().squad, hard)
    if ours and theirs:
        return open_field(ours, theirs)
    chosen = library.first_operation() if name is None else library.find_operation(name)
    fielded = tuple(ours) or chosen.squad
    return open_field(fielded, theirs) if theirs else evolve(chosen, squad=fielded)


def names(option: str, listed: str | None) -> list[str]:
    given = [name.strip() for name in (listed or "").split(",") if name.strip()]
    if listed is not None and not 1 <= len(given) <= MAX_SIDE:
        raise InputError(f"{option} takes from 1 to {MAX_SIDE} units, separated by commas")
    return given


def units(option: str, listed: str | None) -> list[Sheet]:
    return [library.find_unit(name) for name in names(option, listed)]
