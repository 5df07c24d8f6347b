import pytest

from ggg_tui.rules.state import Body, Ending, Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

BEAST = grunt(features=["Biological"])


@pytest.mark.entry("Biological")
def test_a_living_thing_mends_as_its_turn_begins_and_repairs_its_maims():
    s = Skirmish(A=at("B2", grunt()), x=at("E2", BEAST, damage=9, maimed=("legs",), energy=2))
    assert s.x.damage == 9
    assert (s.wait().x.damage, s.x.energy, s.x.maimed) == (4, 3, ())


@pytest.mark.entry("Biological")
@pytest.mark.parametrize(("hungry", "dice", "damage"), [(0, (2,), 2), (1, (1, 2), 2 + 5)])
def test_weapons_that_spend_energy_have_an_advantage_and_five_penetration(hungry, dice, damage):
    s = Skirmish(A=at("B2", gunner(gun={"hungry": hungry})), B=at("A1", grunt()), x=at("E2", BEAST))
    assert s.attack("Gun", "x", *dice).x.damage == damage


def haunted(sheet=None, **state):
    cryptid = gunner(tier="grunt", features=["Cryptid"], gun={"penetrating": 5})
    sheet = sheet or mecha(bonus={"threshold": 12})
    return Skirmish(x=at("E2", cryptid), A=at("B2", sheet, **state), B=at("A9", grunt()))


@pytest.mark.entry("Cryptid")
@pytest.mark.parametrize(("die", "layers"), [(10, 1), (7, 1), (6, 2), (1, 3)])
def test_failing_against_the_damage_costs_a_layer_and_one_more_for_each_five(die, layers):
    s = haunted().attack("Gun", "A", 7, die)  # Systems 1 against 12 Damage.
    assert (s.A.injury, s.A.fate) == (4 * layers, None)


@pytest.mark.entry("Cryptid")
def test_meeting_the_damage_keeps_the_pilot_safe():
    assert haunted().attack("Gun", "A", 1, 5).A.injury == 0


@pytest.mark.entry("Cryptid")
def test_a_failure_with_no_layer_left_defeats_the_pilot_and_the_mecha_goes_on_alone():
    s = haunted(injury=12).attack("Gun", "A", 1, 4)
    assert (s["A°"].fate, s.A.fate, s.A.body) == (Fate.DISABLED, None, Body.UNMANNED)
    assert (s.A.left, s.A.energy, s.turn.unit.id) == (1, 0, "A")


@pytest.mark.entry("Cryptid")
def test_a_pilot_with_no_layer_left_fights_on_while_the_tests_succeed():
    s = haunted(injury=12).attack("Gun", "A", 1, 5)
    assert (s.A.fate, s.A.body) == (None, Body.MECHA)


@pytest.mark.entry("Cryptid")
def test_a_cryptid_spares_the_pilots_of_its_own_side():
    cryptid = gunner(tier="grunt", features=["Cryptid"], gun={"blast": 1})
    s = Skirmish(x=at("E2", cryptid), A=at("B2", grunt()), y=at("B3", mecha()))
    s.attack("Gun", "A", 7)
    assert (s.y.damage, s.y.injury) == (7, 0)


@pytest.mark.entry("Cryptid")
def test_a_unit_with_no_pilot_makes_no_test():
    assert haunted(grunt()).attack("Gun", "A", 1).A.damage == 6


@pytest.mark.entry("Cryptid")
def test_a_cryptids_own_pilot_tests_whenever_it_is_hurt():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", mecha(features=["Cryptid"])))
    assert s.attack("Gun", "x", 5, 3).x.injury == 4


def carrier(**state):
    return Skirmish(
        A=at("B2", gunner(), damage=7, energy=0),
        B=at("C2", grunt(features=["Base Unit"]), **state),
        x=at("F2", gunner(tier="grunt")),
    )


@pytest.mark.entry("Base Unit")
def test_an_ally_docks_with_an_action_and_is_safe_and_supplied_and_carried():
    s = carrier().act("Dock", target="B", to="C2").act("Boost", to="C4")
    assert (str(s.A.zone), s.why_not("Attack", "Gun", "A")) == ("C4", "no such target")
    s.wait().act("Micromanage", 4)
    assert (s.A.damage, s.A.energy) == (2, 1)


