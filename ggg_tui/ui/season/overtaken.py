"""What a copy of the game does when another has played on in its Season."""

from functools import partial

from ggg_tui.records.save_file import OVERTAKEN
from ggg_tui.season.season import Season
from ggg_tui.ui.kit.app import BaseApp
from ggg_tui.ui.kit.question import Question


def offer_to_catch_up(game: BaseApp, season: Season) -> None:
    """Close the Season's screens, which show the past, and offer to open it as it is now."""
    assert season.file
    season.discard()
    game.back_to_base()
    if game.has_base:
        game.back()
    words = "The Season has moved on from what this screen showed, so nothing was changed."
    resume = partial(game.resume, season.file.folder)
    game.push_screen(Question(OVERTAKEN.removesuffix("."), words, "catch up", resume))
