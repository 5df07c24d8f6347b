from __future__ import annotations

from typing import Annotated

import typer

from ggg_tui.cli import common
from ggg_tui.errors import InputError


def play(
    operation: common.OperationName = None,
    squad: common.Squad = None,
    against: common.Against = None,
    seed: common.Seed = None,
    difficulty: common.Difficulty = "fair",
    ai: Annotated[str, typer.Option(metavar="LEVEL", help=common.LEVEL_HELP)] = "veteran",
    hotseat: Annotated[
        str | None, typer.Option(metavar="coop|versus|gm", help="Open the lobby in this mode.")
    ] = None,
    variant: common.Variants = None,
) -> None:
    """Start a battle."""
    from ggg_tui.names import match
    from ggg_tui.play.lobby import Lobby, Mode
    from ggg_tui.play.match import fresh_seed, solo_seats
    from ggg_tui.ui.app import Game
    from ggg_tui.ui.screens.briefing import Briefing
    from ggg_tui.ui.screens.hot_seat import HotSeat

    seed = fresh_seed() if seed is None else seed
    chosen, level = common.operation(operation, squad, against, seed, difficulty), common.level(ai)
    rules = common.variants(variant)
    if hotseat is None:
        Game(
            lambda: Briefing(chosen.under_rules(*rules).muster(), solo_seats(level), seed)
        ).launch()
        return
    mode = Mode(match(hotseat, Mode, "hot-seat mode"))
    if mode is Mode.VERSUS and operation is not None and not chosen.versus:
        raise InputError(f"{chosen.name} is not a map for versus")
    drafts = common.units("--squad", squad), common.units("--against", against)
    Game(lambda: HotSeat(Lobby(mode, chosen, *drafts, level, rules), seed)).launch()
