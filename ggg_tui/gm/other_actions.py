"""Scoring the Actions that are not attacks."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.gm.coming_attacks import shift
from ggg_tui.gm.ideas import Idea, best_step, idea
from ggg_tui.gm.lookahead import imagine
from ggg_tui.gm.profiles import guise
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.worth import energy_price, remaining, swing
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.actions.other import (
    BOOST,
    DELAY,
    DISENGAGE,
    DOCK,
    HELD,
    MANEUVER,
    MICROMANAGE,
    mean_picks,
)
from ggg_tui.rules.actions.talk_down import TALK_DOWN, talk_down_chance
from ggg_tui.rules.conditions import Maneuvering
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.turn import Turn

MANEUVER_SAVES = 1.2  # Against the danger, as the unit's caution weighs it.
# Mending only delays the end unless someone also wins, so it is valued below its worth.
MENDING = 0.8
GOOD_ENOUGH = 0.2  # With an attack worth this much, it does not think of Support or of talk.
AMBUSH, AMBUSH_ROUNDS = 0.6, 3  # Later than this, waiting would only make for a stand-off.
SHELTER = 6
REARMING = 0.45


def other_ideas(turn: Turn, survey: Survey, to_beat: float | None) -> Iterator[Idea]:
    """`to_beat` is the best attack's score. What cannot come near it is not worked out."""
    unit = turn.unit
    need = -1.0 if to_beat is None else to_beat - survey.ground(unit.zone)
    eager = any(behaviour.stirs(survey) for behaviour in survey.behaviours)
    if eager or need < 0.04:
        yield from _moves(turn, survey)
    if unit.duel:
        yield from _break_away(turn, survey)
    saved = MANEUVER_SAVES * survey.caution * survey.danger(unit.zone)
    if eager or need < saved + 0.03:
        yield from _take_cover(turn, survey)
    if unit.damage or need < 0.05:
        yield from _mend(turn, survey, need)
    if need < GOOD_ENOUGH and survey.friends:
        yield from _for_an_ally(turn, survey)
    if to_beat is None and turn.battle.state.round <= AMBUSH_ROUNDS:
        yield from _ambush(turn, survey)
    if unit.dock or 2 * unit.left <= unit.capacity:
        yield from _dock(turn, survey)
    if need < GOOD_ENOUGH and unit.sheet.pilot:
        yield from _talk_down(turn, survey)
    for action in turn.actions.values():
        wanted = action.supportive and (need < GOOD_ENOUGH or not action.open_to_crew)
        if wanted and not turn.refusal(action):
            yield from _support(turn, survey, action)


def _moves(turn: Turn, survey: Survey) -> Iterator[Idea]:
    for action in turn.actions.values():
        plain = action.name == BOOST or (action.only_a_move and action.name != DISENGAGE)
        if plain and (plan := best_step(turn, survey, Order(action.name))):
            nearer = survey.promise(plan.unit.zone) > survey.promise(turn.unit.zone)
            yield idea(survey, plan, 0, "closing in" if nearer else "finding better ground")


def _break_away(turn: Turn, survey: Survey) -> Iterator[Idea]:
    if plan := best_step(turn, survey, Order(DISENGAGE)):
        # The foe will only Engage again, so it is no use without Allies to fire in the meantime.
        helpers = 0.25 * min(2, len(survey.friends)) * survey.patience
        relief = -helpers * survey.duel_edge(turn.battle[turn.unit.duel]) - 0.01
        yield idea(survey, plan, relief, "this Duel goes badly")


def _take_cover(turn: Turn, survey: Survey) -> Iterator[Idea]:
    if plan := best_step(turn, survey, Order(MANEUVER)):
        danger = 0 if turn.unit.effect(Maneuvering.name) else survey.danger(plan.unit.zone)
        why = "taking cover" if danger else "advancing under cover" if plan.order.to else "waiting"
        yield idea(survey, plan, MANEUVER_SAVES * survey.caution * danger + 1e-6, why)


