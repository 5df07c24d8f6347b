"""Options that add modifiers to a blow, each with a preview of the Damage that would result."""

from collections.abc import Callable, Iterable, Iterator

from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Blow, Strike
from ggg_tui.rules.windows import priced


def modifier_option(
    ability: Ability, unit: Unit, blow: Blow, purpose: Purpose, *modifiers: Modifier
) -> Option:
    """An option that adds modifiers to a blow. Each unit with the ability may use it once."""
    option = Option(unit, ability.name, purpose, lambda: blow.add(*modifiers), ability.gear.choice)
    option.slot = f"{unit.id}/{ability.name}"
    option.outlook = lambda: {blow.bearer.id: blow.spread_with(*modifiers)}
    return option


def damage_over_d10(blow: Blow, modifier: Callable[[int], Modifier]) -> Spread:
    """The blow's Damage, with a modifier that a d10 has yet to decide."""
    return Spread.mix(blow.spread_with(modifier(die)) for die in range(1, D10 + 1))


def outlook_with(blow: Blow, modifier: Callable[[int], Modifier]) -> Callable[[int], Outlook]:
    """For each result of a roll: the blow's Damage, with the modifier that the result gives."""
    return lambda result: {blow.bearer.id: blow.spread_with(modifier(result))}


def if_damage_changes(option: Option, blow: Blow) -> Iterator[Option]:
    """Yield the option only if it could change the blow's Damage."""
    assert option.outlook
    spread = option.outlook()[blow.bearer.id]
    if not spread.least == spread.most == blow.damage:
        yield option


def best_active_defense(abilities: Iterable[Ability], unit: Unit, strike: Strike) -> Option | None:
    """The Active Defense among these that would prevent most Damage, affordable or not."""
    offers = [o for each in abilities for o in each.offer_on_hit(strike.battle, unit, strike)]
    defenses = [o for o in offers if o.purpose is Purpose.ACTIVE_DEFENSE]
    return min(
        [priced(strike.battle, o) for o in defenses if o.slot not in strike.slots],
        key=lambda option: option.outlook()[strike.bearer.id].mean if option.outlook else 0,
        default=None,
    )
