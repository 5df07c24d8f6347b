"""The GM's menus, by their keys."""

from ggg_tui.data.library import first_operation
from ggg_tui.play.lobby import Mode
from ggg_tui.play.match import Match
from ggg_tui.records.folder import saves_folder
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.handover import Handover
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.edit_soak import PEOPLE
from tests.party.parties import begun, night_shift
from tests.skirmish import order
from tests.staging import staged
from tests.ui.player import Player

GM = "exclamation_mark"
SECRET = "Spiked Claws"  # Of the Rival at the Gate.


def at_the_gate():
    return staged("Glory at the Gate", seats=PEOPLE, KA="F4", po="J4", PE="C6")


def test_the_menus(looks_like):
    with Player(lambda: BattleScreen(at_the_gate())) as player:
        looks_like(player.press(GM), "gm-menu.txt")
        looks_like(player.press("1 1 2"), "gm-number.txt")
        looks_like(player.press("escape 0 down down down left left down right"), "gm-test.txt")
        looks_like(player.press("escape B space right down tab"), "gm-terrain.txt")
        looks_like(player.press("escape A enter"), "gm-newcomers.txt")
        looks_like(player.press("escape tab tab").resize(140, 45), "gm-menu-large.txt")


def test_a_unit_is_edited_in_a_few_keys_with_no_handover():
    match = at_the_gate()
    unit = match.battle["KA"]
    with Player(lambda: BattleScreen(match)) as player:
        assert "45 is out of range" in player.press(f"{GM} 1 4 5").text
        assert "Damage from 0 to 5" in player.press("5 enter").lines[1]
        player.press(f"{GM} 2 left left enter {GM} 4 4 {GM} 6 right enter {GM} 8 up up enter")
        player.press(f"{GM} 5").choose("Shaken").press("enter")
        assert (unit.damage, unit.energy, unit.maimed) == (8, 6, ("legs",))
        assert (str(unit.zone), [e.name for e in unit.effects]) == ("F2", ["GM's Call", "Shaken"])
        assert "against DN 15" in player.press(f"{GM} 0 2 1 5 enter enter").lines[1]
        assert "only the GM" in player.press("z").text
        assert "takes back the last answer" in player.press(f"{GM} z enter enter").lines[1]
        assert SECRET not in player.press(GM).click("po▆").text + player.press("e").text


def test_an_edited_battle_ends_in_a_debrief_and_a_replay():
    match = Match.begin(CONTENT, first_operation(CONTENT).to_setup(), PEOPLE, 1)
    with Player(lambda: BattleScreen(match)) as player:
        player.press(f"{GM} B space right down 4 {GM} A enter").type("maxwell").press("enter")
        assert "".join(match.battle.field.rows).count("^") == 3 + 4
        assert "This ends the battle" in player.press(f"{GM} G 2").text
        assert isinstance(player.press("enter").screen, Debrief)
        assert "The GM has called the result" in player.text
        assert "m2  Maxwell" in player.press("pagedown pagedown").text
    with Player(lambda: ReplayScreen(match.record), (140, 45)) as player:
        assert "Maxwell" not in player.text
        player.run(lambda: [[*player.screen.advance()] for _ in range(2)])
        assert "The GM adds Maxwell to the enemy" in player.press("v").text


def test_in_an_attack_the_menu_says_what_must_wait():
    hurt = {"zone": "H4", "damage": 31, "energy": 0, "maimed": MAIMABLE[:3]}
    match = staged("Mitsurugi Shore", 9, seats=PEOPLE, r1="J4", KA=hurt)
    match.answer(order("Attack", "Arm Guns", "KA"))
    with Player(lambda: BattleScreen(match)) as player:
        assert "This waits until the Action" in player.press(f"{GM} 8 up").text
        assert "waits until the Action is over" in player.press("enter").lines[1]
        assert "1 edit is waiting" in player.press(GM).text
        player.press("1 2 4 enter")
        assert (match.battle["KA"].damage, match.decision.seat) == (24, "player")


