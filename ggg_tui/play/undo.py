"""Undo. A player's goes back as far as the last die or revealed secret, and a GM's any way."""

from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.play.match import Match
from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.edits.course import TakenBack
from ggg_tui.rules.events import Event, Fired, Revealed, Struck, SurpriseCame, Used
from ggg_tui.rules.views import keeps_secrets, knows_surprises


def undo(match: Match, seat: str) -> str | None:
    """Take back the last answer that a person gave. If that is not allowed, returns why."""
    steps, setup = match.record.steps, match.record.setup
    is_gm = knows_surprises(setup, setup.side_of(seat))
    enemy_has_secrets = keeps_secrets(match.battle.state, setup.side_of(seat).other)
    for index in reversed(range(len(steps))):
        step = steps[index]
        if isinstance(step.answer, Edit):
            return "only the GM's menu can go back past an edit"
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
    return isinstance(event, Fired | Struck) or (isinstance(event, Used) and event.genre > 0)


def undo_points(match: Match) -> list[int]:
    """The steps that the GM can go back to, the latest first: each answer that a person gave."""
    steps = reversed(list(enumerate(match.record.steps)))
    given = ((index, step) for index, step in steps if step.by_hand)
    return [
        index
        for index, step in given
        if not isinstance(step.answer, TakenBack)
        and (isinstance(step.answer, Edit) or not match.seats[step.seat].ai)
    ]


def take_back(match: Match, index: int, *, fresh_dice: bool = False) -> None:
    """As the GM, undo the step at one of the `undo_points` and all that followed, and log that."""
    points, rolled = undo_points(match), match.battle.state.dice_rolled
    if not match.record.takes_edits or index not in points:
        raise InputError("That cannot be taken back.")
    match.rewind(index)
    skipped = rolled - match.battle.state.dice_rolled if fresh_dice else 0
    match.answer(TakenBack(points.index(index) + 1, max(0, skipped)))


def reopened(match: Match, index: int, *, fresh_dice: bool = False) -> Match:
    """As `take_back`, for a finished battle. It goes on in the same save, as a new match.

    The old match keeps its record, which a review may still be reading.
    """
    record = evolve(match.record, steps=list(match.record.steps))
    again = Match(match.content, record, match.save)
    if match.save:
        match.save.record = record
    take_back(again, index, fresh_dice=fresh_dice)
    again.replace_missing_bots()
    return again
