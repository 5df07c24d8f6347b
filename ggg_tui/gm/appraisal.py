"""What a legal Offensive Action is worth, by its exact forecast."""

from __future__ import annotations

from ggg_tui.gm.ideas import Idea, energy_cost, idea
from ggg_tui.gm.matchups import at_tension
from ggg_tui.gm.survey import Front, Survey
from ggg_tui.gm.worth import genre_price, harm, sure_harm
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
from ggg_tui.rules.odds import odds
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, SUPPRESS, Order
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.rules.turn import Turn

PATIENCE = 0.42  # A prepared shot takes two Turns, and may never be fired.
FRIENDLY_FIRE = 1.2
PILOT = 1.0  # The loss of one of its own, whose Core is worth nothing in the battle itself.
HAMPERING = 0.025
DUEL_ROUNDS = 1.0
ALLY_STAYS, FOE_STAYS = 0.3, 0.15  # Weights on Damage that a unit could yet step away from.
GRAVE = 0.75  # Recoil of this share of its Threshold is feared, however long the battle.
# The most of an attack's value that a reprisal can cancel. The foe must be beaten all the same.
DETERRENCE = 0.25
ROUT = 0.3  # The share of a unit's worth that is left when it is forced to retreat.


def appraise(survey: Survey, plan: Plan) -> Idea:
    if plan.action.prepares:
        return _appraise_charge(survey, plan)
    if plan.order.action == AIM:
        return _appraise_aim(survey, plan)
    found, unit = Consequences(plan), survey.unit
    value = _yield(survey, plan.use, found.forecasts, found.of_action)
    value -= genre_price(unit) * plan.action.genre
    if opponent := found.free_action:
        value -= survey.front(plan.battle[opponent]).theirs.in_a_duel() * survey.me.sting
    struck = [each for each in found.forecasts if each.target.side is not unit.side]
    more, why = _side_effects(survey, found, struck) if struck else (0, "")
    return idea(survey, plan, value + more, why or _plain_reason(struck))


def _plain_reason(struck: list[Forecast]) -> str:
    if not struck:
        return "denying the ground"
    first = max(struck, key=lambda each: each.odds.damage.mean)
    if (chance := first.destroy) >= 0.3:
        return f"{chance:.0%} to finish {first.target.id}"
    if len(struck) > 1:
        return f"catching {len(struck)} at once"
    return f"its best shot, about {first.odds.damage.mean:.0f} Damage to {first.target.id}"


def _yield(survey: Survey, use: Use, forecasts: list[Forecast], stated: list[Consequence]) -> float:
    """The harm that an attack does to the enemy, less all that it costs its own side."""
    battle, unit = survey.battle, survey.unit
    value = dealt = 0.0
    for each in forecasts:
        target, damage = each.target, each.odds.damage
        if target.id == unit.id:
            value -= survey.pain(damage.mean) * survey.patience + each.destroy * survey.me.worth
            continue
        if target.side is unit.side:
            value -= FRIENDLY_FIRE * harm(battle, target, damage)
            value -= PILOT * each.destroy * (target.body is Body.CORE)
            continue
        front = survey.front(target)
        value += front.harm(damage) + _hindrance(survey, front, stated)
        if each.rout > each.destroy:
            value += ROUT * (each.rout - each.destroy) * front.figure.worth
        dealt += damage.mean
        if each.odds.strays:
            value -= FRIENDLY_FIRE * harm(battle, battle[target.duel], each.odds.stray_damage)
    if use.energy:
        value -= energy_cost(survey, use.energy)
    return _net(survey, value, stated, dealt)


def _net(survey: Survey, value: float, stated: list[Consequence], dealt: float) -> float:
    """An attack's value, after all else that it does to the Threshold of either side."""
    battle, losses, reprisals = survey.battle, 0.0, 0.0
    for each in stated:
        if isinstance(each, Harm) and each.when is When.REPRISAL:
            reprisals += _loss(survey, each, dealt)
        elif isinstance(each, Harm):
            losses += _loss(survey, each, dealt)
        elif isinstance(each, Cost) and each.resource == THRESHOLD:
            losses += sure_harm(battle, battle[each.unit], each.amount)
    return value - losses - min(reprisals, DETERRENCE * max(0, value))


def _loss(survey: Survey, stated: Harm, dealt: float) -> float:
    unit, victim = survey.unit, survey.battle[stated.unit]
    if victim.id != unit.id or stated.when is not When.ACTION:
        loss, ours = harm(survey.battle, victim, stated.damage), victim.side is unit.side
        if stated.when is When.LATER:
            loss *= ALLY_STAYS if ours else FOE_STAYS
        return loss if ours else -loss
    if stated.share < 0:
        return survey.pain(max(stated.share * dealt, -unit.damage))
    if recoil := stated.share * dealt:
        return survey.pain(recoil) * (1 if recoil >= GRAVE * unit.left else survey.patience)
    return 0 if stated.share else survey.me.sting * stated.damage.mean


