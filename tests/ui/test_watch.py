import pytest

from ggg_tui.cli import run_command
from ggg_tui.common.errors import InputError
from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.play.editing import new_unit
from ggg_tui.play.undo import reopened, take_back, undo_points
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.record import Seat
from ggg_tui.rules.edits.course import CallTest
from ggg_tui.rules.grid import Zone
from ggg_tui.season.storage.folders import battle_folder, seasons_folder
from ggg_tui.ui.battle import watch
from tests import surprises
from tests.content import CONTENT
from tests.skirmish import order
from tests.staging import staged, under_fire
from tests.ui.player import Player

PEOPLE = Seat("player", "Aki"), Seat("gm", "Ben")


@pytest.fixture(autouse=True)
def lasting_cut_ins(monkeypatch):
    monkeypatch.setattr(watch, "LINGER", 3600)


class Watcher(Player):
    def __init__(self, *arguments, **keys):
        super().__init__(run_command(["watch", *arguments], lambda: CONTENT), **keys)

    def poll(self):
        self.run(self.app.screen_stack[1].poll)
        return self.settle()


def at_the_gate(folder=None):
    folder = folder or saves_folder()
    return staged("Glory at the Gate", seats=PEOPLE, folder=folder, KA="C4", po="J4", PE="C6")


def test_it_waits_for_a_battle_and_follows_it_through_an_undo_to_its_result(looks_like):
    with Watcher() as player:
        assert "Waiting for a battle" in player.text
        match = at_the_gate()
        assert player.poll().words_in("status").startswith("Aki Kagutsuchi's Turn")
        match.answer(order("Boost", to="E4"))
        assert "Kagutsuchi Boosts to E4" in player.poll().words_in("detail")
        assert player.words_in("status").startswith("Ben Power's Turn")
        looks_like(player, "watch-turn-80x24.txt")
        match.rewind(1)
        assert "taken back" in player.poll().text
        assert "Boosts" not in player.text
        match.answer("concede")
        assert "The enemy wins. The squad has conceded." in player.poll().words_in("status")
        looks_like(player, "watch-result-80x24.txt")
        assert "Dealt" in player.press("enter").text
        staged("Mitsurugi Shore", folder=battle_folder(seasons_folder() / "run", 2))
        assert "Mitsurugi Shore" in player.poll().lines[0]
        assert player.press("q", settle=False).app.return_code == 0


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
def test_a_reaction_prompt_keeps_the_dice_on_the_screen(size, looks_like):
    match = under_fire(saves_folder())
    with Watcher(match.save.path.stem, size=size, tempo=0.001) as player:
        match.run()
        assert player.poll().words_in("status").startswith("Player Kagutsuchi may react")
        assert "needs" in player.text or "sure hit" in player.text
        looks_like(player, f"watch-reaction-{size[0]}x{size[1]}.txt")


def test_examining_goes_on_while_the_battle_does_and_shows_no_secret():
    match = at_the_gate()
    secrets = "Limiter Release", "All-Out Attack", "Spiked Claws", "Target Lock"
    assert all(map(match.battle["po"].sheet.find, secrets))
    with Watcher(size=(140, 45)) as player:
        player.press("x")
        while "Zone J4" not in player.text:
            player.press("tab")
        match.answer(order("Boost", to="E4"))
        assert "Zone J4" in player.poll().text
        seen = player.text + player.press("enter").text
        assert "unseen" in seen
        assert [name for name in secrets if name in seen] == []


def test_a_surprise_is_on_no_page_until_it_happens():
    hidden = '[[enemy]]\nunit = "Majesty"\nzone = "H2"\nround = 2\nhidden = true\n'
    line = '[[trigger]]\nwhen = "round"\nround = 2\nsay = "Behind you."\n'
    match = surprises.battle(surprises.BRAVERY, hidden, line, folder=saves_folder())
    with Watcher(size=(140, 45), tempo=0.001) as player:
        keys = "m escape v escape e escape x tab tab tab tab escape"
        seen = "".join(player.press(key).text for key in keys.split())
        assert ("Majesty" in seen, "Behind you" in seen) == (False, False)
        assert "surprises" not in seen  # The GM's page of them.
        surprises.until_round(match, 2)
        seen = player.poll().text
        assert "Majesty" in seen
        assert "Behind you" in player.words_in("cut_in")


