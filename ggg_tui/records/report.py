"""A battle as plain text, to read or to post."""

from collections.abc import Iterator

from attrs import astuple
from rich.cells import cell_len

from ggg_tui.common.columns import table
from ggg_tui.data.content import Content
from ggg_tui.records.narration import Narrator
from ggg_tui.records.outcome_text import ending_text, winner_text
from ggg_tui.records.replay import Replay
from ggg_tui.records.statistics import COLUMNS, tally
from ggg_tui.records.voices import Voices
from ggg_tui.rules.state import current_setup


def report(content: Content, replay: Replay) -> Iterator[str]:
    record, final = replay.record, replay.final
    setup = current_setup(record.setup, final)
    yield from (setup.name, "=" * cell_len(setup.name))
    yield f"{record.started}, seed {record.seed}".removeprefix(", ")
    yield f"Goal: {record.setup.goal}"
    yield from filter(None, [setup.homebrew.label])
    for seat in record.seats:
        units = ", ".join(f"{s.name} ({s.id})" for s in setup.starters if s.seat == seat.id)
        yield f"{seat.name}{f' ({seat.ai} AI)' if seat.ai else ''}: {units}"
    if final.outcome:
        yield f"{winner_text(final.outcome, setup)} {ending_text(final.outcome, setup)}"
    else:
        yield f"Unfinished, in Round {final.round}."
    if record.edit_count:
        yield f"Edits by the GM: {record.edit_count}."
    if record.typed_rolls:
        yield f"Rolls made with real dice: {record.typed_rolls}."
    yield ""
    speech = Voices(content, record).speech(replay.events, final)
    for line in Narrator(setup, final).tell(replay.events, speech):
        yield f"\n{line.plain}" if line.plain.startswith("──") else line.plain
    yield ""
    yield from _table(replay)


def _table(replay: Replay) -> Iterator[str]:
    final = replay.final
    statistics = tally(replay.events, final)
    rows: list[tuple[str, ...]] = [("Unit", "Fate", *COLUMNS)]
    starters = current_setup(replay.record.setup, final).starters
    for unit in (final.units[starter.id] for starter in starters):
        fate = unit.fate or f"{unit.left}/{unit.capacity} left"
        rows.append((f"{unit.name} ({unit.id})", fate, *map(str, astuple(statistics[unit.id]))))
    return table(rows)
