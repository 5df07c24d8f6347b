"""Battles from the first screen to the last, by keys alone."""

from itertools import count

import pytest

from ggg_tui.cli import run_command
from ggg_tui.play import match
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu
from ggg_tui.ui.menus.title import Title
from tests.content import CONTENT
from tests.sweeps import in_soak, sampled
from tests.ui.keyed_answers import play_out
from tests.ui.player import Player

OPERATIONS = ["Glory at the Gate", "Mitsurugi Shore", "The Scrap That Walks"]
REMATCHES = 4


def seed_from(monkeypatch, first):
    monkeypatch.setattr(match, "fresh_seed", count(first).__next__)


def fight_until(player, winner, level):
    for _ in range(REMATCHES):
        if play_out(player, level).winner == winner:
            return
        player.press("r")
    raise AssertionError(f"the {winner} never won")


@pytest.mark.parametrize("seed", range(4))
def test_three_enters_reach_a_first_order(monkeypatch, seed):
    seed_from(monkeypatch, seed)
    with Player() as player:
        assert isinstance(player.press("enter enter enter").screen.prompts[-1], TurnMenu)


@pytest.mark.parametrize("operation", sampled(OPERATIONS, 1))
def test_an_operation_can_be_won(monkeypatch, operation):
    seed_from(monkeypatch, 1)
    with Player() as player:
        player.choose("Operations").choose(operation).press("enter enter")
        fight_until(player, "squad", "veteran")
        assert "The enemy" in player.text
        assert isinstance(player.press("enter").screen, Title)
        assert "Continue" not in player.text


@pytest.mark.parametrize("options", [["--squad", "Paladin"], in_soak([])], ids=["alone", "whole"])
@pytest.mark.parametrize("operation", sampled(OPERATIONS, 1))
def test_an_operation_can_be_lost_and_fought_again(monkeypatch, operation, options):
    seed_from(monkeypatch, 1)
    with Player(run_command(["play", operation, *options], lambda: CONTENT)) as player:
        player.press("enter")
        fight_until(player, "enemy", "random")
        assert "The squad" in player.text
        assert "[Deployment]" in player.press("r").text
        assert operation in player.lines[0]
