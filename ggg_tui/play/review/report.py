"""A review as plain text."""

from collections.abc import Iterator
from textwrap import wrap

from rich.cells import cell_len

from ggg_tui.common.columns import table
from ggg_tui.play.review.findings import Review
from ggg_tui.play.review.words import edits_text, points, sentence, unexplained_text
from ggg_tui.records.attack_text import percent
from ggg_tui.records.chance_graph import ChanceGraph
from ggg_tui.records.outcome_text import ending_text, winner_text
from ggg_tui.records.record import Record
from ggg_tui.records.replay import Replay
from ggg_tui.rules.setup import Side

WIDTH, GRAPH_HEIGHT = 78, 7


def report(record: Record, review: Review) -> Iterator[str]:
    setup, final = record.setup, record.latest
    yield from (setup.name, "=" * cell_len(setup.name))
    if final.outcome:
        yield f"{winner_text(final.outcome, setup)} {ending_text(final.outcome, setup)}"
    else:
        yield f"Unfinished, in Round {final.round}."
    if review.chance:
        yield from _graph(record, review)
        yield from _shares(review)
        yield from _moments(review)
    heading = "What decided it" if final.outcome else "What has counted so far"
    for title, lines in (heading, review.decided_by), ("Left out", review.left_out):
        yield from ("", title) if lines else ()
        for line in lines:
            yield from _wrapped("- ", line)


def _wrapped(label: str, words: str) -> list[str]:
    return wrap(words, WIDTH, initial_indent=label, subsequent_indent=" " * len(label))


def _graph(record: Record, review: Review) -> Iterator[str]:
    steps, chances = [p.step for p in review.chance], [p.squad for p in review.chance]
    marks = {steps.index(each.step): str(n) for n, each in enumerate(review.moments, 1)}
    change = f"from {percent(chances[0])} to {percent(chances[-1])}"
    yield from ("", sentence(f"{record.setup.name_of(Side.SQUAD)}'s chance went {change}"))
    graph = ChanceGraph(Replay(record), chances, WIDTH, GRAPH_HEIGHT, marks, in_colour=False)
    yield from (line.plain.rstrip() for line in graph.lines())


def _shares(review: Review) -> Iterator[str]:
    rows = [("Points of that chance", "Luck", "Play")]
    for side in review.sides:
        seats = [seat for seat in review.seats if seat.side is side.side]
        name = sentence(side.name).removesuffix(".")
        rows.append((name, points(side.luck), points(side.play)))
        if len(seats) > 1:
            rows += ((f"  {seat.name}", points(seat.luck), points(seat.play)) for seat in seats)
    rows.append(("In all", points(review.luck), points(review.play)))
    yield ""
    yield from table([(name, luck.rjust(4), play.rjust(4)) for name, luck, play in rows])
    yield from _wrapped("", edits_text(review.edits))
    yield from _wrapped("", unexplained_text(review.unexplained))


def _moments(review: Review) -> Iterator[str]:
    for number, each in enumerate(review.moments, 1):
        yield ""
        swing = f" ({points(each.swing)})" if each.has_clear_swing else ""
        yield f"{number}. {each.kind.capitalize()} in Round {each.round}{swing}"
        yield from _wrapped("   ", each.text)
        yield from _wrapped("   Better: ", each.better)
    if review.remarks:
        yield ""
        yield from _wrapped("", " ".join(review.remarks))
