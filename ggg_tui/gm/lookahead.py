"""Trying an answer on a copy of the battle, with average dice and nobody reacting."""

from ggg_tui.common.floats import float_sum
from ggg_tui.rules.acting import carry_out
from ggg_tui.rules.average_play import play_out
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.options import Option
from ggg_tui.rules.orders import Order
from ggg_tui.rules.strikes import Blow
from ggg_tui.rules.threats import ForecastPlan, strongest_shots
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import use_option


def after_answer(turn: Turn, answer: Order | Option) -> Turn:
    """The Turn as it would stand after an order or an option."""
    trial = turn.within(turn.battle.fork())
    trial.battle.opens_windows = False
    if isinstance(answer, Order):
        play_out(carry_out(trial, answer))
    else:
        play_out(use_option(trial.battle, trial.matching_offer(answer)))
    trial.battle.opens_windows = True
    return Turn(turn.seat, trial.battle, trial.unit, turn.grant)


def spoils_intent(turn: Turn, option: Option) -> bool:
    """Whether an option would foil the unit's declared order, or leave its attack weaker."""
    if turn.intent is None:
        return False
    after = after_answer(turn, option)
    if after.unit.fate is not None:  # It has escaped.
        return False
    now, then = strongest_shots(turn), strongest_shots(after)
    return bool(now) and (not then or _mean_damage(then[0]) < _mean_damage(now[0]))


def _mean_damage(shot: ForecastPlan) -> float:
    return float_sum(each.odds.damage.mean for each in shot.on_foes)


def after_formation_option(battle: Battle, option: Option) -> Battle:
    """The battle as it would stand after an option from before the first Round."""
    trial = battle.fork()
    unit = trial[option.unit.id]
    abilities = trial.kit(unit)[Ability.offer_in_formation]
    offers = (offer for each in abilities for offer in each.offer_in_formation(trial, unit))
    play_out(use_option(trial, next(offer for offer in offers if offer.id == option.id)))
    return trial


def after_damage(turn: Turn) -> Battle:
    """The battle as it would stand after what the unit's Conditions do when it takes Damage."""
    battle = turn.battle.fork()
    unit = battle[turn.unit.id]
    conditions = (e for e in battle.kit(unit)[Ability.on_damage_taken] if isinstance(e, Condition))
    blow = Blow(battle, unit, 0, "", None)
    play_out(run(each.on_damage_taken(battle, unit, blow) for each in conditions))
    return battle


def after_turn_end(turn: Turn) -> Battle:
    """The battle as it would stand after what the unit's abilities do at the end of each Turn."""
    if not turn.battle.kit(turn.unit)[Ability.on_turn_end]:
        return turn.battle
    battle = turn.battle.fork()
    unit = battle[turn.unit.id]
    play_out(run(battle.kit(unit).call(Ability.on_turn_end, battle, unit)))
    return battle
