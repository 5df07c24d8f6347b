"""What the enemy will do before a unit's next Turn, and what an order changes about it."""

from itertools import product
from statistics import mean

import pytest

from ggg_tui.rules.events import AccuracyTested, Foiled
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.incoming import Incoming
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Effect, Until
from ggg_tui.rules.threats import strongest_plans
from ggg_tui.rules.views import view
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order

GUN = gunner(tier="grunt")  # Against a plain Grunt, Range 0-5 and as much Damage as its die.
D10 = range(1, 11)


def declared(action="Attack", target="A", terrain=None, **units):
    """A battle in which each enemy Grunt has declared a shot. A, at E2, acts first. x is at H2."""
    units = {"A": at("E2", GUN), "x": at("H2", GUN), **units}
    s = Skirmish(terrain, intents=True, **units)
    while isinstance(s.referee.request, Declaration):
        s.declare(action, "Gun", target)
    return s


def incoming(s):
    return Incoming(view(s.battle, Side.SQUAD), Side.SQUAD)


def after(s, *parts, **more):
    return incoming(s).after(s.turn, order(*parts, **more))


def test_a_declared_attack_has_its_exact_odds():
    s = declared()
    (coming,) = incoming(s).now(s.A).turns
    assert (coming.unit.id, coming.weapon, coming.foiled) == ("x", "Gun", "")
    assert coming.risks["A"].damage.ways == tuple((die, 1) for die in D10)


def test_an_attack_uses_up_shields_before_the_next():
    shielded = at("E2", GUN, effects=(Effect("Shields", amount=1),))
    s = declared(A=shielded, y=at("H3", GUN))
    means = [each.risks["A"].damage.mean for each in incoming(s).now(s.A).turns]
    assert means == [4.5, 5.5]


def test_turns_come_in_initiative_order_with_the_tension_of_their_round():
    s = Skirmish(y=at("H3", GUN), A=at("E2", GUN), x=at("H2", GUN), intents=True)
    s.declare("Maneuver").declare("Attack", "Gun", "A").act("Maneuver", 1)
    turns = incoming(s.declare("Attack", "Gun", "A")).now(s.A).turns
    assert [(each.unit.id, each.risks["A"].damage.mean) for each in turns] == [
        ("x", 5.5),
        ("y", 6.5),
    ]


def test_an_aim_counts_until_the_target_leaves_the_weapons_range():
    s = declared("Aim", A=at("C2", GUN))
    best_of_three = mean(map(max, product(D10, repeat=3)))
    assert incoming(s).now(s.A).turns[0].next_shot.odds.damage.mean == best_of_three + 1
    s.wait().attack("Gun", "A", action="Aim").declare("Attack", "Gun", "A")
    assert incoming(s).now(s.A).means[0] == best_of_three + 1
    assert incoming(s).at(s.A, Zone.parse("B2")).means[0] == 6.5


def test_a_step_out_of_range_foils_it():
    s = declared(A=at("B2", GUN))
    assert after(s, "Maneuver", to="A2").turns[0].foiled == "too far: Range 6"
    assert after(s, "Maneuver", to="A2").least.damage.most == 0
    assert not after(s, "Maneuver", to="B3").turns[0].foiled
    assert incoming(s).way_out(s.turn, s.x).zone.x == 0


def test_there_is_no_way_out_from_the_middle_of_its_range():
    s = declared(A=at("G2", GUN))
    assert incoming(s).way_out(s.turn, s.x) is None


def test_a_screen_foils_an_attack_on_an_ally():
    s = declared(target="B", A=at("D3", GUN), B=at("B2", grunt()))
    assert not incoming(s).now(s.A).turns[0].foiled
    assert after(s, "Maneuver", to="C2").turns[0].foiled == "screened by A"


def test_a_duel_holds_an_attacker_that_needs_its_step():
    s = declared(target="B", A=at("G3", GUN), B=at("B2", grunt()))
    assert after(s, "Engage", "Gun", "x", to="H2").turns[0].foiled == "too far: Range 6"
    s.attack("Gun", "x", 1, action="Engage", to="H2").wait()
    assert [each.reason for each in s.happened(Foiled)] == ["too far: Range 6"]


