"""What a Boss's panel says, and when."""

import pytest

from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Kind
from ggg_tui.rules.views import view
from ggg_tui.ui.battle.boss_text import boss_panel
from ggg_tui.ui.battle.cards import statuses
from tests.content import CONTENT
from tests.gm.choices import sturdy
from tests.skirmish import Skirmish, at, grunt, gunner

ARCHETYPES = list(CONTENT.named(Kind.BOSS_ARCHETYPE))


def boss(archetype, zone="E5", **state):
    name = "Adaptive Field (Melee)" if archetype == "Adaptive Field" else archetype
    return at(zone, sturdy(gunner(tier="boss", archetypes=[name])), genre=0, **state)


def panel(s, width=90, height=9):
    seen = view(s.battle, Side.SQUAD)
    return [line.plain.rstrip() for line in boss_panel(seen, seen["x"], width, height)]


def test_it_gives_the_present_level_the_next_the_plan_and_an_answer():
    assert panel(Skirmish(A=at("H5", gunner()), x=boss("Payback", damage=11))) == [
        "Payback: An attacker takes back half its Damage",
        "Level 3 in 5 Damage: An attacker takes back all its Damage",
        "Plan: Attacks whoever hits it hardest",
        "Try: Attack with your healthiest mecha, Remotes and Sidekicks",
    ]


def test_it_names_a_foe_that_comes_before_the_plan():
    s = Skirmish(A=at("H5", gunner()), B=at("H6", gunner(), damage=24), x=boss("Payback"))
    assert [line for line in panel(s) if "First" in line] == ["First: B, which is nearly destroyed"]


def test_a_secret_archetype_shows_the_damage_that_wakes_it_and_how_to_learn_more():
    s = Skirmish(A=at("H5", gunner()), x=boss("Payback", damage=3, secret=True))
    assert panel(s) == [
        "Level 2 in 5 Damage: effect unknown",
        "Try: Data Scanner shows what its Levels do",
    ]


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_it_shrinks_to_any_room_and_keeps_the_next_level_to_the_last(archetype):
    s = Skirmish(A=at("H5", gunner()), x=boss(archetype, damage=11))
    for height in range(1, 10):
        lines = panel(s, 27, height)
        assert len(lines) <= height
        assert max(map(len, lines)) <= 27
        assert any(line.startswith("Level 3 in 5 Damage") for line in lines)


# What first shows each Archetype of a Boss that is 1 Damage into Level 2.
FIRST_SIGNS = {
    "Bloodlust": lambda s: s.wait().attack("Gun", "A", 1, 1, action="Engage", to="F5"),
    "Adaptive Field": lambda s: s.attack("Gun", "x", 4),
    "Afterimages": lambda s: s.attack("Gun", "x", 1, 1),
    "All Become One": lambda s: s.wait().play("x/All Become One/y", 1),
    "Bullet Hell": lambda s: s.act("Micromanage", 1, 10),
    "G-Charge Field": lambda s: s.act("Micromanage", 1, 1),
    "Juggernaut": lambda s: s.wait(),
    "Nanoskin Shell": lambda s: s.attack("Gun", "x", 4),
    "Payback": lambda s: s.attack("Gun", "x", 4),
    "Hypersonic Striker": lambda s: s.wait().act("Boost", to="D5"),
}


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_an_archetype_is_known_from_its_first_effect(archetype):
    x = boss(archetype, damage=9, deepest=1, secret=True)
    s = Skirmish(A=at("F5", gunner()), x=x, y=at("A1", grunt()))
    assert archetype not in "".join(panel(s))
    assert panel(FIRST_SIGNS[archetype](s))[0].startswith(f"{archetype}: ")


@pytest.mark.parametrize(
    ("archetype", "damage", "status"),
    [
        ("Adaptive Field", 7, "Open to Melee"),
        ("Nanoskin Shell", 7, "Shell 2"),  # 1 Damage ends the Level, and 3 go into a shell of 5.
        ("Juggernaut", 31, "The next kill is final"),
    ],
)
def test_the_card_says_how_an_archetype_stands_after_a_hit_of_4(archetype, damage, status):
    s = Skirmish(A=at("H5", gunner()), x=boss(archetype, damage=damage, secret=True))
    seen = view(s.attack("Gun", "x", 4).battle, Side.SQUAD)
    assert status in [line.plain for line in statuses(seen, seen["x"])]
