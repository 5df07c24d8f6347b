import pytest

from ggg_tui.rules.consequences import Consequences
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order


def merging(**state):
    return Skirmish(x=at("B2", grunt(arms=["Merge"]), **state), A=at("C2", grunt()))


@pytest.mark.entry("Merge")
@pytest.mark.parametrize(("die", "damage"), [(1, 0), (2, 4), (7, 7)])
def test_merge_heals_what_it_deals(die, damage):
    s = merging(damage=7).attack("Merge", "A", die)  # die + 2 + 4 + 1 against 9; 4 + 4 - 4.
    assert (s.A.damage, s.x.damage, s.x.energy) == (damage, 7 - damage, 5)


@pytest.mark.entry("Merge")
def test_merge_wins_back_levels_and_their_maims():
    s = merging(damage=9, maimed=("legs",)).attack("Merge", "A", 2)
    assert (s.x.damage, s.x.maimed) == (5, ())


def boss(weapon, zone="B2", **state):
    """Against a Dynamic, its total is the die + 2 + Tension, and Penetration cancels Armor."""
    return at(zone, mecha(tier="boss", arms=[weapon]), **state)


def bomber():
    s = Skirmish(
        x=boss("3G-Bomb", "A1"), y=at("B2", grunt()), A=at("K9", grunt()), B=at("L1", grunt())
    )
    assert s.why_not("Attack", "3G-Bomb", "A") == "Charge it first"
    return s.attack("3G-Bomb", "A", action="Charge").wait(3).attack("3G-Bomb", "A")


@pytest.mark.entry("3G-Bomb")
def test_the_bomb_takes_a_ten_against_everyone_within_range_its_user_too():
    s = bomber()  # 10 + 2 + 2 - 9, halved, + 10.
    assert [s[key].damage for key in "xyAB"] == [13, 13, 13, 0]


@pytest.mark.entry("3G-Bomb")
def test_the_bomb_costs_the_next_action_and_must_be_charged_again():
    s = bomber().wait(3)
    assert s.why_not("Maneuver") == "its Action is spent"
    assert s.play("pass").wait(3).why_not("Attack", "3G-Bomb", "A") == "Charge it first"


@pytest.mark.entry("Constrict", "Constricted")
@pytest.mark.parametrize(("die", "dealt", "answer"), [(1, 0, 5), (2, 3, 4)])
def test_whoever_constrict_hurts_has_no_tension_for_a_round(die, dealt, answer):
    s = Skirmish(x=boss("Constrict"), A=at("C2", gunner(tier="grunt")))
    s.attack("Constrict", "A", die).attack("Gun", "x", 5)  # 2 + 2 + 4 + 1 just hits; + 3.
    assert (s.A.damage, s.x.damage, s.A.effect("Held Fast")) == (dealt, answer, None)
    assert s.act("Boost", to="A2").attack("Gun", "x", 1).x.damage == answer + 2


@pytest.mark.entry("Constrict", "Held Fast")
@pytest.mark.parametrize("action", ["Engage", "Attack"])
def test_in_a_duel_or_starting_one_it_stops_a_disengage_for_a_round_even_on_a_miss(action):
    duels = ("A", "x") if action == "Attack" else ("", "")
    s = Skirmish(x=boss("Constrict", duel=duels[0]), A=at("B2", grunt(), duel=duels[1]))
    s.attack("Constrict", "A", 1, 1, action=action)
    assert (s.A.damage, s.why_not("Disengage", to="C2")) == (0, "held fast")
    assert s.wait(2).why_not("Disengage", to="C2") is None


@pytest.mark.entry("Constrict", "Held Fast")
def test_its_grip_does_not_carry_into_another_duel():
    s = Skirmish(
        x=boss("Constrict", damage=31),
        B=at("E2", gunner()),
        y=at("B2", gunner()),
        A=at("B2", grunt()),
    )
    s.attack("Constrict", "A", 1, 1, action="Engage").attack("Gun", "x", 5)
    assert s.attack("Gun", "A", 1, action="Engage").why_not("Disengage", to="C2") is None


