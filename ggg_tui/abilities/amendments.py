"""Options that add modifiers to a strike. One declaration gives the effect and its preview."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from attrs import evolve

from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.blows import Strike
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit


def amendment(
    ability: Ability, unit: Unit, strike: Strike, purpose: Purpose, *modifiers: Modifier
) -> Option:
    """Once a strike, for each unit that has the ability."""
    return Option(
        *(unit, ability.name, purpose, lambda: strike.add(*modifiers), ability.gear.choice),
        slot=f"{unit.id}/{ability.name}",
        outlook=lambda: {strike.bearer.id: certain(strike.result_with(*modifiers).damage)},
    )


def tested_amendment(
    ability: Ability,
    unit: Unit,
    strike: Strike,
    purpose: Purpose,
    modifier: Callable[[int], Modifier],
) -> Option:
    """An amendment whose size is the result of a Systems Test."""

    def run() -> Flow[None]:
        strike.add(modifier((yield from systems_test(strike.battle, unit, ability.name))))

    @cache
    def outlook() -> Outlook:
        return {strike.bearer.id: over_a_die(strike, lambda die: modifier(die + unit.systems))}

    return evolve(amendment(ability, unit, strike, purpose), run=run, outlook=outlook)


def over_a_die(strike: Strike, modifier: Callable[[int], Modifier]) -> Spread:
    """The strike's Damage, with a modifier that a d10 has yet to decide."""
    results = (strike.result_with(modifier(die)) for die in range(1, D10 + 1))
    return Spread.mix(certain(result.damage) for result in results)


def if_it_matters(option: Option, strike: Strike) -> Iterator[Option]:
    """Nobody is asked about an option that cannot change the Damage."""
    assert option.outlook
    spread = option.outlook()[strike.bearer.id]
    if spread.least != strike.damage or spread.most != strike.damage:
        yield option


def best_defence(abilities: Iterable[Ability], unit: Unit, strike: Strike) -> Option | None:
    """The Active Defense among these that would spare the unit most, were it paid for."""
    options = (o for ability in abilities for o in ability.on_hit(strike.battle, unit, strike))
    return min(
        (option for option in options if option.purpose is Purpose.ACTIVE_DEFENSE),
        key=lambda option: option.outlook()[strike.bearer.id].mean if option.outlook else 0,
        default=None,
    )
