"""Deathblows (p. 34): what a pilot adds to an attack in a Match."""

from typing import ClassVar

from attrs import evolve

from ggg_tui.season.on_foot.attempts import Advantage, Attempt
from ggg_tui.season.on_foot.foot_match import Condition, Fighter, FootMatch
from ggg_tui.season.on_foot.pilot_ability import PilotAbility
from ggg_tui.season.prompts import Flow


class Deathblow(PilotAbility):
    """A Trait that joins an attack, as many times an Episode as its cost."""

    strikes_all: ClassVar[bool] = False

    @property
    def left(self) -> int:
        return self.trait.cost - self.times_used.get(self.member)

    def adjust_attack(self, attempt: Attempt) -> Attempt:
        return attempt

    def damage(self, amount: int) -> int:
        return amount

    def on_damage(
        self, match: FootMatch, user: Fighter, target: Fighter, dealt: int
    ) -> Flow[None] | None:
        """Called for each target to which the attack dealt Damage."""

    def after_attack(self, user: Fighter, result: int) -> None:
        self.times_used.add(self.member)


class Defensive(Deathblow, name="Defensive"):
    step: int

    def after_attack(self, user: Fighter, result: int) -> None:
        super().after_attack(user, result)
        cover = Advantage(self.name, -(result // self.step))
        user.conditions.append(Condition(cover, user, incoming=True))


class Multitargeting(Deathblow, name="Multitargeting"):
    strikes_all = True


class Precise(Deathblow, name="Precise"):
    def adjust_attack(self, attempt: Attempt) -> Attempt:
        return evolve(attempt, test=evolve(attempt.test, bonus=2 * attempt.test.bonus))


class Stunning(Deathblow, name="Stunning"):
    step: int

    def on_damage(self, match: FootMatch, user: Fighter, target: Fighter, dealt: int) -> None:
        opening = Advantage(self.name, 1 + dealt // self.step)
        target.conditions.append(Condition(opening, user, incoming=True))


class Tearing(Deathblow, name="Tearing"):
    def on_damage(self, match: FootMatch, user: Fighter, target: Fighter, dealt: int) -> Flow[None]:
        cause = f"{user.name}, for the Turns that {self.name} lasts"
        turns = iter(range((yield from match.scene.roll_die(cause))))

        def bleed(fighter: Fighter) -> Flow[None]:
            if fighter is target and next(turns, None) is not None:
                yield from match.damage(target, 1)

        match.turn_start_effects.append(bleed)


class Finisher(Deathblow, name="Finisher"):
    def damage(self, amount: int) -> int:
        return 2 * amount
