import pytest

from ggg_tui.rules.events import Damaged
from ggg_tui.rules.state import Body, Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

BOSS = gunner(tier="boss", archetypes=["Bloodlust"])


@pytest.mark.entry("Bloodlust")
@pytest.mark.parametrize(
    ("wounds", "dice", "damage"),
    [(7, (2,), 2), (8, (1, 2), 2 + 5), (16, (1, 1, 2), 2 + 10), (24, (1, 1, 1, 2), 2 + 15)],
)
def test_each_level_after_the_first_adds_an_advantage_and_five_penetration(wounds, dice, damage):
    s = Skirmish(x=at("B2", BOSS, damage=wounds), A=at("B2", grunt()))
    assert s.attack("Gun", "A", *dice, action="Engage").A.damage == damage
    s = Skirmish(x=at("B2", BOSS, damage=wounds, duel="A"), A=at("B2", grunt(), duel="x"))
    assert s.attack("Gun", "A", *dice).A.damage == damage


@pytest.mark.entry("Bloodlust")
def test_it_does_nothing_outside_a_duel():
    s = Skirmish(x=at("B2", BOSS, damage=24), A=at("B2", grunt()))
    assert s.attack("Gun", "A", 2).A.damage == 2


@pytest.mark.entry("Bloodlust")
def test_it_falls_back_as_the_boss_heals():
    s = Skirmish(x=at("B2", BOSS, damage=8), A=at("B2", grunt())).act("Micromanage", 3).wait()
    assert s.attack("Gun", "A", 2, action="Engage").A.damage == 3  # Tension 2.


def boss(archetype, wounds, zone="B2", **state):
    """Its Levels begin at 0, 8, 16 and 24 Damage, and its Systems is 2."""
    return at(zone, gunner(tier="boss", archetypes=[archetype]), damage=wounds, **state)


def shot_at(archetype, wounds, gun=None, **state):
    """A's Beam deals its die at Tension 1, and 1 more each Round."""
    shooter = gunner(gun=gun, tier="grunt", bonus={"threshold": 20})
    return Skirmish(A=at("F2", shooter), x=boss(archetype, wounds, **state))


def idle(s):
    """The Boss's Turn, spent on a step that needs no die."""
    return s.act("Boost", to="B3" if str(s.x.zone) == "B2" else "B2")


@pytest.mark.entry("Adaptive Field")
@pytest.mark.parametrize(
    ("wounds", "taken"),
    [(0, 7), (1, 4), (8, 4), (16, 4), (24, 4)],  # From 1, a whole 7 would reach Level 2.
)
def test_adaptive_field_halves_other_types_from_the_hit_that_would_wake_it(wounds, taken):
    s = shot_at("Adaptive Field (Melee)", wounds, energy=0).attack("Gun", "x", 7)
    assert (s.x.damage, s.x.energy) == (wounds + taken, 0)


@pytest.mark.entry("Adaptive Field")
@pytest.mark.parametrize(("wounds", "energy"), [(8, 0), (11, 3), (16, 3), (24, 3)])
def test_its_own_type_lands_in_full_and_from_level_three_feeds_it_half(wounds, energy):
    s = shot_at("Adaptive Field (Beam)", wounds, energy=0).attack("Gun", "x", 5)
    assert (s.x.damage, s.x.energy) == (wounds + 5, energy)


@pytest.mark.entry("Adaptive Field")
def test_in_level_four_it_may_change_its_type_once_a_turn():
    change = "x/Adaptive Field/Melee"
    assert shot_at("Adaptive Field (Beam)", 23).wait().turn.why_not(change) == "not on offer"
    s = shot_at("Adaptive Field (Beam)", 24).wait().play(change)
    assert s.turn.why_not("x/Adaptive Field/Missile") == "already used"
    assert idle(s).attack("Gun", "x", 5).x.damage == 24 + 3


@pytest.mark.entry("Adaptive Field", "Suppress")
def test_it_halves_both_halves_of_a_suppress():
    s = shot_at("Adaptive Field (Melee)", 8).attack("Gun", "x", 10, action="Suppress")
    assert s.x.damage == 8 + 3
    assert idle(s).x.damage == 8 + 5


@pytest.mark.entry("Adaptive Field")
def test_it_stays_hidden_from_an_attack_too_weak_to_wake_it():
    for wounds, seen in (0, ()), (3, ("Adaptive Field",)):
        s = shot_at("Adaptive Field (Melee)", wounds, {"accurate": 1}, secret=True)
        assert s.attack("Gun", "x", 1).x.seen == seen  # A 10 would deal 5.


