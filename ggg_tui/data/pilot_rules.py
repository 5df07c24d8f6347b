"""What a pilot costs, and what makes one legal (pp. 19-39, 115, 116)."""

from collections.abc import Iterator

from ggg_tui.common.names import fold
from ggg_tui.data.build_rules import (
    BOSS_ENHANCEMENT,
    ENHANCEMENTS_PER_ARC,
    MAX_ENHANCEMENTS,
    Limit,
    over_limit,
)
from ggg_tui.data.pilot import ATTRIBUTES, CHEAP, EXPENSIVE, PilotSheet
from ggg_tui.rules.sheet import Tier

STARTING_PP, NPC_PP = 30, 20


def price(attribute: str, purchase: int) -> int:
    """The PP for the `purchase`th Enhancement to an Attribute."""
    return purchase * (2 if attribute in EXPENSIVE else 1)


def pp_spent(pilot: PilotSheet) -> int:
    bought = pilot.enhancements.items()
    enhancements = sum(price(name, n) for name, count in bought for n in range(1, count + 1))
    return enhancements + sum(_in_skills_and_traits(pilot))


def _in_skills_and_traits(pilot: PilotSheet) -> tuple[int, int]:
    return sum(skill.cost for skill in pilot.skills), sum(trait.cost for trait in pilot.traits)


def budget(pilot: PilotSheet, tier: Tier, arc: int, xp: int) -> list[Limit]:
    skills, traits = _in_skills_and_traits(pilot)
    if tier is Tier.GRUNT:
        return [Limit("PP", "PP in Skills and Traits", skills + traits, NPC_PP)]
    if tier is Tier.BOSS:
        return [
            Limit("Skills", "PP in Skills", skills, NPC_PP),
            Limit("Traits", "PP in Traits", traits, NPC_PP),
        ]
    bought = sum(pilot.enhancements.values())
    return [
        Limit("PP", "PP spent", pp_spent(pilot), STARTING_PP + xp),
        Limit("Enhancements", "Pilot's Enhancements", bought, ENHANCEMENTS_PER_ARC * arc),
    ]


def npc_enhancement(tier: Tier, arc: int) -> int | None:
    """How far a Grunt's or a Boss's pilot raises two Attributes. Other Tiers buy theirs."""
    return {Tier.GRUNT: arc - 1, Tier.BOSS: BOSS_ENHANCEMENT + arc - 1}.get(tier)


def problems(pilot: PilotSheet, tier: Tier, arc: int, xp: int) -> Iterator[str]:
    for limit in budget(pilot, tier, arc, xp):
        yield from over_limit(limit.what, limit.used, limit.most)
    given = npc_enhancement(tier, arc)
    most = MAX_ENHANCEMENTS if given is None else given
    for name in ATTRIBUTES:
        yield from over_limit(f"Enhancements to {name.title()}", pilot.enhancements[name], most)
    for group in (EXPENSIVE, CHEAP) if given is not None else ():
        if sum(pilot.enhancements[name] > 0 for name in group) > 1:
            yield f"a {tier.title()}'s pilot raises only one of {', '.join(group).title()}"
    yield from over_limit("Miracles", sum(skill.is_miracle for skill in pilot.skills), 1)
    anomalies = sum(each.entry.group == "anomaly" for each in pilot.traits)
    yield from over_limit("Anomalies", anomalies, 1)
    equipment = sum(each.cost for each in pilot.traits if each.entry.group == "equipment")
    yield from over_limit("PP in Equipment", equipment, 2 * pilot.attribute("resources"))
    # A focused Trait may be taken again, with another focus.
    names = [each.name if each.entry.choice == "rank" else str(each) for each in pilot.traits]
    names += (skill.name for skill in pilot.skills)
    folded = [fold(name) for name in names]
    for key, name in dict(zip(folded, names, strict=True)).items():
        yield from over_limit(f"Copies of {name}", folded.count(key), 1)
