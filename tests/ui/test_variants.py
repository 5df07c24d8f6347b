"""The optional rules on the screens: choosing them, fighting under them and building for them."""

import pytest

from ggg_tui.builder.workbench import Workbench
from ggg_tui.data.library import find_operation
from ggg_tui.data.rule_sets import switched_on
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.rules.state import Effect
from ggg_tui.season import autopilot
from ggg_tui.season.run import Stage
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.hangar.screen import Hangar
from ggg_tui.ui.season.hub import SeasonHub
from tests.content import CONTENT, load_unit
from tests.staging import staged
from tests.ui.player import Player


def rules_of(player):
    return [each.name for each in switched_on(player.screen.setup)]


def test_they_are_switched_on_before_an_operation(looks_like):
    with Player() as player:
        player.choose("Operations").press("enter").choose("Optional rules")
        looks_like(player.choose("Supermoves").choose("Gunbare"), "variants.txt")
        assert rules_of(player.choose("Done").choose("Launch")) == ["supermoves", "gunbare"]
        assert "Rules  Supermoves, Gunbare" in player.text


def test_they_are_switched_on_in_the_lobby_and_kept_when_its_mode_changes():
    with Player() as player:
        player.choose("Hot-seat").choose("Optional rules").choose("Hit Locations").press("escape")
        assert rules_of(player.choose("Mode").choose("Start")) == ["hit-locations"]
        assert player.screen.setup.versus


def test_an_operations_own_cannot_be_switched_off():
    with Player() as player:
        player.choose("Operations").choose("The Levee").choose("Optional rules")
        assert "always on here" in player.text


def test_will_and_a_supermoves_forecast(looks_like):
    ready = {"zone": "G4", "uses": {"Will": 4}}
    match = staged("Twin Sunrise", 4, DH=ready, DN=ready | {"zone": "F5"})
    with Player(lambda: BattleScreen(match)) as player:
        looks_like(player, "supermoves-turn.txt")
        looks_like(player.choose("Twin Sunrise"), "supermoves-combo.txt")


def test_locations_and_their_forecast(looks_like):
    match = staged("The Levee", 3, OG="G3", k1={"zone": "I3", "damage": 9})
    with Player(lambda: BattleScreen(match)) as player:
        player.choose("Riot Weapon")
        looks_like(player, "hit-locations-order.txt")
        assert "finisher" not in dict(player.screen.prompts[-1].order.dials)
        looks_like(player.press("i"), "hit-locations-forecast.txt")
        looks_like(player.press("escape escape").choose("Pilot Action"), "hit-locations-pilot.txt")


def test_heat_systems_and_the_coming_twist(looks_like):
    match = staged("Three Generations", 2, IV={"zone": "F4", "uses": {"Heat": 2}})
    match.battle.state.omen = Effect("Radiation Storm", zones=match.battle.field.zones[26:29])
    with Player(lambda: BattleScreen(match)) as player:
        looks_like(player.choose("Systems"), "gunbare-systems.txt")


def test_the_mothership_is_asked_for_two_calls(looks_like):
    match = Match.begin(
        CONTENT, find_operation(CONTENT, "Three Generations").to_setup(), solo_seats(), 3
    )
    with Player(lambda: BattleScreen(match)) as player:
        looks_like(player.press("enter"), "gunbare-mothership.txt")
        player.choose("Missile Massacre").choose("Armory Shot")
        assert {"Missile Massacre", "Armory Shot"} <= {e.name for e in match.battle["IV"].effects}


def test_a_supermove_is_designed_and_saved(looks_like):
    bench = Workbench(CONTENT)
    with Player(lambda: Hangar(bench)) as player:
        player.choose("Supermoves").choose("Design a Supermove").choose("Name").type("Nova")
        player.choose("Power Level").press("right")
        assert "design points: 3, and the limit is 2" in player.press("right").text
        player.choose("Overload").choose("Add Status").choose("Add Status (Bound)").press("escape")
        looks_like(player, "hangar-supermove.txt")
        player.press("s")
    (move,) = load_unit(CONTENT, bench.document.path).dormant
    assert (move.name, move.cost, move.weapon.penetration) == ("Nova", 3, 6)
    assert dict(move.terms) == {"Add Status": "Bound", "Overload": ""}


def test_a_layout_is_changed_and_saved(looks_like):
    bench = Workbench.open(CONTENT, "Kagutsuchi")
    with Player(lambda: Hangar(bench)) as player:
        looks_like(player.choose("Hit Locations"), "hangar-layout.txt")
        assert "need 10" in player.choose("Arms").press("right").text
        player.press("escape").choose("Torso").press("left escape").choose("Arms").choose("Strong")
        looks_like(player, "hangar-layout-area.txt")
        player.press("escape").choose("Add a Relationship").type("Paladin").press("right s enter")
    assert bench.document.draft.get(("hit_locations", "arms", "locations")) == 4
    assert [gear.name for gear in load_unit(CONTENT, bench.document.path).dormant] == [
        "Layout",
        "Relationships",
    ]


def test_a_clad_is_fitted_and_saved(looks_like):
    bench = Workbench(CONTENT)
    with Player(lambda: Hangar(bench)) as player:
        player.choose("Gunbare").choose("Alloy-Clad").choose("Missiles").choose("Gunboat")
        looks_like(player, "hangar-clad.txt")
        player.press("s")
    names = [gear.name for gear in load_unit(CONTENT, bench.document.path).dormant]
    assert {"Alloy-Clad", "Thumper Missile", "Gunboat"} <= {*names}


@pytest.mark.entry("R&D")
def test_a_season_is_mustered_with_gunbare_and_its_loot_is_fitted(looks_like):
    with Player() as player:
        player.choose("Season").press("enter").choose("Seed").type("4").choose("Optional rules")
        season = player.choose("Gunbare").press("escape").choose("Begin").screen.season
    season.ai_levels = "veteran", "veteran"
    while (season.run.episode, season.run.stage) != (2, Stage.HANGAR):
        autopilot.step(season)
    with Player(lambda: SeasonHub(season)) as player:
        player.choose("R&D").choose("Crowd Control")
        looks_like(player, "season-research.txt")
        assert "is fitted with" in player.press("enter").text
    assert (season.run.counters["research"], season.run.variants) == (0, ("gunbare",))