@pytest.mark.entry("Afterimages")
@pytest.mark.parametrize(("wounds", "dice"), [(0, 0), (8, 1), (16, 2), (24, 3)])
def test_afterimages_impart_disadvantages_and_give_as_many_advantages(wounds, dice):
    s = shot_at("Afterimages", wounds).attack("Gun", "x", *[9] * dice, 2)
    s.attack("Gun", "A", *[1] * dice, 6)
    assert (s.x.damage, s.A.damage) == (wounds + 2, 6)


@pytest.mark.entry("Afterimages")
def test_a_blast_sees_through_them():
    assert shot_at("Afterimages", 24, {"blast": 1}).attack("Gun", "x", 5).x.damage == 24 + 5


def hungry(wounds):
    allies = {"y": at("H8", grunt()), "z": at("H9", grunt())}
    return Skirmish(x=boss("All Become One", wounds), A=at("F2", grunt()), **allies)


@pytest.mark.entry("All Become One")
@pytest.mark.parametrize(
    ("wounds", "healed", "genre"),
    [(15, 5, 2), (23, 10, 2), (31, 10, 3)],  # 6 + 2, and then 6 + 4.
)
def test_all_become_one_trades_an_ally_for_a_free_micromanage(wounds, healed, genre):
    s = hungry(wounds).play("x/All Become One/y", 6)
    assert (s.y.fate, s.x.damage, s.x.genre) == (Fate.DESTROYED, wounds - healed, genre)
    assert s.why_not("Attack", "Gun", "A") is None


@pytest.mark.entry("All Become One")
def test_it_takes_one_ally_a_turn_and_none_in_level_one():
    assert hungry(7).turn.why_not("x/All Become One/y") == "not on offer"
    s = hungry(8).play("x/All Become One/y", 1)
    assert s.turn.why_not("x/All Become One/z") == "already used"
    assert s.wait(3).turn.why_not("x/All Become One/z") is None


@pytest.mark.entry("All Become One")
def test_an_ally_in_other_hands_may_refuse():
    s = Skirmish(
        x=boss("All Become One", 8), A=at("F2", grunt()), y=at("H8", grunt(), seat="another")
    )
    assert s.play("x/All Become One/y", "no").y.fate is None


@pytest.mark.entry("All Become One", "Remote")
def test_a_remote_is_no_meal():
    sheet = mecha(tier="boss", archetypes=["All Become One"], other=["Sentry Turret"])
    s = Skirmish(x=at("B2", sheet, damage=8), A=at("F2", grunt()))
    s.play("x/Sentry Turret/deploy to C2")
    assert s.turn.why_not("x/All Become One/x+") == "not on offer"


@pytest.mark.entry("All Become One", "Sidekick")
def test_a_sidekick_can_be_consumed():
    s = Skirmish(
        x=boss("All Become One", 15),
        A=at("F2", grunt()),
        y=at("C2", grunt(), owner="x", body=Body.SIDEKICK),
    )
    assert (s.play("x/All Become One/y", 3).y.fate, s.x.damage) == (Fate.DESTROYED, 10)


@pytest.mark.entry("Bullet Hell")
@pytest.mark.parametrize(
    ("wounds", "dice", "damage"),
    [(7, (), (0, 0)), (8, (7, 9), (3, 0)), (16, (7, 9), (8, 5)), (24, (7, 9), (13, 10))],
)
def test_bullet_hell_deals_enemies_within_five_what_they_miss_its_dn_by(wounds, dice, damage):
    s = Skirmish(
        y=at("C2", grunt()),
        x=boss("Bullet Hell", wounds),
        A=at("G2", grunt()),
        B=at("C3", mecha()),  # Systems 1.
        C=at("H2", grunt()),
    )
    s.act("Boost", *dice, to="C1")
    assert [s[key].damage for key in "ABCy"] == [*damage, 0, 0]


def charged(wounds, *script, **state):
    s = Skirmish(
        A=at("F2", gunner(tier="grunt")),
        x=boss("G-Charge Field", wounds, **state),
        y=at("C3", grunt(), damage=6),
        z=at("D3", grunt(), damage=6),
    )
    return s.act("Boost", *script, to="G2")


def cover(unit):
    return sum(effect.amount for effect in unit.effects if effect.name == "Maneuvering")


@pytest.mark.entry("G-Charge Field")
@pytest.mark.parametrize(
    ("wounds", "script", "healed", "covered"),
    [(7, (), 0, 0), (15, ("no", 6), 5, 0), (23, ("no", 6), 5, 2), (31, ("no", 6), 10, 3)],
)
def test_g_charge_field_micromanages_then_maneuvers_too_then_doubles_systems(
    wounds, script, healed, covered
):
    s = charged(wounds, *script)
    assert (s.x.damage, cover(s.x), s.x.energy, s.y.damage) == (wounds - healed, covered, 6, 6)
    assert s.why_not("Attack", "Gun", "A") is None


