"""Tests on foot (pp. 90-92): who tries and how, what helps, and the exact odds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve, frozen

from ggg_tui.common.caches import process_cache
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.pilot import ATTRIBUTES, specialties
from ggg_tui.rules.cores import LAYER_DNS
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.sheet import LAYERS, Kind
from ggg_tui.rules.skill_dice import SkillDice
from ggg_tui.season.crew import Member
from ggg_tui.season.spans import LEADERSHIP, RESOURCES_SPENT, UNHINDERED

if TYPE_CHECKING:
    from ggg_tui.season.scenes.scene import Scene

# The tags that are a Disadvantage to anyone.
HINDRANCES = {"improvised": "the wrong tools", "language": "a strange language", "dark": "the dark"}
ATTACK, DISRUPTION = "attack", "disruption"  # Tags.
CHOSEN = "chosen"  # A tag: the player chose this Test.
BY_HAND = "by hand"  # A tag: a GM called the Test, so no bond hangs on it.
ONE_DIE = SkillDice(0)


class Advantage(NamedTuple):
    """Advantages on a Test (Disadvantages, if negative), and where they come from."""

    source: str
    amount: int = 1
    cancels: bool = False  # It stands for a Disadvantage that was removed.


Gains = tuple[Advantage, ...]  # From pre-rolls, sorted.


class Roll(NamedTuple):
    result: int
    passed: bool
    shortfall: int = 0  # The Damage that failing does, if the Test is dangerous.
    withdrawn: bool = False  # The pilot backed out, so it neither passed nor failed.


@frozen
class Test:
    attribute: str
    skill: str = ""
    specialty: str = ""
    dn: int = 0  # With a DN of 0 the Test always passes, and only its result matters.
    against: int | None = None  # A Contested Test: what the other side adds to its dice.
    tries: int = 1
    bonus: int = 0
    tags: frozenset[str] = frozenset()
    their_dice: SkillDice = ONE_DIE
    opponent: str = ""  # The other side's name, if it has one.

    @classmethod
    def of(cls, content: Content, name: str, dn: int = 0, *tags: str) -> Test:
        """The Test of the Specialty, Skill or Attribute with this name."""
        return evolve(named_tests(content)[name], dn=dn, tags=frozenset(tags))

    @property
    def name(self) -> str:
        return self.skill or self.attribute.title()

    @property
    def target(self) -> str:
        """What the roll must reach, in words, such as `DN 10`."""
        if self.against is not None:
            return f"Contested, against {self.their_dice}+{self.against}"
        dn = f"DN {self.dn}" if self.dn else ""
        return f"{dn}, Extended over {self.tries} tries" if self.tries > 1 else dn

    @property
    def interrupted(self) -> Test:
        """This Contest, with a Disadvantage on the other side."""
        return evolve(self, their_dice=SkillDice(self.their_dice.net - 1))


@per_content
def named_tests(content: Content) -> dict[str, Test]:
    """Every Test by name. A bare Skill uses the Attribute that most of its Specialties use."""
    tests = {name.title(): Test(name) for name in ATTRIBUTES}
    for skill in content.of_kind(Kind.SKILL):
        own = specialties(content, skill)
        tests |= {name: Test(attribute, skill, name) for name, attribute in own.items()}
        tests[skill] = Test(max(own.values(), key=list(own.values()).count), skill)
    return tests


def willpower_tests(member: Member, broken_before: list[int]) -> list[Test]:
    """A Willpower Test for each newly lost Layer, or one for Damage past the last (p. 94)."""
    lost = [layer for layer in member.broken() if layer not in broken_before]
    if not lost and not member.plot_armor():
        lost = [LAYERS - 1]
    return [Test.of(member.content, "Willpower", LAYER_DNS[layer]) for layer in lost]


Pay = Callable[["Scene", Roll], object]


@frozen
class PreRoll:
    """A roll, such as Help, that is made before a Test and gives it Advantages."""

    attempt: Attempt
    advantages_for: Callable[[int], int]  # From the roll's result. Disadvantages are negative.
    source: str
    cancelling: range = range(0)  # The results whose Advantage only removes a Disadvantage.
    then: Callable[[Attempt], Attempt] | None = None  # Adds any further pre-roll.

    def gained(self, result: int) -> Advantage:
        return Advantage(self.source, self.advantages_for(result), result in self.cancelling)


@frozen
class Attempt:
    """One pilot's try at a Test by one method. It gives the odds, and the Scene rolls it."""

    member: Member
    test: Test
    other_attribute: str = ""  # An Attribute in place of the Test's own.
    skilled: bool = True  # Whether the Skill counts.
    extra: tuple[Advantage, ...] = ()
    unhindered: bool = False  # Whether all Disadvantages are ignored.
    certain: bool = False  # Whether it passes without a roll.
    pre_roll: PreRoll | None = None
    earlier_steps: tuple[Attempt, ...] = ()  # Of a Mixed Test.
    method: str = ""  # Such as "by Resources". Empty for the plain attempt.
    price: str = ""  # In words, for the player.
    pay: Pay | None = None
    penalty: float = 0  # What the autopilot subtracts from the attempt's worth for its price.
    partner: Member | None = None  # Another pilot who takes part with no roll.
    prepare: Callable[[], Attempt] | None = None  # Pays a price first, and gives what to roll.

    @classmethod
    def of(cls, member: Member, name: str, dn: int = 0, *tags: str) -> Attempt:
        """The plain attempt at the Specialty, Skill or Attribute with this name."""
        return cls(member, Test.of(member.content, name, dn, *tags))

    @property
    def attribute(self) -> str:
        return self.other_attribute or self.test.attribute

    @property
    def helper(self) -> Member | None:
        """The other pilot who takes part, if any."""
        first = self.pre_roll and self.pre_roll.attempt.member
        return first if first and first is not self.member else self.partner

    @property
    def bonded(self) -> Member | None:
        """The helper, if their bond with the pilot hangs on this attempt."""
        return None if BY_HAND in self.test.tags else self.helper

    @property
    def tags(self) -> frozenset[str]:
        test = self.test
        skill_tags = {test.skill, test.specialty} if self.skilled else set()
        return test.tags | {self.attribute} | skill_tags

    def has(self, *tags: str) -> bool:
        return self.tags.issuperset(tags)

    def plus(self, *modifiers: Advantage) -> Attempt:
        return evolve(self, extra=(*self.extra, *modifiers))

    @property
    def flat_bonus(self) -> int:
        return self.member.pilot.attribute(self.attribute) + self.test.bonus

    @property
    def skill_advantages(self) -> int:
        skill = self.member.pilot.skill(self.test.skill) if self.skilled else None
        return skill.advantages(self.test.specialty) if skill else 0

    @property
    def modifiers(self) -> list[Advantage]:
        free = self.unhindered or UNHINDERED.get(self.member)
        return [each for each in self._modifiers() if each.amount > 0 or (each.amount and not free)]

    def _modifiers(self) -> Iterator[Advantage]:
        member, abilities = self.member, self.member.abilities
        applying = self.test.tags - {ability.ignored_hindrance for ability in abilities}
        yield Advantage(self.test.skill, self.skill_advantages)
        yield from (Advantage(words, -1) for tag, words in HINDRANCES.items() if tag in applying)
        yield Advantage("injuries", -len([layer for layer in member.broken() if layer > 0]))
        if self.has("resources"):
            yield Advantage("Resources spent", -RESOURCES_SPENT.get(member))
        yield Advantage("Leadership", LEADERSHIP.get(member))
        # Two copies of a focused Trait never add up.
        yield from dict.fromkeys(m for each in abilities for m in each.modifiers(self))
        yield from self.extra

    def with_pre_roll(self, result: int) -> Attempt:
        """This attempt, with the Advantages that this result of its pre-roll gives."""
        assert self.pre_roll
        rolled = evolve(self, pre_roll=None).plus(self.pre_roll.gained(result))
        return self.pre_roll.then(rolled) if self.pre_roll.then else rolled

    @property
    def dice(self) -> SkillDice:
        """The dice to roll. Advantages are traded if that raises the chance or the Damage."""
        net = sum(modifier.amount for modifier in self.modifiers)
        candidates = [SkillDice(net)]
        if net > 1:
            candidates.append(SkillDice(net - net % 2, traded=True))
        if self.test.tags & {ATTACK, DISRUPTION}:
            return candidates[-1]
        return max(candidates, key=lambda dice: (self._chance_of_one_try(dice), dice.spread.mean))

    @property
    def results(self) -> Spread:
        return self.dice.spread.shifted(self.flat_bonus)

    def _chance_of_one_try(self, dice: SkillDice) -> Fraction:
        if self.test.against is None:
            return dice.at_least(self.test.dn - self.flat_bonus)
        return _contested_chance(dice, self.test.their_dice, self.test.against - self.flat_bonus)

    @property
    def chance(self) -> Fraction:
        """The exact chance to pass, with any pre-roll, earlier steps and extra tries."""
        return self._chance({}, ())

    def _chance(self, known: dict[Gains, Fraction], so_far: Gains) -> Fraction:
        """`known` has the chance after each set of gains, since many pre-rolls lead to the same."""
        if self.pre_roll:
            own = Fraction(0)
            for result, share in self.pre_roll.attempt.results.chances().items():
                if (gains := tuple(sorted((*so_far, self.pre_roll.gained(result))))) not in known:
                    known[gains] = self.with_pre_roll(result)._chance(known, gains)
                own += share * known[gains]
            return own
        one_try = Fraction(1) if self.certain else self._chance_of_one_try(self.dice)
        own = 1 - (1 - one_try) ** self.test.tries
        return prod((step.chance for step in self.earlier_steps), start=own)

    def improves_on(self, other: Attempt, by_result: bool = False) -> bool:
        """Whether it is likelier to pass. With nothing to pass, or `by_result`, it rolls higher."""
        if by_result or not self.test.target:
            return not (self.certain or self.pre_roll) and self.results.mean > other.results.mean
        return self.chance > other.chance

    def interruption_chance(self, result: int) -> Fraction:
        """The chance that a result wins a Contest whose other side has a Disadvantage."""
        assert self.test.against is not None
        tie, theirs = result - self.test.against, self.test.interrupted.their_dice
        wins, losses = 1 - theirs.at_least(tie), theirs.at_least(tie + 1)
        return wins / (wins + losses)


@process_cache(1 << 10)
def _contested_chance(dice: SkillDice, their_dice: SkillDice, their_lead: int) -> Fraction:
    """The chance to win a Contested Test, in which ties are rolled again."""
    theirs = their_dice.spread.shifted(their_lead).chances().items()
    wins = sum((share * dice.at_least(result + 1) for result, share in theirs), Fraction(0))
    losses = sum(share * (1 - dice.at_least(result)) for result, share in theirs)
    return wins / (wins + losses)
