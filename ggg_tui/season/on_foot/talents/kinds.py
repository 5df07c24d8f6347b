"""The shapes that many Traits share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from attrs import evolve

from ggg_tui.season.asking import Flow, Option
from ggg_tui.season.crew import Span
from ggg_tui.season.on_foot.attempts import Attempt, Edge, Roll
from ggg_tui.season.on_foot.talent import Talent
from ggg_tui.season.on_foot.test_options import explained
from ggg_tui.season.scene import Scene


class Knack(Talent):
    """Advantages on any Test that has all the tags of one of these sets."""

    on: ClassVar[tuple[tuple[str, ...], ...]] = ()
    advantages = 1

    def applies(self, attempt: Attempt) -> bool:
        return any(attempt.has(*tags) for tags in self.on)

    def edges(self, attempt: Attempt) -> Iterator[Edge]:
        if self.applies(attempt):
            yield Edge(self.name, self.advantages)


class Once(Talent):
    span: ClassVar[Span] = Span.EPISODE

    @property
    def fresh(self) -> bool:
        return not self.member.used(self.span, self.name)

    def spend(self) -> None:
        self.member.use(self.span, self.name)

    def spent_on(self, scene: Scene, attempt: Attempt, roll: Roll) -> None:
        self.spend()

    def way(self, attempt: Attempt, **changes: Any) -> Attempt:
        def pay(scene: Scene, roll: Roll) -> None:
            self.spent_on(scene, attempt, roll)

        usual = evolve(
            attempt, by=f"by {self.name}", price=self.trait.entry.text, pay=pay, toll=0.1
        )
        return evolve(usual, **changes)

    def move(self, attempt: Attempt, act: Callable[[], Flow[None]], worth: float = 0) -> Option:
        """Its use in a Match, which begins with this Test."""
        return Option(self.name, act, details=(*explained(attempt), self.rule), worth=worth)


class Proof(Talent):
    """No Damage from anything with one of these tags."""

    against: ClassVar[frozenset[str]]

    def harm(self, amount: int, tags: frozenset[str]) -> int:
        return 0 if tags & self.against else amount
