"""`Review`, as plain data. Every chance, and every change in one, is the squad's."""

from enum import StrEnum

from attrs import frozen

from ggg_tui.rules.setup import Side


@frozen
class Point:
    """The chance after a step that ends at a checkpoint. Each moment of a `Replay` has one."""

    step: int
    round: int
    squad: float


@frozen
class Share:
    """How far the dice of a seat or a side, and its answers, moved the chance."""

    name: str
    side: Side
    luck: float
    play: float  # Against what the veteran would have answered.
    seat: str = ""  # Empty for a whole side.


class MomentKind(StrEnum):
    TURNING_POINT = "turning point"
    MISTAKE = "mistake"
    SLIP = "slip"  # An order that was plainly worse than another, but at no clear cost.


@frozen
class KeyMoment:
    """A turning point, a mistake or a slip. Its texts hold users' names, and are never markup."""

    step: int  # The checkpoint just before it, from which to try again.
    round: int
    kind: MomentKind
    swing: float
    text: str
    better: str = ""  # For a mistake or a slip: the better order, and why.
    seat: str = ""  # The seat whose Turn it was.

    @property
    def has_clear_swing(self) -> bool:
        return self.kind is not MomentKind.SLIP


@frozen
class Review:
    """Why a battle went as it did. Its four shares add up to the whole change in the chance."""

    chance: tuple[Point, ...]
    luck: float = 0.0
    play: float = 0.0
    unexplained: float = 0.0  # Luck that is not measured, and the estimate's error.
    edits: float = 0.0  # The change in the Actions that a GM edited, which are not judged.
    sides: tuple[Share, ...] = ()
    seats: tuple[Share, ...] = ()
    moments: tuple[KeyMoment, ...] = ()  # The turning point, the mistakes, and then the slips.
    remarks: tuple[str, ...] = ()  # Sentences on the orders that are no key moments.
    decided_by: tuple[str, ...] = ()  # Sentences, the weightiest first.
    left_out: tuple[str, ...] = ()  # Sentences on what this review cannot give, and why.
    complete: bool = False  # False while the rest is being worked out.
