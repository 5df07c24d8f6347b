"""The battle's screens use a large terminal, and their panels keep still."""

from collections import Counter
from functools import partial
from itertools import combinations
from unittest.mock import Mock

import pytest
from attrs import evolve
from rich.segment import Segment
from textual.geometry import Region, Size

from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.play.match import solo_seats
from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.orders import CONCEDE
from ggg_tui.rules.state import Patch
from ggg_tui.rules.turn import Turn
from ggg_tui.ui.battle import cards
from ggg_tui.ui.battle.animation import Frame
from ggg_tui.ui.battle.board import Board
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.layout import arrange
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.battle.tiles import tile_lines
from ggg_tui.ui.menus.briefing import Briefing
from tests.content import CONTENT
from tests.staging import staged, under_fire
from tests.sweeps import sampled_pairs
from tests.ui.player import Player

LARGE_SIZES = (140, 45), (200, 60)
MOST_BLANK = 0.06  # Of the screen, in one rectangle.
LEAST_SIDES = 12, 4  # A narrower or flatter gap is a margin.


def plain(width, height, count):
    """A bare map of this size, with so many Grunts a side."""
    side = [find_unit(CONTENT, "Bravery")] * count
    deploy = tuple(Zone(width // 2 - 2, y) for y in range(height))
    operation = open_field(CONTENT, side[:1], side[:1])
    operation = evolve(operation, field=Field(("." * width,) * height), deploy=deploy)
    return operation.with_sides(side, side).to_setup().with_intents(open=True)


def shipped(name):
    return find_operation(CONTENT, name).to_setup().with_intents(open=True)


SETUPS = {
    "shipped": partial(shipped, "Glory at the Gate"),
    "two units on a small map": partial(plain, 5, 4, 1),
    "forty on a large map": partial(plain, 40, 30, 20),
}


def largest_blank(player):
    """The largest rectangle that shows nothing but the screen's background."""
    background = player.screen.styles.background.rich_color.triplet
    runs, best = [0] * player.screen.size.width, Region()
    for y, line in enumerate(Segment.split_lines(player.segments)):
        cells = ((sign, style.bgcolor) for words, style, _ in line for sign in words)
        for x, (sign, colour) in enumerate(cells):
            runs[x] = runs[x] + 1 if sign == " " and colour.triplet == background else 0
        for rows in {run for run in runs if run >= LEAST_SIDES[1]}:
            start = 0
            for x, run in enumerate([*runs, 0]):
                if run < rows:
                    found = Region(start, y + 1 - rows, x - start, rows)
                    if found.width >= LEAST_SIDES[0] and found.area > best.area:
                        best = found
                    start = x + 1
    return best


def assert_filled(player):
    blank = largest_blank(player)
    assert blank.area <= MOST_BLANK * player.screen.size.area, f"{blank} in\n{player.text}"


def test_a_blank_area_would_be_found():
    with Player(size=LARGE_SIZES[0]) as title, pytest.raises(AssertionError):
        assert_filled(title)


@pytest.mark.parametrize(("name", "size"), sampled_pairs(SETUPS, LARGE_SIZES), ids=str)
def test_no_screen_of_a_battle_has_a_large_blank_area(name, size):
    setup = SETUPS[name]()
    with Player(lambda: Briefing(setup, solo_seats(), 1), size) as player:
        assert_filled(player)
        assert_filled(player.press("enter"))  # Deployment, or the first Turn.
        match = staged(setup, **{setup.starters[0].id: {}})
        player.run(lambda: player.app.push_over_base(BattleScreen(match)))
        for keys in ("", "up", "x"):
            assert_filled(player.settle().press(keys))
        screen, enemy = player.screen, setup.starters[-1].id
        screen.prompts.clear()
        player.run(lambda: screen.show_frame(Frame(BoardView(match.battle, enemy), 0)))
        assert_filled(player.settle())
        match.answer(CONCEDE)
        player.run(lambda: player.app.push_over_base(Debrief(match, screen.viewer)))
        assert_filled(player.settle())
        assert_filled(player.press("w"))
        assert isinstance(player.screen, ReplayScreen)


@pytest.mark.parametrize("size", LARGE_SIZES, ids=str)
def test_a_prompt_has_no_large_blank_area(size):
    with Player(lambda: BattleScreen(under_fire()), size) as player:
        assert_filled(player)
        assert_filled(player.press("down"))


@pytest.mark.parametrize("name", SETUPS)
def test_the_panels_fit_every_terminal_and_never_overlap(name):
    setup = SETUPS[name]()
    for width in range(80, 260, 7):
        for height in range(24, 80, 3):
            _, *panels, cut_in = layout = arrange(setup, Size(width, height), extra_rows=3)
            body = Region(0, 2, width, height - 6)
            assert all(body.contains_region(each) and each.height >= 3 for each in panels), layout
            assert not any(a.overlaps(b) for a, b in combinations(panels, 2)), layout
            assert cut_in.contains_region(layout.menu)


def test_headings_stay_where_they_are_as_the_cursor_moves():
    match = staged("Mitsurugi Shore", KA="G4", r1="J4", r2={"zone": "J6", "damage": 9})
    with Player(lambda: BattleScreen(match), LARGE_SIZES[0]) as player:
        places = set()
        for key in ("down", "down", "down", "down", "1", "tab", "left"):
            lines = player.press(key).lines
            rows = (y for y, line in enumerate(lines) if "─ Units" in line or "─ Incoming" in line)
            places.add(tuple(rows))
    assert [len(each) for each in places] == [2]


@pytest.mark.parametrize("keys", ["down up enter tab left", "x right"])
def test_drawing_ahead_changes_nothing_and_leaves_a_key_no_zone_to_draw(keys):
    tile_lines.cache_clear()
    match = staged("Mitsurugi Shore", KA="G4", r1="J4", r2="J6")
    with Player(lambda: BattleScreen(match), LARGE_SIZES[0]) as player:
        screen = player.screen
        for key in keys.split():
            before = player.text
            assert player.run(lambda: list(screen.draw_ahead()))
            player.run(screen.redraw)
            assert player.text == before
            drawn = tile_lines.cache_info().misses
            assert player.press(key).text != before
            assert key == "x" or tile_lines.cache_info().misses == drawn


@pytest.mark.parametrize("size", [(80, 24), (100, 30), *LARGE_SIZES], ids=str)
def test_a_rule_under_a_unit_shows_without_colour(size):
    match = staged("Mitsurugi Shore", KA="F4")
    battle = match.battle.fork()
    cell, board, *_ = arrange(battle.setup, Size(*size))

    def drawn():
        lines = Board(BoardView(battle, "KA"), cell, *board.size).lines(CONTENT, DrawCache())
        return "".join(line.plain for line in lines)

    assert "░" not in drawn()
    battle.state.patches = (Patch("Radiation", (Zone.parse("F4"),), ""),)
    assert "░" in drawn()
    assert "Zone: Radiation" in map(str, cards.statuses(battle, battle["KA"]))


@pytest.mark.parametrize(("width", "words"), [(20, "Ev 10 Ar 5"), (27, "Evasion 10  Armor 5")])
def test_a_card_spells_out_its_words_where_there_is_room(width, words):
    battle = staged("Mitsurugi Shore", KA="F4").battle
    assert cards.card(battle, battle["KA"], width)[2].plain.endswith(words)


def test_the_menu_of_a_turn_judges_fewer_orders_for_each_unit_of_a_larger_battle(monkeypatch):
    judge, counts = Turn.judge, Counter()
    for count in (4, 16):

        def counted(turn, order, count=count):
            counts[count] += 1
            return judge(turn, order)

        sides = ([find_unit(CONTENT, name)] * count for name in ("Penderecki", "Bravery"))
        match = staged(open_field(CONTENT, *sides).to_setup(), P1={})
        with monkeypatch.context() as patch:
            patch.setattr(Turn, "judge", counted)
            TurnMenu(Mock(), match.decision)
    assert 0 < counts[16] < 4 * counts[4]
