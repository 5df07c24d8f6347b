"""The base of the screens that show how hard a battle is."""

import asyncio
from collections.abc import Iterable
from contextlib import aclosing, suppress

from rich.text import Text
from textual import work
from textual.timer import Timer

from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.background import in_background
from ggg_tui.play.difficulty import Encounter, difficulty, measure, remember
from ggg_tui.rules.setup import intents_word
from ggg_tui.ui.kit.screen import GameScreen

PAUSE = 0.3  # The seconds without a key before a measurement starts.
_WORKERS = "difficulty"


class RatedScreen(GameScreen):
    """Shows difficulties, and measures the unrated ones in the background while it is on top."""

    _idle_timer: Timer | None = None
    _measuring: Encounter | None = None
    _failed: frozenset[Encounter] = frozenset()

    def encounters(self) -> Iterable[Encounter]:
        """The encounters whose difficulty the screen shows, in the order to measure them."""
        raise NotImplementedError

    def difficulty_changed(self) -> None:
        self.redraw()

    def trials_note(self, encounter: Encounter) -> str:
        """How far the measuring of an unrated encounter has come."""
        if encounter in self._failed:
            return "its trial battles could not be played"
        return f"{difficulty(encounter).battles} trials so far"

    def odds_line(self, encounter: Encounter) -> Text:
        """The line that gives an encounter's difficulty, and what it rests on."""
        result = difficulty(encounter)
        wins = f"the {DEFAULT_LEVEL} AI wins about {result.share:.0%}" if result.rated else ""
        basis = wins or self.trials_note(encounter)
        mode = f" with {intents_word(encounter.setup.open_intents)} intents"
        below = (f"\n{'':7}{basis}", "faint")
        return Text.assemble(("Odds   ", "faint"), (result.grade, "strong"), mode, below)

    def redraw(self) -> None:
        super().redraw()
        if self.is_mounted and self.game.works_in_background:
            if self._idle_timer:
                self._idle_timer.stop()
            self._idle_timer = self.set_timer(PAUSE, self._measure_next)

    def on_screen_suspend(self) -> None:
        self._measure_next()

    def _measure_next(self) -> None:
        """Measure the first unrated encounter, and stop measuring any other."""
        shown = self.encounters() if self.is_active else ()
        unrated = (e for e in shown if e not in self._failed and not difficulty(e).rated)
        wanted = next(unrated, None)
        if wanted != self._measuring:
            self._measuring = wanted
            self.workers.cancel_group(self, _WORKERS)
            if wanted:
                self._measure(wanted)

    @work(group=_WORKERS)
    async def _measure(self, encounter: Encounter) -> None:
        with suppress(OSError):  # No process could be started.
            async with aclosing(
                in_background(measure, encounter, difficulty(encounter), 1)
            ) as totals:
                async for total in totals:
                    await asyncio.to_thread(remember, encounter, total)
                    self.difficulty_changed()
        if not difficulty(encounter).rated:
            self._failed |= {encounter}
        self.difficulty_changed()
