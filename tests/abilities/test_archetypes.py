import pytest

from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.unit_file import IllegalBuildError
from ggg_tui.rules.sheet import Attributes
from ggg_tui.rules.state import Fate
from tests.abilities.test_sub_units import with_sidekick
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

REACTOR = {"Experimental Reactor": "on"}


def pilot(archetype, gun=None, enemy=None, **state):
    sheet = gunner(gun=gun, archetypes=[archetype])
    return Skirmish(A=at("B2", sheet, **state), x=at("E2", enemy or gunner(tier="grunt")))


@pytest.mark.entry("Custom Blueprints")
def test_custom_blueprints_add_one_to_four_attributes_and_are_no_enhancement():
    s = pilot("Custom Blueprints").attack("Gun", "x", 5).attack("Gun", "A", 5)
    assert (s.x.damage, s.A.damage) == (5 + 2, 5 - 2)
    assert (s.A.sheet.enhancements, s.A.capacity, s.A.energy) == (Attributes(), 32, 6)


@pytest.mark.entry("Experimental Reactor")
@pytest.mark.parametrize(("dice", "energy"), [((1, 6), 4), ((1, 1), 5), ((3, 10), 5)])
def test_the_reactor_sells_an_advantage_which_is_free_on_a_one_or_ten(dice, energy):
    s = pilot("Experimental Reactor", {"hungry": 1}).attack("Gun", "x", *dice, dials=REACTOR)
    assert (s.x.damage, s.A.energy) == (max(dice), energy)


@pytest.mark.entry("Experimental Reactor")
def test_the_reactor_is_optional():
    assert pilot("Experimental Reactor", {"hungry": 1}).attack("Gun", "x", 10).A.energy == 5


@pytest.mark.entry("Experimental Reactor")
def test_the_reactor_needs_a_weapon_that_costs_energy_and_the_extra_point():
    assert pilot("Experimental Reactor").why_not("Attack", "Gun", "x", dials=REACTOR)
    s = pilot("Experimental Reactor", {"hungry": 1}, energy=1)
    assert s.why_not("Attack", "Gun", "x", dials=REACTOR) == "needs 2 Energy"


@pytest.mark.entry("Invincible Frame")
@pytest.mark.parametrize(("die", "damage"), [(1, 0), (5, 4)])
def test_invincible_frame_takes_one_less_from_attacks(die, damage):
    assert pilot("Invincible Frame").wait().attack("Gun", "A", die).A.damage == damage


@pytest.mark.entry("Invincible Frame")
def test_invincible_frame_takes_one_less_from_direct_damage():
    assert pilot("Invincible Frame", {"overheating": 1}).attack("Gun", "x", 2, 5).A.damage == 4


@pytest.mark.entry("Invincible Frame")
def test_invincible_frame_stands_at_one_threshold_once():
    s = pilot("Invincible Frame", damage=28).wait().attack("Gun", "A", 10)
    assert (s.A.fate, s.A.left, s.A.injury) == (None, 1, 0)
    assert s.wait().attack("Gun", "A", 1).A.fate is Fate.DESTROYED


@pytest.mark.entry("Invincible Frame", "Overriding")
def test_one_energy_makes_maimed_areas_work_for_a_round():
    s = pilot("Invincible Frame", damage=8, maimed=("arms",))
    s.play("A/Invincible Frame").attack("Gun", "x", 5).wait()
    assert (s.x.damage, s.A.energy) == (5, 5)
    assert s.why_not("Attack", "Gun", "x") == "Arms Maimed"


@pytest.mark.entry("Limiter Release")
def test_limiter_release_adds_a_die_to_penetration_and_takes_it_as_damage():
    s = pilot("Limiter Release").attack("Gun", "x", 2, "A/Limiter Release", 5)
    assert (s.x.damage, s.A.damage) == (7, 5)


@pytest.mark.entry("Limiter Release")
def test_limiter_release_needs_a_hit():
    s = pilot("Limiter Release", {"accurate": 0}).attack("Gun", "x", 5)
    assert "A/Limiter Release" not in s.offered


@pytest.mark.entry("Limiter Release")
def test_the_limiter_hurts_even_if_the_target_slips_away():
    s = pilot("Limiter Release", enemy=mecha())
    s.attack("Gun", "x", 2, "A/Limiter Release", 5, "x/Live Another Day")
    assert (s.x.damage, s.A.damage) == (0, 5)


