"""What an order or an option risks, in words: a mark for its menu line, and warnings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from ggg_tui.common.caches import battle_cache
from ggg_tui.records.attack_text import percent
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.consequence_kinds import (
    DESTROYED,
    DISABLED,
    NEXT_ACTION,
    PLOT_ARMOR,
    SPOILS,
    THRESHOLD,
    Response,
    When,
)
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.options import Purpose
from ggg_tui.rules.stated import NEXT_LEVEL, Stated, stakes
from ggg_tui.rules.threats import can_attack
from ggg_tui.ui.battle.boss_text import boss_level_text
from ggg_tui.ui.battle.consequence_text import (
    chance_suffix,
    cost_words,
    damage_words,
    effect_lines,
    harm_words,
    is_ours,
    loss_suffix,
)
from ggg_tui.ui.kit.text import Line, plural, text

# How grave each risk is when it is certain, where a Maim is 1.
FATAL = 4
LOST_ACTION = 0.5
BOSS_LEVEL = 0.4
ALL_DAMAGE_STOPPED = 0.3
ALLY_IN_THE_WAY = 0.2
PIECE = 0.2  # A Remote or a Sidekick is destroyed.
PILOT = 0.1  # Plot Armor is lost.
HINDRANCE = 0.05
ONE_DAMAGE = 0.02
AVOIDABLE = 0.1  # The share that counts of a harm that its unit can still walk away from.
MOST_NAMES = 3
_BY_PURPOSE = {Purpose.ESCAPE: "it leaves the battle", Purpose.COUNTER: "the Power is cancelled"}


class RiskLine(NamedTuple):
    gravity: float
    words: str
    hurts: bool = True  # False for an answer that only blunts the order.


def marked(note: Line, found: Stated) -> Text:
    """A menu line's note, after a word for the gravest risk or a `?` for a possible answer."""
    if word := _mark(found):
        return Text.assemble((f"!{word}", "alarm"), " " if note else "", note)
    may_be_changed = any(each.target for each in found.responses)
    return Text.assemble(("? " if may_be_changed else "", "notice"), note)


@battle_cache(128)
def _mark(found: Stated) -> str:
    battle = found.battle
    worst = {key: damage.most for key, damage in found.totals.items() if is_ours(found, key)}
    for harm in found.harms:
        if harm.when in (When.ENEMY_TURN, When.NEXT_TURN) and is_ours(found, harm.unit):
            worst[harm.unit] = worst.get(harm.unit, 0) + harm.damage.most
    if back := max((each.most_back for each in found.responses), default=0):
        worst[found.unit.id] = worst.get(found.unit.id, 0) + back
    # A Remote or a Sidekick is there to be lost.
    piloted = {key: most for key, most in worst.items() if not battle[key].owner}
    at_stake = [stakes(battle, battle[key], certain(most)) for key, most in piloted.items()]
    ours = (each for each in found.side_effects if is_ours(found, each.unit))
    effects = {each.effect for each in ours if not battle[each.unit].owner}
    marks = {
        "Fatal": any(each.fatal for each in at_stake) or effects & {DESTROYED, DISABLED},
        "Maim": any(each.maim for each in at_stake),
        "Action": any(each.resource == NEXT_ACTION for each in found.costs),
        "Wakes": any(
            e.cause == NEXT_LEVEL and not is_ours(found, e.unit) for e in found.side_effects
        ),
        "Ally": worst.keys() - {found.unit.id},
        "Hurts": worst,
    }
    return next((word for word, applies in marks.items() if applies), "")


@battle_cache(128)  # The details ask again on every key.
def warnings(found: Stated, *, in_full: bool = False) -> tuple[Text, ...]:
    """Each risk to the unit's side, and each answer that it may meet, with the gravest first."""
    risks = [*_own_risks(found), *_boss_levels(found), *_answers(found, in_full)]
    if isinstance(found, Consequences):
        risks += _aim_risks(found)
    ranked = sorted(risks, key=lambda risk: -risk.gravity)
    return tuple(
        text(f"! {words}", "alarm") if hurts else text(f"? {words}", "notice")
        for words, hurts in dict.fromkeys(risk[1:] for risk in ranked)
    )


def _gravity(found: Stated, key: str, damage: Spread, blows: Sequence[Spread] = ()) -> float:
    maim, fatal = stakes(found.battle, found.battle[key], damage, blows)
    if found.battle[key].owner:
        return PIECE * fatal
    return FATAL * fatal + maim + ONE_DAMAGE * damage.mean


def _own_risks(found: Stated) -> Iterator[RiskLine]:
    battle, names = found.battle, UnitNames(found.battle.state.units)
    parts: dict[str, list[Spread]] = {key: [] for key in found.totals}
    for harm in (each for each in found.harms if is_ours(found, each.unit)):
        parts.get(harm.unit, []).append(harm.damage)
        if harm.when is not When.ATTACK and harm.damage.most > 0:
            share = AVOIDABLE if harm.when is When.LATER else 1
            yield RiskLine(share * _gravity(found, harm.unit, harm.damage), harm_words(found, harm))
    for cost in (each for each in found.costs if is_ours(found, each.unit)):
        if cost.resource == THRESHOLD:
            price = certain(cost.amount)
            parts[cost.unit].append(price)
            words = f"{cost.cause}: {names.plain(cost.unit)} pays {cost.amount} Threshold"
            loss = loss_suffix(battle, battle[cost.unit], price)
            yield RiskLine(_gravity(found, cost.unit, price), words + loss)
        elif cost.resource in (NEXT_ACTION, PLOT_ARMOR):
            gravity = LOST_ACTION if cost.resource == NEXT_ACTION else PILOT
            yield RiskLine(gravity, f"{cost.cause} costs {cost_words(found, cost)}")
    for key, total in found.totals.items():
        several = is_ours(found, key) and total not in parts[key]
        if several and any(stakes(battle, battle[key], total, blows := found.blows_to(key))):
            words = damage_words(battle, battle[key], total, blows)
            gravity = _gravity(found, key, total, blows)
            yield RiskLine(gravity, f"In all, {names.plain(key)} takes {words}")
    weights = {DESTROYED: FATAL, DISABLED: FATAL, SPOILS: LOST_ACTION}
    hindrances = [each for each in found.side_effects if each.hinders and is_ours(found, each.unit)]
    for weight in FATAL, LOST_ACTION, HINDRANCE:
        alike = [each for each in hindrances if weights.get(each.effect, HINDRANCE) == weight]
        yield from (
            RiskLine(weight * chance, words) for chance, words in effect_lines(found, alike)
        )


