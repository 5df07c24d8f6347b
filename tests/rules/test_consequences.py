"""What the engine states about an order. A `gunner`'s Gun deals its die to a Dynamic."""

from fractions import Fraction

import pytest

from ggg_tui.rules.consequence_kinds import Cost, When
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.state import Effect
from ggg_tui.rules.stated import stakes
from ggg_tui.rules.views import view
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order

TENTH = Fraction(1, 10)


def stated(s, *parts, **keys):
    plan = s.turn.within(view(s.battle, s.turn.unit.side)).judge(order(*parts, **keys))
    assert not isinstance(plan, str), plan
    return Consequences(plan)


def harm(found, unit, cause):
    (one,) = (each for each in found.harms if (each.unit, each.cause) == (unit, cause))
    return one


def test_a_plain_shot_harms_only_its_target():
    found = stated(Skirmish(A=at("B2", gunner()), x=at("D2", grunt())), "Attack", "Gun", "x")
    assert [(each.unit, each.when) for each in found.harms] == [("x", When.ATTACK)]
    assert found.harms[0].damage.chances() == dict.fromkeys(range(1, 11), TENTH)
    assert found.side_effects == found.responses == []


def test_a_slam_returns_half_of_its_damage_rounded_down():
    s = Skirmish(A=at("B2", mecha()), x=at("B2", grunt()))
    slam = s.forecast("Slam", "x").odds.damage
    found = stated(s, "Attack", "Slam", "x")
    (recoil,) = (each.damage for each in found.harms if each.unit == "A")
    assert recoil.most == slam.most // 2 > 0
    assert recoil.at_least(1) == slam.at_least(2)


def test_overheating_is_a_d10_on_an_even_die():
    s = Skirmish(A=at("B2", gunner(gun={"overheating": True})), x=at("D2", grunt()))
    damage = harm(stated(s, "Attack", "Gun", "x"), "A", "Overheating").damage
    assert damage.chances() == {0: Fraction(1, 2)} | dict.fromkeys(range(1, 11), TENTH / 2)


def test_invincible_frame_survives_one_blow_but_not_a_second_in_the_same_turn():
    def fatal(terrain):
        unit = gunner(gun={"overheating": True}, archetypes=["Invincible Frame"])
        s = Skirmish(terrain, A=at("B2", unit), x=at("D2", grunt()))
        s.A.damage = s.A.capacity - 1
        found = stated(s, "Attack", "Gun", "x")
        return stakes(s.battle, s.A, found.totals["A"], found.blows_to("A")).fatal

    assert fatal({}) == 0
    # It overheats on an even die, and a d10 less 1 hurts 9 times in 10. The Terrain always hurts.
    assert fatal({"B2": "^"}) == pytest.approx(0.45)


def test_extreme_terrain_is_the_shortfall_from_15_less_standing_defenses():
    def ending(to, **keys):
        s = Skirmish({"C2": "^"}, A=at("B2", mecha(**keys), genre=2), x=at("H2", grunt()))
        found = stated(s, "Maneuver", to=to).harms
        return [(each.when, each.damage.least, each.damage.most) for each in found]

    assert ending("C2") == [(When.TURN_END, 3, 12)]
    assert ending("C2", archetypes=["Invincible Frame"]) == [(When.TURN_END, 2, 11)]
    assert ending("C3") == ending("C2", features=["Flyer"]) == []


def test_a_fire_threatens_those_who_stay_in_it():
    s = Skirmish(A=at("B2", mecha(arms=["Incinerator"])), B=at("D3", grunt()), x=at("D2", grunt()))
    burn = harm(stated(s, "Attack", "Incinerator", "x"), "B", "Extreme Terrain")
    assert (burn.when, burn.damage.least, burn.damage.most) == (When.LATER, 5, 14)


def payback(**state):
    boss = at("D2", mecha(tier="boss", archetypes=["Payback"]), damage=10, **state)
    return Skirmish(A=at("B2", gunner()), x=boss)


