"""How a surprise is shown to the players, and to a human GM beforehand."""

from pathlib import Path

import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation
from ggg_tui.play.match import solo_seats
from ggg_tui.records import save_format
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.menus.briefing import Briefing
from tests.content import CONTENT
from tests.staging import staged
from tests.ui.player import Player

STORED = Path(__file__).parents[1] / "stored"
AT_THE_TABLE = tuple(evolve(seat, ai="") for seat in solo_seats())


def toll_bridge():
    return find_operation(CONTENT, str(STORED / "operation-1.toml")).to_setup()


def on_the_bridge(seats=None):
    """Kagutsuchi's Turn, after which the Convoy is found on the bridge."""
    return BattleScreen(staged(toll_bridge(), 1, seats=seats, KA="C2", PA="B3", C1="D2"))


@pytest.mark.parametrize(("size", "suffix"), [((80, 24), ""), ((140, 45), "-large")])
def test_a_surprise_stops_the_battle_and_a_new_goal_cannot_be_skipped(looks_like, size, suffix):
    with Player(on_the_bridge, size, surprises=True) as player:
        assert "surprises" not in player.press("m i").text
        player.press("escape").choose("Maneuver").press("enter")
        looks_like(player, f"surprise{suffix}.txt")
        looks_like(player.press("escape"), f"surprise-goal{suffix}.txt")
        assert "NEW GOAL: Defend Convoy through Round 4" in player.press("enter").lines[1]
        assert "shown you a surprise" in player.press("z").text
        assert "Escort Convoy to H1-H4 (called off)" in player.press("m").text


def test_the_briefing_is_the_same_with_surprises_and_without():
    shown = []
    for setup in toll_bridge(), toll_bridge().without_surprises():
        with Player(lambda setup=setup: Briefing(setup, AT_THE_TABLE)) as player:
            shown.append(player.text + player.press("i").text)
    assert shown[0] == shown[1]


def test_a_human_gm_reads_every_surprise_after_a_warning(looks_like):
    with Player(lambda: on_the_bridge(AT_THE_TABLE)) as player:
        assert "Power" not in player.press("m i").text
        looks_like(player.press("enter"), "surprises-of-the-gm.txt")


def test_a_replay_shows_the_cards_and_keeps_the_rest_secret():
    record = save_format.load(STORED / "version-4/toll.jsonl").record
    with Player(lambda: ReplayScreen(record)) as player:
        screen, cards = player.screen, []
        while screen.position < screen.replay.last:
            frames = player.run(lambda: [*screen.advance()])
            cards += (line.plain for f in frames if f.cut_in for line in f.cut_in(36, 10, True))
        assert "Julia Campbell" in "".join(cards)
        assert "NEW GOAL" in "".join(cards)
        assert screen.secrets() is None
