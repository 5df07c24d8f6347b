"""The score of switching a Special Mode on or off, with its costs in each Turn."""

from ggg_tui.common.floats import float_sum
from ggg_tui.gm.coming_attacks import coming_attacks_gain
from ggg_tui.gm.lookahead import after_answer, after_damage, after_turn_end
from ggg_tui.gm.option_estimates import reach_gain_bound, with_effect
from ggg_tui.gm.profiles import condition_has, profile_of
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.values import LASTING_TURNS, MIN_GAIN, lead_gained
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.options import Option
from ggg_tui.rules.turn import Turn

HIT_CHANCE = 0.5  # The chance that a foe in Range chooses the unit, and hurts it.
# The hooks by which a mode does more than to change the unit's own attacks and Moves.
_RUNNING_HOOKS = (Ability.on_turn_end, Ability.on_damage_taken, Ability.defending)


def switch_on_gain(turn: Turn, survey: Survey, option: Option, attacks: float | None) -> float:
    """The gain for the rest of the fight. `attacks` is the gain in each, if no matchup shows it."""
    assert option.effect
    for_reach = attacks is None and condition_has(
        survey.battle.rulebook, option.name, Ability.modify_reach
    )
    if for_reach and not reach_gain_bound(survey):
        return 0.0
    profile = profile_of(turn.battle, with_effect(turn.unit, option.effect))
    upkeep, defense = _running_gains(turn, survey, option)
    gain = upkeep + defense + (survey.gain_as(profile) if attacks is None else attacks)
    has_drawback = upkeep or profile.speed < survey.me.profile.speed
    return LASTING_TURNS * gain + (-2 * MIN_GAIN if has_drawback else 2 * MIN_GAIN)


def switch_off_gain(turn: Turn, survey: Survey, option: Option) -> float:
    after = after_answer(turn, option)
    attacks = survey.gain_as(profile_of(after.battle, after.unit))
    # It cannot be switched on again.
    return attacks + float_sum(_running_gains(turn, survey, option)) - 4 * MIN_GAIN


def _running_gains(turn: Turn, survey: Survey, option: Option) -> tuple[float, float]:
    """What the switch gains in each Round: in upkeep, and in others' attacks."""
    if not condition_has(survey.battle.rulebook, option.name, *_RUNNING_HOOKS):
        return 0.0, 0.0
    unit, after = turn.unit, after_answer(turn, option)

    def extra_lead(with_switch: Battle, without: Battle) -> float:
        gained = lead_gained(after.battle, with_switch, unit.side)
        return gained - lead_gained(turn.battle, without, unit.side)

    then, now = after_turn_end(after), after_turn_end(turn)
    upkeep = extra_lead(then, now)
    if condition_has(survey.battle.rulebook, option.name, Ability.on_damage_taken):
        threats = (foe.its_attacks.at(unit.zone.distance(foe.unit.zone)) for foe in survey.foes)
        hits = HIT_CHANCE * sum(threat.damage > 0 for threat in threats)
        upkeep += hits * extra_lead(after_damage(after), after_damage(turn))
    return upkeep, coming_attacks_gain(survey, then) - coming_attacks_gain(survey, now)
