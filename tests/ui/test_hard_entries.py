"""The hard entries, each used from the menus by keys alone."""

import pytest

from ggg_tui.data.library import find_unit, shipped_units
from ggg_tui.data.operation import open_field
from ggg_tui.play.match import solo_seats
from ggg_tui.rules import events as ev
from ggg_tui.rules.sheet import Tier
from ggg_tui.ui.battle.boss_text import boss_level_text
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.menus.briefing import Briefing
from tests.content import CONTENT
from tests.staging import staged
from tests.ui.film import Film
from tests.ui.player import Player

BOSSES = [name for name, sheet in shipped_units(CONTENT).items() if sheet.tier is Tier.BOSS]


def field(squad, against="Bravery"):
    sides = ([find_unit(CONTENT, name) for name in side.split(",")] for side in (squad, against))
    return open_field(CONTENT, *sides).to_setup()


def fight(match, **screen):
    return Player(lambda: BattleScreen(match), **screen)


def before_round_one(squad):
    return Player(lambda: Briefing(field(squad), solo_seats(), 3))


def happened(match, kind):
    return [event for event in match.record.events() if isinstance(event, kind)]


def actions(match, unit):
    return [event.order.action for event in happened(match, ev.Acted) if event.unit == unit]


def test_a_transformation_changes_the_weapons_and_keeps_the_turn():
    with fight(staged(field("Halcyon"), HA="C5")) as player:
        assert "Anti-Air Missiles" in player.text
        after = player.choose("Transformation: Knight").text
    assert "Sabre" in after
    assert "Anti-Air Missiles" not in after
    assert "Transformation: Jet  already used" in after


def test_a_combination_before_the_battle(looks_like):
    with before_round_one("Castor,Pollux") as player:
        looks_like(player.press("enter"), "armoury-preparation.txt")
        assert "Combined with PO" in player.choose("God Combination").text
        assert player.screen.match.battle["CA"].capacity == 40


def test_a_combination_in_battle_does_not_ask_the_partner_to_pass():
    match = staged(field("Castor,Pollux"), CA="C5", PO="C6")
    with fight(match) as player:
        assert "…" not in player.text
        player.choose("God Combination").press("enter")
        assert "Lux Cannon" in player.text
    assert (match.battle.state.round, match.battle["PO"].dock) == (4, "CA")


def test_a_combination_says_why_it_is_refused():
    with fight(staged(field("Castor,Pollux"), CA="A1", PO="A9")) as player:
        assert "too far apart" in player.choose("God Combination").lines[-1]


def test_a_passenger_works_the_combined_unit():
    match = staged(field("Castor,Pollux"), CA="C5", PO="C6")
    with fight(match) as player:
        player.choose("God Combination").press("enter").choose("Maneuver").press("enter")
        assert "Pollux, aboard Castor" in player.text
        player.choose("Micromanage")
    assert actions(match, "CA")[-1] == "Micromanage"


@pytest.mark.parametrize(
    ("owner", "tag", "remote"), [("Falconer", "FA", "Gun Pod"), ("Victory", "VI", "Funnels")]
)
def test_a_remote_is_launched_and_fired_before_its_owner_acts(owner, tag, remote):
    match = staged(field(owner), **{tag: "F5"})
    with fight(match) as player:
        player.choose(remote).press("down enter")
        assert str(match.battle[f"{tag}+"].zone) == "G5"
        player.choose(remote).choose("Act for Energy").choose(remote).press("enter")
    assert [shot.unit for shot in happened(match, ev.Fired)] == [f"{tag}+"]
    assert actions(match, tag) == []


def test_a_sidekick_gets_its_own_action_after_its_owner():
    with before_round_one("Falconer") as player:
        player.press("enter").choose("Sidekick").press("left left enter").choose("Begin")
        player.choose("Maneuver").press("enter")
        assert "─ Falconer's Kestrel ─" in player.text
        assert "Talons" in player.text


