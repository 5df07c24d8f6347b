"""What a pilot may buy, and pilots made from a seed."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from ggg_tui.builder.draft import Draft, Slot
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.pilot import (
    ATTRIBUTES,
    CHEAP,
    EXPENSIVE,
    LEVELS,
    MAX_RANK,
    THEMES,
    Skill,
    Trait,
    specialties,
    themes_of,
)
from ggg_tui.data.pilot_rules import STARTING_PP, budget, npc_enhancement, pp_spent
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Kind

SKILLS, TRAITS = ("pilot", "skills"), ("pilot", "traits")
MAX_QUIRKS = 5


def ways_to_buy(
    content: Content, entry: Entry, skills: Sequence[str] = ()
) -> Iterator[Skill | Trait]:
    """A Skill or Trait with each level or choice that it takes. `skills` limits a Skill choice."""
    if entry.kind is not Kind.TRAIT:
        for name, level in LEVELS.items():
            chosen = specialties(content, entry.name) if level.specialised else [""]
            yield from (Skill(entry, name, specialty) for specialty in chosen)
        return
    skills = skills or list(content.of_kind(Kind.SKILL))
    miracles = content.of_kind(Kind.MIRACLE)
    uses = (f"{name}: {use}" for name in miracles for use in specialties(content, name))
    choices = {
        "rank": map(str, range(1, MAX_RANK + 1)),
        "skill": iter(skills),
        "skills": map(", ".join, combinations(skills, 2)),
        "miracle": uses,
    }
    yield from (Trait(entry, choice) for choice in choices.get(entry.choice, [""]))


def bought_in(draft: Draft, slot: Slot) -> list[Skill | Trait]:
    """The pilot's Skills or Traits, whichever the slot holds."""
    pilot = draft.build.pilot
    return list(pilot.skills if slot == SKILLS else pilot.traits) if pilot else []


def with_learned(draft: Draft, new: Skill | Trait) -> Draft:
    """The draft with a Skill or Trait added. It replaces the same one at another level or rank."""
    slot = SKILLS if isinstance(new, Skill) else TRAITS
    names = [each.name for each in bought_in(draft, slot)]
    if new.name in names and (isinstance(new, Skill) or new.entry.choice == "rank"):
        lines = list(draft.get(slot))
        lines[names.index(new.name)] = str(new)
        return draft.with_value(slot, lines)
    return draft.adding(slot, str(new))


@per_content
def backstory_parts(content: Content) -> dict[str, Any]:
    schema = {"given": [str], "family": [str], "quirks": [str], "tables": {"*": [str]}}
    return content.read("backstories.toml", schema)


def backstory(content: Content, rng: Rng) -> str:
    """A random backstory: a line from each of four tables, and one to five quirks (p. 51)."""
    parts = backstory_parts(content)
    quirks = rng.shuffled(parts["quirks"])[: rng.between(1, MAX_QUIRKS)]
    return " ".join([*map(rng.one_of, parts["tables"].values()), *quirks])


def _traits_for_sale(content: Content) -> list[Entry]:
    return [each for each in content.of_kind(Kind.TRAIT).values() if each.group != "anomaly"]


def with_new_pilot(rng: Rng, draft: Draft) -> Draft:
    parts = backstory_parts(draft.content)
    pilot = {
        "name": f"{rng.one_of(parts['given'])} {rng.one_of(parts['family'])}",
        "nature": rng.one_of(list(draft.content.of_kind(Kind.NATURE))),
        **{key: rng.one_of(themes_of(draft.content, key)) for key in THEMES},
        "backstory": backstory(draft.content, rng),
    }
    draft = draft.with_value(("pilot",), pilot)
    entry = rng.one_of(_traits_for_sale(draft.content))
    trait = rng.one_of(list(ways_to_buy(draft.content, entry)))
    draft = _with_free_enhancements(rng, _if_legal(draft, with_learned(draft, trait)))
    return _with_the_rest_spent(rng, with_pp_spent(rng, draft))


def _with_free_enhancements(rng: Rng, draft: Draft) -> Draft:
    """The draft with the Enhancements that a Grunt's or a Boss's pilot has without paying."""
    if points := npc_enhancement(draft.sheet.tier, draft.sheet.arc):
        for group in EXPENSIVE, CHEAP:
            draft = draft.with_value(("pilot", "enhancements", rng.one_of(group)), points)
    return draft


def _with_the_rest_spent(rng: Rng, draft: Draft) -> Draft:
    """Spend the remaining PP. Deathblows and Assets come last, since their ranks fit any sum."""
    traits = _traits_for_sale(draft.content)
    ranked = [each for each in traits if each.choice == "rank"]
    skills = list(draft.content.of_kind(Kind.SKILL).values())
    others = [*skills, *(each for each in traits if each.choice != "rank")]
    skills = rng.shuffled(skills)
    for entry in (*rng.shuffled(others), *skills, *rng.shuffled(ranked)):
        owned = (*bought_in(draft, SKILLS), *bought_in(draft, TRAITS))
        known = next((each for each in owned if each.name == entry.name), None)
        if known and entry.kind is Kind.TRAIT and entry.choice != "rank":
            continue
        paid, left = known.cost if known else 0, _left_for(draft, entry)
        ways = ways_to_buy(draft.content, entry)
        if affordable := [each for each in ways if paid < each.cost <= paid + left]:
            costliest = max(rng.shuffled(affordable), key=lambda each: each.cost)
            draft = _if_legal(draft, with_learned(draft, costliest))
    return draft


def _left_for(draft: Draft, entry: Entry) -> int:
    """The PP that could go on a Skill or a Trait. A Boss has a budget for each."""
    build = draft.build
    assert build.pilot
    limits = budget(build.pilot, build.sheet.tier, build.sheet.arc, build.xp)
    wanted = "PP", "Traits" if entry.kind is Kind.TRAIT else "Skills"
    return next(each.most - each.used for each in limits if each.short in wanted)


def with_pp_spent(rng: Rng, draft: Draft) -> Draft:
    """The draft with PP spent on Willpower, the best Attributes, and the Skills that use them."""
    pilot = draft.build.pilot
    assert pilot
    best = sorted(rng.shuffled(ATTRIBUTES), key=lambda name: -pilot.attribute(name))
    for name in dict.fromkeys(("willpower", *best[:2])):
        slot = ("pilot", "enhancements", name)
        draft = _if_legal(draft, draft.with_value(slot, draft.get(slot, 0) + 1))

    def best_attribute(skill: str) -> int:
        return max(map(pilot.attribute, specialties(draft.content, skill).values()))

    skills = draft.content.of_kind(Kind.SKILL)
    for name in sorted(rng.shuffled(list(skills)), key=best_attribute, reverse=True):
        known = pilot.skill(name)
        wanted = Skill(skills[name], "Master" if known and known.level != "Amateur" else "Adept")
        if wanted.cost - (known.cost if known else 0) <= pp_left(draft):
            draft = _if_legal(draft, with_learned(draft, wanted))
    return draft


def pp_left(draft: Draft) -> int:
    build = draft.build
    assert build.pilot
    return STARTING_PP + build.xp - pp_spent(build.pilot)


def _if_legal(draft: Draft, changed: Draft) -> Draft:
    return draft if draft.newly_broken(changed) else changed
