import pytest

from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def wielding(weapon, zone="H2", enemy=None, tension=1, **state):
    """Against a Dynamic, its total is the die + 2 + Tension, and Penetration cancels Armor."""
    return Skirmish(
        tension=tension, A=at("B2", mecha(arms=[weapon]), **state), x=at(zone, enemy or grunt())
    )


@pytest.mark.entry("Incinerator")
def test_incinerator_is_a_beam_that_leaves_its_blast_burning_for_a_round():
    s = wielding("Incinerator", "D2").attack("Incinerator", "x", 7)
    assert (s.x.damage, s.A.energy) == (3, 5)  # 7 + 2 + 2 + 1 - 9.
    assert s.act("Boost", 10, to="E3").x.damage == 3 + 5
    assert s.wait().act("Boost", to="D2").x.damage == 3 + 5


@pytest.mark.entry("Incinerator")
def test_the_fire_burns_its_user_though_the_blast_does_not():
    assert wielding("Incinerator", "C2").attack("Incinerator", "x", 7, 10).A.damage == 4


@pytest.mark.entry("Lux Cannon")
@pytest.mark.parametrize(("energy", "damage"), [(1, 10), (6, 15)])
def test_lux_cannon_rolls_no_die_and_turns_all_energy_into_accuracy(energy, damage):
    s = wielding("Lux Cannon", energy=energy).attack("Lux Cannon", "x")
    assert (s.x.damage, s.A.energy) == (damage, 0)  # 10 + 2 + Energy + 1 - 9, + 5.


@pytest.mark.entry("Lux Cannon")
def test_lux_cannon_needs_some_energy():
    assert wielding("Lux Cannon", energy=0).why_not("Attack", "Lux Cannon", "x") == "needs 1 Energy"


@pytest.mark.entry("Lux Cannon")
def test_lux_cannon_ignores_disadvantages():
    s = wielding("Lux Cannon", energy=1).wait().act("Maneuver", 10).attack("Lux Cannon", "x")
    assert s.x.damage == 10 + 1 - 3  # Tension 2, and the Maneuver's Armor.


def disrupted(enemy):
    s = wielding("Disruptor Cannon", "F2", enemy)
    return s.attack("Disruptor Cannon", "x", 8)


@pytest.mark.entry("Disruptor Cannon", "Disrupted")
def test_disruptor_cannon_doubles_the_energy_of_weapons_in_its_area_for_a_round():
    s = disrupted(grunt(arms=["Charge Cannon"]))
    assert (s.x.damage, s.A.energy) == (2, 5)  # 8 + 2 + 1 - 9.
    assert s.attack("Charge Cannon", "A", 1, 1).x.energy == 6 - 2
    assert s.wait().attack("Charge Cannon", "A", 1, 1).x.energy == 6 - 2 - 1


@pytest.mark.entry("Disruptor Cannon", "Disrupted")
@pytest.mark.parametrize(("zone", "left"), [("E2", 6 - 4), ("D2", 6 - 2)])
def test_it_is_the_area_that_is_disrupted_and_not_the_unit(zone, left):
    sheet = mecha(arms=["Disruptor Cannon"])
    s = Skirmish(A=at("B2", sheet), x=at("E2", grunt(arms=["Overfreeze"])))
    s.attack("Disruptor Cannon", "x", 1, zone="F2")
    assert s.attack("Overfreeze", "A", 1, to=zone).x.energy == left


@pytest.mark.entry("Disruptor Cannon", "Disrupted")
def test_upgrades_cost_double_there_too():
    s = Skirmish(
        A=at("B2", mecha(arms=["Disruptor Cannon"])),
        B=at("B4", gunner()),
        x=at("F2", grunt(torso=["ECS"])),
    )
    assert s.attack("Disruptor Cannon", "x", 1).attack("Gun", "x", 5, "x/ECS", 1).x.energy == 6 - 2


@pytest.mark.entry("Disruptor Cannon", "Lux Cannon")
def test_a_disrupted_lux_cannon_fires_as_ever():
    s = disrupted(grunt(arms=["Lux Cannon"])).attack("Lux Cannon", "A")
    assert (s.A.damage, s.x.energy) == (15, 0)


def cannon(aimed, tension=2, **state):
    s = Skirmish(
        tension=tension,
        A=at("B2", mecha(arms=["Charge Cannon"]), **state),
        x=at("F2", grunt()),
        y=at("G3", grunt()),
    )
    return s.attack("Charge Cannon", "x", action="Aim").wait(2) if aimed else s


@pytest.mark.entry("Charge Cannon")
def test_unaimed_the_charge_cannon_is_only_a_reliable_beam():
    s = cannon(aimed=False).attack("Charge Cannon", "x", 1, 8)
    assert (s.x.damage, s.y.damage, s.A.damage, s.A.energy) == (3, 0, 0, 5)  # 8 + 2 + 2 - 9.


@pytest.mark.entry("Charge Cannon")
def test_aimed_it_costs_one_more_and_is_a_blast_with_half_tension_as_accuracy():
    s = cannon(aimed=True).attack("Charge Cannon", "x", 1, 5, 1, 7)  # Only x was Aimed at.
    assert (s.x.damage, s.y.damage, s.A.damage, s.A.energy) == (5, 3, 0, 4)  # + 2 + 3 + 2 - 9.


