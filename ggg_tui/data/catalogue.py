"""The process-wide `Content`, for callers that are not yet given one. It is about to be deleted."""

from __future__ import annotations

from ggg_tui.data.content import Content
from ggg_tui.data.entry_file import ACTIVE_DEFENSES as ACTIVE_DEFENSES
from ggg_tui.data.entry_file import short_name as short_name
from ggg_tui.rules.armoury import Armoury
from ggg_tui.rules.entry import Entry

SHARED = Content(lambda pack: [])
of_kind, in_group, listed_under = SHARED.of_kind, SHARED.in_group, SHARED.listed_under
named = SHARED.named


def entries() -> dict[str, Entry]:
    return SHARED.entries


def optional() -> dict[str, Entry]:
    return SHARED.optional


def every_entry() -> list[Entry]:
    return SHARED.every_entry


def weapon_types() -> tuple[str, ...]:
    return SHARED.weapon_types


def armoury() -> Armoury:
    return SHARED.armoury
