from __future__ import annotations

from typing import Annotated

import typer

from ggg_tui.errors import InputError


def resume(
    save: Annotated[
        str | None, typer.Argument(metavar="[SAVE]", help="A name or a path. Default: the latest.")
    ] = None,
) -> None:
    """Continue a saved battle."""
    from ggg_tui.play.match import Match
    from ggg_tui.records import shelf
    from ggg_tui.ui.app import Game
    from ggg_tui.ui.screens.fight import Fight

    if save is not None:
        path = shelf.find_save(save)
    elif latest := shelf.latest_unfinished():
        path = latest.path
    else:
        raise InputError(f"there is no unfinished battle in {shelf.saves_folder()}")
    match = Match.resume(path)
    Game(lambda: Fight(match)).launch()
