"""Each Boss Archetype's behaviour, on both sides of the Level at which it changes."""

import pytest

from ggg_tui.gm.behaviours.bosses import BOSS_BEHAVIOURS
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.sheet import Kind
from ggg_tui.rules.state import Effect
from tests.content import CONTENT
from tests.gm.choices import choice, decision, next_order, range_from, shot_at, sturdy
from tests.skirmish import Skirmish, armed, at, grunt, gunner, mecha

GUN = gunner(tier="grunt")
HEAVY = gunner(bonus={"penetration": 2})
RESOLVE = "Show me your Resolve"


def boss(archetype, level, kind="Beam", sheet=None, dent=0, **state):
    """In E5, `dent` Damage into that Level."""
    made = sturdy(gunner(kind, tier="boss", archetypes=[archetype], **sheet or {}))
    state = {"genre": 0, "damage": 8 * (level - 1) + dent, "deepest": level - 1} | state
    return at("E5", made, **state)


def braces(archetype, level, foe=HEAVY, **state):
    x = boss(archetype, level, sheet={"powers": [RESOLVE]}, genre=2, **state)
    return choice(Skirmish(x=x, A=at("H5", foe))) == f"x/{RESOLVE}"


def test_every_archetype_has_a_behaviour():
    assert set(BOSS_BEHAVIOURS) == set(CONTENT.named(Kind.BOSS_ARCHETYPE))


@pytest.mark.parametrize(("level", "action"), [(1, "Attack"), (2, "Engage")])
def test_bloodlust_duels_a_swordsman_once_awake(level, action):
    s = Skirmish(x=boss("Bloodlust", level), A=at("F5", gunner("Melee", tier="grunt")))
    assert choice(s).action == action


@pytest.mark.parametrize(("kind", "target"), [("Beam", "A"), ("Missile", "B")])
def test_adaptive_field_goes_for_whoever_carries_its_open_type(kind, target):
    missiles = gunner("Missile", tier="grunt")
    s = Skirmish(x=boss(f"Adaptive Field ({kind})", 2), A=at("H4", GUN), B=at("H6", missiles))
    assert choice(s).target == target


@pytest.mark.parametrize(
    ("level", "kind", "changes"), [(3, "Beam", False), (4, "Beam", True), (4, "Melee", False)]
)
def test_adaptive_field_closes_a_feared_type_in_its_last_level(level, kind, changes):
    s = Skirmish(x=boss(f"Adaptive Field ({kind})", level), A=at("H5", GUN))
    assert str(choice(s)).startswith("x/Adaptive Field/") is changes


@pytest.mark.parametrize(
    ("level", "damage", "eats"), [(1, 30, False), (2, 30, True), (3, 0, False)]
)
def test_all_become_one_eats_an_ally_that_is_in_its_last_level(level, damage, eats):
    x = boss("All Become One", level, dent=5)
    s = Skirmish(x=x, A=at("H5", GUN), y=at("E6", GUN, damage=damage))
    assert (choice(s) == "x/All Become One/y") is eats


@pytest.mark.parametrize(("level", "distance"), [(2, 7), (3, 5)])
def test_bullet_hell_gives_up_its_shot_for_the_storm_once_that_is_the_stronger(level, distance):
    s = Skirmish(x=boss("Bullet Hell", level, "Ballistic"), A=at("L5", GUN))
    assert range_from(s, "L5") == distance


@pytest.mark.parametrize(("level", "distance"), [(1, 2), (3, 1)])
def test_g_charge_field_draws_a_hurt_ally_in_once_awake(level, distance):
    s = Skirmish(x=boss("G-Charge Field", level), A=at("H5", GUN), y=at("E7", grunt(), damage=16))
    assert range_from(s, "E7") == distance


@pytest.mark.parametrize(
    ("level", "foe", "guards"), [(1, HEAVY, False), (2, HEAVY, True), (2, GUN, False)]
)
def test_juggernaut_braces_only_against_a_blow_that_would_take_a_level(level, foe, guards):
    assert braces("Juggernaut", level, foe) is guards


@pytest.mark.parametrize(("die", "answer"), [(7, PASS), (8, "x/Gravagne Field")])
def test_juggernaut_pays_to_keep_a_level_and_not_to_spare_a_dent(die, answer):
    x = boss("Juggernaut", 2, sheet={"torso": ["Gravagne Field"]}, energy=1)
    assert choice(shot_at(Skirmish(A=at("H5", GUN), x=x), die)) == answer


@pytest.mark.parametrize(("shell", "guards"), [(15, False), (2, True)])
def test_nanoskin_shell_braces_only_when_its_shell_is_worn(shell, guards):
    uses = {"Nanoskin Shell:buffer": shell, "Nanoskin Shell:grown": 3}
    assert braces("Nanoskin Shell", 4, uses=uses) is guards


@pytest.mark.parametrize(("level", "guards"), [(1, False), (2, False), (3, True)])
def test_payback_saves_its_guard_until_it_returns_a_hit_in_full(level, guards):
    assert braces("Payback", level) is guards


@pytest.mark.parametrize(("level", "moves"), [(1, False), (2, True), (3, True)])
def test_hypersonic_striker_never_stands_still_once_awake(level, moves):
    s = Skirmish(x=boss("Hypersonic Striker", level), A=at("H5", GUN))
    assert (choice(s).to is not None) is moves


@pytest.mark.parametrize(("level", "energy"), [(3, 0), (4, 1)])
def test_hypersonic_striker_burns_energy_in_its_last_level(level, energy):
    s = Skirmish(x=boss("Hypersonic Striker", level), A=at("H5", GUN))
    assert s.turn.judge(choice(s)).route.energy == energy


@pytest.mark.parametrize(("dent", "answer"), [(2, "x/Gravagne Field"), (4, PASS)])
def test_a_boss_takes_the_hit_that_wakes_its_next_level(dent, answer):
    x = boss("Bloodlust", 1, sheet={"torso": ["Gravagne Field"]}, dent=dent)
    assert choice(shot_at(Skirmish(A=at("H5", GUN), x=x), 5)) == answer


def bomber(**state):
    foes = {key: at(f"J{row}", armed("Beam", penetrating=1)) for row, key in enumerate("ABCD", 3)}
    return Skirmish(x=at("E5", mecha(tier="boss", other=["3G-Bomb"]), genre=0, **state), **foes)


def test_a_boss_announces_its_charge_and_fires_on_its_next_turn():
    s = bomber()
    made = decision(s)
    assert (made.answer.action, made.why) == ("Charge", "charging: it fires on its next Turn")
    shot = next_order(s.play(made.answer).wait(4))
    assert (shot.action, shot.weapon) == ("Attack", "3G-Bomb")


def test_a_boss_does_not_charge_a_bomb_that_would_destroy_it():
    assert choice(bomber(damage=28)).action != "Charge"


def test_a_power_that_would_eject_a_core_into_the_planned_blast_can_be_weighed():
    leeches = mecha(tier="boss", powers=["Die for Me!"], core=["G-Leeches"])
    hurt = {"damage": 31, "energy": 0, "effects": (Effect("Stealth Field"),)}
    cloaked = at("H5", mecha(core=["Stealth Field"]), **hurt)
    s = Skirmish(x=at("E5", leeches, genre=2), A=cloaked, B=at("H6", GUN), C=at("I5", GUN))
    assert next_order(s).weapon == "G-Leeches"
