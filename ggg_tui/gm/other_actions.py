"""Scoring the Actions that are not attacks."""

from collections.abc import Iterator

from ggg_tui.common.floats import float_sum
from ggg_tui.gm.coming_attacks import coming_attacks_gain
from ggg_tui.gm.counters import allied_fire_cost
from ggg_tui.gm.lookahead import after_answer
from ggg_tui.gm.profiles import profile_of
from ggg_tui.gm.rearming import recharge_gain, repair_gain
from ggg_tui.gm.scored_orders import ScoredOrder, ranked_moves, scored, with_best_move
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.values import energy_price, lead_gained, value_left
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
    pick_choices,
)
from ggg_tui.rules.actions.talk_down import TALK_DOWN, talk_down_chance
from ggg_tui.rules.conditions import Maneuvering
from ggg_tui.rules.damage import repairable
from ggg_tui.rules.grid import Terrain, distances_from
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn

# An Action is not considered if the best attack adds this much score to standing still.
SKIP_MOVES_AT, SKIP_RECHARGE_AT, SKIP_SUPPORT_AT = 0.04, 0.05, 0.2
MOVE_ALLOWANCE = 0.03  # Score that the Move of a Maneuver or a Micromanage is guessed to add.
MANEUVER_WEIGHT = 1.2  # Factor on the danger that a Maneuver answers.
MANEUVER_TIE_BREAK = 1e-6  # Score that puts a Maneuver ahead of an equal plain Move.
REPAIR_WEIGHT = 0.95  # Factor on repairs, which only delay the end unless someone also attacks.
REARM_WEIGHT = 0.45  # Factor on the better attack that an Action makes possible next Turn.
DISENGAGE_WEIGHT = 0.25  # Factor on a Duel's losses for each Ally, up to two, that could fire.
DISENGAGE_COST = 0.01  # Score for a Disengage, since the foe may only Engage again.
DELAY_WEIGHT = 0.75  # Factor on an attack that is held until its target comes into Range.
LAST_DELAY_ROUND = 3  # In later Rounds, holding an attack would only lead to a stand-off.
DOCK_WEIGHT = 6  # Factor on the danger that docking escapes.
DOCK_AT, LAUNCH_ABOVE = 0.5, 0.75  # Shares of its Threshold left for docking, and for launching.
LAUNCH_VALUE = 0.03  # Score for leaving a Base Unit once repaired.
SUPPORT_DISTANCE = 2  # Zones within which an Ally is considered for a Support Action.


def other_orders(turn: Turn, survey: Survey, to_beat: float | None) -> Iterator[ScoredOrder]:
    """The orders that might score more than `to_beat`, which is None if there is no attack."""
    unit = turn.unit
    needed = -1.0 if to_beat is None else to_beat - survey.zone_score(unit.zone)
    # Any Move might save this much.
    needed -= max(0, survey.terrain_cost(unit.zone)) + survey.threat_cost(unit.zone)
    needed -= survey.declared_cost
    wants_to_move = any(behaviour.wants_to_move(survey) for behaviour in survey.behaviours)
    rushing = wants_to_move or needed < SKIP_MOVES_AT  # Whether it rates Zones beyond a step.
    if rushing:
        yield from _moves(turn, survey)
    if unit.duel:
        yield from _disengage(turn, survey, -1.0 if rushing or survey.zone_behaviours else needed)
    cover = MANEUVER_WEIGHT * survey.caution * survey.danger(unit.zone)
    if wants_to_move or needed < cover + MOVE_ALLOWANCE:
        yield from _maneuver(turn, survey)
    if unit.damage or needed < SKIP_RECHARGE_AT:
        yield from _micromanage(turn, survey, needed, rushing)
    if needed < SKIP_SUPPORT_AT and survey.allies:
        yield from _for_allies(turn, survey)
    if to_beat is None and turn.battle.state.round <= LAST_DELAY_ROUND:
        yield from _delay(turn, survey)
    if unit.dock or unit.left <= DOCK_AT * unit.capacity:
        yield from _dock(turn, survey)
    if needed < SKIP_SUPPORT_AT and unit.sheet.pilot:
        yield from _talk_down(turn, survey, needed)
    for action in turn.actions.values():
        wanted = action.supportive and (needed < SKIP_SUPPORT_AT or not action.open_to_crew)
        if wanted and not turn.refusal(action):
            yield from _support(turn, survey, action, rushing)


