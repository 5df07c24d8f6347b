"""The veteran gets its Weapons back and closes in, rather than wait for a draw."""

import pytest

from ggg_tui.common.caches import clear_battle_caches
from ggg_tui.gm import profiles
from ggg_tui.gm.rearming import delayed_shot_cost
from ggg_tui.rules.orders import Order
from ggg_tui.rules.sheet import Area
from tests.benchmarks import blunders
from tests.gm.choices import choice, decision, next_order, range_from, shot_at, sturdy
from tests.missions import mission, task
from tests.skirmish import Skirmish, armed, at, grunt, gunner

GUN = sturdy(gunner(tier="grunt"))
HUNGRY = armed("Beam", accurate=6, hungry=3, sheet={"tier": "grunt"})


def in_round(number, s):
    s.state.round = number
    return s


def test_a_unit_repairs_the_level_that_cost_it_its_weapon():
    maimed = at("B5", gunner(), damage=8, maimed=(Area.ARMS,), genre=0)
    s = in_round(12, Skirmish(tension=4, A=maimed, B=at("A1", GUN), x=at("E5", GUN)))
    assert (next_order(s).action, decision(s).why) == ("Micromanage", "repairing its Weapon")


def test_a_unit_recharges_for_a_weapon_that_is_several_turns_off():
    s = Skirmish(tension=4, A=at("B5", HUNGRY, energy=0), x=at("E5", GUN))
    assert next_order(in_round(6, s)).action == "Micromanage"


@pytest.mark.parametrize(("tasks", "action"), [((), "Micromanage"), (("defend",), "Maneuver")])
def test_a_lone_unit_keeps_to_cover_only_if_time_is_on_its_side(tasks, action):
    s = Skirmish(
        mission=mission(*(task(name, rounds=9) for name in tasks)),
        tension=3,
        A=at("B5", armed("Beam", hungry=1, sheet={"tier": "grunt"}), energy=0),
        **{key: at(f"E{row}", GUN) for row, key in enumerate("xyz", 4)},
    )
    assert next_order(in_round(6, s)).action == action


@pytest.mark.parametrize(("energy", "answer"), [(1, "pass"), (6, "x/Gravagne Field")])
def test_a_unit_does_not_spend_on_a_scratch_the_energy_that_its_weapon_awaits(energy, answer):
    sheet = grunt(torso=["Gravagne Field"], arms=["Radiant Fist"])
    s = in_round(8, Skirmish(A=at("B5", GUN), x=at("D5", sheet, energy=energy)))
    assert choice(shot_at(s, 4)) == answer


def test_a_harmless_unit_whose_weapons_need_no_energy_has_no_shot_to_delay():
    """A full cache drops profiles, so equal ones differ in identity. That once divided by zero."""
    invulnerable = grunt(bonus={"armor": 40})
    s = in_round(8, Skirmish(A=at("B5", invulnerable), x=at("D5", GUN)))
    clear_battle_caches()
    profiles.profile_of(s.battle, s.x)
    profiles._profile.cache_clear()
    assert delayed_shot_cost(s.battle, s.x, 1) == 0


@pytest.mark.parametrize(("number", "closes"), [(1, False), (20, True)])
def test_in_a_long_battle_a_unit_closes_in_so_that_its_foe_cannot_slip_away(number, closes):
    s = in_round(number, Skirmish(A=at("B5", GUN), x=at("F5", grunt())))
    assert (range_from(s, "F5") < 4) == closes


@pytest.mark.parametrize(("energy", "answer"), [(2, "pass"), (3, "x/Gravagne Field")])
def test_a_unit_with_just_enough_energy_for_its_weapon_keeps_it(energy, answer):
    sheet = grunt(torso=["Gravagne Field"], arms=["Radiant Fist"])  # The Fist costs 2 Energy.
    s = in_round(4, Skirmish(A=at("B5", GUN), x=at("D5", sheet, energy=energy)))
    assert choice(shot_at(s, 6)) == answer


@pytest.mark.parametrize(("tasks", "action"), [((), "Attack"), (("defend",), "Micromanage")])
def test_a_lone_unit_under_fire_keeps_to_repairs_only_if_time_is_on_its_side(tasks, action):
    s = Skirmish(
        mission=mission(*(task(name, rounds=9) for name in tasks)),
        A=at("B5", GUN, damage=22),
        x=at("E5", sturdy(gunner(tier="grunt", bonus={"armor": 4}))),
    )
    assert next_order(in_round(4, s)).action == action


def runs_named(s, action, *, spends=False):
    """What the benchmark calls a run of this Action by the unit whose Turn it is."""
    waits, unit, found = blunders.Waits(), s.turn.unit, []
    for _ in range(blunders.STALL):
        if spends:
            unit.energy += 1
            waits.see(s.battle)
            unit.energy -= 1
        found += waits.kinds(s.turn, Order(action))
    return found


@pytest.mark.parametrize(
    ("energy", "action", "spends", "kind"),
    [
        (0, "Micromanage", False, blunders.FORCED_WAIT),
        (0, "Micromanage", True, blunders.STALLS),
        (0, "Maneuver", False, blunders.STALLS),
        (2, "Micromanage", False, blunders.STALLS),
    ],
)
def test_the_benchmark_excuses_only_saving_up_for_a_weapon(energy, action, spends, kind):
    s = Skirmish(A=at("B5", grunt(arms=["Radiant Fist"]), energy=energy), x=at("C5", GUN))
    assert runs_named(s, action, spends=spends) == [kind]
