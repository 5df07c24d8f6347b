"""The settings that a reaction can have, and which one holds."""

from collections.abc import Mapping
from enum import StrEnum

from ggg_tui.common.names import fold


class Reflex(StrEnum):
    STAKES = "high stakes"
    AUTO = "automatic"
    ASK = "ask"
    NEVER = "never"


DEFENSES, POWERS, KEEP_DIE = "Active Defenses", "Powers and the rest", "Choice of die"
KINDS = {DEFENSES: Reflex.AUTO, POWERS: Reflex.STAKES, KEEP_DIE: Reflex.AUTO}


def reflex_for(name: str, kind: str, *settings: Mapping[str, str]) -> Reflex:
    """An earlier table of settings wins over a later one, and a name wins over its kind."""
    for wanted in map(fold, (name, kind)):
        for table in settings:
            for key, reflex in table.items():
                if fold(key) == wanted:
                    return Reflex(reflex)
    return KINDS[kind]


def choices(kind: str) -> list[Reflex]:
    return [Reflex.AUTO, Reflex.ASK] if kind == KEEP_DIE else list(Reflex)
