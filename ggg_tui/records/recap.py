"""What happened to a seat's units while its player was away."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.text import Text

from ggg_tui.records.record import Record, Throw
from ggg_tui.records.sentences import listed
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.records.wording import IMPLIED_CONDITIONS, condition
from ggg_tui.rules import events as ev
from ggg_tui.rules.state import Fate, State

_BY_CHOICE = (Fate.RETREATED, Fate.STOOD_DOWN)


def recap(record: Record, state: State, seat: str) -> list[Text]:
    """A line for each of a seat's units that was affected since its player last answered."""
    steps = record.steps
    given = (n for n in reversed(range(len(steps))) if steps[n].by_hand and steps[n].seat == seat)
    own = (n for n in given if not isinstance(steps[n].answer, Throw))
    events = [event for step in steps[next(own, 0) + 1 :] for event in step.events]
    return changes(events, state, seat)


def since_last_turn(events: Sequence[ev.Event], state: State, seat: str) -> Sequence[ev.Event]:
    """The events since the seat's previous Turn, if another seat had a Turn in between."""
    latest_first = zip(reversed(range(len(events))), reversed(events), strict=True)
    starts = ((n, event.unit) for n, event in latest_first if isinstance(event, ev.TurnBegan))
    next(starts, None)
    first = len(events)
    for start, unit in starts:
        if state.units[unit].seat == seat:
            break
        first = start
    return events[first:]


def changes(events: Sequence[ev.Event], state: State, seat: str) -> list[Text]:
    """A line for each of a seat's units that these events affected."""
    names, lines = UnitNames(state.units), []
    about: dict[str, list[ev.Event]] = defaultdict(list)
    for event in events:
        about[_subject(event)].append(event)
    for unit in (unit for unit in state.units.values() if unit.seat == seat):
        if news := list(dict.fromkeys(_changes(about[unit.id], names))):
            parts = listed([Text(words, style) for words, style in news])
            lines.append(Text.assemble(names(unit.id), " ", parts, "."))
    return lines


def _subject(event: ev.Event) -> str:
    """The id of the unit to which an event happens, if there is one."""
    match event:
        case ev.Struck():
            return event.target
        case ev.DuelBegan():
            return event.other
    return getattr(event, "unit", "")


def _changes(events: Sequence[ev.Event], names: UnitNames) -> Iterator[tuple[str, str]]:
    """What these events did to the one unit that they happen to, each with its style."""
    hits = [event for event in events if isinstance(event, ev.Damaged)]
    if hits:
        causes = (names.plain(hit.source) if hit.source else hit.cause for hit in hits)
        sources = listed(list(dict.fromkeys(causes))).plain
        yield f"took {sum(hit.amount for hit in hits)} Damage from {sources}", "bad"
    for event in events:
        match event:
            case ev.Struck() if not event.result.damage:
                verb = "shrugged off" if event.result.hit else "dodged"
                yield f"{verb} {names.plain(event.unit)}", ""
            case ev.Maimed():
                yield f"had its {event.words}", "alarm"
            case ev.Restored() if event.threshold:
                yield f"was mended by {event.cause}", "good"
            case ev.DuelBegan():
                yield f"was Engaged by {names.plain(event.unit)}", "notice"
            case ev.Affected(gained=True) if event.name not in IMPLIED_CONDITIONS:
                yield condition(event.name)[1], "notice"
            case ev.Used():
                yield f"used {event.name}", ""
            case ev.Edited():
                yield "had a ruling from the GM", "notice"
            case ev.PilotHurt():
                yield "had its pilot hurt", "bad"
            case ev.Left():
                yield (
                    event.fate.value if event.fate in _BY_CHOICE else f"was {event.fate.value}",
                    "alarm",
                )
