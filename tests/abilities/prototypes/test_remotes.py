import pytest

from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.state import Fate
from tests.abilities.prototypes.fitting import fitted
from tests.skirmish import Skirmish, at, gunner, order

SISTER = "A/Little Sister/"


def launched(*names, foe="E2", tension=1, **state):
    """A battle in which A, in B2, has just put its Remote in C2."""
    ours = at("B2", fitted(gunner(), "Little Sister", *names), **state)
    s = Skirmish(tension=tension, A=ours, x=at(foe, gunner(tier="grunt")))
    return s.play(SISTER + "deploy to C2")


@pytest.mark.entry("Little Sister")
def test_the_little_sister_is_a_remote_whose_hits_scorch():
    s = launched().play(SISTER + "act for Energy", order("Attack", "Little Sister", "x"), 10)
    assert (s.x.damage, s.A.energy) == (10 + 2 + 1 - 9 + 5 - 4, 5)
    assert s.x.effect("Scorched")


@pytest.mark.entry("Little Sister")
def test_an_opening_attack_on_the_little_sister_waits_for_her_owners_turn():
    ours = at("B2", fitted(gunner(), "Little Sister"))
    s = Skirmish(x=at("E2", gunner(tier="grunt")), A=ours, formation=True, intents=True)
    s.play(SISTER + "deploy to C2")
    while not isinstance(s.referee.request, Declaration):
        s.play(PASS)
    (sister,) = s.battle.pieces(s.A)
    assert s.state.initiative == ("x", "A")
    assert s.declare("Attack", "Gun", sister.id).state.initiative == ("A", "x")


@pytest.mark.entry("Borrowed Eyes")
@pytest.mark.parametrize(("foe", "advantage"), [("F2", 1), ("G2", 0)])
def test_borrowed_eyes_help_against_an_enemy_near_a_remote(foe, advantage):
    assert launched("Borrowed Eyes", foe=foe).forecast("Gun", "x").numbers.advantage == advantage


@pytest.mark.entry("Scapegoat")
@pytest.mark.parametrize(("to", "advantage"), [("B3", -1), ("A2", 0)])
def test_a_scapegoat_spoils_the_aim_at_a_gear_beside_it(to, advantage):
    s = launched("Scapegoat").act("Micromanage", 1, to=to)
    assert s.forecast("Gun", "A").numbers.advantage == advantage


@pytest.mark.entry("Soap Bubble")
@pytest.mark.parametrize(("die", "fate"), [(8, None), (9, Fate.DESTROYED)])
def test_a_soap_bubble_turns_less_than_nine_damage(die, fate):
    assert launched("Soap Bubble", tension=4).wait().attack("Gun", "A+", die)["A+"].fate is fate


@pytest.mark.entry("Nesting Doll")
def test_a_nesting_doll_rebuilds_a_remote_three_times():
    s = launched("Nesting Doll")
    for _ in range(3):
        s.wait().attack("Gun", "A+", 9).play(SISTER + "deploy to C2")
    assert s.wait().attack("Gun", "A+", 9)["A+"].fate is Fate.DESTROYED


@pytest.mark.entry("Kite String")
def test_a_kite_string_gives_energy_once_a_remote_is_out():
    s = launched("Kite String", energy=2)
    assert (s.A.energy, s.wait(2).A.energy) == (2, 3)


@pytest.mark.entry("Pack Instinct")
def test_pack_instinct_adds_the_owners_tension():
    s = launched("Pack Instinct", "Cold Open", tension=2).play(SISTER + "act for Energy")
    assert s.forecast("Little Sister", "x").numbers.tension == 2 + 4