def test_the_battle_does_not_wait_for_a_cut_in_and_the_next_action_ends_it():
    match = staged(
        "Mitsurugi Shore", seats=PEOPLE, folder=saves_folder(), KA="G4", PA="C6", r1="J4"
    )

    def give(answer):
        match.answer(answer)
        while not match.referee.at_checkpoint:
            match.answer(match.hint().answer)
        player.run(player.app.screen_stack[1].poll)

    with Watcher(tempo=1000) as player:
        give(order("Attack", "Beam Rifle", "r1"))
        assert "Paladin's Turn" in player.words_in("status")
        assert "Beam Rifle" in player.words_in("detail")
        assert "Kagutsuchi: Beam Rifle" in player.words_in("menu")
        give(order("Boost", to="D6"))
        assert "The squad" in player.words_in("menu")


def test_a_crowds_attacks_come_after_the_rest_and_end_up_the_same(monkeypatch, tmp_path):
    def after_a_round(home):
        monkeypatch.setenv("GGG_HOME", str(tmp_path / home))
        setup = find_operation(CONTENT, "Mitsurugi Shore").to_setup().with_intents(open=True)
        match = staged(setup, folder=saves_folder())
        with Watcher() as player:
            while match.battle.state.round < 4:
                match.answer(match.hint().answer)
            player.poll()._wait(player.pilot.pause(2 * watch.PAINTING))
            return player.settle().text

    at_once = after_a_round("one")
    monkeypatch.setattr(watch, "CROWD", 0)
    assert after_a_round("other") == at_once
    assert "Incoming on" in at_once


def test_the_gms_edits_are_followed_and_so_is_an_undo_past_dice():
    match = at_the_gate()
    with Watcher(size=(140, 45), tempo=0.001) as player:
        match.answer(new_unit(match, find_unit(CONTENT, "Maxwell"), "gm", Zone.parse("H2")))
        match.answer(CallTest("KA"))
        assert "Maxwell" in player.poll().words_in("side")
        assert any(step.dice for step in match.record.steps)
        take_back(match, undo_points(match)[1])
        assert "takes back the last 2 answers" in player.poll().words_in("side")
        assert "Maxwell" not in player.text
        match.answer("concede")
        assert "The enemy wins" in player.poll().words_in("status")
        player.press("enter")
        reopened(match, undo_points(match)[0])
        assert "Kagutsuchi's Turn" in player.poll().words_in("status")


def test_the_log_scrolls_by_turns_and_returns_to_its_end_with_the_next_answer():
    match = at_the_gate()
    for zone in "E4", "I4":
        match.answer(order("Boost", to=zone))
        match.run()
    with Watcher() as player:
        assert "Boosts to I4" in player.words_in("detail")
        assert "Boosts to I4" not in player.press("up").words_in("detail")
        assert "Boosts to E4" in player.words_in("detail")
        match.answer(order("Boost", to="D6"))
        assert "Boosts to D6" in player.poll().words_in("detail")


def test_a_named_season_is_followed_from_episode_to_episode():
    (run := seasons_folder() / "run").mkdir(parents=True)
    (run / "run.json").touch()
    at_the_gate(battle_folder(run, 1))
    under_fire(saves_folder())
    with Watcher("run") as player:
        assert "Glory at the Gate" in player.lines[0]
        staged("The Scrap That Walks", folder=battle_folder(run, 2))
        assert "The Scrap That Walks" in player.poll().lines[0]


def test_a_save_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="Nothing"):
        run_command(["watch", "Nothing"], lambda: CONTENT)
