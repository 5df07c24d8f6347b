"""What happened to a seat's units while its player was away."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.records.record import Record
from ggg_tui.rules import events as ev
from ggg_tui.rules.state import State, Unit


def recap(record: Record, state: State, seat: str) -> list[Text]:
    """A line for each of a seat's units that was affected since its player last answered."""
    steps = record.steps
    own = (n for n in reversed(range(len(steps))) if steps[n].by_hand and steps[n].seat == seat)
    events = [event for step in steps[next(own, 0) + 1 :] for event in step.events]
    lines = []
    for unit in (unit for unit in state.units.values() if unit.seat == seat):
        if news := list(dict.fromkeys(_changes(unit, events))):
            parts = Text(", ").join(Text(words, style) for words, style in news)
            lines.append(Text.assemble((unit.id, unit.side), " ", parts))
    return lines


def _changes(unit: Unit, events: list[ev.Event]) -> Iterator[tuple[str, str]]:
    hits = [e for e in events if isinstance(e, ev.Damaged) and e.unit == unit.id]
    if hits:
        sources = ", ".join(dict.fromkeys(hit.source or hit.cause for hit in hits))
        yield f"took {sum(hit.amount for hit in hits)} from {sources}", "bad"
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
