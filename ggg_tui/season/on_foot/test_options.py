"""The methods by which the squad may try a Test, and the menu option for each."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot.attempts import Advantage, Attempt, PreRoll, Test
from ggg_tui.season.on_foot.foot_match import IN_A_MATCH
from ggg_tui.season.prompts import Message, Option

# Tags: there is no time to call anyone; another pilot may Help.
URGENT, TOGETHER = "urgent", "together"
HELP = "Help"
_BASIC_HELP = range(6, 11)  # The results that only remove a Disadvantage.


def plain_attempt(member: Member, tests: Sequence[Test]) -> Attempt:
    """The unaided attempt. Several Tests make a Mixed Test, whose later steps gain an Advantage."""
    first, *rest = (Attempt(member, test) for test in tests)
    steps = [first] + [step.plus(Advantage("the step before")) for step in rest]
    return evolve(steps[-1], earlier_steps=tuple(steps[:-1]))


def _by_abilities(attempt: Attempt) -> Iterator[Attempt]:
    return (each for ability in attempt.member.abilities for each in ability.alternatives(attempt))


def own_alternatives(attempt: Attempt) -> Iterator[Attempt]:
    """The pilot's other methods, leaving out any that would not improve on `attempt`."""
    return (each for each in _by_abilities(attempt) if _improves(each, attempt))


def attempts_without_skill(attempt: Attempt) -> Iterator[Attempt]:
    """The methods that do not use the Test's Skill, for a pilot who may not use it."""
    return (each for each in (*_by_abilities(attempt), _by_resources(attempt)) if not each.skilled)


def _improves(other: Attempt, attempt: Attempt) -> bool:
    # A Match needs a rolled result, since that is the Damage.
    return other.improves_on(attempt, by_result=attempt.has(IN_A_MATCH))


def all_attempts(attempt: Attempt, crew: Sequence[Member]) -> Iterator[Attempt]:
    """`attempt`, then each method that improves on it: Traits, Miracles, Help or Resources."""
    yield from (attempt, *own_alternatives(attempt))
    others = [member for member in crew if member is not attempt.member]
    abilities = (ability for other in others for ability in other.abilities)
    aided = [each for ability in abilities for each in ability.aided_attempts(attempt)]
    if others and attempt.has(TOGETHER):
        offered = (with_help(attempt, help_attempt(other, attempt.test)) for other in others)
        aided.insert(0, max(offered, key=lambda each: each.chance))
    if attempt.test.skill and not (attempt.skill_advantages or attempt.has(URGENT)):
        aided.append(_by_resources(attempt))
    yield from (each for each in aided if _improves(each, attempt))


def help_attempt(helper: Member, test: Test) -> Attempt:
    """The roll that `helper` makes to Help with a Test."""
    tags = test.tags | {"help", f"help with {test.attribute}"}
    return Attempt(helper, Test(test.attribute, test.skill, test.specialty, tags=tags))


def with_help(attempt: Attempt, helper: Attempt) -> Attempt:
    """`attempt` with a Help roll before it, which may add or remove Advantages."""
    hindered = sum(each.amount for each in attempt.modifiers if each.amount < 0 or each.cancels) < 0

    def advantages_for(result: int) -> int:
        if result < _BASIC_HELP.start:
            return -1
        if result in _BASIC_HELP:
            return 1 if hindered else 0
        return 1 if result <= 15 else 2

    method = f"with {helper.member.name}'s {helper.method or HELP}"
    helped = evolve(attempt, pre_roll=PreRoll(helper, advantages_for, HELP, _BASIC_HELP))
    return evolve(helped, method=method, price=helper.price, penalty=helper.penalty)


def with_helpers(attempt: Attempt, helpers: Sequence[Attempt]) -> Attempt:
    """`attempt` with each of these Help rolls in turn, after any pre-roll of its own."""
    if attempt.certain or not helpers:
        return attempt
    later = helpers if attempt.pre_roll else helpers[1:]
    first = attempt.pre_roll or with_help(attempt, helpers[0]).pre_roll
    assert first
    return evolve(attempt, pre_roll=evolve(first, then=partial(with_helpers, helpers=later)))


def _by_resources(attempt: Attempt) -> Attempt:
    price = "Success is a Disadvantage on Resources for the Episode."
    bought = evolve(attempt, other_attribute="resources", skilled=False)
    return evolve(bought, method="by Resources", price=price, penalty=0.05)


def explain(attempt: Attempt) -> Iterator[Message]:
    """The lines that show an attempt's dice, modifiers and price."""
    for step in attempt.earlier_steps:
        yield from explain(step)
    rest, when = attempt, "First"
    while rest.pre_roll:
        first = rest.pre_roll.attempt
        yield Message(f"{when} {first.member.name}: {_formula(first)}", "faint")
        rest, when = rest.with_pre_roll(0), "Then"
    if attempt.certain:
        yield Message("No roll is needed.", "good")
    else:
        yield Message(", ".join(filter(None, (_formula(attempt), attempt.test.target))), "strong")
        for source, amount, _ in attempt.modifiers:
            yield Message(f"  {amount:+} {source}", "good" if amount > 0 else "bad")
    if helper := attempt.bonded:
        yield Message(f"A pass warms things with {helper.name}, and a failure cools them.", "faint")
    if attempt.price:
        yield Message(attempt.price, "notice")


def _formula(attempt: Attempt) -> str:
    tension = f" + {attempt.test.bonus} Tension" if attempt.test.bonus else ""
    own = attempt.flat_bonus - attempt.test.bonus
    return f"{attempt.dice} + {own} {attempt.attribute.title()}{tension}"


def option_for(
    attempt: Attempt, act: Callable[[Attempt], Any], *more: Message, label: str = ""
) -> Option:
    """An attempt's menu option. Other methods are listed under the plain attempt's `label`."""
    label = label or attempt.member.name
    return Option(
        attempt.method or label,
        partial(act, attempt),
        chance=attempt.chance,
        details=(*explain(attempt), *more),
        worth=float(attempt.chance) - attempt.penalty,
        owner=label if attempt.method else "",
        priced=bool(attempt.penalty),
    )
