"""Gains and losses, by the names that content uses. Importing a module here adds its effects."""

from importlib import import_module
from pkgutil import iter_modules

from ggg_tui.season.effects.base import EFFECTS, Effects, apply, described, described_in, worth

__all__ = ["EFFECTS", "Effects", "apply", "described", "described_in", "worth"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
