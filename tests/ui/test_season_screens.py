"""What a Season's screens show: the map, the cards, the holdings and the loot."""

import re
from itertools import groupby

import pytest

from ggg_tui.records.record import Step
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Ending, Fate, Outcome, Phase
from ggg_tui.season.loot import prototypes
from ggg_tui.season.loot.fitting import LEGEND
from ggg_tui.season.map.route import StopKind
from ggg_tui.season.map.travel import next_stops
from ggg_tui.season.refit import unspent
from ggg_tui.season.run import Reward
from ggg_tui.ui.season.hub import SeasonHub
from ggg_tui.ui.season.map_drawing import MapDrawing, stop_name
from tests.season.campaigning import (
    at_a_stop,
    begun,
    core_of,
    decide,
    in_a_scene,
    start_battle,
    well_travelled,
)
from tests.ui.player import Player

SMALL, LARGE, HUGE = (80, 24), (140, 45), (200, 60)


def _owed(season, reward):
    season.run.rewards = [reward]
    season.open(season.due)


# What brings a run to each screen, and the keys from there.
SCREENS = {
    "hub": (lambda season, _: None, "down down"),
    "map": (lambda season, _: season.begin_episode(), "enter"),
    "boss": (lambda season, _: season.begin_episode(), "enter" + " right" * 5),
    "scene": (lambda season, _: in_a_scene(season, "The Quartermaster"), ""),
    "salvage": (_owed, ""),
    "prototypes": (lambda season, _: _owed(season, Reward(prototypes.GREAT)), ""),
    "market": (lambda season, _: at_a_stop(season, StopKind.MARKET), ""),
    "workshop": (lambda season, _: at_a_stop(season, StopKind.WORKSHOP), ""),
}


def opened(name, size=SMALL):
    season, salvage = well_travelled()
    SCREENS[name][0](season, salvage)
    return Player(lambda: SeasonHub(season), size)


@pytest.mark.parametrize("name", SCREENS)
def test_each_screen_at_each_size(name, looks_like):
    with opened(name) as player:
        looks_like(player.press(SCREENS[name][1]), f"season-{name}-small.txt")
        looks_like(player.resize(*LARGE), f"season-{name}-wide.txt")
        for lines in player.lines, player.resize(*HUGE).lines:
            assert max(len(list(run)) for filled, run in groupby(lines, bool) if not filled) <= 6
            assert "Scrap 34" in lines[0]
            assert "Burning Glass, Squad Link" in lines[1]


def test_the_holdings_are_one_key_away(looks_like):
    with opened("scene") as player:
        text = " ".join(player.press("e").text.split())
        assert "Your Beams halve the Armor" in text
        assert "Silver Mask comes to every Boss battle" in text
        looks_like(player, "season-holdings.txt")


def test_the_pilot_under_the_cursor_is_picked_out():
    with opened("scene", LARGE) as player:
        assert "▸ Akane Homura" in player.press("enter").point_at("Akane Homura  ").words_in(
            "squad"
        )
        shown = player.point_at("Ilse Varga  ").words_in("squad")
        assert ("▸ Ilse Varga" in shown, "▸ Akane" in shown) == (True, False)


def test_the_stops_that_can_be_taken_have_arrows_in_ascii_with_no_colour(monkeypatch, looks_like):
    monkeypatch.setenv("NO_COLOR", "1")
    with opened("map") as player:
        player.run(lambda: player.app.change_settings(ascii=True))
        drawn = player.press("enter").words_in("map")
        assert len(re.findall(r">[A-Z?]", drawn)) == len(next_stops(player.screen.run)) > 0
        assert player.text.isascii()
        looks_like(player, "season-map-ascii.txt")


@pytest.mark.parametrize("name", ["market", "workshop"])
def test_enter_alone_never_spends_scrap(name):
    with opened(name) as player:
        run = player.screen.run
        assert player.press("enter " * 4).screen.run.scrap == 34
        player.press("1 1 1")
        assert run.scrap < 34
        assert f"Scrap {run.scrap}" in player.lines[0]


def test_enter_alone_never_sells_a_part():
    with opened("market") as player:
        held = list(player.screen.run.hold)
        assert player.choose("Sell a part").press("enter enter enter").screen.run.hold == held


