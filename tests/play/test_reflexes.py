from ggg_tui.play.habits import DEFENSES, POWERS, Reflex, reflex_for
from ggg_tui.play.reflexes import answer_by_reflex, settable
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.windows import Reaction
from tests.skirmish import Skirmish, armed, at, mecha, order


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
    found = settable(s.battle, "player")
    assert (found["Gravagne Field"], found["Try Again"]) == (DEFENSES, POWERS)
    assert "ECS" not in found


def test_a_seats_setting_comes_before_a_habit_and_a_name_before_a_kind():
    seat, habits = {"Try Again": "ask"}, {"try again": "never", "Mid-Scene": "ask", POWERS: "never"}
    assert reflex_for("Try Again", POWERS, seat, habits) is Reflex.ASK
    assert reflex_for("Try Again", POWERS, {}, habits) is Reflex.NEVER
    assert reflex_for("Mid-Scene", POWERS, seat, habits) is Reflex.ASK
    assert reflex_for("Not so Fast", POWERS, seat, habits) is Reflex.NEVER
    assert reflex_for("ECS", DEFENSES, seat, habits) is Reflex.AUTO
