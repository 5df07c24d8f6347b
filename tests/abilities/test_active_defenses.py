import pytest

from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def guarded(*upgrades, by=None, tension=1, sheet=grunt):
    return Skirmish(
        tension=tension, A=at("B2", by or gunner()), x=at("C2", sheet(torso=list(upgrades)))
    )


def option(upgrade):
    return "x/" + upgrade.replace(" (", "/").removesuffix(")")


@pytest.mark.entry("ECS", "Tracking System")
@pytest.mark.parametrize("upgrade", ["ECS", "Tracking System (Beam)"])
@pytest.mark.parametrize(("die", "damage"), [(2, 8), (5, 5), (6, 0)])
def test_one_energy_adds_a_systems_test_to_evasion(upgrade, die, damage):
    s = guarded(upgrade, by=gunner(gun={"penetrating": 5}), sheet=mecha)
    s.attack("Gun", "x", 6, option(upgrade), die)  # Surplus 6, less die + Systems 1; + 5.
    assert (s.x.damage, s.x.energy) == (damage, 5)


@pytest.mark.entry("ECS", "Tracking System")
@pytest.mark.parametrize("upgrade", ["ECS", "Tracking System (Beam)"])
def test_sensors_are_no_use_against_a_blast(upgrade):
    s = guarded(upgrade, by=gunner(gun={"blast": 1}))
    assert option(upgrade) not in s.attack("Gun", "x", 6).offered


@pytest.mark.entry("ECS")
def test_the_evasion_is_for_that_attack_alone():
    s = guarded("ECS").attack("Gun", "x", 3, "x/ECS", 10).wait()
    assert s.attack("Gun", "x", 3).x.damage == 4


@pytest.mark.entry("Learning Computer")
@pytest.mark.parametrize(("die", "damage"), [(1, 0), (5, 4)])
def test_learning_computer_takes_tension_off_the_roll(die, damage):
    s = guarded("Learning Computer", tension=6).attack("Gun", "x", die, "x/Learning Computer")
    assert (s.x.damage, s.x.energy) == (damage, 5)  # die + 8 - 9.


@pytest.mark.entry("Reactive Booster")
@pytest.mark.parametrize("blast", [0, 1])
def test_reactive_booster_adds_ten_evasion_even_against_a_blast(blast):
    s = guarded("Reactive Booster (Beam)", by=gunner(gun={"blast": blast}), tension=5)
    s.attack("Gun", "x", 9, "x/Reactive Booster/Beam")
    assert (s.x.damage, s.x.energy) == (3, 5)  # 9 + 8 + 5 against 19.


@pytest.mark.entry("Oscillating Armor", "Custom Barrier", "Gravagne Field")
@pytest.mark.parametrize(
    ("upgrade", "armor"),
    [("Oscillating Armor (Melee)", 3), ("Custom Barrier (Beam)", 5), ("Gravagne Field", 5)],
)
def test_one_energy_adds_armor_against_one_hit(upgrade, armor):
    s = guarded(upgrade).attack("Gun", "x", 7, option(upgrade))
    assert (s.x.damage, s.x.energy) == (7 - armor, 5)
    assert s.wait().attack("Gun", "x", 1).x.damage == 7 - armor + 2


@pytest.mark.entry("Tracking System", "Reactive Booster", "Oscillating Armor", "Custom Barrier")
@pytest.mark.parametrize(
    "upgrade",
    [
        "Tracking System (Melee)",
        "Reactive Booster (Missile)",
        "Oscillating Armor (Beam)",
        "Custom Barrier (Ballistic)",
    ],
)
def test_the_wrong_type_of_weapon_goes_unanswered(upgrade):
    assert option(upgrade) not in guarded(upgrade).attack("Gun", "x", 7).offered


@pytest.mark.entry("Custom Barrier", "Gravagne Field")
@pytest.mark.parametrize(
    ("upgrade", "energy"), [("Custom Barrier (Beam)", 6), ("Gravagne Field", 5)]
)
def test_only_a_custom_barrier_that_stops_everything_is_free(upgrade, energy):
    s = guarded(upgrade).attack("Gun", "x", 5, option(upgrade))
    assert (s.x.damage, s.x.energy) == (0, energy)


@pytest.mark.entry("Friction Field")
@pytest.mark.parametrize(("kind", "damage"), [("Beam", 5), ("Melee", 3 + 1)])
def test_friction_field_halves_the_surplus_once_more(kind, damage):
    s = guarded("Friction Field", by=gunner(kind)).attack("Gun", "x", 9, "x/Friction Field")
    assert (s.x.damage, s.x.energy) == (damage, 5)  # 9, 5, 3.


@pytest.mark.entry("ECS", "Learning Computer", "Gravagne Field", "Friction Field")
def test_one_evasive_system_and_one_barrier_may_answer_an_attack():
    s = guarded("ECS", "Learning Computer", "Gravagne Field", "Friction Field")
    s.attack("Gun", "x", 10, "x/Learning Computer", "x/Friction Field")
    names = [{each.name for each in prompt.legal} for prompt in s.prompts if prompt.seat == "gm"]
    assert names[1:] == [{"Gravagne Field", "Friction Field"}]
    assert (s.x.damage, s.x.energy) == (5, 4)  # 10 - 1, halved.


@pytest.mark.entry("ECS", "Gravagne Field")
def test_a_miss_calls_for_no_defence():
    s = guarded("ECS", "Gravagne Field", by=gunner(gun={"accurate": 0}))
    assert not {"x/ECS", "x/Gravagne Field"} & s.attack("Gun", "x", 5).offered


@pytest.mark.entry("Custom Barrier", "Disruptor Cannon")
def test_a_custom_barrier_gives_back_all_that_it_cost():
    s = Skirmish(
        A=at("B2", grunt(arms=["Disruptor Cannon"])),
        B=at("A2", gunner()),
        x=at("E2", grunt(torso=["Custom Barrier (Beam)"])),
    )
    s.attack("Disruptor Cannon", "x", 1).attack("Gun", "x", 5, "x/Custom Barrier/Beam")
    assert (s.x.damage, s.x.energy) == (0, 6)


@pytest.mark.entry("Learning Computer", "Gravagne Field")
def test_a_defence_needs_its_energy():
    sheet = grunt(torso=["Learning Computer", "Gravagne Field"])
    s = Skirmish(A=at("B2", gunner()), x=at("C2", sheet, energy=0)).attack("Gun", "x", 7)
    assert (s.x.damage, s.offered & {"x/Learning Computer", "x/Gravagne Field"}) == (7, set())
