"""`ggg season`: starts a Season."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ggg_tui.cli import options, season_lookup
from ggg_tui.common.errors import InputError
from ggg_tui.data import rule_sets
from ggg_tui.data.content import Content
from ggg_tui.season.campaign_list import find_campaign
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.season.menu import SeasonMenu
from ggg_tui.ui.season.new_season import NewSeason, SeasonOptions


def add_arguments(parser: ArgumentParser) -> None:
    help = "hiryu, wagner, clarke or a pack's."
    parser.add_argument("campaign", metavar="CAMPAIGN", nargs="?", help=help)
    options.squad_seed_and_variants(parser)
    options.party(parser)
    options.flag(parser, "--daily", "Take today's seed.")
    options.episodes(parser)
    options.rank(parser)
    options.intents(parser, "open")


def run(content: Content, args: Namespace) -> Callable[[], GameScreen]:
    if args.daily and args.seed is not None:
        raise InputError("give --seed or --daily, not both")
    if args.daily and args.party is not None:
        raise InputError("give --party or --daily, not both")
    party = season_lookup.veterans(content, args)
    campaign = None if args.campaign is None else find_campaign(content, args.campaign)
    season_lookup.check_rank(content, campaign, args.rank)
    length, ready = (
        season_lookup.length(args.episodes),
        season_lookup.ready_squad(campaign, args.squad),
    )
    crew = () if ready else season_lookup.crew(content, args.squad)
    rules, open_intents = rule_sets.typed(args.variant), args.intents != "hidden"
    options = SeasonOptions(
        args.seed, args.daily, length, crew, rules, open_intents, args.rank, ready, party
    )
    return lambda: NewSeason(campaign.key, options) if campaign else SeasonMenu(options)
