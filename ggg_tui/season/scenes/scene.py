"""A Scene as it is played: its Tests, its Damage and its messages."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ggg_tui.common.rng import Rng
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.seeds import hashed_number
from ggg_tui.rules.skill_dice import SkillDice
from ggg_tui.season import bonds
from ggg_tui.season.crew import BODY, Member
from ggg_tui.season.on_foot import genre_powers
from ggg_tui.season.on_foot.attempts import CHOSEN, ONE_DIE, Attempt, Roll, Test, willpower_tests
from ggg_tui.season.on_foot.themes import unused_theme
from ggg_tui.season.prompts import Flow, Message, Option, ask, played
from ggg_tui.season.run import Run
from ggg_tui.season.spans import KNOCKED_OUT, RESOURCES_SPENT, Span

if TYPE_CHECKING:
    from ggg_tui.season.on_foot.foot_match import FootMatch

_LET_IT_STAND = "Let it stand"


class Scene:
    tags: frozenset[str] = frozenset()  # For the Tests that the Scene itself offers.

    def __init__(self, run: Run, title: str = "") -> None:
        self.run = run
        self.title = title
        self.told: list[Message] = []
        self.match: FootMatch | None = None
        self.stakes = genre_powers.Stakes()
        self.at_stake: tuple[Message, ...] = ()  # What the chosen Test wins and loses, in words.
        self._helper: Member | None = None  # In the Test that the player chose.

    def say(self, words: str, tone: str = "") -> None:
        self.told.append(Message(words, tone))

    def tell(self, message: Message | None) -> None:
        """Say a line, if there is one, and add it to the run's story."""
        if message:
            self.say(*message)
            self.run.tell(*message)

    def other(self, member: Member, helper: Member | None = None) -> Member | None:
        """The pilot whom the Scene pairs with this one: any helper, or else one that it draws."""
        run = self.run
        drawn = Rng(run.seed, "other", self.title).shuffled(run.living)
        found = (helper, self._helper, *drawn)
        return next((each for each in found if each and each is not member), None)

    def unused_theme(self, member: Member, themes: Sequence[str]) -> str:
        """The Theme among these on which the pilot's next Genre Power would draw, or ""."""
        return unused_theme(self.run, member, themes)

    def d10(self) -> int:
        """Roll a die. It comes from the seed and a counter, so reloading changes nothing."""
        run = self.run
        run.dice += 1
        return hashed_number(run.seed, f"intermission {run.episode}", run.dice) % D10 + 1

    def roll_dice(self, dice: SkillDice, cause: str) -> Flow[list[int]]:
        """Roll some dice. It is a Flow so that a GM's table can ask for real ones."""
        yield from ()
        return [self.d10() for _ in range(dice.number)]

    def roll_die(self, cause: str) -> Flow[int]:
        return (yield from self.roll_dice(ONE_DIE, cause))[0]

    def test(self, attempt: Attempt) -> Flow[Roll]:
        """Make a Test. Prices are paid after the last die, so none changes the odds shown."""
        attempt = attempt.prepare() if attempt.prepare else attempt
        made: list[tuple[Attempt, Roll]] = []
        last = yield from self._roll_steps(attempt, made)
        for step, roll in made:
            if roll.passed and step.has("resources") and not (step.certain or step.has("help")):
                RESOURCES_SPENT.add(step.member)
            if step.pay:
                yield from played(step.pay(self, roll))
        if helper := attempt.bonded:
            self._helper = helper if attempt.has(CHOSEN) else self._helper
            points = bonds.HELPED if last.passed else bonds.LET_DOWN
            self.tell(bonds.change(self.run, attempt.member, helper, points))
        return last._replace(shortfall=sum(roll.shortfall for _, roll in made))

    def test_of_foe(self, attempt: Attempt, pilots: list[Member]) -> Flow[Roll]:
        """Make a foe's Test. If it passes, these pilots may interrupt it."""
        roll = yield from self.test(attempt)
        if roll.passed and (offered := list(genre_powers.interruptions(self, attempt, pilots))):
            return (yield from ask("It succeeds", [*offered, Option(_LET_IT_STAND)])) or roll
        return roll

    def interrupt(self, attempt: Attempt, failed: Roll) -> Flow[Roll]:
        """Roll the other side of a lost Contest again, at a Disadvantage."""
        needed, words = yield from self._roll_against(attempt.test.interrupted, failed.result)
        self.say(f"{words} v {failed.result}", "faint")
        if needed == failed.result:
            return (yield from self.interrupt(attempt, failed))
        return Roll(failed.result, failed.result > needed, max(0, needed - failed.result))

    def _roll_against(self, test: Test, to_beat: int) -> Flow[tuple[int, str]]:
        """Roll the other side of a Contest, and return its result and its sum in words."""
        dice, name = test.their_dice, test.opponent or "The other side"
        faces = yield from self.roll_dice(dice, f"{name}, with +{test.against}, to beat {to_beat}")
        result = dice.read(faces) + (test.against or 0)
        return result, f"{name}: [{dice.shown(faces)}]+{test.against} = {result}"

    def _roll_steps(self, attempt: Attempt, made: list[tuple[Attempt, Roll]]) -> Flow[Roll]:
        for step in attempt.earlier_steps:
            if not (roll := (yield from self._roll_steps(step, made))).passed:
                return roll
        while attempt.pre_roll:
            first = yield from self._roll_steps(attempt.pre_roll.attempt, made)
            attempt = attempt.with_pre_roll(first.result)
        roll = Roll(0, passed=True) if attempt.certain else (yield from self.throw(attempt))
        roll = yield from self._second_chances(attempt, roll)
        made.append((attempt, roll))
        return roll

    def throw(self, attempt: Attempt) -> Flow[Roll]:
        """Roll an attempt's tries. A failed try at an Extended Test adds half of its shortfall."""
        tries, shortfall = attempt.test.tries, 0
        for _ in range(tries):
            if (roll := (yield from self._roll_once(attempt))).passed:
                break
            shortfall += roll.shortfall // 2 if tries > 1 else roll.shortfall
        return roll._replace(shortfall=shortfall)

    def _roll_once(self, attempt: Attempt) -> Flow[Roll]:
        test, dice = attempt.test, attempt.dice
        name = test.name if attempt.skilled else attempt.method.removeprefix("by ")
        name = f"to Help with {name}" if attempt.has("help") else name
        who = f"{attempt.member.name}, {name}"
        faces = yield from self.roll_dice(dice, f"{who}, {test.target}".removesuffix(", "))
        result, needed = dice.read(faces) + attempt.flat_bonus, test.dn
        words = f"{who}: [{dice.shown(faces)}]+{attempt.flat_bonus} = {result}"
        if test.against is not None:
            needed, theirs = yield from self._roll_against(test, result)
            if test.opponent:
                self.say(theirs, "faint")
        if test.against is not None and result == needed:
            self.say(f"{words} v {needed}, a tie", "faint")
            return (yield from self._roll_once(attempt))
        passed = result >= needed
        if needed:
            words += f" v {needed}, {'passed' if passed else 'failed'}"
        self.say(words, "faint")
        return Roll(result, passed, max(0, needed - result))

    def _second_chances(self, attempt: Attempt, roll: Roll) -> Flow[Roll]:
        abilities = attempt.member.abilities
        stand = Option(_LET_IT_STAND, details=self.at_stake if attempt.has(CHOSEN) else ())
        while not (roll.passed or roll.withdrawn):
            offered = [o for each in abilities for o in each.second_chances(self, attempt, roll)]
            offered += genre_powers.second_chances(self, attempt, roll)
            again = offered and (yield from ask("It fails", [*offered, stand]))
            if not again:
                break
            roll = again
        return roll

    def hurt(
        self, member: Member, amount: int, tags: frozenset[str] = frozenset(), of: str = BODY
    ) -> Flow[int]:
        """Deal Damage to a pilot or a Proxy, and return the amount after Traits."""
        amount = member.adjust_damage(amount, tags, of)
        if amount > 0:
            before = member.broken()
            member.wound(amount, of)
            who = member.name if of == BODY else f"{member.name}'s {of}"
            self.say(f"{who} takes {amount} Damage.", "bad" if member in self.run.crew else "good")
            if of == BODY and (self.match is None or self.match.over):
                yield from self._test_willpower(member, before)
        return amount

    def _test_willpower(self, member: Member, broken_before: list[int]) -> Flow[None]:
        for test in willpower_tests(member, broken_before):
            if not (yield from self.throw(Attempt(member, test))).passed:
                KNOCKED_OUT.add(member)
                words = f"{member.name} is knocked out, and sits out this Episode's Scenes."
                self.say(words, "alarm")
                return

    @property
    def able(self) -> list[Member]:
        """The pilots who can take part. If all are knocked out, they come round in time."""
        living = self.run.living
        return [each for each in living if not KNOCKED_OUT.get(each)] or living

    def close(self) -> None:
        for member in self.run.living:
            for ability in member.abilities:
                ability.scene_ends(self)
            member.rest(Span.SCENE)
