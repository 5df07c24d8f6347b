"""Short descriptions of an operation's tables, which hold even if a table has mistakes."""

from collections.abc import Iterator

from ggg_tui.builder.editor.layout import (
    ALLY,
    ENEMY,
    HAZARD,
    OBJECTIVE,
    TERRAIN,
    TRIGGER,
    Layout,
    Piece,
    as_list,
    kind_of,
    words,
)
from ggg_tui.data.goals import zones_text
from ggg_tui.data.toml_tables import Place

NOUNS = {ENEMY: "Enemy", ALLY: "Ally", OBJECTIVE: "Goal", HAZARD: "Hazard"}
NOUNS |= {TRIGGER: "Trigger", TERRAIN: "Terrain"}


def title(table: Place) -> str:
    """A table by its kind and number, such as "Trigger 1, enemy 2"."""
    steps = zip(table[::2], table[1::2], strict=True)
    return ", ".join(f"{NOUNS[str(k)]} {int(n) + 1}" for k, n in steps).capitalize() or "Operation"


def timing(piece: Piece) -> str:
    """When a unit comes, and whether the players know."""
    if piece.is_triggered:
        return f"hidden until trigger {int(piece.place[1]) + 1}"
    after, round = (words(piece.values.get(key)) for key in ("after", "round"))
    when = f"{after} falls" if after else f"Round {round}" if round else ""
    return when and (f"hidden until {when}" if piece.is_hidden else f"waits until {when}")


def piece_line(piece: Piece) -> str:
    facts = piece.side, "leader" if piece.values.get("leader") else "", timing(piece)
    return f"{piece.call_sign} ({', '.join(filter(None, facts))})"


def summary(layout: Layout, table: Place) -> str:
    """One table in a few words."""

    def said(key: str) -> str:
        return ", ".join(map(words, as_list(layout.get((*table, key)))))

    kind, zones = kind_of(table), zones_text(layout.zones((*table, "zones")))
    if kind in (ENEMY, ALLY):
        piece = layout.piece(table)
        return f"{piece.call_sign} {piece.zone or '?'}"
    if kind == OBJECTIVE:
        parts = said("task").capitalize() or "No task", said("units"), zones
        return " ".join(filter(None, parts))
    if kind == TRIGGER:
        return said("name") or cause(layout, table)
    return f"{said('terrain').capitalize() or 'Extreme'} {zones}".strip()


def cause(layout: Layout, trigger: Place) -> str:
    values = layout.get(trigger)
    when = words(values.get("when")).lower() or "round"
    who, goals = (", ".join(map(words, as_list(values.get(k)))) for k in ("units", "objectives"))
    who = who or "A PC"
    return {
        "round": f"Round {words(values.get('round')) or '?'}",
        "level": f"{who} at Level {words(values.get('level')) or '?'}",
        "falls": f"{who} falls",
        "flees": f"{who} flees",
        "reach": f"{who} in {zones_text(layout.zones((*trigger, 'zones'))) or '?'}",
        "met": f"{goals.capitalize() or 'A goal'} is met",
        "rout": "The last enemy is gone",
    }.get(when, when)


def secrets(layout: Layout) -> Iterator[Place]:
    """The hidden units and hazards that no trigger brings."""
    yield from (p.place for p in layout.pieces if p.is_hidden and not p.is_triggered)
    yield from (each for each in layout.tables((HAZARD,)) if layout.get((*each, "hidden")) is True)
