"""Tests on foot (pp. 90-92): who tries and how, what helps, and the exact odds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve, frozen

from ggg_tui.data.catalogue import of_kind
from ggg_tui.data.pilot import ATTRIBUTES, specialties
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.cores import LAYER_DNS
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.sheet import LAYERS, Kind
from ggg_tui.rules.skill_dice import SkillDice
from ggg_tui.season.crew import Member, Span

if TYPE_CHECKING:
    from ggg_tui.season.scene import Scene

# The tags that are a Disadvantage to anyone.
HINDRANCES = {"improvised": "the wrong tools", "language": "a strange language", "dark": "the dark"}
ATTACK, DISRUPTION = "attack", "disruption"  # Tags.
# Kept among a member's uses.
STRAIN, RALLIED, UNHINDERED = "Resources spent", "Leadership", "unhindered"
KNOCKED_OUT = "knocked out"


class Edge(NamedTuple):
    source: str
    amount: int = 1  # Advantages, or below 0 Disadvantages.


class Roll(NamedTuple):
    result: int
    passed: bool
    short: int = 0  # The Damage that failing does, if the Test is dangerous.
    void: bool = False  # It was never made after all.


@frozen
class Test:
    attribute: str
    skill: str = ""
    specialty: str = ""
    dn: int = 0  # With none, only the result matters.
    against: int | None = None  # A Contested Test: what the other side adds to its d10.
    tries: int = 1
    bonus: int = 0
    tags: frozenset[str] = frozenset()

    @classmethod
    def of(cls, name: str, dn: int = 0, *tags: str) -> Test:
        """By the name of a Specialty, a Skill or an Attribute."""
        return evolve(named_tests()[name], dn=dn, tags=frozenset(tags))

    @property
    def name(self) -> str:
        return self.skill or self.attribute.title()

    @property
    def target(self) -> str:
        if self.against is not None:
            return f"Contested, against d10+{self.against}"
        dn = f"DN {self.dn}" if self.dn else ""
        return f"{dn}, Extended over {self.tries} tries" if self.tries > 1 else dn


@cache
def named_tests() -> dict[str, Test]:
    tests = {name.title(): Test(name) for name in ATTRIBUTES}
    for skill in of_kind(Kind.SKILL):
        own = specialties(skill)
        tests |= {name: Test(attribute, skill, name) for name, attribute in own.items()}
        tests[skill] = Test(max(own.values(), key=list(own.values()).count), skill)
    return tests


def willpower_tests(member: Member, broken_before: list[int]) -> list[Test]:
    """After Damage: a Test for each Layer lost, or one for any Damage past the last (p. 94)."""
    lost = [layer for layer in member.broken() if layer not in broken_before]
    if not lost and not member.plot_armor():
        lost = [LAYERS - 1]
    return [Test.of("Willpower", LAYER_DNS[layer]) for layer in lost]


Pay = Callable[["Scene", Roll], object]


@frozen
class Lead:
    """A roll made first, whose result sways the Test."""

    attempt: Attempt
    gives: Callable[[int], int]
    source: str


@frozen
class Attempt:
    member: Member
    test: Test
    instead: str = ""  # An Attribute in place of the Test's own.
    skilled: bool = True  # Whether the Skill counts.
    extra: tuple[Edge, ...] = ()
    unhindered: bool = False
    certain: bool = False
    lead: Lead | None = None
    after: tuple[Attempt, ...] = ()  # The earlier steps of a Mixed Test.
    by: str = ""  # How this way differs from the plain one.
    price: str = ""
    pay: Pay | None = None
    toll: float = 0  # How much the autopilot minds the price.

    @property
    def attribute(self) -> str:
        return self.instead or self.test.attribute

    @property
    def tags(self) -> frozenset[str]:
        test = self.test
        return test.tags | {self.attribute, *(test.skill, test.specialty) * self.skilled}

    def has(self, *tags: str) -> bool:
        return self.tags.issuperset(tags)

    def plus(self, *edges: Edge) -> Attempt:
        return evolve(self, extra=(*self.extra, *edges))

    @property
    def modifier(self) -> int:
        return self.member.pilot.attribute(self.attribute) + self.test.bonus

    @property
    def training(self) -> int:
        skill = self.member.pilot.skill(self.test.skill) if self.skilled else None
        return skill.advantages(self.test.specialty) if skill else 0

    @property
    def edges(self) -> list[Edge]:
        free = self.unhindered or self.member.used(Span.SCENE, UNHINDERED)
        return [each for each in self._edges() if each.amount > 0 or (each.amount and not free)]

    def _edges(self) -> Iterator[Edge]:
        member, talents = self.member, self.member.talents
        felt = self.test.tags - {talent.copes_with for talent in talents}
        yield Edge(self.test.skill, self.training)
        yield from (Edge(words, -1) for tag, words in HINDRANCES.items() if tag in felt)
        yield Edge("injuries", -sum(map(bool, member.broken())))
        yield Edge(STRAIN, -member.used(Span.EPISODE, STRAIN) * self.has("resources"))
        yield Edge(RALLIED, member.used(Span.SCENE, RALLIED))
        # Two copies of a focused Trait never add up.
        yield from dict.fromkeys(edge for talent in talents for edge in talent.edges(self))
        yield from self.extra

    def led(self, result: int) -> Attempt:
        assert self.lead
        return evolve(self, lead=None).plus(Edge(self.lead.source, self.lead.gives(result)))

    @property
    def dice(self) -> SkillDice:
        """Advantages are traded for more dice if that gives a better chance, or more Damage."""
        net = sum(edge.amount for edge in self.edges)
        ways = (
            [SkillDice(net), SkillDice(net - net % 2, traded=True)] if net > 1 else [SkillDice(net)]
        )
        if self.test.tags & {ATTACK, DISRUPTION}:
            return ways[-1]
        return max(ways, key=lambda dice: (self._once(dice), dice.spread.mean))

    @property
    def results(self) -> Spread:
        return self.dice.spread.shifted(self.modifier)

    def _once(self, dice: SkillDice) -> Fraction:
        if self.test.against is None:
            return dice.at_least(self.test.dn - self.modifier)
        return _beats(dice, self.test.against - self.modifier)

    @property
    def chance(self) -> Fraction:
        if self.lead:
            odds: dict[int, Fraction] = {}  # Many results give the same edge.
            own = Fraction(0)
            for result, share in self.lead.attempt.results.chances().items():
                if (edge := self.lead.gives(result)) not in odds:
                    odds[edge] = self.led(result).chance
                own += share * odds[edge]
            return own
        own = Fraction(1) if self.certain else 1 - (1 - self._once(self.dice)) ** self.test.tries
        return prod((step.chance for step in self.after), start=own)


@cache
def _beats(dice: SkillDice, their_lead: int) -> Fraction:
    """Ties are rolled again."""
    theirs = range(1 + their_lead, D10 + 1 + their_lead)
    wins = sum((dice.at_least(result + 1) for result in theirs), Fraction(0))
    losses = sum(1 - dice.at_least(result) for result in theirs)
    return wins / (wins + losses)
