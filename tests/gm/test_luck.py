"""Luck averages exactly zero over the faces of every roll, and follows what the roll decides."""

from copy import copy
from itertools import product
from math import fsum

import pytest

from ggg_tui.gm.chance import Position
from ggg_tui.gm.chance.luck import LuckMeter
from ggg_tui.play.match import Match
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.state import Phase
from tests.content import CONTENT
from tests.invariants import machines
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order
from tests.soak import advance_biased, random_setup
from tests.sweeps import sampled

ARMED = gunner(tier="grunt")


def luck_of(battle, dice, faces):
    meter = LuckMeter()
    meter(battle, dice, faces)
    return meter.total


def lucks_of(skirmish, *script):
    """For each roll of an attack on x: its cause, and the luck of each way that it could fall."""
    rolls = []

    def enumerate_faces(battle, dice, _):
        falls = product(range(1, dice.sides + 1), repeat=dice.count)
        rolls.append((dice.cause, [luck_of(battle, dice, faces) for faces in falls]))

    skirmish.referee.on_roll = enumerate_faces
    skirmish.attack(script[0], "x", *script[1:])
    return rolls


def facing(ours=None, theirs=ARMED, zone="E2", **more):
    return Skirmish(A=at("B2", ours or gunner()), x=at(zone, theirs), **more)


ATTACKS = {
    "an area": (
        lambda: facing(gunner(gun={"blast": 1}), B=at("E1", ARMED), y=at("E3", grunt("Eagle"))),
        ("Gun", 5),
        ["Gun"],
    ),
    "a shot that may stray": (
        lambda: Skirmish(
            A=at("B3", gunner(gun={"reliable": 1})),
            B=at("E3", ARMED, duel="x"),
            x=at("E3", ARMED, duel="B"),
        ),
        ("Gun", 8, 3),
        ["Gun"],
    ),
    "a reroll": (facing, ("Gun", 5, "A/Try Again", 2, 7), ["Gun", "Gun"]),
    "an Active Defense": (
        lambda: facing(theirs=gunner(tier="grunt", head=["ECS"])),
        ("Gun", 7, "x/ECS", 3),
        ["Gun", "ECS"],
    ),
    "added Damage": (
        lambda: facing(mecha(arms=["Bombardment"]), zone="H2"),
        ("Bombardment", 1, 5),
        ["Bombardment", "Damage"],
    ),
    "a die after a ten": (
        lambda: facing(mecha(arms=["Superheavy Machinegun"])),
        ("Superheavy Machinegun", 10, 10, 4),
        ["Superheavy Machinegun"] * 2,
    ),
    "Overheating and Terrain": (
        lambda: facing(gunner(gun={"overheating": 1}), terrain={"B2": "^"}),
        ("Gun", 4, 3, 9),
        ["Gun", "Overheating", "Extreme Terrain"],
    ),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_each_roll_has_luck_that_sums_to_zero_over_its_faces(name):
    skirmish, script, causes = ATTACKS[name]
    rolls = lucks_of(skirmish(), *script)
    assert [cause for cause, _ in rolls] == causes
    for _, lucks in rolls:
        assert fsum(lucks) == pytest.approx(0, abs=1e-10)
        assert max(lucks) > 1e-6


def test_an_attacks_luck_is_the_chance_after_it_less_the_mean_of_all_ten_faces():
    s = facing()
    rolling = s.battle.fork()
    rolling.state.phase = Phase.ACTION  # As the die falls, the enemy is the next to act.
    chances = [Position(rolling).after({"x": die}) for die in range(1, 11)]  # Damage is the die.
    s.referee.on_roll = meter = LuckMeter()
    s.attack("Gun", "x", 1)
    ((unit, cause, luck),) = meter.rolls
    assert (unit, cause) == ("A", "Gun")
    assert luck == pytest.approx(chances[0] - fsum(chances) / 10, rel=0.25)


def test_damage_that_lets_the_attacker_choose_the_maim_is_luckier_than_a_point_more():
    ((_, lucks),) = lucks_of(facing(), "Gun", 1)  # A Level is 8, and the attacker chooses on even.
    assert lucks[8 - 1] > lucks[9 - 1]


def test_repairs_have_luck_that_sums_to_zero():
    s = Skirmish(A=at("B2", gunner(), damage=7), x=at("E2", ARMED))
    s.referee.answer(order("Micromanage"))
    lucks = [luck_of(s.battle, s.referee.request, (die,)) for die in range(1, 11)]
    assert fsum(lucks) == pytest.approx(0, abs=1e-10)
    assert lucks[0] < 0 < lucks[-1]


VARIANTS = (), ("gunbare",), ("hit-locations",), ("supermoves",)


@pytest.mark.parametrize("seed", sampled(range(100), 3))
def test_every_roll_of_random_builds_sums_to_zero_and_measuring_changes_nothing(seed):
    meter, sums = LuckMeter(rounds=2), []

    def check(battle, dice, faces):
        meter(battle, dice, faces)
        if dice.count <= 2 and dice.cause != "Initiative":
            trial = copy(meter)
            trial.rolls = []
            for fall in product(range(1, dice.sides + 1), repeat=dice.count):
                trial(battle, dice, fall)
            sums.append(trial.total)

    def played(on_roll):
        match = Match.begin(CONTENT, setup, machines("random"), seed, on_roll=on_roll)
        for _ in range(150):
            advance_biased(match)
        return match.record.steps

    setup = random_setup(seed, VARIANTS[seed % 4])
    assert played(check) == played(None)
    assert sums
    assert sums == pytest.approx([0] * len(sums), abs=1e-10)


def test_a_high_roll_of_the_enemys_is_bad_luck():
    s = facing().wait()
    s.referee.on_roll = meter = LuckMeter()
    s.attack("Gun", "A", 10)
    assert meter.rolls[0].unit == "x"
    assert meter.total < 0


def test_initiative_has_luck_that_sums_to_zero_and_a_tie_break_has_none():
    battle, meter = facing().battle, LuckMeter()
    battle.state.phase = Phase.INITIATIVE
    referee = Referee(battle, meter)
    lucks = [luck_of(battle, referee.request, (die,)) for die in range(1, 11)]
    assert fsum(lucks) == pytest.approx(0, abs=1e-10)
    assert lucks[-1] > lucks[0]
    for die in 5, 5 + battle["A"].genre, 1, 2:
        referee.answer((die,))
    assert [roll.unit for roll in meter.rolls if roll.luck] == ["A", "x"]
