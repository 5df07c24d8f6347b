"""Forecasts and outlooks in words and small charts."""

from collections.abc import Iterator, Mapping
from math import ceil

from rich.text import Text

from ggg_tui.common.caches import battle_cache
from ggg_tui.data.operation_file import is_maimable
from ggg_tui.records import attack_text
from ggg_tui.records.attack_text import percent
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.arithmetic import why_not_trade
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.modifiers import Stat, in_force
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.options import Outlook
from ggg_tui.rules.state import Unit
from ggg_tui.ui.battle.gauges import bar_glyph
from ggg_tui.ui.kit.text import Line, joined, packed, ruled, text

# The map, the menu and the details all ask about one order, while the battle waits for it.
consequences = battle_cache(128)(Consequences)


def forecasts(plan: Plan) -> list[Forecast]:
    """A plan's forecasts: for the named target first, then other enemies, then Allies."""
    found, target, side = consequences(plan).forecasts, plan.order.target, plan.unit.side
    return sorted(found, key=lambda each: (each.target.id != target, each.target.side is side))


def summary(plan: Plan) -> Text:
    """A plan's target, chance to hit and mean Damage, for the end of a menu line."""
    found = forecasts(plan)
    if not found:
        action = plan.order.action
        if later := consequences(plan).next_shot:
            return text(f"{action}, then ~{later.odds.damage.mean:<4.1f}", "faint")
        return text(f"{action} first" if plan.action.prepares else plan.order.target, "faint")
    first, more = found[0], "…" if len(found) > 1 else ""
    return Text.assemble(
        (first.target.id, first.target.side),
        f"{more} {percent(float(first.odds.hit)):>4} ",
        (_result(plan, first), "strong"),
    )


def _result(plan: Plan, each: Forecast) -> str:
    """An attack's mean Damage, or the Condition that it leaves if it can deal none."""
    effects = () if each.odds.damage.most else consequences(plan).side_effects
    left = (e.effect for e in effects if e.unit == each.target.id)
    condition = next((name for name in left if name in Condition.registry), "")
    return condition or f"~{each.odds.damage.mean:<4.1f}"


def _chance(label: str, chance: float) -> Text:
    return Text.assemble((f"{label} ", "faint"), (percent(chance), "strong" if chance else "faint"))


def _level_word(unit: Unit) -> str:
    return "Maim" if is_maimable(unit.sheet) else "Next Level"


def span(spread: Spread) -> str:
    return str(spread.most) if spread.least == spread.most else f"{spread.least}-{spread.most}"


def _sparkline(spread: Spread, width: int) -> Text:
    ways, values = dict(spread.ways), range(spread.least, spread.most + 1)
    step = ceil(len(values) / max(1, width))
    sizes = [sum(ways.get(v + n, 0) for n in range(step)) for v in values[::step]]
    return text("".join(bar_glyph(size / max(sizes)) for size in sizes), "bad")


def _die_decides_maims(each: Forecast) -> bool:
    """Whether a die, and not the target's Levels, decides which Areas it loses."""
    return any(face.maims_at for gamble in each.gambles for face in gamble.faces)


def headline(each: Forecast, width: int) -> Iterator[Text]:
    """Two lines on a forecast: its chances, and its Damage with a chart."""
    chances = [_chance("Hit", float(each.odds.hit))]
    if _die_decides_maims(each):
        chances += _chance("Burn Out", each.maim), _chance("Rout", max(each.rout, each.destroy))
    else:
        if each.target.levels > 1:
            chances.append(_chance(_level_word(each.target), each.level))
        chances.append(_chance("Destroy", each.destroy))
    yield joined(chances, "  ")
    damage = each.odds.damage
    words = Text.assemble(("Damage ", "faint"), (span(damage), "strong"))
    if damage.least < damage.most:
        words = Text.assemble(words, ("  mean ", "faint"), f"{damage.mean:.1f}  ")
        words += _sparkline(damage, width - words.cell_len)
    yield words


