"""The offer to play out or withdraw from a battle that is all but decided."""

import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation
from ggg_tui.data.missions import missions
from ggg_tui.play import finishing
from ggg_tui.play.finishing import Finish, decided_chance, retreating
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.play.results import orders_to_spare
from ggg_tui.records.folder import saves_folder
from ggg_tui.rules.orders import Order
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Ending, Fate
from ggg_tui.season.run import Result
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.battle.tutorial import MissionScreen
from ggg_tui.ui.season.operations import SeasonBattle, withdrawals
from tests.content import CONTENT
from tests.season.campaigning import at_episode, at_the_first_turn
from tests.staging import doomed, staged
from tests.ui.player import Player

OFFER = "All but decided"


@pytest.fixture
def set_chance(monkeypatch):
    """Make the squad's chance a function of the view."""
    return lambda chance: monkeypatch.setattr(finishing, "chance_to_win", chance)


def lost_after_a_turn(set_chance, **keys):
    """A match that is even on its first Turn, and lost from then on."""
    match = staged("Mitsurugi Shore", KA="B4", QM="B5", PA="B6", **keys)
    first = match.battle.state.round, match.battle.state.turn
    set_chance(lambda view: 0.5 if (view.state.round, view.state.turn) == first else 0.02)
    return match


def maneuver(player):
    player.run(lambda: player.screen.answer(Order("Maneuver")))
    return player.settle()


def test_a_wrecked_squad_is_decided_and_a_fresh_one_is_not():
    assert decided_chance(doomed().battle, Side.SQUAD) < 0.5
    assert decided_chance(staged("Glory at the Gate").battle, Side.SQUAD) is None


def test_it_is_offered_once_and_not_after_an_undo_or_a_resume(set_chance, looks_like):
    match = lost_after_a_turn(set_chance, folder=saves_folder())
    with Player(lambda: BattleScreen(match)) as player:
        assert OFFER not in player.press("p").text
        looks_like(maneuver(player), "finish-offer.txt")
        assert OFFER not in maneuver(player).text
        assert OFFER not in maneuver(player.press("z z")).text
        player.run(player.app.resume)
        assert OFFER not in player.settle().text
        looks_like(player.press("p down"), "finish-menu.txt")


def test_no_stray_key_accepts(set_chance):
    match = lost_after_a_turn(set_chance)
    with Player(lambda: BattleScreen(match)) as player:
        maneuver(player)
        steps = len(match.record.steps)
        player.press("p enter p 2 3 escape")
        assert len(match.record.steps) == steps
        assert isinstance(player.press("p 3 3").screen, Debrief)
    assert match.outcome.ending is Ending.CONCEDED


def test_playing_out_ends_the_battle_and_leaves_the_seats_alone(set_chance):
    set_chance(lambda view: 0.01)
    match = doomed()
    with Player(lambda: BattleScreen(match)) as player:
        assert isinstance(player.press("p").choose("Play it out").screen, Debrief)
    assert not any(step.by_hand or step.seats for step in match.record.steps)


def test_any_key_stops_playing_out_and_gives_no_order(set_chance):
    match = lost_after_a_turn(set_chance)
    with Player(lambda: BattleScreen(match)) as player:
        maneuver(player).press("p down")
        player.app.tempo = 1000
        steps = len(match.record.steps)
        player.press("enter", settle=False)
        while len(match.record.steps) == steps:
            player._wait(player.pilot.pause(0))
        assert "any key stops it" in player.text
        player.press("enter")
        assert (match.battle.state.round, match.decision.seat) == (3, "player")
    assert not any(step.by_hand for step in match.record.steps[steps:])


def test_playing_out_stops_when_the_battle_is_open_again_and_a_winner_cannot_withdraw(set_chance):
    match = staged("Mitsurugi Shore", KA="B4", QM="B5", PA="B6")
    set_chance(lambda view: 0.6 if view.state.actor.id == "PA" else 0.99)
    with Player(lambda: BattleScreen(match)) as player:
        assert "Concede" not in player.press("p").text
        assert "open again" in player.choose("Play it out").lines[1]
    assert match.decision.unit.id == "PA"


