import pytest

from tests.abilities.test_sub_units import with_sidekick
from tests.skirmish import Skirmish, at, grunt, gunner

MODES = ("Over-Booster", "Artillery Mode", "Anti-Gravity", "Three Times Faster", "Beast Mode")


def running(mode, kind="Beam", zone="G4", terrain=None, energy=6, **others):
    s = Skirmish(
        terrain,
        A=at("C4", gunner(kind, legs=[mode]), energy=energy),
        x=at(zone, gunner(tier="grunt")),
        **others,
    )
    return s.play(f"A/{mode}/on")


@pytest.mark.entry(
    "Over-Booster", "Artillery Mode", "Anti-Gravity", "Three Times Faster", "Beast Mode"
)
@pytest.mark.parametrize("mode", MODES)
def test_a_mode_goes_on_once_and_off_in_any_later_turn(mode):
    s = running(mode)
    assert s.turn.why_not(f"A/{mode}/off") == "switched on this Turn"
    s.wait(2).play(f"A/{mode}/off")
    assert (s.A.effects, s.turn.why_not(f"A/{mode}/on")) == ((), "already used")


@pytest.mark.entry(
    "Over-Booster", "Artillery Mode", "Anti-Gravity", "Three Times Faster", "Beast Mode"
)
@pytest.mark.parametrize("mode", MODES)
def test_a_mode_ends_when_its_area_is_maimed(mode):
    dice = (8, 8) if mode == "Three Times Faster" else (8,)
    assert running(mode).wait().attack("Gun", "A", *dice, "legs").A.effects == ()


@pytest.mark.entry("Over-Booster")
@pytest.mark.parametrize(("to", "energy"), [("B4", 6), ("A4", 5), ("F4", 4)])
def test_over_booster_sells_one_more_zone_in_any_direction(to, energy):
    assert running("Over-Booster").act("Maneuver", 1, to=to).A.energy == energy


@pytest.mark.entry("Over-Booster")
def test_over_booster_works_with_an_attack():
    s = running("Over-Booster", zone="J4").attack("Gun", "x", 5, to="E4")
    assert (s.x.damage, s.A.energy) == (5, 5)


@pytest.mark.entry("Artillery Mode")
@pytest.mark.parametrize(
    ("kind", "last", "beyond"),
    [
        ("Beam", "K4", "L4"),
        ("Ballistic", "N4", None),
        ("Missile", "N4", None),
        ("Melee", "D4", "E4"),
    ],
)
def test_artillery_mode_adds_half_to_every_range_but_melee(kind, last, beyond):
    # 5 becomes 8, and 7 becomes 11.
    assert running("Artillery Mode", kind, last).why_not("Attack", "Gun", "x") is None
    if beyond:
        assert "too far" in running("Artillery Mode", kind, beyond).why_not("Attack", "Gun", "x")


@pytest.mark.entry("Artillery Mode", "Ballistic")
def test_artillery_mode_has_no_move_to_take_or_to_trade():
    s = running("Artillery Mode", "Ballistic")
    assert s.why_not("Attack", "Gun", "x", to="D4") == "cannot Move"
    assert (s.why_not("Boost", to="B4"), s.why_not("Boost", to="A4")) == (
        None,
        "cannot Move that far",
    )
    assert s.attack("Gun", "x", 4).x.damage == 2


@pytest.mark.entry("Anti-Gravity")
def test_a_flier_ignores_terrain_good_and_bad():
    s = running("Anti-Gravity", terrain={"C4": "~", "A4": "^", "A5": "#", "A6": "+"})
    s.act("Boost", to="A4").wait().act("Maneuver", 1, to="A5")
    assert (s.A.energy, s.A.damage, s.A.effect("Maneuvering").amount) == (6, 0, 1)


@pytest.mark.entry("Anti-Gravity")
def test_screens_stop_neither_a_fliers_shots_nor_shots_at_it():
    s = running("Anti-Gravity", B=at("D4", grunt()), y=at("F4", grunt()))
    s.attack("Gun", "x", 5).attack("Gun", "A", 3)
    assert (s.x.damage, s.A.damage) == (5, 3)


@pytest.mark.entry("Three Times Faster")
def test_three_times_faster_has_an_advantage_a_free_zone_and_is_hard_to_hit():
    s = running("Three Times Faster").attack("Gun", "x", 2, 6, to="E4").attack("Gun", "A", 9, 3)
    assert (s.x.damage, s.A.damage, s.A.energy) == (6, 3, 4)


