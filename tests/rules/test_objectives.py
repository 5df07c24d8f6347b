import pytest

from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Ending, Fate, Outcome
from tests.missions import mission, task
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

MET, FAILED = (
    Outcome(Side.SQUAD, Ending.OBJECTIVE_MET),
    Outcome(Side.ENEMY, Ending.OBJECTIVE_FAILED),
)
ALLY = {"allied": True}


def raid(*objectives, x=None, damage=31, **keys):
    """A has a shot at x, and y keeps the battle from being a rout."""
    return Skirmish(
        mission=mission(*objectives, **keys),
        A=at("B2", gunner()),
        x=at("D2", x or grunt(), damage=damage),
        y=at("H8", grunt()),
    )


def guard(*objectives, damage=0):
    """x has a shot at the ally C."""
    return Skirmish(
        mission=mission(*objectives, C=ALLY),
        x=at("F2", gunner()),
        C=at("C2", grunt(), damage=damage),
        A=at("B6", mecha()),
    )


def test_destroy_is_met_when_all_that_it_names_are_out():
    assert raid(task("destroy", "x")).attack("Gun", "x", 5).state.outcome == MET
    assert raid(task("destroy", "x y")).attack("Gun", "x", 5).state.outcome is None


def test_destroy_fails_when_its_target_flees():
    s = raid(task("destroy", "x"), x=mecha()).attack("Gun", "x", 5, "x/Live Another Day")
    assert s.state.outcome == FAILED


def test_a_deadline_is_the_end_of_its_round():
    s = raid(task("destroy", "x", rounds=2)).wait(5)
    assert s.state.outcome is None
    assert s.wait().state.outcome == FAILED


def test_the_enemys_leader_does_not_end_a_battle_that_has_an_objective():
    s = raid(task("reach", at="M2"))
    s.x.leader = True
    assert s.attack("Gun", "x", 5).state.outcome is None


def test_defend_is_met_as_its_last_round_ends():
    s = guard(task("defend", "C", rounds=2)).wait(5)
    assert s.state.outcome is None
    assert s.wait().state.outcome == MET


@pytest.mark.parametrize(
    "objective",
    [task("defend", "C", rounds=2), task("escort", "C", "A2"), task("protect", "C")],
    ids=lambda objective: objective.task,
)
def test_an_objective_fails_with_the_ally_that_it_names(objective):
    assert guard(objective, damage=31).attack("Gun", "C", 5).state.outcome == FAILED


def test_a_line_is_lost_only_when_a_round_ends_with_an_enemy_on_it():
    s = guard(task("defend", at="E2", rounds=1)).act("Boost", to="E2").wait()
    assert s.state.outcome is None
    assert s.wait().state.outcome == FAILED


@pytest.mark.parametrize(("to", "outcome"), [("A2", MET), ("B2", None)])
def test_escort_is_met_when_the_ally_arrives(to, outcome):
    assert guard(task("escort", "C", "A2")).wait().act("Boost", to=to).state.outcome == outcome


def test_reach_takes_one_of_the_squad_and_no_ally():
    s = guard(task("reach", at="B4")).wait().act("Boost", to="B4")
    assert s.state.outcome is None
    assert s.act("Boost", to="B4").state.outcome == MET


def test_reach_fails_at_its_deadline():
    assert guard(task("reach", at="B4", rounds=1)).wait(3).state.outcome == FAILED


LEGS = task("maim", "x", area=Area.LEGS)


@pytest.mark.parametrize(("area", "outcome"), [("legs", MET), ("arms", None)])
def test_maim_wants_its_own_area(area, outcome):
    assert raid(LEGS, damage=7).attack("Gun", "x", 4, area).state.outcome == outcome


@pytest.mark.parametrize(("spare", "outcome"), [("yes", MET), ("no", FAILED)])
def test_a_prize_may_be_taken_whole_but_not_wrecked(spare, outcome):
    assert raid(LEGS).attack("Gun", "x", 6, spare, action="Suppress").state.outcome == outcome


@pytest.mark.parametrize(("die", "outcome"), [(5, MET), (4, None)])
def test_draw_fire_needs_both_its_damage_and_its_rounds(die, outcome):
    s = raid(task("draw fire", rounds=1, damage=5), damage=0).attack("Gun", "x", die)
    assert s.state.outcome is None
    assert s.wait(2).state.outcome == outcome


def getaway(**keys):
    return Skirmish(
        mission=mission(task("destroy", "x"), task("escape", at="A1 A2", **keys)),
        B=at("A1", mecha()),
        A=at("B2", gunner()),
        x=at("D2", grunt(), damage=31),
        y=at("H8", grunt()),
    )


def test_the_way_out_opens_with_the_last_other_objective_and_waits_for_everyone():
    s = getaway().wait()
    assert s.B.fate is None
    s.attack("Gun", "x", 5)
    assert (s.B.fate, s.state.outcome) == (Fate.RETREATED, None)
    assert s.wait().act("Boost", to="A2").state.outcome == MET


def test_an_escape_fails_at_its_deadline():
    assert getaway(rounds=1).wait().attack("Gun", "x", 5).wait().state.outcome == FAILED


def test_an_escape_fails_if_nobody_gets_out():
    s = Skirmish(
        mission=mission(task("escape", at="A1")),
        x=at("F2", gunner()),
        A=at("C2", grunt(), damage=31),
    )
    assert s.attack("Gun", "A", 5).state.outcome == FAILED


def test_a_side_objective_neither_wins_nor_loses():
    s = raid(task("destroy", "x", optional=True), task("reach", at="M2", rounds=1, optional=True))
    s.attack("Gun", "x", 5).wait()
    assert (s.state.met, s.state.failed, s.state.outcome) == ((0,), (1,), None)


def test_a_rout_meets_the_main_objectives_and_those_that_only_had_to_last():
    extras = task("protect", optional=True), task("reach", at="M2", optional=True)
    s = Skirmish(
        mission=mission(task("reach", at="M2"), *extras),
        A=at("B2", gunner()),
        x=at("D2", grunt(), damage=31),
    ).attack("Gun", "x", 5)
    assert (s.state.outcome, s.state.met) == (Outcome(Side.SQUAD, Ending.ROUT), (0, 1))


def test_an_ally_does_not_keep_the_squad_in_the_battle():
    s = Skirmish(
        mission=mission(C=ALLY),
        x=at("F2", gunner()),
        A=at("C2", grunt(), damage=31),
        C=at("B6", mecha()),
    )
    assert s.attack("Gun", "A", 5).state.outcome == Outcome(Side.ENEMY, Ending.ROUT)


def test_the_time_limit_loses_the_battle_as_its_round_ends():
    s = raid(time_limit=2).wait(5)
    assert s.state.outcome is None
    assert s.wait().state.outcome == Outcome(Side.ENEMY, Ending.OUT_OF_TIME)


def test_a_defence_that_ends_with_the_time_limit_is_won():
    assert raid(task("defend", rounds=1), time_limit=1).wait(3).state.outcome == MET