def bomber():
    return Skirmish(
        A=at("A2", gunner(gun={"blast": 1}, archetypes=["Smart Bomber"])),
        B=at("E3", grunt()),
        x=at("E2", grunt()),
        y=at("G4", grunt()),
        z=at("H2", grunt()),
    )


@pytest.mark.entry("Smart Bomber")
@pytest.mark.parametrize(
    ("dials", "hurt"), [({}, "xy"), ({"G4": "on"}, "x"), ({"E3": "on"}, "Bxy")]
)
def test_smart_bomber_blasts_reach_two_zones_and_spare_those_chosen(dials, hurt):
    s = bomber().attack("Gun", "x", 5, dials=dials)
    assert "".join(unit.id for unit in s.battle.present if unit.damage) == hurt


@pytest.mark.entry("Smart Bomber")
def test_a_spared_zone_is_safe_from_the_aftermath_too():
    sheet = mecha(arms=["Incinerator"], archetypes=["Smart Bomber"])
    s = Skirmish(A=at("B2", sheet), B=at("D3", grunt()), x=at("D2", grunt()))
    s.attack("Incinerator", "x", 1).wait().act("Micromanage", 1, 10)
    assert (s.A.damage, s.B.damage, s.x.damage) == (0, 0, 5)


@pytest.mark.entry("Smart Bomber")
def test_smart_bomber_makes_no_blast_of_a_plain_weapon():
    sheet = gunner(archetypes=["Smart Bomber"])
    s = Skirmish(A=at("B2", sheet), x=at("E2", grunt()), y=at("E3", grunt()))
    assert s.attack("Gun", "x", 5).y.damage == 0


@pytest.mark.entry("Experimental Reactor", "Disruptor Cannon")
def test_the_reactor_gives_back_all_that_its_point_cost():
    sheet = gunner(gun={"hungry": 1}, archetypes=["Experimental Reactor"])
    s = Skirmish(x=at("E2", grunt(arms=["Disruptor Cannon"])), A=at("B2", sheet))
    s.attack("Disruptor Cannon", "A", 1).attack("Gun", "x", 1, 1, dials=REACTOR)
    assert s.A.energy == 6 - 2  # Only the Weapon's own point, doubled.


@pytest.mark.entry("Smart Bomber", "Beast Mode")
def test_smart_bomber_keeps_a_beast_off_its_allies():
    sheet = gunner("Melee", archetypes=["Smart Bomber"], core=["Beast Mode"])
    s = Skirmish(A=at("B2", sheet), B=at("B3", grunt()), x=at("C2", grunt()), y=at("D2", grunt()))
    s.play("A/Beast Mode/on").attack("Gun", "x", 6)
    assert (s.x.damage, s.B.damage, s.y.damage) == (4, 0, 0)  # It is no Blast, so no wider.


FANG = {"Fang": {"type": "Beam", "accurate": 5}}


def berserker(**state):
    sheet = mecha(archetypes=["Berserker (Fang)"], custom=FANG, fiat="")
    return Skirmish(A=at("B2", sheet, **state), x=at("E2", grunt()))


@pytest.mark.entry("Berserker")
def test_the_berserkers_weapon_may_be_worth_ten_up_and_costs_none():
    assert BuildRules(CONTENT, berserker().A.sheet).up_spent() == 0
    dearer = {"Fang": FANG["Fang"] | {"penetrating": 1}}
    with pytest.raises(IllegalBuildError, match="11 UP"):
        mecha(archetypes=["Berserker (Fang)"], custom=dearer, fiat="")


@pytest.mark.entry("Berserker")
def test_the_berserkers_weapon_works_only_in_the_fourth_level():
    assert berserker(damage=23).why_not("Attack", "Fang", "x") == "only in the last Level"
    s = berserker(damage=24, maimed=("head", "torso", "arms"))
    assert s.attack("Fang", "x", 6).x.damage == 5  # 6 + 2 + 5 + 1 against 9.


@pytest.mark.entry("Berserker")
def test_healing_out_of_the_fourth_level_locks_it_again():
    s = berserker(damage=24, maimed=("head", "torso", "arms")).act("Micromanage", 4).wait()
    assert s.why_not("Attack", "Fang", "x") == "only in the last Level"


