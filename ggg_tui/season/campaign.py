"""The three campaigns, from `content/campaigns` (pp. 173-179)."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.reading import read_toml


@frozen
class Finale:
    title: str
    words: str
    boss: str
    threat: float  # Of the Boss, beside a squad that has grown as much as it has.
    victory: str = ""  # Only those that end a Season have one.


@frozen
class Campaign:
    name: str
    order: int
    difficulty: str
    blurb: str
    home: str  # What its people call their Base.
    base: str  # The unit.
    ally: str
    standing: str  # Its word for what defeats wear down.
    collapse: str
    squads: dict[str, list[str]]
    grunts: list[str]
    rivals: list[str]
    features: list[str]  # Of the enemies that are built from recipes.
    ruthless: list[str]  # The Tiers that shoot at Cores.
    missions: list[str]
    strength: list[float]  # The enemy's, as a share of the squad's, in each Arc.
    landscapes: list[dict[str, Any]]
    finales: list[Finale]


@per_content
def campaigns(content: Content) -> dict[str, Campaign]:
    def read(values: dict[str, Any]) -> Campaign:
        finales = [Finale(**each) for each in values.pop("finales")]
        return Campaign(**values, finales=finales)

    paths = (content.base / "campaigns").glob("*.toml")
    found = {path.stem: read(read_toml(path)) for path in paths}
    return dict(sorted(found.items(), key=lambda item: item[1].order))
