"""A record cut into spans at its checkpoints, with only what a review may know of each."""

from attrs import define, evolve, field

from ggg_tui.data.content import Content
from ggg_tui.gm.chance import Position
from ggg_tui.records.record import Record, SeatAnswer, Step, Throw
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.events import Event
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import State
from ggg_tui.rules.views import view, without_surprises


def seat_answer(step: Step) -> SeatAnswer:
    """The answer of a step that is judged, which is never a GM's edit."""
    assert step.answer is not None
    assert not isinstance(step.answer, Edit | Throw)
    return step.answer


class Knowledge:
    """What a review may know: all of a finished battle, and else what both sides have seen."""

    def __init__(self, content: Content, record: Record) -> None:
        self._setup, self._rulebook = record.setup, content.under(record.setup.homebrew).rulebook
        last = record.latest
        secret = {unit.side for unit in last.units.values() if unit.secret}
        self.secret_sides = [] if last.outcome else sorted(secret)
        self._is_over = last.outcome is not None
        self._seen = {unit.id: unit.seen for unit in last.units.values()}

    def whole(self, state: State) -> Battle:
        return Battle(self._setup, self._rulebook, state)

    def _as_far_as_played(self, state: State) -> Battle:
        """The battle, less its surprises if it is unfinished. A rollout could fire one."""
        return self.whole(state) if self._is_over else without_surprises(self.whole(state))

    def known(self, state: State) -> Battle:
        """The battle in this state. Whatever has come to light since is known from the start."""
        if not self.secret_sides:
            return self._as_far_as_played(state)
        units = {key: evolve(u, seen=self._seen.get(key, u.seen)) for key, u in state.units.items()}
        battle = self._as_far_as_played(state.with_units(units))
        for side in self.secret_sides:
            battle = view(battle, side.other)
        return battle

    def checkpoint(self, step: int, state: State) -> "Checkpoint":
        battle = self.known(state)
        return Checkpoint(step, state, battle, Position(battle))

    def as_seen_by(self, side: Side, state: State) -> Battle:
        """The battle as a side saw it at the time. The side must not be in `secret_sides`."""
        return view(self._as_far_as_played(state), side)


@define(eq=False)
class Checkpoint:
    step: int
    state: State  # As it was saved, with its secrets.
    battle: Battle  # As the review knows it.
    position: Position

    @property
    def chance(self) -> float:
        return self.position.chance


@define(eq=False)
class Span:
    """What passed between two checkpoints: one Action or Power, or in a huge battle several."""

    start: Checkpoint
    end: Checkpoint
    steps: list[Step]
    luck: dict[str, float] = field(factory=dict)  # By the seat that rolled.
    cost: float = 0  # Roughly, the chance that its first answer lost against the veteran's.

    @property
    def swing(self) -> float:
        return self.end.chance - self.start.chance

    @property
    def round(self) -> int:
        return self.start.state.round

    @property
    def answers(self) -> list[Step]:
        """The steps that hold an answer. Real dice are not one here: they are in `dice`."""
        given = (step for step in self.steps if step.answer is not None)
        return [step for step in given if not isinstance(step.answer, Throw)]

    @property
    def is_edited(self) -> bool:
        return any(isinstance(step.answer, Edit) for step in self.steps)

    @property
    def dice(self) -> list[int]:
        return [die for step in self.steps for die in step.dice]

    @property
    def openness(self) -> float:
        """How much was left to win or lose: 1 at even chances, and 0 in a decided battle."""
        return 4 * self.start.chance * (1 - self.start.chance)

    @property
    def events(self) -> list[Event]:
        return [event for step in self.steps for event in step.events]


def saved_states(record: Record) -> list[tuple[int, State]]:
    """The state at each checkpoint, with its step. A record that has none gives its opening."""
    states = [(index, step.state) for index, step in enumerate(record.steps) if step.state]
    return states or [(0, record.opening)]
