from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.skirmish import Skirmish, armed, at, grunt, gunner


def test_the_odds_of_one_die():
    s = Skirmish(A=at("B2", armed("Beam")), x=at("E2", grunt(), damage=29))
    shot = s.forecast("Gun", "x")  # Hits on 6, and deals die - 6.
    assert shot.odds.hit == Fraction(1, 2)
    assert dict(shot.odds.damage.ways) == {0: 6, 1: 1, 2: 1, 3: 1, 4: 1}
    assert (shot.level, shot.destroy) == (0.2, 0.2)


def test_losing_a_level_is_likelier_than_falling():
    shot = Skirmish(A=at("B2", gunner()), x=at("E2", grunt(), damage=22)).forecast("Gun", "x")
    assert (shot.level, shot.destroy) == (0.9, 0.1)  # 2 Damage, and 10.


def test_an_advantage_squares_the_chance_of_a_miss():
    s = Skirmish(A=at("B2", armed("Beam", reliable=1)), x=at("E2", grunt()))
    assert s.forecast("Gun", "x").odds.hit == Fraction(3, 4)


def test_it_shows_the_risk_to_the_shooters_own_side():
    s = Skirmish(
        A=at("B2", gunner(gun={"overheating": 1})),
        B=at("E2", grunt(), duel="x"),
        x=at("E2", grunt(), duel="B"),
    )
    odds = s.forecast("Gun", "x").odds
    assert odds.hit == odds.stray == odds.backfire == Fraction(1, 2)
    assert (odds.damage.mean, odds.stray_damage.mean) == (2.5, 3)  # Odd faces sum to 25, even 30.


@pytest.mark.parametrize(("uses", "chance"), [({}, 0), ({"Invincible Frame": 1}, 0.9)])
def test_it_promises_no_kill_while_a_last_stand_is_left(uses, chance):
    sheet = grunt(archetypes=["Invincible Frame"])
    s = Skirmish(A=at("B2", gunner()), x=at("E2", sheet, damage=31, uses=uses))
    shot = s.forecast("Gun", "x")
    assert (shot.level, shot.destroy) == (chance, chance)
    assert s.x.uses == uses


def test_it_changes_nothing():
    s = Skirmish(A=at("B2", gunner(gun={"hungry": 1})), x=at("E2", grunt()))
    before = s.state.copy(), list(s.events)
    s.forecast("Gun", "x", to="C2")
    assert (s.state, s.events) == before


@pytest.mark.parametrize(
    ("sheet", "weapon", "action", "zone"),
    [
        (armed("Ballistic", defective=1, penetrating=3), "Gun", "Attack", "E2"),
        (armed("Missile", penetrating=2), "Gun", "Suppress", "E2"),
        (grunt(arms=["Bombardment"]), "Bombardment", "Attack", "I2"),
    ],
)
def test_it_agrees_with_playing_out_every_roll(sheet, weapon, action, zone):
    def fresh():
        return Skirmish(A=at("B2", sheet), x=at(zone, grunt()))

    played = Counter(
        fresh().attack(weapon, "x", *dice, action=action).x.damage
        for dice in product(range(1, 11), repeat=2)
    )
    assert dict(fresh().forecast(weapon, "x", action).odds.damage.ways) == played
