"""The score of a legal Offensive Action, from its exact forecast and its consequences."""

from functools import partial

from ggg_tui.common.floats import float_sum
from ggg_tui.gm.counters import (
    allied_fire_cost,
    free_attack_score,
    has_to_move,
    has_to_stay,
    later_areas_cost,
    move_changes,
    pinning_score,
    stop_score,
)
from ggg_tui.gm.maims import maim_score
from ggg_tui.gm.on_hit_powers import Modifiers, on_hit_gain, on_hit_powers
from ggg_tui.gm.own_harm import attack_risk
from ggg_tui.gm.prototype_scores import effects_score
from ggg_tui.gm.scored_orders import ScoredOrder, energy_cost, scored
from ggg_tui.gm.survey import Foe, RatedUnit, Survey
from ggg_tui.gm.values import genre_price, value_lost
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.conditions import Assisted, aim_bonus, has_aimed, stops_attacks
from ggg_tui.rules.consequence_kinds import (
    NEXT_ACTION,
    THRESHOLD,
    Consequence,
    Cost,
    Harm,
    SideEffect,
    When,
)
from ggg_tui.rules.consequences import Consequences, of_attack
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast, forecast
from ggg_tui.rules.odds import Spread, certain, odds
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, SUPPRESS, Order
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Stance, Use

PREPARED_SHOT_WEIGHT = 0.42  # Factor on a shot that takes two Turns, and may never be fired.
WASTED_AIM_COST = 0.01  # Score for an Aim that cannot lead to a better shot.
MAX_CHARGE_GAP = 2  # Zones out of Range beyond which a foe is not worth charging a shot for.
FRIENDLY_FIRE_WEIGHT = 1.2  # Factor on Damage to an Ally.
PILOT_VALUE = 1.0  # Score for destroying an Ally's Core, which is of no use in the battle itself.
HINDRANCE_VALUE = 0.025  # Score for leaving a foe weaker.
JOINT_ATTACK_COST = 0.025  # Score for an attack with partners, beyond their lost Actions.
ALLY_STAYS, FOE_STAYS = 0.3, 0.15  # Factors on later Damage that a unit could yet step away from.
SERIOUS_RECOIL = 0.75  # Share of its Threshold left at which recoil counts in full in any Round.
MAX_REPRISAL_SHARE = 0.25  # Share of an attack's score that the target's reprisals can cancel.
RETREAT_SHARE = 0.3  # Share of a foe's value that is gained by forcing it to retreat.
ASSIST_WEIGHT = 0.85  # Factor on the Damage that an Assist adds to an Ally's attack.
DECLARED_ASSIST_WEIGHT = 0.4  # The same when it is declared, since the Ally has yet to choose.
SHARED_ASSIST_WEIGHT = 0.4  # The same for each further unit that it helps, since the foe may fall.
SUPPRESS_WEIGHT = 0.5  # Factor on the Damage that a Suppressed foe takes if it chooses to Move.
PINNED_WEIGHT = 0.95  # The same for a foe that has to Move to keep its word.
SUPPRESSED_DAMAGE_LOSS = 0.25  # Share of its own Damage that such a foe then loses.
NOTABLE_KILL_CHANCE = 0.3  # The chance to destroy a foe at which the log gives it as the reason.


def score_attack(survey: Survey, plan: Plan) -> ScoredOrder:
    if plan.action.prepares:
        return _score_charge(survey, plan)
    if plan.order.action == AIM:
        return _score_aim(survey, plan)
    found, unit = Consequences(plan), survey.unit
    score = _shot_score(survey, plan.use, found.forecasts, found.of_action)
    if plan.action.genre:
        score -= genre_price(unit) * plan.action.genre
    if opponent := found.free_action:
        free_attack = survey.foe(plan.battle[opponent]).its_attacks.duel_damage()
        score -= free_attack * survey.me.value_per_damage
    at_foes = [each for each in found.forecasts if each.target.side is not unit.side]
    if not at_foes:
        return scored(survey, plan, score, "denying the ground")
    bonus, why = _action_bonus(survey, found, at_foes[0])
    for each in at_foes if survey.declared.attackers else ():
        moved, suppressing = move_changes(survey, plan), plan.order.action == SUPPRESS
        bonus += stop_score(survey, each.target, each.odds.damage, moved, suppressing=suppressing)
    return scored(survey, plan, score + bonus, why or _damage_reason(at_foes), found.forecasts)


def _damage_reason(at_foes: list[Forecast]) -> str:
    hardest = max(at_foes, key=lambda each: each.odds.damage.mean)
    if (chance := hardest.destroy) >= NOTABLE_KILL_CHANCE:
        return f"{chance:.0%} to finish {hardest.target.id}"
    if len(at_foes) > 1:
        return f"catching {len(at_foes)} at once"
    return f"its best shot, about {hardest.odds.damage.mean:.0f} Damage to {hardest.target.id}"