@pytest.mark.entry("Graviton Wave")
@pytest.mark.parametrize(
    ("wounds", "dice", "after"),
    [
        (0, (6,), 0),  # It hits, with nothing to spare.
        (0, (7,), 8),
        (7, (10,), 8),
        (8, (6,), 8),
        (8, (8, 10), 8 + 2 + 10),
        (16, (8, 5), 16 + 2 + 5),
        (24, (8,), 24 + 2),
    ],
)
def test_graviton_wave_adds_to_any_damage_by_the_targets_level(wounds, dice, after):
    s = Skirmish(x=boss("Graviton Wave"), A=at("H2", grunt(), damage=wounds))
    assert (s.attack("Graviton Wave", "A", *dice).A.damage, s.x.energy) == (after, 5)


@pytest.mark.entry("Graviton Wave")
def test_each_target_has_a_die_of_its_own_size():
    s = Skirmish(
        x=boss("Graviton Wave"), A=at("H2", grunt(), damage=8), B=at("I2", grunt(), damage=16)
    )
    shots = (s.forecast("Graviton Wave", target) for target in "AB")
    assert [shot.odds.damage.most for shot in shots] == [4 + 10, 4 + 5]
    s.attack("Graviton Wave", "A", 7, 6, 3)
    assert (s.A.damage, s.B.damage) == (8 + 1 + 6, 16 + 1 + 3)


@pytest.mark.entry("G-Leeches")
@pytest.mark.parametrize(("die", "dealt", "energy"), [(3, 0, 1), (4, 2, 1 + 4), (8, 4, 6)])
def test_g_leeches_drain_each_target_and_feed_the_boss_the_total(die, dealt, energy):
    s = Skirmish(x=boss("G-Leeches", energy=1, damage=3), A=at("F2", grunt()), B=at("G3", grunt()))
    s.attack("G-Leeches", "A", die)  # + 2 + 2 + 1 - 9, halved, + 2.
    assert [(u.damage, u.energy) for u in (s.A, s.B)] == [(dealt, 6 - dealt)] * 2
    assert (s.x.energy, s.x.damage) == (energy, 3)


@pytest.mark.entry("Needle Storm", "Pinned Down")
def test_whoever_needle_storm_hurts_takes_no_offensive_action_for_a_round():
    s = Skirmish(x=boss("Needle Storm"), A=at("F2", gunner(bonus={"threshold": 5})))
    assert s.attack("Needle Storm", "A", 5, to="C2").A.damage == 8  # 5 + 2 + 1 + 1 just hits.
    assert {s.why_not(action, "Gun", "x") for action in ("Attack", "Aim")} == {"pinned down"}
    assert s.wait(2).why_not("Attack", "Gun", "x") is None


@pytest.mark.entry("Needle Storm")
@pytest.mark.parametrize(("die", "armor"), [(4, 0), (5, 8)])
def test_a_miss_or_a_harmless_hit_pins_nobody(die, armor):
    s = Skirmish(x=boss("Needle Storm"), A=at("F2", gunner(bonus={"armor": armor})))
    assert s.attack("Needle Storm", "A", die, to="C2").why_not("Attack", "Gun", "x") is None


def frozen():
    return Skirmish(x=boss("Overfreeze"), A=at("H4", grunt())).attack("Overfreeze", "A", 6)


@pytest.mark.entry("Overfreeze")
def test_overfreeze_leaves_extreme_terrain_for_a_round():
    s = frozen()
    assert (s.A.damage, s.x.energy) == (3, 4)  # 6 + 2 + 1 + 1 - 9, + 2.
    assert s.act("Boost", 10, to="I5").A.damage == 3 + 5
    assert s.wait().act("Boost", to="H4").A.damage == 3 + 5


@pytest.mark.entry("Overfreeze")
def test_it_is_difficult_terrain_too():
    s = frozen().act("Boost", to="J4")
    assert s.A.energy == 5
    assert s.wait().act("Boost", to="H4").A.energy == 5


def thrower(other="G2", chassis="Dynamic", **state):
    return Skirmish(
        x=boss("Telekinetic Strike", **state), A=at("E2", grunt()), B=at(other, grunt(chassis))
    )


def throw(s, *script):
    """A 3 totals 10: 1 Damage to A, and short of an Eagle's Evasion."""
    return s.attack("Telekinetic Strike", "A", 3, *script)


