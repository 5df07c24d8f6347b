"""Everything that is settled before the first die of an Operation."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import accumulate

from attrs import evolve

from ggg_tui.common.classes import frozen
from ggg_tui.rules.grid import Field, Terrain, Zone
from ggg_tui.rules.homebrew import NO_HOMEBREW, Homebrew
from ggg_tui.rules.sheet import Area, Gear, Sheet

ARC, SEASON = "arc", "season"  # What a finale can be the end of.


class Side(StrEnum):
    SQUAD = "squad"
    ENEMY = "enemy"

    @property
    def other(self) -> Side:
        return Side.ENEMY if self is Side.SQUAD else Side.SQUAD


def side_name(side: Side, versus: bool) -> str:
    return ("Blue" if side is Side.SQUAD else "Red") if versus else f"the {side}"


@frozen
class Cue:
    """When a unit arrives, if it is not there at the start."""

    round: int = 0
    after: str = ""  # It takes the place of this unit, once that is out: a Boss's next stage.
    every: int = 0  # Once it has fallen, another comes on each Round that is a multiple of this.
    called: bool = False  # It comes only if one of the battle's own rules calls it.

    @property
    def waits(self) -> bool:
        return bool(self.round or self.after or self.called)


@frozen
class Readiness:
    """How a unit differs from a fresh one as it arrives."""

    damage: int = 0
    energy: int = 0
    genre: int = 0
    injury: int = 0
    initiative: int = 0
    seen: tuple[str, ...] = ()
    up: int | None = None  # The UP that it is sure to have after the battle, if a debt would last.
    maimed: tuple[Area, ...] = ()
    deepest: int = 0  # The Levels that it lost before, which pay no Genre Point again.


@frozen
class Starter:
    """A unit as it arrives. With no `formation` to choose from, it starts in `zone`."""

    id: str
    name: str
    sheet: Sheet
    side: Side
    seat: str
    zone: Zone
    formation: tuple[Zone, ...] = ()
    leader: bool = False
    secret: bool = False
    allied: bool = False  # It is lent to the squad, and does not keep it in the battle.
    cue: Cue = Cue()
    readiness: Readiness = Readiness()


class Task(StrEnum):
    DESTROY = "destroy"
    DEFEND = "defend"
    ESCORT = "escort"
    REACH = "reach"
    MAIM = "maim"
    DRAW_FIRE = "draw fire"
    ESCAPE = "escape"  # Once the other main objectives are met.
    PROTECT = "protect"  # To the end of the battle.


@frozen
class Objective:
    """An objective of the squad's (p. 108). The enemy's aim is to prevent it."""

    task: Task
    units: tuple[str, ...] = ()
    zones: tuple[Zone, ...] = ()
    rounds: int = 0  # How long to last, or else the Round by whose end it must be done.
    area: Area | None = None
    damage: int = 0
    optional: bool = False
    since: int = 0  # If a surprise set it, the Rounds that its own `rounds` began after.
    dropped: bool = False  # A surprise has called it off.

    @property
    def is_main(self) -> bool:
        """Whether the squad loses if it fails."""
        return not (self.optional or self.dropped)

    @property
    def must_be_met(self) -> bool:
        """Whether it is one of those that win the battle, once all are met."""
        return not (self.optional or self.dropped) and self.task is not Task.PROTECT


@frozen
class Hazard:
    """Terrain that appears in `round`. It stays, or with `every` recurs for a Round at a time."""

    zones: tuple[Zone, ...]
    round: int
    every: int = 0
    terrain: Terrain = Terrain.EXTREME
    hidden: bool = False  # Only in an `Operation`, whose setup has a `Surprise` in its place.

    def is_on(self, round: int) -> bool:
        return round >= self.round and (round - self.round) % (self.every or 1) == 0


class When(StrEnum):
    ROUND = "round"
    LEVEL = "level"
    FALLS = "falls"
    FLEES = "flees"
    REACH = "reach"
    MET = "met"
    ROUT = "rout"


@frozen
class Cause:
    """What sets a surprise off."""

    when: When
    number: int = 0  # The Round, or the Level.
    units: tuple[str, ...] = ()  # With none, any one of the squad will do.
    zones: tuple[Zone, ...] = ()
    objectives: tuple[int, ...] = ()  # Indices into `Setup.all_objectives`.


@frozen
class Speech:
    """A line that someone says. With no speaker, it is narration."""

    words: str
    speaker: str = ""
    units: tuple[str, ...] = ()  # Those that could be the speaker.


@frozen
class TerrainChange:
    zones: tuple[Zone, ...]
    terrain: Terrain


@frozen
class Surprise:
    """What happens, once, when its cause does. Until then only the GM knows of it."""

    cause: Cause
    title: str = ""
    lines: tuple[Speech, ...] = ()
    starters: tuple[Starter, ...] = ()
    terrain: tuple[TerrainChange, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    objectives: tuple[Objective, ...] = ()  # Their `rounds` count from when it fires.
    drops: tuple[int, ...] = ()  # Indices into `Setup.all_objectives`.
    goal: str = ""


@frozen
class Firing:
    """A surprise that has happened."""

    place: int  # An index into `Setup.surprises`.
    rounds: int  # The Rounds that were over or under way.


@frozen
class PartyLink:
    """The party that fights a battle. It changes no rule."""

    name: str
    file: str  # From the data folder, if it is inside that.
    battle: str  # The key under which the party records it. Every try at the battle shares it.
    members: tuple[tuple[str, str], ...]  # Each member's unit id, and its key in the party.


def intents_word(open_intents: bool) -> str:
    return "open" if open_intents else "hidden"


@frozen(cache_hash=True)
class Setup:
    """A battle's terms. A record has them as they began, and a `Battle` as they now stand."""

    name: str
    field: Field
    starters: tuple[Starter, ...]
    goal: str = ""
    briefing: str = ""
    versus: bool = False  # Two squads of equals: a draw goes to the one with more Threshold left.
    objectives: tuple[Objective, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    time_limit: int = 0  # The squad loses when this Round ends.
    rules: tuple[Gear, ...] = ()  # Entries that belong to the battle, and to no unit.
    open_intents: bool = False  # Whether enemy Grunts and Bosses declare their Turns.
    party: PartyLink | None = None
    homebrew: Homebrew = NO_HOMEBREW  # The rules entries that it is played with, beyond the book.
    surprises: tuple[Surprise, ...] = ()
    fired: tuple[Firing, ...] = ()  # Those whose units, hazards and goals the fields above hold.
    new_goal_until: int = 0  # The last Round in which a changed goal is still news.

    @property
    def has_tasks(self) -> bool:
        """Whether objectives win the battle. If not, `goal` says what does."""
        return any(each.must_be_met for each in self.objectives)

    @property
    def has_clock(self) -> bool:
        """Whether the battle may be decided by the passing of Rounds."""
        return bool(self.time_limit) or any(o.rounds and o.is_main for o in self.objectives)

    def starter(self, unit_id: str) -> Starter | None:
        return next((starter for starter in self.starters if starter.id == unit_id), None)

    @property
    def pending(self) -> Iterator[tuple[int, Surprise]]:
        """The surprises that are yet to fire, each with its place."""
        fired = {each.place for each in self.fired}
        return ((place, each) for place, each in enumerate(self.surprises) if place not in fired)

    @property
    def everyone(self) -> tuple[Starter, ...]:
        """The starters, and after them the units that are still hidden."""
        return (*self.starters, *(s for _, surprise in self.pending for s in surprise.starters))

    @property
    def all_objectives(self) -> tuple[Objective, ...]:
        """The objectives that the battle began with, and then those of each surprise."""
        later = (each for surprise in self.surprises for each in surprise.objectives)
        return (*self.objectives[: self._opening_objectives], *later)

    @property
    def objective_numbers(self) -> list[int]:
        """The index in `all_objectives` of each of `objectives`, which are in the order given."""
        counts = (len(surprise.objectives) for surprise in self.surprises)
        starts = list(accumulate(counts, initial=self._opening_objectives))
        added = (n for each in self.fired for n in range(*starts[each.place : each.place + 2]))
        return [*range(starts[0]), *added]

    @property
    def _opening_objectives(self) -> int:
        added = sum(len(self.surprises[each.place].objectives) for each in self.fired)
        return len(self.objectives) - added

    def after(self, firing: Firing) -> Setup:
        """The setup with a surprise's units, hazards and goals. `State.terrain` has its Terrain."""
        surprise, since = self.surprises[firing.place], firing.rounds
        numbered = zip(self.objective_numbers, self.objectives, strict=True)
        objectives = (
            *(evolve(each, dropped=True) if n in surprise.drops else each for n, each in numbered),
            *(
                evolve(each, since=since, rounds=each.rounds and since + each.rounds)
                for each in surprise.objectives
            ),
        )
        goal = surprise.goal or self.goal
        is_new = any(o.must_be_met for o in surprise.objectives) or goal != self.goal
        return evolve(
            self,
            starters=(*self.starters, *surprise.starters),
            hazards=(*self.hazards, *surprise.hazards),
            objectives=objectives,
            goal=goal,
            fired=(*self.fired, firing),
            new_goal_until=since + 1 if is_new else self.new_goal_until,
        )

    def with_everyone(self, change: Callable[[Starter], Starter]) -> Setup:
        """The setup with a change made to each unit, hidden or not."""
        surprises = (evolve(s, starters=tuple(map(change, s.starters))) for s in self.surprises)
        return evolve(self, starters=tuple(map(change, self.starters)), surprises=tuple(surprises))

    def without_surprises(self) -> Setup:
        """The setup as the players know it."""
        return evolve(self, surprises=(), fired=()) if self.surprises else self

    def without_secrets(self) -> Setup:
        """The setup with no secret sheet."""
        return self.with_everyone(lambda each: evolve(each, secret=False))

    def with_intents(self, *, open: bool) -> Setup:
        return evolve(self, open_intents=open)

    def name_of(self, side: Side) -> str:
        return side_name(side, self.versus)

    def side_of(self, seat: str) -> Side:
        return next(starter.side for starter in self.starters if starter.seat == seat)
