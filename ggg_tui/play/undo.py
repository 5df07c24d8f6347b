"""How far back a person may go: to the last die or reveal, and no further."""

from __future__ import annotations

from ggg_tui.play.match import Match
from ggg_tui.records.record import Step
from ggg_tui.rules.events import Event, Revealed, Struck, Used
from ggg_tui.rules.views import keeps_secrets


def undo(match: Match, seat: str) -> str | None:
    """Take back the last answer that a person gave. If that is not allowed, returns why."""
    steps = match.record.steps
    guessing = keeps_secrets(match.battle.state, match.record.setup.side_of(seat).other)
    for place in reversed(range(len(steps))):
        step = steps[place]
        if step.dice and place:
            return "dice have been rolled"
        if any(isinstance(e, Revealed) or (guessing and _probes(e)) for e in step.events):
            return "that has shown you something of the enemy"
        if _is_a_persons(step, match):
            if match.secrets_between(seat, step.seat):
                return "the last move was the other side's"
            match.rewind(place)
            return None
    return "nothing has been done yet"


def _is_a_persons(step: Step, match: Match) -> bool:
    return step.by_hand and not match.seats[step.seat].ai


def _probes(event: Event) -> bool:
    """A hidden entry could have answered it, so even silence says something."""
    return isinstance(event, Struck) or (isinstance(event, Used) and event.genre > 0)
