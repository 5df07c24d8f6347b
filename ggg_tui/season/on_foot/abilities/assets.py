"""Assets (p. 35): each settles a Test for the pilot, and may want something back."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve

from ggg_tui.season.on_foot.attempts import CHOSEN, Attempt, Roll
from ggg_tui.season.on_foot.pilot_ability import PilotAbility
from ggg_tui.season.on_foot.test_options import URGENT
from ggg_tui.season.prompts import Flow
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.spans import ASSET_CLOSED

DN, DEBT_STEP = 20, 5


def _debt(shortfall: int) -> int:
    return 1 + shortfall // DEBT_STEP if shortfall > 0 else 0


class Asset(PilotAbility):
    """Passes a Test that has one of the tags in `settles`, at the risk of Debt."""

    settles: ClassVar[frozenset[str]]

    @property
    def _open(self) -> bool:
        member, name = self.member, self.name
        closed = ASSET_CLOSED.of(name).get(member)
        return not (name in member.debts or name in member.estranged or closed)

    @property
    def _debt_test(self) -> Attempt:
        return Attempt.of(self.member, "Resources", DN)

    @property
    def _price(self) -> str:
        chances = self._debt_test.results.chances().items()
        owes, closes = (
            float(sum(share for result, share in chances if _debt(DN - result) >= least))
            for least in (1, self.trait.cost)
        )
        return f"Then {owes:.0%} to owe a favour, and {closes:.0%} to lose {self.name} for the Arc."

    def alternatives(self, attempt: Attempt) -> Iterator[Attempt]:
        timely = attempt.has(CHOSEN) and not attempt.has(URGENT)
        if self._open and timely and attempt.tags & self.settles:
            priced = evolve(attempt, pay=self._roll_debt, penalty=0.3)
            yield self.alternative(priced, certain=True, price=self._price)

    def _roll_debt(self, scene: Scene, _: Roll) -> Flow[None]:
        roll = yield from scene.throw(self._debt_test)
        if not roll.passed:
            debt = self.member.debts[self.name] = _debt(roll.shortfall)
            closed = debt >= self.trait.cost
            ASSET_CLOSED.of(self.name).add(self.member, 1 if closed else 0)
            words = f"{self.member.name} owes {debt} Debt for {self.name}"
            scene.say(f"{words}, which is closed for the Arc." if closed else f"{words}.", "notice")


class Ally(Asset, name="Ally"):
    settles = frozenset({"fitness", "Combat"})


class Fame(Asset, name="Fame"):
    settles = frozenset({"empathy"})


class Organization(Asset, name="Organization"):
    settles = frozenset({"intellect", "awareness"})


class Wealth(Asset, name="Wealth"):
    settles = frozenset({"resources", "Haggling", "Craftsmanship", "Medicine", "Vehicles"})
