"""Deathblows (p. 34): what a pilot adds to an attack in a Match."""

from __future__ import annotations

from typing import ClassVar

from attrs import evolve

from ggg_tui.season.asking import Flow
from ggg_tui.season.crew import Span
from ggg_tui.season.on_foot.attempts import Attempt, Edge
from ggg_tui.season.on_foot.foot_match import Fighter, FootMatch, Mark
from ggg_tui.season.on_foot.talent import Talent


class Deathblow(Talent):
    strikes_all: ClassVar[bool] = False

    @property
    def left(self) -> int:
        return self.trait.cost - self.member.used(Span.EPISODE, self.name)

    def shape(self, attempt: Attempt) -> Attempt:
        return attempt

    def damage(self, amount: int) -> int:
        return amount

    def landed(self, match: FootMatch, user: Fighter, target: Fighter, dealt: int) -> None:
        """It has done some Damage."""

    def thrown(self, user: Fighter, result: int) -> None:
        self.member.use(Span.EPISODE, self.name)


class Defensive(Deathblow, name="Defensive"):
    step: int

    def thrown(self, user: Fighter, result: int) -> None:
        super().thrown(user, result)
        user.marks.append(Mark(Edge(self.name, -(result // self.step)), user, incoming=True))


class Multitargeting(Deathblow, name="Multitargeting"):
    strikes_all = True


class Precise(Deathblow, name="Precise"):
    def shape(self, attempt: Attempt) -> Attempt:
        return evolve(attempt, test=evolve(attempt.test, bonus=2 * attempt.test.bonus))


class Stunning(Deathblow, name="Stunning"):
    step: int

    def landed(self, match: FootMatch, user: Fighter, target: Fighter, dealt: int) -> None:
        target.marks.append(Mark(Edge(self.name, 1 + dealt // self.step), user, incoming=True))


class Tearing(Deathblow, name="Tearing"):
    def landed(self, match: FootMatch, user: Fighter, target: Fighter, dealt: int) -> None:
        turns = iter(range(match.scene.d10()))

        def bleed(fighter: Fighter) -> Flow[None]:
            if fighter is target and next(turns, None) is not None:
                yield from match.damage(target, 1)

        match.upkeep.append(bleed)


class Finisher(Deathblow, name="Finisher"):
    def damage(self, amount: int) -> int:
        return 2 * amount
