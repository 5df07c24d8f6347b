"""The review: why a battle went as it did.

`spans` cuts the record at its checkpoints, and `replaying` and `rerolls` measure each span's luck.
`suspects` compares each answer with the veteran's, and `mistakes` tests the worst by `rollouts`.
"""

from collections import deque
from collections.abc import Iterator

from ggg_tui.data.content import Content
from ggg_tui.play.review.findings import KeyMoment, MomentKind, Point, Review, Share
from ggg_tui.play.review.reviewer import Reviewer
from ggg_tui.records.record import Record

__all__ = ["KeyMoment", "MomentKind", "Point", "Review", "Share", "review", "review_in_steps"]


def review_in_steps(content: Content, record: Record) -> Iterator[Review]:
    """Ever fuller reviews, each after a short piece of work. The last is `complete`."""
    reviewer = Reviewer(content, record)
    return (reviewer.review for _ in reviewer.steps())


def review(content: Content, record: Record) -> Review:
    """The review of a battle. That of an unfinished one rests only on what both sides have seen."""
    return deque(review_in_steps(content, record), maxlen=1)[0]
