"""A screen for text of several lines: a briefing, or a whole file."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from textual.app import ComposeResult
from textual.widgets import TextArea

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from ggg_tui.data.reading import BOM
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, brief, row, text
from ggg_tui.ui.kit.text_box import TextScreen


class _Area(TextArea):
    """Textual's `TextArea`, made to work with a player's own keys."""

    def check_consume_key(self, key: str, character: str | None = None) -> bool:
        return False  # As for a `TextBox`.


def _shown(words: str) -> str:
    """The text with nothing in it that could control the terminal."""
    return re.sub(r"[^\t\r\n]+", lambda run: printable(run[0]), words.removeprefix(BOM))


class TextEditor(TextScreen):
    """Edits text, and gives it to `accept` on leaving. If that refuses it, the screen stays.

    `keep` is given the text after each change, and None once the screen is left.
    """

    def __init__(
        self,
        heading: str,
        words: str,
        accept: Callable[[str], object],
        keep: Callable[[str | None], object] = lambda _: None,
        is_file: bool = False,
    ) -> None:
        super().__init__()
        self._heading, self._accept, self._keep = heading, accept, keep
        self._bom = BOM if words.startswith(BOM) else ""
        self._area = _Area(_shown(words), compact=True, show_line_numbers=is_file)
        self._area.cursor_blink = False
        self._first = self._area.text
        self._refused: str | None = None  # The text that `accept` last refused.

    def body(self) -> ComposeResult:
        yield from (Panel(self._headline, id="heading"), self._area)

    def _headline(self, width: int, height: int) -> Iterator[Line]:
        yield row(text(self._heading, "heading"), text("Enter starts a new line", "faint"), width)

    def show_mistake(self, error: InputError) -> None:
        """Show a refusal, and go to the line that it names."""
        self.error, self._refused = brief(error), self._area.text
        if line := re.search(r"\bline (\d+)", self.error):
            self.call_after_refresh(self._area.move_cursor, (int(line[1]) - 1, 0), center=True)

    def on_text_area_changed(self) -> None:
        if self.is_active:
            with suppress(InputError):  # Its mistakes are told when it is finished.
                self._keep(self._bom + self._area.text)

    def _close(self) -> None:
        self._keep(None)
        self.game.back()

    def commands(self) -> Commands:
        finishing = dict.fromkeys(("save", "quit"), Command(self._finish))
        return super().commands() | finishing | {"back": Command(self._finish, "done")}

    def _finish(self) -> None:
        typed = self._area.text
        if typed == self._refused:
            words = "The text still has a mistake, so it cannot be kept. Your typing will be lost."
            self.app.push_screen(Question("Give it up?", words, "give up", self._close))
            return
        try:
            if typed != self._first:
                self._accept(self._bom + typed)
        except InputError as error:
            self.show_mistake(error)
        else:
            self._close()
