from __future__ import annotations

from typing import Annotated

import typer


def hangar(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A unit's name or .toml file. It may be a new file."),
    ] = None,
) -> None:
    """Build a unit."""
    from ggg_tui.play.workbench import Workbench
    from ggg_tui.ui.app import Game
    from ggg_tui.ui.hangar.screen import Hangar

    bench = Workbench() if file is None else Workbench.open(file)
    Game(lambda: Hangar(bench)).launch()
