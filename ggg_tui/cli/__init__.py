"""The `ggg` command. Each module is one command, and imports what it needs only when run."""

from __future__ import annotations

import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from ggg_tui import __version__
from ggg_tui.cli import check, hangar, listing, odds, play, replay, resume, rules, season, sim
from ggg_tui.errors import InputError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play.play)
app.command()(season.season)
app.command()(resume.resume)
app.command()(replay.replay)
app.command()(hangar.hangar)
app.command()(check.check)
app.command("list")(listing.list_things)
app.command()(rules.rules)
app.command()(odds.odds)
app.command()(sim.sim)


@app.callback(invoke_without_command=True)
def title(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Mecha tactics in the terminal. With no command, opens the title screen."""
    if version:
        print(f"ggg {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from ggg_tui.ui.app import Game

        Game().launch()


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # A name may be in a script that the locale lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="ggg")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(error.status)
