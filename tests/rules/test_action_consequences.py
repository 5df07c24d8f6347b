"""What an Action states of its own purpose. A `gunner`'s Gun deals its die to a Dynamic."""

import pytest

from ggg_tui.rules.consequence_kinds import When
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.state import Effect
from ggg_tui.rules.turn import Grant, Turn
from tests.rules.test_consequences import stated
from tests.rulesets import test_hit_locations as locations
from tests.rulesets import test_supermoves as supermoves
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order


def effects(found):
    return {(each.unit, each.effect): pytest.approx(each.chance) for each in found.side_effects}


def granted(s, grant, *parts, **keys):
    return Consequences(Turn(s.turn.seat, s.battle, s.A, grant).judge(order(*parts, **keys)))


@pytest.mark.parametrize(("damage", "sure"), [(0, True), (28, False)])
def test_a_duel_and_an_assist_need_the_target_to_survive(damage, sure):
    s = Skirmish(
        A=at("B2", gunner("Melee")), B=at("B3", mecha()), x=at("B2", mecha(), damage=damage)
    )
    engage = stated(s, "Engage", "Gun", "x")
    assist = stated(s, "Assist", "Gun", "x", dials={"ally": "B"})
    assert effects(engage) == {("A", "a Duel with x"): 1 - engage.forecasts[0].destroy}
    assert effects(assist) == {("B", "Assisted"): 1 - assist.forecasts[0].destroy}
    assert (engage.side_effects[0].chance == 1) == sure


def test_get_over_here_states_its_pull():
    s = Skirmish(
        A=at("B2", gunner("Melee", powers=["Get Over Here"]), genre=1), x=at("C2", mecha())
    )
    s.play(next(each.id for each in s.turn.options if each.name == "Get Over Here"))
    (pull,) = (each for each in stated(s, "Engage", "Gun", "x").side_effects if each.zone)
    assert (pull.unit, pull.zone, pull.chance) == ("x", s.A.zone, 1)


def test_a_micromanage_states_its_repairs_and_the_energy_instead():
    s = Skirmish(A=at("B2", mecha(), damage=12, energy=1, genre=1), x=at("H2", grunt()))
    found = stated(s, "Micromanage")
    # With Systems 1, a 4 reaches one multiple of 5 and a 9 reaches two.
    assert [ways for _, ways in found.harms[0].damage.ways] == [2, 5, 3]
    assert effects(found) == {("A", "regains up to 2 Energy instead"): 0.7}
    assert s.act("Micromanage", 9, "10+0").A.damage == 12 + found.harms[0].damage.least


def test_a_crew_member_micromanages_with_their_own_systems():
    s = Skirmish(A=at("B2", mecha(), damage=12, genre=3), x=at("H2", grunt()))
    (mended,) = granted(s, Grant("Crew", crew=True, systems=0), "Micromanage").harms
    assert [ways for _, ways in mended.damage.ways] == [1, 5, 4]


def test_no_repairs_are_stated_for_a_mangled_unit():
    s = Skirmish(A=at("B2", mecha(), damage=12), x=at("H2", grunt()))
    s.A.gain(Effect("Mangled"))
    assert stated(s, "Micromanage").harms == []


def test_support_upgrades_state_what_they_restore():
    s = Skirmish(
        A=at("B2", mecha(legs=["Jury Rig", "Resupply"]), genre=1),
        B=at("B3", mecha(), damage=9, energy=5),
        x=at("H2", grunt()),
    )
    (mended,) = stated(s, "Jury Rig", target="B").harms
    assert (mended.unit, mended.damage.least, mended.damage.most) == ("B", -9, -2)
    assert effects(stated(s, "Resupply", target="B")) == {("B", "regains up to 1 Energy"): 1}


def test_a_call_states_each_condition_that_it_inflicts():
    s = Skirmish(A=at("B2", mecha()), x=at("H2", grunt()))
    s.A.gain(Effect("Memetic Projection"))
    found = stated(s, "Memetic Projection", target="x")
    s.act("Memetic Projection", target="x")
    assert len(found.side_effects) == 5
    assert all(s.x.effect(each.effect) and each.hinders for each in found.side_effects)