def _shot_score(
    survey: Survey, use: Use, forecasts: list[Forecast], consequences: list[Consequence]
) -> float:
    """The score of the harm that a shot does to the enemy, less all that it costs its own side."""
    battle, unit = survey.battle, survey.unit
    score = 0.0
    for each in forecasts:
        target, damage = each.target, each.odds.damage
        if target.id == unit.id:
            score -= survey.damage_cost(damage) * survey.patience
        elif target.side is unit.side:
            score -= FRIENDLY_FIRE_WEIGHT * value_lost(battle, target, damage)
            if target.body is Body.CORE:
                score -= PILOT_VALUE * each.destroy
        else:
            foe = survey.foe(target)
            score += foe.damage_score(damage) + _hindrance_score(survey, foe, consequences)
            if powers := on_hit_powers(survey):
                score += on_hit_gain(survey, foe, powers, partial(_damage_with, each))
            if each.rout and each.rout > each.destroy:
                score += RETREAT_SHARE * (each.rout - each.destroy) * foe.value
            if each.odds.strays:
                ally = battle[target.duel]
                score -= FRIENDLY_FIRE_WEIGHT * value_lost(battle, ally, each.odds.stray_damage)
                score -= maim_score(battle, ally, each.odds.stray_damage)
    if use.energy:
        score -= energy_cost(survey, use.energy)
    if consequences:
        score = _after_other_damage(survey, use, score, consequences)
        # An Assist's `_action_bonus` scores these, by what each unit could do with one.
        apart = _assists(consequences) if use.order.action == ASSIST else []
        score += effects_score(battle, unit, (c for c in consequences if c not in apart))
    return score - attack_risk(battle, unit, forecasts, consequences)


def _assists(consequences: list[Consequence]) -> list[SideEffect]:
    return [c for c in consequences if isinstance(c, SideEffect) and c.effect == Assisted.name]


def _damage_with(shot: Forecast, added: Modifiers) -> Spread:
    return odds(shot.profile.plus(*added).numbers()).damage


def _after_other_damage(
    survey: Survey, use: Use, score: float, consequences: list[Consequence]
) -> float:
    """An attack's score, after all else that it does to the Threshold of either side."""
    battle, losses, reprisals = survey.battle, 0.0, 0.0
    for each in consequences:
        if isinstance(each, Harm) and each.when is When.REPRISAL:
            reprisals += _harm_cost(survey, use, each)
        elif isinstance(each, Harm):
            losses += _harm_cost(survey, use, each)
        elif isinstance(each, Cost) and each.resource == THRESHOLD:
            losses += value_lost(battle, battle[each.unit], certain(each.amount))
    # Reprisals are capped because the foe has to be beaten all the same.
    return score - losses - min(reprisals, MAX_REPRISAL_SHARE * max(0, score))


def _harm_cost(survey: Survey, use: Use, harm: Harm) -> float:
    """The score that one of an attack's Harms costs the unit's side."""
    unit, victim = survey.unit, survey.battle[harm.unit]
    if victim.id != unit.id or harm.when is not When.ACTION:
        loss, ours = value_lost(survey.battle, victim, harm.damage), victim.side is unit.side
        if harm.when is When.LATER and not has_to_stay(survey, victim, use.zones()):
            loss *= ALLY_STAYS if ours else FOE_STAYS
        return loss if ours else -loss
    if harm.share:
        is_slight = 0 < harm.damage.mean < SERIOUS_RECOIL * unit.left
        return survey.damage_cost(harm.damage) * (survey.patience if is_slight else 1)
    return value_lost(survey.battle, unit, harm.damage)


def _hindrance_score(survey: Survey, foe: Foe, consequences: list[Consequence]) -> float:
    """The score of an attack's side effects on one foe."""
    weakened = stopped = 0.0
    for each in consequences:
        if isinstance(each, SideEffect) and each.hinders and each.unit == foe.unit.id:
            if not stops_attacks(each.effect):
                weakened = HINDRANCE_VALUE if foe.unit.fighting else 0
            elif not survey.battle.has(foe.unit, Flag.NO_OFFENSE):
                prevented = each.chance * foe.its_attacks.best_damage
                stopped = prevented * survey.me.value_per_damage * survey.loss_weight
    return weakened + stopped