def test_leaving_the_zones_of_an_area_attack_foils_it():
    s = declared(x=at("H2", gunner(tier="grunt", gun={"blast": 1})))
    assert "A" in after(s, "Boost", to="D2").turns[0].risks
    assert after(s, "Boost", to="C2").turns[0].foiled == "nobody is left in its Zones"


@pytest.mark.parametrize(("terrain", "bonus"), [(None, 0), ({"E2": "#"}, 1)])
def test_a_maneuver_blunts_by_every_result_of_its_test(terrain, bonus):
    s = declared(terrain=terrain)

    def damage(cover):  # The least of that many more dice, less that much Armor.
        return sum(((11 - die) / 10) ** (cover + 1) for die in range(cover + 1, 11))

    expected = mean(damage(1 + die // 5 + bonus) for die in D10)
    assert after(s, "Maneuver").least.damage.mean == pytest.approx(expected)


def test_a_stealth_field_counts_with_every_result_of_its_test():
    def least_of(dice):
        return sum(((11 - die) / 10) ** dice for die in D10)

    s = declared(A=at("E2", gunner(tier="grunt", legs=["Stealth Field"])))
    s.play(next(each.id for each in s.turn.options if each.name == "Stealth Field"))
    expected = pytest.approx(mean(least_of(2 + die // 5) for die in D10))
    assert incoming(s).now(s.A).least.damage.mean == expected
    assert after(s, "Boost", to="F2").least.damage.mean == expected


def test_a_suppress_shakes_an_attacker_only_if_it_must_step():
    for zone, damage in ("B2", mean(map(min, product(D10, D10)))), ("C2", 5.5):
        s = declared(target="B", A=at("H5", GUN), B=at(zone, grunt()))
        coming = after(s, "Suppress", "Gun", "x").turns[0]
        assert coming.risks["B"].damage.mean == pytest.approx(damage)


@pytest.mark.parametrize(
    ("damage", "stops"),
    [(0, {"Arms Maimed": 0.2}), (4, {"Arms Maimed": 0.4}), (27, {"destroyed": 0.6})],
)
def test_an_attack_may_destroy_the_attacker_or_take_its_weapon_on_even_damage(damage, stops):
    s = declared(x=at("H2", GUN, damage=damage))
    found = after(s, "Attack", "Gun", "x")
    assert found.turns[0].stops == pytest.approx(stops)
    assert found.least.damage.mean == pytest.approx(5.5 * (1 - sum(stops.values())))
    assert incoming(s).foiling_areas(s.x) == ["arms"]


def test_an_attack_that_wakes_a_boss_makes_its_own_worse():
    boss = gunner(tier="boss", archetypes=["Afterimages"])
    s = declared(x=at("H2", boss, damage=boss.attributes.threshold - 1))
    assert after(s, "Attack", "Gun", "x").means[0] > incoming(s).now(s.A).means[0]


def test_totals_are_the_sum_of_independent_rolls():
    s = declared(A=at("E2", GUN, damage=17), y=at("H3", GUN))
    total = incoming(s).now(s.A).least
    # 7 more Damage takes the third Level, and 15 the last.
    assert (total.damage.mean, total.maim, total.rout) == pytest.approx((11, 0.85, 0.21))


def test_an_assist_by_one_enemy_counts_in_the_next_ones_attack():
    s = Skirmish(A=at("E2", GUN), x=at("H2", GUN), y=at("H3", GUN), intents=True)
    s.declare("Assist", "Gun", "A", dials={"ally": "y"}).declare("Attack", "Gun", "A")
    shown = incoming(s).now(s.A).turns[1].risks["A"].damage.mean
    assert shown == mean(map(max, product(D10, D10)))
    s.wait().attack("Gun", "A", 1, 1, action="Assist", dials={"ally": "y"}).declare("Maneuver")
    assert s.attack("Gun", "A", 1, 1).happened(AccuracyTested)[-1].mean == shown


def test_only_the_steps_that_keep_an_attack_at_full_strength_are_offered():
    assert len(strongest_plans(declared().wait().turn)) == 6  # Any that does not back away.
    s = declared(x=at("H2", gunner("Ballistic", tier="grunt"))).wait()
    assert [plan.order.to for plan in strongest_plans(s.turn)] == [None]  # For its Advantage.


def test_a_rival_is_a_range_from_nothing_to_its_worst_attack():
    s = declared(y=at("H3", gunner(tier="rival")))
    found = incoming(s).now(s.A)
    assert found.means == (5.5, 11)
    assert (found.least.damage.most, found.most.damage.most) == (10, 20)


def test_a_hidden_weapon_is_not_counted_but_is_warned_of():
    s = Skirmish(A=at("E2", GUN), x=at("H2", gunner(tier="rival"), secret=True))
    found = incoming(s).now(s.A)
    assert (found.means, found.may_be_worse) == ((0, 0), True)


def test_a_bosss_known_power_is_named_while_it_can_pay():
    for genre, extras in (1, ("Die for Me!",)), (0, ()):
        s = declared(x=at("H2", gunner(tier="boss", powers=["Die for Me!"]), genre=genre))
        assert incoming(s).now(s.A).turns[0].extras == extras


def test_bullet_hell_and_terrain_count():
    boss = mecha(tier="boss", archetypes=["Bullet Hell"])
    awake = at("H2", boss, damage=boss.attributes.threshold)
    s = Skirmish({"A2": "^"}, A=at("G2", GUN), x=awake, intents=True).declare("Maneuver")
    rules = s.battle.rulebook.entries
    storm, lava = rules["Bullet Hell"].numbers["dn"][0], rules["Extreme"].numbers["dn"]
    for zone, dn in ("G2", storm), ("A2", lava), ("A1", 0):
        shortfall = mean(max(0, dn - die) for die in D10)
        assert incoming(s).at(s.A, Zone.parse(zone)).least.damage.mean == shortfall


def test_asking_changes_nothing():
    s = declared(y=at("H3", gunner(tier="rival")))
    before = s.state.copy()
    assert after(s, "Suppress", "Gun", "x", to="F2").most.maim
    assert s.state == before


def test_a_unit_that_bullet_hell_would_destroy_is_still_a_target_where_it_steps_to():
    boss = mecha(tier="boss", archetypes=["Bullet Hell"])
    last_level = at("K2", boss, damage=3 * boss.attributes.threshold)
    s = Skirmish(A=at("F2", GUN, damage=31), y=last_level, x=at("B2", GUN), intents=True)
    s.declare("Maneuver").declare("Attack", "Gun", "A")
    assert incoming(s).at(s.A, Zone.parse("E2")).least.damage.mean == 5.5


def test_a_core_that_has_yet_to_be_ejected_is_not_among_the_victims():
    burning = Effect("Burning", Until.LIFTED, amount=32, other="x")
    bomber = at("H2", gunner(tier="grunt", gun={"blast": 1}))
    s = declared(A=at("E2", gunner(), effects=(burning,)), B=at("E3", GUN), x=bomber)
    assert set(incoming(s).now(s.B).turns[0].risks) == {"B"}


def test_a_unit_that_puts_out_a_fatal_fire_is_still_a_target():
    burning = Effect("Burning", Until.LIFTED, amount=5, other="x")
    s = declared(A=at("E2", gunner(), damage=31, effects=(burning,)))
    assert after(s, "Maneuver").least.damage.mean > 0


def test_a_unit_with_one_area_left_may_face_harm_worth_two_levels():
    burning = Effect("Burning", Until.LIFTED, amount=16, other="x")
    hurt = {"damage": 24, "maimed": ("head", "torso", "legs"), "effects": (burning,)}
    s = declared(A=at("E2", gunner(), **hurt))
    assert incoming(s).now(s.A).least.rout == 1
