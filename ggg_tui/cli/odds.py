"""`ggg odds`: prints the exact odds of one attack."""

from argparse import ArgumentParser, Namespace

from ggg_tui.builder.what_if import LIMITS, WhatIf
from ggg_tui.cli import options, output
from ggg_tui.data import rule_sets
from ggg_tui.data.content import Content
from ggg_tui.data.library import find_unit
from ggg_tui.records import attack_text
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.modifiers import in_force
from ggg_tui.rules.orders import ATTACK

BAR_WIDTH = 40
_WHAT_IF_OPTIONS = ("tension", "action", "moved", "aimed", "trade", "defender_damage")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    for name in "attacker", "defender":
        add(name, metavar=name.upper(), help="A unit's name, or its .toml file.")
    add("--weapon", metavar="NAME", required=True, help="One of the attacker's Weapons.")
    zones, tension = options.between(0, LIMITS["range"]), options.between(0, LIMITS["tension"])
    add("--range", metavar="N", type=zones, required=True, help="In Zones.")
    add("--tension", metavar="N", type=tension, default=1, help="Default: 1.")
    add("--action", default=ATTACK, help="attack (the default), assist, suppress or engage.")
    options.flag(parser, "--moved", "The attacker has Moved.")
    options.flag(parser, "--aimed", "It Aimed last Turn.")
    options.flag(parser, "--trade", "Trade Advantages for dice.")
    taken = options.between(0, LIMITS["defender_damage"])
    add("--defender-damage", metavar="N", type=taken, default=0, help="Damage already taken.")
    options.variants(parser)
    options.json(parser)


def run(content: Content, args: Namespace) -> int:
    ours, theirs = find_unit(content, args.attacker), find_unit(content, args.defender)
    terms = {name: getattr(args, name) for name in _WHAT_IF_OPTIONS}
    variants = rule_sets.typed(args.variant)
    question = WhatIf(content, ours, theirs, args.weapon, args.range, variants=variants, **terms)
    question, forecast = question.check_and_forecast()
    if args.json:
        output.print_json(_as_json(forecast))
    else:
        action, weapon = question.action, question.weapon
        print(
            content.homebrew.heading(
                f"{ours.name}: {action} on {theirs.name} with {weapon}, at Range {args.range}"
            ),
            end="\n\n",
        )
        _print_report(forecast)
    return 0


def _modifiers(forecast: Forecast) -> list[dict[str, str]]:
    named = (modifier for modifier in in_force(forecast.profile.modifiers) if modifier.amount)
    lines = [(modifier.source, attack_text.effect(modifier)) for modifier in named]
    lines += ((gamble.name, attack_text.faces(gamble)) for gamble in forecast.gambles)
    return [{"source": source, "effect": effect} for source, effect in lines]


def _as_json(forecast: Forecast) -> dict[str, object]:
    damage = forecast.odds.damage
    return {
        "hit": str(forecast.odds.hit),
        "damage": {str(amount): str(chance) for amount, chance in damage.chances().items()},
        "mean": damage.mean,
        "modifiers": _modifiers(forecast),
        "defenses": [
            {"name": ability.gear.label, "hit": str(odds.hit), "mean": odds.damage.mean}
            for ability, odds in forecast.against_defenses().items()
        ],
        "answers": forecast.other_answers(),
    }


def _print_reactions(forecast: Forecast) -> None:
    defenses, others = forecast.against_defenses(), forecast.other_answers()
    if not (defenses or others):
        return
    print(f"That is if {forecast.target.name} does not answer. It can use:")
    for ability, odds in defenses.items():
        hit = attack_text.percent(float(odds.hit))
        print(f"  {ability.gear.label}: hit {hit}, mean Damage {odds.damage.mean:.2f}")
    print("".join(f"  {name}\n" for name in others))


def _print_report(forecast: Forecast) -> None:
    hit, damage = forecast.odds.hit, forecast.odds.damage
    percent = attack_text.percent
    print(f"Hit {percent(float(hit))} ({hit}), rolling {attack_text.dice(forecast.numbers)}")
    print(f"Mean Damage {damage.mean:.2f}")
    print(f"Takes a Level {percent(forecast.level)}, destroys {percent(forecast.destroy)}\n")
    _print_reactions(forecast)
    print("Damage  Chance")
    chances = damage.chances()
    for amount, chance in chances.items():
        bar = "#" * round(BAR_WIDTH * chance / max(chances.values()))
        print(f"{amount:6}  {percent(float(chance)):>6}  {bar}".rstrip())
    print("\nModifiers")
    for modifier in _modifiers(forecast):
        print(f"  {modifier['source']}: {modifier['effect']}")
