"""`ggg play`: opens a battle's briefing, or the hot-seat lobby."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ggg_tui.cli import lookup, options
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import match
from ggg_tui.common.rng import fresh_seed
from ggg_tui.data import rule_sets
from ggg_tui.data.content import Content
from ggg_tui.play.bots import find_ai
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.match import solo_seats
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.menus.briefing import Briefing
from ggg_tui.ui.menus.hot_seat import HotSeat


def add_arguments(parser: ArgumentParser) -> None:
    options.battle(parser)
    options.party(parser)
    options.level(parser, "--ai")
    options.intents(parser, "open, but hidden in versus and against a human GM")
    dice = "Who rolls: the game, or each person at the table, who types the faces."
    usual = "Default: game, or a human GM's last choice."
    parser.add_argument("--dice", choices=("game", "table"), help=f"{dice} {usual}")
    handovers = "With off, a human GM's screen shows secrets throughout. Default: the last choice."
    parser.add_argument("--handovers", choices=("on", "off"), help=handovers)
    parser.add_argument("--hotseat", metavar="coop|versus|gm", help="Open the lobby in this mode.")


def run(content: Content, args: Namespace) -> Callable[[], GameScreen]:
    seed = fresh_seed() if args.seed is None else args.seed
    chosen = lookup.operation(content, args, seed)
    level = find_ai(args.ai)
    rules = rule_sets.typed(args.variant)
    party = lookup.roster(content, args)
    table_dice = None if args.dice is None else args.dice == "table"
    handovers = None if args.handovers is None else args.handovers == "on"
    mode = Mode(match(Mode.COOP if args.hotseat is None else args.hotseat, Mode, "hot-seat mode"))
    if handovers is False and mode is not Mode.GM:
        raise InputError("only a human GM can switch handovers off: give --hotseat gm")
    if args.hotseat is None and party is None:
        setup = chosen.with_rule_sets(*rules).to_setup().with_intents(open=args.intents != "hidden")
        return lambda: Briefing(setup, solo_seats(level, table_dice=bool(table_dice)), seed)
    if mode is Mode.VERSUS and party:
        raise InputError("a party plays against a GM: give --hotseat gm or coop")
    if mode is Mode.VERSUS and args.operation is not None and not chosen.versus:
        raise InputError(f"{chosen.name} is not a map for versus")
    sides = lookup.sides(content, args)
    open_intents = None if args.intents is None else args.intents == "open"
    return lambda: HotSeat(
        Lobby(mode, chosen, *sides, level, rules, open_intents, party, table_dice, handovers), seed
    )