def test_the_chance_is_by_the_seats_own_view(set_chance):
    seats = tuple(evolve(seat, ai="") for seat in solo_seats())
    battle = staged("Glory at the Gate", seats=seats).battle
    set_chance(lambda view: 0.5 if view["po"].sheet.unseen else 0.0)
    assert [decided_chance(battle, side) for side in (Side.SQUAD, Side.ENEMY)] == [None, 1]


def test_a_gm_who_plays_it_out_shows_no_secret_meanwhile(set_chance):
    set_chance(lambda view: 0.01)
    seats = tuple(evolve(seat, ai="") for seat in solo_seats())
    match = staged("Glory at the Gate", seats=seats, po="J4")
    with Player(lambda: BattleScreen(match)) as player:
        assert "everyone's units" in player.press("enter p down").text
        assert not player.screen.board_view.battle["po"].sheet.unseen
        player.app.tempo = 1000
        assert player.press("enter", settle=False).screen.board_view.battle["po"].sheet.unseen


def test_the_tutorial_never_offers_it(set_chance, monkeypatch):
    set_chance(lambda view: 0.0)
    monkeypatch.setattr(finishing, "FIRST_ROUND", 0)
    with Player(lambda: MissionScreen(missions(CONTENT)[0], briefed=True)) as player:
        assert "finish" not in player.screen.available()


def test_units_retreat_by_live_another_day_or_after_a_maneuver():
    match = staged("Mitsurugi Shore", KA={"zone": "A1", "genre": 1}, QM={"zone": "A2", "genre": 0})
    assert retreating(match, Side.SQUAD).answer == "KA/Live Another Day"
    match.answer("KA/Live Another Day")
    assert match.battle["KA"].fate is Fate.RETREATED
    assert retreating(match, Side.SQUAD).answer.action == "Maneuver"


@pytest.mark.parametrize(
    ("episode", "standing", "costs"),
    [(1, 4, [1, 2]), (1, 2, [1]), (1, 1, []), (3, 4, [2, 3]), (3, 2, []), (None, 4, [])],
)
def test_a_season_offers_only_the_withdrawals_that_it_survives(episode, standing, costs):
    run = at_episode(1).run
    run.episode, run.standing = episode or run.episodes, standing
    prices = [f"costs {cost} {run.setting.standing}" for cost in costs]
    assert withdrawals(run) == dict(zip((Finish.RETREAT, Finish.CONCEDE), prices, strict=False))


def test_a_retreat_from_a_seasons_battle_costs_what_it_says(set_chance, monkeypatch):
    season = at_episode(1)
    match = at_the_first_turn(season)
    set_chance(lambda view: 0.0)
    monkeypatch.setattr(finishing, "FIRST_ROUND", 1)
    with Player(lambda: SeasonBattle(season, match)) as player:
        assert f"costs 1 {season.run.setting.standing}" in player.press("p").text
        assert isinstance(player.choose("Retreat").screen, Debrief)
    assert (season.run.battles[-1].result, season.run.standing) == (Result.RETREAT, 3)


def test_the_ai_may_give_fewer_orders_than_the_player_has():
    setup = find_operation(CONTENT, "Mitsurugi Shore").to_setup()
    match, given = Match.begin(CONTENT, setup, solo_seats(), 1), 0
    while given < 3:
        match.run()
        answer = match.hint().answer
        match.answer(answer)
        given += isinstance(answer, Order)
    assert (orders_to_spare(match), orders_to_spare(doomed())) == (2, None)


def test_older_settings_keep_the_keys_that_the_newer_commands_want(home, set_chance):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nhint = "p"\nplay = "r"', "utf-8")
    set_chance(lambda view: 0.01)
    with Player(lambda: BattleScreen(doomed())) as player:
        assert (player.app.settings_error, player.app.keymap.labels("retry")) == ("", "Ctrl+R")
        assert "Fight on" in player.press("ctrl+p").text
        assert "Hint:" in player.press("escape p").text
