import pytest

from tests.skirmish import Skirmish, at, grunt, gunner, mecha

SYNCHRO = "Synchro Attack"
WITH_B = {"with B": "Gun"}


def squad(gun=None, kind="Beam", enemy=None, lead=None, zone="B3", **state):
    """B's Gun adds +2 Accuracy and +3 Penetration, and C's +1 Accuracy."""
    partner = gunner(kind, {"accurate": 2, "penetrating": 3} | (gun or {}))
    return Skirmish(
        A=at("B2", gunner(gun=lead)),
        B=at(zone, partner, **state),
        C=at("B4", gunner(gun={"accurate": 1})),
        x=at("F3", enemy or grunt()),
    )


@pytest.mark.entry("Synchro Attack")
@pytest.mark.parametrize(("dials", "damage"), [(WITH_B, 6), (WITH_B | {"with C": "Gun"}, 7)])
def test_it_adds_each_weapons_bonuses_and_the_leaders_attributes_and_tension_once(dials, damage):
    s = squad().attack("Gun", "x", 1, action=SYNCHRO, dials=dials)
    assert (s.x.damage, s.A.genre, s.B.genre) == (damage, 0, 1)


@pytest.mark.entry("Synchro Attack")
def test_only_the_leaders_special_qualities_count():
    s = squad({"reliable": 1}, lead={"overheating": 1})
    s.attack("Gun", "x", 2, 3, action=SYNCHRO, dials=WITH_B)
    assert (s.x.damage, s.A.damage) == (7, 3)


@pytest.mark.entry("Synchro Attack", "Committed")
def test_a_partner_pays_its_energy_and_loses_one_action():
    s = squad({"hungry": 2}).attack("Gun", "x", 1, action=SYNCHRO, dials=WITH_B)
    assert (s.B.energy, s.why_not("Maneuver")) == (4, "its Action is spent")
    assert s.play("pass").wait(3).why_not("Maneuver") is None


@pytest.mark.entry("Synchro Attack", "Delay")
def test_a_partner_that_holds_an_action_spends_that_one():
    s = Skirmish(B=at("B3", gunner()), A=at("B2", gunner()), x=at("F3", grunt()))
    s.act("Delay", target="x", dials={"held": "Attack"})
    s.attack("Gun", "x", 1, action=SYNCHRO, dials=WITH_B).wait()
    assert (s.state.round, s.turn.unit.id, s.why_not("Maneuver")) == (2, "B", None)


@pytest.mark.entry("Synchro Attack", "One-Shot")
def test_a_lent_weapon_is_used_up_as_if_it_had_fired():
    s = squad({"one_shot": 1}, "Missile").attack("Gun", "x", 1, action=SYNCHRO, dials=WITH_B)
    assert s.play("pass").wait(3).why_not("Attack", "Gun", "x") == "spent"


@pytest.mark.entry("Synchro Attack")
@pytest.mark.parametrize(
    "setting",
    [
        {"gun": {"technique": 1}},
        {"gun": {"overheating": 1}},
        {"gun": {"defective": 1}, "kind": "Missile"},
        {"gun": {"hungry": 2}, "energy": 1},
        {"zone": "L3"},
        {"zone": "F3", "duel": "x"},
    ],
)
def test_a_partner_needs_a_fit_weapon_a_legal_shot_and_no_duel(setting):
    assert squad(**setting).why_not(SYNCHRO, "Gun", "x", dials=WITH_B) == "no Ally in range"


@pytest.mark.entry("Synchro Attack")
@pytest.mark.parametrize(
    ("state", "reason"), [({"genre": 0}, "no Genre Points"), ({"duel": "x"}, "in a Duel")]
)
def test_the_leader_needs_a_genre_point_and_no_duel(state, reason):
    s = Skirmish(A=at("B2", gunner(), **state), B=at("B3", gunner()), x=at("B2", grunt()))
    assert s.why_not(SYNCHRO, "Gun", "x", dials=WITH_B) == reason


@pytest.mark.entry("Synchro Attack")
def test_when_another_players_unit_declines_it_is_a_plain_attack():
    s = squad(seat="second").attack("Gun", "x", "no", 1, action=SYNCHRO, dials=WITH_B)
    assert (s.x.damage, s.A.genre, s.B.effects) == (1, 1, ())


@pytest.mark.entry("Synchro Attack", "Counter Intelligence")
def test_when_it_is_countered_the_leader_attacks_alone():
    s = squad(enemy=mecha(powers=["Counter Intelligence"]))
    s.attack("Gun", "x", f"x/Counter Intelligence/{SYNCHRO}", 1, action=SYNCHRO, dials=WITH_B)
    assert (s.x.damage, s.A.genre, s.B.effects) == (1, 0, ())


@pytest.mark.entry("Synchro Attack", "Lux Cannon")
def test_a_lent_lux_cannon_brings_its_energy_as_accuracy():
    s = Skirmish(
        A=at("B2", gunner()), B=at("B3", mecha(arms=["Lux Cannon"]), energy=3), x=at("F3", grunt())
    )
    s.attack("Gun", "x", 1, action=SYNCHRO, dials={"with B": "Lux Cannon"})
    assert (s.x.damage, s.B.energy) == (1 + 3 + 5, 0)


@pytest.mark.entry("Synchro Attack")
def test_it_has_the_range_of_the_leaders_weapon():
    s = squad(lead={"short_range": 1})
    assert s.why_not(SYNCHRO, "Gun", "x", dials=WITH_B) == "too far: Range 4"


@pytest.mark.entry("Synchro Attack", "Counterattack")
def test_as_a_setup_power_it_is_no_answer_to_an_attack_even_in_its_own_turn():
    s = Skirmish(
        x=at("F3", gunner(tier="grunt")),
        A=at("B2", gunner(powers=["Counterattack"]), genre=2),
        B=at("B3", gunner()),
    )
    s.act("Delay", target="A", dials={"held": "Attack"}).act("Maneuver")
    s.attack("Gun", "A", 1, 1, "A/Counterattack/x")
    assert s.why_not(SYNCHRO, "Gun", "x", dials=WITH_B) == "only on its own Turn"
