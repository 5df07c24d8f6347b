import pytest

from ggg_tui.ui.kit.menu import Menu
from tests.monkey import OPENINGS, TOURS, Tally, sitting, visit
from tests.sweeps import in_soak

REPLAY = 10  # The seed whose opening is a replay.
# A seed for each opening. One that is listed twice has its second left to the soak.
SEEDS = [n if OPENINGS.index(each) == n else in_soak(n) for n, each in enumerate(OPENINGS)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slice_of_the_monkeys_soak(seed):
    tally = sitting(seed, keys=20)
    assert (tally.failures, tally.inputs["keys"]) == ([], 20)
    assert "ReviewPage" in tally.screens or seed != REPLAY


@pytest.mark.soak
def test_the_tours_lead_to_the_screens_that_chance_seldom_finds():
    tally = Tally()
    for tour in TOURS:
        for turn in range(len(tour.paths)):
            visit(tour, turn, 0, tally.inputs["keys"] + 1, tally)
    seldom = {"DraftOffer", "FilteredList", "HouseRules", "IntermissionScreen", "ListOf"}
    seldom |= {"MatchForm", "MemberScreen", "NotSaved", "PartyHangar", "Records", "Editor's Tuner"}
    seldom |= {"SkirmishChoice", "TestingForm", "TypedAnswer", "AwardScreen", "Editor's Form"}
    assert (tally.failures, seldom - {*tally.screens}) == ([], set())


def test_the_monkey_notices_a_crash(monkeypatch):
    monkeypatch.setattr(Menu, "choose", lambda *_: 1 / 0)
    (failure,) = sitting(len(OPENINGS) - 1).failures
    assert "ZeroDivisionError" in failure
