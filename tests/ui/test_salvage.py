"""Salvage and parts on the screens."""

import pytest

from ggg_tui.data.library import shipped_units
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.requests import Pick, Topic
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.views import view
from ggg_tui.season.map.route import StopKind
from ggg_tui.season.map.travel import next_stops
from ggg_tui.ui.battle.prompts.pick import PickPrompt
from ggg_tui.ui.battle.prompts.plans import plan_detail
from ggg_tui.ui.kit.text import text
from ggg_tui.ui.season.hub import SeasonHub
from ggg_tui.ui.season.operations import SeasonBattle
from tests.content import CONTENT
from tests.season.campaigning import at_the_first_turn, begun
from tests.season.test_salvage import part
from tests.ui.player import Player


@pytest.mark.parametrize(
    ("seen", "said"), [((), "Ruins no known salvage."), (("ECS",), "Ruins the salvage: ECS.")]
)
def test_the_choice_of_a_maim_says_what_it_ruins_of_what_has_been_seen(seen, said):
    season, sheet = begun("wagner"), shipped_units(CONTENT)["Bravery"]
    match = at_the_first_turn(season)
    with Player(lambda: SeasonBattle(season, match)) as player:

        def details():
            battle = match.battle
            ours = next(unit for unit in battle.present if unit.side is Side.SQUAD)
            foe = next(unit for unit in battle.present if unit.side is Side.ENEMY)
            foe.sheet, foe.secret, foe.seen, foe.intent = sheet, True, seen, None
            pick = Pick(ours.seat, Topic.MAIM, ours.id, foe.id, MAIMABLE)
            prompt = PickPrompt(player.screen, view(battle, Side.SQUAD), pick)
            prompt.menu.cursor = MAIMABLE.index(sheet.find("ECS").area)
            lines = *prompt.detail(60), *prompt.menu.lines(60, 12)
            return " ".join(text(line).plain for line in lines)

        shown = player.run(details)
    assert said in shown
    assert ("ECS" in shown) == ("RUINS" in shown) == bool(seen)


def test_an_attack_says_what_its_target_would_leave():
    season = begun("wagner")
    season.run.boons = {"intel": 1}
    match = at_the_first_turn(season)
    with Player(lambda: SeasonBattle(season, match)) as player:

        def details():
            turn = match.decision
            foe = next(iter(turn.battle.enemies(turn.unit)))
            foe.sheet, foe.zone = shipped_units(CONTENT)["Bravery"], turn.unit.zone
            order = Order(ATTACK, None, "Slam", foe.id)
            lines = plan_detail(player.screen, turn, order, 60, sums=False)
            return [text(line).plain for line in lines]

        assert any(line.startswith("Salvage: ") and "ECS" in line for line in player.run(details))


def test_the_map_says_what_scrap_would_buy_at_a_market():
    season = begun()
    season.begin_episode()
    for stop in next_stops(season.run):
        stop.kind, stop.hides = StopKind.MARKET, None
    with Player(lambda: SeasonHub(season)) as player:
        assert "Your 10 would buy a service" in player.press("enter").words_in("stop")


def test_the_hangar_shows_a_fitted_part_its_odds_and_the_prototypes():
    season = begun()
    season.run.prototypes = ["Cold Open"]
    season.run.crew[0].parts = (part(season.run, "Riot Weapon", Area.LEGS),)
    with Player(lambda: SeasonHub(season), (120, 40)) as player:
        shown = player.choose("Kagutsuchi").text
    assert "Riot Weapon (part)" in shown
    assert shown.count("Riot Weapon") == 3
    assert "Cold Open (Tension)" in shown
