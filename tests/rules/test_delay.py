import pytest

from ggg_tui.rules.events import ActionLost, Moved
from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def holding(action="Attack", zone="H2", sheet=None, **others):
    s = Skirmish(A=at("B2", gunner()), x=at(zone, sheet or gunner(tier="grunt")), **others)
    return s.act("Delay", target="x", dials={"held": action})


@pytest.mark.entry("Delay", "Delaying")
def test_the_held_action_comes_between_the_enemys_move_and_its_attack():
    s = holding().attack("Gun", "A", to="G2")
    assert (s.turn.unit.id, str(s.x.zone), s.A.damage) == ("A", "G2", 0)
    s.attack("Gun", "x", 4, 3)
    assert (s.x.damage, s.A.damage) == (4, 3)


@pytest.mark.entry("Delay")
def test_a_held_maneuver_covers_against_that_very_attack():
    s = holding("Maneuver", "E2").attack("Gun", "A").act("Maneuver", 1, 9, 5)
    assert s.A.damage == 4  # The lower die, less 1 Armor.


@pytest.mark.entry("Delay")
def test_the_move_waits_with_the_action():
    s = Skirmish(A=at("B2", gunner()), x=at("H2", grunt()))
    assert s.why_not("Delay", target="x", to="C2", dials={"held": "Attack"}) == "cannot Move"
    s = holding().act("Maneuver").attack("Gun", "x", 4, 1, to="C2")
    assert s.x.damage == 4


@pytest.mark.entry("Delay", "Delaying")
def test_only_that_action_but_against_any_target():
    s = holding(y=at("B4", grunt())).act("Boost", to="F2")
    assert s.why_not("Maneuver") == "holding Attack"
    assert s.attack("Gun", "y", 4).y.damage == 4


@pytest.mark.entry("Delay")
def test_an_action_of_the_units_own_gear_can_be_held():
    s = Skirmish(A=at("B2", mecha(torso=["Jury Rig"]), damage=7), x=at("H2", grunt()))
    s.act("Delay", target="x", dials={"held": "Jury Rig"}).act("Boost", to="F2")
    assert s.act("Jury Rig", 3, target="A").A.damage == 7 - (3 + 1)


@pytest.mark.entry("Delay", "Synchro Attack")
def test_a_synchro_attack_can_be_held():
    s = Skirmish(A=at("B2", gunner()), x=at("F2", grunt()), B=at("B3", gunner()))
    s.act("Delay", target="x", dials={"held": "Synchro Attack"}).act("Boost", to="E2")
    assert s.attack("Gun", "x", 1, action="Synchro Attack", dials={"with B": "Gun"}).x.damage == 7


def trading_shots(ours, theirs, a=None, x=None, **others):
    s = Skirmish(A=at("B2", ours, **a or {}), x=at("E2", theirs, **x or {}), **others)
    return s.act("Delay", target="x", dials={"held": "Attack"}).attack("Gun", "A")


@pytest.mark.entry("Delay")
def test_an_enemy_that_the_held_attack_destroys_still_fires():
    s = trading_shots(gunner(), gunner(tier="grunt"), x={"damage": 31}, y=at("L8", grunt()))
    s.attack("Gun", "x", 4, 3)
    assert (s.x.fate, s.A.damage) == (Fate.DESTROYED, 3)


@pytest.mark.entry("Delay")
def test_an_enemy_whose_weapon_the_held_attack_maims_still_fires_it():
    s = trading_shots(gunner(), gunner(tier="grunt")).attack("Gun", "x", 8, 3, "arms")
    assert (s.x.maimed, s.A.damage) == (("arms",), 3)


@pytest.mark.entry("Delay")
def test_two_units_can_destroy_each_other():
    last = {"damage": 31}
    s = trading_shots(gunner(tier="grunt"), gunner(tier="grunt"), last, last).attack(
        "Gun", "x", 1, 1
    )
    assert (s.A.fate, s.x.fate, s.state.outcome.winner) == (Fate.DESTROYED, Fate.DESTROYED, None)


