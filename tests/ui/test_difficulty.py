"""Every screen shows the difficulty of the battle that it would start."""

import asyncio

import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation
from ggg_tui.play import background
from ggg_tui.play.difficulty import FILE, Difficulty, read_results, remember, usual_encounter
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.ui.menus import rated
from ggg_tui.ui.menus.hot_seat import HotSeat
from ggg_tui.ui.menus.squad import SquadChoice
from tests.content import CONTENT
from tests.homebrew import brew
from tests.ui.player import Player

SHORE = find_operation(CONTENT, "Mitsurugi Shore")
HARD = "Odds   Hard with open intents"
# The enemy that must be destroyed comes after the time is up.
HOPELESS = f"""
name = "Hopeless"
squad = ["Bravery"]
deploy = "A1"
time_limit = 1
map = "{"." * 30}"
enemy = [{{ unit = "Danube", zone = "AD1" }}, {{ unit = "Danube", zone = "AC1", round = 2 }}]
"""


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(rated, "PAUSE", 0.001)


def until(player, condition):
    """Let timers and workers run."""

    async def wait():
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.005)

    player._wait(wait())


def test_the_list_the_squad_screen_and_the_briefing_agree():
    remember(usual_encounter(SHORE), Difficulty(50, 100))
    with Player() as player:
        assert HARD in player.choose("Operations").text
        assert any("1 Mitsurugi Shore" in line and " Hard " in line for line in player.lines)
        assert HARD in player.press("enter").text
        assert "Hard with ◂ open intents ▸" in player.press("enter").lines[0]
        assert "Unrated with ◂ hidden intents ▸" in player.press("right").lines[0]
        player.press("escape")
        assert "Unrated" in player.press("5 up up up up").text  # Without Kagutsuchi.
        assert HARD in player.press("5 up up up up").text
        assert "Unrated" in player.press("2 up").text  # Against another level of the GM.


def test_the_lobby_rates_the_squad_that_is_seated():
    remember(usual_encounter(SHORE), Difficulty(50, 100))
    with Player(lambda: HotSeat(Lobby(Mode.COOP, SHORE))) as player:
        assert "Odds   Hard" in player.text
        assert "Odds   Hard" in player.press("down down").text
        player.choose("Player 1").choose("Wagner").press("escape")
        assert "Unrated" in player.text
        assert "Unrated" in player.press("up").text


def test_an_operation_is_played_in_another_process_and_remembered(home, at_once, monkeypatch):
    monkeypatch.setattr(background, "LOWEST_PRIORITY", 0)  # Other tests would starve it.
    brew("operations", "hopeless.toml", HOPELESS)
    with Player(lambda: SquadChoice(find_operation(CONTENT, "Hopeless"))) as player:
        assert "Unrated" in player.text
        player.app.works_in_background = True
        player.press("up")
        until(player, lambda: any(each.rated for each in read_results(home / FILE).values()))
        assert "Brutal" in player.settle().press("down").text
    assert [(each.wins, each.battles) for each in read_results(home / FILE).values()] == [(0, 20)]


def test_only_what_is_in_front_is_measured(at_once, monkeypatch):
    running = []

    async def never_finish(measure, encounter, so_far, jobs):
        running.append(encounter)
        try:
            yield await asyncio.Future()
        finally:
            running.remove(encounter)

    monkeypatch.setattr(rated, "in_background", never_finish)
    with Player(lambda: SquadChoice(SHORE)) as player:
        player.app.works_in_background = True
        player.press("down", settle=False)
        until(player, lambda: running == [usual_encounter(SHORE)])
        player.press("5", settle=False)
        until(player, lambda: running == [usual_encounter(evolve(SHORE, squad=SHORE.squad[1:]))])
        player.press("question_mark", settle=False)
        until(player, lambda: not running)


def test_a_process_that_cannot_start_is_tried_once_and_owned_up_to(at_once, monkeypatch):
    monkeypatch.setattr("sys.executable", "no such program")
    with Player(lambda: SquadChoice(SHORE)) as player:
        player.app.works_in_background = True
        player.press("down up")
        until(player, lambda: player.screen._failed)
        assert "its trial battles" in player.settle().text