@pytest.mark.entry("Base Unit")
def test_a_docked_ally_may_attack_or_launch_one_zone_off():
    s = carrier().act("Dock", target="B", to="C2").wait(2).attack("Gun", "x", 3).wait(2)
    assert (s.x.damage, s.why_not("Dock", to="E2")) == (4, "cannot Move that far")
    assert (s.act("Dock", to="D2").A.dock, s.turn.unit.id) == ("", "B")


@pytest.mark.entry("Base Unit")
def test_a_base_unit_is_in_no_duel_and_its_fall_loses_the_operation():
    s = Skirmish(
        B=at("C2", grunt(features=["Base Unit"]), damage=31),
        x=at("C2", gunner()),
        A=at("A9", grunt()),
    )
    assert s.why_not("Engage", "Slam", "x") == "a Base Unit cannot Duel"
    assert s.wait().why_not("Engage", "Gun", "B") == "a Base Unit cannot Duel"
    assert s.attack("Gun", "B", 1).state.outcome.ending is Ending.BASE_LOST


def featured(feature, terrain=None, environment="Land", **state):
    """In a corridor, with `x` screened by `y`, and `A` from `x` by `B`."""
    return Skirmish(
        terrain,
        size=(9, 1),
        environment=environment,
        A=at("C1", gunner(features=[feature]), **state),
        x=at("H1", gunner(tier="grunt")),
        y=at("G1", gunner(tier="grunt")),
        B=at("F1", grunt()),
    )


@pytest.mark.entry("Extreme Adaptation")
def test_extreme_adaptation_is_never_hurt_by_terrain():
    assert featured("Extreme Adaptation", {"C1": "^"}).wait().A.damage == 0


@pytest.mark.entry("Extreme Adaptation")
@pytest.mark.parametrize(
    ("terrain", "to", "cost"), [({}, "D1", 0), ({}, "E1", 1), ({}, "F1", 2), ({"C1": "~"}, "E1", 2)]
)
def test_extreme_adaptation_pays_one_more_for_extra_movement(terrain, to, cost):
    assert featured("Extreme Adaptation", terrain).act("Boost", to=to).A.energy == 6 - cost


@pytest.mark.entry("Flyer")
def test_a_flyer_ignores_terrain():
    s = featured("Flyer", {"C1": "~", "E1": "^"}).act("Boost", to="E1")
    assert (s.A.energy, s.A.damage) == (6, 0)
    assert featured("Flyer", {"C1": "#"}).act("Maneuver", 1).A.effect("Maneuvering").amount == 1


@pytest.mark.entry("Flyer")
def test_a_flyer_shoots_over_screens_and_has_none():
    s = featured("Flyer").attack("Gun", "x", 5).attack("Gun", "A", 3)
    assert (s.x.damage, s.A.damage) == (5, 3)


@pytest.mark.entry("Flyer")
@pytest.mark.parametrize("environment", ["Underwater", "Space"])
def test_flight_does_nothing_underwater_or_in_space(environment):
    s = featured("Flyer", {"C1": "^"}, environment)
    assert s.why_not("Attack", "Gun", "x") == "screened by y"
    assert s.act("Micromanage", 1, 9).A.damage == 5
    assert s.why_not("Attack", "Gun", "A") == "screened by B"


@pytest.mark.entry("Terrain Specialist")
@pytest.mark.parametrize("home", ["Land", "Underwater", "Space"])
def test_a_specialist_at_home_ignores_difficult_terrain_and_screens(home):
    s = featured(f"Terrain Specialist ({home})", {"C1": "~", "E1": "^"}, home)
    assert s.attack("Gun", "x", 5).x.damage == 5
    assert s.why_not("Attack", "Gun", "A") == "screened by B"  # Unlike a Flyer.
    s.wait(3).act("Boost", 9, to="E1")
    assert (s.A.energy, s.A.damage) == (6, 5)


@pytest.mark.entry("Terrain Specialist")
def test_a_specialist_elsewhere_has_no_free_move_and_a_disadvantage():
    s = featured("Terrain Specialist (Space)")
    assert s.why_not("Attack", "Gun", "y", to="D1") == "cannot Move"
    assert s.why_not("Attack", "Gun", "x") == "screened by y"
    assert s.why_not("Boost", to="B1") is None
    assert s.why_not("Boost", to="A1") == "cannot Move that far"
    assert s.attack("Gun", "y", 9, 3).y.damage == 3