def test_payback_goes_by_the_level_that_each_roll_would_leave():
    found = stated(payback(), "Attack", "Gun", "x")
    # Up to 5 Damage leaves Level 2, which returns half. More reaches Level 3, which returns all.
    back = {1: 2 * TENTH, 2: 2 * TENTH, 3: TENTH} | dict.fromkeys(range(6, 11), TENTH)
    assert harm(found, "A", "Payback").damage.chances() == back
    assert [(e.effect, e.chance) for e in found.side_effects] == [("Level 3", 0.5)]


def test_an_unseen_ability_is_not_stated():
    seen = payback(secret=True, seen=("Payback",))
    assert harm(stated(seen, "Attack", "Gun", "x"), "A", "Payback")
    hidden = stated(payback(secret=True), "Attack", "Gun", "x")
    assert "Payback" not in repr((hidden.harms, hidden.side_effects, hidden.responses))


def test_responses_are_the_known_answers_of_the_target_and_its_allies():
    s = Skirmish(
        A=at("B2", gunner()),
        x=at("D2", grunt(torso=["Gravagne Field"])),
        y=at("D3", grunt(torso=["Sacrifice"])),
        z=at("E3", grunt(torso=["Sacrifice"]), secret=True),
    )
    found = stated(s, "Attack", "Gun", "x")
    assert [each[:2] for each in found.responses] == [("x", "Gravagne Field"), ("y", "Sacrifice")]
    shot = found.forecasts[0]
    (behind,) = shot.against_defenses().values()
    assert found.responses[0].outlook()["x"].chances() == behind.damage.chances()
    assert found.responses[1].outlook()["y"].chances() == shot.odds.damage.chances()


def test_a_held_action_may_answer_any_order():
    s = Skirmish(x=at("D2", gunner(tier="grunt")), A=at("B2", gunner()))
    s.act("Delay", target="A", dials={"held": "Attack"})
    assert [each[:2] for each in stated(s, "Maneuver").responses] == [("x", "a held Attack")]


def test_a_synchro_attack_costs_the_partner_its_energy_and_action():
    partner = at("B3", mecha(arms=["Incinerator"]))
    s = Skirmish(A=at("B2", gunner("Ballistic")), B=partner, x=at("D2", grunt()))
    found = stated(s, "Synchro Attack", "Gun", "x", dials={"with B": "Incinerator"})
    assert set(found.costs) == {
        Cost("A", "Synchro Attack", "Genre Point"),
        Cost("B", "Synchro Attack", "Energy", 1),
        Cost("B", "Synchro Attack", "next Action"),
    }


def test_a_genre_point_that_the_order_spends_is_missing_from_the_test_at_the_turns_end():
    s = Skirmish(
        {"B2": "^"},
        A=at("B2", gunner(), genre=2),
        B=at("B3", mecha(arms=["Incinerator"])),
        x=at("D2", grunt()),
    )
    found = stated(s, "Synchro Attack", "Gun", "x", dials={"with B": "Incinerator"})
    (harm,) = (each for each in found.harms if (each.unit, each.cause) == ("A", "Extreme Terrain"))
    assert harm.damage.most == 15 - (1 + 1)  # The DN, less a die of 1 and Systems of 1.


@pytest.mark.parametrize(("target", "free"), [("x", ""), ("y", "x")])
def test_turning_from_a_duel_gives_a_free_action(target, free):
    s = Skirmish(A=at("B2", gunner(), duel="x"), x=at("B2", grunt(), duel="A"), y=at("D2", grunt()))
    assert stated(s, "Attack", "Gun", target).free_action == free


