from ggg_tui.builder.workbench import Workbench
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.hangar.screen import Hangar
from ggg_tui.ui.kit.screen import RIGHT_BUTTON
from ggg_tui.ui.menus.title import Title
from tests.content import CONTENT
from tests.staging import staged, under_fire
from tests.ui.player import Player


def orders(match):
    return sum(step.by_hand for step in match.record.steps)


def test_the_target_that_the_game_proposes_takes_two_clicks_like_any_other():
    match = staged("Mitsurugi Shore", KA="G4", r1="J4")
    with Player(lambda: BattleScreen(match)) as player:
        player.click("Beam Rifle").click("r1]")
        assert orders(match) == 0
        player.click("r1]")
        assert orders(match) == 1


def test_every_command_of_a_battle_is_two_clicks_away(looks_like):
    with Player(lambda: BattleScreen(staged("Mitsurugi Shore", KA="G4", r1="J4"))) as player:
        looks_like(player.click(": more"), "commands.txt")
        assert "Concede" in player.click("Seats, AI, dice").text
        player.click_at(1, 1, RIGHT_BUTTON).click_at(1, 5, RIGHT_BUTTON).click("Leave the screen")
        assert isinstance(player.screen, Title)


def test_each_arrow_of_a_dial_turns_it_its_own_way():
    with Player() as player:
        player.click("Settings").click("◂ normal")
        assert player.app.settings.animation == "slow"
        player.press("right right")
        assert player.app.settings.animation == "fast"


def test_what_is_for_sale_is_shown_by_one_click_and_bought_by_the_next():
    bench = Workbench(CONTENT)
    with Player(lambda: Hangar(bench)) as player:
        assert "rulebook p." in player.click("Arms").click("Radiant Fist").text
        assert not bench.unsaved
        player.click("Radiant Fist")
        assert bench.draft.sheet.find("Radiant Fist")


def test_the_wheel_scrolls_a_page():
    with Player() as player:
        assert "Your Turn" in player.click("Help").text
        assert "Your Turn" not in player.give("wheel down", 9, 9, 0).text


def test_the_right_button_never_passes_up_a_reaction():
    with Player(lambda: BattleScreen(under_fire())) as player:
        assert "Pass" in player.click_at(1, 5, RIGHT_BUTTON).text
        assert "React?" in player.press("escape").text
