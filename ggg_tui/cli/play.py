from __future__ import annotations

from typing import Annotated

import typer

from ggg_tui.cli import common


def play(
    operation: common.OperationName = None,
    squad: common.Squad = None,
    against: common.Against = None,
    seed: common.Seed = None,
    ai: Annotated[str, typer.Option(metavar="LEVEL", help=common.LEVEL_HELP)] = "veteran",
) -> None:
    """Start a battle."""
    from ggg_tui.play.match import solo_seats
    from ggg_tui.ui.app import Game
    from ggg_tui.ui.screens.briefing import Briefing

    setup, seats = common.muster(operation, squad, against), solo_seats(common.level(ai))
    Game(lambda: Briefing(setup, seats, seed)).launch()
