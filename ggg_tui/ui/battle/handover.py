"""The screen that hides everything while the keyboard passes between seats that have secrets."""

from collections.abc import Callable, Iterator

from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line, centred, ruled, text


class Handover(GameScreen):
    def __init__(
        self,
        badge: Text,
        ready: Callable[[], object],
        may_decline: bool = False,
        *,
        closes_first: bool = False,
    ) -> None:
        """`ready` is called behind this screen, or with `closes_first` once it is gone."""
        super().__init__()
        self._closes_first = closes_first
        self._badge = badge
        self._ready = ready
        self._may_decline = may_decline

    def body(self) -> ComposeResult:
        yield Panel(self._notice, id="question")

    def commands(self) -> Commands:
        leave = {"quit": Command(self.game.back_to_base, "leave")}
        return {
            "confirm": Command(self._confirm, "ready"),
            **(super().commands() if self._may_decline else leave),
        }

    def _confirm(self) -> None:
        if self._closes_first:
            self.close_and(lambda _: self._ready())
        else:
            self._ready()
            self.game.back()

    def _notice(self, width: int, height: int) -> Iterator[Line]:
        # It never says why: whether a Turn or a reaction is waiting may itself be a secret.
        yield from (ruled("", width), "")
        yield centred(Text.assemble(("Pass the keyboard to ", "strong"), self._badge), width)
        yield ""
        yield centred(text("The GM's sheets are for the GM's eyes alone.", "faint"), width)
        yield centred(text("Press Enter when the right people are looking.", "faint"), width)
        yield from ("", ruled("", width))
