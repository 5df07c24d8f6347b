"""One question that fills the screen: a line of text to type, or a yes to give."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from textual.app import ComposeResult

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from ggg_tui.data import files
from ggg_tui.data.paths import typed_path
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import ruled, wrapped
from ggg_tui.ui.kit.text_box import TextBox, TextScreen

MAX_PATH, MAX_SEED = 1000, 12


class Question(GameScreen):
    """Asks yes or no. On a yes it closes, and then calls `act`."""

    def __init__(self, heading: str, words: str, verb: str, act: Callable[[], object]) -> None:
        super().__init__()
        self._heading = heading
        self._words = words
        self.answers = {"confirm": Command(act, verb)}  # More may be added, by their commands.

    def body(self) -> ComposeResult:
        yield Panel(
            lambda width, _: [ruled(self._heading, width), *wrapped([self._words], width)],
            id="question",
        )

    def commands(self) -> Commands:
        def closing(answer: Command) -> Command:
            return answer._replace(run=partial(self.close_and, lambda _: answer.run()))

        answers = {name: closing(each) for name, each in self.answers.items()}
        return answers | {"back": Command(self.game.back, "cancel")}


class TextQuestion(TextScreen, Question):
    """Asks for a line of text. If `accept` raises InputError, it stays and shows the reason."""

    def __init__(
        self, heading: str, words: str, accept: Callable[[str], object], value: str, limit: int
    ) -> None:
        super().__init__(heading, words, "", lambda: None)
        self._accept = accept
        self._input = TextBox(value, max_length=limit, compact=True)
        self.asks_for_a_path = limit == MAX_PATH

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._input

    def commands(self) -> Commands:
        return super().commands() | {"confirm": Command(self._confirm, "confirm")}

    def _confirm(self) -> None:
        typed = printable(self._input.value.strip())
        if not typed:
            raise InputError("Type something, or press Esc.")
        self._accept(typed)
        self.game.back()
        # At once, since after a resize it is painted before it hears that it is back.
        cast(GameScreen, self.app.screen).redraw()


def ask_for_a_seed(words: str, seed: int, accept: Callable[[int], object]) -> TextQuestion:
    """A question that takes only a whole number."""

    def read(typed: str) -> None:
        if not typed.isdecimal():
            raise InputError("A seed is a whole number.")
        accept(int(typed))

    return TextQuestion("Seed", words, read, str(seed), MAX_SEED)


def ask_for_a_path(
    title: str, words: str, usual: Path, write: Callable[[Path, bool], None], *suffixes: str
) -> TextQuestion:
    """A question for a file to write. `write` is told whether it may replace what is there.

    The file's name ends as the usual one does, unless it is typed with one of `suffixes`.
    """

    def accept(typed: str) -> None:
        suffix = typed_path(typed).suffix.lower()
        path = files.chosen_path(typed, usual.with_suffix(suffix) if suffix in suffixes else usual)
        if not (path.is_symlink() or path.exists()):
            write(path, False)
            return
        loss = "What it holds will be lost."
        if files.is_read_only(path):
            loss = f"It is read-only. {loss}"
        heading = printable(f"Replace {path.name}?")
        question = Question(heading, loss, "replace", partial(write, path, True))
        asking.app.call_later(asking.app.push_screen, question)

    asking = TextQuestion(title, words, accept, usual.name, MAX_PATH)
    return asking
