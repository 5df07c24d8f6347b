from __future__ import annotations

from typing import Annotated

import typer

from ggg_tui.cli import common
from ggg_tui.errors import InputError


def season(
    campaign: Annotated[
        str | None, typer.Argument(metavar="[CAMPAIGN]", help="hiryu, wagner or clarke.")
    ] = None,
    seed: common.Seed = None,
    daily: Annotated[bool, typer.Option("--daily", help="Take today's seed.")] = False,
    episodes: common.Episodes = 6,
    squad: common.Squad = None,
    variant: common.Variants = None,
) -> None:
    """Start a roguelike run."""
    from ggg_tui.ui.app import Game
    from ggg_tui.ui.season.door import SeasonDoor
    from ggg_tui.ui.season.muster import Muster, Wishes

    if daily and seed is not None:
        raise InputError("give --seed or --daily, not both")
    wishes = Wishes(
        seed, daily, common.length(episodes), common.crew(squad), common.variants(variant)
    )
    key = common.campaign(campaign) if campaign is not None else None
    Game(lambda: Muster(key, wishes) if key else SeasonDoor(wishes)).launch()
