"""Saving a unit and exporting its sheet, with the questions that come first."""

from itertools import count
from pathlib import Path

from ggg_tui.builder.workbench import Workbench
from ggg_tui.common.names import printable
from ggg_tui.data import files, library
from ggg_tui.data.content import Content
from ggg_tui.data.pack import is_shipped
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.ui.hangar.printing import MARKDOWN, ask_to_export
from ggg_tui.ui.kit.question import TextQuestion, ask_for_a_path
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.paper.pages import UnitPage


class Saving:
    """Saves and exports a workbench's unit. The result goes in the screen's `news`."""

    def __init__(self, screen: GameScreen, bench: Workbench) -> None:
        self._screen, self._bench = screen, bench

    def save(self) -> None:
        """Save the unit. If it would take another unit's name, ask for a new one first."""
        bench = self._bench
        document, name = bench.document, bench.draft.sheet.name
        is_new_name = not (document.path and document.text) or name != document.draft.sheet.name
        others = is_new_name and library.files_with_same_name(bench.content, name, bench.usual_path)
        if others:
            self._ask_for_a_name(name, others[0])
        else:
            self._choose_the_file()

    def _ask_for_a_name(self, name: str, other: Path) -> None:
        def accept(typed: str) -> None:
            self._bench.change(self._bench.draft.with_name(typed))
            self._screen.call_later(self._screen.respond, self._choose_the_file)

        shipped = is_shipped(self._bench.content, other)
        holder = "A shipped unit" if shipped else printable(other.name)
        words = (
            f"{holder} has the name {name} already. Give this one its own, "
            "so that commands and operations can tell them apart."
        )
        free_name = _free_name(self._bench.content, name)
        self._screen.app.push_screen(TextQuestion("Save as", words, accept, free_name, MAX_NAME))

    def _choose_the_file(self) -> None:
        document, path = self._bench.document, self._bench.usual_path
        name, was = self._bench.draft.sheet.name, document.draft.sheet.name
        choice = "Give another name, or keep this one to replace it."
        if document.path and document.text and name != was:
            words = f"{path.name} holds {was}. Save beside it, or give that name to replace it."
            path = path.with_name(f"{files.stem_for(name)}.toml")
        elif document.would_overwrite(path):
            words = f"{path.name} holds other work. {choice}"
        elif files.is_read_only(path):
            words = f"{path.name} is read-only. {choice}"
        else:
            self._save_as(path, False)
            return
        self._screen.app.push_screen(ask_for_a_path("Save", printable(words), path, self._save_as))

    def _save_as(self, path: Path, agreed: bool) -> None:
        self._bench.save(path, agreed=agreed)
        build, news = self._bench.draft.build, [printable(f"Saved as {path}")]
        if library.files_with_same_name(self._bench.content, build.sheet.name, path):
            full = f"{build.sheet.name} ({path.name})"
            news.append(printable(f'Another unit has its name, so commands know it as "{full}".'))
        if not build.legal:
            news.append("It cannot be played until it keeps the build rules.")
        self._screen.news = "\n".join(news)

    def export(self) -> None:
        page = UnitPage(self._bench.content, self._bench.draft.build)
        ask_to_export(self._screen, page.build.sheet.name, MARKDOWN, lambda: [page])


def _free_name(content: Content, name: str) -> str:
    index = library.unit_index(content)
    names = (f"{name[: MAX_NAME - 8]} Mk {number}" for number in count(2))
    return next(each for each in names if not index.meanings(each))
