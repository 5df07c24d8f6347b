import pytest

from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

PAID, INSTEAD = "A/Gun/act for Energy", "A/Gun/act in your place"


def launched(remote="Agile", kind="Beam", gun=None, **keys):
    sheet = gunner(kind, {"remote": remote} | (gun or {}), **keys)
    s = Skirmish(A=at("B2", sheet), x=at("G2", gunner(tier="grunt")))
    return s.play("A/Gun/deploy to C2")


@pytest.mark.entry("Remote")
def test_it_launches_within_one_zone_and_only_it_can_fire_the_weapon():
    for name in "One", "Another":  # Equal Weapons on different sheets share their abilities.
        s = Skirmish(A=at("B2", gunner(gun={"remote": "Agile"}, name=name)), x=at("E2", grunt()))
        assert s.turn.why_not("A/Gun/deploy to D2") == "not on offer"
        assert s.why_not("Attack", "Gun", "x") == "only its Remote fires it"
        assert s.why_not("Attack", "Slam", "x") == "too far: Range 3"


@pytest.mark.entry("Remote")
def test_it_acts_in_its_owners_place_with_its_accuracy_penetration_and_energy():
    s = launched(gun={"hungry": 2}, enhancements={"accuracy": 1, "penetration": 1})
    s.play(INSTEAD).attack("Gun", "x", 3, to="D2")
    assert (s.x.damage, s.A.energy, s.turn.unit.id) == (5, 4, "x")


@pytest.mark.entry("Remote")
def test_one_energy_buys_it_an_action_once_a_turn():
    s = launched().play(PAID).attack("Gun", "x", 3)
    assert (s.x.damage, s.A.energy, s.turn.unit.id) == (3, 5, "A")
    assert s.turn.why_not(PAID) == "already used"
    assert s.wait(2).turn.why_not(PAID) is None


@pytest.mark.entry("Remote")
def test_it_may_act_twice_and_move_once():
    s = launched().play(PAID).attack("Gun", "x", 3, to="D2").play(INSTEAD)
    assert s.why_not("Attack", "Gun", "x", to="E2") == "cannot Move"
    assert s.attack("Gun", "x", 2).x.damage == 5


@pytest.mark.entry("Remote")
@pytest.mark.parametrize(
    ("remote", "enhancements", "fatal"),
    [
        ("Agile", {}, 4),  # 4 + 9 beats Evasion 12 by 1, and Penetration cancels Armor 4.
        ("Agile", {"evasion": 1, "armor": 2}, 7),
        ("Tough", {"armor": 3}, 3),  # 3 + 9 beats Evasion 4 by 8; 4 + 8 against Armor 11.
    ],
)
def test_it_is_agile_or_tough_and_falls_to_one_damage_for_good(remote, enhancements, fatal):
    for die, fate in (fatal - 1, None), (fatal, Fate.DESTROYED):
        s = launched(remote, enhancements=enhancements).wait().attack("Gun", "A+", die)
        assert s["A+"].fate is fate
    assert not any(option.name == "Gun" for option in s.turn.options)


@pytest.mark.entry("Remote")
def test_its_systems_is_zero():
    s = launched().play(INSTEAD).act("Maneuver", 4)
    assert s["A+"].effect("Maneuvering").amount == 1


@pytest.mark.entry("Remote")
def test_it_is_retrieved_from_within_one_zone_and_can_launch_again():
    s = launched().play("A/Gun/retrieve")
    assert s["A+"].fate is Fate.STOWED
    s.play("A/Gun/deploy to C3", PAID).act("Boost", to="D3")
    assert s.turn.why_not("A/Gun/retrieve") == "too far"


@pytest.mark.entry("Remote", "Slow")
def test_retrieving_a_slow_remote_does_not_reload_it():
    s = launched(kind="Ballistic", gun={"slow": 1}).play(INSTEAD).attack("Gun", "x", 1, 1).wait()
    s.play("A/Gun/retrieve", "A/Gun/deploy to C2", PAID)
    assert s.why_not("Attack", "Gun", "x") == "fired last Turn"


