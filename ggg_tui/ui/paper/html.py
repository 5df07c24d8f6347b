"""Writes pages as one HTML file that needs no other."""

from collections.abc import Sequence

from attrs import asdict

from ggg_tui.data import codex, printout
from ggg_tui.rules.grid import COLUMNS
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.ui.paper import drawings
from ggg_tui.ui.paper.pages import GmPage, Page, PartyPage, PlayersPage, UnitPage, placing

_TEMPLATES = {UnitPage: "unit", PartyPage: "party", PlayersPage: "players", GmPage: "gm"}


def html(pages: Sequence[Page]) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        printout=printout,
        drawings=drawings,
        asdict=asdict,
        placing=placing,
        COLUMNS=COLUMNS,
        MAIMABLE=MAIMABLE,
        codex=codex,
    )
    first = pages[0]
    return environment.get_template("document.html").render(
        title=first.build.sheet.name if isinstance(first, UnitPage) else first.name,
        pages=[(f"{_TEMPLATES[type(page)]}.html", page) for page in pages],
    )
