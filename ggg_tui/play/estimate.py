"""The squad's share of wins, estimated from battles and adjusted for their luck.

Luck is a control variate. Each battle counts as 1 or 0, less its luck times a weight. Luck averages
zero, and the weight is fitted only to earlier battles, so the mean of those counts has no bias.
"""

from math import sqrt
from operator import add
from typing import NamedTuple, Self

Z95 = 1.96
USUAL_WEIGHT = 0.8  # The weight of luck in an even encounter, until its own battles say otherwise.
PRIOR = 1.0  # How firmly, as a sum of squared luck. It is about that of twenty battles.


def interval(count: float, total: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    if not total:
        return 0.0, 1.0
    share, weight = count / total, Z95**2 / total
    spread = Z95 * sqrt(share * (1 - share) / total + weight / (4 * total))
    middle = share + weight / 2
    low, high = (middle - spread) / (1 + weight), (middle + spread) / (1 + weight)
    return max(0, min(low, share)), min(1, max(high, share))  # Despite any rounding.


class WinTally(NamedTuple):
    """Sums over the battles so far. With only the first two, it is the plain count."""

    wins: int = 0
    battles: int = 0
    luck: float = 0.0
    luck_squared: float = 0.0
    luck_in_wins: float = 0.0
    taken: float = 0.0  # What the adjustments have taken off the wins.
    taken_from_squares: float = 0.0  # And off the sum of the counts' squares.

    def plus(self, luck: float, *, won: bool) -> Self:
        """The estimate with one more battle."""
        count, taken = 1 if won else 0, self._weight * luck
        added = count, 1, luck, luck**2, count * luck, taken, count - (count - taken) ** 2
        return type(self)(*map(add, self, added))

    @property
    def _weight(self) -> float:
        """The slope of wins on luck. It is 0 for as long as all battles have had the same end."""
        share = self.wins / max(1, self.battles)
        expected = USUAL_WEIGHT * 4 * share * (1 - share)
        covariance = self.luck_in_wins - share * self.luck
        return (covariance + PRIOR * expected) / (self.luck_squared + PRIOR)

    @property
    def share(self) -> float:
        """The estimated share of wins. A draw is no win."""
        return min(1, max(0, (self.wins - self.taken) / self.battles)) if self.battles else 0.5

    @property
    def effective_battles(self) -> float:
        """How many battles a plain count would need to be as precise."""
        battles = max(1, self.battles)
        plain = self.wins - self.wins**2 / battles
        adjusted = self.wins - self.taken_from_squares - (self.wins - self.taken) ** 2 / battles
        # The added 1 keeps a few battles from claiming a gain that they cannot show.
        return self.battles * ((plain + 1) / (max(0, adjusted) + 1))

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.share * self.effective_battles, self.effective_battles)

    @property
    def error(self) -> float:
        """The 95% half-width: how far the interval reaches from the share, on its longer side."""
        low, high = self.interval
        return max(self.share - low, high - self.share)