def test_pieces_that_share_a_zone_keep_their_owners_initial():
    with before_round_one("Falconer,Halcyon") as player:
        player.press("enter").choose("Sidekick").press("enter").choose("Gun Pod").press("enter")
        assert "F+F*" in player.text


def test_a_synchro_attack_takes_the_partners_next_action():
    match = staged(field("Kagutsuchi,Queen Minerva"), KA="F5", QM="F4")
    with fight(match) as player:
        player.choose("Genre Powers").choose("Synchro Attack")
        assert "With Queen Minerva" in player.text
        player.press("enter")
        while "Maim which" in player.text:
            player.press("enter")
        assert "Pass: this Action is spent" in player.text
        assert "Incinerator" not in player.text
        assert "Genre Powers" in player.text
    assert actions(match, "KA") == ["Synchro Attack"]


def test_a_refused_synchro_attack_shows_its_own_rule():
    with fight(staged(field("Kagutsuchi,Paladin"), KA="F5", PA="F4")) as player:
        shown = player.choose("Genre Powers").choose("Synchro Attack").text
    assert "no Ally in range" in shown
    assert "Ballistic" not in shown


def test_an_assistant_acts_once_with_one_key():
    match = staged(field("Wagner,Paladin"), WA="F5", PA="C4")
    with fight(match) as player:
        assert "Assistant, aboard Wagner" in player.choose("Assistant").text
        player.press("enter")
        assert actions(match, "WA") == ["Maneuver"]
        assert "aboard" not in player.choose("Micromanage").press("enter").text


def test_a_charge_shows_the_shot_that_it_leads_to():
    match = staged(field("Soaring Dragon Fortress"), SD="E5")
    with fight(match) as player:
        assert "Charge, then ~14.5" in player.text
        assert "Arrows aim" not in player.choose("Giga Blaster").lines[-1]
        assert "Charged (Giga Blaster)" in player.press("enter").text
        assert "Arrows aim" in player.choose("Giga Blaster").lines[-1]
        player.press("enter")
    assert "Giga Blaster" in [shot.weapon for shot in happened(match, ev.Fired)]


def test_an_enemys_charge_is_announced():
    with fight(staged(field("Paladin,Kagutsuchi", "Custos"), cu="I5")) as player:
        assert "Custos has charged 3G-Bomb: Range 10" in player.lines[1]
        assert "charges 3G-Bomb" in player.press("v").text


def test_data_scanner_fills_in_a_bosss_panel(looks_like):
    match = staged(field("Paladin", "Maxwell"), PA="F5", ma={"zone": "I5", "damage": 29})
    with fight(match) as player:
        assert "Level 3 in 11 Damage" in player.text
        assert "Bloodlust" not in player.text
        player.choose("Genre Powers").choose("Data Scanner").choose("Archetypes")
        looks_like(player, "armoury-boss-scanned.txt")


@pytest.mark.parametrize("boss", BOSSES)
def test_every_level_is_a_moment_that_fits_the_screen(boss):
    film = Film(staged(field(boss)))
    unit = next(unit for unit in film.match.battle.present if unit.name == boss)
    for level in (1, 2, 3):
        film.watch(ev.LevelLost(unit.id, level, 1))
        shown = " ".join(film.still(ev.LevelLost).split())
        assert f"LEVEL {level + 1}" in shown
        assert boss_level_text(film.match.battle, unit, level + 1) in shown


def test_a_boss_can_be_played_by_hand(looks_like):
    match = staged(field("Maxwell"), MA={"zone": "G5", "damage": 29})
    with fight(match, size=(140, 45)) as player:
        looks_like(player, "armoury-boss-played.txt")
        player.choose("Merge").press("enter")
    assert happened(match, ev.Fired)[0].weapon == "Merge"


def test_the_codex_opens_in_a_battle_and_gives_it_back():
    with fight(staged(field("Halcyon"), HA="C5")) as player:
        before = player.text
        assert "rulebook p. 77" in player.press("slash").type("giga").text
        assert "Nothing matches" in player.press("escape").type("zzzq").text
        assert player.press("escape").text == before
