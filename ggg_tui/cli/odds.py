from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ggg_tui.cli import common

if TYPE_CHECKING:
    from ggg_tui.rules.forecast import Forecast

BAR = 40


def odds(
    attacker: Annotated[str, typer.Argument(help="A unit's name, or its .toml file.")],
    defender: Annotated[str, typer.Argument(help="A unit's name, or its .toml file.")],
    weapon: Annotated[str, typer.Option(metavar="NAME", help="One of the attacker's Weapons.")],
    distance: Annotated[int, typer.Option("--range", min=0, max=50, help="In Zones.")],
    tension: Annotated[int, typer.Option(min=0, max=99)] = 1,
    action: Annotated[str, typer.Option(metavar="attack|assist|suppress|engage")] = "attack",
    moved: Annotated[bool, typer.Option("--moved", help="The attacker has Moved.")] = False,
    aimed: Annotated[bool, typer.Option("--aimed", help="It Aimed last Turn.")] = False,
    trade: Annotated[bool, typer.Option("--trade", help="Trade Advantages for dice.")] = False,
    defender_damage: Annotated[int, typer.Option(min=0, help="Damage already taken.")] = 0,
    variant: common.Variants = None,
    json: common.Json = False,
) -> None:
    """Give the exact odds of one attack, with no reaction spent."""
    from ggg_tui.names import match
    from ggg_tui.play.what_if import WhatIf, weapons_of
    from ggg_tui.rules.attack import ASSIST, ATTACK, ENGAGE, SUPPRESS
    from ggg_tui.rules.requests import IllegalAnswerError
    from ggg_tui.sheets.library import find_unit

    ours, theirs = find_unit(attacker), find_unit(defender)
    rules = common.variants(variant)
    carried = {gear.name: gear for gear in weapons_of(ours, rules)}
    weapon = match(weapon, carried, f"Weapon of {ours.name}'s")
    action = match(action, (ATTACK, ASSIST, SUPPRESS, ENGAGE), "Offensive Action")
    question = WhatIf(
        *(ours, theirs, weapon, distance, tension, action),
        moved,
        aimed,
        trade,
        defender_damage,
        variants=rules,
    )
    try:
        forecast = question.forecast()
    except IllegalAnswerError as error:
        print(f"{ours.name} cannot {action} with {weapon}: {error}", file=sys.stderr)
        raise typer.Exit(common.FAILED) from error
    if json:
        common.print_json(_as_json(forecast))
    else:
        print(f"{ours.name}: {action} on {theirs.name} with {weapon}, at Range {distance}\n")
        _print_report(forecast)


def _modifiers(forecast: Forecast) -> list[dict[str, str]]:
    from ggg_tui.records import sums

    named = (modifier for modifier in forecast.profile.modifiers if modifier.amount)
    lines = [(modifier.source, sums.effect(modifier)) for modifier in named]
    lines += ((gamble.name, sums.faces(gamble)) for gamble in forecast.gambles)
    return [{"source": source, "effect": effect} for source, effect in lines]


def _as_json(forecast: Forecast) -> dict[str, object]:
    damage = forecast.odds.damage
    return {
        "hit": str(forecast.odds.hit),
        "damage": {str(amount): str(chance) for amount, chance in damage.chances().items()},
        "mean": damage.mean,
        "modifiers": _modifiers(forecast),
    }


def _print_report(forecast: Forecast) -> None:
    from ggg_tui.records.sums import dice, percent

    hit, damage = forecast.odds.hit, forecast.odds.damage
    print(f"Hit {percent(float(hit))} ({hit}), rolling {dice(forecast.numbers)}")
    print(f"Mean Damage {damage.mean:.2f}")
    print(f"Takes a Level {percent(forecast.level)}, destroys {percent(forecast.destroy)}\n")
    print("Damage  Chance")
    chances = damage.chances()
    for amount, chance in chances.items():
        bar = "#" * round(BAR * chance / max(chances.values()))
        print(f"{amount:6}  {percent(float(chance)):>6}  {bar}".rstrip())
    print("\nModifiers")
    for modifier in _modifiers(forecast):
        print(f"  {modifier['source']}: {modifier['effect']}")
