"""Undo, which goes back as far as the last die or revealed secret."""

from ggg_tui.play.match import Match
from ggg_tui.rules.events import Event, Revealed, Struck, SurpriseCame, Used
from ggg_tui.rules.views import keeps_secrets, knows_surprises


def undo(match: Match, seat: str) -> str | None:
    """Take back the last answer that a person gave. If that is not allowed, returns why."""
    steps, setup = match.record.steps, match.record.setup
    is_gm = knows_surprises(setup, setup.side_of(seat))
    enemy_has_secrets = keeps_secrets(match.battle.state, setup.side_of(seat).other)
    for index in reversed(range(len(steps))):
        step = steps[index]
        if not is_gm and any(isinstance(event, SurpriseCame) for event in step.events):
            return "that has shown you a surprise"
        if step.dice and index:
            return "dice have been rolled"
        probed = enemy_has_secrets and any(map(_could_trigger_secret, step.events))
        if probed or any(isinstance(event, Revealed) for event in step.events):
            return "that has shown you something of the enemy"
        if step.by_hand and not match.seats[step.seat].ai:
            if match.secrets_between(seat, step.seat):
                return "the last move was the other side's"
            match.rewind(index)
            return None
    return "nothing has been done yet"


def _could_trigger_secret(event: Event) -> bool:
    """Whether a hidden entry could have reacted, so that even no reaction tells something."""
    return isinstance(event, Struck) or (isinstance(event, Used) and event.genre > 0)
