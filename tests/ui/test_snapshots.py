from pathlib import Path

import pytest

from ggg_tui.data.library import find_operation
from ggg_tui.play.match import solo_seats
from ggg_tui.rules.orders import ATTACK, Intent, Order
from ggg_tui.rules.sheet import Area
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.menus.briefing import Briefing
from tests.content import CONTENT
from tests.staging import staged, under_fire
from tests.ui.player import Player

LARGE = (140, 45)


def boss_fight():
    return staged(
        find_operation(CONTENT, "The Scrap That Walks").to_setup().without_surprises(),
        KA={"zone": "F5", "damage": 11, "maimed": (Area.LEGS,), "genre": 2, "energy": 6},
        QM={"zone": "E3", "energy": 4},
        ma={"zone": "I4", "damage": 29, "seen": ("Bloodlust", "Merge")},
        PA={"zone": "J6", "damage": 3},
    )


def declared_fight(folder=None):
    """Kagutsuchi's Turn, with a declared attack on each of the squad."""

    def aiming(weapon, target, zone, **more):
        return {"zone": zone, "intent": Intent(Order(ATTACK, weapon=weapon, target=target)), **more}

    return staged(
        find_operation(CONTENT, "Mitsurugi Shore").to_setup().with_intents(open=True),
        folder=folder,
        KA={"zone": "F4", "damage": 5, "genre": 2, "energy": 6},
        r1=aiming("Arm Guns", "KA", "J4", damage=13, maimed=(Area.HEAD,)),
        m1=aiming("Belly Missiles", "QM", "K2"),
        r2=aiming("Arm Guns", "PA", "J7"),
        QM={"zone": "E2", "energy": 4},
        PA={"zone": "D7", "damage": 3},
    )


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("title", ""),
        ("briefing", "enter"),
        ("help", "question_mark"),
        ("help-keys", "question_mark" + " pagedown" * 4),
    ],
)
def test_the_screens_before_a_battle(looks_like, name, keys):
    with Player() as player:
        looks_like(player.press(keys), f"{name}.txt")


def test_choosing_an_operation_and_a_squad(looks_like):
    with Player() as player:
        looks_like(player.choose("Operations"), "operations.txt")
        looks_like(player.press("enter down"), "squad.txt")


def test_deployment(looks_like):
    setup = find_operation(CONTENT, "Glory at the Gate").to_setup()
    with Player(lambda: Briefing(setup, solo_seats(), 1)) as player:
        looks_like(player.press("enter tab left"), "deployment.txt")


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("battle", ""),
        ("battle-order", "2"),
        ("battle-forecast", "2 i"),
        ("battle-boost", "5 down"),
        ("battle-powers", "9"),
        ("battle-examine", "x"),
        ("battle-sheet", "x enter"),
        ("battle-threats", "t"),
        ("battle-reactions", "s"),
        ("battle-log", "2 enter v"),
    ],
)
def test_the_battle_screen(looks_like, name, keys):
    with Player(lambda: BattleScreen(boss_fight())) as player:
        looks_like(player.press(keys), f"{name}.txt")


def test_the_battle_screen_when_there_is_room(looks_like):
    with Player(lambda: BattleScreen(boss_fight()), LARGE) as player:
        looks_like(player.press("2 enter"), "battle-large.txt")
        looks_like(player.press("enter"), "battle-large.svg")


def test_the_picture_in_the_readme(looks_like):
    with Player(lambda: BattleScreen(declared_fight()), LARGE) as player:
        looks_like(player.press("enter"), "battle.svg", Path(__file__).parents[2] / "docs")


def test_the_battle_screen_at_each_size(looks_like):
    with Player(lambda: BattleScreen(declared_fight())) as player:
        for width, height in (80, 24), (100, 30), (120, 32), (200, 60):
            looks_like(player.resize(width, height), f"battle-{width}x{height}.txt")
        player.run(lambda: player.app.change_settings(ascii=True))
        looks_like(player.resize(*LARGE), "battle-large-ascii.txt")


def test_the_other_screens_of_a_battle_when_there_is_room(looks_like):
    setup = find_operation(CONTENT, "Glory at the Gate").to_setup().with_intents(open=True)
    with Player(lambda: Briefing(setup, solo_seats(), 1), LARGE) as player:
        looks_like(player, "briefing-large.txt")
        looks_like(player.press("enter"), "deployment-large.txt")
    with Player(lambda: BattleScreen(under_fire()), LARGE) as player:
        looks_like(player, "battle-reaction-large.txt")


def test_an_area_attack(looks_like):
    match = staged("Mitsurugi Shore", QM="F4", KA="H4", r1="I3", m1="I4")
    with Player(lambda: BattleScreen(match)) as player:
        looks_like(player.choose("Incinerator").press("left"), "battle-area.txt")


def test_a_reaction(looks_like):
    with Player(lambda: BattleScreen(under_fire())) as player:
        looks_like(player.press("down"), "battle-reaction.txt")


def test_a_maim(looks_like):
    match = staged("Mitsurugi Shore", 9, KA="H4", r1={"zone": "J4", "damage": 7}, m1="L8")
    with Player(lambda: BattleScreen(match)) as player:
        looks_like(player.press("2 2 enter down"), "battle-maim.txt")


def test_the_debrief(looks_like):
    dying = {"zone": "I4", "damage": 79, "genre": 0}
    with Player(
        lambda: BattleScreen(staged("The Scrap That Walks", 6, KA="F4", ma=dying))
    ) as player:
        player.press("2 enter").settle()  # The scrollbar may come a frame after the review.
        looks_like(player, "debrief.txt")
        looks_like(player.resize(*LARGE), "debrief-large.txt")


def test_a_terminal_that_is_too_small(looks_like):
    with Player(size=(60, 12)) as player:
        looks_like(player, "too-small.txt")
