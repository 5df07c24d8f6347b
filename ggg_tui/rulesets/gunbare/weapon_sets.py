"""Gunbare's weapon sets, in our own Ranges and Penetration."""

from __future__ import annotations

from typing import Any

from ggg_tui.abilities.weapon_types import Beam
from ggg_tui.common.caches import process_cache
from ggg_tui.data.paths import shipped
from ggg_tui.data.reading import read_toml
from ggg_tui.rules.sheet import Weapon
from ggg_tui.rulesets.gunbare.rules.bands import BANDS, HARM

ACCURACY = 2
_BANDS = dict(zip(("Close", "Mid", "Far"), BANDS, strict=True))


@process_cache(1)
def _sets() -> dict[str, Any]:
    return read_toml(shipped("content") / "weapon-sets.toml")


def weapons_in(name: str) -> dict[str, Weapon]:
    """None, for a name that is no set's."""
    return {weapon: _weapon(values) for weapon, values in _sets().get(name, {}).items()}


def _weapon(values: dict[str, Any]) -> Weapon:
    bands = [_BANDS[name] for name in values["bands"].split("/")]
    return Weapon(
        *(values["type"], bands[0].least, bands[-1].most, ACCURACY, HARM * values["harm"]),
        energy=int(values["type"] == Beam.name),
        keywords=tuple(values.get("tags", ())),
        custom=True,
    )
