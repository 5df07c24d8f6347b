"""The missions' answers win whatever the dice, and each tempting mistake is explained."""

from random import Random

import pytest

from ggg_tui.data.missions import missions
from ggg_tui.play.tutorial import MissionMatch
from ggg_tui.rules import referee
from ggg_tui.rules.events import Declared, Foiled
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.setup import Side
from tests.content import CONTENT

MISSIONS = dict(enumerate(missions(CONTENT), 1))
RIGHT = None  # The mission's own answer.


def played(number, *answers):
    """A mission after these answers."""
    match = MissionMatch(CONTENT, MISSIONS[number])
    match.run()
    for answer in answers:
        match.answer(next(match.step_answers()) if answer is RIGHT else answer)
        match.run()
    return match


def finished(match):
    """The match, played to its end by the mission's answers where they are legal."""
    while match.decision:
        match.answer(next(match.step_answers(), Order("Maneuver")))
        match.run()
    return match


def shot(weapon, target, action="Attack", to=None):
    return Order(action, to and Zone.parse(to), weapon, target)


def boost(to):
    return Order("Boost", Zone.parse(to))


@pytest.mark.parametrize("number", MISSIONS)
def test_the_answers_win_in_two_to_four_rounds_on_the_most_extreme_dice(number, monkeypatch):
    def faces(seed, rolled, request):
        actor = match.battle.state.actor if match else None
        die = dice(actor.side if actor else Side.ENEMY)
        return (min(die, request.sides),) * request.count

    monkeypatch.setattr(referee, "seeded_faces", faces)
    rng = Random(number)
    by_side = [{Side.SQUAD: ours, Side.ENEMY: theirs}.get for ours in (1, 10) for theirs in (1, 10)]
    for dice in (*by_side, *[lambda side: rng.choice((1, 10))] * 6):  # noqa: B007
        match = None
        match = played(number)
        assert finished(match).won
        assert 2 <= match.battle.state.round <= 4


@pytest.mark.parametrize(
    ("number", "answers", "words"),
    [
        (1, [RIGHT, shot("Rifle", "d1", to="D3")], "the Scout must be first"),
        (2, [Order("Maneuver")], "within 3 Zones of the Tower"),
        (2, [RIGHT, Order("Maneuver")], "a clear line to the Bus"),
        (2, [RIGHT, RIGHT, boost("C3")], "Zones marked !"),
        (2, [RIGHT, RIGHT, boost("D1")], "a clear line to the Bus"),
        (3, [RIGHT, "legs"], "still had its Howitzer"),
        (3, [RIGHT, RIGHT, RIGHT, "legs"], "still had its Rockets"),
        (3, [*[RIGHT] * 4, shot("Rifle", "w1")], "with its crew inside"),
        (3, [*[RIGHT] * 5, "head"], "still has its Legs"),
        (4, [shot("Lance", "g1")], "just enough Energy"),
        (4, [RIGHT, PASS, PASS], "a Counterattack"),
        (4, [*[RIGHT] * 4, PASS], "dodge it once"),
        (5, [shot("Vulcans", "b1"), shot("Vulcans", "b1"), shot("Railgun", "b1")], "Bomber got"),
        (5, [RIGHT, RIGHT, shot("Railgun", "b1")], "Bomber got"),
        (5, [*[RIGHT] * 3, shot("Vulcans", "w1", "Engage", "E2")], "only one of them"),
        (5, [*[RIGHT] * 5, shot("Railgun", "w1")], "fired into a Duel"),
        (6, [shot("Lux Cannon", "og")], "only up to Level 2"),
        (6, [RIGHT, shot("Rifle", "og")], "only up to Level 2"),
        (6, [shot("Vulcans", "og")], "must deal 30"),
    ],
)
def test_a_mistake_loses_and_is_explained(number, answers, words):
    match = finished(played(number, *answers))
    assert not match.won
    assert words in match.verdict


def test_the_enemy_declares_its_script_and_the_answers_foil_all_of_it():
    events = list(finished(played(2)).record.events())
    declared = [e.intent.order.weapon for e in events if isinstance(e, Declared)]
    assert list(filter(None, declared)) == ["Flak", "Cannon", "Cannon", "Shells"]
    foiled = [e.intent.order.weapon for e in events if isinstance(e, Foiled)]
    assert foiled == ["Flak", "Cannon", "Cannon", "Shells"]


def test_a_hint_fits_the_position_and_admits_when_it_has_no_win():
    far_along_the_line = played(2, RIGHT, boost("F3"))
    assert far_along_the_line.winning_answer() == boost("D3")
    assert played(4, shot("Lance", "g1")).winning_answer() is None
