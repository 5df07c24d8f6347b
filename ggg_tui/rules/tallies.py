"""What a printed sheet keeps count of, besides a unit's Attributes."""

from typing import NamedTuple

from ggg_tui.rules.sheet import Sheet


class Tally(NamedTuple):
    """Something with limited uses in an Operation, or a Remote or Sidekick."""

    name: str
    boxes: int = 1  # How many uses, or how many such pieces.
    piece: Sheet | None = None
