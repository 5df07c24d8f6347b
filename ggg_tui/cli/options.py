"""The options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from ggg_tui.data.rule_sets import installed


def between(least: int, most: int) -> Callable[[str], int]:
    """An argument type for a whole number within these bounds."""

    def number(typed: str) -> int:
        if not least <= int(typed) <= most:
            raise ArgumentTypeError(f"{typed} is not from {least} to {most}")
        return int(typed)

    return number


def flag(parser: ArgumentParser, name: str, help: str) -> None:
    parser.add_argument(name, action="store_true", help=help)


def json(parser: ArgumentParser) -> None:
    flag(parser, "--json", "Print JSON.")


def jobs(parser: ArgumentParser) -> None:
    help = "Processes. Default: one for each core."
    parser.add_argument("--jobs", metavar="N", type=between(1, 256), help=help)


def party(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--party", metavar="PARTY", help="A party's name or file, in place of --squad."
    )


def save(parser: ArgumentParser) -> None:
    parser.add_argument("save", metavar="SAVE", help="A name from `ggg list saves`, or a path.")


def rate(parser: ArgumentParser) -> None:
    flag(parser, "--rate", "First play each unrated operation, to find its difficulty.")


def level(parser: ArgumentParser, name: str) -> None:
    help = "random, recruit, veteran (the default), ace, or a Bot as file.py:Class or module:Class."
    parser.add_argument(name, metavar="LEVEL", default="veteran", help=help)


def variants(parser: ArgumentParser) -> None:
    """Add `--variant`, and `--pack` with it."""
    help = f"Optional rules: {', '.join(installed())}. It may be repeated."
    parser.add_argument("--variant", metavar="NAME", action="append", default=[], help=help)
    packs(parser)


def packs(parser: ArgumentParser) -> None:
    """Add `--pack`. The command's `run` is then given a `Content` under those house rules."""
    help = "Switch on a pack's house rules. It may be repeated."
    parser.add_argument(
        "--pack", dest="house_rules", metavar="NAME", action="append", default=[], help=help
    )


def intents(parser: ArgumentParser, default: str) -> None:
    help = f"Whether enemy Grunts and Bosses declare their next Turn. Default: {default}."
    parser.add_argument("--intents", choices=("open", "hidden"), help=help)


def episodes(parser: ArgumentParser) -> None:
    help = "The length of a Season."
    parser.add_argument("--episodes", metavar="6|12", type=int, default=6, help=help)


def rank(parser: ArgumentParser) -> None:
    help = "A Season's rank, from 0 to 10 or a pack's above that, open or not. Default: 0."
    parser.add_argument("--rank", metavar="N", type=between(0, 100), default=0, help=help)


def squad_seed_and_variants(parser: ArgumentParser) -> None:
    parser.add_argument("--squad", metavar="U,U", help="The squad's units.")
    parser.add_argument("--seed", metavar="N", type=int, help="The same seed gives the same dice.")
    variants(parser)


def battle(parser: ArgumentParser) -> None:
    help = "A name, a .toml file, or `skirmish` for a generated one."
    parser.add_argument("operation", metavar="OPERATION", nargs="?", help=help)
    squad_seed_and_variants(parser)
    parser.add_argument("--against", metavar="U,U", help="Fight these units on an open field.")
    help = "Of a skirmish: easy, fair (the default), hard or brutal."
    parser.add_argument("--difficulty", metavar="GRADE", default="fair", help=help)
