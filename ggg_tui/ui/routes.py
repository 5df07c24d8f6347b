"""The screens behind the title's menu and the keys that work everywhere.

Importing this brings in the whole game.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from ggg_tui.common.errors import InputError
from ggg_tui.data.library import first_operation
from ggg_tui.data.paths import home
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.season.bookmark import bookmarks
from ggg_tui.season.season import Season
from ggg_tui.ui.battle.fight import Fight
from ggg_tui.ui.battle.tutorial import Tutorial
from ggg_tui.ui.hangar.menu import HangarMenu
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.kit.text import brief
from ggg_tui.ui.menus.briefing import Briefing
from ggg_tui.ui.menus.codex import Codex
from ggg_tui.ui.menus.commands import CommandList
from ggg_tui.ui.menus.help import Help
from ggg_tui.ui.menus.hot_seat import HotSeat
from ggg_tui.ui.menus.operations import Operations
from ggg_tui.ui.menus.saves import Saves
from ggg_tui.ui.menus.settings import SettingsMenu
from ggg_tui.ui.season.bridge import Bridge
from ggg_tui.ui.season.menu import SeasonMenu

DOORS: dict[str, Callable[[], GameScreen]] = {
    "Quick battle": lambda: Briefing(first_operation().muster(), solo_seats()),
    "Tutorial": Tutorial,
    "Season": SeasonMenu,
    "Operations": Operations,
    "Hangar": HangarMenu,
    "Hot-seat": lambda: HotSeat(Lobby(Mode.COOP, first_operation())),
    "Saves and replays": Saves,
    "Codex": Codex,
    "Settings": SettingsMenu,
    "Help": Help,
    "Commands": CommandList,
}


def resumed(path: Path) -> Callable[[], GameScreen]:
    """It is read at once, so that a command can refuse it before any screen opens."""
    if path.is_dir():
        season = Season.resume(path)
        return lambda: Bridge(season)
    match = Match.resume(path)
    return lambda: Fight(match)


def continued() -> Callable[[], GameScreen]:
    """The latest that opens. Its screen tells of a later one that would not."""
    refusals: list[InputError] = []

    def screen() -> GameScreen:
        made = opened()
        made.error = f"Passed over {brief(refusals[0])}" if refusals else made.error
        return made

    for each in bookmarks():
        try:
            opened = resumed(each.path)
        except InputError as error:
            refusals.append(error)
        else:
            return screen
    raise (*refusals, InputError(f"there is no unfinished battle or Season in {home()}"))[0]
