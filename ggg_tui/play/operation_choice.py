"""Chooses the operation that a command or the API is asked for."""

from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold, match, printable
from ggg_tui.data import library
from ggg_tui.data.content import Content
from ggg_tui.data.operation import Operation, open_field
from ggg_tui.play.generator import DIFFICULTIES, skirmish
from ggg_tui.rules.sheet import Sheet

SKIRMISH = "skirmish"  # The name that asks for a generated operation.


def choose_operation(
    content: Content,
    wanted: str | Operation | None,
    ours: list[Sheet],
    theirs: list[Sheet],
    seed: int,
    difficulty: str,
) -> Operation:
    """The operation wanted, a skirmish, or an open field against `theirs`, with `ours` in it."""
    if wanted is not None and theirs:
        raise InputError("give an operation or --against, not both")
    if isinstance(wanted, str) and fold(wanted) == SKIRMISH and not library.is_path(wanted):
        if own := library.operation_index(content).meanings(wanted):
            raise InputError(
                printable(f"{own[0].path}: Skirmish is the name of a generated operation; ")
                + "give the file's path, or rename it"
            )
        grade = match(difficulty, DIFFICULTIES, "difficulty")
        return skirmish(content, seed, ours or library.first_operation(content).squad, grade)
    if theirs:
        return open_field(content, ours or library.first_operation(content).squad, theirs)
    if isinstance(wanted, str):
        wanted = library.find_operation(content, wanted)
    chosen = wanted or library.first_operation(content)
    return evolve(chosen, squad=tuple(ours) or chosen.squad)
