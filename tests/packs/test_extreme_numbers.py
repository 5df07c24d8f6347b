"""No number within the stated limits crashes or hangs a battle."""

from random import Random

import pytest

from ggg_tui.data.entry_limits import CHANGEABLE
from ggg_tui.data.library import shipped_operations
from ggg_tui.play.deadlines import late_goals
from ggg_tui.play.simulation import Trial
from tests.content import CONTENT
from tests.pack_rules import close_fight, extreme_rules, under
from tests.sweeps import in_soak

ROUNDS, MOST_STEPS = 2, 600
NUMBERED = [
    name
    for name, entry in CONTENT.entries.items()
    if entry.kind in CHANGEABLE and entry.kind not in ("prototype", "scar")
    if entry.flat_numbers or entry.weapon
]
# These buy or divide by their numbers, so the suite always plays them.
DIVIDING = ("Wormhole Assault", "Extending Punch", "Invincible Frame")


@pytest.fixture(scope="module")
def contents(tmp_path_factory):
    """The least numbers and the greatest. Most leave the Weapons and Chassis able to fight."""
    least, most = extreme_rules(min), extreme_rules(max)

    def fighting(tables):
        fit = (n for n in tables if CONTENT.entries[n].kind != "chassis")
        return {n: {k: v for k, v in tables[n].items() if k != "weapon"} for n in fit}

    rules = {"least": fighting(least), "most": fighting(most), "all least": least, "all most": most}
    rules["mixed"] = extreme_rules(Random(1).choice)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GGG_HOME", str(tmp_path_factory.mktemp("extremes")))
        return {key: under(tables) for key, tables in rules.items()}


def assert_plays_on(setup, seed):
    match = Trial(CONTENT, setup, "veteran", "random" if seed % 2 else "veteran").match(seed)
    while match.battle.state.round <= ROUNDS and match.advance():
        assert len(match.record.steps) < MOST_STEPS


def cases():
    for name in NUMBERED:
        ends = ["least", "most"] if CONTENT.entries[name].numbers else []
        for seed, end in enumerate([*ends, "mixed"], len(name)):
            yield (name, end, seed) if name in DIVIDING else in_soak(name, end, seed)


@pytest.mark.parametrize(("name", "end", "seed"), [*cases()])
def test_an_entry_plays_at_its_limits(contents, name, end, seed):
    assert_plays_on(close_fight(contents[end], name, seed), seed)


@pytest.mark.parametrize("end", ["all least", in_soak("all most"), in_soak("mixed")])
def test_the_shipped_operations_open_and_play_at_the_limits(contents, end):
    setups = [each.to_setup() for each in shipped_operations(contents[end]).values()]
    assert len(setups) == len(shipped_operations(CONTENT))
    late_goals(contents[end], setups[1])
    assert_plays_on(setups[0], 0)
