"""Copies, house rules and a Weapon's own numbers, through the screens."""

import shutil
import tomllib

import pytest

from ggg_tui.cli import run_command
from ggg_tui.rules.setup import Side
from tests.content import CONTENT
from tests.homebrew import brew
from tests.homebrew_pack import install
from tests.pack_rules import HARPOONER, WHALING, install_rules
from tests.party.parties import night_shift
from tests.ui.player import Player


@pytest.fixture
def whaling():
    return install(WHALING, "whaling")


def command(line):
    return run_command(line.split(), lambda: CONTENT)


def switch_on(player, name="Whaling"):
    return player.choose("House rules").choose(name).choose("Done")


def test_there_is_no_switch_until_a_pack_has_house_rules():
    install_rules('[Shell]\ncopy_of = "ECS"')
    with Player() as player:
        assert "House rules" not in player.choose("Hot-seat").text


def test_a_battle_is_fought_under_them_and_the_next_is_not(whaling, looks_like):
    with Player() as player:
        player.choose("Operations").press("enter").choose("Pequod").choose("House rules")
        looks_like(player.choose("Whaling"), "house-rules.txt")
        player.choose("Done").choose("Launch")
        assert "House  rules of Whaling: Gravagne Field, Radiant Fist, Extreme" in player.text
        squad = [each.sheet for each in player.screen.setup.starters if each.side is Side.SQUAD]
        assert squad[-1].name == "Pequod"
        assert {sheet.find("Gravagne Field").cost for sheet in squad} == {7}
        assert "(house rules)" in player.press("enter").lines[0]
        player.run(lambda: player.app.open_route("Codex"))
        assert "Codex. House rules: Whaling" in player.settle().text
        player.run(player.app.back_to_base)
        assert "House  rules" not in player.settle().choose("Quick battle").text


def test_two_packs_that_disagree_are_not_both_switched_on(whaling):
    install_rules("[Extreme]\nnumbers = { dn = 20 }")
    with Player() as player:
        player.choose("Hot-seat").choose("House rules").choose("Whaling").choose("Tides")
        assert "both change dn of Extreme" in player.text
        player.press("up").choose("Done").choose("Start")
        assert player.screen.setup.homebrew.packs == ("Whaling",)


def test_a_party_in_the_lobby_is_read_again(whaling):
    night_shift()
    with Player(command("play --hotseat gm --party night-shift")) as player:
        setup = switch_on(player).choose("Start").screen.setup
        assert setup.starters[0].sheet.find("Gravagne Field").cost == 7


def test_a_season_keeps_them_on_its_own_screens(whaling):
    with Player(command("season hiryu --seed 1")) as player:
        switch_on(player).choose("Begin")
    shutil.rmtree(whaling)
    with Player(command("resume")) as player:
        assert "house rules" in player.lines[0]
        assert player.run(lambda: player.screen.content).entries["Gravagne Field"].cost == 7


def test_the_hangar_sells_copies_at_the_prices_in_force(whaling):
    with Player() as player:
        switch_on(player.choose("Hangar")).choose("A new unit").choose("Torso")
        player.choose("Gravagne Field").choose("Blubber Plating")
        assert "(house rules)" in player.lines[0]
        assert "UP 17/30" in player.lines[0]


def test_a_weapon_with_its_own_numbers_is_edited_and_saved_whole(looks_like):
    words = "A [b]barbed[/] {chain}."
    path = brew("units", "harpooner.toml", HARPOONER)
    with Player(command("hangar Harpooner")) as player:
        looks_like(player.choose("Other").choose("Harpoon Chain"), "designer-own-numbers.txt")
        player.point_at("Least Range").press("right right right right")
        player.choose("Text").type(words)
        assert words in player.text
        player.choose("Remote").choose("Its build").choose("Type").choose("Done")
        player.run(lambda: player.screen.bench.save(path))
    table = tomllib.loads(HARPOONER)["custom"]["Harpoon Chain"]
    changed = {"type": "Beam", "range": "4-4", "keywords": ["Remote"], "remote": "Tough"}
    saved = tomllib.loads(path.read_text("utf-8"))["custom"]["Harpoon Chain"]
    assert saved == table | changed | {"text": words}


def test_only_a_unit_with_fiat_can_be_given_one():
    with Player(command("hangar")) as player:
        player.choose("Arms").choose("Design a Weapon").choose("Accurate")
        assert "needs Fiat" in player.point_at("Give its own numbers").text
        player.choose("Done").press("escape").choose("Tier, Arc").choose("Fiat").type("Because.")
        player.press("escape").choose("Arms").choose("Custom Weapon").choose("Give its own numbers")
        player.choose("Energy")
        table = player.screen.bench.draft.get(("custom", "Custom Weapon"))
    assert table == {"type": "Melee", "range": "0-1", "accuracy": 2, "penetration": 1, "energy": 1}
