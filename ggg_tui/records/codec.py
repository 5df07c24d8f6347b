"""Records to and from JSON values. Reading is strict, because a save may come from anyone."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from itertools import repeat
from typing import Annotated, Any, TypeVar, get_args, get_origin

from attrs import evolve, fields_dict
from cattrs import BaseConverter, Converter, override
from cattrs.cols import namedtuple_dict_structure_factory, namedtuple_dict_unstructure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from ggg_tui.common.caches import process_cache
from ggg_tui.common.names import is_control
from ggg_tui.records.record import Step, StepAnswer, Throw
from ggg_tui.rules.arithmetic import Result
from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.edits.course import TakenBack
from ggg_tui.rules.edits.field import MOST_ADDED
from ggg_tui.rules.edits.kinds import EDITS
from ggg_tui.rules.events import Event
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import Order, Placement
from ggg_tui.rules.setup import Setup, Starter
from ggg_tui.rules.sheet import Sheet
from ggg_tui.rules.state import State, Unit

T = TypeVar("T")
MAX_NUMBER = 10_000
MAX_TOTAL = 10**12  # For what only counts up, for as long as a GM keeps a battle going.
MAX_TEXT, MAX_PROSE = 1000, 40_000
MAX_ITEMS = 10_000
Prose = Annotated[str, "prose"]  # Text that may have paragraphs. A plain `str` is one short line.
_BLANK_SHEET = {
    "name": "",
    "chassis": "",
    "attributes": {},
}  # Stands in for one that is read apart.
_EVENTS = {kind.__name__: kind for kind in get_args(Event)}


def _prose(value: object, _: object = str) -> str:
    if not isinstance(value, str) or len(value) > MAX_PROSE:
        raise ValueError("expected text")
    if not value.isprintable() and any(is_control(c) for c in value if c != "\n"):
        raise ValueError("text holds a control character")
    return value


def _text(value: object, _: object = str) -> str:
    text = _prose(value)
    if len(text) > MAX_TEXT or "\n" in text:
        raise ValueError("expected one short line")
    return text


def _number(value: Any, kind: type, most: int = MAX_NUMBER) -> Any:
    if type(value) not in (int, kind) or not -most <= value <= most:
        raise ValueError("expected a small number")
    return kind(value)


def _flag(value: object, _: type) -> bool:
    if not isinstance(value, bool):
        raise ValueError("expected true or false")
    return value


def _is_sequence(kind: Any) -> bool:
    origin: object = get_origin(kind)
    return origin in (tuple, list)


def _sequence(kind: Any, c: BaseConverter) -> Callable[[object, object], Any]:
    """A reader that takes only a JSON list. cattrs alone would also iterate a string or dict."""
    make, parts = get_origin(kind), get_args(kind)
    alike = make is list or parts[-1] is ...
    hooks = [c.get_structure_hook(part) for part in (parts[:1] if alike else parts)]

    def read(value: object, _: object) -> Any:
        if not isinstance(value, list) or len(value) > MAX_ITEMS:
            raise ValueError("expected a list")
        if alike:
            return make(map(hooks[0], value, repeat(parts[0])))
        return tuple(hook(each, part) for hook, each, part in zip(hooks, value, parts, strict=True))

    return read


@process_cache(1)
def _converter() -> Converter:
    c = Converter(omit_if_default=True, forbid_extra_keys=True, detailed_validation=False)
    c.register_structure_hook_factory(_is_sequence, _sequence)
    c.register_structure_hook(str, _text)
    c.register_structure_hook_func(lambda kind: kind == Prose, _prose)
    c.register_structure_hook(int, _number)
    c.register_structure_hook(float, _number)
    c.register_structure_hook(bool, _flag)
    c.register_structure_hook(StrEnum, lambda value, kind: kind(value))
    c.register_structure_hook(Zone, lambda value, _: Zone.parse(_text(value)))
    c.register_unstructure_hook(Zone, str)
    c.register_structure_hook(Result, namedtuple_dict_structure_factory(Result, c))
    c.register_unstructure_hook(Result, namedtuple_dict_unstructure_factory(Result, c))

    prose = override(struct_hook=_prose)
    c.register_structure_hook(Sheet, make_dict_structure_fn(Sheet, c, description=prose))
    c.register_structure_hook(Setup, make_dict_structure_fn(Setup, c, briefing=prose))

    def read_event(value: dict[str, Any], _: object) -> Any:
        return c.structure({k: v for k, v in value.items() if k != "is"}, _EVENTS[value["is"]])

    def read_answer(value: Any, _: object) -> StepAnswer | None:
        if isinstance(value, dict) and "edit" in value:
            parts = {key: part for key, part in value.items() if key != "edit"}
            return c.structure(parts, EDITS[value["edit"]])
        if isinstance(value, dict) and "faces" in value:
            return c.structure(value, Throw)
        if isinstance(value, dict):
            return c.structure(value, Placement) if "zones" in value else c.structure(value, Order)
        return None if value is None else _text(value)

    def write_answer(answer: StepAnswer | None) -> Any:
        written = c.unstructure(answer)
        return {"edit": type(answer).__name__, **written} if isinstance(answer, Edit) else written

    c.register_structure_hook(Event, read_event)
    c.register_unstructure_hook(Event, lambda e: {"is": type(e).__name__, **c.unstructure(e)})
    c.register_structure_hook(StepAnswer | None, read_answer)
    c.register_unstructure_hook(StepAnswer | None, write_answer)

    # A unit's sheet passes through untouched, for `write_step` and `StepReader` to handle.
    memo = override(omit=True)
    writer = make_dict_unstructure_fn(
        Unit, c, _cattrs_omit_if_default=True, memo=memo, sheet=override(unstruct_hook=lambda s: s)
    )
    sheet = override(struct_hook=lambda value, _: value)
    c.register_unstructure_hook(Unit, writer)
    c.register_structure_hook(Unit, make_dict_structure_fn(Unit, c, memo=memo, sheet=sheet))

    total = override(struct_hook=lambda value, _: _number(value, int, MAX_TOTAL))
    state = make_dict_structure_fn(State, c, dealt=total, dice_rolled=total, slips=total)
    c.register_structure_hook(State, state)
    taken_back = make_dict_structure_fn(TakenBack, c, answers=total, skipped_dice=total)
    c.register_structure_hook(TakenBack, taken_back)
    return c


def write(value: object) -> Any:
    return _converter().unstructure(value)


def read(value: object, kind: type[T]) -> T:
    return _converter().structure(value, kind)


def write_step(step: Step, setup: Setup) -> dict[str, Any]:
    """A step as JSON values. A sheet that an earlier starter has is written as its id."""
    written: dict[str, Any] = write(step)
    starters = setup.everyone
    for place, added in enumerate(step.state.added if step.state else ()):
        if twin := next((s for s in starters if s.sheet == added.sheet), None):
            written["state"]["added"][place]["sheet"] = twin.id
        starters += (added,)
    for unit in written.get("state", {}).get("units", {}).values():
        starter = next((s for s in starters if s.sheet is unit["sheet"]), None)
        unit["sheet"] = starter.id if starter else write(unit["sheet"])
    return written


def _sheet(written: object, known: Mapping[str, Sheet]) -> Sheet:
    return known[written] if isinstance(written, str) else read(written, Sheet)


class StepReader:
    """Reads a battle's steps in order. Their states share each unit that has not changed."""

    def __init__(self, setup: Setup) -> None:
        self._setup_sheets = {starter.id: starter.sheet for starter in setup.everyone}
        self._sheets = dict(self._setup_sheets)
        self._added: tuple[object, tuple[Starter, ...]] = [], ()  # As written, and as read.
        self._last: dict[str, tuple[dict[str, Any], Unit]] = {}  # As written, and as read.

    def read(self, written: dict[str, Any]) -> Step:
        values = {key: written[key] for key in fields_dict(Step) if key in written}
        if "state" not in values:
            return read(values, Step)
        step = read(values | {"state": values["state"] | {"units": {}, "added": []}}, Step)
        assert step.state
        step.state.added = self._starters(values["state"].get("added", []))
        for key, unit in values["state"]["units"].items():
            step.state.units[key] = self._unit(key, unit)
        return step

    def _starters(self, written: Any) -> tuple[Starter, ...]:
        """The units that a GM has added. After an undo, an id may stand for another sheet."""
        if written != self._added[0]:
            if not isinstance(written, list) or len(written) > MOST_ADDED:
                raise ValueError("expected a short list")
            sheets, added = dict(self._setup_sheets), []
            for each in written:
                starter = read(each | {"sheet": _BLANK_SHEET}, Starter)
                sheet = _sheet(each["sheet"], sheets)
                sheets.setdefault(starter.id, sheet)
                added.append(evolve(starter, sheet=sheet))
            self._sheets, self._added, self._last = sheets, (written, tuple(added)), {}
        return self._added[1]

    def _unit(self, key: str, written: dict[str, Any]) -> Unit:
        if key not in self._last or self._last[key][0] != written:
            sheet = _sheet(written["sheet"], self._sheets)
            self._last[_text(key)] = written, read(written | {"sheet": sheet}, Unit)
        return self._last[key][1]
