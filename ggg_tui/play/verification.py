"""Plays a record's answers again, and compares what happens."""

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.play.match import Match
from ggg_tui.play.playable import why_unplayable
from ggg_tui.records.record import Record, Step
from ggg_tui.rules.requests import IllegalAnswerError


def first_difference(content: Content, record: Record) -> str | None:
    """Where the battle first departs from its record, in words, or None if it never does."""
    if unknown := why_unplayable(content, record):
        return unknown
    again = Match(content, evolve(record, steps=[]))
    for index, step in enumerate(record.steps):
        where = f"step {index}, in Round {again.battle.state.round}"
        if step.answer is None and index:
            continue
        try:
            if step.answer is not None:
                again.answer(step.answer, why=step.why)
        except IllegalAnswerError as error:
            return f"{where}: its answer is refused: {error}"
        if part := _differing_field(step, again.record.steps[-1]):
            return f"{where}: other {part} than the save holds"
    return None


def _differing_field(saved: Step, played: Step) -> str | None:
    parts = ("seat", "dice", "events", "state")
    return next((part for part in parts if getattr(saved, part) != getattr(played, part)), None)
