"""The spans of a Season, and the counts on a pilot that last for one.

A pilot's count is a `rules.counts.Count` whose owner is a `Span`, so the span's end clears it.
Runs store keys such as `episode:knocked out`, so a label's spelling must not change.
"""

from enum import StrEnum

from ggg_tui.rules.counts import Count, Counts


class Span(StrEnum):
    """A length of time. Its end heals one Layer of Plot Armor (p. 94) and renews limited uses."""

    SCENE = "scene"
    EPISODE = "episode"
    ARC = "arc"

    @property
    def ended(self) -> tuple["Span", ...]:
        """The spans that end when this one does: the shorter ones, and itself."""
        return tuple(Span)[: list(Span).index(self) + 1]


# The counts that several modules share.
RESOURCES_SPENT = Count(Span.EPISODE, "Resources spent")
KNOCKED_OUT = Count(Span.EPISODE, "knocked out")
LEADERSHIP = Count(Span.SCENE, "Leadership")
UNHINDERED = Count(Span.SCENE, "unhindered")
ASSET_CLOSED = Counts[str](Span.ARC)  # By the Asset's name.
