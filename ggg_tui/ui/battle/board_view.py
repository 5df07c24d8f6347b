"""What the map, the cards and the banner show at one moment."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum

from attrs import define, field

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import Order
from ggg_tui.rules.turn import Turn


class Mark(StrEnum):
    """A highlight on a Zone. Each has the style `mark.<value>`."""

    RANGE = "range"
    STEP = "step"
    PATH = "path"
    AREA = "area"
    THREAT = "threat"
    SHOT = "shot"
    HIT = "hit"
    MEND = "mend"
    MISS = "miss"
    GOAL = "goal"
    WARNING = "warning"
    RULE = "rule"  # A rule other than Terrain holds there.


@define
class BoardView:
    battle: Battle  # As one seat sees it.
    actor: str = ""
    subject: str = ""  # The other unit whose card is shown.
    marks: dict[Zone, Mark] = field(factory=dict)
    labels: dict[Zone, str] = field(factory=dict)  # Written over whatever is there.
    moved: dict[str, Zone] = field(factory=dict)  # Units to draw elsewhere than they stand.
    cursor: Zone | None = None
    banner: str = ""
    expected_damage: float = 0  # The Damage that the subject is expected to take.
    order: tuple[Turn, Order] | None = None  # The legal order that is being considered.
    tried: Zone | None = None  # Where to suppose that the actor stands.
    # Given the size of a Zone: the glyph and role for each character of the arrows, by its place.
    strokes: Callable[[int, int], Mapping[tuple[int, int], tuple[str, str]]] | None = None

    def mark(self, zones: Iterable[Zone], mark: Mark) -> None:
        self.marks |= dict.fromkeys(zones, mark)

    @property
    def focus(self) -> Zone | None:
        """The Zone to keep in sight, on a map that is too large for its panel."""
        if self.cursor or not self.actor:
            return self.cursor or next(iter(self.labels), None)
        return next(iter(self.labels), self.moved.get(self.actor, self.battle[self.actor].zone))
