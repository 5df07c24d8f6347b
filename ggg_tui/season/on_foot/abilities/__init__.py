"""The behaviour of Traits and Miracles: one module for each of the book's groups."""

from ggg_tui.season.on_foot.abilities import (
    anomalies,
    assets,
    deathblows,
    equipment,
    general,
    miracles,
)

__all__ = ["anomalies", "assets", "deathblows", "equipment", "general", "miracles"]
