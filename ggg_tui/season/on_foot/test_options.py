"""Every way in which a squad may go at a Test, and how each is put to the player."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from ggg_tui.season.asking import Option, Said
from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot.attempts import Attempt, Edge, Lead, Test
from ggg_tui.season.on_foot.foot_match import IN_A_MATCH

# Tags: there is no time to call anyone; another pilot may Help; the player chose this Test.
URGENT, TOGETHER, CHOSEN = "urgent", "together", "chosen"
HELP = "Help"


def plain(member: Member, tests: Sequence[Test]) -> Attempt:
    """More than one Test make a Mixed Test, in which each success helps the next step."""
    first, *rest = (Attempt(member, test) for test in tests)
    *before, last = first, *(step.plus(Edge("the step before")) for step in rest)
    return evolve(last, after=tuple(before))


def _by_talents(attempt: Attempt) -> Iterator[Attempt]:
    return (way for talent in attempt.member.talents for way in talent.ways(attempt))


def own_ways(attempt: Attempt) -> Iterator[Attempt]:
    """Only those that are better for something: a price is never paid for worse odds."""
    return (way for way in _by_talents(attempt) if _improves(way, attempt))


def stand_ins(attempt: Attempt) -> Iterator[Attempt]:
    """The ways that do without the Skill, for a pilot who may not use it."""
    return (way for way in (*_by_talents(attempt), _bought(attempt)) if not way.skilled)


def _improves(way: Attempt, attempt: Attempt) -> bool:
    if attempt.has(IN_A_MATCH):  # Here the result is the Damage, and so it takes a plain roll.
        return not (way.certain or way.lead) and way.results.mean > attempt.results.mean
    return way.chance > attempt.chance


def all_ways(attempt: Attempt, crew: Sequence[Member]) -> Iterator[Attempt]:
    yield from (attempt, *own_ways(attempt))
    others = [member for member in crew if member is not attempt.member]
    aided = [way for other in others for talent in other.talents for way in talent.aids(attempt)]
    if others and attempt.has(TOGETHER):
        offered = (helped(attempt, helping(other, attempt.test)) for other in others)
        aided.insert(0, max(offered, key=lambda way: way.chance))
    if attempt.test.skill and not (attempt.training or attempt.has(URGENT)):
        aided.append(_bought(attempt))
    yield from (way for way in aided if _improves(way, attempt))


def helping(helper: Member, test: Test) -> Attempt:
    tags = test.tags | {"help", f"help with {test.attribute}"}
    return Attempt(helper, Test(test.attribute, test.skill, test.specialty, tags=tags))


def helped(attempt: Attempt, helper: Attempt) -> Attempt:
    hindered = any(edge.amount < 0 for edge in attempt.edges)

    def gives(result: int) -> int:
        return -1 if result <= 5 else int(hindered) if result <= 10 else 1 if result <= 15 else 2

    by = f"with {helper.member.name}'s {helper.by or HELP}"
    lead = Lead(helper, gives, HELP)
    return evolve(attempt, lead=lead, by=by, price=helper.price, toll=helper.toll)


def _bought(attempt: Attempt) -> Attempt:
    price = "Success is a Disadvantage on Resources for the Episode."
    return evolve(
        attempt, instead="resources", skilled=False, by="by Resources", price=price, toll=0.05
    )


def explained(attempt: Attempt) -> Iterator[Said]:
    for step in attempt.after:
        yield from explained(step)
    if attempt.lead:
        first = attempt.lead.attempt
        yield Said(f"First {first.member.name}: {_sum(first)}", "faint")
    if attempt.certain:
        yield Said("No roll is needed.", "good")
    else:
        yield Said(", ".join(filter(None, (_sum(attempt), attempt.test.target))), "strong")
        for edge in attempt.edges:
            yield Said(f"  {edge.amount:+} {edge.source}", "good" if edge.amount > 0 else "bad")
    if attempt.price:
        yield Said(attempt.price, "notice")


def _sum(attempt: Attempt) -> str:
    tension = f" + {attempt.test.bonus} Tension" * bool(attempt.test.bonus)
    own = attempt.modifier - attempt.test.bonus
    return f"{attempt.dice} + {own} {attempt.attribute.title()}{tension}"


def option_for(way: Attempt, act: Callable[[Attempt], Any], *more: Said, label: str = "") -> Option:
    """A plain attempt goes by this label or its pilot's name, and the other ways stand under it."""
    label = label or way.member.name
    return Option(
        way.by or label,
        partial(act, way),
        chance=way.chance,
        details=(*explained(way), *more),
        worth=float(way.chance) - way.toll,
        owner=label if way.by else "",
        priced=bool(way.toll),
    )
