"""Mecha tactics in the terminal: an unofficial Giant Guardian Generation.

The names here are the public API, which docs/api.md describes. Each is imported on first use, so
that `ggg --help` and the title screen load none of the engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ggg_tui.api import load_operation, load_unit, odds, start
    from ggg_tui.common.errors import InputError
    from ggg_tui.data.rule_set import RuleSet
    from ggg_tui.gm.bot import Bot, Choice, Decision
    from ggg_tui.gm.veteran import Veteran
    from ggg_tui.play.match import Match
    from ggg_tui.rules.hooks import Ability
    from ggg_tui.rules.modifiers import Stat
    from ggg_tui.rules.orders import Order, Placement

__version__ = "0.3.0"
__all__ = [
    "Ability",
    "Bot",
    "Choice",
    "Decision",
    "InputError",
    "Match",
    "Order",
    "Placement",
    "RuleSet",
    "Stat",
    "Veteran",
    "load_operation",
    "load_unit",
    "odds",
    "start",
]
_MODULES = {
    "api": ("load_operation", "load_unit", "odds", "start"),
    "common.errors": ("InputError",),
    "data.rule_set": ("RuleSet",),
    "gm.bot": ("Bot", "Choice", "Decision"),
    "gm.veteran": ("Veteran",),
    "play.match": ("Match",),
    "rules.hooks": ("Ability",),
    "rules.modifiers": ("Stat",),
    "rules.orders": ("Order", "Placement"),
}

if not TYPE_CHECKING:  # Or a type checker would accept any name.

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*globals(), *__all__]
