from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable

from ggg_tui.builder.workbench import Workbench
from ggg_tui.data.content import Content
from ggg_tui.ui.hangar.screen import Hangar


def declare(parser: ArgumentParser) -> None:
    help = "A unit's name or .toml file. It may be a new file."
    parser.add_argument("file", metavar="FILE", nargs="?", help=help)


def run(content: Content, file: str | None) -> Callable[[], Hangar]:
    bench = Workbench(content) if file is None else Workbench.open(content, file)
    return lambda: Hangar(bench)
