from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import RoundBegan, TurnBegan
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.state import Phase
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order


def test_turns_follow_initiative_and_tension_rises_each_round():
    s = Skirmish(x=at("H2", grunt()), A=at("B2", grunt()), y=at("H4", grunt())).wait(6)
    assert "".join(event.unit for event in s.happened(TurnBegan)) == "xAyxAyx"
    assert s.happened(RoundBegan) == [RoundBegan(1, 1), RoundBegan(2, 2), RoundBegan(3, 3)]


def test_tension_is_added_to_attacks():
    s = Skirmish(A=at("B2", gunner()), x=at("D2", grunt())).wait(6)
    assert s.attack("Gun", "x", 2).x.damage == 5  # 2 + 8 + Tension 4 - 9.


def test_tension_is_not_added_to_other_tests():
    s = Skirmish(tension=9, A=at("B2", grunt(), damage=5), x=at("D2", grunt()))
    assert s.act("Micromanage", 4).A.damage == 5


def test_an_order_ends_the_beginning_phase_and_a_setup_power_does_not():
    s = Skirmish(A=at("B2", gunner(powers=["Target Lock"])), x=at("D2", grunt()))
    s.play("A/Target Lock")
    assert (s.state.phase, s.state.actor.id) == (Phase.BEGINNING, "A")
    s.referee.answer(order("Attack", "Gun", "x"))
    assert s.state.phase is Phase.ACTION


def test_the_end_phase_follows_the_action():
    s = Skirmish({"C2": "^"}, A=at("B2", grunt()), x=at("H2", grunt()))
    s.referee.answer(order("Boost", to="C2"))
    assert (s.state.phase, s.referee.request.cause) == (Phase.END, "Extreme Terrain")


def test_a_fallen_unit_takes_no_turn():
    s = Skirmish(A=at("B2", gunner()), x=at("D2", grunt(), damage=31), y=at("H2", grunt()))
    assert s.attack("Gun", "x", 1).turn.unit.id == "y"


def test_what_a_fallen_unit_did_for_a_round_still_ends_on_time():
    s = Skirmish(
        A=at("B2", mecha(powers=["The Weakest Link"]), genre=2),
        B=at("B4", gunner()),
        x=at("D4", grunt()),
    )
    s.play("A/The Weakest Link/x", "A/Live Another Day")
    s.attack("Gun", "x", 1).wait().attack("Gun", "x", 1)
    assert s.x.damage == (1 + 2) + (1 + 1)  # Half Armor first; then only Tension 2.


def test_a_copy_of_the_state_at_a_checkpoint_plays_on_alike():
    s = Skirmish(A=at("B2", gunner()), x=at("D2", gunner())).attack("Gun", "x", 9)
    assert s.referee.at_checkpoint
    twin = Referee(Battle(s.battle.setup, s.battle.rulebook, s.state.copy()))
    for referee in s.referee, twin:
        referee.answer(order("Maneuver", to="E2"))
        assert not referee.at_checkpoint
        referee.roll(seed=7)
    assert twin.battle.state == s.state
    assert s.x.effect("Maneuvering")
