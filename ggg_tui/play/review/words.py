"""The small pieces of a review's sentences."""

from collections.abc import Sequence

from ggg_tui.records.sentences import listed


def joined(items: Sequence[str]) -> str:
    return listed(items).plain


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def points(change: float) -> str:
    """A change in the chance as signed percentage points."""
    return f"{round(100 * change):+}" if round(100 * change) else "0"


def edits_text(change: float) -> str:
    return f"The GM's edits account for {points(change)}." if round(100 * change) else ""


def unexplained_text(change: float) -> str:
    """What to make of the change in the chance that is neither measured luck nor play."""
    if not round(100 * change):
        return ""
    return (
        f"The other {points(change)} is unexplained, and is counted against nobody. "
        "The chance is an estimate, and corrects itself as a battle goes on."
    )