def _boss_levels(found: Stated) -> Iterator[RiskLine]:
    battle, names = found.battle, UnitNames(found.battle.state.units)
    for each in found.side_effects:
        if each.cause == NEXT_LEVEL and not is_ours(found, each.unit):
            brings = boss_level_text(battle, battle[each.unit], each.amount) or "effect unknown"
            wakes = f"{names.plain(each.unit)} wakes to {each.effect}{chance_suffix(each.chance)}"
            yield RiskLine(BOSS_LEVEL * each.chance, f"{wakes}: {brings}")


def _aim_risks(found: Consequences) -> Iterator[RiskLine]:
    plan, battle, names = found.plan, found.battle, UnitNames(found.battle.state.units)
    for each in found.forecasts:
        for attack, damage in each.victims():
            ally = attack.target
            if is_ours(found, ally.id):
                strays = f"{percent(float(each.odds.stray))} to hit Ally {names.plain(ally.id)}"
                caught = f"Ally {names.plain(ally.id)} is in the area"
                where = caught if attack is each.attack else strays
                words = f"{where}: ~{damage.mean:.1f} Damage{loss_suffix(battle, ally, damage)}"
                yield RiskLine(ALLY_IN_THE_WAY + _gravity(found, ally.id, damage), words)
    if plan.action.rolls_accuracy and not found.forecasts:
        yield RiskLine(LOST_ACTION, "Nobody is in the area")
    if plan.action.postpones and not can_attack(battle, plan.unit, battle[plan.order.target]):
        yield RiskLine(
            LOST_ACTION, f"No Weapon reaches {names.plain(plan.order.target)} as it stands"
        )


def _answers(found: Stated, in_full: bool) -> Iterator[RiskLine]:
    """The answers. Unless `in_full`, one that sends nothing back is weighed for one holder."""
    names = UnitNames(found.battle.state.units)
    named = found.plan.order.target if isinstance(found, Consequences) else ""
    weighed: dict[str, set[str]] = defaultdict(set)
    others: dict[str, list[str]] = defaultdict(list)
    for each in sorted(found.responses, key=lambda response: response.target != named):
        is_due = in_full or each.most_back or not weighed[each.cause]
        if is_due and (risk := _answer(found, each, names)):
            weighed[each.cause].add(each.unit)
            yield risk
        else:
            others[each.cause].append(each.unit)
    for cause, holders in others.items():
        if rest := [key for key in dict.fromkeys(holders) if key not in weighed[cause]]:
            shown = [names.plain(key) for key in (rest if in_full else rest[:MOST_NAMES])]
            more = f" and {len(rest) - len(shown)} more" if len(rest) > len(shown) else ""
            too = " too" if weighed[cause] else ""
            yield RiskLine(0, f"{', '.join(shown)}{more} may use {cause}{too}", hurts=False)
    targets = found.forecasts if isinstance(found, Consequences) else ()
    for foe in (each.target for each in targets if each.target.sheet.unseen):
        unseen = plural(foe.sheet.unseen, "entry", "entries")
        yield RiskLine(0, f"{names.plain(foe.id)} has {unseen} not yet seen", hurts=False)


def _answer(found: Stated, response: Response, names: UnitNames) -> RiskLine | None:
    """The result of an answer, or None if there is none to tell."""
    battle, actor = found.battle, found.battle[found.unit.id]
    opening = f"If {names.plain(response.unit)} uses {response.cause}"
    if response.purpose in _BY_PURPOSE:
        return RiskLine(HINDRANCE, f"{opening}, {_BY_PURPOSE[response.purpose]}", hurts=False)
    results, gravity, outlook = [], 0.0, response.outlook()
    if response.most_back:
        gravity = _gravity(found, actor.id, outlook[actor.id])
        results.append(
            f"{names.plain(actor.id)} takes {damage_words(battle, actor, outlook[actor.id])}"
        )
    for key, damage in outlook.items():
        before = found.totals.get(key, certain(0)).mean
        if not is_ours(found, key) and abs(damage.mean - before) >= 0.05:
            amount = (
                f"takes ~{damage.mean:.1f}" if damage.mean >= 0 else f"mends ~{-damage.mean:.1f}"
            )
            who = "it" if key == response.unit and not results else names.plain(key)
            results.append(f"{who} {amount}, not ~{before:.1f}" if before else f"{who} {amount}")
            gravity += ALL_DAMAGE_STOPPED * min(1, 1 - damage.mean / before) if before else 0
    if not results:
        return None
    return RiskLine(gravity, f"{opening}, {'; '.join(results)}", hurts=response.most_back > 0)
