import pytest

from ggg_tui.rules.state import Effect
from tests.skirmish import Skirmish, at


def summary(shot):
    chances = shot.odds.damage.chances()
    mean = sum(damage * chance for damage, chance in chances.items())
    return " ".join(map(str, (shot.odds.hit, chances.get(0, 0), max(chances), mean)))


def test_radiant_fist_adds_its_whole_surplus():
    s = Skirmish(A=at("B2", "Kagutsuchi"), x=at("C2", "Bravery"))
    s.attack("Radiant Fist", "x", 4, "x/ECS", 2)
    # 4 + 4 + 5 + 1 = 14 against 9 + 2; 5 Penetration + 3 surplus - 4 Armor.
    assert s.x.damage == 4
    assert (s.A.energy, s.x.energy) == (6, 5)


@pytest.mark.parametrize(
    ("zone", "action", "tension", "odds"),
    [("C2", "Attack", 1, "1 0 12 15/2"), ("B2", "Engage", 3, "1 0 14 223/20")],
)
def test_kagutsuchi_punches_bravery(zone, action, tension, odds):
    s = Skirmish(tension=tension, A=at("B2", "Kagutsuchi"), x=at(zone, "Bravery"))
    assert summary(s.forecast("Radiant Fist", "x", action)) == odds


def test_penderecki_snipes_at_bravery():
    aim = (Effect("Aiming", other="x", subject="Long Rifle"),)
    s = Skirmish(tension=2, A=at("A2", "Penderecki", effects=aim), x=at("J2", "Bravery"))
    shot = s.forecast("Long Rifle", "x", to="B2", dials={"trade": "on"})
    assert summary(shot) == "97/100 7/25 6 197/100"


def test_penderecki_fires_the_lux_cannon_at_custos():
    s = Skirmish(A=at("B2", "Penderecki"), x=at("G2", "Custos"))
    assert summary(s.forecast("Lux Cannon", "x")) == "1 0 12 12"


def test_penderecki_bombards_majesty():
    # A 9 or 10 hits, and 2 + 1 is under Armor 4: only the added dice hurt, two for a Squadron.
    s = Skirmish(A=at("B2", "Penderecki"), x=at("H2", "Majesty"))
    assert summary(s.forecast("Bombardment", "x")) == "1/5 0 20 11"


def test_avis_suppresses_power():
    s = Skirmish(A=at("B2", "Avis"), x=at("F2", "Power"))
    # 11 to 15 Damage, less 1 for Invincible Frame, and then halved: 5, 6, 6, 7 or 7.
    assert summary(s.forecast("Needle Storm", "x", "Suppress", to="C2")) == "1 0 7 31/5"
