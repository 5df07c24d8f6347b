"""What the enemy will do before a unit's next Turn, and what an order changes about it."""

from ggg_tui.rules.incoming import Incoming
from ggg_tui.rules.setup import Side
from ggg_tui.rules.views import view
from tests.skirmish import Skirmish, at, grunt, gunner, order

GUN = gunner(tier="grunt")  # Against a plain Grunt, Range 0-5 and as much Damage as its die.


def aimed_at(zone="E2", sheet=None, foe=GUN, terrain=None, **others):
    """A battle in which each enemy has declared a shot at A, who acts first. x is at H2."""
    s = Skirmish(terrain, A=at(zone, sheet or grunt()), x=at("H2", foe), intents=True, **others)
    for key in ("x", *others):
        if key.islower():
            s.declare("Attack", "Gun", "A")
    return s


def incoming(s):
    return Incoming(view(s.battle, Side.SQUAD), Side.SQUAD)


def after(s, *parts, **more):
    return incoming(s).after(s.turn, order(*parts, **more))


def test_a_declared_attack_has_its_exact_odds():
    s = aimed_at()
    (coming,) = incoming(s).now(s.A).turns
    assert (coming.unit.id, coming.weapon, coming.foiled) == ("x", "Gun", "")
    assert coming.risks["A"].damage.ways == tuple((die, 1) for die in range(1, 11))


def test_a_step_out_of_range_foils_it():
    s = aimed_at("B2")
    assert after(s, "Maneuver", to="A2").turns[0].foiled == "too far: Range 6"
    assert after(s, "Maneuver", to="A2").least.damage.most == 0
    assert not after(s, "Maneuver", to="B3").turns[0].foiled
