"""The `ggg` command.

Each subcommand is a module with `add_arguments` and `run`, and is imported only when it is used.
"""

from __future__ import annotations

import codecs
import os
import sys
from argparse import REMAINDER, SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from importlib import import_module
from io import TextIOWrapper
from typing import TYPE_CHECKING, NoReturn

from ggg_tui import __version__
from ggg_tui.common.caches import local_cache
from ggg_tui.common.errors import FAILED, USER_ERRORS, as_input_error
from ggg_tui.common.glyphs import plain_or_escaped
from ggg_tui.common.memory import UNWATCHED, loading, tune_gc
from ggg_tui.packs import load_content
from ggg_tui.records.crash_report import input_log

if TYPE_CHECKING:
    from ggg_tui.data.content import Content
    from ggg_tui.ui.kit.screen import GameScreen

    ScreenFactory = Callable[[], GameScreen]

INTERRUPTED = 130
COMMANDS = {
    "play": "Start a battle.",
    "season": "Start a roguelike run.",
    "party": "Open a GM's party, to award XP, spend it and start its battles.",
    "resume": "Continue a saved battle or Season.",
    "replay": "Watch a saved battle, report on it, verify it or record it.",
    "watch": "Follow a battle from another terminal, as the players see it.",
    "review": "Say why a saved battle went as it did.",
    "hangar": "Build a unit.",
    "edit": "Draw an operation, with its odds measured as you go.",
    "check": "Check units against the rules, and operations, Scenes, campaigns, parties and packs.",
    "sheet": "Print units, a party or an operation, as Markdown or as a page for printing.",
    "list": "List what can be played.",
    "rules": "List the rules entries, or explain one.",
    "odds": "Give the exact odds of one attack, with no reaction spent.",
    "sim": "Play many battles with no screen, and report who wins.",
    "tune": "Propose changes that bring an operation to a chance of winning.",
    "pack": "Export homebrew as one file, add a friend's, or remove a pack.",
    "reproduce": "Play the keys in a crash report again, and show the error.",
}


def _parser() -> ArgumentParser:
    listed = "\n".join(f"  {name:10} {summary}" for name, summary in COMMANDS.items())
    parser = ArgumentParser(
        "ggg",
        "ggg [-h] [--version] [COMMAND ...]",
        "Mecha tactics in the terminal. With no command, opens the title screen.",
        f"commands:\n{listed}\n\n`ggg COMMAND --help` lists a command's options.",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"ggg {__version__}")
    parser.add_argument("command", nargs="?", help=SUPPRESS)
    parser.add_argument("rest", nargs=REMAINDER, help=SUPPRESS)
    return parser


def run_command(
    arguments: Sequence[str], load: Callable[[], Content] = load_content
) -> int | ScreenFactory | None:
    """Run a command. Returns its exit status, or the screen to open, or None for the title."""
    args = _parser().parse_args(arguments)
    if args.command is None:
        return None
    from ggg_tui.common.names import match

    name = match(args.command, COMMANDS, "command")
    parser = ArgumentParser(f"ggg {name}", description=COMMANDS[name], allow_abbrev=False)
    with loading():
        module = import_module(f"{__name__}.{'listing' if name == 'list' else name}")
        module.add_arguments(parser)  # The help of `--variant` loads the rule sets.
        from ggg_tui.data.homebrew import with_packs

    given = parser.parse_intermixed_args(args.rest)
    content = with_packs(load(), getattr(given, "house_rules", ()))
    result: int | ScreenFactory = module.run(content, given)
    if isinstance(result, int):
        return result
    from ggg_tui.ui.kit.screen import FirstScreen

    return FirstScreen(result, content)


def _run_or_launch(arguments: Sequence[str]) -> int:
    load = local_cache(load_content)  # The command and the app share one, if either needs it.
    tune_gc(UNWATCHED)  # Until a screen opens.
    result = run_command(arguments, load)
    if isinstance(result, int):
        sys.stdout.flush()  # Here, where a full disk or a closed pipe is caught.
        return result
    with loading():
        from ggg_tui.ui.app import Game

    return Game(result, load=load).launch()


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    arguments = sys.argv[1:] if arguments is None else arguments
    codecs.register_error("ggg-plain", plain_or_escaped)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):  # The locale may lack a glyph, or a name's script.
            stream.reconfigure(errors="ggg-plain")
    input_log.begin(arguments)
    try:
        sys.exit(_run_or_launch(arguments))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os._exit(FAILED)  # `sys.exit` would flush the pipe again, and print an error.
    except USER_ERRORS as error:
        input_error = as_input_error(error)
        print(input_error, file=sys.stderr)
        sys.exit(input_error.status)
    except Exception as error:
        print(input_log.report(error), file=sys.stderr)
        sys.exit(FAILED)
