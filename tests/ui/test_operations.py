"""Choosing an operation, and seeing its objectives through, by keys."""

import pytest

from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.play.generator import skirmish
from ggg_tui.play.match import solo_seats
from ggg_tui.rules.orders import Order
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.menus import squad
from ggg_tui.ui.menus.briefing import Briefing
from tests.content import CONTENT
from tests.homebrew import LANCER, SORTIE, brew
from tests.staging import staged
from tests.ui.keyed_answers import give, play_out
from tests.ui.player import Player


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(squad, "fresh_seed", lambda: 4)
    monkeypatch.setattr("ggg_tui.play.match.fresh_seed", lambda: 1)


def test_the_list_with_a_broken_file(looks_like):
    brew("operations", "ford.toml", SORTIE.replace('"[/]"', '"Palladin"').replace("A1", "A9"))
    with Player() as player:
        looks_like(player.choose("Operations").press("down " * 4), "operations-escort.txt")
        looks_like(player.press("pagedown pagedown down"), "operations-broken.txt")


def test_a_skirmish_is_made_from_a_typed_seed(looks_like):
    with Player() as player:
        looks_like(player.choose("Operations").choose("Skirmish"), "skirmish.txt")
        assert "whole number" in player.choose("Seed").type("x").text
        player.type("9").choose("Difficulty").choose("Launch")
        expected = skirmish(CONTENT, 9, find_operation(CONTENT, "Mitsurugi Shore").squad, "hard")
        assert player.screen.setup == expected.to_setup().with_intents(open=True)


def test_both_sides_are_chosen_on_a_map_for_versus(looks_like):
    with Player() as player:
        player.choose("Operations").choose("The Caldera").press("tab").choose("Castor")
        looks_like(player.press("1 escape"), "squad-versus.txt")
        names = [starter.name for starter in player.press("enter").screen.setup.starters]
        assert names == ["Halcyon", "Penderecki"] * 2 + ["Castor"]


def test_an_unfair_squad_is_warned():
    with Player() as player:
        player.choose("Operations").choose("Six Wings")
        assert "Unfair" not in player.text
        assert "Unfair" in player.press("5 up up up up").text


@pytest.mark.parametrize("name", ["Falling Hammers", "The Balloon"])
def test_a_briefing_tells_of_the_circumstances(looks_like, name):
    with Player(lambda: Briefing(find_operation(CONTENT, name).to_setup(), solo_seats())) as player:
        looks_like(player, f"briefing-{name.split()[1].lower()}.txt")


def test_the_way_out_is_marked_once_the_job_is_done(looks_like):
    match = staged("In and Out", 1, KA="I4", f1={"damage": 39})
    with Player(lambda: BattleScreen(match)) as player:
        looks_like(player.choose("Beam Rifle").press("enter"), "battle-escape.txt")
        looks_like(player.press("m"), "mission.txt")


def test_the_time_left_is_in_view_however_long_the_goal():
    with Player(lambda: BattleScreen(staged("Falling Hammers", 2, KA="H4"))) as player:
        assert "8 Rounds left" in player.lines[1]


def test_a_defence_beside_an_ally_is_fought_to_its_end():
    match = staged("The Last Beach", 8, seats=solo_seats("recruit"))
    with Player(lambda: BattleScreen(match)) as player:
        assert play_out(player, "veteran").winner == "squad"
        assert "Defend A1-A8 for 8 Rounds ✓" in player.text


def test_a_crews_one_key_order_leaves_the_pilot_their_turn():
    match = staged(
        find_operation(CONTENT, "Mitsurugi Shore").to_setup([find_unit(CONTENT, "Wagner")]), WA="C4"
    )
    with Player(lambda: BattleScreen(match)) as player:
        give(player.choose("Assistant"), Order("Micromanage"))
        assert (match.decision.unit.id, match.decision.grant) == ("WA", None)


def test_homebrew_shows_as_typed_and_keeps_its_best_result():
    brew("units", "lancer.toml", LANCER)
    brew("operations", "sortie.toml", SORTIE)
    with Player() as player:
        assert "1× [/]" in player.choose("Operations").choose("[/] [b]").text
        assert "[red]Go[/]" in player.press("enter").text
        assert "Goal: Destroy [/] 敵" in player.press("enter").text
        assert play_out(player, "veteran").winner == "squad"
        assert "Debrief: [/] [b]" in player.text
        assert "Your best yet" in player.text
        player.press("enter").choose("Operations").choose("[/] [b]").press("escape")
        assert "Best   won in" in player.text


def test_a_namesake_is_told_apart_in_the_choice_of_a_squad():
    brew("units", "a.toml", LANCER.replace("[/]", "Wagner"))
    with Player() as player:
        player.choose("Operations").press("enter" + " pagedown" * 4)
        assert "Wagner (a.toml)" in player.text
