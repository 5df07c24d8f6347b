"""Plays a record's answers again, and compares what happens."""

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.play.match import Match
from ggg_tui.play.playable import why_unplayable
from ggg_tui.records.record import Record
from ggg_tui.rules.requests import IllegalAnswerError


def first_difference(content: Content, record: Record) -> str | None:
    """Where the battle first departs from its record, in words, or None if it never does."""
    if unknown := why_unplayable(content, record):
        return unknown
    again = Match(content, evolve(record, steps=[]))
    for index, step in enumerate(record.steps):
        where = f"step {index}, in Round {again.battle.state.round}"
        for seat in step.seats:  # They say which rolls are answers.
            again.reseat(seat)
        if step.answer is None and index:
            continue
        try:
            if step.answer is not None:
                again.answer(step.answer, by_hand=False, why=step.why)
        except IllegalAnswerError as error:
            return f"{where}: its answer is refused: {error}"
        for part in "seat", "dice", "events", "state":
            if getattr(step, part) != getattr(again.record.steps[-1], part):
                return f"{where}: other {part} than the save holds"
    return None
