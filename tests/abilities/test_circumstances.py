import pytest

from ggg_tui.data.operation import with_circumstance
from ggg_tui.rules.setup import Cue, Side
from ggg_tui.rules.state import Fate
from tests.missions import mission
from tests.skirmish import Skirmish, at, grunt, gunner, order


def screened(damage=31, **others):
    return Skirmish(
        mission=mission(x={"cue": Cue(every=3)}),
        A=at("B2", gunner(), energy=2),
        x=at("D2", with_circumstance(grunt(), "Mook Screen"), damage=damage),
        **others,
    )


@pytest.mark.entry("Mook Screen")
@pytest.mark.parametrize(("damage", "gain"), [(31, 1), (0, 0)])
def test_only_felling_a_mook_gives_back_energy(damage, gain):
    s = screened(damage, y=at("H8", grunt()))
    cost = s.turn.plan(order("Attack", "Gun", "x")).use.energy
    assert s.attack("Gun", "x", 5).A.energy == 2 - cost + gain


@pytest.mark.entry("Mook Screen")
def test_a_fresh_mook_comes_on_the_next_multiple_with_no_new_initiative():
    s = screened(y=at("H8", grunt())).attack("Gun", "x", 5).wait(2)
    assert (s.state.round, s.x.fate) == (2, Fate.DESTROYED)
    s.wait()
    assert (s.x.fate, s.x.damage, s.state.initiative) == (None, 0, ("A", "x", "y"))


@pytest.mark.entry("Mook Screen")
def test_mooks_to_come_do_not_keep_their_side_in_the_battle():
    assert screened().attack("Gun", "x", 5).state.outcome.winner is Side.SQUAD


def recovering(gun=None):
    sheet = with_circumstance(grunt(), "Recovering Enemy", 3)
    return Skirmish(A=at("B2", gunner(gun=gun)), x=at("D2", sheet, damage=5))


@pytest.mark.entry("Recovering Enemy")
def test_an_enemy_left_alone_mends_as_its_turn_begins():
    assert recovering().wait().x.damage == 2


@pytest.mark.entry("Recovering Enemy")
def test_even_a_miss_stops_the_mending_but_only_for_that_round():
    s = recovering({"accurate": 1}).attack("Gun", "x", 2)
    assert s.x.damage == 5
    assert s.wait(2).x.damage == 2


@pytest.mark.entry("Limited Openings")
@pytest.mark.parametrize(("round", "damage"), [(1, 1), (2, 4), (3, 1), (4, 4)])
def test_a_guarded_enemy_takes_a_quarter_except_in_its_openings(round, damage):
    s = Skirmish(
        A=at("B2", gunner()), x=at("D2", with_circumstance(grunt(), "Limited Openings", 2))
    )
    s.wait(2 * (round - 1)).state.tension = 1
    assert s.attack("Gun", "x", 4).x.damage == damage