def modifier_lines(each: Forecast, width: int) -> Iterator[Line]:
    """The sums behind a forecast, with every modifier by name."""
    mods = in_force(each.profile.modifiers)

    def against(ours: list[str], theirs: list[str]) -> Iterator[Text]:
        return packed((*ours, Text.assemble(("v ", "key"), theirs[0]), *theirs[1:]), width)

    if advantages := attack_text.terms(mods, [Stat.ADVANTAGE]):
        yield Text.assemble(("Advantage ", "faint"), ", ".join(advantages))
    if each.numbers.advantage > 1 and (reason := why_not_trade(each.numbers)):
        yield text(f"No trade for dice: {reason}", "faint")
    roll = [attack_text.dice(each.numbers), *attack_text.terms(mods, attack_text.ACCURACY)]
    yield from against(roll, attack_text.terms(mods, attack_text.EVASION))
    surplus = "+surplus" if each.numbers.full_surplus else "+half surplus"
    armor = attack_text.terms(mods, attack_text.ARMOR) or ["0 Armor"]
    yield from against([*attack_text.terms(mods, attack_text.PENETRATION), surplus], armor)
    if notes := attack_text.notes(mods):
        yield text("; ".join(notes), "faint")
    for gamble in each.gambles:
        yield text(f"{gamble.name} {attack_text.faces(gamble)}", "faint")


def other_enemies_hit(plan: Plan) -> Iterator[Text]:
    names = UnitNames(plan.battle.state.units)
    for each in forecasts(plan)[1:]:
        if each.target.side is not plan.unit.side:
            odds = f" {percent(float(each.odds.hit))}, ~{each.odds.damage.mean:.1f} Damage"
            yield Text.assemble(("Also ", "faint"), names(each.target.id), odds)


def in_full(plan: Plan, width: int) -> Iterator[Line]:
    """For each target of a plan, its forecast and the chance of every amount of Damage."""
    for each in forecasts(plan):
        target, chances = each.target, each.odds.damage.chances()
        yield ruled(f"Against {target.name} ({target.id})", width)
        yield next(headline(each, width))
        yield from modifier_lines(each, width)
        yield text("\nDamage  Chance  Exactly", "faint")
        fractions = max(7, *(len(str(chance)) for chance in chances.values()))
        for amount, chance in chances.items():
            bar = "■" * max(1, round(24 * chance / max(chances.values())))
            numbers = f"{amount:6}  {percent(float(chance)):>6}  {chance!s:{fractions}}  "
            yield Text.assemble(numbers, (bar, "bad"), " ", _outcome(each, amount))
        yield ""


def _outcome(each: Forecast, damage: int) -> Text:
    unit = each.target
    if damage >= unit.left and not each.has_last_stand:
        return text("destroyed", "alarm")
    lost = damage >= unit.left_in_level and not _die_decides_maims(each)
    return text(_level_word(unit) if lost else "", "notice")


def outlook_summary(outlook: Outlook, about: str, *, wide: bool) -> str:
    """The Damage to the unit `about`, or else to the first, for the end of a menu line."""
    word = "Damage" if wide else "Dmg"
    if about in outlook:
        return _amount(outlook[about], word)
    return next((f"{key}: {_amount(spread, word)}" for key, spread in outlook.items()), "")


def _amount(spread: Spread, word: str = "Damage") -> str:
    size = str(abs(spread.most)) if spread.least == spread.most else f"~{abs(spread.mean):.1f}"
    return f"{size} {word}" if spread.mean >= 0 else f"mends {size}"


def outlook_lines(
    label: str, outlook: Outlook, battle: Battle, notes: Mapping[str, str] | None = None
) -> Iterator[Text]:
    """A line on the Damage to each unit, which ends with its note if it has one."""
    label, names = label and f"{label:9}", UnitNames(battle.state.units)
    for key, spread in outlook.items():
        unit, sure = battle[key], spread.least == spread.most
        takes = f"takes {span(spread)}" if spread.least >= 0 else f"{_amount(spread)} in all"
        parts = [text(takes)]
        kill, level = spread.at_least(unit.left), spread.at_least(unit.left_in_level)
        if kill:
            parts.append(text("destroyed" if sure else f"destroyed {percent(kill)}", "alarm"))
        if level > kill:
            word = "a Level" if battle.has(unit, Flag.OWN_MAIMS) else _level_word(unit)
            parts.append(text(word if sure else f"{word} {percent(level)}", "notice"))
        if notes and key in notes:
            parts.append(text(notes[key], "faint"))
        yield Text.assemble((label, "faint"), names(key), " ", joined(parts, ", "))
        label = " " * len(label)
