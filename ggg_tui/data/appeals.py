"""The ways in which a pilot's Skills and Traits can talk a Grunt down in battle (p. 99)."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.data.pilot import PilotSheet, Trait, specialties
from ggg_tui.rules.sheet import Appeal

_SKILLS = (("Diplomacy", "Peace Talks"), ("Diplomacy", "Intimidation"), ("Deception", "Bluffing"))
_PROBING, _SUGGESTION = "Probing", "Suggestion"
_SUBSTITUTES = {"Genius": "intellect", "Spirit of Steel": "willpower"}


def appeals(content: Content, pilot: PilotSheet) -> tuple[Appeal, ...]:
    """The pilot's best Skill first, and then each Miracle and Trait that could serve."""
    best = max(_by_skill(content, pilot), key=lambda appeal: (appeal.modifier, appeal.advantages))
    by_trait = (appeal for trait in pilot.traits if (appeal := _by_trait(pilot, best, trait)))
    return tuple(dict.fromkeys((best, *_by_miracle(content, pilot), *by_trait)))


def _by_skill(content: Content, pilot: PilotSheet) -> Iterator[Appeal]:
    for name, specialty in _SKILLS:
        skill = pilot.skill(name)
        advantages = skill.advantages(specialty) if skill else 0
        if specialty == "Intimidation" and pilot.trait("Intimidating"):
            advantages += 1
        yield Appeal(name, pilot.attribute(specialties(content, name)[specialty]), advantages)


def _by_miracle(content: Content, pilot: PilotSheet) -> Iterator[Appeal]:
    if skill := pilot.skill(_PROBING):
        psychic = pilot.trait("Psychic Power")
        price = psychic.entry.number("price") if psychic else 0
        use = specialties(content, _PROBING)[_SUGGESTION]
        advantages = skill.advantages(_SUGGESTION) - use["disadvantages"]
        yield Appeal(
            _PROBING, pilot.attribute(use["attribute"]), advantages, miracle=True, price=price
        )


def _by_trait(pilot: PilotSheet, best: Appeal, trait: Trait) -> Appeal | None:
    once = evolve(best, name=trait.name, once=True)
    match trait.name:
        case "Ingenious":
            return evolve(once, advantages=best.advantages + trait.entry.number("advantages"))
        case "Jack of all Trades" if not pilot.skill(best.name):
            return evolve(once, advantages=best.advantages + 1)
        case "Hard Work and Guts":
            return evolve(once, unhindered=True)
        case "Lucky":
            return evolve(once, retry=True)
        case name if name in _SUBSTITUTES:
            return evolve(once, modifier=pilot.attribute(_SUBSTITUTES[name]))
    return None