@pytest.mark.entry("Integrated Weapons")
def test_integrated_weapons_outlast_their_area_and_upgrades_do_not():
    sheet = gunner(archetypes=["Integrated Weapons"], legs=["Resupply"])
    s = Skirmish(A=at("B2", sheet, damage=16, maimed=("arms", "legs")), x=at("E2", grunt()))
    assert s.why_not("Resupply", target="A") == "no such Action"
    assert s.attack("Gun", "x", 5).x.damage == 5


def linked(enemy=None):
    sheet = gunner(gun={"remote": "Tough"}, archetypes=["Mental Link System"])
    s = Skirmish(A=at("B2", sheet), x=at("F2", enemy or gunner(tier="grunt")))
    return s.play("A/Gun/deploy to C3")


@pytest.mark.entry("Mental Link System")
def test_linked_remotes_attack_with_an_advantage():
    s = linked().play("A/Gun/act in your place").attack("Gun", "x", 2, 6)
    assert s.x.damage == 6


@pytest.mark.entry("Mental Link System")
def test_linked_remotes_are_attacked_at_a_disadvantage_and_their_owner_is_not():
    s = linked(grunt(arms=["Gun"], custom={"Gun": {"type": "Beam"}})).wait()
    s.attack("Gun", "A+", 10, 5)  # 5 + 3 against 4; 4 + 4 against Armor 8.
    assert s["A+"].fate is None
    assert s.wait().attack("Gun", "A", 7).A.damage == 2


@pytest.mark.entry("Mental Link System")
def test_the_link_is_no_help_between_remotes():
    s = linked(gunner(gun={"remote": "Agile"})).wait().play("x/Gun/deploy to E3")
    s.play("x/Gun/act for Energy")
    assert s.forecast("Gun", "A+").profile.numbers().advantage == 0
    s.play("pass").wait().play("A/Gun/act for Energy")
    assert s.forecast("Gun", "x+").profile.numbers().advantage == 0


@pytest.mark.entry("Mental Link System")
def test_the_link_does_nothing_for_a_sidekick():
    s = with_sidekick(archetypes=["Mental Link System"]).play("A+/Pal/act first")
    assert s.forecast("Gun", "x").profile.numbers().advantage == 0


def regenerating():
    sheet = mecha(archetypes=["Regenerative"], legs=["Resupply"], head=["Jury Rig"])
    return Skirmish(
        A=at("B2", sheet, energy=0, damage=7), B=at("B3", grunt(), energy=0), x=at("H2", grunt())
    )


@pytest.mark.entry("Regenerative")
def test_regenerative_uses_support_on_itself_for_no_action_once_a_turn():
    s = regenerating().play("A/Regenerative/Resupply")
    assert (s.A.energy, s.B.energy, s.turn.unit.id) == (5, 0, "A")
    assert s.turn.why_not("A/Regenerative/Jury Rig") == "already used"
    assert s.wait(3).play("A/Regenerative/Jury Rig", 4).A.damage == 7 - 5


@pytest.mark.entry("Regenerative")
def test_regenerative_spends_the_upgrades_own_uses():
    s = regenerating().play("A/Regenerative/Jury Rig", 1).act("Jury Rig", 1, target="A").wait(2)
    s.play("A/Regenerative/Jury Rig", 1).wait(3)
    assert (s.A.damage, s.turn.why_not("A/Regenerative/Jury Rig")) == (1, "no uses left")


@pytest.mark.entry("Tactical UI")
def test_tactical_ui_is_always_in_base_terrain():
    s = pilot("Tactical UI", damage=7, energy=1).act("Micromanage", 4)
    assert (s.A.damage, s.A.energy) == (2, 2)


@pytest.mark.entry("Tactical UI")
@pytest.mark.parametrize("ground", [".", "#"])
def test_tactical_ui_is_always_in_defensive_terrain_but_never_twice(ground):
    s = Skirmish(
        {"B2": ground}, A=at("B2", mecha(archetypes=["Tactical UI"])), x=at("E2", gunner())
    )
    assert s.act("Maneuver", 1).attack("Gun", "A", 9, 9, 5).A.damage == 5 - 2


@pytest.mark.entry("Tactical UI")
def test_tactical_ui_leaves_other_terrain_as_it_is():
    s = Skirmish({"B2": "^"}, A=at("B2", mecha(archetypes=["Tactical UI"])), x=at("E2", grunt()))
    assert s.act("Maneuver", 1, 9).A.damage == 5