@pytest.mark.parametrize(
    ("grant", "answered"),
    [(Grant("Delaying"), True), (Grant("Duel"), False), (Grant("Crew", crew=True), False)],
)
def test_a_held_action_answers_only_the_action_of_a_turn(grant, answered):
    s = Skirmish(x=at("D2", gunner(tier="grunt")), A=at("B2", gunner()))
    s.act("Delay", target="A", dials={"held": "Attack"})
    assert bool(granted(s, grant, "Maneuver").responses) == answered


@pytest.mark.parametrize("shields", [1, 6])
def test_a_free_action_meets_the_shields_that_recoil_has_left(shields):
    s = Skirmish(
        A=at("B2", mecha(), duel="x", effects=(Effect("Shields", amount=shields),)),
        x=at("B2", gunner("Melee", tier="grunt"), duel="A"),
        y=at("C2", grunt()),
    )
    (reply,) = stated(s, "Attack", "Slam", "y").responses
    s.attack("Slam", "y", 10)
    assert s.y.damage > 1
    before = s.A.damage
    assert s.attack("Gun", "A", 10, 10).A.damage - before == reply.most_back


def test_a_duels_free_action_gives_none_back():
    s = Skirmish(A=at("B2", gunner(), duel="x"), x=at("B2", grunt(), duel="A"), y=at("D2", grunt()))
    assert granted(s, Grant("Duel"), "Attack", "Gun", "y").free_action == ""


@pytest.mark.parametrize(("energy", "paid", "ends"), [(0, 0, True), (2, 1, True), (3, 2, False)])
def test_three_times_faster_takes_what_the_shot_leaves_and_may_end(energy, paid, ends):
    sheet = gunner("Ballistic", core=["Three Times Faster"], legs=["Incinerator"])
    s = Skirmish(A=at("B2", sheet), x=at("C2", mecha()))
    s.play("A/Three Times Faster/on").A.energy = energy
    found = stated(s, "Attack", "Incinerator" if energy else "Gun", "x")  # It costs 1 Energy.
    assert sum(each.amount for each in found.costs if each.when is When.TURN_END) == paid
    assert (("A", "ends for lack of Energy") in effects(found)) == ends


def test_a_fire_from_a_held_attack_burns_its_user_only_later():
    s = Skirmish(A=at("B2", mecha(arms=["Incinerator"])), x=at("C2", grunt()))

    def burns():
        return [
            each.when
            for each in stated(s, "Attack", "Incinerator", "x").harms
            if each.unit == "A" and each.when is not When.ATTACK
        ]

    assert burns() == [When.TURN_END]
    s.act("Delay", target="x", dials={"held": "Attack"}).act("Maneuver")
    assert burns() == [When.LATER]


@pytest.mark.parametrize(
    ("action", "condition", "dials"),
    [("Hold", "Held", {}), ("Restrict", "Restricted", {}), ("Stun", "Stunned", {"area": "Arms"})],
)
def test_a_useful_action_states_its_condition(action, condition, dials):
    found = stated(locations.useful("C2"), action, target="x", dials=dials)
    assert effects(found) == {("x", condition): 0.7}  # A 4 or more, with Systems 1.


def test_burn_hinders():
    s = locations.facing(locations.built(arms=["Burn"]))
    (burn,) = stated(s, "Attack", "Gun", "x").side_effects
    assert (burn.unit, burn.effect, burn.hinders) == ("x", "Burning", True)


def test_a_support_supermove_states_its_repairs_and_benefits():
    hero = supermoves.hero(supermoves.aid("HitUp", power=2))
    s = supermoves.battle(A=hero, B=supermoves.wing("B4", damage=7), x=supermoves.foe())
    found = stated(s, "Nova", target="B")
    assert [(each.unit, each.damage.most) for each in found.harms] == [("B", -6)]
    assert effects(found) == {("B", "HitUp"): 1}


def test_a_suppress_keeps_back_the_smaller_half():
    s = Skirmish(A=at("B2", gunner()), x=at("D2", mecha()))
    (shot,) = stated(s, "Suppress", "Gun", "x").forecasts
    assert (shot.odds.damage.mean, shot.withheld.mean) == (3, 2.5)  # Of a d10.
    assert stated(s, "Attack", "Gun", "x").forecasts[0].withheld.most == 0
