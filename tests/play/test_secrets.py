"""Two battles that differ only in what is hidden must look the same from the squad's side."""

import pytest
from attrs import evolve

from ggg_tui.gm import LEVELS
from ggg_tui.rules.threats import threats
from ggg_tui.sheets.library import find_operation
from ggg_tui.ui.screens.fight import Fight
from tests.skirmish import mecha
from tests.staging import staged
from tests.ui.player import Player

ONE = {"archetypes": ["Invincible Frame"], "powers": ["Target Lock"], "arms": ["Bombardment"]}
OTHER = {"archetypes": ["Smart Bomber"], "powers": ["Counter Intelligence"], "legs": ["ECS"]}


def against(secrets, seed):
    operation = find_operation("Glory at the Gate")
    rival = evolve(operation.enemies[0], sheet=mecha(tier="rival", **secrets))
    return staged(evolve(operation, enemies=(rival,)).muster(), seed=seed, KA="F4", te="H4")


@pytest.fixture
def pair():
    return against(ONE, 1), against(OTHER, 2)


def test_the_views_are_identical(pair):
    one, other = (match.view_of("player") for match in pair)
    assert (one.setup, one.state) == (other.setup, other.state)
    assert threats(one, one["KA"]) == threats(other, other["KA"])
    assert pair[0].view_of("gm").state != pair[1].view_of("gm").state


@pytest.mark.parametrize("level", LEVELS)
def test_the_ai_chooses_the_same(pair, level):
    one, other = (LEVELS[level].decide(m.decision, m.view_of("player"), 7) for m in pair)
    assert one == other


def test_every_screen_is_identical(pair):
    def tour(match):
        keys = (
            "t t 2 i escape tab escape 9 3 escape escape x enter pagedown escape escape v escape s"
        )
        with Player(lambda: Fight(match)) as player:
            return [player.press(key).text for key in keys.split()]

    one, other = map(tour, pair)
    assert one == other
    assert len(set(one)) > 8
