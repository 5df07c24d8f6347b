"""Trading Initiative, ejecting, and what the veteran foresees about Powers, Maims and new gear."""

import pytest

from ggg_tui.gm.on_hit_powers import on_hit_powers
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.orders import PASS
from tests.abilities.test_combinations import GOD, combined
from tests.gm.choices import choice, shot_at, sturdy
from tests.missions import mission, task
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

GUN = gunner(tier="grunt")
HEAVY = gunner(tier="grunt", bonus={"penetration": 8})


@pytest.mark.parametrize(
    ("first", "order", "trades"),
    [(grunt(), "yAx", True), (HEAVY, "yAx", False), (grunt(), "yxA", False)],
)
def test_the_harder_hitter_trades_initiative_to_overtake_a_foe(first, order, trades):
    units = {"y": at("E1", first), "A": at("H5", gunner(), genre=0), "x": at("E5", GUN)}
    s = Skirmish(**{key: units[key] for key in order}).wait(order.index("x"))
    assert (choice(s) == "x/Trade Initiative/y") is trades


@pytest.mark.parametrize(
    ("damage", "genre", "foe", "ejects"),
    [(30, 0, HEAVY, True), (30, 0, grunt(), False), (20, 0, HEAVY, False), (30, 1, HEAVY, False)],
)
def test_a_pilot_with_no_point_to_escape_ejects_from_a_doomed_mecha(damage, genre, foe, ejects):
    x = at("E5", sturdy(gunner()), damage=damage, genre=genre)
    s = Skirmish(tension=4, x=x, y=at("A1", GUN), A=at("G5", foe))
    answer = choice(s)
    assert (answer in ("x/Eject/D4", "x/Eject/D5", "x/Eject/D6")) is ejects


@pytest.mark.parametrize(
    ("terms", "features", "ejects"),
    [
        (mission(), [], True),
        (mission(task("protect")), [], False),  # It names nobody, and so protects the whole squad.
        (mission(B={"allied": True}), [], False),  # Allies cannot fight on alone.
        (mission(), ["Base Unit"], False),
    ],
)
def test_a_pilot_stays_in_a_mecha_whose_loss_would_lose_the_battle(terms, features, ejects):
    doomed = at("E5", sturdy(gunner(features=features)), genre=0)
    s = Skirmish(tension=4, mission=terms, A=doomed, B=at("A1", GUN), x=at("G5", HEAVY))
    s.A.damage = s.A.capacity - 2
    assert str(choice(s)).startswith("A/Eject") is ejects


@pytest.mark.parametrize(("genre", "counts"), [(1, True), (0, False)])
def test_it_counts_on_pierce_to_get_through_armor(genre, counts):
    armored = at("H4", gunner(bonus={"armor": 10}), damage=29, genre=0)
    x = at("E5", gunner(powers=["Pierce"], reserve=[]), genre=genre)
    s = Skirmish(tension=4, x=x, A=armored, B=at("H6", GUN))
    assert (choice(s).target == "A") is counts


@pytest.mark.parametrize(("owner", "lead"), [(1, 0), (0, 1)])
def test_in_a_combined_unit_it_counts_on_pierce_only_if_its_owner_can_pay(owner, lead):
    s = combined(GOD, beta={"powers": ["Pierce"]})
    s.A.genre, s.B.genre = lead, owner
    assert s.battle.kit(s.A).names >= {"Pierce"}
    assert len(on_hit_powers(Survey(s.battle, s.A, ()))) == owner


@pytest.mark.parametrize(("area", "spends"), [("arms", True), ("core", False)])
def test_it_spends_a_point_to_keep_its_only_weapon(area, spends):
    sheet = gunner(powers=["Believe in Myself"], reserve=[])
    x = at("E5", sheet if area == "arms" else sturdy(sheet), damage=2)
    s = shot_at(Skirmish(A=at("H5", GUN), x=x), 6)  # An even 6: the attacker would choose.
    assert (choice(s) == "x/Believe in Myself") is spends


@pytest.mark.parametrize(
    ("energy", "answer"), [(6, "x/Mid-Scene Upgrade/Gravagne Field"), (1, PASS)]
)
def test_it_installs_a_barrier_if_it_has_the_energy_to_go_on_using_it(energy, answer):
    s = Skirmish(A=at("H5", GUN), x=at("E5", mecha(), energy=energy))
    assert choice(shot_at(s, 4)) == answer