@pytest.mark.entry("Charge Cannon")
def test_aimed_it_overheats():
    assert cannon(aimed=True).attack("Charge Cannon", "x", 2, 2, 2, 8, 6).A.damage == 6


@pytest.mark.entry("Charge Cannon")
def test_the_aimed_shot_cannot_be_had_at_the_lower_price():
    assert cannon(aimed=True, energy=1).why_not("Attack", "Charge Cannon", "x") == "needs 2 Energy"


def blaster(**others):
    s = Skirmish(A=at("B5", mecha(arms=["Giga Blaster"])), x=at("H5", grunt()), **others)
    return s.attack("Giga Blaster", "x", action="Charge").wait(1 + len(others))


@pytest.mark.entry("Giga Blaster", "Charge")
def test_giga_blaster_needs_an_action_of_charging_that_costs_no_energy():
    s = wielding("Giga Blaster")
    assert s.why_not("Attack", "Giga Blaster", "x") == "Charge it first"
    assert s.why_not("Charge", "Slam", "x") == "it needs no charge"
    s.attack("Giga Blaster", "x", action="Charge").wait()
    assert (s.A.energy, s.why_not("Charge", "Giga Blaster", "x")) == (6, "already charged")


@pytest.mark.entry("Giga Blaster", "Charge")
def test_charging_moves_as_any_offensive_action_does():
    s = wielding("Giga Blaster")
    assert s.why_not("Charge", "Giga Blaster", "x", to="A2") == "cannot back away to attack"
    assert str(s.attack("Giga Blaster", "x", action="Charge", to="C2").A.zone) == "C2"


@pytest.mark.entry("Giga Blaster")
def test_it_tests_everyone_in_a_column_three_wide_up_to_its_target():
    zones = {"B": "D4", "y": "E5", "z": "H6", "u": "E7", "v": "I5", "w": "A5"}
    s = blaster(**{key: at(zone, grunt()) for key, zone in zones.items()})
    s.attack("Giga Blaster", "x", 1)  # 1 + 2 + 7 + 2 - 9, + 7.
    assert [s[key].damage for key in "xByzuvwA"] == [10, 10, 10, 10, 0, 0, 0, 0]
    assert s.A.energy == 1


@pytest.mark.entry("Giga Blaster", "Charged")
def test_the_charge_holds_and_the_target_is_chosen_on_firing():
    s = blaster(y=at("B9", grunt())).wait(3).attack("Giga Blaster", "y", 1)
    assert (s.x.damage, s.y.damage) == (0, 11)


@pytest.mark.entry("Giga Blaster")
def test_giga_blaster_overheats():
    assert blaster().attack("Giga Blaster", "x", 2, 4).A.damage == 4


@pytest.mark.entry("Giga Blaster", "Charged", "Committed")
def test_firing_costs_the_next_action_and_the_charge():
    s = blaster().attack("Giga Blaster", "x", 1).wait()
    assert s.why_not("Maneuver") == "its Action is spent"
    s.play("pass").wait()
    assert s.why_not("Maneuver") is None
    assert s.why_not("Attack", "Giga Blaster", "x") == "Charge it first"


def ground_zero(**state):
    zones = {"B": "C4", "w": "D4", "x": "E5", "y": "F4", "z": "H4"}
    units = {key: at(zone, grunt()) for key, zone in zones.items()}
    return Skirmish(A=at("D4", mecha(arms=["Ground Zero"]), **state), **units)


@pytest.mark.entry("Ground Zero")
@pytest.mark.parametrize(
    ("target", "caught", "energy"),
    [("w", "Bwx", 2), ("x", "Bwx", 2), ("y", "Bwxy", 3), ("z", "Bwxyz", 5)],
)
def test_ground_zero_catches_all_but_its_user_and_widens_a_zone_for_each_energy(
    target, caught, energy
):
    s = ground_zero().attack("Ground Zero", target, 5)  # 5 + 2 + 3 + 1 - 9, + 3.
    assert {u.id: u.damage for u in s.battle.present if u.damage} == dict.fromkeys(caught, 5)
    assert s.A.energy == 6 - energy


@pytest.mark.entry("Ground Zero")
def test_it_is_no_wider_than_its_energy():
    assert ground_zero(energy=4).why_not("Attack", "Ground Zero", "z") == "too far: Range 4"


@pytest.mark.entry("Ground Zero", "Technique")
def test_it_is_a_technique_against_each_enemy_that_it_caught():
    s = ground_zero().attack("Ground Zero", "x", 1).wait(5).attack("Ground Zero", "y", 5)
    assert (s.w.damage, s.x.damage, s.y.damage) == (4, 4, 6)


@pytest.mark.entry("Lux Cannon", "Assist")
def test_lux_cannon_rolls_nothing_so_it_cannot_assist():
    s = Skirmish(A=at("B2", mecha(arms=["Lux Cannon"])), B=at("B4", grunt()), x=at("F2", grunt()))
    assert (
        s.why_not("Assist", "Lux Cannon", "x", dials={"ally": "B"}) == "it rolls no Accuracy Test"
    )
