import pytest

from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def wielding(weapon, enemy=None, zone="C2", **keys):
    return Skirmish(
        A=at("B2", mecha(arms=[weapon], **keys)),
        B=at("A4", gunner()),
        x=at(zone, enemy or grunt()),
    )


@pytest.mark.entry("Slam")
@pytest.mark.parametrize(("die", "dealt", "taken"), [(1, 3, 1), (3, 4, 2)])
def test_everyone_can_slam_and_takes_half_the_damage_rounded_down(die, dealt, taken):
    s = Skirmish(A=at("B2", grunt()), x=at("C2", grunt("Shield", bonus={"armor": -4})))
    s.attack("Slam", "x", die)  # Half of die + 3, + 4 Penetration - 3 Armor.
    assert (s.x.damage, s.A.damage) == (dealt, taken)


@pytest.mark.entry("Slam", "All-Out Attack", "Divine Wind", "Finger Net", "Radiant Fist", "Merge")
@pytest.mark.parametrize(
    ("weapon", "zone", "beyond"),
    [
        *((name, "D2", 2) for name in ("Slam", "All-Out Attack", "Radiant Fist", "Merge")),
        *((name, "E2", 3) for name in ("Divine Wind", "Finger Net")),
    ],
)
def test_each_has_its_range_and_the_melee_advantage_in_a_duel(weapon, zone, beyond):
    s = wielding(weapon, zone=zone)
    assert s.why_not("Attack", weapon, "x") == f"too far: Range {beyond}"
    assert s.why_not("Attack", weapon, "x", to="C2") is None
    s = Skirmish(A=at("B2", mecha(arms=[weapon]), duel="x"), x=at("B2", grunt(), duel="A"))
    assert s.forecast(weapon, "x").numbers.advantage == 1


@pytest.mark.entry("All-Out Attack", "Ruptured")
def test_all_out_attack_lands_half_again_as_the_victims_turn_begins():
    s = wielding("All-Out Attack").attack("All-Out Attack", "x", 9)
    assert (s.x.damage, s.A.energy) == (5, 4)  # 9 + 2 + 4 + 1 - 9 = 7, halved, + 1.
    assert s.wait().x.damage == 5 + 3
    assert s.wait(3).x.damage == 5 + 3


@pytest.mark.entry("All-Out Attack", "Radiant Fist")
@pytest.mark.parametrize(("weapon", "damage"), [("All-Out Attack", 3), ("Radiant Fist", 5)])
def test_the_finishers_are_techniques(weapon, damage):
    s = wielding(weapon, grunt(bonus={"evasion": 1})).attack(weapon, "x", 1).wait(2)
    assert s.attack(weapon, "x", 8).x.damage == damage  # 8 + 2 + 4 or 5, against 10.


@pytest.mark.entry("Radiant Fist")
def test_radiant_fist_adds_its_whole_surplus():
    s = wielding("Radiant Fist").attack("Radiant Fist", "x", 8)
    assert (s.x.damage, s.A.energy) == (7, 4)  # 8 + 2 + 5 + 1 - 9.


def kamikaze(enemy=None, sheet=None, **state):
    sheet = sheet or mecha(legs=["Divine Wind", "Resupply"], head=["ECS"])
    return Skirmish(A=at("B2", sheet, **state), B=at("A9", grunt()), x=at("D2", enemy or grunt()))


@pytest.mark.entry("Divine Wind")
@pytest.mark.parametrize(("wounds", "damage"), [(0, 4 + 8), (5, 4 + 3)])
def test_divine_wind_has_its_areas_up_as_accuracy_and_the_lost_threshold_as_penetration(
    wounds, damage
):
    s = kamikaze(damage=wounds).attack("Divine Wind", "x", 2)  # 2 + 2 + 12 + 1 - 9 = 8, halved.
    assert (s.x.damage, s.A.damage, s.A.maimed, s.A.genre) == (damage, 8, ("legs",), 2)


@pytest.mark.entry("Divine Wind")
def test_no_active_defense_answers_divine_wind():
    s = kamikaze(grunt(torso=["ECS", "Gravagne Field"])).attack("Divine Wind", "x", 2)
    assert not s.offered & {"x/ECS", "x/Gravagne Field"}


@pytest.mark.entry("Divine Wind")
def test_divine_wind_costs_the_level_even_on_a_miss_and_even_the_last():
    s = kamikaze(grunt(bonus={"evasion": 20}), damage=25).attack("Divine Wind", "x", 1)
    assert (s.x.damage, s.A.fate) == (0, Fate.DESTROYED)


@pytest.mark.entry("Divine Wind")
def test_divine_wind_needs_an_area_that_is_really_whole():
    s = kamikaze(sheet=mecha(other=["Divine Wind"]))
    assert s.why_not("Attack", "Divine Wind", "x") == "it is in no Area"
    sheet = mecha(legs=["Divine Wind"], archetypes=["Invincible Frame"])
    s = kamikaze(sheet=sheet, damage=8, maimed=("legs",)).play("A/Invincible Frame")
    assert s.why_not("Attack", "Divine Wind", "x") == "spent"


