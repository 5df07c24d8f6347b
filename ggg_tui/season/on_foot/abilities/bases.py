"""Base classes that many Traits share."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from ggg_tui.season.on_foot.attempts import Advantage, Attempt, Roll
from ggg_tui.season.on_foot.pilot_ability import PilotAbility
from ggg_tui.season.on_foot.test_options import explain
from ggg_tui.season.prompts import Flow, Option
from ggg_tui.season.scenes.scene import Scene


class SituationalAdvantage(PilotAbility):
    """Gives Advantages on a Test that has all the tags of any one set in `on`."""

    on: ClassVar[tuple[tuple[str, ...], ...]] = ()
    advantages = 1

    def applies(self, attempt: Attempt) -> bool:
        return any(attempt.has(*tags) for tags in self.on)

    def modifiers(self, attempt: Attempt) -> Iterator[Advantage]:
        if self.applies(attempt):
            yield Advantage(self.name, self.advantages)


class SingleUse(PilotAbility):
    """Can be used once in each `span`: a Scene, an Episode or an Arc."""

    @property
    def available(self) -> bool:
        return not self.times_used.get(self.member)

    def spend(self) -> None:
        self.times_used.add(self.member)

    def spent_on(self, scene: Scene, attempt: Attempt, roll: Roll) -> None:
        self.spend()

    def alternative(self, attempt: Attempt, **changes: Any) -> Attempt:

        def pay(scene: Scene, roll: Roll) -> None:
            self.spent_on(scene, attempt, roll)

        return super().alternative(attempt, pay=pay, penalty=0.1, **changes)

    def match_action(
        self, attempt: Attempt, act: Callable[[], Flow[None]], worth: float = 0
    ) -> Option:
        """The option that uses this Trait in a Match. `attempt` is the Test shown with it."""
        return Option(self.name, act, details=(*explain(attempt), self.rule), worth=worth)


class Immunity(PilotAbility):
    """Prevents all Damage that has one of the tags in `against`."""

    against: ClassVar[frozenset[str]]

    def adjust_damage(self, amount: int, tags: frozenset[str]) -> int:
        return 0 if tags & self.against else amount
