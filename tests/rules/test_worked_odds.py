from tests.skirmish import Skirmish, at


def test_radiant_fist_adds_its_whole_surplus():
    s = Skirmish(A=at("B2", "Kagutsuchi"), x=at("C2", "Bravery"))
    s.attack("Radiant Fist", "x", 4, "x/ECS", 2)
    # 4 + 4 + 5 + 1 = 14 against 9 + 2; 5 Penetration + 3 surplus - 4 Armor.
    assert s.x.damage == 4
    assert (s.A.energy, s.x.energy) == (6, 5)
