"""The page of a battle's review: the graph, the key moments, and luck against play."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from ggg_tui.common.names import printable
from ggg_tui.play.playable import why_unplayable
from ggg_tui.rules.setup import Side
from ggg_tui.ui.battle import review_text
from ggg_tui.ui.battle.live_review import LiveReview
from ggg_tui.ui.battle.retry import Retry
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.text import Line, clickable, ruled, text, wrapped

LEAST_GRAPH_ROWS = 6
FRAME_ROWS, MARGINS = 10, 4  # The rows and the columns that hold neither the graph nor the text.


class ReviewPage(Page):
    """The page of a review. A number tries again from a key moment, and a click calls `watch`."""

    help_topic = "After a battle"

    def __init__(
        self,
        heading: str,
        live: LiveReview,
        viewer: str,
        watch: Callable[[int], object],
        in_season: bool,
    ) -> None:
        super().__init__(f"{heading}: {live.record.setup.name}", self.report)
        self.live, self.viewer, self.in_season = live, viewer, in_season
        self._watch = watch
        setup = live.record.setup  # A party's GM reads the review out to its players.
        self._side = setup.side_of(viewer) if viewer and not setup.party else Side.SQUAD

    def on_mount(self) -> None:
        self.call_after_refresh(lambda: self.run_worker(self.work_out_review()))

    def on_resize(self) -> None:
        # An even number of rows, so that those above the axis have a middle one.
        self.panels["graph"].styles.height = max(LEAST_GRAPH_ROWS, self.graph_room() // 2 * 2)

    def graph_room(self) -> int:
        """The rows that the graph may take: those that the text leaves."""
        width = self.size.width - MARGINS
        return self.size.height - FRAME_ROWS - len(list(wrapped(self.report(width), width)))

    async def work_out_review(self) -> None:
        await self.live.work(self.game.idle_work, self._show_review)

    def _show_review(self) -> None:
        self.on_resize()
        self._scroll.redraw()
        self.redraw()

    def body(self) -> ComposeResult:
        heading, report = super().body()
        yield heading
        yield Panel(self.verdict, id="verdict")
        yield Panel(self._graph_title, id="graph-title")
        yield Panel(self._graph, id="graph")
        yield from self.under_graph(report)

    def under_graph(self, report: Widget) -> ComposeResult:
        yield report

    def pick(self, place: int) -> None:
        if place < len(self.live.positions):
            retry = Retry(self.game, self.live.replay, self.live.positions[place], self.viewer)
            self.leave(partial(retry.begin, self.in_season))

    def leave(self, go: Callable[[], object]) -> None:
        go()

    def clicked(self, event: events.Click) -> None:
        region = self.panels["graph"].content_region
        if region.contains_point(event.screen_offset):
            self._watch(self.live.graph(*region.size).moment_at(event.screen_x - region.x))
        else:
            super().clicked(event)

    def _graph_title(self, width: int, height: int) -> Iterator[Line]:
        busy = ": still reviewing" if self.live.is_pending else ""
        squad = self.live.record.setup.name_of(Side.SQUAD).capitalize()
        yield ruled(Text.assemble(f"{squad}'s chance to win", (busy, "faint")), width)

    def _graph(self, width: int, height: int) -> Iterable[Line]:
        is_waiting = self.live.is_pending and not self.live.review
        return () if is_waiting else self.live.graph(width, height).lines()

    def verdict(self, width: int, height: int) -> Iterable[Line]:
        """Whether it was the dice or the orders, once that is known."""
        live, setup = self.live, self.live.record.setup
        if not (live.review and live.review.sides):
            return [text("Was it the dice, or the orders?", "faint")] if live.is_pending else []
        sides = {setup.side_of(seat.id) for seat in live.record.first_seats if not seat.ai}
        whose = "your" if sides == {self._side} else f"{setup.name_of(self._side)}'s"
        return review_text.main_cause(live.review, self._side, whose, width)

    def report(self, width: int) -> Iterator[Line]:
        """The sections of the review that are ready."""
        review, gap = self.live.review, [""] if self.wide else []
        if failure := self.live.failure:
            cause = printable(f"{type(failure).__name__}: {failure}")
            yield text(f"The review has stopped, and nothing else is harmed. {cause}", "notice")
        if review is None:
            return
        is_over = self.live.record.latest.outcome is not None
        if review.decided_by:
            yield ruled("What decided it" if is_over else "What has counted so far", width)
            yield from review.decided_by if self.wide else [" ".join(review.decided_by)]
            yield from gap
        if review.moments:
            yield ruled(Text.assemble("Key moments", (self._how_to_retry(), "faint")), width)
            for place, moment in enumerate(review.moments):
                first, *rest = review_text.key_moment(place, moment, self._side, width)
                yield from (clickable(first[:3], item=place) + first[3:], *rest)
        yield from review.remarks
        if review.moments or review.remarks:
            yield from gap
        if review.sides:
            yield from review_text.luck_and_play(review, self._side, width)
        yield from (text(words, "notice") for words in review.left_out)
        yield ""

    def _how_to_retry(self) -> str:
        if why_unplayable(self.content, self.live.record):
            return ""
        if self.in_season:
            return ": press a number to practise from there. The Season stays"
        return ": press a number to try again from there"
