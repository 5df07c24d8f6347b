from tests.skirmish import Skirmish, at, grunt, gunner


def test_a_weapon_spends_its_energy_hit_or_miss_and_none_comes_back_by_itself():
    s = Skirmish(A=at("B2", gunner(gun={"hungry": 2, "accurate": 0})), x=at("E2", grunt()))
    s.attack("Gun", "x", 1).wait().attack("Gun", "x", 9).wait()
    assert (s.A.energy, s.x.damage) == (2, 4)  # 9 + 2 + Tension 2 - 9.


def test_a_weapon_needs_all_of_its_cost():
    s = Skirmish(A=at("B2", gunner(gun={"hungry": 2}), energy=1), x=at("E2", grunt()))
    assert s.why_not("Attack", "Gun", "x") == "needs 2 Energy"


def test_the_move_and_the_weapon_draw_on_the_same_energy():
    sheet = gunner(gun={"hungry": 2}, legs=["Over-Booster"])
    s = Skirmish(A=at("B2", sheet, energy=2), x=at("G2", grunt())).play("A/Over-Booster/on")
    assert s.why_not("Attack", "Gun", "x", to="C2") is None
    assert s.why_not("Attack", "Gun", "x", to="D2") == "needs 2 Energy"


def test_an_active_defense_needs_its_energy():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", grunt(torso=["Gravagne Field"]), energy=0))
    assert "x/Gravagne Field" not in s.attack("Gun", "x", 5).offered
