from __future__ import annotations

from typing import Annotated

import typer

from ggg_tui.errors import InputError


def resume(
    save: Annotated[
        str | None, typer.Argument(metavar="[SAVE]", help="A name or a path. Default: the latest.")
    ] = None,
) -> None:
    """Continue a saved battle or Season."""
    from ggg_tui.play.match import Match
    from ggg_tui.records import shelf
    from ggg_tui.season import run_file
    from ggg_tui.season.season import Season
    from ggg_tui.sheets.places import home
    from ggg_tui.ui.app import Game
    from ggg_tui.ui.screens.fight import Fight
    from ggg_tui.ui.season.bridge import Bridge

    if save is not None:
        path = run_file.find_run(save) or shelf.find_save(save)
    elif latest := run_file.latest_of_all():
        path = latest.folder if isinstance(latest, run_file.Listed) else latest.path
    else:
        raise InputError(f"there is no unfinished battle or Season in {home()}")
    opened = Season.resume(path) if run_file.find_run(str(path)) else Match.resume(path)
    Game(lambda: Bridge(opened) if isinstance(opened, Season) else Fight(opened)).launch()
