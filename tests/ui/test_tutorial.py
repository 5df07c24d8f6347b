from ggg_tui.play import tutorial
from ggg_tui.ui.battle.debrief import Debrief
from tests.content import CONTENT
from tests.ui.player import Player

MOST_KEYS = 60


def test_enter_alone_gets_through_every_lesson_to_a_victory():
    shown = []
    with Player() as player:
        player.choose("Tutorial")
        while not isinstance(player.screen, Debrief):
            assert not player.screen.error, player.text
            assert len(shown) < MOST_KEYS, player.text
            shown.append(player.screen.drill.lesson)
            assert player.app.keymap.fill_in(shown[-1].words) in " ".join(player.text.split())
            player.press("enter")
        assert player.screen.match.outcome.winner == "squad"
        assert "Continue" not in player.press("enter").text
    assert list(dict.fromkeys(shown)) == tutorial.lessons(CONTENT)


def test_an_order_out_of_turn_is_put_off_and_the_hint_gives_the_right_one():
    with Player() as player:
        player.choose("Tutorial").choose("Maneuver").press("enter")
        assert "Not yet. This lesson asks for Boost." in player.text
        assert "2/7" in player.press("g enter").text


def test_the_lessons(looks_like):
    with Player() as player:
        looks_like(player.choose("Tutorial"), "tutorial-moving.txt")
        while "4/7" not in player.text:
            player.press("enter")
        looks_like(player.press("enter"), "tutorial-maiming.txt")
