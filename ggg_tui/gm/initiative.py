"""Trading Initiative, so that the units with the most to do act soonest."""

from collections.abc import Container

from ggg_tui.gm.survey import RatedUnit, Survey
from ggg_tui.rules.options import Option
from ggg_tui.rules.state import Unit
from ggg_tui.rules.teamwork import trade_options
from ggg_tui.rules.turn import Turn

TRADE_WORTH_ASKING = 0.05  # Score that a trade must gain.
DANGEROUS_THRESHOLD = 12  # With less left than this, a unit may not live to take a late Turn.


def best_trade(turn: Turn, survey: Survey) -> tuple[float, Option] | None:
    """The trade that best moves the unit ahead, with its gain, if one is worth asking for."""
    unit, state = turn.unit, turn.battle.state
    if turn.grant or unit.intent or unit.origin:
        return None
    ahead = state.initiative[: state.turn]
    # A unit that has declared acts when it said.
    allies = (a for a in survey.allies if a.unit.id in ahead and not a.unit.intent)
    gains = {a.unit.id: trade_gain(survey, a) for a in allies if a.unit.seat == unit.seat}
    if max(gains.values(), default=0) < TRADE_WORTH_ASKING:
        return None
    legal = (option for option in trade_options(turn.battle, unit) if not option.refusal)
    best = max(((gains.get(o.target, 0), o) for o in legal), key=lambda each: each[0], default=None)
    return best if best and best[0] >= TRADE_WORTH_ASKING else None


def trade_gain(survey: Survey, ally: RatedUnit) -> float:
    """The score of the unit's swapping places with an Ally: one of them overtakes some foes."""
    order = survey.battle.state.initiative
    mine, its = order.index(survey.unit.id), order.index(ally.unit.id)
    between = order[min(mine, its) : max(mine, its)]
    foes = [foe.unit.id for foe in survey.foes if foe.unit.fighting]
    overtaken = sum(foe in between for foe in foes)
    if not overtaken:
        return 0.0
    gain = (_turn_value(survey, survey.me) - _turn_value(survey, ally)) * overtaken / len(foes)
    if _is_aimed_at(survey, ally.unit if its < mine else survey.unit, between):
        return -TRADE_WORTH_ASKING  # The attack would land before its target had a Turn to answer.
    return gain if its < mine else -gain


def _is_aimed_at(survey: Survey, unit: Unit, attackers: Container[str]) -> bool:
    """Whether one of these units has declared an attack that would hit the unit."""
    declared = survey.declared
    attacks = (declared.by(each) for each in declared.attackers.values() if each.id in attackers)
    return any(unit.id in attack.damage({}) for attack in attacks)


def _turn_value(survey: Survey, rated: RatedUnit) -> float:
    """The score of a unit's next attack. It counts for more if the unit may soon be destroyed."""
    threat = survey.best_threat(rated, survey.foes)
    return threat.value * (1 + _danger(rated.unit)) if threat else 0.0


def _danger(unit: Unit) -> float:
    return max(0, 1 - unit.left / DANGEROUS_THRESHOLD)