@pytest.mark.entry("Remote", "Aim")
def test_an_action_given_to_the_remote_loses_the_owners_aim():
    s = launched(head=["Long Rifle"]).attack("Long Rifle", "x", action="Aim").wait()
    s.play(INSTEAD).attack("Gun", "x", 1).wait()
    assert s.why_not("Attack", "Long Rifle", "x") == "Aim it first"


@pytest.mark.entry("Remote")
def test_it_leaves_with_its_owner_and_does_not_hold_the_field():
    s = launched().play("A/Live Another Day")
    assert (s["A+"].fate, s.state.outcome.winner) == (Fate.STOWED, "enemy")


@pytest.mark.entry("Remote", "Three Times Faster")
def test_it_gains_nothing_from_a_special_mode():
    s = launched(core=["Three Times Faster"]).play("A/Three Times Faster/on", PAID)
    assert s.attack("Gun", "x", 3).x.damage == 3


@pytest.mark.entry("Remote")
def test_it_cannot_fire_and_be_retrieved_in_one_turn():
    s = launched().play(PAID).attack("Gun", "x", 1)
    assert s.turn.why_not("A/Gun/retrieve") == "it has acted this Turn"
    assert s.wait(2).play("A/Gun/retrieve")["A+"].fate is Fate.STOWED


def sentry(zone="G2"):
    s = Skirmish(A=at("B2", mecha(other=["Sentry Turret"])), x=at(zone, grunt()))
    return s.play("A/Sentry Turret/deploy to C2", "A/Sentry Turret/act for Energy")


@pytest.mark.entry("Sentry Turret")
def test_the_sentry_turret_suppresses_with_a_ten():
    s = sentry().attack("Sentry Turret", "x", action="Suppress")
    assert s.x.damage == 1  # 10 + 2 + 1 - 9, halved, and half of that.
    assert s.wait().act("Boost", to="H2").x.damage == 2


@pytest.mark.entry("Sentry Turret")
@pytest.mark.parametrize("action", ["Attack", "Aim", "Assist"])
def test_it_has_no_other_offensive_action(action):
    assert sentry().why_not(action, "Sentry Turret", "x") == "it can only Suppress"


@pytest.mark.entry("Sentry Turret", "Emplaced")
def test_it_is_tough_and_cannot_move():
    s = sentry("H2")
    attributes = s["A+"].sheet.attributes
    assert (attributes.evasion, attributes.armor) == (4, 8)
    assert s.why_not("Suppress", "Sentry Turret", "x") == "too far: Range 5"
    assert s.why_not("Suppress", "Sentry Turret", "x", to="D2") == "cannot Move"
    assert s.why_not("Boost", to="D2") == "cannot Move"


def swarmed():
    s = Skirmish(
        x=at("B2", mecha(tier="boss", other=["Suicide Swarm"])),
        A=at("D2", grunt()),
        y=at("C3", grunt()),
    )
    s.play("x/Suicide Swarm/deploy to C2", "x/Suicide Swarm/act for Energy")
    return s.attack("Suicide Swarm", "A", 1, 8, zone="C2")


@pytest.mark.entry("Suicide Swarm")
def test_suicide_swarm_is_an_agile_reliable_blast_that_destroys_itself():
    s = swarmed()
    assert (s.A.damage, s.y.damage) == (11, 11)  # 8 + 2 + 1 - 9, halved, + 10.
    assert (s["x+"].fate, s["x+"].sheet.attributes.evasion) == (Fate.DESTROYED, 12)


@pytest.mark.entry("Suicide Swarm", "Remote", "Blast")
def test_a_remotes_blast_spares_its_owner():
    assert swarmed().x.damage == 0


@pytest.mark.entry("Suicide Swarm")
def test_it_is_replaced_for_one_energy_as_a_later_turn_begins():
    s, replace = swarmed(), "x/Suicide Swarm/replace to C1"
    assert s.turn.why_not(replace) == "it has acted this Turn"
    s.wait(3).play(replace)
    assert (s["x+"].fate, str(s["x+"].zone), s.x.energy) == (None, "C1", 6 - 1 - 1)
