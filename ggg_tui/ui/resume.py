"""Opens saved battles and Seasons."""

from collections.abc import Callable
from pathlib import Path

from ggg_tui.common.errors import InputError
from ggg_tui.data.content import Content
from ggg_tui.data.paths import home
from ggg_tui.play.match import Match
from ggg_tui.season.season import Season
from ggg_tui.season.storage.bookmark import bookmarks
from ggg_tui.season.storage.folders import is_of_a_run
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.kit.text import brief
from ggg_tui.ui.season.hub import SeasonHub


def load_save(content: Content, path: Path) -> Callable[[], GameScreen]:
    """Read a save now, so that a command can refuse it, and return what makes its screen."""
    if path.is_dir():
        season = Season.resume(content, path)
        return lambda: SeasonHub(season)
    match = Match.resume(content, path)

    def screen() -> BattleScreen:
        made = BattleScreen(match)
        if is_of_a_run(path):  # Its run would refuse it, if its dice were changed here.
            made.stakes = "This battle counts for its Season."
        return made

    return screen


def load_latest_save(content: Content) -> Callable[[], GameScreen]:
    """Load the latest unfinished save that opens. Its screen names a later one that did not."""
    errors: list[InputError] = []

    def screen() -> GameScreen:
        made = make_screen()
        if errors:
            made.error = f"Passed over {brief(errors[0])}"
        return made

    for each in bookmarks():
        try:
            make_screen = load_save(content, each.path)
        except InputError as error:
            errors.append(error)
        else:
            return screen
    if errors:
        raise errors[0]
    raise InputError(f"there is no unfinished battle or Season in {home()}")