def suit(*lost, gun=None, **keys):
    sheet = gunner(gun=gun, features=["Power Suit"], **keys)
    return Skirmish(
        A=at("B2", sheet, damage=8 * len(lost), maimed=lost), x=at("E2", gunner(tier="grunt"))
    )


@pytest.mark.entry("Power Suit")
def test_a_whole_power_suit_has_no_penalty():
    s = suit().attack("Gun", "x", 1, "A/Try Again", 2, 5, to="C2").attack("Gun", "A", 3)
    assert (s.x.damage, s.A.damage, s.A.energy) == (5, 3, 6)


@pytest.mark.entry("Power Suit")
@pytest.mark.parametrize(("die", "reroll", "damage"), [(8, (), 1), (9, (2, 5), 5)])
def test_without_its_head_a_power_needs_ten_and_the_point_goes_afterwards(die, reroll, damage):
    s = suit("head").attack("Gun", "x", 1, "A/Try Again", die, *reroll)  # Systems 1.
    assert (s.x.damage, s.A.genre) == (damage, 0)


@pytest.mark.entry("Power Suit")
def test_without_its_torso_what_gets_through_is_doubled_and_its_gear_still_works():
    s = suit("torso", torso=["Gravagne Field"], archetypes=["Invincible Frame"]).wait()
    assert s.attack("Gun", "A", 9, "A/Gravagne Field").A.damage == 8 + (9 - 5 - 1) * 2


@pytest.mark.entry("Power Suit")
def test_without_its_arms_it_attacks_at_a_disadvantage_and_five_penetration_less():
    assert suit("arms").attack("Gun", "x", 10, 7).x.damage == 2


@pytest.mark.entry("Power Suit")
@pytest.mark.parametrize(("to", "energy"), [("B3", 5), ("B4", 4), ("E3", 2)])
def test_without_its_legs_each_zone_costs_one_more_energy(to, energy):
    s = Skirmish(
        A=at("B2", mecha(features=["Power Suit"]), damage=8, maimed=("legs",)), x=at("J2", grunt())
    )
    assert s.act("Boost", to=to).A.energy == energy


def fortress(**keys):
    sheet = gunner(tier="grunt", features=["Fortress"], **keys)
    return Skirmish(A=at("B2", gunner(gun={"accurate": 0})), x=at("E2", sheet, energy=2))


@pytest.mark.entry("Fortress")
def test_a_fortress_never_moves_and_regains_one_energy_a_turn():
    s = fortress(legs=["Over-Booster"]).wait().play("x/Over-Booster/on")
    assert s.why_not("Boost", to="F2") == s.why_not("Maneuver", to="D2") == "cannot Move"
    assert (s.x.energy, s.wait(2).x.energy) == (3, 4)


@pytest.mark.entry("Fortress")
@pytest.mark.parametrize(("gear", "armor"), [([], 4 + 5), (["Speed Module"], 4 + 6)])
def test_a_fortress_trades_its_evasion_for_half_as_much_armor(gear, armor):
    s = fortress(legs=gear).attack("Gun", "x", 9)
    assert s.x.damage == 4 + 12 - armor  # 9 + 2 + 1 against 0.


@pytest.mark.entry("Fortress")
def test_a_fortress_may_use_a_barrier_but_no_evasive_system():
    s = fortress(torso=["ECS", "Gravagne Field"]).attack("Gun", "x", 9)
    assert s.offered & {"x/ECS", "x/Gravagne Field"} == {"x/Gravagne Field"}


def squadron(**gun):
    return Skirmish(A=at("B2", gunner(gun=gun)), x=at("E2", grunt(features=["Squadron"])))


@pytest.mark.entry("Squadron")
def test_a_squadron_loses_levels_and_no_areas():
    s = squadron().attack("Gun", "x", 10)
    assert (s.x.damage, s.x.level, s.x.maimed) == (10, 2, ())


@pytest.mark.entry("Squadron")
@pytest.mark.parametrize(("accurate", "damage"), [(6, 2 + 4), (0, 4)])
def test_an_area_weapon_deals_a_squadron_another_die_hit_or_miss(accurate, damage):
    assert squadron(blast=1, accurate=accurate).attack("Gun", "x", 2, 4).x.damage == damage
