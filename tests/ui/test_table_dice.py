"""The prompt for real dice, by its keys."""

from ggg_tui.data.library import find_operation
from ggg_tui.play.match import Match
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.record import GAME_ROLLS, Throw
from ggg_tui.rules.events import DiceTyped
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.ui.battle.edits.undoing import undo_items
from ggg_tui.ui.battle.handover import Handover
from ggg_tui.ui.battle.prompts.dice import DicePrompt
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.battle.seats import Seats
from ggg_tui.ui.kit.keymap import HOTKEYS
from ggg_tui.ui.resume import load_save
from tests.content import CONTENT
from tests.data.test_editing import FORD
from tests.edit_soak import AT_THE_TABLE
from tests.play.test_table_dice import SHORE, attacking
from tests.season.campaigning import begun, start_battle
from tests.skirmish import order
from tests.staging import staged
from tests.ui.player import Player

GM = "exclamation_mark"


def typed(match):
    return [event.faces for event in match.record.events() if isinstance(event, DiceTyped)]


def test_a_typo_is_refused_and_corrected_in_place(looks_like):
    match = Match.begin(CONTENT, SHORE, AT_THE_TABLE, 1)
    with Player(lambda: BattleScreen(match)) as player:
        assert 'no face "q"' in player.press("3 space q space 0 enter").text
        looks_like(player.press("left left backspace 7"), "dice-initiative.txt")
        assert "That is 2 faces" in player.press("enter").give("paste", "1,2").press("enter").text
        player.press("escape enter")
        assert (typed(match), match.record.steps[-1].seat) == ([(3, 7, 10)], "gm")


def test_the_gms_menus_open_before_there_is_an_order_of_turns():
    match = Match.begin(CONTENT, SHORE, AT_THE_TABLE, 1)
    with Player(lambda: BattleScreen(match)) as player:
        for place in range(len(player.press(GM).screen.gm_menu.menu.items) - 1):
            player.press(f"{HOTKEYS[place]} escape")
            if not player.screen.gm_menu:
                player.press(GM)
        player.press("escape x escape e escape f escape m escape t t v escape s escape")
        assert match.roll


def test_the_gm_takes_a_mistyped_roll_back_and_a_seat_gives_up_its_dice(looks_like):
    match = attacking()
    with Player(lambda: BattleScreen(match)) as player:
        looks_like(player, "dice-attack.txt")
        player.press(f"1 enter {GM} z")
        player.choose("at the table: 1")
        assert isinstance(player.screen.prompts[-1], DicePrompt)
        looks_like(player.press("1 0").resize(140, 45), "dice-attack-large.txt")
        player.press("escape o").choose("Dice: Aki").press("escape")
        assert (typed(match), match.roll) == ([], None)


def test_a_gms_test_takes_no_handover_and_shows_its_result():
    match = staged("Glory at the Gate", seats=AT_THE_TABLE, KA="F4", po="J4")
    with Player(lambda: BattleScreen(match)) as player:
        player.press(f"{GM} tab tab tab").choose("Test").press("enter")
        assert not isinstance(player.screen, Handover)
        assert (match.roll.seat, player.screen.viewer) == ("gm", "player")
        assert "passes with" in player.press("0 enter").lines[1]


def test_a_season_offers_no_real_dice():
    def labels(stakes):
        return [str(item.label) for item in Seats.items(screen(stakes))]

    def screen(stakes):
        return Seats(attacking(), "player", print, stakes)

    assert "Dice: Aki" in labels("")
    assert "Dice: Aki" not in labels("Defeat ends the Season.")


def test_a_seasons_battle_offers_none_when_its_file_is_resumed_alone(tmp_path):
    path = start_battle(begun(folder=tmp_path)).save.path
    with Player(load_save(CONTENT, path)) as player:
        assert "Concede" in player.press("o").text
        assert "Dice:" not in player.text


def test_a_mistyped_roll_that_ended_the_battle_is_typed_again_from_the_debrief():
    last = {"zone": "J4", "damage": 43, "energy": 0, "genre": 0, "maimed": MAIMABLE[:3]}
    setup = find_operation(CONTENT, "Glory at the Gate").to_setup().without_surprises()
    match = staged(setup, seats=AT_THE_TABLE, KA="H4", po=last)
    match.answer(order("Attack", "Beam Rifle", "po"))
    while not match.outcome:
        match.answer(Throw((10,) * match.roll.count) if match.roll else match.hint().answer)
    with Player(lambda: BattleScreen(match)) as player:
        player.press(GM).choose("at the table: 10")
        again = player.screen.match
        assert (again.outcome, again.battle["po"].fate) == (None, None)
        assert isinstance(player.screen.prompts[-1], DicePrompt)


def played_to(match, has_arrived):
    while not has_arrived():
        if match.roll or not match.advance():
            match.answer(GAME_ROLLS if match.roll else match.hint().answer)
    return match


def test_the_title_gives_the_round_of_a_battle_that_was_left_at_its_initiative(tmp_path):
    ambush = '\n[[enemy]]\nunit = "Karakuri"\nzone = "A1"\nround = 2\nhidden = true\n'
    (tmp_path / "ford.toml").write_text(FORD + ambush)
    setup = find_operation(CONTENT, str(tmp_path / "ford.toml")).to_setup()
    match = Match.begin(CONTENT, setup, AT_THE_TABLE, 1, saves_folder())
    assert played_to(match, lambda: match.battle.state.round == 2).roll
    with Player() as player:
        assert f"{setup.name}, Round 2" in player.text


def test_the_gms_undo_calls_a_deployment_a_deployment():
    match = Match.begin(CONTENT, SHORE, AT_THE_TABLE, 1)
    played_to(match, lambda: match.battle.state.round)
    labels = [str(item.label) for item in undo_items(match, match.battle, None, None)]
    assert f"{AT_THE_TABLE[0].name} deploys." in labels
