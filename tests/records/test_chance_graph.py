from functools import cache

from ggg_tui.records import save_format
from ggg_tui.records.chance_graph import MARGIN, ChanceGraph
from ggg_tui.records.replay import Replay
from ggg_tui.records.save_index import find_save


@cache
def replay():
    return Replay(save_format.load(find_save("Maxwell Falls")).record)


def graph(chances, marks=None):
    """A graph of three rows with one column for each moment."""
    return ChanceGraph(replay(), chances, MARGIN + replay().last + 1, 3, marks)


def column(lines, x):
    return "".join(line.plain[MARGIN + x] for line in lines)[:3]


def test_the_chance_fills_a_column_from_below_and_an_unknown_one_leaves_it_empty():
    lines = list(graph([0, 1 / 6, 0.5, 5 / 6, 1]).lines())
    assert [column(lines, x) for x in range(6)] == [" ┄ ", "┆┄▄", " ▄█", "▄┄█", "█┄█", " ┄ "]


def test_marks_lie_just_above_the_curve_and_the_cursor_reads_the_chance():
    drawn = graph([1 / 6, 1, 0.37], {0: "1", 1: "2"})
    lines = list(drawn.lines(2))
    assert [column(lines, x) for x in range(3)] == [" 1▄", "2┄█", "│││"]
    assert lines[-1].plain.startswith(" 37% ")


def test_a_click_finds_the_sign_under_it_where_many_moments_share_a_column():
    narrow = ChanceGraph(replay(), [], MARGIN + 8, 3, {3: "1"})
    *rows, axis = (line.plain for line in narrow.lines())
    assert narrow.moment_at(max(row.find("1", MARGIN) for row in rows)) == 3
    assert narrow.moment_at(axis.rindex("X")) == replay().highlights[-1].moment
