from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable

from ggg_tui.cli import options, season_lookup
from ggg_tui.common.errors import InputError
from ggg_tui.data import rule_sets
from ggg_tui.data.content import Content
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.season.menu import SeasonMenu
from ggg_tui.ui.season.new_season import NewSeason, SeasonOptions


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "campaign", metavar="CAMPAIGN", nargs="?", help="hiryu, wagner, clarke or a pack's."
    )
    options.outset(parser)
    options.flag(parser, "--daily", "Take today's seed.")
    options.episodes(parser)


def run(
    content: Content,
    campaign: str | None,
    seed: int | None,
    daily: bool,
    episodes: int,
    squad: str | None,
    variant: list[str],
) -> Callable[[], GameScreen]:
    if daily and seed is not None:
        raise InputError("give --seed or --daily, not both")
    length, crew = season_lookup.length(episodes), season_lookup.crew(content, squad)
    options = SeasonOptions(seed, daily, length, crew, rule_sets.typed(variant))
    key = season_lookup.campaign(content, campaign) if campaign is not None else None
    return lambda: NewSeason(key, options) if key else SeasonMenu(options)
