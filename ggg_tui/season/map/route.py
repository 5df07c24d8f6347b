"""An Arc's map, as plain data: its stops, the ways between them, and where the squad has been."""

from enum import StrEnum

from attrs import define, field

EPISODES_AN_ARC = 3
STOPS_AN_EPISODE = 2  # Before its operation.
COLUMNS_AN_EPISODE = STOPS_AN_EPISODE + 1
COLUMNS = EPISODES_AN_ARC * COLUMNS_AN_EPISODE
MOST_LANES = 4


class Risk(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"

    @property
    def rank(self) -> int:
        return list(Risk).index(self) + 1


class StopKind(StrEnum):
    SCENE = "scene"
    UNKNOWN = "unknown"
    MARKET = "market"
    WORKSHOP = "workshop"
    INFIRMARY = "infirmary"
    TRAINING = "training"
    INTELLIGENCE = "intelligence"
    LULL = "lull"  # It takes the place of an operation.
    OPERATION = "operation"
    HUNT = "hunt"
    BOSS = "boss"


BATTLES = StopKind.OPERATION, StopKind.HUNT, StopKind.BOSS
WRITTEN_STOPS = StopKind.INFIRMARY, StopKind.TRAINING, StopKind.INTELLIGENCE  # Each has Scenes.
SERVICES = StopKind.MARKET, StopKind.WORKSHOP, *WRITTEN_STOPS


@define
class Stop:
    """One place on the map. Only a battle has a `risk`, a `mission` and a `reward`."""

    column: int
    lane: int
    kind: StopKind
    leads_to: list[int] = field(factory=list)  # Lanes of the next column.
    hides: StopKind | None = None  # What an unknown stop turns out to be, if not a Scene.
    opened_by: str = ""  # The Skill or Trait with which it can be reached from any lane.
    risk: Risk = Risk.MEDIUM
    mission: str = ""
    reward: dict[str, int] = field(factory=dict)

    @property
    def place(self) -> tuple[int, int]:
        return self.column, self.lane


@define
class Route:
    """The map of one Arc."""

    arc: int = 0  # It is 0 until a map has been made.
    finale: str = ""  # The title of the battle that ends it.
    stops: list[Stop] = field(factory=list)
    visited: list[tuple[int, int]] = field(factory=list)  # The `place` of each stop so far.
    scouted: bool = False  # Whether the squad knows what the unknown stops hide.
    shortcuts: int = 0  # The steps that may still go to any lane.

    def column(self, column: int) -> list[Stop]:
        return [stop for stop in self.stops if stop.column == column]

    @property
    def here(self) -> Stop | None:
        """The last stop that the squad went to."""
        return next((s for s in self.stops if s.place in self.visited[-1:]), None)

    def episode_of(self, stop: Stop) -> int:
        return (self.arc - 1) * EPISODES_AN_ARC + stop.column // COLUMNS_AN_EPISODE + 1

    def after(self, stop: Stop) -> list[Stop]:
        """The stops that this one leads to."""
        return [each for each in self.column(stop.column + 1) if each.lane in stop.leads_to]

    def reachable(self, start: Stop | None) -> list[Stop]:
        """The stops that the ordinary ways lead to from this one. With none, that is all."""
        if start is None:
            return self.stops
        found, last = [], [start]
        for column in range(start.column + 1, COLUMNS):
            last = [s for s in self.column(column) if any(s.lane in at.leads_to for at in last)]
            found += last
        return found
