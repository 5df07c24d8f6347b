"""Checks that a save is consistent, so that the screens and the rules can trust it."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import fields, has

from ggg_tui.common.caches import process_cache
from ggg_tui.data.rule_sets import missing_from
from ggg_tui.data.validate_sheet import (
    is_valid_effect,
    is_valid_gear,
    is_valid_sheet,
    is_zone_effect,
)
from ggg_tui.records.record import Step
from ggg_tui.rules import events as ev
from ggg_tui.rules.actions import ACTIONS
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.edits.field import AddUnit
from ggg_tui.rules.grid import COLUMNS, LEGEND, Zone
from ggg_tui.rules.intents import MOST_DIALS, is_on_a_declaring_side
from ggg_tui.rules.orders import Intent
from ggg_tui.rules.setup import Cause, Firing, Setup, Surprise, Task, When
from ggg_tui.rules.sheet import LEVELS, MAX_STATISTIC, Sheet
from ggg_tui.rules.state import Body, Fate, Patch, Phase, State, Unit

MAX_TAG = 4
MAX_STARTERS = 200  # A reserve and a Season's boons come on top of two full sides.
MAX_SURPRISES = 300  # Triggers, and one for each hidden unit and each Round of hazards.
MAX_CHAIN = 12  # The longest chain of units that are each owned or carried by the next.
_UNIT_ID_FIELDS = {"unit", "target", "source", "other", "chooser", "core"}
_UNIT_ID_FIELDS |= {"duel", "dock", "owner", "clock"}
_GROWING = ("genre", "amount")  # No rule caps Genre Points, or the Damage in an effect.
_ABOUT_UNITS = (Task.DESTROY, Task.ESCORT, Task.MAIM)
_ABOUT_ZONES = (Task.ESCORT, Task.REACH, Task.ESCAPE)


class ImpossibleIntentError(ValueError):
    """A save holds an intent that no unit could have declared. The message says why."""


def _require(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError("the save contradicts itself")


@process_cache(256)
def _field_names(kind: type) -> tuple[str, ...]:
    """The names of an attrs class's fields. Empty for any other class, and for `Sheet`."""
    return tuple(each.name for each in fields(kind)) if has(kind) and kind is not Sheet else ()


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    """The name and value of every field, at any depth, without looking inside sheets."""
    for name in _field_names(value.__class__):
        held = getattr(value, name)
        several = isinstance(held, tuple) and not isinstance(held, Zone)
        for part in held if several else [held]:
            if _field_names(part.__class__):
                yield from _parts(part)
            elif not several or isinstance(part, Zone):
                yield name, part


def _is_required(value: Any, name: str) -> bool:
    """Whether this field must name a unit. A `source` may be empty, and some classes' too."""
    return (
        name != "source"
        and not isinstance(value, Unit | Patch | ev.Edited)
        and hasattr(value, name)
    )


