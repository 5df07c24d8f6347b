"""Gunbare's weapon sets, converted to the rulebook's Ranges and Penetration."""

from pathlib import Path
from typing import Any

from ggg_tui.abilities.weapon_types import WEAPON_TYPES, Beam
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.schema import read_checked
from ggg_tui.rules.sheet import Weapon
from ggg_tui.rulesets.gunbare.rules.bands import BANDS, HARM

FOLDER = Path(__file__).with_name("content")
ACCURACY = 2
_BANDS = dict(zip(("Close", "Mid", "Far"), BANDS, strict=True))


@per_content
def weapon_sets(content: Content) -> dict[str, Any]:
    """The values in `weapon-sets.toml`, by set and then by Weapon."""
    tags = [(content.optional, "tag")]
    weapon = {"type": (WEAPON_TYPES, "Weapon Type"), "bands": str, "harm": int, "tags?": tags}
    return read_checked(FOLDER / "weapon-sets.toml", {"*": {"*": weapon}})


def weapons_in(content: Content, name: str) -> dict[str, Weapon]:
    """The Weapons of a weapon set by name, or none if there is no such set."""
    return {key: _weapon(values) for key, values in weapon_sets(content).get(name, {}).items()}


def _weapon(values: dict[str, Any]) -> Weapon:
    bands = [_BANDS[name] for name in values["bands"].split("/")]
    return Weapon(
        values["type"],
        bands[0].least,
        bands[-1].most,
        ACCURACY,
        HARM * values["harm"],
        energy=1 if values["type"] == Beam.name else 0,
        keywords=tuple(values.get("tags", ())),
        custom=True,
    )
