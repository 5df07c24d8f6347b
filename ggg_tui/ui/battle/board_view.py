"""All that the battle screen draws at one moment."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum

from attrs import define, field

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone


class Mark(StrEnum):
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
    TAINT = "taint"  # A rule other than Terrain lies there.


@define
class BoardView:
    battle: Battle  # A seat's view.
    actor: str = ""
    subject: str = ""  # The other unit whose card is shown.
    marks: dict[Zone, Mark] = field(factory=dict)
    labels: dict[Zone, str] = field(factory=dict)  # Written over whatever is there.
    shifted: dict[str, Zone] = field(factory=dict)  # Units drawn where they are not yet.
    cursor: Zone | None = None
    banner: str = ""
    at_stake: float = 0  # The Damage that the subject is expected to take.

    def mark(self, zones: Iterable[Zone], mark: Mark) -> None:
        self.marks |= dict.fromkeys(zones, mark)

    @property
    def focus(self) -> Zone | None:
        """What a map too large for its panel keeps in sight."""
        if self.cursor or not self.actor:
            return self.cursor or next(iter(self.labels), None)
        return next(iter(self.labels), self.shifted.get(self.actor, self.battle[self.actor].zone))
