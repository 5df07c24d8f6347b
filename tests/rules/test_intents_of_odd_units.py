"""Charges, Remotes, Combined Units and docking under open intents: foreseen, and then played."""

import pytest

from ggg_tui.rules.events import Foiled, Kept
from ggg_tui.rules.incoming import Incoming
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.setup import Side
from ggg_tui.rules.views import view
from tests.abilities.test_combinations import GOD, UNISON, UPGRADES, sheets
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order

GUN = gunner(tier="grunt")  # At Tension 1 it deals a plain mecha as much Damage as its die.
CARRIER = grunt(features=["Base Unit"])
BLASTER = grunt(arms=["Giga Blaster"])
WITH_REMOTE = gunner(gun={"remote": "Agile"}, tier="grunt")


def foreseen(s, unit, *parts, **more):
    """For each enemy Turn before the unit's: who, why it is foiled, and the mean Damage."""
    battle = view(s.battle, Side.SQUAD)
    incoming = Incoming(battle, Side.SQUAD)
    if parts:
        found = incoming.after(s.turn.within(battle), order(*parts, **more))
    else:
        found = incoming.now(battle[unit])
    turns = found.turns[: found.count]
    return [(each.unit.id, each.foiled, each.risk_to(found.unit.id).damage.mean) for each in turns]


def reasons(s):
    return [each.reason for each in s.happened(Foiled)]


def charging():
    s = Skirmish(A=at("E2", mecha()), x=at("H2", BLASTER), intents=True)
    return s.declare("Charge", "Giga Blaster", "A")


def test_a_charge_is_harmless_then_its_shot_is_declared_and_then_nothing_is():
    s = charging()
    assert foreseen(s, "A") == [("x", "", 0)]
    s.wait().attack("Giga Blaster", "A", action="Charge").declare("Attack", "Giga Blaster", "A")
    ((_, foiled, mean),) = foreseen(s, "A")
    s.wait()
    assert (foiled, mean > 0) == ("", True)
    s.play(s.x.intent.order, 1)
    assert (len(s.happened(Kept)), s.x.intent, s.turn.unit.id) == (2, None, "A")
    assert foreseen(s, "A") == [("x", "", 0)]  # The shot has cost its next Action.


def test_a_charge_is_kept_though_its_target_leaves_the_range():
    s = Skirmish(size=(26, 3), A=at("A2", mecha()), x=at("Z2", BLASTER), intents=True)
    assert foreseen(s.declare("Charge", "Giga Blaster", "A"), "A") == [("x", "", 0)]
    assert s.wait().attack("Giga Blaster", "A", action="Charge").x.effect("Charged")


def test_a_maim_between_the_charge_and_the_shot_foils_it():
    s = charging().wait().attack("Giga Blaster", "A", action="Charge")
    s.declare("Attack", "Giga Blaster", "A").x.maimed = ("arms",)
    assert foreseen(s, "A") == [("x", "Arms Maimed", 0)]
    assert reasons(s.wait()) == ["Arms Maimed"]


def test_an_enemys_remote_declares_nothing_and_acts_only_for_energy():
    s = Skirmish(x=at("H2", WITH_REMOTE), A=at("E2", mecha()), intents=True).declare("Maneuver")
    s.play("x/Gun/deploy to G2").act("Maneuver", 1).declare("Maneuver")
    assert foreseen(s, "A") == [("x", "", 0), ("x+", "", 6.5)]  # At Tension 2.
    assert s.wait().turn.why_not("x/Gun/act in your place") == "it has declared its Action"
    s.play("x/Gun/act for Energy").attack("Gun", "A", 3).act("Maneuver", 1)
    assert (s.A.damage, len(s.happened(Kept)), s["x+"].intent) == (4, 2, None)


def test_a_remote_that_is_shot_at_may_step_out_of_range():
    s = Skirmish(A=at("A2", WITH_REMOTE), x=at("H2", GUN), intents=True).declare("Maneuver")
    s.play("A/Gun/deploy to B2").wait().act("Maneuver", 1).declare("Attack", "Gun", "A+")
    s.play("A/Gun/act for Energy")
    assert foreseen(s, "A+", "Maneuver")[0][:2] == ("x", "")
    assert foreseen(s, "A+", "Maneuver", to="A1") == [("x", "too far: Range 6", 0)]
    assert reasons(s.act("Maneuver", 1, to="A1").wait()) == ["too far: Range 6"]