@pytest.mark.parametrize(("energy", "dice", "effects"), [(0, 1, []), (6, 0, ["loses 1 Energy"])])
def test_a_hurt_stealth_field_costs_an_energy_or_else_one_die(energy, dice, effects):
    s = Skirmish(A=at("B2", mecha(legs=["Stealth Field"]), energy=6), x=at("D2", gunner()))
    s.play("A/Stealth Field/on").act("Micromanage", 1, 1)
    s.A.energy = energy
    found = stated(s, "Attack", "Gun", "A")
    assert [each.damage.most for each in found.harms if each.cause != "Gun"] == [10] * dice
    assert [each.effect for each in found.side_effects] == [*effects, "gains a Genre Point"]


def test_a_held_action_does_not_end_its_units_turn():
    def holding(lava):
        s = Skirmish({lava: "^"}, A=at("B2", gunner()), x=at("E2", grunt()))
        dice = [10] if lava == "B2" else []
        return s.act("Delay", *dice, target="x", dials={"held": "Maneuver"}).act("Maneuver")

    assert stated(holding("B2"), "Maneuver").harms == []
    assert [each.when for each in stated(holding("C2"), "Maneuver", to="C2").harms] == [When.LATER]


@pytest.mark.parametrize(("damage", "chance"), [(0, 1), (28, 0.6)])
def test_a_suppress_pins_a_target_that_it_hurts_and_leaves_standing(damage, chance):
    # It deals half of the die, rounded up, so a 7 or more takes the last 4 Threshold.
    s = Skirmish(A=at("B2", gunner()), x=at("D2", mecha(), damage=damage))
    (pinned,) = stated(s, "Suppress", "Gun", "x").side_effects
    assert (pinned.unit, pinned.effect, pinned.chance) == ("x", "Suppressed", pytest.approx(chance))


def test_a_docked_unit_takes_no_damage_from_its_own_weapon():
    s = Skirmish(
        A=at("B2", gunner(gun={"overheating": True}), dock="B"),
        B=at("B2", mecha(features=["Base Unit"])),
        x=at("D2", grunt()),
    )
    assert [each.unit for each in stated(s, "Attack", "Gun", "x").harms] == ["x"]
    assert s.attack("Gun", "x", 2).A.damage == 0


@pytest.mark.parametrize(
    ("weapon", "dice", "hindered"), [("Constrict", [10], "Ay"), ("Needle Storm", [10, 10], "A")]
)
def test_a_stray_shot_hinders_the_ally_unless_the_weapon_spares_allies(weapon, dice, hindered):
    s = Skirmish(
        x=at("B2", mecha(tier="boss", core=[weapon])),
        y=at("C2", grunt(), duel="A"),
        A=at("C2", grunt(), duel="y"),
    )
    found = stated(s, "Attack", weapon, "A")
    hurt = {key: harm(found, key, weapon).damage.at_least(1) for key in hindered}
    assert {each.unit: each.chance for each in found.side_effects} == hurt
    s.attack(weapon, "A", *dice)  # An even die hits the Ally.
    assert s.y.damage
    assert bool(s.y.effects) == ("y" in hindered)


def test_a_forecast_counts_the_damage_of_the_move_before_it():
    s = Skirmish(A=at("B2", mecha(arms=["Divine Wind"])), x=at("C2", grunt()))
    whole = stated(s, "Attack", "Divine Wind", "x", to="C2").forecasts[0].numbers.penetration
    s.A.gain(Effect("Suppressed", amount=3, other="x"))
    # Its Penetration includes what is left of the Level.
    after = stated(s, "Attack", "Divine Wind", "x", to="C2").forecasts[0].numbers.penetration
    assert after == whole - 3


def test_a_cryptid_that_hurts_a_mecha_may_hurt_its_pilot():
    def plot_armor(*features):
        s = Skirmish(A=at("B2", gunner(features=list(features))), x=at("D2", mecha()))
        return [c.unit for c in stated(s, "Attack", "Gun", "x").costs if c.resource == "Plot Armor"]

    assert (plot_armor(), plot_armor("Cryptid")) == ([], ["x"])
