"""The screens that open by name: the title's menu, and those behind keys that work everywhere."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple, cast

from ggg_tui.ui.kit.screen import GameScreen


class Route(NamedTuple):
    """A way to a screen. It names its module, so that the title can open before that is loaded."""

    target: str  # "module:callable", inside `ui`.
    summary: str = ""  # For the title's menu, which leaves out a route that has none.

    def load(self) -> Callable[..., GameScreen]:
        """Import and return the screen's class, or a function that makes it from a `Content`."""
        return cast(Callable[..., GameScreen], resolve_name(f"ggg_tui.ui.{self.target}"))


ROUTES = {
    "Quick battle": Route("menus.briefing:quick_battle", "straight to the front"),
    "Tutorial": Route("menus.tutorial:Tutorial", "learn by playing"),
    "Season": Route("season.menu:SeasonMenu", "the roguelike run"),
    "Operations": Route("menus.operations:Operations", "pick a fight and a squad"),
    "Hangar": Route("hangar.menu:HangarMenu", "build your own"),
    "Hot-seat": Route("menus.hot_seat:new_hot_seat", "two to six at one keyboard"),
    "GM's table": Route("party.table:GmTable", "run a game for your party"),
    "Saves and replays": Route("menus.saves:Saves", "resume, watch, share"),
    "Codex": Route("menus.codex:Codex", "search every rule"),
    "Settings": Route("menus.settings:SettingsMenu", "colours, speed and keys"),
    "Help": Route("menus.help:Help", "keys, and the rules in brief"),
    "Commands": Route("menus.commands:CommandList"),
}
