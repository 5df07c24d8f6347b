"""The dice of a pilot's Test (p. 90), on foot or in an Operation."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ggg_tui.common.caches import process_cache
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.odds import Spread, dice_sum

PRICE_STEP = 5
DN_PER_TRADE = 5  # For each two Disadvantages that the GM trades away.


class SkillDice(NamedTuple):
    """The d10s of one Test: the best or worst of them, or their sum if `traded`."""

    net: int  # Advantages, or below 0 Disadvantages.
    traded: bool = False

    @property
    def number(self) -> int:
        return 1 + (self.net // 2 if self.traded else abs(self.net))

    def read(self, faces: Sequence[int]) -> int:
        return sum(faces) if self.traded else max(faces) if self.net > 0 else min(faces)

    def shown(self, faces: Sequence[int]) -> str:
        return ("+" if self.traded else " ").join(map(str, faces))

    @property
    def spread(self) -> Spread:
        if self.traded:
            return dice_sum(self.number)
        ways = {face: face**self.number - (face - 1) ** self.number for face in range(1, D10 + 1)}
        return Spread.of(ways if self.net > 0 else {D10 + 1 - face: n for face, n in ways.items()})

    @process_cache(1 << 10)
    def at_least(self, needed: int) -> Fraction:
        return sum((p for face, p in self.spread.chances().items() if face >= needed), Fraction(0))

    def __str__(self) -> str:
        if self.traded or not self.net:
            return f"{self.number}d10" if self.traded else "d10"
        return f"{'best' if self.net > 0 else 'worst'} of {self.number}d10"


def miracle_price(result: int) -> int:
    """The Damage that a Miracle does to its user (p. 27)."""
    return 1 + result // PRICE_STEP
