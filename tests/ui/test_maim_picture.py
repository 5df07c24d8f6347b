"""Choosing a Maim on the picture, and pictures in each way of showing the screen."""

import pytest

from ggg_tui.rules.orders import Intent, Order
from ggg_tui.rules.sheet import Area
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.battle.tiles import Cell
from tests.staging import staged
from tests.ui.player import Player

AT_KAGUTSUCHI = Intent(Order("Attack", weapon="Arm Guns", target="KA"))
SUPPRESS = "2 2 enter"


def rotarum(**state):
    """A match in which Kagutsuchi's Suppress takes one Level from a Rotarum."""
    r1 = {"zone": "J4", "damage": 7, "intent": AT_KAGUTSUCHI} | state
    return staged("Mitsurugi Shore", 9, KA="H4", r1=r1, m1="L8")


def picture(player):
    top = next(y for y, line in enumerate(player.lines) if "Maim which Area" in line) + 1
    return top, [line[:17] for line in player.lines[top : top + 7]]


def hatched_rows(player):
    return [y for y, line in enumerate(picture(player)[1]) if "▒" in line]


def test_the_arrows_move_over_the_parts_and_say_which_foils_the_declared_attack():
    match = rotarum()
    with Player(lambda: BattleScreen(match)) as player:
        player.press(f"{SUPPRESS} 3")
        assert [line for line in player.lines if "FOILS" in line and "Arms" not in line] == []
        assert "Arms  FOILS" in player.text
        assert "Foils its declared Arm Guns" in player.text
        arms = hatched_rows(player)
        assert "Does not foil" in player.press("down").text
        assert "Melee, Range 0-1" in player.text
        assert max(hatched_rows(player)) > max(arms)
        player.press("enter")
        assert match.battle["r1"].maimed[0] == Area.LEGS


def test_a_click_points_at_a_part_and_a_second_takes_it():
    match = rotarum()
    with Player(lambda: BattleScreen(match)) as player:
        top, _ = picture(player.press(SUPPRESS))
        assert "Lost with the Head" in player.click_at(8, top + 1).text
        assert match.battle["r1"].maimed == ()
        player.click_at(8, top + 1)
        assert match.battle["r1"].maimed[0] == Area.HEAD


def test_a_part_that_is_gone_cannot_be_taken_again():
    match = rotarum(damage=15, maimed=(Area.LEGS,))
    with Player(lambda: BattleScreen(match)) as player:
        assert "█" not in picture(player.press(SUPPRESS))[1][-1]
        assert "Legs: already Maimed" in player.press("4 enter").text


@pytest.mark.parametrize(("setting", "solid"), [("NO_COLOR", "█"), ("ascii", "#")])
def test_a_figure_has_no_holes_where_only_colour_would_fill_them(monkeypatch, setting, solid):
    monkeypatch.setenv(setting, "1")
    with Player(lambda: BattleScreen(rotarum())) as player:
        player.run(lambda: player.app.change_settings(ascii=setting == "ascii"))
        assert solid * 6 in picture(player.press(f"{SUPPRESS} 4"))[1][2]


def test_a_zone_of_six_by_two_has_room_for_one_sprite():
    sizes = Cell(6, 2).sprite_size(1), Cell(6, 2).sprite_size(2), Cell(4, 2).sprite_size(1)
    assert sizes == ((4, 2), None, None)


def test_examining_shows_a_units_picture_and_gear_on_the_smallest_screen():
    with Player(lambda: BattleScreen(rotarum(maimed=(Area.ARMS,)))) as player:
        menu = "\n".join(line[:37] for line in player.press("x").lines[12:])
        assert "Arms ✗ Arm Guns" in menu
        assert "Legs  Wheel Kick" in menu
        assert "██" in menu
