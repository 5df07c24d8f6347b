"""The Conditions that the rule sets share. A "Gun" deals its die in Damage."""

import pytest

from ggg_tui.abilities.statuses import inflict, set_shields, shields
from ggg_tui.rules.state import Effect
from tests.skirmish import Skirmish, at, gunner


def suffering(status, tier="grunt", amount=0, damage=0, **keys):
    """It is A's Turn, and A has just inflicted it on x."""
    s = Skirmish(A=at("B2", gunner()), x=at("E2", gunner(tier=tier, **keys), damage=damage))
    inflict(s.battle, s.A, s.x, status, amount)
    return s


@pytest.mark.entry("Bound")
def test_bound_cannot_move_until_the_end_of_its_sources_next_turn():
    s = suffering("Bound").wait()
    assert s.why_not("Micromanage", to="F2") == "cannot Move"
    assert s.wait(2).why_not("Micromanage", to="F2") is None


@pytest.mark.entry("Crippled")
def test_crippled_moves_one_zone_and_has_no_evasive_system():
    s = suffering("Crippled", head=["ECS"]).attack("Gun", "x", 3)
    assert "x/ECS" not in s.offered
    assert s.why_not("Boost", to="F2") is None
    assert s.why_not("Boost", to="G2") == "cannot Move that far"
    assert "x/ECS" in suffering("Bound", head=["ECS"]).attack("Gun", "x", 3).offered


@pytest.mark.entry("Scrambled")
def test_scrambled_keeps_the_worse_die():
    assert suffering("Scrambled").wait().attack("Gun", "A", 7, 2).A.damage == 2


@pytest.mark.entry("Systems Jammed")
@pytest.mark.parametrize(("status", "why"), [("Systems Jammed",) * 2, ("Bound", None)])
def test_jammed_has_no_barrier_and_no_support(status, why):
    s = suffering(status, legs=["Gravagne Field"], torso=["Jury Rig"]).attack("Gun", "x", 3)
    assert ("x/Gravagne Field" in s.offered) == (why is None)
    assert s.why_not("Jury Rig", target="x") == why


@pytest.mark.entry("Exposed")
def test_exposed_is_used_up_by_a_hit_and_not_by_a_miss():
    s = suffering("Exposed").attack("Gun", "x", 3)
    assert (s.x.damage, s.x.effect("Exposed")) == (7, None)
    assert (
        suffering("Exposed", enhancements={"evasion": 2}).attack("Gun", "x", 1).x.effect("Exposed")
    )


@pytest.mark.entry("Shredded")
def test_shredded_halves_armor():
    assert suffering("Shredded").attack("Gun", "x", 3).x.damage == 5


@pytest.mark.entry("Mangled")
def test_mangled_cannot_mend():
    assert suffering("Mangled", damage=5).wait().act("Micromanage", 10).x.damage == 5


@pytest.mark.entry("Burning")
@pytest.mark.parametrize(("amount", "each"), [(0, 2), (3, 3)])
def test_a_grunt_burns_every_turn(amount, each):
    assert suffering("Burning", amount=amount).wait(4).x.damage == 2 * each


@pytest.mark.entry("Burning")
@pytest.mark.parametrize("action", ["Maneuver", "Micromanage"])
def test_a_pilot_can_put_a_fire_out(action):
    s = suffering("Burning", tier="rival").wait().attack("Gun", "A", 1).wait().act(action, 1)
    assert (s.x.damage, s.x.effect("Burning")) == (2, None)


@pytest.mark.entry("Broken")
def test_a_broken_area_does_not_work():
    broken = (Effect("Broken", subject="Arms"),)
    s = Skirmish(A=at("B2", gunner(), effects=broken), x=at("E2", gunner()))
    assert s.why_not("Attack", "Gun", "x") == "Arms out of use"


@pytest.mark.entry("Shields")
@pytest.mark.parametrize(
    ("given", "die", "after"), [(4, 3, (0, 1)), (4, 7, (3, 0)), (20, 1, (0, 11))]
)
def test_shields_are_used_up_first_and_stop_at_twelve(given, die, after):
    s = suffering("Bound")
    set_shields(s.battle, s.x, given)
    s.attack("Gun", "x", die)
    assert (s.x.damage, shields(s.x)) == after