@pytest.mark.entry("Delay")
def test_two_held_attacks_and_the_awaited_one_are_all_made():
    s = Skirmish(
        A=at("B2", gunner()), B=at("B3", gunner()), x=at("E2", gunner(tier="grunt"), damage=31)
    )
    for _ in "AB":
        s.act("Delay", target="x", dials={"held": "Attack"})
    s.attack("Gun", "A").attack("Gun", "x", 4).attack("Gun", "x", 5, 3)
    assert (s.x.fate, s.A.damage) == (Fate.DESTROYED, 3)


@pytest.mark.entry("Delay")
def test_a_held_boost_does_not_outrun_a_shot():
    s = holding("Boost", "G2").attack("Gun", "A").act("Boost", 3, to="A2")  # To Range 6, of 5.
    assert (str(s.A.zone), s.A.damage) == ("A2", 3)


@pytest.mark.entry("Delay", "Nanoskin Shell")
def test_a_held_shot_meets_the_target_as_its_own_action_has_left_it():
    boss = gunner(tier="boss", archetypes=["Nanoskin Shell"])
    s = Skirmish(A=at("B2", gunner()), x=at("E2", boss, damage=7))
    s.act("Delay", target="x", dials={"held": "Attack"}).act("Micromanage")
    assert s.attack("Gun", "x", 5, 3).x.damage == 7 - 5 + 5  # Too little now to wake the shell.


@pytest.mark.entry("Delay")
def test_with_another_target_left_the_waiter_chooses_whether_to_race():
    s = holding(zone="G2", y=at("D4", grunt())).act("Boost", to="I2")
    assert (s.attack("Gun", "y", 4).y.damage, s.happened(ActionLost)) == (4, [])
    s = holding(zone="G2", y=at("D4", grunt())).act("Boost", "contest", 9, 1, to="I2")
    assert s.attack("Gun", "x", 4).x.damage == 4


@pytest.mark.entry("Delay", "Mid-Scene Upgrade")
def test_a_reaction_power_goes_with_a_held_action_and_a_setup_power_does_not():
    s = Skirmish(A=at("B2", mecha(powers=["Target Lock"])), x=at("E2", grunt()))
    s.act("Delay", target="x", dials={"held": "Attack"}).act("Boost", to="C2")
    assert s.turn.why_not("A/Target Lock") == "not on offer"
    assert s.play("A/Mid-Scene Upgrade/Radiant Fist").why_not("Attack", "Radiant Fist", "x") is None


@pytest.mark.entry("Delay", "Delaying")
def test_another_enemy_does_not_spring_it():
    s = Skirmish(A=at("B2", gunner()), y=at("D2", grunt()), x=at("D4", grunt()))
    s.act("Delay", target="x", dials={"held": "Attack"}).act("Boost", to="E2")
    assert s.turn.unit.id == "x"


@pytest.mark.entry("Delay")
@pytest.mark.parametrize("dice", [(5, 5), (4, 5, 5, 5)])
def test_a_waiter_who_wins_the_contest_shoots_before_the_enemy_gets_away(dice):
    s = holding(zone="G2").act("Boost", *dice, to="I2")  # Systems 1 against 0. Ties roll again.
    assert (s.turn.unit.id, str(s.x.zone)) == ("A", "G2")
    s.attack("Gun", "x", 4)
    assert (s.x.damage, str(s.x.zone)) == (4, "I2")


@pytest.mark.entry("Delay")
def test_a_waiter_who_loses_the_contest_loses_the_action():
    s = holding(zone="G2").act("Boost", 3, 5, to="I2")
    assert s.happened(ActionLost) == [ActionLost("A", "x was quicker")]
    assert (s.state.round, s.turn.grant) == (2, None)


@pytest.mark.entry("Delay")
def test_an_early_engage_stops_the_move():
    s = holding("Engage", "C2").act("Boost", 9, 1, to="E2")
    s.attack("Gun", "x", 1, action="Engage", to="C2")
    assert [event.unit for event in s.happened(Moved)] == ["A"]
    assert (s.turn.unit.id, s.x.duel) == ("x", "A")


