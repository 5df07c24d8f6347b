"""Options that add modifiers to a blow. One declaration gives the effect and its preview."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from attrs import evolve

from ggg_tui.common.caches import local_cache
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Blow, Strike
from ggg_tui.rules.windows import priced


def amendment(
    ability: Ability, unit: Unit, blow: Blow, purpose: Purpose, *modifiers: Modifier
) -> Option:
    """Once a blow, for each unit that has the ability."""
    return Option(
        *(unit, ability.name, purpose, lambda: blow.add(*modifiers), ability.gear.choice),
        slot=f"{unit.id}/{ability.name}",
        outlook=lambda: {blow.bearer.id: blow.spread_with(*modifiers)},
    )


def tested_amendment(
    ability: Ability,
    unit: Unit,
    blow: Blow,
    purpose: Purpose,
    modifier: Callable[[int], Modifier],
) -> Option:
    """An amendment whose size is the result of a Systems Test."""

    def run() -> Flow[None]:
        blow.add(modifier((yield from systems_test(blow.battle, unit, ability.name))))

    @local_cache
    def outlook() -> Outlook:
        return {
            blow.bearer.id: over_a_die(blow, lambda die: modifier(die + blow.battle.systems(unit)))
        }

    return evolve(amendment(ability, unit, blow, purpose), run=run, outlook=outlook)


def over_a_die(blow: Blow, modifier: Callable[[int], Modifier]) -> Spread:
    """The blow's Damage, with a modifier that a d10 has yet to decide."""
    return Spread.mix(blow.spread_with(modifier(die)) for die in range(1, D10 + 1))


def if_it_matters(option: Option, blow: Blow) -> Iterator[Option]:
    """Nobody is asked about an option that cannot change the Damage."""
    assert option.outlook
    spread = option.outlook()[blow.bearer.id]
    if spread.least != blow.damage or spread.most != blow.damage:
        yield option


def best_defence(abilities: Iterable[Ability], unit: Unit, strike: Strike) -> Option | None:
    """The Active Defense among these that could still spare the unit most, were it paid for."""
    options = (o for each in abilities for o in each.offer_on_hit(strike.battle, unit, strike))
    options = (priced(strike.battle, o) for o in options if o.slot not in strike.slots)
    return min(
        (option for option in options if option.purpose is Purpose.ACTIVE_DEFENSE),
        key=lambda option: option.outlook()[strike.bearer.id].mean if option.outlook else 0,
        default=None,
    )
