"""The edits that add a table or set one of its keys, with all that must change alongside."""

from collections.abc import Iterator
from typing import Any

from ggg_tui.builder.editor.layout import (
    ALLY,
    ENEMY,
    OBJECTIVE,
    TRIGGER,
    Layout,
    as_list,
    kind_of,
    words,
)
from ggg_tui.builder.operation_document import Edit, Values, strings_in
from ggg_tui.common.names import fold
from ggg_tui.data.operation_file import TASKS
from ggg_tui.data.surprises import ENEMY_TASKS
from ggg_tui.data.toml_tables import NEW, Place
from ggg_tui.data.trigger_file import CAUSES
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.setup import Task, When

USUAL_ROUND = 3  # For a surprise: late enough to be one, and early enough to matter.
USUAL_VALUES = {"round": USUAL_ROUND, "rounds": 5, "level": 3, "damage": 20, "area": "head"}
_UNIT_KEYS, _OBJECTIVE_KEYS = ("units", "after", "speaker"), ("objectives", "drop")


def added(layout: Layout, tables: Place, values: Values) -> tuple[list[Edit], Place]:
    """The edits that add a table to a list, and the place that it will have."""
    return [Edit((*tables, NEW), values)], (*tables, len(as_list(layout.get(tables))))


def moved(layout: Layout, unit: Place, zone: Zone) -> list[Edit]:
    """Move a unit. A later stage appears where its first falls, so that one is moved."""
    piece = layout.piece(unit)
    if "after" in piece.values and piece.zone:
        unit = next(p.place for p in layout.pieces_in(piece.zone) if "after" not in p.values)
    return [Edit((*unit, "zone"), str(zone))]


def new_objective(layout: Layout, task: Task, by_trigger: bool = False) -> Values:
    """An objective with a first guess at each key that it needs, except its Zones."""
    values = {"task": task.value} | _usual(TASKS[task][0])
    side = ENEMY if task in ENEMY_TASKS else ALLY
    theirs = (each for each in layout.pieces if each.side == side)
    known = {each.call_sign for each in theirs if by_trigger or not each.is_hidden}
    if "units" in TASKS[task][0] and len(known) == 1:
        values["units"] = known.pop()
    return values


def new_trigger(when: When) -> Values:
    return {"when": when.value} | _usual(CAUSES[when][0])


def _usual(keys: tuple[str, ...]) -> Values:
    return {key: USUAL_VALUES[key] for key in keys if key in USUAL_VALUES}


def names_value(names: list[str]) -> str | list[str] | None:
    """Names as a file writes them."""
    return names if names[1:] else next(iter(names), None)


def with_value(layout: Layout, place: Place, value: Any) -> list[Edit]:
    """Set a key, or remove it with None, and keep the keys that depend on it right."""
    table, key = place[:-1], place[-1]
    old, kind = layout.get(table), kind_of(table)
    changes: Values = {str(key): value}
    renames: Iterator[Edit] = iter(())
    if kind in (ENEMY, ALLY):
        changes |= _unit_changes(layout, table, str(key), value)
        if key in ("name", "unit"):
            renames = _unit_renamed(layout, table, old | changes)
    elif kind == OBJECTIVE:
        if key == "task" and value:
            changes |= _keys_for(old, TASKS, Task(value))
            if (value in ENEMY_TASKS) != (layout.choice(place, Task) in ENEMY_TASKS):
                changes["units"] = None
        if key in ("name", "task"):
            renames = _objective_renamed(layout, table, old | changes)
    elif kind == TRIGGER and key == "when" and value:
        changes |= _keys_for(old, CAUSES, When(value))
    own = (Edit((*table, key), each) for key, each in changes.items() if old.get(key) != each)
    return [*own, *renames]


def _keys_for(
    old: Values, needs: dict[Any, tuple[tuple[str, ...], tuple[str, ...]]], choice: str
) -> Values:
    """The changes that leave a table with the keys of another task or cause."""
    needed, allowed = needs[choice]
    others = (key for both in needs.values() for keys in both for key in keys)
    dropped = dict.fromkeys(key for key in others if key not in (*needed, *allowed))
    return dropped | {key: each for key, each in _usual(needed).items() if key not in old}


def _unit_changes(layout: Layout, table: Place, key: str, value: Any) -> Values:
    piece = layout.piece(table)
    if key == "hidden" and value and not piece.waits:
        return {"round": USUAL_ROUND}
    if key == "round" and not value and "after" not in piece.values:
        return {"hidden": None}
    if key == "after" and value:
        return {"zone": None, "round": None, "every": None}
    if key == "after" and "zone" not in piece.values:
        return {"zone": str(piece.zone or Zone(0, 0)), "hidden": None}
    return {}


def _unit_renamed(layout: Layout, table: Place, values: Values) -> Iterator[Edit]:
    piece = layout.piece(table)
    new = piece._replace(values=values, sheet=layout.sheet(values.get("unit"))).call_sign
    names = [*(each.call_sign for each in layout.pieces), *layout.squad]
    return _renamed(layout, _UNIT_KEYS, names, piece.call_sign, new)


def _objective_renamed(layout: Layout, table: Place, values: Values) -> Iterator[Edit]:
    names = list(map(layout.objective_name, layout.everywhere(OBJECTIVE)))
    new = words(values.get("name")) or words(values.get("task"))
    return _renamed(layout, _OBJECTIVE_KEYS, names, layout.objective_name(table), new)


def _renamed(
    layout: Layout, keys: tuple[str, ...], names: list[str], old: str, new: str
) -> Iterator[Edit]:
    """Make these keys follow a new name, unless another of `names` still has the old one."""
    if new and new != old and list(map(fold, names)).count(fold(old)) == 1:
        for place, name in strings_in(layout.values):
            key = next(step for step in reversed(place) if isinstance(step, str))
            if key in keys and fold(name) == fold(old):
                yield Edit(place, new)
