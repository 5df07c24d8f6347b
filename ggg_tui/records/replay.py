"""A record as moments to step among. It reads states and events, and runs no rule."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from ggg_tui.records.record import Record, Seat, Step
from ggg_tui.rules import events as ev
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import BEATEN, Body, Fate, State


class Moment(NamedTuple):
    """The battle at rest, after one Action or one use of a Power."""

    state: State
    steps: tuple[Step, ...]  # Those that led here from the moment before.
    told: int  # How many of the battle's events have happened.

    @property
    def events(self) -> list[ev.Event]:
        return [event for step in self.steps for event in step.events]


class Weight(Enum):
    """The kinds of highlight, the least first, each with its sign on a timeline."""

    MAIM = "m"
    BOSS_LEVEL = "L"
    KILL = "X"


class Highlight(NamedTuple):
    place: int
    weight: Weight
    unit: str
    words: str


class Replay:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.events: list[ev.Event] = []
        self.moments: list[Moment] = []
        pending: list[Step] = []
        for step in record.steps:
            pending.append(step)
            if step.state:
                self.events += (event for each in pending for event in each.events)
                self.moments.append(Moment(step.state, tuple(pending), len(self.events)))
                pending = []
        self.moments = self.moments or [Moment(record.opening, (), 0)]
        self.turns = self._starts("round", "turn")
        self.rounds = self._starts("round")
        self.highlights = [h for place in range(len(self.moments)) for h in self._highlights(place)]

    @property
    def last(self) -> int:
        return len(self.moments) - 1

    @property
    def final(self) -> State:
        return self.moments[-1].state

    def seats_at(self, place: int) -> tuple[Seat, ...]:
        steps = [step for moment in self.moments[: place + 1] for step in moment.steps]
        return self.record.seats_after(steps)

    def _starts(self, *fields: str) -> list[int]:
        keys = [[getattr(moment.state, name) for name in fields] for moment in self.moments]
        return [place for place, key in enumerate(keys) if not place or key != keys[place - 1]]

    def beyond(self, place: int, stops: list[int], direction: int) -> int:
        """The next of these stops, forwards or backwards, or else that end of the battle."""
        if direction > 0:
            return (*stops, self.last)[bisect_right(stops, place)]
        return (0, *stops)[bisect_left(stops, place)]

    def _highlights(self, place: int) -> Iterator[Highlight]:
        units = self.final.units
        for event in self.moments[place].events:
            match event:
                case ev.Maimed(unit=unit):
                    yield Highlight(place, Weight.MAIM, unit, event.words)
                case ev.LevelLost(unit=unit, level=level) if level < LEVELS:
                    if units[unit].sheet.has_boss_levels:
                        yield Highlight(place, Weight.BOSS_LEVEL, unit, f"Level {level + 1}")
                case ev.Left(unit=unit, fate=fate) if fate in BEATEN:
                    if units[unit].body in (Body.MECHA, Body.UNMANNED):
                        yield Highlight(place, Weight.KILL, unit, event.fate.value)

    def unfolding(self, place: int) -> Iterator[tuple[ev.Event, State]]:
        """The events that lead to a moment, each with the field as it then looked."""
        state, after = self.moments[max(0, place - 1)].state, self.final
        for event in self.moments[place].events:
            state = state.copy()
            for key in after.units.keys() - state.units.keys():
                state.units[key] = after.units[key].copy()
                state.units[key].fate = Fate.STOWED
            _show(event, state)
            yield event, state


def _show(event: ev.Event, state: State) -> None:
    units = state.units
    match event:
        case ev.Moved():
            units[event.unit].zone = event.path[-1]
        case ev.Deployed():
            units[event.unit].zone, units[event.unit].fate = event.zone, None
        case ev.Arrived():
            unit = units[event.unit]
            unit.zone, unit.fate, unit.damage, unit.maimed = event.zone, None, 0, ()
        case ev.Damaged():
            unit = units[event.unit]
            unit.damage = max(0, min(unit.capacity, unit.capacity - event.left))
        case ev.Maimed():
            units[event.unit].maimed += (event.area,)
        case ev.Left():
            units[event.unit].fate = event.fate
