"""A record as a list of moments to step through. It reads states and events, and runs no rule."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from ggg_tui.records.record import Record, Seat, Step
from ggg_tui.rules import events as ev
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import BEATEN, Body, Fate, State, current_setup


class Moment(NamedTuple):
    """The battle at a checkpoint, after one Action or one use of a Power."""

    state: State
    steps: tuple[Step, ...]  # The steps since the previous moment.
    event_count: int  # How many of the battle's events have happened.

    @property
    def events(self) -> list[ev.Event]:
        return [event for step in self.steps for event in step.events]


class HighlightKind(Enum):
    """The kinds of highlight, least important first. Each value is its sign on the timeline."""

    MAIM = "m"
    BOSS_LEVEL = "L"
    KILL = "X"


class Highlight(NamedTuple):
    moment: int  # Its index in the replay.
    kind: HighlightKind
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
        self.highlights = [h for index in range(len(self.moments)) for h in self._highlights(index)]

    @property
    def last(self) -> int:
        return len(self.moments) - 1

    @property
    def final(self) -> State:
        return self.moments[-1].state

    def seats_at(self, index: int) -> tuple[Seat, ...]:
        steps = [step for moment in self.moments[: index + 1] for step in moment.steps]
        return self.record.seats_after(steps)

    def _starts(self, *fields: str) -> list[int]:
        keys = [[getattr(moment.state, name) for name in fields] for moment in self.moments]
        return [index for index, key in enumerate(keys) if not index or key != keys[index - 1]]

    def next_stop(self, index: int, stops: list[int], direction: int) -> int:
        """The stop after `index`, or before it if `direction` is -1, or else the battle's end."""
        if direction > 0:
            return (*stops, self.last)[bisect_right(stops, index)]
        return (0, *stops)[bisect_left(stops, index)]

    def _highlights(self, index: int) -> Iterator[Highlight]:
        units = self.final.units
        for event in self.moments[index].events:
            match event:
                case ev.Maimed(unit=unit):
                    yield Highlight(index, HighlightKind.MAIM, unit, event.words)
                case ev.LevelLost(unit=unit, level=level) if level < LEVELS:
                    if units[unit].sheet.has_boss_levels:
                        yield Highlight(index, HighlightKind.BOSS_LEVEL, unit, f"Level {level + 1}")
                case ev.Left(unit=unit, fate=fate) if fate in BEATEN:
                    if units[unit].body in (Body.MECHA, Body.UNMANNED):
                        yield Highlight(index, HighlightKind.KILL, unit, event.fate.value)

    def events_leading_to(self, index: int) -> Iterator[tuple[ev.Event, State]]:
        """Each event that leads to a moment, with the state to draw after that event."""
        before = self.moments[max(0, index - 1)].state
        return with_states(self.moments[index].events, before, self.final, self.record.setup)


def with_states(
    events: Iterable[ev.Event], state: State, later: State, setup: Setup
) -> Iterator[tuple[ev.Event, State]]:
    """The events that follow a state, each with the state to draw. `later` has any new units."""
    for event in events:
        state = state.copy()
        for key in later.units.keys() - state.units.keys():
            state.units[key] = later.units[key].copy()
            state.units[key].fate = Fate.STOWED
        _apply_for_display(event, state, setup)
        yield event, state


def _apply_for_display(event: ev.Event, state: State, setup: Setup) -> None:
    units = state.units
    match event:
        case ev.Moved():
            units[event.unit].zone = event.path[-1]
        case ev.Deployed():
            units[event.unit].zone, units[event.unit].fate = event.zone, None
        case ev.Arrived():
            unit = units[event.unit]
            unit.zone, unit.fate, unit.damage, unit.maimed = event.zone, None, 0, ()
        case ev.SurpriseCame():
            state.fired += (event.firing,)
        case ev.TerrainChanged():
            field = current_setup(setup, state).field
            state.terrain = field.with_terrain(event.zones, event.terrain).rows
        case ev.Damaged():
            unit = units[event.unit]
            unit.damage = max(0, min(unit.capacity, unit.capacity - event.left))
        case ev.Maimed():
            units[event.unit].maimed += (event.area,)
        case ev.Left():
            units[event.unit].fate = event.fate