def test_an_attack_on_a_remote_is_foiled_once_it_is_retrieved():
    s = Skirmish(A=at("D2", WITH_REMOTE), x=at("H2", GUN), intents=True).declare("Maneuver")
    s.play("A/Gun/deploy to E2").wait().act("Maneuver", 1).declare("Attack", "Gun", "A+")
    assert foreseen(s.play("A/Gun/retrieve"), "A") == [("x", "A+ is gone", 0)]
    assert reasons(s.wait()) == ["A+ is gone"]


def test_docking_foils_an_attack_on_the_unit():
    s = Skirmish(A=at("D2", mecha()), B=at("E2", CARRIER), x=at("H2", GUN), intents=True)
    s.declare("Attack", "Gun", "A")
    assert foreseen(s, "A", "Dock", target="B", to="E2") == [("x", "A is gone", 0)]
    assert reasons(s.act("Dock", target="B", to="E2").wait()) == ["A is gone"]


@pytest.mark.parametrize(("step", "mean"), [(None, 0), ("D2", 5.5)])
def test_a_declared_blast_catches_a_docked_unit_only_if_it_launches(step, mean):
    bomber = gunner(tier="grunt", gun={"blast": 1})
    s = Skirmish(
        A=at("E2", mecha(), dock="B"), B=at("E2", CARRIER), x=at("H2", bomber), intents=True
    ).declare("Attack", "Gun", "B")
    action = "Dock" if step else "Maneuver"
    assert foreseen(s, "A", action, to=step) == [("x", "", mean)]
    s.act(action, *(() if step else (1,)), to=step).wait().play(s.x.intent.order, 4)
    assert s.A.damage == (4 if step else 0)


def test_a_docked_enemy_keeps_its_word_from_where_its_carrier_takes_it():
    s = Skirmish(A=at("D2", mecha()), y=at("H2", CARRIER), x=at("H2", GUN, dock="y"), intents=True)
    s.declare("Boost").declare("Attack", "Gun", "A")
    assert foreseen(s, "A") == [("y", "", 0), ("x", "", 5.5)]
    s.wait().act("Boost", to="G2").declare("Maneuver").attack("Gun", "A", 3)
    assert s.A.damage == 3


@pytest.mark.parametrize(("target", "foiled"), [("A", ""), ("B", "B is gone")])
def test_combining_foils_an_attack_on_the_passenger_but_not_on_the_lead(target, foiled):
    alpha, beta = sheets(GOD)
    s = Skirmish(A=at("D2", alpha), B=at("D3", beta), x=at("H2", GUN), intents=True)
    s.declare("Attack", "Gun", target).wait()
    action = UPGRADES[GOD][1][0]
    assert foreseen(s, "B", action) == [("x", foiled, 0 if foiled else 5.5)]
    assert reasons(s.act(action)) == ([foiled] if foiled else [])


def test_an_attack_on_a_unison_is_foreseen_against_the_form_that_it_will_meet():
    alpha, beta = sheets(UNISON, beta={"enhancements": {"armor": 2}})
    s = Skirmish(A=at("D2", alpha), B=at("D3", beta), x=at("H2", GUN), intents=True)
    s.declare("Maneuver").act(UPGRADES[UNISON][0][0]).play("pass").act("Maneuver", 1)
    assert s.declare("Attack", "Gun", "B").turn.unit.id == "A"
    assert foreseen(s, "A") == [("x", "", 4.5)]  # The die, + 1 Tension - 2 Armor.
    assert s.wait(2).attack("Gun", "B", 5).B.damage == 4


def test_a_change_of_pilots_does_not_foil_an_attack_on_a_unison():
    alpha, beta = sheets(UNISON)
    s = Skirmish(A=at("D2", alpha), B=at("D3", beta), x=at("H2", GUN), intents=True)
    s.declare("Attack", "Gun", "A")
    assert foreseen(s, "A", UPGRADES[UNISON][0][0]) == [("x", "", 5.5)]
    assert s.act(UPGRADES[UNISON][0][0]).play("pass").attack("Gun", "B", 5).B.damage == 5


def test_enemies_that_combine_give_up_a_declared_attack():
    alpha, beta = sheets(GOD, {"tier": "grunt"}, {"tier": "grunt"})
    s = Skirmish(y=at("H3", beta), A=at("D2", mecha()), x=at("H2", alpha), intents=True)
    action = UPGRADES[GOD][1][0]
    s.declare(action).declare("Attack", "Gun", "A").act(action)
    assert not isinstance(s.referee.request, Declaration)
    assert (s.y.intent, foreseen(s, "A")) == (None, [("x", "its Action is spent", 0)])
    assert (s.wait().turn.idle, s.A.damage) == (True, 0)
