"""Checks that what a save says fits together, so that no screen has to doubt it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import astuple, fields, has

from ggg_tui.records.record import Step
from ggg_tui.rules import events as ev
from ggg_tui.rules.grid import COLUMNS, LEGEND, Zone
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import LEVELS, Kind, Sheet
from ggg_tui.rules.state import Patch, Phase, State, Unit
from ggg_tui.sheets.operation import MAX_SIDE

MAX_TAG = 4
MAX_GEAR = 400
MAX_STATISTIC = 200
_NAME_UNITS = {"unit", "target", "source", "other", "chooser", "core"}
_NAME_UNITS |= {"duel", "dock", "owner", "clock"}


def _need(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError("the save contradicts itself")


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    """Every field at every depth, short of sheets, with its name."""
    for name in (attribute.name for attribute in fields(type(value))):
        held = getattr(value, name)
        several = isinstance(held, tuple) and not isinstance(held, Zone)
        for part in held if several else [held]:
            if has(type(part)) and not isinstance(part, Sheet):
                yield from _parts(part)
            elif not several or isinstance(part, Zone):
                yield name, part


def _is_required(value: Any, name: str) -> bool:
    """An event's own fields name units, all but a `source`. A hazard's Patch has no `clock`."""
    return name != "source" and not isinstance(value, Unit | Patch) and hasattr(value, name)


class Soundness:
    """Raises ValueError. It is given a save's steps in order, and learns of new units from them."""

    def __init__(self, setup: Setup, opening: State | None = None) -> None:
        self.setup = setup
        self.seats = {starter.seat for starter in setup.starters}
        self.units = {
            *(starter.id for starter in setup.starters),
            *(opening.units if opening else ()),
        }
        self._sheets: set[Sheet] = set()

    def check(self, step: Step, first: bool = False) -> None:
        if first:
            self._setup()
            _need(step.seats)
        _need(step.seat in {"", *self.seats})
        _need(not step.seats or sorted(seat.id for seat in step.seats) == sorted(self.seats))
        self.units |= {e.core for e in step.events if isinstance(e, ev.Ejected)}
        self.units |= {e.unit for e in step.events if isinstance(e, ev.Deployed)}
        if first and step.state:
            self.units |= set(step.state.units)
        self._references(step.events)
        settled = (e.place for e in step.events if isinstance(e, ev.ObjectiveSettled))
        _need(all(0 <= place < len(self.setup.objectives) for place in settled))
        _need(all(event.path for event in step.events if isinstance(event, ev.Moved)))
        if step.state:
            self._state(step.state)

    def rewind(self, state: State) -> None:
        """An undo may have taken back a Core or a piece."""
        self.units = set(state.units)

    def _setup(self) -> None:
        rows, starters = self.setup.field.rows, self.setup.starters
        _need(0 < len(rows) <= len(COLUMNS), 0 < len(starters) <= 2 * MAX_SIDE)
        _need(all(0 < len(row) == len(rows[0]) <= len(COLUMNS) for row in rows))
        _need(set("".join(rows)) <= set(LEGEND), len(self.units) >= len(starters))
        objectives, hazards = self.setup.objectives, self.setup.hazards
        self._references((*starters, *objectives, *hazards))
        _need(
            all({*each.units} <= self.units for each in objectives), all(h.zones for h in hazards)
        )
        earlier = [""]
        for starter in starters:  # So that stages cannot form a ring.
            _need(starter.cue.after in earlier)
            earlier.append(starter.id)
        self._state(State.opening(self.setup))

    def _references(self, values: Iterable[Any]) -> None:
        for value in values:
            for name, part in _parts(value):
                if isinstance(part, Zone):
                    _need(part in self.setup.field)
                elif name in _NAME_UNITS and (part or _is_required(value, name)):
                    _need(part in self.units)
                elif isinstance(part, int) and isinstance(value, Unit):
                    _need(-MAX_STATISTIC * (name != "amount") <= part <= LEVELS * MAX_STATISTIC)

    def _state(self, state: State) -> None:
        _need(set(state.units) == self.units)
        _need({*state.initiative, *state.unplaced, *sum(state.trades, ())} <= set(state.units))
        _need((state.phase is Phase.OVER) == (state.outcome is not None), state.round >= 0)
        _need(0 <= state.turn < max(1, len(state.initiative)))
        _need(state.initiative or state.phase is Phase.INITIATIVE)
        self._references((*state.units.values(), *state.patches))
        if omen := state.omen:
            _need(omen.other in ("", *self.units), all(z in self.setup.field for z in omen.zones))
        for key, unit in state.units.items():
            self._sheet(unit.sheet)
            _need(key == unit.id, 0 < len(key) <= MAX_TAG, unit.seat in self.seats)
            _need(unit.level_size > 0, 0 <= unit.damage <= unit.capacity)
            _need(0 <= unit.energy <= MAX_STATISTIC, 0 <= unit.genre <= MAX_STATISTIC)

    def _sheet(self, sheet: Sheet) -> None:
        if sheet not in self._sheets:
            _need(all(0 <= number <= MAX_STATISTIC for number in astuple(sheet.attributes)))
            numbered = (g.choice for g in sheet.gear if g.kind is Kind.CIRCUMSTANCE and g.choice)
            _need(all(choice.isdecimal() and int(choice) for choice in numbered))
            _need(len(sheet.gear) <= MAX_GEAR, sheet.pilot is None or sheet.pilot.willpower > 0)
            self._sheets.add(sheet)
