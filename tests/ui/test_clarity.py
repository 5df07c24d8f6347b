"""What a player must be able to read on the battle screen, however little room there is."""

import pytest
from attrs import evolve
from textual.geometry import Size

from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.setup import Cue, Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Patch
from ggg_tui.ui.battle.board import Board
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.layout import arrange
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu
from ggg_tui.ui.battle.reference import Reference, Section, fitted
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.battle.tiles import Cell, Tile, tile_lines
from ggg_tui.ui.kit.keymap import Keymap
from ggg_tui.ui.menus.briefing import forces
from tests.content import CONTENT
from tests.staging import staged
from tests.ui.player import Player


def duel(zone="F4", **others):
    own = {"zone": zone, "duel": "r1", "maimed": (Area.ARMS,)}
    return staged("Mitsurugi Shore", KA=own, r1={"zone": zone, "duel": "KA"}, **others)


def test_a_small_screen_says_what_the_enemy_did_when_a_turn_begins():
    match = staged("Mitsurugi Shore", r1="J4", r2="J5", KA="G4")
    with Player(lambda: BattleScreen(match)) as player:
        while not isinstance(player.screen.prompts[-1], TurnMenu):
            player.press("enter")
        assert "Since your last Turn" in player.text
        assert "Kagutsuchi took" in player.press("down").text


def test_one_key_pictures_the_unit_and_its_target_on_a_small_screen():
    with Player(lambda: BattleScreen(duel())) as player:
        assert "e gear" in player.lines[-1]
        page = player.press("e").text
    for words in ("Arms ✗ Beam Rifle", "Wheel Kick", "Duel: Rotarum X1 #1"):
        assert words in page
    assert "Arms Maimed" not in page


@pytest.mark.parametrize(
    ("match", "cursor", "words"),
    [
        (duel, None, "KA×r1"),
        (lambda: duel("A4"), None, " 4KA×r1"),
        (lambda: duel(QM="E4"), None, "QM▆KA×r1"),
        (duel, Zone.parse("F4"), "[KAr1]"),
    ],
)
def test_both_tags_of_a_shared_zone_are_whole_on_a_small_map(match, cursor, words):
    board = Board(BoardView(match().battle, "KA", cursor=cursor), Cell(4, 1), 51, 9)
    assert words in "\n".join(map(str, board.lines(CONTENT, DrawCache())))


def test_terrain_keeps_its_colour_under_a_threat():
    lines = tile_lines(Tile(Cell(8, 3), Terrain.DEFENSIVE, False, False, Mark.THREAT))
    marked = [p[s.start : s.end] for p, _, spans in lines for s in spans if "mark" in s.style]
    assert marked == ["!"]


def test_a_briefing_names_reinforcements_apart_from_those_who_start():
    setup = duel().battle.setup
    foe = next(each for each in setup.starters if each.side is Side.ENEMY)
    later = [evolve(foe, id=key, name="Latecomer", cue=Cue(round=3)) for key in "yz"]
    lines = [line.plain for line in forces(evolve(setup, starters=(foe, *later)))]
    assert f"Enemy  {foe.name}; later Latecomer ×2" in lines


def test_reminders_are_whole_entries_that_the_details_do_not_show():
    lines = ["Beam: Shown.", "New.", "word " * 60]
    sections = [Section("One rule", lines), Section("Rules", lines, is_list=True)]
    rows = [row.plain.strip("─ ") for row in fitted(sections, 20, 6, ["Shown."])]
    assert rows == ["Rules", "New."]


def test_the_menu_takes_the_rows_that_the_attacks_leave_blank():
    layout = arrange(duel().battle.setup, Size(140, 45))
    longer = layout.with_longer_menu(13, attack_rows=4)
    assert layout.menu.height < longer.menu.height == longer.detail.height == 13
    assert longer.incoming.bottom == longer.menu.y
    assert layout.with_longer_menu(13, layout.incoming.height) == layout


def test_reminders_leave_out_gear_that_cannot_be_used():
    battle = duel().battle
    titles = [each.heading for each in Reference(CONTENT, battle, Keymap({})).gear(battle["KA"])]
    assert "Kagutsuchi's Head Vulcans" in titles
    assert "Kagutsuchi's Beam Rifle" not in titles


@pytest.mark.parametrize("names", [("Extreme", "Difficult"), ("Difficult", "Extreme")])
def test_a_zone_that_is_extreme_is_drawn_so_whatever_else_lies_on_it(names):
    def first_row(*names):
        battle = staged("Mitsurugi Shore").battle
        battle.state.patches = tuple(Patch(name, (Zone(0, 0),), "") for name in names)
        board = Board(BoardView(battle, "KA"), Cell(4, 1), 51, 9)
        return str(list(board.lines(CONTENT, DrawCache()))[1])

    assert first_row(*names) == first_row("Extreme") != first_row("Difficult")
