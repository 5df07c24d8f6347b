"""A battle's review while it is being worked out, for the screens that show it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING

from ggg_tui.data.content import Content
from ggg_tui.records.chance_graph import ChanceGraph
from ggg_tui.records.record import Record
from ggg_tui.records.replay import Replay
from ggg_tui.ui.kit.idle_work import IdleWork

if TYPE_CHECKING:
    from ggg_tui.play.review.findings import KeyMoment, Review

REDRAW_GAP = 0.15  # The least seconds between two drawings of a review that is growing.


class LiveReview:
    """As much of a review as there is so far. Screens that share one share the work."""

    def __init__(self, content: Content, record: Record) -> None:
        self.content, self.record = content, record
        self.review: Review | None = None
        self.failure: Exception | None = None  # The error that stopped the work.
        self.positions: list[int] = []  # Of the key moments, in the replay.
        self._graphs: dict[tuple[int, int], ChanceGraph] = {}

    @cached_property
    def replay(self) -> Replay:
        return Replay(self.record)

    @cached_property
    def _steps(self) -> Iterator[Review]:
        from ggg_tui.play.review import review_in_steps  # A battle opens sooner without it.

        return review_in_steps(self.content, self.record)

    @property
    def is_pending(self) -> bool:
        return not (self.failure or (self.review and self.review.complete))

    async def work(self, idle: IdleWork, show: Callable[[], object]) -> None:
        """Work on the review between keys until it is done, and call `show` as it grows."""
        shown, due = self.review, 0.0
        while self.is_pending:
            await idle.pause()
            self._step()
            if not self.is_pending or (self.review is not shown and monotonic() >= due):
                show()
                shown, due = self.review, monotonic() + REDRAW_GAP

    def _step(self) -> None:
        try:
            review = next(self._steps) if self.is_pending else self.review
            if review and review is not self.review:
                index = {point.step: index for index, point in enumerate(review.chance)}
                self.positions = [index[each.step] for each in review.moments]
                self.review, self._graphs = review, {}
        except Exception as error:  # The battle is saved, and the rest of the screen still works.
            self.failure = error

    def moments_at(self, position: int) -> Iterator[tuple[int, KeyMoment]]:
        """The key moments at a position in the replay, each with its place in the review."""
        moments = enumerate(self.review.moments if self.review else ())
        return ((place, each) for place, each in moments if self.positions[place] == position)

    def graph(self, width: int, height: int) -> ChanceGraph:
        """The graph for a panel of this size."""
        if (width, height) not in self._graphs:
            chances = [point.squad for point in self.review.chance] if self.review else []
            marks = {at: str(self.positions.index(at) + 1) for at in self.positions}
            self._graphs[width, height] = ChanceGraph(
                self.replay, chances, width, height - 1, marks
            )
        return self._graphs[width, height]