def test_a_card_of_loot_is_taken_by_arrows_or_by_two_clicks():
    with opened("prototypes", LARGE) as player:
        run, options = player.screen.run, player.screen.season.prompt.options
        start = player.screen.menu.cursor
        assert f"┏━{(start + 1) % 4 + 1} " in player.press("right").text
        player.click(options[start].label)
        assert options[start].label not in run.prototypes
        player.click(options[start].label)
        assert options[start].label in run.prototypes


def test_the_hubs_cursor_stays_on_a_choice_that_is_owed():
    with opened("salvage") as player:
        player.screen.run.rewards.append(Reward(prototypes.USUAL))
        player.choose("Strip the wrecks")
        assert "▸1 A Prototype" in player.text


def test_a_scouted_stop_that_hides_only_a_scene_says_so():
    season, _ = well_travelled()
    stop = next_stops(season.run)[0]
    stop.kind, stop.hides = StopKind.UNKNOWN, None
    assert stop_name(season.run, stop) == "Unknown"
    season.run.route.scouted = True
    assert stop_name(season.run, stop) == "Odd"


def test_a_prototype_explains_the_status_that_it_names():
    told = prototypes.details(well_travelled()[0].run, "Avenger Circuit")
    assert "Exposed: The next attack to hit it has +4 Penetration." in [each.words for each in told]


def test_drawing_ahead_leaves_the_cursor_and_the_screen_as_they_were():
    for name in "hub", "map", "market":
        with opened(name, LARGE) as player:
            before = player.press(SCREENS[name][1]).text
            assert player.run(lambda: list(player.screen.draw_ahead()))
            player.run(player.screen.redraw)
            assert player.settle().text == before


def test_the_hub_and_the_hangar_say_what_a_gear_owes_and_what_that_blocks():
    season, _ = well_travelled()
    member = season.run.crew[0]
    member.draft = member.draft.adding(("areas", "head"), "Stealth Field")
    member.owned, owed = member.values, -unspent(member)[0]
    with Player(lambda: SeasonHub(season), SMALL) as player:
        assert f"owes {owed} UP" in player.text
        for keys in "", "down enter":
            said = " ".join(player.press(keys).words_in("detail").split())
            assert f"Kagutsuchi owes {owed} UP for a Mid-Scene Upgrade" in said
            assert "can spend no UP and cannot use that Power" in said


def test_the_debrief_says_that_a_fallen_rival_gets_away():
    season = begun()
    season.run.rivals[0].due = 1
    start_battle(season)
    with Player(lambda: SeasonHub(season), SMALL) as player:
        match = player.screen.match
        tag = next(each.id for each in match.record.setup.starters if each.name == "Lapis")
        state = match.battle.state
        state.units[tag].fate, state.phase = Fate.DESTROYED, Phase.OVER
        state.outcome = Outcome(Side.SQUAD, Ending.LEADER_FELL)
        core_of(state, tag)
        match.record.steps.append(Step(state=state))
        player.run(player.screen.conclude)
        assert "leader has fallen. Lapis gets away in the Core." in player.press("down").text


def test_a_pilots_debt_for_a_trait_is_told_too():
    season = begun()
    member = season.run.crew[0]
    member.draft = member.draft.adding(("pilot", "traits"), "Lucky")
    member.owned, owed = member.values, -unspent(member)[1]
    with Player(lambda: SeasonHub(season), SMALL) as player:
        assert f"Akane Homura owes {owed} PP for a Mid-Scene" in player.words_in("detail")


def test_not_now_takes_one_press_of_its_key():
    with opened("market") as player:
        assert "Not now" in player.press("enter").text
        assert "Not now" not in player.press("2").text


def test_a_note_that_cards_share_is_written_once():
    with opened("salvage", LARGE) as player:
        options = player.screen.season.prompt.options
        assert sum(LEGEND in option.details for option in options) > 1
        assert player.text.count("Mean Damage") == 1
        assert LEGEND.words in player.text


def test_the_map_marks_a_battle_that_was_lost():
    season = begun()
    run = decide(season, winner=Side.ENEMY)
    run.route.visited = [(2, 0), (3, 0)]
    assert "".join(map(str, MapDrawing(run, None, 80).lines())).count("✗") == 1


def test_the_maps_cursor_starts_on_a_scene_and_not_on_a_workshop_above_it():
    season = begun()
    season.begin_episode()
    *others, last = next_stops(season.run)
    for stop in others:
        stop.kind = StopKind.WORKSHOP
    last.kind = StopKind.SCENE
    with Player(lambda: SeasonHub(season), SMALL) as player:
        assert others
        assert player.press("enter").screen.cursor is last
