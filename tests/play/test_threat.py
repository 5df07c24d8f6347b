from random import Random

import pytest
from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.data.library import find_unit, shipped_units
from ggg_tui.play import rating, threat
from ggg_tui.play.match import DRAW
from ggg_tui.play.simulation import BattleResult
from tests.content import CONTENT

GRUNT, BOSS = find_unit(CONTENT, "Bravery"), find_unit(CONTENT, "Maxwell")
OWN = evolve(GRUNT, name="Own")


@pytest.fixture(autouse=True)
def few_battles(monkeypatch):
    monkeypatch.setattr(rating, "BATTLES", 2)


def test_every_shipped_unit_has_a_measured_rating():
    assert [
        name
        for name, sheet in shipped_units(CONTENT).items()
        if not threat.measured_rating(CONTENT, sheet)
    ] == []


def test_an_edited_unit_does_not_inherit_its_namesakes_rating():
    assert threat.measured_rating(CONTENT, evolve(GRUNT, gear=GRUNT.gear[:-1])) is None


def test_a_guess_grows_with_the_tier_and_the_arc():
    assert threat.rating(CONTENT, evolve(BOSS, name="Own")) > threat.rating(CONTENT, OWN)
    assert threat.rating(CONTENT, evolve(OWN, arc=6)) == pytest.approx(
        2 * threat.rating(CONTENT, OWN)
    )


def test_equal_sides_are_even_and_the_two_chances_add_up():
    assert threat.win_chance(3, 3, 2) == pytest.approx(0.5)
    assert (threat.win_chance(1, 2, 2), threat.win_chance(2, 1, 2)) == pytest.approx((0.2, 0.8))


@pytest.mark.parametrize(
    ("winners", "expected"),
    [
        # With k = 2, four wins in five mean r² / (r² + 1) = 0.8.
        (["squad"] * 4 + ["enemy"], 2),
        (["enemy"] * 4 + ["squad"], 0.5),
        ([DRAW], 1),
        (["squad"], threat.MAX_RATING),
    ],
)
def test_a_rating_is_the_one_that_explains_the_results(winners, expected):
    results = [
        (rating.RatingBattle(CONTENT, (OWN,), (GRUNT,), 0), BattleResult(0, winner))
        for winner in winners
    ]
    assert rating.refit(OWN, results, {GRUNT: 1}, 2) == pytest.approx(expected, rel=0.03)


def test_a_bout_has_the_unit_on_one_side_only():
    ratings = {
        each: threat.rating(CONTENT, each) for each in (*shipped_units(CONTENT).values(), OWN)
    }
    for seed in range(20):
        bout = rating.random_battle(CONTENT, Random(seed), OWN, ratings, seed)
        assert (bout.ours.count(OWN), bout.theirs.count(OWN)) == (1, 0)


def test_a_measured_rating_is_remembered():
    assert threat.measured_rating(CONTENT, OWN) is None
    value = rating.rate(CONTENT, OWN, jobs=1)
    assert threat.MIN_RATING <= value <= threat.MAX_RATING
    assert threat.measured_rating(CONTENT, OWN) == threat.rating(CONTENT, OWN) == value


@pytest.mark.parametrize("junk", ["{", "[]", '{"ratings": 3}', '{"ratings": {"a": "b"}}'])
def test_a_damaged_store_counts_as_empty(home, junk):
    home.mkdir()
    (home / "threat.json").write_text(junk)
    assert threat.measured_rating(CONTENT, OWN) is None


def test_a_store_that_cannot_be_written_is_reported(home):
    home.write_text("a file where the folder should be")
    with pytest.raises(InputError, match=r"threat\.json"):
        rating.rate(CONTENT, OWN, jobs=1)
