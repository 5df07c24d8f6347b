"""No gain or loss does nothing: one that would is replaced by another of the same worth."""

from copy import copy, deepcopy

import pytest

from ggg_tui.season import bonds, effects, scars
from ggg_tui.season.battles.battle_setup import build_setup
from ggg_tui.season.effects import EFFECTS, Target, effective, why_replaced, worth
from ggg_tui.season.run import Stage
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.storage.run_file import run_values
from tests.season.campaigning import begun

NAMES = {"detour": "market", "flag": "it rained", "friend": "Biscuit", "enemy": "Lapis"}
NEVER_IDLE = {"mines", "surprise", "ally", "sabotage", "morale", "genre", "part", "prototype"}
NEVER_IDLE |= {"ambush", "alarm", "shortage", "blockade", "flag", "scrap"}


def with_room():
    """A run in which every effect has something to do. Neither pilot is a scout."""
    run = begun(squad=("Kagutsuchi", "Penderecki")).run
    run.crew[1].wounds = {"body": [0, 2, 0]}
    scars.add(run, run.crew[1])
    return run


def with_none(key):
    """A run in which every effect that can be idle is, or at least this one."""
    run = with_room()
    first, second = run.crew
    run.episode, run.stage, run.stops_made = 6, Stage.INTERMISSION, 1
    if key in ("standing", "disgrace"):
        run.episode, run.standing = 5, 1 if key == "disgrace" else 5
    if key == "tuning":
        for each in run.crew:
            each.parts, each.tuned = (), tuple(gear.name for gear in each.sheet.gear)
    run.scrap = 0
    run.boons, run.friends = {"intel": 1, "cover": 1, "mire": 1}, ["Biscuit"]
    run.rivals[0].due = 1
    second.wounds, second.scars = {"body": [2, 0, 0]}, []
    first.boons = {"genre": -5, "dents": 30}
    bonds.change(run, first, second, -12 if key == "feud" else 12)
    if key == "injury":
        first.wound(99)
    if key == "scar":
        first.scars = list(scars.known(run))[:2]
    return run


def written(key):
    return {key: NAMES.get(key, 1)}


def changes(run, listed):
    before = deepcopy(run_values(run))
    effects.apply(Scene(run), listed, run.crew[0])
    return run_values(run) != before


@pytest.mark.parametrize("key", EFFECTS)
def test_an_effect_with_room_is_kept_and_changes_the_run(key):
    run = with_room()
    assert effective(written(key), Target(run, *run.crew)) == written(key)
    assert not list(why_replaced(written(key), Target(run, *run.crew)))
    assert changes(run, written(key))


@pytest.mark.parametrize("key", sorted(EFFECTS.keys() - NEVER_IDLE))
def test_an_idle_effect_gives_way_to_an_equal_that_changes_the_run(key):
    run = with_none(key)
    target = Target(run, *run.crew)
    instead = effective(written(key), target)
    assert key not in instead
    assert len(list(why_replaced(written(key), target))) == 1
    assert worth(instead) * worth(written(key)) > 0
    assert worth(instead) == pytest.approx(worth(written(key)), abs=0.35)
    assert effective(instead, target) == instead
    assert changes(run, instead)


@pytest.mark.parametrize("key", ["mines", "surprise", "ally", "ambush", "alarm", "shortage"])
def test_a_second_point_of_a_boon_with_no_limit_changes_the_battle(key):
    season = begun()
    run, operation = copy(season.run), season.offers()[0].operation
    setups = [build_setup(run, operation) for run.boons in ({key: 1}, {key: 2})]
    assert setups[0] != setups[1]


@pytest.mark.parametrize(
    ("scrap", "cost", "listed", "instead"),
    [
        (0, 0, {"bill": 4}, {"dents": 4}),
        (3, 0, {"bill": 5}, {"bill": 3, "dents": 2}),
        (10, 8, {"bill": 5}, {"bill": 2, "dents": 3}),
        (10, 0, {"standing": 2, "scrap": 3}, {"standing": 1, "scrap": 15}),
        (10, 10, {"standing": 2}, {"standing": 1, "morale": 1}),
    ],
)
def test_only_the_idle_part_is_replaced_and_scrap_never_buys_scrap(scrap, cost, listed, instead):
    run = with_room()
    run.scrap = scrap
    assert effective(listed, Target(run, *run.crew), cost) == instead
