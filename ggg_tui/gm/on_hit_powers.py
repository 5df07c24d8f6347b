"""What an attack gains from a Power that its user could add once it has hit, such as Pierce."""

from collections.abc import Callable

from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.gm.values import genre_price
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.windows import genre_payer

Modifiers = tuple[Modifier, ...]


def on_hit_powers(survey: Survey) -> list[Modifiers]:
    """What each such Power would add, if the unit can pay for one."""
    battle, unit = survey.battle, survey.unit
    powers = battle.kit(unit)[Ability.on_hit_modifiers]
    return [
        each.on_hit_modifiers() for each in powers if genre_payer(battle, unit, each.name).genre
    ]


def on_hit_gain(
    survey: Survey, foe: Foe, powers: list[Modifiers], damage_with: Callable[[Modifiers], Spread]
) -> float:
    """The score that the best of them adds, less its price if the attack hits. At least 0."""
    price = genre_price(survey.unit)
    for behaviour in survey.behaviours:
        price *= behaviour.genre_price_factor(survey.unit)
    best = max(foe.damage_score(d) - price * d.at_least(1) for d in map(damage_with, powers))
    return max(0, best - foe.damage_score(damage_with(())))