@pytest.mark.entry("Three Times Faster")
@pytest.mark.parametrize(("energy", "still_on"), [(2, True), (1, False)])
def test_it_burns_two_energy_a_turn_and_stops_when_it_cannot(energy, still_on):
    s = running("Three Times Faster", energy=energy).wait()
    assert (s.A.energy, bool(s.A.effects)) == (0, still_on)


@pytest.mark.entry("Anti-Gravity")
@pytest.mark.parametrize("environment", ["Underwater", "Space"])
def test_anti_gravity_is_no_use_underwater_or_in_space(environment):
    sheet = gunner(legs=["Anti-Gravity"])
    s = Skirmish(environment=environment, A=at("C4", sheet), x=at("G4", grunt()))
    assert s.turn.why_not("A/Anti-Gravity/on") == "no effect here"


@pytest.mark.entry("Three Times Faster")
def test_remotes_and_sidekicks_gain_nothing_from_their_owners_mode():
    sheet = gunner(gun={"remote": "Agile"}, core=["Three Times Faster"])
    s = Skirmish(A=at("B2", sheet), x=at("F2", grunt()))
    s.play("A/Three Times Faster/on", "A/Gun/deploy to C2", "A/Gun/act for Energy")
    assert s.why_not("Attack", "Gun", "x", to="E2") == "cannot Move that far"
    assert s.attack("Gun", "x", 3).x.damage == 3
    s = with_sidekick(core=["Three Times Faster"])
    s.play("A/Three Times Faster/on", "A+/Pal/act first")
    assert s.forecast("Gun", "x").profile.numbers().advantage == 0


@pytest.mark.entry("Beast Mode")
def test_a_beast_strikes_everything_next_to_it_with_one_roll():
    others = {"B": at("C5", grunt()), "y": at("B3", grunt()), "z": at("E4", grunt())}
    s = running("Beast Mode", "Melee", "D4", **others).attack("Gun", "x", 6)
    assert [s[unit].damage for unit in "xyBzA"] == [4, 4, 4, 0, 0]  # Half of 6, and 1.


@pytest.mark.entry("Beast Mode")
def test_a_beasts_other_weapons_reach_one_target_at_range_one():
    s = running("Beast Mode", "Beam", "D4", y=at("B3", grunt()), z=at("C6", grunt()))
    assert s.why_not("Attack", "Gun", "z") == "too far: Range 2"
    assert (s.attack("Gun", "x", 6).x.damage, s.y.damage) == (6, 0)


@pytest.mark.entry("Stealth Field", "Cloaked")
@pytest.mark.parametrize(("die", "disadvantages"), [(3, 1), (4, 2), (9, 3)])
def test_stealth_tests_as_the_turn_ends_for_a_round_of_disadvantages(die, disadvantages):
    s = running("Stealth Field").act("Micromanage", 1, die)  # Systems 1.
    s.attack("Gun", "A", *[10] * disadvantages, 2)
    assert (s.A.damage, s.A.effect("Cloaked")) == (2, None)


@pytest.mark.entry("Stealth Field")
@pytest.mark.parametrize(("energy", "dice", "after"), [(6, (), (2, 5)), (0, (5,), (2 + 5, 0))])
def test_each_hurt_costs_an_energy_or_else_one_die_that_sets_off_no_other(energy, dice, after):
    s = running("Stealth Field", energy=energy).act("Micromanage", 1, 1)
    s.attack("Gun", "A", 2, 2, *dice)
    assert (s.A.damage, s.A.energy) == after


@pytest.mark.entry("Stealth Field")
def test_terrain_drains_a_stealth_field_too():
    s = running("Stealth Field", terrain={"C4": "^"}).act("Micromanage", 1, 1, 9)
    assert (s.A.damage, s.A.energy) == (5, 5)


@pytest.mark.entry("Stealth Field")
def test_switched_off_it_neither_hides_nor_drains():
    s = running("Stealth Field").act("Micromanage", 1, 1).wait().play("A/Stealth Field/off")
    s.wait().attack("Gun", "A", 2)
    assert (s.A.damage, s.A.energy) == (3, 6)
    assert s.turn.why_not("A/Stealth Field/on") == "already used"
