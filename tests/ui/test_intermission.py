"""An Intermission by hand, through the real screens."""

from ggg_tui.party.intermission.session import Intermission
from ggg_tui.ui.party.intermission.screen import IntermissionScreen
from ggg_tui.ui.party.screen import PartyScreen
from tests.party.parties import night_shift, written
from tests.ui.player import Player


def test_a_test_is_called_with_real_dice_and_corrected(looks_like):
    file = night_shift()
    with Player(lambda: PartyScreen(file)) as player:
        player.choose("Run an Intermission").choose("Dice").choose("Call a Test")
        player.press("3").type("dipl").choose("Circumstances").choose("dangerous").press("escape")
        player.point_at("Disadvantages").press("right")
        looks_like(player, "intermission-test.txt")
        player.choose("Make the Test").choose("Teo Marchetti").type("5 55")
        looks_like(player, "intermission-dice.txt")
        player.type("5 9").choose("Let it stand")
        assert file.read().members[0].layers() == [3, 0, 0]
        player.press("z z").type("8 9")
        assert "Teo Marchetti passes." in player.text
        assert file.read().members[0].layers() == [0, 0, 0]
        player.press("escape").choose("Run an Intermission")
        assert "Teo Marchetti passes." in player.text


def test_a_match_is_set_up_and_played_for_both_sides(looks_like):
    file = night_shift()
    with Player(lambda: IntermissionScreen(Intermission(file, seed=1)), size=(140, 45)) as player:
        player.choose("Genre Points").choose("Akane").choose("Award").choose("Dice")
        looks_like(player, "intermission-wide.txt")
        player.choose("Run a Match").choose("Add an opponent").choose("A stranger")
        player.choose("Stranger").choose("Name").type("[b]Kurt").choose("Fitness").type("9")
        player.press("escape").point_at("Surprise").press("left").choose("Begin")
        player.resize(80, 24)
        looks_like(player, "intermission-match.txt")
        player.choose("Attack Akane").type("1 1").choose("Let it stand").type("")
        assert file.read().members[1].layers() == [3, 0, 0]  # 1 + 9 + 1, against Defense 8.


def test_the_screens_live_through_a_file_that_breaks_or_loses_a_member():
    file = night_shift()
    with Player(lambda: IntermissionScreen(Intermission(file))) as player:
        player.choose("Call a Test").choose("Help")
        written('name = "Night Shift"\nunits = ["Kagutsuchi"]')
        player.press("enter escape")
        assert "Akane Homura" in player.point_at("Pilot").text
        written("name = ")
        assert "cannot be read" in player.press("down").text
        assert "cannot be read" in player.press("escape").text
