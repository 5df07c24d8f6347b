"""The tutorial: a short battle in which each lesson waits until it has been done."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from attrs import evolve

from ggg_tui.play.match import Match, solo_seats
from ggg_tui.records.record import SeatAnswer
from ggg_tui.rules import events as ev
from ggg_tui.rules.actions.other import BOOST, MICROMANAGE
from ggg_tui.rules.options import Purpose
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.setup import Readiness
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction
from ggg_tui.sheets.library import find_operation
from ggg_tui.sheets.places import shipped
from ggg_tui.sheets.reading import read_toml

SEED = 1
HEAD_START = 20  # On Initiative, so that the first thing that happens is the player's Turn.
PUPIL = "KA"
_DONE: dict[str, Callable[[ev.Event], bool]] = {
    "move": lambda event: isinstance(event, ev.Moved) and event.unit == PUPIL,
    "attack": lambda event: isinstance(event, ev.Struck) and event.unit == PUPIL,
    "maim": lambda event: isinstance(event, ev.Maimed) and event.chooser == PUPIL != event.unit,
    "power": lambda event: isinstance(event, ev.Used) and event.unit == PUPIL and event.genre > 0,
    "duel": lambda event: isinstance(event, ev.DuelBegan),
    "victory": lambda event: False,
}


class Lesson(NamedTuple):
    title: str
    awaits: str
    allows: list[str]
    words: str


@cache
def lessons() -> list[Lesson]:
    return [Lesson(**each) for each in read_toml(shipped("content") / "tutorial.toml")["lesson"]]


def begin() -> Match:
    operation = find_operation(str(shipped("content") / "tutorial-operation.toml"))
    setup = evolve(operation, fixed=True).muster()
    pupil, frame = setup.starters
    ready = evolve(pupil, readiness=Readiness(initiative=HEAD_START))
    return Match.begin(evolve(setup, starters=(ready, frame)), solo_seats("recruit"), SEED)


def progress(events: Iterable[ev.Event]) -> int:
    """The place of the lesson that has been reached. It is read off the events, so undo works."""
    place = 0
    for event in events:
        place += _DONE[lessons()[place].awaits](event)
    return place


def why_not_yet(match: Match, answer: SeatAnswer) -> str | None:
    """An answer that would spoil a later lesson is put off."""
    lesson, decision = lessons()[progress(match.record.events())], match.decision
    if lesson is lessons()[-1] or answer == PASS or not isinstance(decision, Turn | Reaction):
        return None
    if isinstance(answer, Order):
        fits = answer.action in (BOOST, MICROMANAGE, *lesson.allows)
    else:
        option = next((each for each in decision.options if each.id == answer), None)
        spends = option is not None and (option.genre or option.purpose is Purpose.ESCAPE)
        fits = not spends or (
            lesson.awaits == "power" and option is not None and option.purpose is not Purpose.ESCAPE
        )
    return None if fits else f"Not yet. This lesson is {lesson.title}."
