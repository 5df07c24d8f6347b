"""Gains and losses, by the names that content uses. Importing a module here adds its effects."""

from importlib import import_module
from pkgutil import iter_modules

from ggg_tui.season.effects.base import (
    EFFECTS,
    Effects,
    Target,
    apply,
    described,
    described_in,
    worth,
)
from ggg_tui.season.effects.substitutes import effective, why_replaced

__all__ = [
    "EFFECTS",
    "Effects",
    "Target",
    "apply",
    "described",
    "described_in",
    "effective",
    "why_replaced",
    "worth",
]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