def _hindrance(survey: Survey, front: Front, stated: list[Consequence]) -> float:
    """What the attack's side effects on one foe are worth."""
    weakened = pinned = 0.0
    for each in stated:
        if isinstance(each, SideEffect) and each.hinders and each.unit == front.foe.id:
            if not stops_attacks(each.effect):
                weakened = HAMPERING if front.foe.fighting else 0
            elif not survey.battle.has(front.foe, Flag.NO_OFFENCE):
                pinned = each.chance * front.theirs.best * survey.me.sting * survey.care
    return weakened + pinned


def _side_effects(survey: Survey, found: Consequences, struck: list[Forecast]) -> tuple[float, str]:
    """What the Action does besides its Damage, and the words for that."""
    plan, order, target = found.plan, found.plan.order, struck[0].target
    if order.action == ENGAGE:
        return DUEL_ROUNDS * survey.duel_edge(target), f"it fights best in a Duel with {target.id}"
    if order.action == ASSIST:
        ally = plan.battle[order.dial(ALLY)]
        # It is no help against a foe that this shot destroys.
        helps = assistance(survey, ally, survey.front(target)) * (1 - struck[0].destroy)
        return helps, f"setting {target.id} up for {ally.id}"
    if order.action == SUPPRESS:
        held = pinning(survey, survey.front(target), struck[0].odds.damage.mean)
        return held, f"pinning {target.id}, which has to Move" * bool(held)
    if plan.action.genre:
        waiting = (c.unit for c in found.costs if c.resource == NEXT_ACTION)
        lost = survey.best_shots(
            plan.battle[u] for u in dict.fromkeys(waiting) if u != plan.unit.id
        )
        return -lost - HAMPERING, f"{target.id} is too tough for one gun"
    return 0, ""


def assistance(survey: Survey, ally: Unit, front: Front) -> float:
    """What an Advantage against this foe is worth to an Ally."""
    figure = next((each for each in survey.friends if each.unit is ally), None)
    threat = survey.best_threat(figure, [front.figure]) if figure else None
    if threat is None or ally.effect(Assisted.name) or survey.battle.has(ally, Flag.NO_ACTION):
        return 0.0
    helped = at_tension(threat.shot.punch, survey.tension, Assisted.advantages)
    return 0.85 * front.figure.sting * (helped.mean - threat.shot.damage.mean)


def pinning(survey: Survey, front: Front, withheld: float) -> float:
    """A foe that has to Move takes the other half, and then shoots the worse for it."""
    foe, theirs = front.foe, front.theirs
    gap = min(foe.zone.distance(each.unit.zone) for each in (survey.me, *survey.friends))
    if foe.duel or not theirs.stride or gap <= theirs.reach or withheld < 1:
        return 0.0
    shaken = 0.25 * theirs.best * survey.me.sting * (gap <= theirs.reach + theirs.stride)
    return 0.95 * front.interest * front.figure.sting * withheld + shaken


def _appraise_aim(survey: Survey, plan: Plan) -> Idea:
    use, target = plan.use, plan.battle[plan.order.target]
    attack = Attack.of(use, target)
    aimed = attack.profile().plus(aim_bonus(plan.battle.armoury))
    ways = aimed.numbers(), aimed.numbers()._replace(traded=1)
    numbers = max(ways, key=lambda each: odds(each).damage.mean)
    shot = Forecast(attack, aimed, numbers, odds(numbers))
    damage, stated = shot.odds.damage, of_attack(use, [shot])
    value = _net(survey, survey.front(target).harm(damage), stated, damage.mean)
    wasted = has_aimed(use) or use.unaffordable()
    return idea(survey, plan, -0.01 if wasted else PATIENCE * value, f"lining up on {target.id}")


def _appraise_charge(survey: Survey, plan: Plan) -> Idea:
    shot = Order(ATTACK, None, plan.order.weapon, plan.order.target)
    use = Use(plan.battle, plan.unit, plan.use.gear, shot, Stance.HELD)
    forecasts = forecast(use)
    value = _yield(survey, use, forecasts, of_attack(use, forecasts))
    gap = plan.unit.zone.distance(use.aim) - use.reach.most
    value = 0 if gap > 2 or use.unaffordable() else PATIENCE * value
    return idea(survey, plan, value, "charging: it fires on its next Turn")


def tuned(turn: Turn, survey: Survey, best: Idea, *, spending: bool = True) -> Idea:
    """Turn each dial in turn to its best setting."""
    for dial in best.plan.action.dials(best.plan):
        for value in dial.values if spending or not dial.costly else ():
            if value != best.order.dial(dial.key):
                judged = turn.judge(best.order.turned(dial.key, value))
                if (
                    isinstance(judged, Plan)
                    and (trial := appraise(survey, judged)).score > best.score
                ):
                    best = trial
    return best