@pytest.mark.entry("G-Charge Field")
@pytest.mark.parametrize(("wounds", "covered"), [(15, 0), (23, 2)])
def test_one_energy_shares_it_with_an_ally_within_range_one(wounds, covered):
    s = charged(wounds, "yes", 6)
    assert (s.x.energy, s.y.damage, cover(s.y), s.z.damage, cover(s.z)) == (5, 1, covered, 6, 0)


@pytest.mark.entry("G-Charge Field")
def test_with_no_energy_it_cannot_be_shared():
    assert charged(15, 6, energy=0).y.damage == 6


@pytest.mark.entry("G-Charge Field", "Retreat")
def test_only_a_maneuver_that_is_its_action_prepares_a_retreat():
    s = charged(23, "no", 1)
    assert s.turn.why_not("x/Retreat") == "not on offer"
    s.act("Maneuver", 1).wait(2).act("Boost", "no", 1, to="F2")
    assert s.turn.why_not("x/Retreat") is None


@pytest.mark.entry("Juggernaut")
@pytest.mark.parametrize(
    ("wounds", "after", "energy"), [(7, 7, 1), (15, 8, 1), (16, 16, 6), (23, 16, 6), (31, 24, 6)]
)
def test_juggernaut_refills_its_level_and_from_level_three_its_energy(wounds, after, energy):
    s = shot_at("Juggernaut", wounds, energy=1).wait()
    assert (s.x.damage, s.x.energy) == (after, energy)


@pytest.mark.entry("Juggernaut")
@pytest.mark.parametrize("wounds", [23, 31])
def test_the_first_destruction_leaves_its_last_level_full_and_the_second_is_final(wounds):
    s = shot_at("Juggernaut", wounds)
    assert s.forecast("Gun", "x").destroy == 0
    assert (s.attack("Gun", "x", 10).x.damage, s.x.fate) == (24, None)
    assert idle(s).attack("Gun", "x", 7).x.fate is Fate.DESTROYED


def after_each(s, *dice):
    """The Boss's Damage after each of A's shots, at Tension 1 throughout."""
    wounds = []
    for die in dice:
        s.state.tension = 1
        wounds.append(s.attack("Gun", "x", die).x.damage)
        idle(s)
    return wounds


@pytest.mark.entry("Nanoskin Shell")
@pytest.mark.parametrize(
    ("wounds", "dice", "expected"),
    [
        (0, (7, 3, 2, 4), [7, 8, 8, 11]),  # The 5 soaks 2 of the waking hit, then 2, then 1.
        (15, (1, 9, 3), [16, 16, 18]),
        (23, (6, 9, 3), [24, 24, 26]),
    ],
)
def test_nanoskin_shell_grows_a_buffer_on_entering_each_level(wounds, dice, expected):
    assert after_each(shot_at("Nanoskin Shell", wounds), *dice) == expected


@pytest.mark.entry("Nanoskin Shell")
def test_one_hit_can_go_through_one_buffer_and_into_the_next():
    s = shot_at("Nanoskin Shell", 7)
    s.state.tension = 8  # 17 Damage: 1, the buffer of 5, 8, and 3 of the next 10.
    assert s.attack("Gun", "x", 10).x.damage == 16
    assert after_each(idle(s), 8) == [17]


@pytest.mark.entry("Nanoskin Shell")
def test_it_soaks_direct_damage():
    s = Skirmish(terrain={"B3": "^"}, x=boss("Nanoskin Shell", 7), A=at("F2", gunner(tier="grunt")))
    s.act("Boost", 9, to="B3")  # 4 short of Extreme Terrain's 15.
    assert s.attack("Gun", "x", 3).x.damage == 8 + 1


@pytest.mark.entry("Nanoskin Shell")
def test_healing_grows_no_new_buffer_and_keeps_what_was_left():
    s = shot_at("Nanoskin Shell", 7).attack("Gun", "x", 3).act("Micromanage", 3)
    assert s.x.damage == 3  # With 3 of the buffer left.
    assert after_each(s, 7, 3) == [8, 10]


@pytest.mark.entry("Nanoskin Shell", "Resonance Cannon")
def test_a_weapon_that_takes_a_level_must_first_get_through_the_buffer():
    s = Skirmish(A=at("H2", grunt(arms=["Resonance Cannon"])), x=boss("Nanoskin Shell", 0))
    assert s.attack("Resonance Cannon", "x", 10, 10).x.damage == 8
    assert idle(s).attack("Resonance Cannon", "x", 10, 10).x.damage == 8  # 3 of the 5.
    assert idle(s).attack("Resonance Cannon", "x", 10, 10).x.damage == 16


@pytest.mark.entry("Nanoskin Shell", "Divine Wind")
def test_a_level_given_up_grows_its_buffer_too():
    sheet = mecha(tier="boss", archetypes=["Nanoskin Shell"], legs=["Divine Wind"])
    s = Skirmish(x=at("B2", sheet), A=at("D2", gunner(bonus={"threshold": 20})))
    assert after_each(s.attack("Divine Wind", "A", 1), 3, 3) == [8, 9]


