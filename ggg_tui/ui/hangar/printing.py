"""The question that writes sheets to a file, as Markdown or as a page for printing."""

from collections.abc import Callable
from pathlib import Path

from ggg_tui.common.names import printable
from ggg_tui.data import files
from ggg_tui.ui.kit.question import ask_for_a_path
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.paper.html import html
from ggg_tui.ui.paper.markdown import markdown
from ggg_tui.ui.paper.pages import Page

MARKDOWN, HTML = ".md", ".html"
_WRITERS = {MARKDOWN: markdown, HTML: html, ".htm": html}


def ask_to_export(
    screen: GameScreen, name: str, suffix: str, pages: Callable[[], list[Page]]
) -> None:
    """Ask for a file, and write the pages in the form that its name calls for."""

    def write(path: Path, agreed: bool) -> None:
        text = _WRITERS[path.suffix.lower()](pages())
        if agreed:
            files.replace(path, text, even_read_only=True)
        else:
            files.create(path, text)
        screen.news = printable(f"Exported to {path.resolve()}")

    words = f"End the name in {MARKDOWN} for Markdown, or in {HTML} to print from a browser."
    usual = Path(files.stem_for(name) + suffix)
    screen.app.push_screen(ask_for_a_path("Export", words, usual, write, *_WRITERS))
