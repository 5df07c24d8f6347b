"""Assets (p. 35): each settles a Test for the pilot, and may want something back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve

from ggg_tui.season.crew import Span
from ggg_tui.season.on_foot.attempts import Attempt, Roll, Test
from ggg_tui.season.on_foot.talent import Talent
from ggg_tui.season.on_foot.test_options import CHOSEN, URGENT
from ggg_tui.season.scene import Scene

DN, DEBT_STEP = 20, 5


def _debt(short: int) -> int:
    return 1 + short // DEBT_STEP if short > 0 else 0


class Asset(Talent):
    settles: ClassVar[frozenset[str]]

    @property
    def _open(self) -> bool:
        member, name = self.member, self.name
        return not (name in member.debts or name in member.estranged or member.used(Span.ARC, name))

    @property
    def _reckoning(self) -> Attempt:
        return Attempt(self.member, Test.of("Resources", DN))

    @property
    def _price(self) -> str:
        chances = self._reckoning.results.chances().items()
        owes, closes = (
            float(sum(share for result, share in chances if _debt(DN - result) >= least))
            for least in (1, self.trait.cost)
        )
        return f"Then {owes:.0%} to owe a favour, and {closes:.0%} to lose {self.name} for the Arc."

    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        timely = attempt.has(CHOSEN) and not attempt.has(URGENT)
        if self._open and timely and attempt.tags & self.settles:
            by, price = f"by {self.name}", self._price
            yield evolve(attempt, certain=True, by=by, price=price, pay=self._reckon, toll=0.3)

    def _reckon(self, scene: Scene, _: Roll) -> None:
        roll = scene.throw(self._reckoning)
        if not roll.passed:
            debt = self.member.debts[self.name] = _debt(roll.short)
            closed = debt >= self.trait.cost
            self.member.use(Span.ARC, self.name, closed)
            words = f"{self.member.name} owes {debt} Debt for {self.name}"
            scene.say(words + ", which is closed for the Arc" * closed + ".", "notice")


class Ally(Asset, name="Ally"):
    settles = frozenset({"fitness", "Combat"})


class Fame(Asset, name="Fame"):
    settles = frozenset({"empathy"})


class Organization(Asset, name="Organization"):
    settles = frozenset({"intellect", "awareness"})


class Wealth(Asset, name="Wealth"):
    settles = frozenset({"resources", "Haggling", "Craftsmanship", "Medicine", "Vehicles"})
