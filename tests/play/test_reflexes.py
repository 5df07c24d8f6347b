from fractions import Fraction

from ggg_tui.play.reflex_settings import DEFENSES, POWERS, Reflex, reflex_for
from ggg_tui.play.reflexes import answer_by_reflex, predict, reactions_of
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.windows import Reaction, Timing
from tests.skirmish import Skirmish, armed, at, gunner, mecha, order


def answer(die, defender, settings=None, **state):
    """What a person's reflexes say when a Beam that rolled `die` is about to land."""
    s = Skirmish(
        x=at("B2", armed("Beam", penetrating=3, sheet={"tier": "grunt"})),
        A=at("D2", defender, **state),
    )
    s.referee.answer(order("Attack", "Gun", "A"))
    s.referee.answer((die,))
    assert isinstance(s.referee.request, Reaction)
    return answer_by_reflex(s.referee.request, s.battle, settings or {})


SHIELDED = mecha(torso=["Gravagne Field"])


def test_an_active_defense_fires_by_itself():
    assert answer(10, SHIELDED, genre=0) == "A/Gravagne Field"


def test_it_can_be_set_to_ask_or_never():
    assert answer(10, SHIELDED, {"Gravagne Field": Reflex.ASK}, genre=0) is None
    assert answer(10, SHIELDED, {"Gravagne Field": Reflex.NEVER}, genre=0) == PASS


def test_a_power_asks_only_when_a_level_hangs_on_it():
    # Surplus 4 + 7 Penetration - 4 Armor = 7, or 5 with the surplus halved.
    guarded = mecha(powers=["Impregnable Defense"])
    quiet = {"Mid-Scene Upgrade": Reflex.NEVER}
    assert answer(10, guarded, quiet, damage=0) == PASS
    assert answer(10, guarded, quiet, damage=2) is None


def test_escape_is_offered_only_against_a_killing_blow():
    quiet = {"Mid-Scene Upgrade": Reflex.NEVER}
    assert answer(10, mecha(), quiet, damage=20) == PASS
    assert answer(10, mecha(), quiet, damage=28) is None


def test_each_reaction_is_listed_with_its_kind():
    s = Skirmish(A=at("B2", SHIELDED), x=at("D2", mecha(head=["ECS"])))
    found = reactions_of(s.battle, "player")
    assert (found["Gravagne Field"], found["Try Again"]) == (DEFENSES, POWERS)
    assert "ECS" not in found


def test_a_seats_setting_comes_before_a_habit_and_a_name_before_a_kind():
    seat, habits = {"Try Again": "ask"}, {"try again": "never", "Mid-Scene": "ask", POWERS: "never"}
    assert reflex_for("Try Again", POWERS, seat, habits) is Reflex.ASK
    assert reflex_for("Try Again", POWERS, {}, habits) is Reflex.NEVER
    assert reflex_for("Mid-Scene", POWERS, seat, habits) is Reflex.ASK
    assert reflex_for("Not so Fast", POWERS, seat, habits) is Reflex.NEVER
    assert reflex_for("ECS", DEFENSES, seat, habits) is Reflex.AUTO


def rolled_against(defender, weapon, *dice, **state):
    """An enemy has rolled against A, and B may still answer with Not so Fast."""
    s = Skirmish(x=at("B2", weapon), A=at("F2", defender, genre=0, **state), B=at("M8", mecha()))
    s.referee.answer(order("Attack", next(iter(s.battle.kit(s.x).weapons)), "A"))
    s.referee.answer(dice)
    assert s.referee.request.moment.timing is Timing.ROLLED
    return s


def test_passing_counts_the_defense_that_will_then_be_used_by_itself():
    s = rolled_against(mecha(head=["ECS"]), gunner(tier="grunt"), 9)
    passing = predict(s.referee.request, None, s.battle)
    # ECS adds a d10 to Evasion, and the Beam hit by 9.
    assert passing.outlook["A"].chances() == {0: Fraction(2, 10)} | dict.fromkeys(
        range(1, 9), Fraction(1, 10)
    )
    assert passing.automatic["A"] == "ECS"
    never = predict(s.referee.request, None, s.battle, {"ECS": Reflex.NEVER})
    assert (never.outlook["A"].chances(), never.automatic) == ({9: 1}, {})


def test_nobody_is_asked_about_a_level_that_an_automatic_defense_will_save():
    def asked(defender):
        s = rolled_against(defender, gunner(tier="grunt"), 9)
        return answer_by_reflex(s.referee.request, s.battle) is None

    assert (asked(mecha()), asked(SHIELDED)) == (True, False)


def test_passing_counts_the_damage_dice_that_are_still_to_be_rolled():
    s = rolled_against(mecha(), mecha(tier="grunt", arms=["Bombardment"]), 10, 10)
    spread = predict(s.referee.request, None, s.battle).outlook["A"]
    assert (spread.most - spread.least, len(spread.ways)) == (9, 10)


def test_a_reroll_counts_the_same_defense_so_that_the_two_can_be_compared():
    s = rolled_against(SHIELDED, gunner(tier="grunt"), 10)
    reaction = s.referee.request
    (reroll,) = reaction.legal
    # The lower of two dice, less 5 Armor.
    lower = {die - 5: Fraction(21 - 2 * die, 100) for die in range(6, 11)}
    assert predict(reaction, reroll, s.battle).outlook["A"].chances() == lower | {0: Fraction(3, 4)}
    assert predict(reaction, None, s.battle).outlook["A"].chances() == {5: 1}
