"""A battle's record: its setup and a list of steps. A save holds exactly this."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from attrs import define, evolve, field, frozen

from ggg_tui.data.operation import GM
from ggg_tui.rules import RULES_VERSION
from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.events import Event, Reasoned
from ggg_tui.rules.orders import Order, Placement
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import State

SeatAnswer = Order | Placement | str


@frozen
class Throw:
    """The answer to a roll of real dice. With no faces, the game rolls."""

    faces: tuple[int, ...]


StepAnswer = SeatAnswer | Edit | Throw
GAME_ROLLS = Throw(())


@frozen
class Seat:
    id: str
    name: str
    ai: str = ""  # The level of the AI that plays it. Empty for a person.
    reflexes: Mapping[str, str] = field(factory=dict)  # By ability: see play.reflexes.
    autopilot: tuple[str, ...] = ()  # Its units whose control has been switched to or from the AI.
    handovers: bool = True  # False on a GM's seat if the players have a screen of their own.
    table_dice: bool = False  # Whether a person in this seat rolls real dice.


@frozen
class Ahead:
    """What a person's answer settles for the rest of an attack. Options go by `Reaction.key`."""

    use: tuple[str, ...] = ()  # The options to use if they still matter.
    skip: tuple[str, ...] = ()  # Those that were shown, and not chosen.
    rescue: bool = False  # Whether those are used after all to save a unit from destruction.
    maims: tuple[tuple[str, Area], ...] = ()  # A unit's id and its Area, for each Maim.


NOTHING_AHEAD = Ahead()


@frozen
class Step:
    """One answer, with the dice and events that followed it until the next decision."""

    seat: str = ""
    # None at the opening, and when only the seats change.
    answer: StepAnswer | None = None
    by_hand: bool = False  # Whether a person gave the answer.
    dice: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    state: State | None = None  # Kept when the step ends at a checkpoint.
    seats: tuple[Seat, ...] = ()  # Empty unless the seats changed in this step.
    ahead: Ahead | None = None

    @property
    def is_typed(self) -> bool:
        """Whether its answer is the faces of real dice."""
        return isinstance(self.answer, Throw) and bool(self.answer.faces)

    @property
    def why(self) -> str:
        first = self.events[0] if self.events else None
        return first.why if isinstance(first, Reasoned) else ""


@define
class Record:
    setup: Setup
    seed: int
    first_seats: tuple[Seat, ...]
    started: str = ""
    rules: int = RULES_VERSION
    steps: list[Step] = field(factory=list)
    start: State | None = None  # For a battle taken over from the middle of another.

    @property
    def opening(self) -> State:
        return self.start or State.opening(self.setup)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.seats_after(self.steps)

    def seats_after(self, steps: Sequence[Step]) -> tuple[Seat, ...]:
        """The seats as they were after `steps`, which is a prefix of this record's steps."""
        return next((step.seats for step in reversed(steps) if step.seats), self.first_seats)

    @property
    def rematch_seats(self) -> tuple[Seat, ...]:
        """The seats as the battle began, with the settings that their players have made since."""
        now = {seat.id: seat for seat in self.seats}
        return tuple(
            evolve(now.get(seat.id, seat), ai=seat.ai, autopilot=seat.autopilot)
            for seat in self.first_seats
        )

    @property
    def takes_edits(self) -> bool:
        """Whether a person began the battle as its GM. No Season or best result comes of one."""
        return not self.setup.versus and any(s.id == GM and not s.ai for s in self.first_seats)

    @property
    def edit_count(self) -> int:
        return sum(isinstance(step.answer, Edit) for step in self.steps)

    @property
    def typed_rolls(self) -> int:
        return sum(step.is_typed for step in self.steps)

    @property
    def last_checkpoint(self) -> int | None:
        """The index of the last step that has a state, or None."""
        indices = reversed(range(len(self.steps)))
        return next((index for index in indices if self.steps[index].state), None)

    @property
    def latest(self) -> State:
        index = self.last_checkpoint
        state = None if index is None else self.steps[index].state
        return state or self.opening

    def events(self) -> Iterator[Event]:
        return chain.from_iterable(step.events for step in self.steps)
