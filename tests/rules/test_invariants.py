import pytest
from attrs import evolve

from ggg_tui.data.operation import open_field
from ggg_tui.play.match import Match
from ggg_tui.rules.events import Used
from ggg_tui.rules.grid import Environment
from tests import soak
from tests.content import CONTENT
from tests.effects import in_effect
from tests.invariants import machines, play_checked
from tests.skirmish import grunt, gunner
from tests.soak import random_setup
from tests.sweeps import in_soak, sampled


@pytest.mark.parametrize("seed", sampled(range(100, 140), 6))
def test_random_play_keeps_the_invariants_to_the_end(seed):
    assert play_checked(random_setup(seed), seed).decision is None


@pytest.mark.parametrize("seeds", [(10,), in_soak(range(6))], ids=str)
def test_a_slice_of_the_soak_ends_cleanly_and_puts_many_entries_to_work(seeds):
    found = soak.soak(seeds)
    assert not found.failures, "\n".join(found.failures.values())
    assert len(found.effects) >= 15


def test_the_soak_fails_and_names_the_entries_that_never_took_effect(capsys):
    assert soak.main(["1", "--jobs", "1"]) == 1
    held = {gear.name for each in random_setup(0).starters for gear in each.sheet.gear}
    summary, _, idle = capsys.readouterr().out.partition("Never took effect: ")
    assert "0 failed" in summary
    assert set(idle.strip().split("; ")) >= soak.tallied() - held


def test_the_soak_gives_the_seed_of_a_battle_that_breaks(monkeypatch, capsys):
    monkeypatch.setattr("tests.invariants.MOST_STEPS", 2)
    assert soak.main(["1", "--first", "7", "--jobs", "1"]) == 1
    assert "seed 7\n" in capsys.readouterr().out


def test_an_entry_that_is_only_carried_or_only_switched_on_has_not_taken_effect():
    # Nothing flies in space, and there is no Energy to boost with, nor a Missile or a Remote.
    idle = {"Flyer", "Over-Booster", "Tracking System", "Mental Link System"}
    keys = {
        "features": ["Flyer"],
        "bonus": {"energy": -6},
        "archetypes": ["Custom Blueprints", "Mental Link System"],
        "legs": ["Over-Booster", "Tracking System (Missile)", "Power Module"],
    }
    operation = open_field(CONTENT, [gunner(**keys)], [gunner(), grunt()])
    in_space = evolve(operation, field=evolve(operation.field, environment=Environment.SPACE))
    records = [play_checked(in_space.to_setup(), seed).record for seed in range(6)]
    events = (event for record in records for step in record.steps for event in step.events)
    assert "Over-Booster" in {event.name for event in events if isinstance(event, Used)}
    working = {"Custom Blueprints", "Power Module"}
    assert {name for record in records for name in in_effect(record, idle | working)} == working


@pytest.mark.parametrize("seed", sampled(range(200, 204), 1))
def test_the_veteran_keeps_the_invariants_too(seed):
    assert play_checked(random_setup(seed), seed, "veteran").decision is None


def steps(setup, seed):
    match = Match.begin(CONTENT, setup, machines(), seed)
    match.run()
    return match.record.steps


@pytest.mark.parametrize("seed", sampled(range(300, 308), 1))
def test_the_same_seed_gives_the_same_battle_and_another_does_not(seed):
    setup = random_setup(seed)
    assert steps(setup, seed) == steps(setup, seed) != steps(setup, seed + 1)
