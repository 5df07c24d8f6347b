import pytest

from tests.skirmish import Skirmish, at, grunt, gunner

MODES = ("Over-Booster", "Artillery Mode", "Anti-Gravity", "Three Times Faster")


def running(mode, kind="Beam", zone="G4", terrain=None, energy=6, **others):
    s = Skirmish(
        terrain,
        A=at("C4", gunner(kind, legs=[mode]), energy=energy),
        x=at(zone, gunner(tier="grunt")),
        **others,
    )
    return s.play(f"A/{mode}/on")


@pytest.mark.entry("Over-Booster", "Artillery Mode", "Anti-Gravity", "Three Times Faster")
@pytest.mark.parametrize("mode", MODES)
def test_a_mode_goes_on_once_and_off_in_any_later_turn(mode):
    s = running(mode)
    assert s.turn.why_not(f"A/{mode}/off") == "switched on this Turn"
    s.wait(2).play(f"A/{mode}/off")
    assert (s.A.effects, s.turn.why_not(f"A/{mode}/on")) == ((), "already used")


@pytest.mark.entry("Over-Booster", "Artillery Mode", "Anti-Gravity", "Three Times Faster")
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
