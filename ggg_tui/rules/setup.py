"""Everything that is settled before the first die of an Operation."""

from __future__ import annotations

from enum import StrEnum

from attrs import evolve

from ggg_tui.common.classes import frozen
from ggg_tui.rules.grid import Field, Terrain, Zone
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


@frozen
class Hazard:
    """Terrain that appears in `round`. It stays, or with `every` recurs for a Round at a time."""

    zones: tuple[Zone, ...]
    round: int
    every: int = 0
    terrain: Terrain = Terrain.EXTREME

    def is_on(self, round: int) -> bool:
        return round >= self.round and (round - self.round) % (self.every or 1) == 0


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

    @property
    def has_clock(self) -> bool:
        """Whether the battle may be decided by the passing of Rounds."""
        return bool(self.time_limit) or any(o.rounds and not o.optional for o in self.objectives)

    def starter(self, unit_id: str) -> Starter | None:
        return next((starter for starter in self.starters if starter.id == unit_id), None)

    def without_secrets(self) -> Setup:
        return evolve(self, starters=tuple(evolve(each, secret=False) for each in self.starters))

    def with_intents(self, *, open: bool) -> Setup:
        return evolve(self, open_intents=open)

    def name_of(self, side: Side) -> str:
        return side_name(side, self.versus)

    def side_of(self, seat: str) -> Side:
        return next(starter.side for starter in self.starters if starter.seat == seat)