@pytest.mark.entry("Divine Wind")
def test_a_boss_pays_the_level_and_spends_it_though_nothing_is_maimed():
    s = kamikaze(sheet=mecha(tier="boss", legs=["Divine Wind"])).attack("Divine Wind", "x", 1)
    assert (s.A.damage, s.A.maimed) == (8, ())
    assert s.wait(2).why_not("Attack", "Divine Wind", "x") == "spent"


def netted(enemy=None):
    return wielding("Finger Net", enemy, "D2").attack("Finger Net", "x", 5)


def evasion(s):
    """x's Evasion, read from the Damage of B's next shot, which is rolled a 1."""
    while s.turn.unit.id != "B":
        s.wait()
    before, tension = s.x.damage, s.state.tension
    return 1 + 8 + tension - (s.attack("Gun", "x", 1).x.damage - before)


@pytest.mark.entry("Finger Net", "Netted")
def test_finger_net_halves_evasion_after_the_attack_even_a_miss():
    s = netted()  # 5 + 2 + 1 misses 9, and would have hit 5.
    assert (s.x.damage, s.A.energy, evasion(s)) == (0, 5, 5)


@pytest.mark.entry("Finger Net")
def test_finger_net_is_a_blast_that_catches_allies_too():
    s = wielding("Finger Net").attack("Finger Net", "", 9, zone="B3")
    assert [bool(unit.effect("Netted")) for unit in s.battle.present] == [False, True, True]
    assert s.x.damage == 2  # 9 + 2 + 1 - 9, halved.


@pytest.mark.entry("Finger Net", "Netted")
def test_an_evasive_system_is_added_after_the_halving():
    s = netted(grunt(torso=["ECS"])).attack("Gun", "x", 5, "x/ECS", 4)
    assert s.x.damage == 5  # 14 against 5 + 4.


@pytest.mark.entry("Finger Net", "Netted")
def test_the_net_holds_within_its_area_and_not_after_leaving_it():
    assert evasion(netted().wait().act("Boost", to="E3")) == 5
    assert evasion(netted().wait().act("Boost", to="F2").wait(2).act("Boost", to="D2")) == 9


@pytest.mark.entry("Finger Net", "Netted")
@pytest.mark.parametrize(("die", "held"), [(9, True), (10, False)])
def test_a_maneuver_of_ten_shakes_the_net_off(die, held):
    assert bool(netted().wait().act("Maneuver", die).x.effect("Netted")) == held


@pytest.mark.entry("All-Out Attack")
def test_all_out_attack_leaves_nothing_behind_a_miss():
    assert wielding("All-Out Attack").attack("All-Out Attack", "x", 1).wait().x.damage == 0


@pytest.mark.entry("Finger Net", "Netted")
def test_whoever_walks_into_the_net_afterwards_is_free():
    s = wielding("Finger Net", zone="F2").attack("Finger Net", "", zone="D2").wait()
    assert s.act("Boost", to="E2").x.effect("Netted") is None


@pytest.mark.entry("Extending Punch")
@pytest.mark.parametrize(
    ("zone", "energy"), [("D1", 1), ("E1", 2), ("G1", 2), ("H1", 3), ("M1", 4), ("P1", 5)]
)
def test_extending_punch_pays_one_energy_for_every_three_zones(zone, energy):
    sheet = mecha(arms=["Extending Punch"])
    s = Skirmish(size=(17, 2), A=at("A1", sheet), x=at(zone, grunt()))
    s.attack("Extending Punch", "x", 8)  # 8 + 2 + 2 + 1 - 9, halved, + 3.
    assert (s.x.damage, s.A.energy) == (5, 6 - energy)


@pytest.mark.entry("Extending Punch")
@pytest.mark.parametrize(
    ("zone", "energy", "reason"), [("Q1", 6, "too far: Range 16"), ("H1", 2, "needs 3 Energy")]
)
def test_extending_punch_stops_at_fifteen_or_where_the_energy_does(zone, energy, reason):
    sheet = mecha(arms=["Extending Punch"])
    s = Skirmish(size=(17, 2), A=at("A1", sheet, energy=energy), x=at(zone, grunt()))
    assert s.why_not("Attack", "Extending Punch", "x") == reason


@pytest.mark.entry("Gallant Kick")
def test_gallant_kick_counts_tension_twice_and_then_not_at_all():
    s = Skirmish(tension=3, A=at("B2", mecha(arms=["Gallant Kick"])), x=at("C2", grunt()))
    s.attack("Gallant Kick", "x", 2)  # 2 + 2 + 3 + 6 - 9, halved, + 4.
    assert (s.x.damage, s.A.energy) == (6, 4)
    assert s.wait().attack("Gallant Kick", "x", 4).x.damage == 6 + 4  # 4 + 2 + 3 just hits.


@pytest.mark.entry("Divine Wind")
def test_divine_wind_works_again_once_its_area_is_repaired():
    s = Skirmish(A=at("B2", mecha(arms=["Divine Wind"])), x=at("C2", grunt()))
    s.attack("Divine Wind", "x", 1).wait()
    assert s.why_not("Attack", "Divine Wind", "x") == "Arms Maimed"
    assert s.act("Micromanage", 3).wait().why_not("Attack", "Divine Wind", "x") is None
