"""A Test that the GM calls: its terms, each way to make it with its odds, and the roll."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, frozen

from ggg_tui.data.pilot import THEMES, PilotSheet
from ggg_tui.party.intermission.opponents import opponent
from ggg_tui.party.intermission.table_scene import TableScene
from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot import genre_powers
from ggg_tui.season.on_foot.attempts import CHOSEN, Advantage, Attempt, Roll, Test
from ggg_tui.season.on_foot.test_options import (
    all_attempts,
    help_attempt,
    option_for,
    plain_attempt,
    with_helpers,
)
from ggg_tui.season.prompts import Flow, Option, ask, carry_out

DANGEROUS = "dangerous"  # A tag.
MOST_DN, MOST_ADVANTAGES, MOST_TRIES, MOST_HELPERS = 99, 9, 20, 3
NOTABLE = 5  # A pass by this much may be a notable one (p. 91).
THE_GM = "the GM"


@frozen
class Roller:
    """Who rolls, and what."""

    who: str | PilotSheet  # A member's key, or an opponent.
    test: str = "Awareness"  # An Attribute, a Skill or a Specialty.
    attribute: str = ""  # In place of the Test's own.
    advantages: int = 0
    disadvantages: int = 0

    def member(self, scene: TableScene) -> Member:
        if isinstance(self.who, str):
            return scene.party.member(self.who)
        return opponent(scene.run.content, self.who)

    def attempt(self, scene: TableScene, tags: frozenset[str], *before: Test) -> Attempt:
        """The roll with no DN. Any Tests `before` it make it a Mixed Test."""
        test = Test.of(scene.run.content, self.test, 0, *tags)
        test = evolve(test, attribute=self.attribute or test.attribute)
        given = Advantage(THE_GM, self.advantages), Advantage(THE_GM, -self.disadvantages)
        return plain_attempt(self.member(scene), (*before, test)).plus(*given)


@frozen
class CalledTest:
    pilot: Roller
    dn: int = 10  # With 0, only the result matters.
    opposed: Roller | None = None  # It makes the Test a Contested one, with no DN.
    tries: int = 1
    first_step: str = ""  # Of a Mixed Test.
    first_dn: int = 10
    helpers: tuple[str, ...] = ()  # Members' keys.
    tags: frozenset[str] = frozenset()
    themes: tuple[str, ...] = THEMES  # The kinds of Theme on which a Genre Power may draw.

    def plain(self, scene: TableScene) -> Attempt:
        """The attempt with no Help, and with only the Traits that work unasked."""
        tags, steps = self.tags | scene.tags | {CHOSEN}, filter(None, [self.first_step])
        before = (Test.of(scene.run.content, each, self.first_dn, *tags) for each in steps)
        attempt = self.pilot.attempt(scene, tags, *before)
        if self.opposed is None:
            return evolve(
                attempt, test=evolve(attempt.test, dn=self.dn, tries=self.tries if self.dn else 1)
            )
        other = self.opposed.attempt(scene, self.tags)
        test = evolve(
            attempt.test,
            against=other.flat_bonus,
            their_dice=other.dice,
            opponent=other.member.name,
        )
        return evolve(attempt, test=test)

    def attempts(self, scene: TableScene) -> Iterator[Attempt]:
        """The Test as it was called, and then each other method, with what Help it can take."""
        plain, rival = self.plain(scene), self.opposed and self.opposed.member(scene)
        allies = [each for each in scene.able if each is not rival]
        rolls = [help_attempt(scene.party.member(key), plain.test) for key in self.helpers]
        helped = (
            with_helpers(each, [roll for roll in rolls if roll.member is not each.helper])
            for each in all_attempts(plain, allies)
        )
        yield from (*helped, *genre_powers.attempts(scene, plain, self.themes, allies))

    def options(self, scene: TableScene) -> list[Option]:
        """The Test as it was called, and then each method that improves on that."""
        first, *others = (self._option(scene, each) for each in self.attempts(scene))
        better = (e for e in others if first.chance is None or (e.chance or 0) > first.chance)
        return [first, *sorted(better, key=lambda each: -each.worth)]

    def _option(self, scene: TableScene, attempt: Attempt) -> Option:
        option = option_for(attempt, partial(self._roll, scene))
        if attempt.test.target:
            return option
        mean = f"mean {attempt.results.mean:.1f}{' before Help' * bool(attempt.pre_roll)}"
        return evolve(option, chance=None, note=mean)

    def heading(self, scene: TableScene) -> str:
        plain = self.plain(scene)
        name = f"{self.first_step} and then {self.pilot.test}".removeprefix(" and then ")
        name += f" with {plain.attribute.title()}" if self.pilot.attribute else ""
        target = f"against {plain.test.opponent}" if self.opposed else plain.test.target
        return f"{plain.member.name} Tests {name}, {target}".removesuffix(", ")

    def play(self, scene: TableScene) -> Flow[None]:
        scene.stakes = genre_powers.Stakes(self.themes)
        scene.say(self.heading(scene), "heading")
        options = self.options(scene)
        yield from ask("By which method?", options) if options[1:] else carry_out(options[0])

    def _roll(self, scene: TableScene, attempt: Attempt) -> Flow[None]:
        if attempt.method:
            scene.say(f"It is made {attempt.method}.")
        roll = yield from scene.test(attempt)
        scene.say(*self._verdict(attempt, roll))
        if DANGEROUS in self.tags and not roll.withdrawn:
            yield from scene.hurt(attempt.member, roll.shortfall, self.tags)

    def _verdict(self, attempt: Attempt, roll: Roll) -> tuple[str, str]:
        name, test = attempt.member.name, attempt.test
        if roll.withdrawn:
            return f"{name} backs out, and neither passes nor fails.", "notice"
        if attempt.certain and roll.passed:
            return f"{name} passes with no roll.", "good"
        if self.opposed:
            return (f"{name} wins.", "good") if roll.passed else (f"{test.opponent} wins.", "bad")
        if not roll.passed:
            return (
                f"{name} fails." if test.tries > 1 else f"{name} fails by {roll.shortfall}."
            ), "bad"
        if not test.dn:
            return f"{name} gets {roll.result}.", "strong"
        margin = roll.result - test.dn
        by, notable = f" by {margin}" * bool(margin), ", a notable success" * (margin >= NOTABLE)
        return f"{name} passes{by}{notable}.", "good"
