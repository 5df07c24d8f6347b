import pytest

from ggg_tui.rules.state import Body, Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def downed(*script, sheet=None, action="Attack", extra=0):
    """x has 1 Threshold left, and y keeps the battle going."""
    s = Skirmish(
        A=at("B3", gunner(gun={"penetrating": extra})),
        x=at("E3", sheet or gunner(), damage=31, deepest=3, energy=4),
        y=at("L8", grunt()),
    )
    return s.attack("Gun", "x", *script, action=action)


def test_a_destroyed_mecha_ejects_its_core_and_the_overflow_hurts_the_pilot():
    s = downed(6, 6)  # With Willpower 4, a 6 just passes for the first Layer.
    core = s["x°"]
    assert (s.x.fate, core.body, str(core.zone)) == (Fate.DESTROYED, Body.CORE, "E3")
    assert (core.injury, core.left, core.energy, core.genre) == (5, 8, 4, 2)
    assert s.turn.unit is core


@pytest.mark.entry("Prodigy", "Ace", "Coordinator", "Professional")
@pytest.mark.parametrize(
    ("nature", "willpower"), [("Prodigy", 6), ("Ace", 4), ("Coordinator", 2), ("Professional", 4)]
)
def test_a_lost_layer_is_a_willpower_test_against_ten(nature, willpower):
    sheet = mecha(pilot={"nature": nature})  # A Layer is as large as Willpower.
    assert downed(1, sheet=sheet, extra=willpower - 1)["x°"].fate is None
    assert downed(1, 10 - willpower, sheet=sheet, extra=willpower)["x°"].fate is None
    assert downed(1, 9 - willpower, sheet=sheet, extra=willpower)["x°"].fate is Fate.DISABLED


def test_the_second_and_third_layers_are_tests_against_fifteen_and_twenty():
    def fate(*dice):
        sheet = mecha(pilot={"nature": "Prodigy", "enhancements": {"willpower": 4}})
        return downed(10, *dice, sheet=sheet, extra=20)["x°"].fate  # 29 is over, of 30.

    assert (fate(1, 4), fate(1, 5)) == (Fate.DISABLED, None)
    sheet = mecha(pilot={"nature": "Prodigy", "enhancements": {"willpower": 4}})
    for last, expected in (9, Fate.DISABLED), (10, None):
        s = Skirmish(
            A=at("B3", gunner()), x=at("E3", sheet, damage=31, injury=29), y=at("L8", grunt())
        )
        assert s.attack("Gun", "x", 2, last)["x°"].fate is expected


def in_a_core(sheet, *before, **state):
    """It is the Turn of A's Core, in C3, and then x's."""
    s = Skirmish(A=at("D3", sheet, **state), x=at("F3", gunner(tier="grunt")), B=at("A8", grunt()))
    return s.play(*before, "A/Eject/C3").act("Maneuver", 1)


@pytest.mark.entry("Core", "Invincible Frame")
def test_a_core_keeps_its_archetypes():
    s = in_a_core(mecha(archetypes=["Invincible Frame"])).act("Boost", to="C4")
    assert s.attack("Gun", "A°", 1)["A°"].damage == (10 - 5) + 4 - 2 - 1


@pytest.mark.entry("Core", "Three Times Faster")
def test_a_core_keeps_its_core_upgrades_running_and_loses_the_rest():
    sheet = mecha(core=["Three Times Faster"], torso=["ECS"], features=["Flyer"])
    s = in_a_core(sheet, "A/Three Times Faster/on")
    held = {gear.name for gear in s.battle.kit(s["A°"]).gear}
    assert held & {"Three Times Faster", "ECS", "Flyer", "Slam"} == {"Three Times Faster"}
    assert s.why_not("Boost", to="C6") is None  # Three Zones.


@pytest.mark.entry("Core")
def test_a_core_keeps_the_powers_that_it_can_use_and_their_spent_uses():
    powers = ["Cool Under Pressure", "Target Lock", "Confusion in the Ranks"]
    s = in_a_core(mecha(powers=powers), "A/Confusion in the Ranks", genre=3)
    assert s.turn.why_not("A°/Cool Under Pressure") is None
    assert s.turn.why_not("A°/Target Lock") == "not on offer"
    assert s.turn.why_not("A°/Confusion in the Ranks") == "already used"


