from attrs import evolve

from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.records.folder import saves_folder
from ggg_tui.rules.events import Acted, Used
from ggg_tui.rules.grid import Field, Zone
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.staging import staged, under_fire
from tests.ui.player import Player


def skirmish(**changes):
    return staged("Mitsurugi Shore", **{"KA": "F4", "QM": "C2", "r1": "J3", "r2": "J6"} | changes)


def first_order(match):
    return next(event.order for event in match.record.events() if isinstance(event, Acted))


def test_nothing_happens_until_it_is_confirmed():
    match = skirmish()
    with Player(lambda: BattleScreen(match)) as player:
        player.press("2 tab right 2 escape 9 2 escape 8 escape x escape t t")
        assert len(match.record.steps) == 1


def test_the_step_the_target_and_the_action_can_all_be_changed():
    match = skirmish()
    with Player(lambda: BattleScreen(match)) as player:
        player.press("1")
        proposed = player.screen.prompts[-1].order
        player.press("tab 2 n enter")
    given = first_order(match)
    assert (given.action, given.weapon, str(given.to)) == ("Suppress", "Head Vulcans", "G5")
    assert given.target != proposed.target


def test_what_is_not_allowed_stays_in_the_menu_and_says_why():
    with Player(lambda: BattleScreen(skirmish())) as player:
        assert "Radiant Fist: foe at Range 4" in player.press("3").lines[-1]
        assert "cannot back away" in player.press("1 left enter").lines[-1]


def test_an_area_attack_warns_of_an_ally():
    match = staged("Mitsurugi Shore", QM="F4", KA="H4", r1="I3", m1="I4")
    with Player(lambda: BattleScreen(match)) as player:
        player.choose("Incinerator").click_at(3 + 4 * 8, 3 + 1)  # I2
        assert "Ally" not in player.text
        assert "! Ally Kagutsuchi is in the area" in player.press("down").text


def test_a_power_takes_a_second_press():
    match = skirmish()
    with Player(lambda: BattleScreen(match)) as player:
        player.choose("Genre Powers").press("down")
        player.press("1")
        assert len(match.record.steps) == 1
        player.press("1")
    assert [e.name for e in match.record.events() if isinstance(e, Used)] == ["Signature Weapon"]


def test_leaving_the_field_is_asked_about_twice():
    match = skirmish()
    with Player(lambda: BattleScreen(match)) as player:
        player.choose("Genre Powers").choose("Live Another Day")
        assert match.battle["KA"].fate is None
        player.press("enter")
        assert match.battle["KA"].fate == "retreated"


def test_the_mouse_can_give_an_order():
    match = skirmish()
    with Player(lambda: BattleScreen(match)) as player:
        player.click("Head Vulcans").click_at(3 + 4 * 6, 3 + 4)  # G5
        player.click_at(3 + 4 * 9, 3 + 5).click("Enter confirm")  # J6
    given = first_order(match)
    assert (given.target, str(given.to)) == ("r2", "G5")


def test_a_rivals_secrets_stay_off_its_sheet():
    with Player(
        lambda: BattleScreen(staged("Glory at the Gate", KA="F4", po="H4")), (100, 70)
    ) as player:
        sheet = player.click("Power", 1).text
        assert "entries are hidden" in sheet
        assert "Limiter Release" not in sheet


def test_continue_returns_to_a_reaction_prompt():
    with Player(lambda: BattleScreen(under_fire(saves_folder()))) as player:
        before = player.text
        assert "React?" in before
    with Player() as player:
        assert "▸1 Continue" in player.text
        assert player.press("enter").text == before


def test_a_failed_write_is_shown_at_once(home):
    home.write_text("a file where the folder should be")
    with Player() as player:
        assert "NOT SAVED" in player.press("enter enter").text


def test_any_key_skips_the_animation():
    match = skirmish()
    with Player(lambda: BattleScreen(match), tempo=1000) as player:
        player.press("1").press("enter", settle=False)
        assert not player.screen.prompts
        assert player.press("space").screen.prompts


def test_nothing_is_ordered_while_the_terminal_is_too_small():
    match = skirmish()
    with Player(lambda: BattleScreen(match)) as player:
        assert "needs 80x24" in player.resize(79, 24).press("enter enter").text
        assert "Head Vulcans" in player.resize(80, 24).text
    assert len(match.record.steps) == 1


def test_a_name_shows_as_typed_and_a_wide_one_keeps_the_columns():
    odd = evolve(find_unit(CONTENT, "Kagutsuchi"), name="[/]火之迦具土")
    setup = find_operation(CONTENT, "Mitsurugi Shore").to_setup([odd])
    with Player(lambda: BattleScreen(staged(setup, **{setup.starters[0].id: "F4"}))) as player:
        assert "[/]火之迦具土" in player.lines[2]
        assert player.lines[2].endswith("★")


def test_a_large_map_scrolls_to_the_cursor():
    operation = evolve(find_operation(CONTENT, "Mitsurugi Shore"), field=Field(("." * 30,) * 20))
    with Player(lambda: BattleScreen(staged(operation.to_setup(), KA="C4"))) as player:
        assert " Z " not in player.lines[2]
        player.press("x" + " left" * 12 + " up" * 9 + " right" * 25)
        assert player.screen.board_view.cursor == Zone.parse("Z1")
        assert " Z " in player.lines[2]
