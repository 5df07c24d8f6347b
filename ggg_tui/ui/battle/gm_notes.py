"""The page on which a human GM reads a battle's surprises."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from rich.text import Text

from ggg_tui.data.surprise_text import gm_notes
from ggg_tui.records.record import Seat
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.views import knows_surprises
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line, joined, ruled, text

_WARNING = "The next page shows whatever is hidden in this operation, and what sets it off."


def has_a_human_gm(setup: Setup, seats: Sequence[Seat]) -> bool:
    return any(not seat.ai and knows_surprises(setup, setup.side_of(seat.id)) for seat in seats)


def surprises_command(screen: GameScreen, setup: Setup | None) -> Commands:
    """The command that opens the page. It is the same with no surprises, so it tells nothing."""
    if setup is None:
        return {}
    page = screen.opens(Page, "Surprises", partial(_notes, setup))
    ask = screen.opens(Question, "For the GM's eyes only", _WARNING, "show", page)
    return {"details": Command(ask, "GM's surprises", "What is hidden, for the GM alone")}


def _notes(setup: Setup, width: int) -> Iterator[Line]:
    notes = sorted(gm_notes(setup), key=lambda note: note.has_fired)
    for note in notes:
        mark = text("✓ done", "good") if note.has_fired else ""
        yield ruled(
            joined(filter(None, (note.cause, Text(note.title, "strong"), mark)), "  "), width
        )
        yield from (text(f"  {each}", "faint" if note.has_fired else "") for each in note.effects)
        yield ""
    if not notes:
        yield "Nothing is hidden in this operation."


class MissionPage(Page):
    """A battle's objectives. `secrets` is its whole setup, if someone here may read that."""

    def __init__(self, draw: Callable[[int], Iterable[Line]], secrets: Setup | None) -> None:
        super().__init__("Mission", draw)
        self._secrets = secrets

    def commands(self) -> Commands:
        return super().commands() | surprises_command(self, self._secrets)