@pytest.mark.entry("Payback")
@pytest.mark.parametrize(
    ("wounds", "returned"), [(0, 0), (3, 3), (8, 3), (11, 5), (16, 5), (24, 10), (31, 10)]
)
def test_payback_returns_damage_by_the_level_that_the_hit_leaves_it_in(wounds, returned):
    assert shot_at("Payback", wounds).attack("Gun", "x", 5).A.damage == returned


@pytest.mark.entry("Payback")
def test_it_waits_until_the_action_is_over():
    s = Skirmish(
        A=at("F2", gunner(gun={"blast": 1}, tier="grunt"), damage=31),
        x=boss("Payback", 16),
        y=at("A2", grunt()),
    )
    s.attack("Gun", "x", 5)
    assert [event.unit for event in s.happened(Damaged)] == ["x", "y", "A"]


@pytest.mark.entry("Payback", "Bullet Hell")
def test_it_answers_only_offensive_actions():
    s = Skirmish(y=at("J9", grunt()), A=boss("Bullet Hell", 8, "D2"), x=boss("Payback", 16))
    s.act("Boost", 3, to="K9")
    assert (s.x.damage, s.A.damage) == (16 + 5, 8)


def striker(wounds):
    return Skirmish(x=boss("Hypersonic Striker", wounds, "E2"), A=at("F2", gunner(tier="grunt")))


@pytest.mark.entry("Hypersonic Striker")
@pytest.mark.parametrize(
    ("wounds", "reasons"),
    [
        (0, ["cannot back away to attack", "cannot Move that far", "cannot Move that far"]),
        (8, [None, "cannot Move that far", "cannot Move that far"]),
        (16, [None, None, "cannot Move that far"]),
        (24, [None, None, None]),
    ],
)
def test_hypersonic_striker_attacks_going_backwards_and_further_each_level(wounds, reasons):
    s = striker(wounds)
    assert [s.why_not("Attack", "Gun", "A", to=to) for to in ("D2", "C2", "B2")] == reasons
    assert s.why_not("Attack", "Gun", "A", to="A2") == "cannot Move that far"


@pytest.mark.entry("Hypersonic Striker", "Blurred")
@pytest.mark.parametrize(
    ("wounds", "to", "dice", "energy"),
    [
        (0, "E3", 0, 6),
        (8, None, 0, 6),
        (8, "D2", 1, 6),
        (16, "C2", 1, 5),
        (24, "D2", 1, 6),
        (24, "B2", 2, 5),
    ],
)
def test_moving_gives_it_advantages_and_its_enemies_disadvantages(wounds, to, dice, energy):
    s = striker(wounds)
    assert s.forecast("Gun", "A", to=to).numbers.advantage == dice
    s.attack("Gun", "A", *[1] * dice, 6, to=to).attack("Gun", "x", *[9] * dice, 2)
    assert (s.A.damage, s.x.damage, s.x.energy) == (6, wounds + 2, energy)


@pytest.mark.entry("Hypersonic Striker", "Blurred")
def test_the_blur_ends_as_its_next_turn_begins():
    s = striker(8).act("Boost", to="D2").wait().attack("Gun", "A", 1)
    assert s.attack("Gun", "x", 2).x.damage == 8 + 3


@pytest.mark.entry("Hypersonic Striker", "Blurred")
@pytest.mark.parametrize(("to", "advantage"), [("D2", -1), (None, 0)])
def test_a_move_made_in_level_one_counts_once_a_hit_wakes_it(to, advantage):
    shooter = gunner(tier="grunt")
    s = Skirmish(x=boss("Hypersonic Striker", 7, "C2"), A=at("F2", shooter), B=at("F4", shooter))
    s.act("Boost", to="C3").wait(2).attack("Gun", "A", 1, to=to).attack("Gun", "x", 1)
    assert s.forecast("Gun", "x").numbers.advantage == advantage


@pytest.mark.entry("Hypersonic Striker", "Blurred")
def test_healing_out_of_level_four_leaves_one_disadvantage():
    s = striker(24).act("Micromanage", 3, "5+0", to="B2")
    assert (s.x.level, s.forecast("Gun", "x").numbers.advantage) == (3, -1)


@pytest.mark.entry("Nanoskin Shell", "Bloodlust")
def test_a_rival_with_a_boss_archetype_has_its_levels_and_is_still_maimed():
    rival = gunner(tier="rival", archetypes=["Nanoskin Shell"])
    s = Skirmish(A=at("F2", gunner()), x=at("B2", rival)).attack("Gun", "x", 10)
    assert (s.x.damage, len(s.x.maimed), s.x.genre) == (8, 1, 2)
