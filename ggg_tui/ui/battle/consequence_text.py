"""The consequences of an order or an option in words: its price, and what else it does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from ggg_tui.records.attack_text import percent
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Aiming, Delaying, Maneuvering
from ggg_tui.rules.consequence_kinds import (
    ENERGY,
    GAINS_A_POINT,
    GENRE_POINT,
    NEXT_ACTION,
    PLOT_ARMOR,
    THRESHOLD,
    USE,
    Cost,
    Harm,
    SideEffect,
    When,
)
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.state import Unit
from ggg_tui.rules.stated import LOST_LEVEL, NEXT_LEVEL, Stated, stakes
from ggg_tui.ui.battle.forecasts import span
from ggg_tui.ui.kit.text import plural, text

_NAMED_BY_ACTION = (Aiming.name, Delaying.name, Maneuvering.name)  # These need no note.
_WARNED_OF = (THRESHOLD, NEXT_ACTION, PLOT_ARMOR)  # Costs that are risks if they are our own.
_HARMS = {
    When.MOVE: "{cause}: Moving costs {damage}",
    When.ACTION: "{cause}: {unit} takes {damage}",
    When.CHOSEN: "{cause}: if it is chosen, {unit} takes {damage}",
    When.REPRISAL: "{cause}: {unit} takes {damage}",
    When.TURN_END: "{cause}: at the Turn's end, {unit} takes {damage}",
    When.LATER: "{cause}: if it stays, {unit} takes {damage}",
    When.ENEMY_TURN: "{cause}: in the enemy's Turn, {unit} takes {damage}",
    When.NEXT_TURN: "{cause}: in its next Turn, {unit} takes {damage}",
}
_COST_TIMES = {
    When.TURN_END: " for {cause} at the Turn's end",
    When.AFTER_BATTLE: ", a debt to be paid after the Operation",
}


def is_ours(found: Stated, key: str) -> bool:
    """Whether the unit with this id is on the side that acts."""
    return found.battle[key].side is found.unit.side


def _name(found: Stated, key: str) -> str:
    return UnitNames(found.battle.state.units).plain(key)


def chance_suffix(chance: float) -> str:
    return f" ({percent(chance)})" if chance < 1 else ""


def loss_suffix(battle: Battle, unit: Unit, damage: Spread, blows: Sequence[Spread] = ()) -> str:
    """Words to add if this Damage can destroy the unit, Maim it or cost it a Level."""
    maim, fatal = stakes(battle, unit, damage, blows)
    if fatal:
        return f", which destroys it{chance_suffix(fatal)}"
    if maim:
        return f", and a Maim{chance_suffix(maim)}"
    level = damage.at_least(unit.left_in_level)
    return f", and a Level{chance_suffix(level)}" if level else ""


def damage_words(battle: Battle, unit: Unit, damage: Spread, blows: Sequence[Spread] = ()) -> str:
    """Some Damage, with its chance and what it may cost the unit."""
    hurts = Spread.of({amount: ways for amount, ways in damage.ways if amount > 0})
    chance = chance_suffix(damage.at_least(1))
    return f"{span(hurts)} Damage{chance}{loss_suffix(battle, unit, damage, blows)}"


def harm_words(found: Stated, harm: Harm) -> str:
    damage = damage_words(found.battle, found.battle[harm.unit], harm.damage)
    return _HARMS[harm.when].format(cause=harm.cause, unit=_name(found, harm.unit), damage=damage)


def effect_lines(found: Stated, effects: Iterable[SideEffect]) -> Iterator[tuple[float, str]]:
    """A chance and a line for each cause and chance. Units that are affected alike share one."""
    by_unit: dict[tuple[str, float, str], list[str]] = defaultdict(list)
    for each in dict.fromkeys(effects):
        by_unit[each.cause, each.chance, each.unit].append(each.effect)
    alike: dict[tuple[str, float, str], list[str]] = defaultdict(list)
    for (cause, chance, unit), names in by_unit.items():
        alike[cause, chance, ", ".join(names)].append(unit)
    for (cause, chance, effect), units in alike.items():
        others = ", ".join(_name(found, key) for key in units)
        where = "" if units == [found.unit.id] else f" on {others}"
        what = "" if effect == cause else f": {UnitNames(found.battle.state.units).within(effect)}"
        yield chance, f"{cause}{where}{what}{chance_suffix(chance)}"


def price(found: Stated) -> Iterator[Text]:
    """The Energy and Genre Points that the unit pays to act."""
    own = [cost for cost in found.costs if _is_price(found, cost)]
    if energy := sum(cost.amount for cost in own if cost.resource == ENERGY):
        yield text(f"{energy} Energy", "energy")
    yield from (text(plural(c.amount, GENRE_POINT), "genre") for c in own if c.resource != ENERGY)


def _is_price(found: Stated, cost: Cost) -> bool:
    own = cost.unit in (found.unit.id, found.battle.energy_source(found.unit).id)
    now = cost.exact and cost.when is not When.TURN_END
    return own and now and cost.resource in (ENERGY, GENRE_POINT)


def cost_words(found: Stated, cost: Cost) -> str:
    name, own = _name(found, cost.unit), cost.unit == found.unit.id
    if cost.resource == USE:
        return f"{'a' if cost.exact else 'perhaps a'} use of {cost.cause}"
    if cost.resource == NEXT_ACTION:
        return f"{name}'s next Action"
    amount = f"{'' if cost.exact else 'up to '}{cost.amount} {cost.resource}"
    whose = "" if own else f" of {name}'s"
    return amount + whose + _COST_TIMES.get(cost.when, "").format(cause=cost.cause)


def notes(found: Stated) -> Iterator[Text]:
    """All else that is paid and done, which the forecast and the warnings leave out."""
    lines = list(found.plan.action.remarks(found.plan)) if isinstance(found, Consequences) else []
    rest = [cost for cost in found.costs if not _is_price(found, cost)]
    if ours := [c for c in rest if is_ours(found, c.unit) and c.resource not in _WARNED_OF]:
        lines.append(f"Costs {', '.join(dict.fromkeys(cost_words(found, c) for c in ours))}")
    lines += (f"{c.cause} takes {cost_words(found, c)}" for c in rest if not is_ours(found, c.unit))
    for harm in found.harms:
        if harm.damage.least < 0:
            lines.append(
                f"{harm.cause}: {_name(found, harm.unit)} mends up to {-harm.damage.least}"
            )
        elif not is_ours(found, harm.unit) and harm.when not in (When.ATTACK, When.LATER):
            lines.append(harm_words(found, harm))
    target = found.plan.order.target if isinstance(found, Consequences) else ""
    noted = [each for each in found.side_effects if _is_noted(found, each, target)]
    lines += (line for _, line in effect_lines(found, (e for e in noted if e.cause != LOST_LEVEL)))
    lines += (
        f"{_name(found, each.unit)} {each.effect} for the Level{chance_suffix(each.chance)}"
        for each in noted
        if each.cause == LOST_LEVEL
    )
    return (text(line, "genre") for line in lines)


def _is_noted(found: Stated, each: SideEffect, target: str) -> bool:
    if each.when is When.ATTACK or each.cause == NEXT_LEVEL or each.effect in _NAMED_BY_ACTION:
        return False
    if each.effect == GAINS_A_POINT:
        return each.when is not When.CHOSEN
    return not each.hinders or (not is_ours(found, each.unit) and target in ("", each.unit))
