"""Drives the engine one answer at a time."""

from collections.abc import Callable
from typing import NamedTuple

from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.edits.base import Edit, When, drop
from ggg_tui.rules.events import Edited
from ggg_tui.rules.orders import Answer, Faces
from ggg_tui.rules.phases import play
from ggg_tui.rules.requests import ASK_AGAIN, Dice, Flow, IllegalAnswerError, Request, SeatRequest
from ggg_tui.rules.seeds import seeded_faces
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction, Timing

# Called with each roll while the battle still stands as it did before the dice fell.
OnRoll = Callable[[Battle, Dice, Faces], None]


class _Paused(NamedTuple):
    """A flow that waits at a request while an edit is made."""

    flow: Flow[None]
    request: Request
    is_stale: bool  # Whether the request must then be made afresh.


def _is_checkpoint(request: Request) -> bool:
    return isinstance(request, SeatRequest) and request.checkpoint


class Referee:
    """Runs a battle and checks each answer. `request` is None once the battle is over."""

    def __init__(self, battle: Battle, on_roll: OnRoll | None = None) -> None:
        self.battle = battle
        self.on_roll = on_roll
        # The GM's edits that wait for the Action to end. There are none at a checkpoint.
        self.waiting: list[Edit] = []
        self._paused: list[_Paused] = []
        self._flow = play(battle, self.waiting)
        self.request: Request | None = next(self._flow, None)

    def answer(self, answer: Answer | Edit) -> None:
        if self.request is None:
            raise IllegalAnswerError("the battle is over")
        if isinstance(answer, Edit):
            self._edit(answer, self.request)
            return
        if reason := self.request.why_not(answer):
            raise IllegalAnswerError(reason)
        if self.on_roll and isinstance(self.request, Dice) and isinstance(answer, tuple):
            self.on_roll(self.battle, self.request, answer)
        self._send(answer)

    def _send(self, answer: object) -> None:
        try:
            self.request = self._flow.send(answer)
        except StopIteration:
            self.request = None
            if self._paused:
                self._flow, self.request, is_stale = self._paused.pop()
                if self.is_between_actions and (is_stale or self.waiting):
                    # Edits came while the dice of a GM's Test were awaited.
                    self._flow = play(self.battle, self.waiting)
                    self._send(None)
                elif is_stale:
                    self._send(ASK_AGAIN)

    @property
    def is_aside(self) -> bool:
        """Whether the request is from a Test that the GM called, and the battle waits for it."""
        return bool(self._paused)

    def must_wait(self, edit: Edit) -> bool:
        """Whether an edit that is given now would be made only once the Action is over."""
        assert self.request
        return not self.is_between_actions and edit.when(self.battle, self.request) is When.LATER

    def _edit(self, edit: Edit, request: Request) -> None:
        battle = self.battle
        if reason := edit.why_not(battle):
            raise IllegalAnswerError(reason)
        when = edit.when(battle, request)
        if self.must_wait(edit):
            self.waiting.append(edit)
            battle.emit(Edited("makes an edit, which waits until the Action is over"))
            return
        if when is When.INSTEAD:
            for _ in self.waiting:
                drop(battle, "the battle is over")
            self.waiting.clear()
            self._paused.clear()
        if when is When.INSTEAD or (self.is_between_actions and when is not When.ASIDE):
            self.waiting.append(edit)
            self._flow = play(battle, self.waiting)
        else:
            self._paused.append(_Paused(self._flow, request, False))
            if when is When.NOW:
                first = self._paused[0]
                is_stale = isinstance(first.request, Reaction | Turn) or _is_checkpoint(
                    first.request
                )
                self._paused[0] = first._replace(is_stale=is_stale)
            self._flow = run([edit.apply(battle)])
        self._send(None)

    def roll(self, seed: int, stops_at: Callable[[Dice], object] | None = None) -> Faces:
        """Answer with the seed's dice up to a decision, or a roll that it `stops_at`."""
        rolled: Faces = ()
        while isinstance(self.request, Dice) and not (stops_at and stops_at(self.request)):
            faces = seeded_faces(seed, self.battle.state.dice_rolled, self.request)
            rolled += faces
            self.answer(faces)
        return rolled

    @property
    def decision(self) -> SeatRequest | None:
        return self.request if isinstance(self.request, SeatRequest) else None

    @property
    def at_checkpoint(self) -> bool:
        """Whether a new referee, given a copy of the state, would be at this same moment."""
        return self.request is None or _is_checkpoint(self.request)

    @property
    def is_between_actions(self) -> bool:
        """Whether nothing is being resolved, so that the battle can go on from its state alone."""
        request = self.request
        preparing = isinstance(request, Reaction) and request.moment.timing is Timing.FORMATION
        return preparing or self.at_checkpoint
