"""What happened to a seat's units while its player was away."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.records.record import Record
from ggg_tui.rules import events as ev
from ggg_tui.rules.state import State, Unit


def recap(record: Record, state: State, seat: str) -> list[Text]:
    """One line for each unit that has news since the seat's last answer by hand."""
    steps = record.steps
    own = (n for n in reversed(range(len(steps))) if steps[n].by_hand and steps[n].seat == seat)
    events = [event for step in steps[next(own, 0) + 1 :] for event in step.events]
    lines = []
    for unit in (unit for unit in state.units.values() if unit.seat == seat):
        if news := list(dict.fromkeys(_news(unit, events))):
            parts = Text(", ").join(Text(words, style) for words, style in news)
            lines.append(Text.assemble((unit.id, unit.side), " ", parts))
    return lines


def _news(unit: Unit, events: list[ev.Event]) -> Iterator[tuple[str, str]]:
    blows = [e for e in events if isinstance(e, ev.Damaged) and e.unit == unit.id]
    if blows:
        sources = ", ".join(dict.fromkeys(blow.source or blow.cause for blow in blows))
        yield f"took {sum(blow.amount for blow in blows)} from {sources}", "bad"
    for event in events:
        match event:
            case ev.Struck(target=unit.id) if not event.result.damage:
                yield f"{'shrugged off' if event.result.hit else 'dodged'} {event.unit}", ""
            case ev.Maimed(unit=unit.id):
                yield f"{event.area.title()} Maimed", "alarm"
            case ev.Restored(unit=unit.id) if event.threshold:
                yield f"mended by {event.cause}", "good"
            case ev.DuelBegan(other=unit.id):
                yield f"Engaged by {event.unit}", "notice"
            case ev.Affected(unit=unit.id, gained=True):
                yield event.name, "notice"
            case ev.Used(unit=unit.id):
                yield f"used {event.name}", ""
            case ev.PilotHurt(unit=unit.id):
                yield "pilot hurt", "bad"
            case ev.Left(unit=unit.id):
                yield event.fate.value, "alarm"
