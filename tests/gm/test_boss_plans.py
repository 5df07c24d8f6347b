"""What each Boss Archetype declares at each Level, against the `tactics` that its entry states."""

import pytest

from ggg_tui.rules.events import Used
from ggg_tui.rules.requests import Dice
from ggg_tui.rules.sheet import Kind
from ggg_tui.rules.turn import Turn
from tests.content import CONTENT
from tests.gm.choices import choice, next_order, sturdy
from tests.skirmish import Skirmish, armed, at, grunt, gunner, mecha, order

MINIONS = "Come Forth, my Minions"
TOUGH = {"threshold": 12}
PLAIN, HEAVY = gunner(), gunner(bonus={"penetration": 3})
DEADLY = gunner(bonus={"penetration": 15})


def boss(archetype, level, gun="Ballistic", dent=0):
    """In E5, with Levels of 20, and `dent` Damage into this one."""
    name = "Adaptive Field (Missile)" if archetype == "Adaptive Field" else archetype
    made = sturdy(gunner(gun, tier="boss", archetypes=[name], bonus=TOUGH))
    return at("E5", made, genre=0, damage=20 * (level - 1) + dent, deepest=level - 1)


def declared(**units):
    return choice(Skirmish(intents=True, **units))


# For the words of each rule, a squad in which it chooses B. But for the first, A hits harder.
SQUADS = {
    "hits it hardest": {"A": at("H4", PLAIN, damage=8), "B": at("H6", HEAVY)},
    "nearest foe": {"A": at("H4", HEAVY), "B": at("F6", PLAIN)},
    "most through": {"A": at("H4", HEAVY), "B": at("H6", gunner("Missile"))},
    "area Weapons": {"A": at("H4", HEAVY), "B": at("H6", gunner(gun={"blast": 1}))},
    "threatens its Allies": {"A": at("B2", HEAVY), "B": at("H6", PLAIN), "y": at("M6", grunt())},
    "outside": {"A": at("H4", HEAVY), "B": at("K6", gunner(bonus={"penetration": 2}))},
    "least Threshold": {"A": at("H4", HEAVY), "B": at("H6", PLAIN, damage=2)},
    "longest Range": {"A": at("H4", HEAVY), "B": at("H6", gunner("Ballistic"))},
}
PLANS = [
    (name, level, words)
    for name in CONTENT.named(Kind.BOSS_ARCHETYPE)
    for level, plan in enumerate(CONTENT.rulebook.entries[name].tactics, 1)
    for words in SQUADS
    if words in plan
]


@pytest.mark.parametrize(("archetype", "level", "words"), PLANS)
def test_it_declares_on_the_foe_that_its_plan_names(archetype, level, words):
    made = declared(x=boss(archetype, level), **SQUADS[words])
    duels = archetype == "Bloodlust" and level > 1
    assert (made.action, made.weapon, made.target) == ("Engage" if duels else "Attack", "Gun", "B")


@pytest.mark.parametrize(("level", "target"), [(3, "A"), (4, "B")])
def test_a_boss_finishes_a_foe_in_its_last_level_before_the_hardest_hitter(level, target):
    hurt = at("H6", gunner(bonus=TOUGH), damage=20 * (level - 1))
    assert declared(x=boss("Juggernaut", 1), A=at("H4", HEAVY), B=hurt).target == target


def test_a_boss_stays_on_the_foe_in_its_duel():
    s = Skirmish(x=boss("Payback", 1), A=at("H5", HEAVY), B=at("E5", mecha()))
    s.x.duel, s.B.duel = "B", "x"
    assert choice(s).target == "B"


@pytest.mark.parametrize(
    "feared",
    [
        at("H6", mecha(arms=["Incinerator"])),
        at("H6", gunner(gun={"hungry": 1}, bonus={"penetration": 6}), energy=0),
    ],
    ids=["fire", "drained"],
)
def test_the_hardest_hitter_is_judged_with_its_fire_and_with_some_energy_back(feared):
    assert declared(x=boss("Juggernaut", 1), A=at("H4", PLAIN), B=feared).target == "B"


def test_every_plan_names_a_target_but_those_that_leave_it_to_the_storm():
    assert len({plan[:2] for plan in PLANS}) == len(PLANS) == 10 * 4 - 2


@pytest.mark.parametrize(("level", "action"), [(2, "Attack"), (3, "Maneuver"), (4, "Maneuver")])
def test_bullet_hell_maneuvers_once_its_storm_outdoes_its_gun(level, action):
    assert declared(x=boss("Bullet Hell", level), **SQUADS["hits it hardest"]).action == action


@pytest.mark.parametrize(("level", "action"), [(1, "Attack"), (2, "Maneuver"), (4, "Maneuver")])
def test_juggernaut_maneuvers_when_a_rounds_fire_would_take_its_level(level, action):
    squad = {key: at(f"H{row}", HEAVY) for row, key in enumerate("ABCD", 3)}
    assert declared(x=boss("Juggernaut", level), **squad).action == action