def _moves(turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
    for action in turn.actions.values():
        is_move = action.name == BOOST or (action.only_a_move and action.name != DISENGAGE)
        if is_move and (plan := with_best_move(turn, survey, Order(action.name))):
            then, now = map(survey.attack_potential, (plan.unit.zone, turn.unit.zone))
            yield scored(survey, plan, 0, "closing in" if then > now else "finding better ground")


def _disengage(turn: Turn, survey: Survey, needed: float) -> Iterator[ScoredOrder]:
    weight = DISENGAGE_WEIGHT * min(2, len(survey.allies)) * survey.patience
    opponent = survey.foe(turn.battle[turn.unit.duel])
    score = -weight * survey.duel_gain(opponent) - DISENGAGE_COST
    score += allied_fire_cost(survey, opponent.unit)
    escaped = survey.caution * survey.danger(turn.unit.zone)
    worth_trying = score + escaped + 3 * MOVE_ALLOWANCE > needed
    if worth_trying and (plan := with_best_move(turn, survey, Order(DISENGAGE))):
        yield scored(survey, plan, score, "this Duel goes badly")


def _maneuver(turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
    weight = MANEUVER_WEIGHT * _waiting_weight(survey) * survey.caution
    for plan in _maneuvers(turn, survey):
        danger = 0 if turn.unit.effect(Maneuvering.name) else survey.danger(plan.unit.zone)
        score = weight * danger + MANEUVER_TIE_BREAK
        why = "taking cover" if danger else "advancing under cover" if plan.order.to else "waiting"
        yield scored(survey, plan, score, why)


def _waiting_weight(survey: Survey) -> float:
    """Factor on cover, and on repairs under fire. It falls fast if waiting cannot win."""
    if survey.allies or survey.battle.setup.has_clock or survey.unit.sheet.has_boss_levels:
        return 1.0
    return 1 / max(1, survey.battle.state.round)


def _maneuvers(turn: Turn, survey: Survey) -> Iterator[Plan]:
    """A Maneuver after the best Move, and also in the best cover if an attack is on its way."""
    if best := with_best_move(turn, survey, Order(MANEUVER)):
        yield best
    if best and survey.declared_cost:
        for _, zone in ranked_moves(turn, survey, best.action):
            if Terrain.DEFENSIVE in turn.battle.zone_rules(zone):
                yield turn.plan(best.order.moving(None if zone == turn.unit.zone else zone))
                return


def _micromanage(turn: Turn, survey: Survey, needed: float, rushing: bool) -> Iterator[ScoredOrder]:
    battle, unit = turn.battle, turn.unit
    picks, source = mean_picks(battle.systems(unit)), battle.energy_source(unit)
    most = repairable(battle, unit)
    per_energy = rearming = 0.0
    if source.energy_spent > 0:
        per_energy = energy_price(source.energy + 1, 1)
        rearming = REARM_WEIGHT * recharge_gain(survey)
    restored = max(
        survey.repair_score(min(most, picks * threshold)) + picks * energy * per_energy
        for threshold, energy in pick_choices(battle, unit)
    )
    if (weight := _waiting_weight(survey)) < 1 and survey.incoming_damage(unit.zone):
        restored *= weight
    score = REPAIR_WEIGHT * survey.patience * restored
    why = "making repairs" if most else "recharging"
    if rearming > score:  # Energy that gives it a Weapon back counts in full in any Round.
        score, why = rearming, "recharging"
    if needed < SKIP_SUPPORT_AT and (gain := repair_gain(survey)) > 0:
        repairs = REPAIR_WEIGHT * survey.patience * restored + REARM_WEIGHT * gain
        score, why = max((score, why), (repairs, "repairing its Weapon"))
    worth_trying = score > max(0, needed - MOVE_ALLOWANCE)
    if worth_trying and (plan := with_best_move(turn, survey, Order(MICROMANAGE), rushing=rushing)):
        yield scored(survey, plan, score, why)


def _for_allies(turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
    """A Micromanage or a Maneuver, without a Move, that an ability extends to Allies beside it."""
    battle, unit, kit = turn.battle, turn.unit, turn.battle.kit(turn.unit)
    if kit[Ability.choose_beneficiary] and isinstance(plan := turn.judge(Order(MICROMANAGE)), Plan):
        after = after_answer(turn, plan.order).battle
        if any(after[ally.unit.id].damage < ally.unit.damage for ally in survey.allies):
            score = REPAIR_WEIGHT * survey.patience * lead_gained(battle, after, unit.side)
            yield scored(survey, plan, score, "guiding an Ally's repairs")
    if kit[Ability.on_own_maneuver] and isinstance(plan := turn.judge(Order(MANEUVER)), Plan):
        after = after_answer(turn, plan.order).battle
        threats = (foe.threat_to_allies for foe in survey.foes if foe.threat_to_allies)
        covered = float_sum(
            t.value for t in threats if after[t.target.id].effects != t.target.effects
        )
        if covered:
            score = MANEUVER_WEIGHT * survey.caution * (covered + survey.danger(unit.zone))
            yield scored(survey, plan, score, "covering those beside it")


def _delay(turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
    """An Attack held for each foe that is one Zone out of Range, and has to come closer."""
    for foe in survey.foes:
        target, distance = foe.unit.id, turn.unit.zone.distance(foe.unit.zone)
        shot, damage, _ = foe.my_attacks.at(distance - 1)
        must_move = foe.its_attacks.reach < distance and not foe.threat_to_allies
        if shot and shot.band.ready and must_move and foe.profile.speed and foe.unit.fighting:
            draft = Order(DELAY, target=target, dials=((HELD, ATTACK),))
            if plan := with_best_move(turn, survey, draft):
                score = DELAY_WEIGHT * damage * foe.value_per_damage
                yield scored(survey, plan, score, f"waiting for {target} to come into Range")


def _talk_down(turn: Turn, survey: Survey, needed: float) -> Iterator[ScoredOrder]:
    battle = turn.battle
    for draft in turn.actions[TALK_DOWN].drafts(battle, turn.unit):
        score = talk_down_chance(turn.plan(draft)) * value_left(battle, battle[draft.target])
        worth_trying = score > max(0, needed - 2 * MOVE_ALLOWANCE)
        if worth_trying and (plan := with_best_move(turn, survey, draft, rushing=False)):
            yield scored(survey, plan, score, f"{draft.target} might listen")


def _dock(turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
    unit, action = turn.unit, turn.actions[DOCK]
    for draft in () if turn.refusal(action) else action.drafts(turn.battle, unit):
        if plan := with_best_move(turn, survey, draft):
            if not unit.dock:
                score = DOCK_WEIGHT * survey.caution * survey.danger(plan.unit.zone)
                yield scored(survey, plan, score, "sheltering in its Base Unit")
            elif unit.left > LAUNCH_ABOVE * unit.capacity:
                yield scored(survey, plan, LAUNCH_VALUE, "mended, and launching again")


def _could_help(turn: Turn, survey: Survey, draft: Order, ally: Unit) -> bool:
    """Whether a Support Action is legal after the Move that comes nearest to its target."""
    if ally.zone.distance(turn.unit.zone) > SUPPORT_DISTANCE:
        return False
    zones = (zone for _, zone in ranked_moves(turn, survey, turn.actions[ATTACK]))
    nearest = min(zones, key=distances_from(ally.zone).__getitem__)
    return not turn.why_not(draft.moving(None if nearest == turn.unit.zone else nearest))


def _support(turn: Turn, survey: Survey, action: Action, rushing: bool) -> Iterator[ScoredOrder]:
    """Each use of a Support Action, scored by trying it on a copy of the battle."""
    battle, unit = turn.battle, turn.unit
    for draft in action.drafts(battle, unit):
        target = battle[draft.target] if draft.target else unit
        hostile = any(foe.unit is target for foe in survey.foes)
        if not hostile and not _could_help(turn, survey, draft, target):
            continue
        if not (plan := with_best_move(turn, survey, draft, rushing=rushing or hostile)):
            continue
        after = after_answer(turn, plan.order).battle
        score = lead_gained(battle, after, unit.side)
        if action.open_to_crew:
            score *= REPAIR_WEIGHT * survey.patience
        score += coming_attacks_gain(survey, after)
        score += REARM_WEIGHT * survey.gain_as(profile_of(after, after[unit.id]))
        why = f"seeing to {'itself' if target is unit else target.id}"
        why = f"{target.id} deserves it most" if hostile else why
        yield scored(survey, plan, score, why if draft.target else "the time is right")
