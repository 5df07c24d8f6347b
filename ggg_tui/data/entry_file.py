"""Reads a file of rules entries, such as `content/rules/upgrade.toml`."""

from pathlib import Path
from typing import Any

from attrs import fields_dict

from ggg_tui.data.reading import FileError
from ggg_tui.data.schema import read_checked
from ggg_tui.rules.entry import LINE_COUNTS, Entry
from ggg_tui.rules.sheet import Attributes, Kind, Tier, Weapon

ACTIVE_DEFENSES = ("evasive_system", "defensive_barrier")  # Groups of entries.
WEAPON_SCHEMA = {
    "type": str,
    "min_range": int,
    "max_range": int,
    "keywords?": [str],
    **dict.fromkeys(("accuracy?", "penetration?", "energy?"), int),
}
_SCHEMA = {
    "text": str,
    "price?": str,
    "needs_intents?": bool,
    "worth?": float,
    "numbers?": dict,
    "limits?": {"*": [int]},
    "implied?": [(tuple(Tier), "Tier")],
    "weapon?": WEAPON_SCHEMA,
    "attributes?": {f"{name}?": int for name in fields_dict(Attributes)},
    **dict.fromkeys(("page?", "cost?"), int),
    **dict.fromkeys(("levels?", "tactics?", "excludes?", "needs?"), [str]),  # noqa: RUF024
    **dict.fromkeys(("group?", "area?", "preset?", "choice?", "section?", "advice?"), str),
    "span?": str,
}


def read_entries(path: Path, kind: Kind, variant: str = "") -> dict[str, Entry]:
    """The entries in a file, by name. `variant` is the optional rule set that they belong to."""
    entries = {}
    for name, values in read_checked(path, {"*": _SCHEMA}).items():
        for key, count in LINE_COUNTS.items():
            if isinstance(values.get(key), list) and len(values[key]) != count:
                raise FileError(path, f"{name}.{key}: needs {count} lines, one for each Level")
        try:
            entries[name] = _entry(name, kind, variant, values)
        except (LookupError, ValueError) as error:
            raise FileError(path, f"{name}.text: its `numbers` do not fill in {error}") from error
    return entries


def short_name(entry: Entry) -> str:
    """An entry's name in files: `Aim` for the optional `Aim Extra`, whose name was taken."""
    return entry.name.removesuffix(f" {entry.group.title()}") if entry.variant else entry.name


def _with_tuples(table: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


def _entry(name: str, kind: Kind, variant: str, written: dict[str, Any]) -> Entry:
    values = _with_tuples(written)
    numbers = values["numbers"] = _with_tuples(values.get("numbers", {}))
    templates = values["templates"] = {}
    for key in LINE_COUNTS.keys() & values.keys():
        is_one = LINE_COUNTS[key] == 1
        templates[key] = (values[key],) if is_one else values[key]
        lines = tuple(line.format_map(numbers) for line in templates[key])
        values[key] = lines[0] if is_one else lines
    values["limits"] = tuple((key, *pair) for key, pair in values.get("limits", {}).items())
    if "implied" in values:
        values["implied"] = tuple(map(Tier, values["implied"]))
    if "weapon" in values:
        values["weapon"] = Weapon(**_with_tuples(values["weapon"]))
    if "attributes" in values:
        values["attributes"] = Attributes(**values["attributes"])
    return Entry(name, kind, values.pop("page", 0), variant=variant, **values)
