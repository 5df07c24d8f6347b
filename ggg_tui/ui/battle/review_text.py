"""A review in words and bars."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.text import Text

from ggg_tui.gm.chance import change_for
from ggg_tui.rules.setup import Side
from ggg_tui.ui.kit.text import Line, fit, ruled, text, wrapped

if TYPE_CHECKING:
    from ggg_tui.play.review.findings import KeyMoment, Review, Share

LEAST_CAUSE = 0.1  # A change in the chance that is too small to be called the cause of a result.
LONGEST_BAR = 0.5  # The change that fills a bar.
FIGURE_WIDTH, MOST_BAR_CELLS = 5, 25


def _points(change: float) -> Text:
    points = round(100 * change)
    return text(f"{points:+}", "good" if points > 0 else "bad") if points else text("0", "faint")


def _bar(change: float, width: int) -> Text:
    """A change in points, and a bar of its size."""
    figure, cells = _points(change), min(MOST_BAR_CELLS, width - FIGURE_WIDTH)
    filled = min(cells, round(cells * abs(change) / LONGEST_BAR))
    bar = ("■" * filled, figure.style), ("·" * (cells - filled), "line")
    return Text.assemble(" " * (FIGURE_WIDTH - 1 - len(figure)), figure, " ", *bar)


def main_cause(review: Review, side: Side, whose: str, width: int) -> Iterator[Text]:
    """Four lines on whether the dice or a side's orders did more. `whose` may be "your"."""
    play = {share.side: change_for(side, share.play) for share in review.sides}
    luck, orders = change_for(side, review.luck), play.get(side, 0.0)
    unexplained, edits = (change_for(side, each) for each in (review.unexplained, review.edits))
    first, last = (change_for(side, review.chance[at].squad - 0.5) for at in (0, -1))
    direction = 1 if (last or -first) > 0 else -1  # A draw goes by the way that the chance moved.
    causes = {
        "It was mostly the dice.": luck,
        f"It was mostly {whose} orders.": orders,
        "It was mostly the foe's orders.": play.get(side.other, 0.0),
        f"It was mostly the odds of {first + 0.5:.0%}.": first,
        "It was mostly the GM's edits.": edits,
        "Most of the change is unexplained.": unexplained,
    }
    weights = {words: max(0, direction * change) for words, change in causes.items()}
    cause = max(weights, key=weights.__getitem__)
    is_clear = weights[cause] >= max(LEAST_CAUSE, sum(weights.values()) / 2)
    yield text(cause if is_clear else "There was no one main cause.", "strong")
    bars = {"The dice": luck, f"{whose.capitalize()} orders": orders, "Unexplained": unexplained}
    if abs(edits) > abs(unexplained):
        del bars["Unexplained"]
        bars["GM's edits"] = edits
    label_width = max(map(len, bars)) + 1
    for label, change in bars.items():
        yield Text.assemble(fit(label, label_width), _bar(change, width - label_width))


def key_moment(place: int, moment: KeyMoment, side: Side, width: int) -> Iterator[Text]:
    """A key moment under its number, with the better order if there was one."""
    when = text(f"Round {moment.round}, {moment.kind}", "heading")
    if moment.has_clear_swing:
        when = Text.assemble(when, " ", _points(change_for(side, moment.swing)))
    words = Text.assemble(when, "  ", moment.text)
    better = [text(f"Better: {moment.better}", "good")] if moment.better else []
    number = text(f" {place + 1} ", "badge.acting")
    for row, line in enumerate(wrapped([words, *better], width - len(number) - 1)):
        yield Text.assemble(" " * len(number) if row else number, " ", line)


def luck_and_play(review: Review, side: Side, width: int) -> Iterator[Line]:
    """What each side did to this one's chance, and each seat of a side that has several."""
    from ggg_tui.play.review import words  # A battle opens sooner without it.

    name_width = min(28, width // 3)
    column = min(FIGURE_WIDTH + MOST_BAR_CELLS + 2, (width - name_width) // 2)

    def line(name: Text, share: Share) -> Text:
        bars = (_bar(change_for(side, each), column - 2) for each in (share.luck, share.play))
        return Text.assemble(fit(name, name_width), *(fit(bar, column) for bar in bars))

    own = next(each.name for each in review.sides if each.side is side)
    yield ruled(Text.assemble("Luck and play", (f": in points of {own}'s chance", "faint")), width)
    yield text(f"{'':{name_width}}{'Luck: its own dice':{column}}Play: its orders", "faint")
    for whole in review.sides:
        seats = [seat for seat in review.seats if seat.side is whole.side]
        only = f" ({seats[0].name})" if len(seats) == 1 else ""
        yield line(
            Text.assemble((whole.name[:1].upper() + whole.name[1:], str(whole.side)), only), whole
        )
        yield from (line(text(f"  {seat.name}"), seat) for seat in seats if not only)
    rough = "Play is a rough comparison with the veteran AI's orders and reactions."
    edits = words.edits_text(change_for(side, review.edits))
    rest = words.unexplained_text(change_for(side, review.unexplained))
    yield text(" ".join(filter(None, (rough, edits, rest))), "faint")
