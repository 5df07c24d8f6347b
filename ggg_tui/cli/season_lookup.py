"""From the names on a command line to the terms of a Season."""

from __future__ import annotations

from ggg_tui.cli.lookup import names
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import match
from ggg_tui.data import library
from ggg_tui.season import founding
from ggg_tui.season.campaign import campaigns
from ggg_tui.season.run import LENGTHS


def campaign(name: str) -> str:
    return match(name, campaigns(), "campaign")


def length(episodes: int) -> int:
    if episodes not in LENGTHS:
        raise InputError("--episodes is 6 or 12")
    return episodes


def crew(listed: str | None) -> tuple[str, ...]:
    """As the lists name them, or by their paths."""
    typed = names("--squad", listed)
    given = tuple(n if library.is_path(n) else library.listed_unit_name(n) for n in typed)
    if given:
        founding.check([founding.enlist(name) for name in given])
    return given
