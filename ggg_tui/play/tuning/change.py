"""One change that a GM might make to an operation, and a plan of several."""

from collections.abc import Sequence
from enum import StrEnum

from attrs import frozen

from ggg_tui.builder.operation_document import Edit
from ggg_tui.records import sentences


class Kind(StrEnum):
    REMOVE = "remove"
    ADD = "add"
    SWAP = "swap"
    ARC = "arc"
    DAMAGE = "damage"
    ARRIVAL = "arrival"
    ZONE = "zone"
    CLOCK = "clock"
    ALLY = "ally"


@frozen
class Change:
    """A change, as words and as edits to the file. Two of one kind and target are alternatives."""

    kind: Kind
    target: str  # What it changes, such as a group of enemies.
    words: str  # A clause, such as "remove Karakuri".
    size: int  # How much it alters the GM's design.
    edits: tuple[Edit, ...]
    guess: float  # How far it may move the log of the squad's odds towards the aim.
    touches: frozenset[object] = frozenset()  # What no other change in a plan may also touch.

    def conflicts_with(self, other: "Change") -> bool:
        is_alternative = (self.kind, self.target) == (other.kind, other.target)
        return is_alternative or not self.touches.isdisjoint(other.touches)


def edits_of(changes: Sequence[Change]) -> tuple[Edit, ...]:
    return tuple(edit for change in changes for edit in change.edits)


def listed(words: Sequence[object], last: str = " and ", between: str = ", ") -> str:
    """Words as a list in a sentence: `K3, K6 and L4`."""
    return sentences.listed(list(map(str, words)), last, between).plain


def sentence(changes: Sequence[Change]) -> str:
    clauses = [change.words for change in changes]
    mark = ";" if any("," in each for each in clauses) else ","
    words = listed(clauses, f"{mark} and ", f"{mark} ")
    return f"{words[0].upper()}{words[1:]}."