@pytest.mark.entry("Delay", "Delaying")
def test_an_action_still_held_at_the_next_turn_is_gone():
    s = holding().act("Delay", target="A", dials={"held": "Boost"})
    assert s.A.effect("Delaying") is None


@pytest.mark.entry("Delay", "Aiming")
def test_an_aim_survives_the_wait():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", grunt()))
    s.attack("Gun", "x", action="Aim").wait().act("Delay", target="x", dials={"held": "Attack"})
    assert s.act("Boost", to="D2").attack("Gun", "x", 1, 1, 5).x.damage == 6  # Tension 2.


@pytest.mark.entry("Delay", "Dock")
def test_a_unit_engaged_at_the_hatch_cannot_dock():
    s = holding("Engage", "D2", y=at("C2", grunt(features=["Base Unit"])))
    s.act("Dock", target="y", to="C2").attack("Gun", "x", 1, action="Engage", to="C2")
    assert (s.x.duel, s.x.dock) == ("A", "")


@pytest.mark.entry("Delay", "Engage")
def test_a_held_engage_begins_no_second_duel():
    s = holding("Engage", "C2", B=at("C3", grunt()))
    s.attack("Gun", "B", action="Engage", to="C3").attack(
        "Gun", "x", 1, 1, action="Engage", to="C3"
    )
    assert (s.x.duel, s.B.duel, s.A.duel, s.x.damage) == ("B", "x", "", 1)


@pytest.mark.entry("Delay", "Dock")
def test_a_held_dock_does_not_make_the_awaited_shot_vanish():
    s = holding("Dock", "E2", B=at("B2", grunt(features=["Base Unit"])))
    s.attack("Gun", "A").act("Dock", 5, target="B")
    assert (s.A.damage, s.A.dock) == (5, "B")


@pytest.mark.entry("Delay")
def test_a_held_action_can_itself_be_waited_for():
    s = holding(zone="E2", B=at("B4", grunt()))
    s.act("Delay", target="B", dials={"held": "Attack"}).act("Boost", to="B5")
    s.attack("Gun", "A").attack("Gun", "x", 4, 3)
    assert (s.x.damage, s.A.damage) == (4, 3)


@pytest.mark.entry("Delay")
def test_an_action_that_is_held_in_vain_is_said_to_be_lost():
    s = holding().act("Delay", target="A", dials={"held": "Boost"})
    assert s.happened(ActionLost) == [ActionLost("A", "it waited in vain for x")]


@pytest.mark.entry("Delay")
@pytest.mark.parametrize(
    ("held", "entry"), [("Jury Rig", "Jury Rig"), ("Overcharger (ECS)", "Overcharger")]
)
def test_holding_a_hidden_entrys_action_shows_the_entry(held, entry):
    s = Skirmish(x=at("E2", mecha(tier="rival", torso=[held]), secret=True), A=at("B2", grunt()))
    assert s.act("Delay", target="A", dials={"held": held}).x.seen == (entry,)


@pytest.mark.entry("Delay", "Synchro Attack", "One-Shot")
@pytest.mark.parametrize("first", "AB")
def test_a_one_shot_weapon_is_not_both_lent_and_fired_in_one_moment(first):
    units = {"A": at("B2", gunner()), "B": at("B3", gunner("Missile", {"one_shot": 1}))}
    s = Skirmish(**{first: units[first]} | units, x=at("E2", grunt("Shield")))
    for key in s.state.initiative[:2]:
        s.act("Delay", target="x", dials={"held": "Synchro Attack" if key == "A" else "Attack"})
    s.act("Maneuver")
    if first == "A":
        s.attack("Gun", "x", 1, 1, action="Synchro Attack", dials={"with B": "Gun"})
    else:
        s.attack("Gun", "x", 1, 1, 1)
    assert (s.B.uses["One-Shot:Gun"], s.turn.grant) == (1, None)
