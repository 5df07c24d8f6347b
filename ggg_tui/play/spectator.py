"""What the players may be shown of a record that is still growing."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.play.match import Match
from ggg_tui.play.playable import why_unplayable
from ggg_tui.play.table_dice import TableRoll
from ggg_tui.records.record import Record, Step
from ggg_tui.records.replay import Moment
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Event
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.requests import Pick, SeatRequest, Topic
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import State
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.views import keeps_secrets, view
from ggg_tui.rules.windows import Reaction, Timing

Asked = SeatRequest | TableRoll | None


class _Stop(NamedTuple):
    """A point at which the screen may wait without giving a secret away."""

    steps: int
    state: State
    asked: Asked = None


class Spectator:
    """The battle as the squad knows it, at the latest point where a pause tells them nothing.

    A wait for the GM in the middle of an attack would show that the GM has a reaction. So while
    the GM has secrets, the spectator stays at the last decision that everybody saw, as if that
    were still being made, until the battle comes to another.

    `default_reflexes` gives the game's settings, which say what a person is asked about.
    """

    def __init__(
        self,
        content: Content,
        record: Record,
        default_reflexes: Callable[[], Mapping[str, str]] = dict,
    ) -> None:
        self.content = content.under(record.setup.homebrew)
        self.record, self._default_reflexes = record, default_reflexes
        self.events: list[Event] = []
        self.asked: Asked = None  # What a person must decide or roll, between checkpoints.
        self.was_undone = False  # Whether the last change took back something that was shown.
        self.battle = self.seen(record.opening)
        self._steps: list[Step] = []
        self.catch_up()

    def seen(self, state: State) -> Battle:
        return view(Battle(self.record.setup, self.content.rulebook, state), Side.SQUAD)

    def catch_up(self) -> bool:
        """Go as far in the record as may be shown. Returns whether that is another point."""
        steps, shown = self.record.steps, self._steps
        kept = min(len(steps), len(shown))
        while kept and steps[kept - 1] is not shown[kept - 1]:
            kept -= 1
        was_undone = kept < len(shown)
        stop = self._latest_stop(after=-1 if was_undone else kept)
        if stop is None:
            return False
        if was_undone:
            self.events, kept = [], 0
        self.events += (event for step in steps[kept : stop.steps] for event in step.events)
        self._steps, self.was_undone = steps[: stop.steps], was_undone
        self.battle, self.asked = self.seen(stop.state), stop.asked
        return True

    @property
    def moment(self) -> Moment:
        """The Action that is under way, or else the last one."""
        steps = self._steps
        starts = (at + 1 for at in reversed(range(len(steps) - 1)) if steps[at].state)
        return Moment(self.battle.state, tuple(steps[next(starts, 0) :]), len(self.events))

    @property
    def is_at_checkpoint(self) -> bool:
        return not self._steps or self._steps[-1].state is not None

    def state_before(self, event_count: int) -> tuple[State, int]:
        """The last checkpoint with at most so many events behind it, and their number."""
        count = len(self.events)
        for step in reversed(self._steps):
            if step.state and count <= event_count:
                return step.state, count
            count -= len(step.events)
        return self.record.opening, 0

    def _latest_stop(self, after: int) -> _Stop | None:
        """The last stop that has more than `after` steps behind it."""
        steps, may_wait = self.record.steps, True
        for count in range(len(steps), max(0, after), -1):
            step = steps[count - 1]
            if step.state:
                return _Stop(count, step.state)
            if step.answer is None and count > 1:  # Only the seats changed.
                continue
            if may_wait and (stop := self._stop_between_checkpoints(count)):
                return stop
            may_wait = step.by_hand  # Nobody waited for any other answer.
        return _Stop(0, self.record.opening) if after < 0 else None

    def _stop_between_checkpoints(self, count: int) -> _Stop | None:
        """The save has no state there, so the rules run on from its last checkpoint."""
        record = evolve(self.record, steps=self.record.steps[:count])
        if why_unplayable(self.content, record):
            return None
        match = Match(self.content, record)
        decision, state = match.decision, match.battle.state
        if match.notices:  # It is being played under other rules.
            return None
        if decision is None:  # The whole table is told of a roll.
            return _Stop(count, state, match.roll) if match.roll else None
        match.default_reflexes = self._default_reflexes()
        is_asked = not match.level_for(decision) and match.automatic() is None
        is_open = record.setup.side_of(decision.seat) is Side.SQUAD or _is_routine(decision)
        # A wait at a decision that answers itself would be a wait for whatever comes after it.
        if (is_open and is_asked) or not keeps_secrets(state, Side.ENEMY):
            return _Stop(count, state, decision if is_asked else None)
        return _Stop(count, state) if isinstance(decision, Declaration) else None


def _is_routine(decision: SeatRequest) -> bool:
    """Whether a seat meets this decision whatever its secrets are."""
    match decision:
        case Reaction():
            return decision.moment.timing is Timing.FORMATION
        case Pick():
            return decision.topic is Topic.MAIM
    return isinstance(decision, Turn | Declaration)