class SaveValidator:
    """Checks a save's steps in order, noting each new unit. A fault raises ValueError."""

    def __init__(self, setup: Setup, opening: State | None = None) -> None:
        self.setup = setup
        self.seats = {starter.seat for starter in setup.starters}
        self._known = dict.fromkeys(starter.id for starter in setup.starters)  # Oldest first.
        self._known |= dict.fromkeys(opening.units if opening else ())
        self.units = self._known.keys()
        self._counts = [len(self.units)]  # At first, and after each step.
        self._fired = [opening.fired if opening else ()]  # Likewise.
        self._sheets: set[Sheet] = set()
        self._to_add: set[str] = set()  # The ids in a GM's edits. Such a unit may arrive later.
        self._checked: dict[str, Unit] = {}  # The last state's units. The next shares most of them.

    def check(self, step: Step, first: bool = False) -> None:
        if first:
            self._setup()
            _require(step.seats)
        _require(not step.seat or step.seat in self.seats)
        _require(step.answer is not None or not step.events or len(self._counts) == 1)
        _require(not step.seats or sorted(seat.id for seat in step.seats) == sorted(self.seats))
        self._known |= {e.core: None for e in step.events if isinstance(e, ev.Ejected)}
        self._known |= {e.unit: None for e in step.events if isinstance(e, ev.Deployed)}
        if isinstance(step.answer, AddUnit):
            self._sheet(step.answer.sheet)
            _require(step.answer.seat in self.seats)
            self._to_add.add(step.answer.id)
        if self._to_add:
            arrived = (e.unit for e in step.events if isinstance(e, ev.Arrived))
            self._known |= dict.fromkeys(filter(self._to_add.__contains__, arrived))
        fired = [event.firing for event in step.events if isinstance(event, ev.SurpriseCame)]
        if first and step.state:
            fired += step.state.fired
        self._follow_surprises(fired)
        if first and step.state:
            self._known |= dict.fromkeys(step.state.units)
        self._counts.append(len(self.units))
        for event in step.events:
            if isinstance(event, ev.Declared | ev.Kept | ev.Foiled):
                self._intent(event.intent)
        self._references(step.events)
        for event in step.events:
            match event:
                case ev.ObjectiveSettled():
                    self._objectives(event.place)
                case ev.GoalsChanged():
                    self._objectives(*event.added, *event.dropped)
                case ev.TerrainChanged():
                    _require(event.zones)
        _require(all(event.path for event in step.events if isinstance(event, ev.Moved)))
        if step.state:
            self._state(step.state)

    def rewind(self, steps: int) -> None:
        """After an undo to this many steps, forget the units that appeared later."""
        del self._counts[steps + 1 :], self._fired[steps + 1 :]
        self._checked = {}
        while len(self.units) > self._counts[-1]:
            self._known.popitem()

    def _follow_surprises(self, fired: list[Firing]) -> None:
        """Note the surprises that a step fires, each for the first time, and their units."""
        self._fired.append((*self._fired[-1], *fired))
        _require(not fired or len({each.place for each in self._fired[-1]}) == len(self._fired[-1]))
        for firing in fired:
            _require(0 <= firing.place < len(self.setup.surprises), firing.rounds >= 0)
            self._known |= {each.id: None for each in self.setup.surprises[firing.place].starters}

    def _objectives(self, *places: int) -> None:
        """Require these to be the places of objectives that have been given so far."""
        added = sum(len(self.setup.surprises[each.place].objectives) for each in self._fired[-1])
        _require(all(0 <= place < len(self.setup.objectives) + added for place in places))

    def _surprise(self, surprise: Surprise, ids: set[str]) -> None:
        cause, starters = surprise.cause, surprise.starters
        numbers, count = (*cause.objectives, *surprise.drops), len(self.setup.all_objectives)
        _require(all(0 <= number < count for number in numbers))
        _require(ids.issuperset(cause.units), *(ids.issuperset(s.units) for s in surprise.lines))
        _require(*(ids.issuperset(each.units) for each in surprise.objectives))
        _require(*(each.zones for each in surprise.terrain), *(h.zones for h in surprise.hazards))
        _require(cause.zones or cause.when is not When.REACH)
        self._references([surprise])
        for each in starters:
            stage = Cause(When.FALLS, units=(each.cue.after,))
            _require(not each.cue.after or cause == stage, not each.formation, not each.cue.round)
            self._unit(each.id, Unit.fresh(each))

    def _setup(self) -> None:
        rows, starters = self.setup.field.rows, self.setup.starters
        _require(not self.setup.fired, len(self.setup.surprises) <= MAX_SURPRISES)
        everyone = self.setup.everyone
        ids = {each.id for each in everyone}
        _require(len(ids) == len(everyone) <= MAX_STARTERS)
        _require(0 < len(rows) <= len(COLUMNS), 0 < len(starters) <= MAX_STARTERS)
        _require(all(0 < len(row) == len(rows[0]) <= len(COLUMNS) for row in rows))
        _require(set("".join(rows)) <= set(LEGEND), len(self.units) >= len(starters))
        objectives, hazards = self.setup.objectives, self.setup.hazards
        self._references((*starters, *objectives, *hazards))
        _require(
            all({*each.units} <= self.units for each in objectives), all(h.zones for h in hazards)
        )
        for surprise in self.setup.surprises:
            self._surprise(surprise, ids)
        objectives = self.setup.all_objectives
        _require(all(each.units for each in objectives if each.task in _ABOUT_UNITS))
        _require(all(each.zones for each in objectives if each.task in _ABOUT_ZONES))
        _require(all(each.area for each in objectives if each.task is Task.MAIM))
        _require(not any(starter.id.endswith(CORE_MARK) for starter in everyone))
        _require(all(map(is_valid_gear, self.setup.rules)))
        earlier = [""]
        for starter in starters:  # So that stages cannot form a ring.
            _require(starter.cue.after in earlier)
            earlier.append(starter.id)
        self._state(State.opening(self.setup))

    def _references(self, values: Iterable[Any]) -> None:
        for value in values:
            for name, part in _parts(value):
                if isinstance(part, Zone):
                    _require(part in self.setup.field)
                elif name in _UNIT_ID_FIELDS and (part or _is_required(value, name)):
                    _require(part in self.units)
                elif isinstance(part, int) and isinstance(value, Unit) and name not in _GROWING:
                    _require(-MAX_STATISTIC <= part <= LEVELS * MAX_STATISTIC)

    def _state(self, state: State) -> None:
        _require(set(state.units) == self.units)
        _require({*state.initiative, *state.unplaced, *sum(state.trades, ())} <= set(state.units))
        _require(
            (state.phase is Phase.OVER) == (state.outcome is not None),
            state.round >= 0,
            state.slips >= 0,
        )
        _require(0 <= state.turn < max(1, len(state.initiative)))
        _require(state.initiative or state.phase is Phase.INITIATIVE)
        _require(state.phase is not Phase.ACTION, 0 <= state.tension <= MAX_STATISTIC)
        self._objectives(*state.met, *state.failed)
        _require(state.fired == self._fired[-1])
        for firing in state.fired:
            arrived = (state.units[each.id] for each in self.setup.surprises[firing.place].starters)
            _require(all(unit.fate is not Fate.AWAITED for unit in arrived))
        if state.added:
            self._added(state)
        if state.terrain:
            _require([*map(len, state.terrain)] == [*map(len, self.setup.field.rows)])
            _require(set("".join(state.terrain)) <= set(LEGEND))
        _require(set(state.unplaced) <= {each.id for each in self.setup.starters if each.formation})
        known = all(is_zone_effect(patch.name) for patch in state.patches)
        _require(known or missing_from(self.setup))  # Such a battle can still be watched.
        for key, unit in state.units.items():
            if unit is not self._checked.get(key):
                self._unit(key, unit)
        for unit in state.units.values():
            _check_links(unit, state)
        self._checked = state.units
        self._references(state.patches)
        if omen := state.omen:
            _require(
                omen.other in ("", *self.units), all(z in self.setup.field for z in omen.zones)
            )

    def _added(self, state: State) -> None:
        """Check that the units which a GM has added are new, and as an edit would make them."""
        ids = [each.id for each in (*self.setup.everyone, *state.added)]
        _require(len({*ids}) == len(ids))
        for each in state.added:
            _require(each.id in state.units, each.seat in self.seats, each.zone in self.setup.field)
            edit = AddUnit(each.id, each.sheet, each.seat, each.zone, each.allied)
            _require(each == edit.starter(self.setup), not each.id.endswith(CORE_MARK))
            _require(state.units[each.id].fate is not Fate.AWAITED)
            self._sheet(each.sheet)

    def _unit(self, key: str, unit: Unit) -> None:
        if unit.intent:
            self._intent(unit.intent, unit)
        self._references([unit])
        self._sheet(unit.sheet)
        _require(key == unit.id, 0 < len(key) <= MAX_TAG, unit.seat in self.seats)
        _require(unit.level_size > 0, 0 <= unit.damage <= unit.capacity)
        _require(0 <= unit.energy <= MAX_STATISTIC, unit.genre >= 0)
        _require(all(each.amount >= -MAX_STATISTIC for each in unit.effects))
        _require(all(is_valid_effect(each, self.setup.homebrew) for each in unit.effects))

    def _intent(self, intent: Intent, unit: Unit | None = None) -> None:
        if fault := next(self._intent_faults(intent, unit), None):
            raise ImpossibleIntentError(f"an intent {fault}")

    def _intent_faults(self, intent: Intent, unit: Unit | None) -> Iterator[str]:
        order, action = intent.order, ACTIONS.get(intent.order.action)
        if not self.setup.open_intents:
            yield "is declared though intents are hidden"
        if unit and not is_on_a_declaring_side(self.setup, unit):
            yield "is declared by one of the squad"
        if order.target and order.target not in self.units:
            yield "names a unit that is not in the battle"
        if any(zone and zone not in self.setup.field for zone in (order.zone, *intent.zones)):
            yield "names a Zone that is off the map"
        if order.to:
            yield "fixes a Move"
        if len(order.dials) > MOST_DIALS:
            yield "has too many dials"
        if not order.action or (action and action.postpones):
            yield "has no Action that can be declared"
        if action and action.offensive != intent.is_attack:
            yield "has an Action and a Weapon that do not go together"
        if intent.is_attack and not (order.target or intent.zones):
            yield "attacks nothing"
        if intent.zones and not (intent.is_attack and order.zone):
            yield "covers Zones without an area attack"

    def _sheet(self, sheet: Sheet) -> None:
        if sheet not in self._sheets:
            _require(is_valid_sheet(sheet, self.setup.homebrew))
            self._sheets.add(sheet)


def _check_links(unit: Unit, state: State) -> None:
    """Check a unit's links to other units, which the rules follow without checking."""
    _require(bool(unit.owner) == (unit.body in (Body.REMOTE, Body.SIDEKICK)))
    _require(unit.id.removesuffix(CORE_MARK) in state.units, unit.duel != unit.id)
    if unit.fate is None:
        _require(unit.dock or unit.body is not Body.PASSENGER)
        _require(unit.owner or unit.id in state.initiative or state.phase is Phase.INITIATIVE)
    for _ in range(MAX_CHAIN):
        carrier = unit.dock if unit.body is Body.PASSENGER else ""
        if not (above := unit.owner or carrier):
            return
        unit = state.units[above]
    _require(False)