def _action_bonus(survey: Survey, found: Consequences, first: Forecast) -> tuple[float, str]:
    """The score of what the Action does besides Damage, and the reason to give for it."""
    plan, order, target = found.plan, found.plan.order, first.target
    if order.action == ENGAGE:
        bonus = survey.duel_gain(survey.foe(target)) + free_attack_score(survey, plan)
        bonus -= allied_fire_cost(survey, target)
        bonus -= later_areas_cost(survey, target) * (1 - first.destroy)
        return bonus, f"it fights best in a Duel with {target.id}"
    if order.action == ASSIST:
        ally, foe = plan.battle[order.dial(ALLY)], survey.foe(target)
        others = {each.unit for each in _assists(found.of_action)} - {ally.id}
        helped = (each for each in survey.our_side if each.unit.id in others)
        bonus = float_sum(_assist_gain(survey, each, foe, SHARED_ASSIST_WEIGHT) for each in helped)
        bonus += assist_score(survey, ally, foe)
        # An Assist is no help against a foe that this shot destroys.
        return bonus * (1 - first.destroy), f"setting {target.id} up for {ally.id}"
    if order.action == SUPPRESS:
        bonus = suppress_score(survey, survey.foe(target), first.withheld.mean)
        return bonus, f"pinning {target.id}, which has to Move" if bonus else ""
    if plan.action.genre:
        payers = dict.fromkeys(cost.unit for cost in found.costs if cost.resource == NEXT_ACTION)
        lost = survey.next_attacks_score(plan.battle[u] for u in payers if u != plan.unit.id)
        return -lost - JOINT_ATTACK_COST, f"{target.id} is too tough for one gun"
    return 0, ""


def assist_score(survey: Survey, ally: Unit, foe: Foe) -> float:
    """The score of giving an Ally an Advantage against this foe."""
    rated = next((each for each in survey.allies if each.unit is ally), None)
    weight = DECLARED_ASSIST_WEIGHT if survey.declaring else ASSIST_WEIGHT
    return _assist_gain(survey, rated, foe, weight) if rated else 0.0


def _assist_gain(survey: Survey, rated: RatedUnit, foe: Foe, weight: float) -> float:
    """The score of the Damage that an Assist adds to a unit's next attack, times `weight`."""
    ally, threat = rated.unit, survey.best_threat(rated, [foe])
    if threat is None or ally.effect(Assisted.name) or survey.battle.has(ally, Flag.NO_ACTION):
        return 0.0
    # By a declared Turn, the Ally will have declared again.
    word = None if survey.declaring else ally.intent
    if word and not (word.order.target == foe.unit.id or foe.unit.zone in word.zones):
        return 0.0
    assisted = threat.shot.band.damage(survey.tension, Assisted.advantages)
    return weight * foe.value_per_damage * (assisted.mean - threat.shot.damage.mean)


def suppress_score(survey: Survey, foe: Foe, held_back: float) -> float:
    """The score of Suppressing a foe that has to Move, and so to take the Damage held back."""
    attacks = foe.its_attacks
    score = foe.priority * foe.value_per_damage * held_back
    if foe.unit.intent:
        pinned = held_back >= 1 and has_to_move(survey, foe.unit)
        return PINNED_WEIGHT * score + pinning_score(survey, foe.unit) if pinned else 0.0
    gap = min([foe.distances[each.unit.zone] for each in survey.our_side])
    if survey.declaring:
        gap -= attacks.speed + 1  # It has a Boost before the attack comes.
    if foe.unit.duel or not attacks.speed or gap <= attacks.reach or held_back < 1:
        return 0.0
    score *= SUPPRESS_WEIGHT
    if gap <= attacks.reach + attacks.speed:
        score += SUPPRESSED_DAMAGE_LOSS * attacks.best_damage * survey.me.value_per_damage
    return score


def _score_aim(survey: Survey, plan: Plan) -> ScoredOrder:
    use, target = plan.use, plan.battle[plan.order.target]
    why = f"lining up on {target.id}"
    if has_aimed(use) or use.unaffordable():
        return scored(survey, plan, -WASTED_AIM_COST, why)
    attack = Attack.of(use, target)
    aimed = attack.profile().plus(aim_bonus(plan.battle.rulebook))
    kept_or_traded = aimed.numbers(), aimed.numbers()._replace(traded=1)
    numbers = max(kept_or_traded, key=lambda each: odds(each).damage.mean)
    shot = Forecast(attack, aimed, numbers, odds(numbers))
    score, consequences = survey.foe(target).damage_score(shot.odds.damage), of_attack(use, [shot])
    score = _after_other_damage(survey, use, score, consequences)
    score -= attack_risk(plan.battle, plan.unit, [shot], consequences)
    return scored(survey, plan, PREPARED_SHOT_WEIGHT * score, why)


def _score_charge(survey: Survey, plan: Plan) -> ScoredOrder:
    shot = Order(ATTACK, None, plan.order.weapon, plan.order.target)
    use, score = Use(plan.battle, plan.unit, plan.use.gear, shot, Stance.HELD), 0.0
    gap = plan.unit.zone.distance(use.aim) - use.reach.most
    if gap <= MAX_CHARGE_GAP and not use.unaffordable():
        forecasts = forecast(use)
        score = _shot_score(survey, use, forecasts, of_attack(use, forecasts))
    return scored(survey, plan, PREPARED_SHOT_WEIGHT * score, "charging: it fires on its next Turn")
