"""Finding and scoring a unit's attacks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from ggg_tui.gm.survey import HAZARD_DAMAGE, Survey, side_costs
from ggg_tui.gm.worth import GENRE, energy_price, harm, sure_harm
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.attack import AIM, ASSIST, ATTACK, ENGAGE, SUPPRESS, Attack
from ggg_tui.rules.conditions import Suppressed, has_aimed
from ggg_tui.rules.forecast import forecast
from ggg_tui.rules.hooks import Flag
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import certain, odds
from ggg_tui.rules.orders import Order
from ggg_tui.rules.state import Body
from ggg_tui.rules.turn import Turn

AIM_PATIENCE = 0.42  # An Aimed shot takes two Turns, and may never be fired.
ASSIST_BONUS = 0.01
AVERAGE_D10 = 5.5
PILOT = 1.0  # The loss of one of its own, whose Core is worth nothing in the battle itself.


class Idea(NamedTuple):
    score: float
    order: Order
    why: str


def footing(survey: Survey, plan: Plan) -> float:
    """What a plan's Move is worth, whatever its Action."""
    battle, unit = survey.battle, survey.unit
    value = survey.ground(plan.unit.zone)
    if len(plan.route.path) > 1:
        value -= energy_price(battle.reactor(unit), plan.route.energy)
        if pinned := unit.effect(Suppressed.name):
            value -= sure_harm(battle, unit, pinned.amount)
    return value


def appraise(survey: Survey, plan: Plan) -> Idea:
    """Score a legal plan for an Offensive Action."""
    battle, unit, order, use = plan.battle, plan.unit, plan.order, plan.use
    if order.action == AIM:
        return _appraise_aim(survey, plan)
    value = footing(survey, plan) - GENRE * plan.action.genre
    why, most = "", certain(0)
    forecasts = forecast(use)
    for each in forecasts:
        damage = each.odds.damage
        if each.target.side is unit.side:
            value -= 1.2 * harm(battle, each.target, damage)
            value -= PILOT * each.destroy * (each.target.body is Body.CORE)
            continue
        value += harm(battle, each.target, damage)
        if each.odds.stray:
            value -= 1.2 * harm(battle, battle[each.target.duel], each.odds.stray_damage)
        if damage.mean >= most.mean:
            most = damage
            why = f"about {damage.mean:.0f} Damage to {each.target.id}"
            why = f"{each.destroy:.0%} to finish {each.target.id}" if each.destroy >= 0.3 else why
    value -= side_costs(use, most)
    if Flag.IGNITES in use.own.flags:
        for ours in (unit, *battle.allies(unit)):
            if ours.zone in use.zones() and not battle.has(ours, Flag.AIRBORNE):
                value -= sure_harm(battle, ours, HAZARD_DAMAGE * (1 if ours is unit else 0.3))
    if forecasts:
        value -= float(forecasts[0].odds.backfire) * sure_harm(battle, unit, AVERAGE_D10)
    if unit.duel and all(each.target.id != unit.duel for each in forecasts):
        value -= max((punch.value for punch in survey.theirs.get(unit.duel, ())), default=0)
    return Idea(value + _side_effects(survey, plan, most.mean), order, why)


def _side_effects(survey: Survey, plan: Plan, damage: float) -> float:
    """What the Action does besides its Damage."""
    battle, order = plan.battle, plan.order
    if order.action == ENGAGE:
        return 0.5 * survey.duel_edge(battle[order.target])
    if order.action == ASSIST:
        near = battle[order.dial(ALLY)].zone.distance(battle[order.target].zone) <= 6
        return ASSIST_BONUS * near
    if order.action == SUPPRESS and order.target:
        target = battle[order.target]
        gap = plan.unit.zone.distance(target.zone)
        must_move = all(punch.most < gap for punch in survey.theirs.get(target.id, ()))
        return 0.9 * sure_harm(battle, target, damage) * must_move
    # Partners give up Actions of their own.
    partners = sum(key.startswith("with ") for key, _ in order.dials)
    return -0.15 * partners


def _appraise_aim(survey: Survey, plan: Plan) -> Idea:
    use, target = plan.use, plan.battle[plan.order.target]
    aimed = Attack.of(use, target).profile().plus(Modifier(AIM, Stat.ADVANTAGE, 2))
    damage = odds(aimed.numbers()).damage
    value = harm(plan.battle, target, damage) - side_costs(use, damage)
    wasted = has_aimed(use) or use.unaffordable()
    score = footing(survey, plan) + (-0.01 if wasted else AIM_PATIENCE * value)
    return Idea(score, plan.order, f"lining up a shot on {target.id}")


def _shortlist(turn: Turn, survey: Survey, draft: Order) -> Iterator[Plan]:
    """Standing still, and the best of the steps. For an area, each nearby aim as well."""
    plans = list(turn.plans(draft))
    still = [plan for plan in plans if plan.order.to is None]
    steps = [plan for plan in plans if plan.order.to is not None]
    for plan in still + sorted(steps, key=lambda plan: -footing(survey, plan))[:1]:
        yield plan
        if plan.use.shape and plan.action.rolls_accuracy:
            centre = turn.battle[draft.target].zone
            for zone in turn.battle.field.around(centre, plan.use.shape.slack):
                judged = turn.judge(evolve(plan.order, zone=zone))
                if isinstance(judged, Plan) and zone != centre:
                    yield judged


def best_way(turn: Turn, survey: Survey, draft: Order) -> Idea | None:
    """The best step and aim for one Action, Weapon and target."""
    ideas = (appraise(survey, plan) for plan in _shortlist(turn, survey, draft))
    return max(ideas, key=lambda idea: idea.score, default=None)


def tuned(turn: Turn, survey: Survey, idea: Idea) -> Idea:
    """Turn each dial in turn to its best setting."""
    for dial in turn.dials(idea.order):
        for value in dial.values:
            judged = turn.judge(idea.order.turned(dial.key, value))
            if isinstance(judged, Plan) and (trial := appraise(survey, judged)).score > idea.score:
                idea = trial
    return idea


def attack_ideas(turn: Turn, survey: Survey) -> list[Idea]:
    """Plain Attacks, Engages and Aims are all tried; the rest only as twists on the best Attack."""
    battle, unit = turn.battle, turn.unit
    ideas, best = [], None
    for action in turn.actions.values():
        if not action.offensive or turn.refusal(action):
            continue
        for draft in action.drafts(battle, unit):
            twist = action.name not in (ATTACK, ENGAGE, AIM)
            if twist and best and (draft.weapon, draft.target) != (best.weapon, best.target):
                continue
            if idea := best_way(turn, survey, draft):
                ideas.append(idea)
        if action.name == ATTACK and ideas:
            best = max(ideas, key=lambda idea: idea.score).order
    ideas.sort(key=lambda idea: -idea.score)
    return [tuned(turn, survey, idea) for idea in ideas[:2]]