@pytest.mark.entry("Telekinetic Strike")
@pytest.mark.parametrize("path", [(), ("E3",), ("E3", "D4")])
def test_telekinetic_strike_may_slide_its_target_a_zone_for_each_energy(path):
    s = throw(thrower(), *path)
    assert (str(s.A.zone), s.A.damage, s.x.energy) == (("E2", *path)[-1], 1, 6 - len(path))


@pytest.mark.entry("Telekinetic Strike")
@pytest.mark.parametrize(("die", "energy"), [(1, 6), (3, 0)])
def test_there_is_no_slide_without_a_hit_and_energy(die, energy):
    s = thrower(energy=energy).attack("Telekinetic Strike", "A", die)
    assert not [prompt for prompt in s.prompts if getattr(prompt, "zones", None)]


@pytest.mark.entry("Telekinetic Strike")
def test_a_crash_halts_the_slide_and_deals_one_die_to_both():
    s = throw(thrower(), "F2", "G2", 6)
    assert (str(s.A.zone), s.A.damage, s.B.damage, s.x.energy) == ("G2", 1 + 6, 6, 4)
    assert s.turn.unit.id == "A"


@pytest.mark.entry("Telekinetic Strike", "Counterattack")
@pytest.mark.parametrize(("other", "flagged"), [("G2", True), ("N9", False)])
def test_a_crash_that_may_earn_the_point_for_a_counterattack_is_flagged(other, flagged):
    armored = gunner(powers=["Counterattack"], enhancements={"threshold": 6})
    s = Skirmish(x=boss("Telekinetic Strike"), A=at("E2", armored, genre=0), B=at(other, grunt()))
    found = Consequences(s.turn.judge(order("Attack", "Telekinetic Strike", "A")))
    assert found.forecasts[0].odds.damage.most < s.A.level_size
    assert ("Counterattack" in [each.cause for each in found.responses]) == flagged


@pytest.mark.entry("Telekinetic Strike")
def test_an_enemy_whose_evasion_was_not_met_is_slid_past():
    s = throw(thrower("F2", "Eagle"), "F2", "G2")
    assert (str(s.A.zone), s.A.damage, s.B.damage) == ("G2", 1, 0)


@pytest.mark.entry("Telekinetic Strike")
def test_two_in_one_zone_crash_where_they_stand_for_nothing():
    s = throw(thrower("E2", energy=0), 4)
    assert (str(s.A.zone), s.A.damage, s.B.damage) == ("E2", 1 + 4, 4)


@pytest.mark.entry("Telekinetic Strike")
def test_a_strike_that_strays_onto_an_ally_throws_nobody():
    s = Skirmish(
        x=boss("Telekinetic Strike"), A=at("E2", grunt(), duel="y"), y=at("E2", grunt(), duel="A")
    )
    s.attack("Telekinetic Strike", "A", 4)
    assert (s.y.damage, s.A.damage) == (1, 0)


@pytest.mark.entry("Wormhole Assault")
@pytest.mark.parametrize(
    ("setting", "dice", "energy"), [("", (9,), 4), ("1", (1, 9), 2), ("2", (1, 1, 9), 0)]
)
def test_wormhole_assault_buys_an_advantage_for_every_two_energy(setting, dice, energy):
    s = Skirmish(x=boss("Wormhole Assault"), A=at("H2", grunt()), B=at("I3", grunt()))
    assert s.why_not("Attack", "Wormhole Assault", "A", dials={"Wormhole Assault": "3"}) == (
        "needs 8 Energy"
    )
    s.attack("Wormhole Assault", "A", *dice, dials={"Wormhole Assault": setting})
    assert (s.A.damage, s.B.damage, s.x.energy) == (3, 3, energy)  # 9 + 2 + 1 - 9.


@pytest.mark.entry("Wormhole Assault", "Disrupted")
def test_it_offers_only_the_advantages_that_it_can_pay_for():
    sheet = mecha("Destroyer", tier="boss", arms=["Wormhole Assault"])
    s = Skirmish(A=at("F2", mecha(arms=["Disruptor Cannon"])), x=at("B2", sheet))
    (dial,) = s.attack("Disruptor Cannon", "x", 1).turn.dials(
        order("Attack", "Wormhole Assault", "A")
    )
    assert (dial.label, dial.values) == ("Advantages, 4EN each", ("", "1"))