def test_a_boss_that_the_gm_adds_on_its_own_turn_is_hidden_until_a_handover():
    match = staged("Mitsurugi Shore", seats=PEOPLE, r1="J4")
    with Player(lambda: BattleScreen(match)) as player:
        player.press(f"{GM} A enter").type("power").press("enter")
        assert isinstance(player.screen, Handover)
        assert player.app.screen_stack[-2].board_view.battle["p2"].sheet.unseen


def test_with_handovers_off_the_terminal_is_the_gms_throughout():
    match = at_the_gate()
    with Player(lambda: BattleScreen(match), (140, 45)) as player:
        assert SECRET not in player.text
        assert isinstance(player.press(f"{GM} F").screen, Handover)
        assert player.press("escape").screen.match.hands_over
        assert SECRET in player.press("F enter").text
        player.choose("Boost").press("enter")
        assert (type(player.screen), match.decision.seat) == (BattleScreen, "gm")
        player.choose("Boost").press("enter")
        assert (SECRET in player.text, match.decision.seat) == (True, "player")
        assert SECRET not in player.press(f"{GM} F").text


def test_there_is_no_menu_against_the_ai():
    with Player(lambda: BattleScreen(staged("Mitsurugi Shore"))) as player:
        assert player.text == player.press(GM).text


def test_a_duel_and_a_condition_about_a_foe_are_given_from_the_menu():
    match = at_the_gate()
    unit = match.battle["KA"]
    with Player(lambda: BattleScreen(match)) as player:
        player.press(f"{GM} 5").choose("Aiming").choose("Power").choose("Beam Rifle").press("enter")
        assert "Aiming at Power" in player.lines[1]
        assert unit.effect("Aiming").subject == "Beam Rifle"
        player.press(f"{GM} 5").choose("Suppressed").choose("Power").press("7 enter enter")
        assert (unit.effect("Suppressed").other, unit.effect("Suppressed").amount) == ("po", 7)
        player.press(f"{GM} 5").choose("Duel").choose("Power")
        assert (unit.duel, str(unit.zone)) == ("po", "J4")
        player.press(f"{GM} 5").choose("End the Duel")
        assert not unit.duel


def test_a_powers_effect_is_given_from_the_menu_which_lists_no_mode_that_the_unit_lacks():
    match = at_the_gate()
    with Player(lambda: BattleScreen(match), (140, 45)) as player:
        player.press(f"{GM} 5").choose("Powers and modes")
        assert "Beast Mode" not in [item.label for item in player.screen.prompts[-1].menu.items]
        player.choose("Cool Under Pressure").press("enter")
        assert match.battle["KA"].effect("Cool Under Pressure")


def test_a_surprise_is_set_off_once_the_players_have_looked_away(looks_like):
    match = at_the_gate()
    with Player(lambda: BattleScreen(match)) as player:
        assert isinstance(player.press(f"{GM} H").screen, Handover)
        looks_like(player.press("enter"), "gm-surprises.txt")
        player.press("enter")
        assert len(match.battle.state.fired) == 1


def test_the_end_of_a_battle_is_taken_back_and_its_party_earns_xp_once(looks_like):
    file = night_shift()
    before, match = file.read().members[0].xp, begun(file, saves_folder(), Mode.GM)
    path = match.save.path
    with Player(lambda: BattleScreen(match)) as player:
        assert "undo" in player.press(f"{GM} G 2 enter").lines[-1]
        assert "has recorded" not in player.press(GM).text
        assert player.press("enter").screen.match.outcome is None
        player.press(f"{GM} G 1 enter enter").choose("Record it")
        player.run(lambda: player.screen.game.resume(path))
        looks_like(player.settle().press(GM), "gm-reopening.txt")
        player.press(f"enter {GM} G 3 enter enter")
        player.point_at("Operation").press("right")
        looks_like(player.point_at("Correct the record"), "party-correction.txt")
        player.press("enter")
    assert file.read().members[0].xp == before + 3
    assert "draw" in "".join(file.read().battles.values())
    assert [*saves_folder().glob("*.jsonl")] == [path]
    assert Match.resume(CONTENT, path).winner == "draw"