@pytest.mark.parametrize(
    ("archetype", "level", "spends"),
    [
        ("Juggernaut", 2, False),
        ("Juggernaut", 3, True),
        ("Payback", 3, False),
        ("Payback", 4, True),
    ],
)
def test_a_boss_saves_energy_for_later_shots_unless_it_refills_or_is_dying(
    archetype, level, spends
):
    sheet = mecha(tier="boss", archetypes=[archetype], other=["Wormhole Assault"], bonus=TOUGH)
    x = at("E5", sheet, genre=0, damage=20 * (level - 1), deepest=level - 1)
    made = declared(x=x, A=at("H5", armed("Beam", "Shield")))
    assert (made.weapon, bool(made.dial("Wormhole Assault"))) == ("Wormhole Assault", spends)


@pytest.mark.parametrize(("level", "action"), [(2, "Maneuver"), (3, "Micromanage")])
def test_g_charge_field_takes_cover_when_foiled_until_its_field_does_that(level, action):
    s = Skirmish(intents=True, A=at("H5", HEAVY), x=boss("G-Charge Field", level, "Melee", dent=7))
    s.declare("Attack", "Gun", "A").act("Micromanage", 1, 1)
    assert s.x.intent.foiled
    assert next_order(s).action == action


@pytest.mark.parametrize(("foe", "action"), [(PLAIN, "Micromanage"), (DEADLY, "Maneuver")])
def test_a_foiled_boss_repairs_unless_cover_would_save_more(foe, action):
    x = boss("All Become One", 2, "Melee", dent=10)
    s = Skirmish(intents=True, A=at("H5", foe), x=x)
    s.declare("Attack", "Gun", "A").act("Micromanage", 1)
    assert s.x.intent.foiled
    assert next_order(s).action == action


@pytest.mark.parametrize(("weapon", "closes"), [("Telekinetic Strike", True), ("G-Leeches", False)])
def test_a_boss_closes_on_its_target_unless_its_weapon_covers_an_area(weapon, closes):
    x = at("E5", mecha(tier="boss", other=[weapon]), genre=0)
    s = Skirmish(intents=True, x=x, A=at("H5", PLAIN))
    step = choice(s.play(choice(s)).wait()).to or s.x.zone
    assert (step.distance(s.A.zone) < 3) is closes


@pytest.mark.parametrize(("level", "energy"), [(2, 0), (3, 0), (4, 1)])
def test_hypersonic_striker_moves_as_it_keeps_its_word(level, energy):
    s = Skirmish(intents=True, x=boss("Hypersonic Striker", level), A=at("H5", PLAIN))
    plan = s.play(choice(s)).wait().turn.judge(choice(s))
    assert (plan.order.action, bool(plan.order.to), plan.route.energy) == ("Attack", True, energy)


@pytest.mark.parametrize(
    ("level", "genre", "uses"),
    [(2, 1, []), (2, 2, [MINIONS]), (4, 1, [MINIONS, "All Become One"])],
)
def test_all_become_one_keeps_a_genre_point_for_a_meal_on_each_turn_of_level_4(level, genre, uses):
    sheet = gunner(tier="boss", archetypes=["All Become One"], powers=[MINIONS], bonus=TOUGH)
    x = at("E5", sheet, genre=genre, damage=20 * (level - 1) + 10, deepest=level - 1)
    s = Skirmish(x=x, A=at("H5", PLAIN))
    while (made := next_order(s)) and s.turn.unit is not s.x:
        s.referee.answer(made)  # The minion acts before it is eaten.
    used = [event.name for event in s.happened(Used) if event.name in (MINIONS, "All Become One")]
    assert (used, s.x.genre) == (uses, 1)


@pytest.mark.parametrize(
    ("level", "dent", "bonus", "action"),
    [(2, 10, 0, "Attack"), (4, 4, 0, "Attack"), (4, 10, 0, "Micromanage"), (4, 10, 20, "Attack")],
)
def test_payback_repairs_when_undoing_that_costs_more_than_its_attack(level, dent, bonus, action):
    sheet = gunner(tier="boss", archetypes=["Payback"], bonus=TOUGH | {"penetration": bonus})
    x = at("E5", sturdy(sheet), genre=0, damage=20 * (level - 1) + dent, deepest=level - 1)
    assert declared(x=x, A=at("H5", HEAVY)).action == action


def test_a_boss_leaves_a_sidekick_alone_for_its_owner():
    s = Skirmish(formation=True, x=boss("Payback", 1), A=at("H5", "Falconer"))
    while not (isinstance(s.referee.request, Turn) and s.turn.unit is s.x):
        request = s.referee.request
        s.referee.answer((5,) * request.count if isinstance(request, Dice) else choice(s))
    assert s.battle.pieces(s.A)
    assert next_order(s).target == "A"


def test_a_boss_slides_its_target_over_three_zones_into_another_foe():
    x = at("E5", mecha(tier="boss", other=["Telekinetic Strike"]), genre=0)
    s = Skirmish(x=x, A=at("H3", grunt()), B=at("H6", grunt()))
    s.referee.answer(order("Attack", "Telekinetic Strike", "A"))
    while not isinstance(request := s.referee.request, Turn):
        s.referee.answer((7,) * request.count if isinstance(request, Dice) else choice(s))
    assert (str(s.A.zone), s.B.damage, s.x.energy) == ("H6", 7, 3)
