import pytest

from ggg_tui.rules.events import Arrived, HazardCame
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.setup import Cue, Hazard, Side
from ggg_tui.rules.state import Ending, Fate, Outcome
from tests.missions import mission, zones
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def awaiting(cue, zone="H8", x=None, leader=False):
    return Skirmish(
        mission=mission(x={"leader": leader}, y={"cue": cue, "leader": leader}),
        A=at("B2", gunner()),
        x=at("D2", x or grunt(), damage=31),
        y=at(zone, grunt()),
    )


def test_reinforcements_come_as_their_round_begins_and_initiative_is_rolled_again():
    s = awaiting(Cue(round=2)).wait()
    assert s.y.fate is Fate.AWAITED
    s.act("Micromanage", 1, 2, 5, 9)
    assert (s.y.fate, s.state.round, s.state.initiative) == (None, 2, ("y", "x", "A"))


def test_an_arrival_gives_way_to_an_enemy_in_its_zone():
    s = awaiting(Cue(round=2), "B2").wait().act("Micromanage", 1, 2, 5, 9)
    assert s.y.zone.distance(s.A.zone) == 1


def test_a_side_is_not_routed_while_reinforcements_are_due():
    s = awaiting(Cue(round=3)).attack("Gun", "x", 5)
    assert (s.x.fate, s.state.outcome) == (Fate.DESTROYED, None)


def test_a_stage_steps_out_where_the_last_fell_and_only_the_last_leader_ends_it():
    s = awaiting(Cue(after="x"), leader=True).attack("Gun", "x", 5)
    assert (s.happened(Arrived), s.turn.unit.id) == ([Arrived("y", Zone.parse("D2"))], "y")
    s.y.damage = 31
    s.act("Micromanage", 1, 9, 1)  # As the next Round begins, both roll Initiative again.
    assert s.state.initiative[:2] == ("A", "y")
    s.attack("Gun", "y", 5)
    assert s.state.outcome == Outcome(Side.SQUAD, Ending.LEADER_FELL)


def test_no_stage_follows_one_that_flees():
    s = awaiting(Cue(after="x"), x=mecha()).attack("Gun", "x", 5, "x/Live Another Day")
    assert (s.y.fate, s.state.outcome) == (Fate.AWAITED, Outcome(Side.SQUAD, Ending.ROUT))


def hazardous(**keys):
    hazard = Hazard(zones("B2"), 2, **keys)
    return Skirmish(mission=mission(hazards=(hazard,)), A=at("B2", grunt()), x=at("H8", grunt()))


def test_a_hazard_hurts_from_its_round_on():
    s = hazardous().wait(2).act("Micromanage", 1, 10)
    assert s.A.damage == 5
    s.wait()
    assert (len(s.state.patches), len(s.happened(HazardCame))) == (1, 1)


@pytest.mark.parametrize(("round", "on"), [(1, False), (2, True), (3, False), (4, True)])
def test_a_recurring_hazard_comes_and_goes(round, on):
    s = hazardous(every=2, terrain=Terrain.DIFFICULT).wait(2 * (round - 1))
    assert [patch.name for patch in s.state.patches] == [Terrain.DIFFICULT] * on