def _mend(turn: Turn, survey: Survey, need: float) -> Iterator[Idea]:
    battle, unit = turn.battle, turn.unit
    picks, tank = mean_picks(battle.systems(unit)), battle.energy_source(unit)
    each = battle.armoury.number(MICROMANAGE, "threshold")
    threshold = -survey.pain(-min(unit.damage, picks * each)) if unit.damage else 0.0
    short = tank.energy_spent > 0
    energy = picks * energy_price(tank.energy + 1, 1) if short else 0.0
    both = battle.has(unit, Flag.SUPPLIED)
    value = MENDING * survey.patience * (threshold + energy if both else max(threshold, energy))
    # Energy that gives it a Weapon back is progress, however late.
    rearmed = REARMING * survey.gain_as(survey.me.guise.refuelled(2)) if short else 0.0
    threshold, value = (threshold, value) if value >= rearmed else (0, rearmed)
    if value > max(0, need - 0.03) and (plan := best_step(turn, survey, Order(MICROMANAGE))):
        yield idea(survey, plan, value, "making repairs" if threshold else "recharging")


def _for_an_ally(turn: Turn, survey: Survey) -> Iterator[Idea]:
    """Its Micromanage or Maneuver may serve those beside it, if it stays where it is."""
    battle, unit, kit = turn.battle, turn.unit, turn.battle.kit(turn.unit)
    if kit[Ability.choose_beneficiary] and isinstance(plan := turn.judge(Order(MICROMANAGE)), Plan):
        after = imagine(turn, plan.order).battle
        if any(after[each.unit.id].damage < each.unit.damage for each in survey.friends):
            value = MENDING * survey.patience * swing(battle, after, unit.side)
            yield idea(survey, plan, value, "guiding an Ally's repairs")
    if kit[Ability.on_own_maneuver] and isinstance(plan := turn.judge(Order(MANEUVER)), Plan):
        after = imagine(turn, plan.order).battle
        threats = (front.other_prey for front in survey.fronts if front.other_prey)
        if met := sum(t.value for t in threats if after[t.target.id].effects != t.target.effects):
            value = MANEUVER_SAVES * survey.caution * (met + survey.danger(unit.zone))
            yield idea(survey, plan, value, "covering those beside it")


def _ambush(turn: Turn, survey: Survey) -> Iterator[Idea]:
    """A foe that is one step short of its guns will walk into them."""
    for front in survey.fronts:
        foe, distance = front.foe, turn.unit.zone.distance(front.foe.zone)
        damage, _, shot = front.mine.at(distance - 1)
        comes = front.theirs.stride and front.theirs.reach < distance and not front.other_prey
        if shot and shot.punch.ready and comes and foe.fighting:
            wait = Order(DELAY, target=foe.id, dials=((HELD, ATTACK),))
            if plan := best_step(turn, survey, wait):
                value = AMBUSH * damage * front.figure.sting
                yield idea(survey, plan, value, f"waiting for {foe.id} to come into Range")


def _talk_down(turn: Turn, survey: Survey) -> Iterator[Idea]:
    battle, action = turn.battle, turn.actions[TALK_DOWN]
    for draft in () if turn.refusal(action) else action.drafts(battle, turn.unit):
        if not turn.why_not(draft) and (plan := best_step(turn, survey, draft)):
            foe = battle[draft.target]
            value = talk_down_chance(plan) * remaining(battle, foe)
            yield idea(survey, plan, value, f"{foe.id} might listen")


def _dock(turn: Turn, survey: Survey) -> Iterator[Idea]:
    unit, action = turn.unit, turn.actions[DOCK]
    for draft in () if turn.refusal(action) else action.drafts(turn.battle, unit):
        if plan := best_step(turn, survey, draft):
            if not unit.dock:
                safety = SHELTER * survey.caution * survey.danger(plan.unit.zone)
                yield idea(survey, plan, safety, "sheltering in its Base Unit")
            elif 4 * unit.left > 3 * unit.capacity:
                yield idea(survey, plan, 0.03, "mended, and launching again")


def _support(turn: Turn, survey: Survey, action: Action) -> Iterator[Idea]:
    """Whatever it is, it is tried on a copy of the battle."""
    battle, unit = turn.battle, turn.unit
    for draft in action.drafts(battle, unit):
        served = battle[draft.target] if draft.target else unit
        hostile = any(front.foe is served for front in survey.fronts)
        near = hostile or served.zone.distance(unit.zone) <= 2
        if not near or not (plan := best_step(turn, survey, draft)):
            continue
        after = imagine(turn, plan.order).battle
        value = swing(battle, after, unit.side)
        value *= MENDING * survey.patience if action.open_to_crew else 1
        value += shift(survey, after)
        value += REARMING * survey.gain_as(guise(after, after[unit.id]))
        why = f"seeing to {'itself' if served is unit else served.id}"
        why = f"{served.id} deserves it most" if hostile else why
        yield idea(survey, plan, value, why if draft.target else "the time is right")
