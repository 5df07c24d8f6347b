"""Whatever the pupil tries, the tutorial reaches its last lesson with a battle left to win."""

from random import Random

import pytest

from ggg_tui.gm.random_play import RandomBot
from ggg_tui.play import tutorial
from ggg_tui.rules.orders import Order
from ggg_tui.rules.turn import turn_of
from tests.content import CONTENT

TRIES = 200


def anything_allowed(drill, rng):
    decision, view = drill.decision, drill.view_of("player")
    answers = (RandomBot().decide(decision, view, rng.getrandbits(64)) for _ in range(TRIES))
    allowed = (each.answer for each in answers if not drill.why_not_yet(each.answer))
    return next(allowed, None) or drill.hint().answer


@pytest.mark.parametrize("seed", range(16))
def test_a_wayward_pupil_gets_every_lesson(seed):
    drill, rng, met = tutorial.begin(CONTENT), Random(seed), []
    while drill.lesson.asks:
        assert drill.outcome is None
        assert drill.why_not_yet(drill.hint().answer) is None
        met.append(drill.lesson)
        drill.answer(anything_allowed(drill, rng))
        drill.run()
    assert drill.outcome is None
    assert list(dict.fromkeys(met)) == tutorial.lessons(CONTENT)[:-1]


@pytest.mark.parametrize(
    "answer",
    [Order("Boost"), Order("Micromanage"), "KA/Believe in Myself", "KA/Live Another Day"],
    ids=str,
)
def test_the_first_lesson_puts_off_all_but_a_move(answer):
    drill = tutorial.begin(CONTENT)
    assert drill.why_not_yet(answer).startswith("Not yet")


def test_a_blow_that_could_end_the_battle_early_is_put_off_for_a_weaker_one():
    drill = tutorial.begin(CONTENT)
    while getattr(fist := drill.hint().answer, "action", "") != "Engage":
        drill.answer(fist)
        drill.run()
    frame = drill.battle[tutorial.TARGET]
    frame.damage = frame.capacity - 30
    drill.referee.request = turn_of(drill.battle, drill.battle[tutorial.TRAINEE])
    assert "could destroy it" in drill.why_not_yet(fist)
    weaker = drill.hint().answer
    assert (weaker.action, drill.why_not_yet(weaker)) == ("Engage", None)
