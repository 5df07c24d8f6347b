import pytest

from ggg_tui.abilities.statuses import shields
from ggg_tui.rules.consequences import Consequences
from tests.abilities.prototypes.fitting import fitted
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order

LUX = mecha(arms=["Lux Cannon"])


def firing(name, sheet=None, **state):
    return Skirmish(A=at("B2", fitted(sheet or gunner(), name), **state), x=at("E2", grunt()))


def under_fire(name, **state):
    return Skirmish(x=at("E2", gunner(tier="grunt")), A=at("B2", fitted(mecha(), name), **state))


@pytest.mark.entry("Pilot Light")
@pytest.mark.parametrize(("before", "after"), [(0, 2), (1, 3), (2, 2)])
def test_a_pilot_light_relights_a_gear_that_is_nearly_out(before, after):
    assert firing("Pilot Light", energy=before).A.energy == after


@pytest.mark.entry("Humming Hull")
@pytest.mark.parametrize(("energy", "damage"), [(4, 5), (5, 4)])
def test_a_humming_hull_turns_held_energy_into_armor(energy, damage):
    assert under_fire("Humming Hull", energy=energy).attack("Gun", "A", 5).A.damage == damage


@pytest.mark.entry("Last Drop")
@pytest.mark.parametrize(("energy", "damage"), [(1, 4), (0, 7)])
def test_last_drop_adds_damage_with_no_energy_left(energy, damage):
    assert firing("Last Drop", energy=energy).attack("Gun", "x", 4).x.damage == damage


@pytest.mark.entry("Lamprey")
@pytest.mark.parametrize(("die", "energy"), [(7, 1), (8, 3)])
def test_a_lamprey_feeds_on_a_lost_level(die, energy):
    s = firing("Lamprey", energy=1)
    found = Consequences(s.turn.judge(order("Attack", "Gun", "x")))
    assert [e.chance for e in found.side_effects if e.cause == "Lamprey"] == [0.3]
    assert s.attack("Gun", "x", die).A.energy == energy


@pytest.mark.entry("Static Halo")
@pytest.mark.parametrize(("energy", "gained"), [(1, 2), (4, 4)])
def test_a_static_halo_turns_spent_energy_into_shields(energy, gained):
    assert shields(firing("Static Halo", LUX, energy=energy).attack("Lux Cannon", "x").A) == gained


@pytest.mark.entry("Open Throttle")
@pytest.mark.parametrize(("energy", "added"), [(1, 2), (4, 4)])
def test_open_throttle_adds_penetration_for_energy(energy, added):
    shot = firing("Open Throttle", LUX, energy=energy).forecast("Lux Cannon", "x")
    assert shot.numbers.penetration == 4 + 5 + added


@pytest.mark.entry("Lightning Rod")
def test_a_lightning_rod_gains_energy_from_damage():
    assert under_fire("Lightning Rod", energy=2).attack("Gun", "A", 5).A.energy == 3
