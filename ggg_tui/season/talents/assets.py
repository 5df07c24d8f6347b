"""Assets (p. 35): each settles a Test for the pilot, and may want something back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve

from ggg_tui.season.attempts import Attempt, Roll, Test
from ggg_tui.season.crew import Span
from ggg_tui.season.scene import Scene
from ggg_tui.season.talent import Talent
from ggg_tui.season.ways import CHOSEN, URGENT

DN, DEBT_STEP = 20, 5


class Asset(Talent):
    settles: ClassVar[frozenset[str]]

    @property
    def _open(self) -> bool:
        member, name = self.member, self.name
        return not (name in member.debts or name in member.estranged or member.used(Span.ARC, name))

    @property
    def _reckoning(self) -> Attempt:
        return Attempt(self.member, Test.of("Resources", DN))

    def ways(self, attempt: Attempt) -> Iterator[Attempt]:
        timely = attempt.has(CHOSEN) and not attempt.has(URGENT)
        if self._open and timely and attempt.tags & self.settles:
            risk = 1 - self._reckoning.chance
            price = f"Then Resources against {DN}: {float(risk):.0%} to owe a favour."
            by = f"by {self.name}"
            yield evolve(attempt, certain=True, by=by, price=price, pay=self._reckon, toll=0.3)

    def _reckon(self, scene: Scene, _: Roll) -> None:
        roll = scene.throw(self._reckoning)
        if not roll.passed:
            debt = self.member.debts[self.name] = 1 + roll.short // DEBT_STEP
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