@pytest.mark.parametrize("sheet", [grunt(), mecha(tier="boss"), mecha(features=["Biological"])])
def test_without_a_pilot_there_is_no_core(sheet):
    s = downed(6, sheet=sheet)
    assert (s.x.fate, list(s.state.units)) == (Fate.DESTROYED, ["A", "x", "y"])


def test_a_core_has_half_evasion_and_armor_and_one_level():
    s = downed(1).act("Boost", to="E4").wait()
    assert s.forecast("Gun", "x°").odds.damage.least == 8  # 1 + 8 + 2 - 5, + 4 - 2.
    core = s.attack("Gun", "x°", 1)["x°"]
    assert (core.fate, core.injury) == (Fate.DESTROYED, 12)


@pytest.mark.parametrize("action", ["Attack", "Micromanage", "Delay", "Dock"])
def test_a_core_can_only_flee(action):
    assert downed(1).why_not(action, "Gun", "A") == "a Core can only flee"


@pytest.mark.entry("Eject")
@pytest.mark.parametrize(("to", "fate"), [("E2", None), ("E1", Fate.RETREATED)])
def test_a_core_escapes_at_the_edge(to, fate):
    assert downed(1).act("Boost", to=to)["x°"].fate is fate


@pytest.mark.entry("Retreat", "Live Another Day")
def test_a_core_can_retreat_like_a_mecha():
    assert downed(1).play("x°/Live Another Day")["x°"].fate is Fate.RETREATED
    assert downed(1).act("Maneuver", 1).wait(2).play("x°/Retreat")["x°"].fate is Fate.RETREATED


def test_a_core_launched_earlier_in_the_order_costs_nobody_a_turn():
    s = Skirmish(x=at("E3", mecha(), damage=31), A=at("B3", gunner()), y=at("L8", grunt()))
    assert s.wait().attack("Gun", "x", 1).turn.unit.id == "y"
    assert s.wait().turn.unit.id == "x°"


@pytest.mark.entry("Suppress")
@pytest.mark.parametrize(("answer", "fate"), [("yes", Fate.DISABLED), ("no", Fate.DESTROYED)])
def test_suppress_may_spare_what_it_would_destroy(answer, fate):
    s = downed(6, answer, action="Suppress")
    assert (s.x.fate, "x°" in s.state.units) == (fate, answer == "no")


def ejected():
    s = Skirmish(A=at("C3", gunner()), x=at("F3", gunner(gun={"accurate": 0})))
    return s.play("A/Eject/B3")


@pytest.mark.entry("Eject")
def test_a_pilot_may_bail_out_and_the_mecha_fights_on_without_energy():
    s = ejected()
    assert (str(s["A°"].zone), s["A°"].energy, s.A.energy) == ("B3", 6, 0)
    assert s.attack("Gun", "x", 5).x.damage == 5
    assert s.turn.unit.id == "A°"


@pytest.mark.entry("Eject")
@pytest.mark.parametrize(("die", "fate"), [(1, None), (2, Fate.DESTROYED)])
def test_an_empty_mecha_has_half_its_defences_and_falls_to_any_damage(die, fate):
    s = ejected().attack("Gun", "x", 1).act("Boost", to="A3")
    assert s.attack("Gun", "A", die).A.fate is fate  # die + 3 against 5; 4 against Armor 2.


@pytest.mark.entry("Eject")
def test_ejecting_needs_a_pilot_and_a_next_zone():
    s = Skirmish(A=at("C3", mecha()), B=at("C5", mecha(), injury=12), x=at("H3", grunt()))
    assert s.turn.why_not("A/Eject/A3") == s.turn.why_not("A/Eject/C3") == "not on offer"
    assert s.wait().turn.why_not("B/Eject/B5") is None  # Still standing, with no Plot Armor left.
    assert s.wait().turn.why_not("x/Eject/I3") == "not on offer"
