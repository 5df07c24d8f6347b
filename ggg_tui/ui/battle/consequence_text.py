"""An order's consequences in words: its warnings, its price and what else it does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rich.text import Text

from ggg_tui.records.attack_text import percent
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.conditions import Aiming, Delaying, Maneuvering
from ggg_tui.rules.consequence_kinds import (
    ENERGY,
    GENRE_POINT,
    NEXT_ACTION,
    THRESHOLD,
    USE,
    Cost,
    Harm,
    SideEffect,
    When,
)
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.state import Unit
from ggg_tui.rules.threats import can_attack
from ggg_tui.ui.battle.forecasts import consequences, forecasts, span
from ggg_tui.ui.kit.text import plural, text

_NAMED_BY_ACTION = (Aiming.name, Delaying.name, Maneuvering.name)  # These need no note.
_HARMS = {
    When.MOVE: "{cause}: Moving costs {damage}",
    When.ACTION: "{cause}: {unit} takes {damage}",
    When.REPRISAL: "{cause}: {unit} takes {damage}",
    When.TURN_END: "{cause}: at the Turn's end, {unit} takes {damage}",
    When.LATER: "{cause}: if it stays, {unit} takes {damage}",
    When.ENEMY_TURN: "{cause}: in the enemy's Turn, {unit} takes {damage}",
}


def warnings(plan: Plan) -> Iterator[Text]:
    """What the order risks for its own side."""
    battle, found = plan.battle, consequences(plan)
    ours = {unit.id for unit in battle.present if unit.side is plan.unit.side}
    risks = list(_attack_risks(plan))
    for harm in found.harms:
        if harm.unit in ours and harm.when is not When.ATTACK and harm.damage.most > 0:
            risks.append(_harm(harm, battle[harm.unit]))
    for cost in found.costs:
        if cost.resource == THRESHOLD:
            loss = _loss_suffix(certain(cost.amount), battle[cost.unit])
            risks.append(f"{cost.cause}: {cost.unit} pays {cost.amount} Threshold{loss}")
    risks += _side_effects((each for each in found.side_effects if _is_risk(each, plan)), plan)
    if plan.action.postpones and not can_attack(battle, plan.unit, battle[plan.order.target]):
        risks.append(f"No Weapon reaches {plan.order.target} as it stands")
    return (text(f"! {risk}", "alarm") for risk in dict.fromkeys(risks))


def _attack_risks(plan: Plan) -> Iterator[str]:
    for each in forecasts(plan):
        if each.target.side is plan.unit.side:
            fatal = f"destroyed {percent(each.destroy)}"
            harm = fatal if each.destroy else f"~{each.odds.damage.mean:.1f} Damage"
            yield f"Ally {each.target.id} is in the area: {harm}"
        if each.odds.stray:
            yield f"{percent(float(each.odds.stray))} to hit Ally {each.target.duel}"
    if plan.action.rolls_accuracy and not forecasts(plan):
        yield "Nobody is in the area"


def _chance_suffix(chance: float) -> str:
    return f" ({percent(chance)})" if chance < 1 else ""


def _harm(harm: Harm, unit: Unit) -> str:
    hurts = Spread.of({amount: ways for amount, ways in harm.damage.ways if amount > 0})
    chance, loss = _chance_suffix(harm.damage.at_least(1)), _loss_suffix(harm.damage, unit)
    damage = f"{span(hurts)} Damage{chance}{loss}"
    return _HARMS[harm.when].format(cause=harm.cause, unit=unit.id, damage=damage)


def _loss_suffix(damage: Spread, unit: Unit) -> str:
    """Words to add if this Damage can destroy the unit or cost it a Level."""
    if fatal := damage.at_least(unit.left):
        return f", which destroys it{_chance_suffix(fatal)}"
    level = damage.at_least(unit.left_in_level)
    return f", and a Level{_chance_suffix(level)}" if level else ""


def _is_risk(each: SideEffect, plan: Plan) -> bool:
    return each.hinders and plan.battle[each.unit].side is plan.unit.side


def _side_effects(effects: Iterable[SideEffect], plan: Plan) -> Iterator[str]:
    """A line for each cause and chance. Units that are affected alike share one."""
    by_unit: dict[tuple[str, float, str], list[str]] = defaultdict(list)
    for each in dict.fromkeys(effects):
        by_unit[each.cause, each.chance, each.unit].append(each.effect)
    alike: dict[tuple[str, float, str], list[str]] = defaultdict(list)
    for (cause, chance, unit), names in by_unit.items():
        alike[cause, chance, ", ".join(names)].append(unit)
    for (cause, chance, effect), units in alike.items():
        where = "" if units == [plan.unit.id] else f" on {', '.join(units)}"
        what = "" if effect == cause else f": {effect}"
        yield f"{cause}{where}{what}{_chance_suffix(chance)}"


def price(plan: Plan) -> Iterator[Text]:
    """The Energy and Genre Points that the unit pays to act."""
    own = [cost for cost in consequences(plan).costs if _is_price(cost, plan)]
    if energy := sum(cost.amount for cost in own if cost.resource == ENERGY):
        yield text(f"{energy} Energy", "energy")
    yield from (text(plural(c.amount, GENRE_POINT), "genre") for c in own if c.resource != ENERGY)


def _is_price(cost: Cost, plan: Plan) -> bool:
    own = cost.unit in (plan.unit.id, plan.battle.energy_source(plan.unit).id)
    return own and cost.resource in (ENERGY, GENRE_POINT) and cost.when is not When.TURN_END


def _cost(cost: Cost, plan: Plan) -> str:
    if cost.resource == USE:
        return f"a use of {cost.cause}"
    if cost.resource == NEXT_ACTION:
        return f"{cost.unit}'s next Action"
    whose = "" if cost.unit == plan.unit.id else f"{cost.unit}'s "
    why = f" for {cost.cause}" if cost.when is When.TURN_END else ""
    return f"{whose}{cost.amount} {cost.resource}{why}"


def notes(plan: Plan) -> Iterator[Text]:
    """All else that the order costs and does, which the forecast and the warnings leave out."""
    found, lines = consequences(plan), list(plan.action.remarks(plan))
    if costs := [c for c in found.costs if c.resource != THRESHOLD and not _is_price(c, plan)]:
        lines.append(f"Costs {', '.join(dict.fromkeys(_cost(cost, plan) for cost in costs))}")
    for harm in (each for each in found.harms if each.when in (When.ACTION, When.REPRISAL)):
        if harm.damage.least < 0:
            lines.append(f"{harm.cause}: {harm.unit} mends up to {-harm.damage.least}")
        elif plan.battle[harm.unit].side is not plan.unit.side:
            lines.append(_harm(harm, plan.battle[harm.unit]))
    lines += _side_effects((each for each in found.side_effects if _is_noted(each, plan)), plan)
    return (text(line, "genre") for line in lines)


def _is_noted(each: SideEffect, plan: Plan) -> bool:
    if each.when is When.ATTACK or each.effect in _NAMED_BY_ACTION or _is_risk(each, plan):
        return False
    return each.unit == plan.order.target or not each.hinders
