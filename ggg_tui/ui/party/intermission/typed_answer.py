"""The screen that takes a typed answer in an Intermission: the faces of real dice, or a number."""

from collections.abc import Callable, Iterator

from textual.app import ComposeResult

from ggg_tui.common.faces import MAX_LINE
from ggg_tui.party.intermission.session import Intermission
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line, fit, ruled, text
from ggg_tui.ui.kit.text_box import TextBox, TextScreen
from ggg_tui.ui.party.intermission.view import View, undone


class TypedAnswer(TextScreen):
    """It stays open for as long as the session's prompts want a line."""

    def __init__(self, session: Intermission, news: str = "") -> None:
        super().__init__()
        self._session, self._view, self.news = session, View(self, session), news
        self._input = TextBox(max_length=MAX_LINE, compact=True)

    def body(self) -> ComposeResult:
        view = self._view
        yield from (view.heading, view.log, Panel(self._question, id="asked"), self._input)
        yield view.people

    def redraw(self) -> None:
        if self._session.prompt and (line := self._session.prompt.line):
            self._input.placeholder = line.if_blank
        self._view.lay_out()
        super().redraw()

    def _question(self, width: int, height: int) -> Iterator[Line]:
        if (prompt := self._session.prompt) and prompt.line:
            yield fit(ruled(prompt.title, width), width)
            yield text(prompt.line.words, "strong")

    def commands(self) -> Commands:
        confirm, back = (
            Command(self._confirm, "confirm"),
            Command(self._undo, "undo a step", final=True),
        )
        return super().commands() | {"confirm": confirm, "back": back}

    def _confirm(self) -> None:
        if self._wants_a_line:  # Enter may have been typed ahead.
            self._session.answer(self._input.value)
            self._input.clear()

    def _undo(self) -> None:
        self.news = undone(self._session.undo())
        self._input.clear()

    @property
    def _wants_a_line(self) -> bool:
        return bool(self._session.prompt and self._session.prompt.line)

    def respond(self, act: Callable[[], object]) -> None:
        super().respond(act)
        if self.is_active and not self._wants_a_line:
            self.close_and(self._hand_over)

    def _hand_over(self, behind: GameScreen) -> None:
        behind.news, behind.error = self.news, self.error
