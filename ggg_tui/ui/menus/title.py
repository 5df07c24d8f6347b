"""The title screen."""

from collections.abc import Iterator, Mapping
from functools import partial
from glob import escape

from textual.app import ComposeResult
from textual.containers import Horizontal

from ggg_tui import __version__
from ggg_tui.data.paths import RESULTS_FILE, home, packs_folder
from ggg_tui.records.crash_report import Files, texts
from ggg_tui.records.folder import SUFFIX
from ggg_tui.season.storage.bookmark import Bookmark, bookmarks
from ggg_tui.season.storage.folders import RUN_FILE
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, centred, text
from ggg_tui.ui.menus.banner import banner


class Title(Chooser):
    """The title screen. `routes` has a summary of each route on its menu, by name."""

    def __init__(self, routes: Mapping[str, str], starts_covered: bool) -> None:
        super().__init__()
        self._routes = routes
        self._covered = starts_covered
        self._unfinished: Bookmark | None = None
        self._packs_checked = False

    def on_screen_resume(self) -> None:
        if self._covered:
            self._covered = False  # A command's screen is about to open, and has begun its own log.
        elif self.is_active:
            self.game.forget_content()
            self._unfinished, self.menu.cursor = next(bookmarks(), None), 0
            results = texts(home(), RESULTS_FILE)  # Read now, since a win adds to it.
            self.game.restart_input_log([], lambda: results | self._unfinished_files())
            if not self._packs_checked and any(packs_folder().glob("[!.]*")):
                self._packs_checked = True
                self.call_after_refresh(self._report_broken_packs)

    def _report_broken_packs(self) -> None:
        """Show why a pack is set aside. This loads the engine, so it waits for the first draw."""
        from ggg_tui.data.pack import broken_packs

        if broken := broken_packs(self.content):
            self.error = self.error or broken[0].notice
            self.redraw()

    def _unfinished_files(self) -> Files:
        """The save that Continue opens. Without it, a crash report's keys pick other lines."""
        if self._unfinished is None:
            return {}
        name = escape(self._unfinished.path.relative_to(home()).as_posix())
        return texts(home(), name, f"{name}/{RUN_FILE}", f"{name}/episode-*/*{SUFFIX}")

    def body(self) -> ComposeResult:
        yield Panel(banner, id="logo")
        with Horizontal(id="menu-row"):
            yield Panel(self.menu.lines, id="choices")
        yield Panel(self._credit, id="blurb")

    def items(self) -> Iterator[Item]:
        if save := self._unfinished:
            yield Item("Continue", self.game.resume, text(save.where, "faint"))
        for name, words in self._routes.items():
            yield Item(name, partial(self.game.open_route, name), text(words, "faint"))
        yield Item("Quit", self._quit)

    def commands(self) -> Commands:
        commands = super().commands()
        del commands["back"]
        return commands | {"quit": Command(self._quit, "quit")}

    def _quit(self) -> None:
        self.call_next(self.app.action_quit)

    def _credit(self, width: int, height: int) -> Iterator[Line]:
        credit = f"An unofficial adaptation of TK-31's tabletop game  ·  v{__version__}"
        yield from [""] * (height // 2)
        yield centred(text(credit, "faint"), width)
