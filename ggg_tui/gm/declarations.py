"""Choosing the order that a unit declares for its next Turn."""

from collections.abc import Sequence

from attrs import evolve

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.behaviours.declaring import DeclaringBehaviour
from ggg_tui.gm.declared_attacks import FutureAttack
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.order_search import best_orders
from ggg_tui.gm.profiles import profile_of
from ggg_tui.gm.scored_orders import ScoredOrder
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.conditions import Assisted
from ggg_tui.rules.intents import Declaration, declares
from ggg_tui.rules.next_turn import next_turn
from ggg_tui.rules.orders import ASSIST, ENGAGE
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn

BOSS_CANDIDATES = 6  # Orders that a Boss's Behaviour chooses among.
CLOSE_RANGE = 2  # An Ally with a Weapon of no more Range is expected beside its target.
MAX_SLIPS_TO_GUESS = 5  # After more slips than this, the GM stops counting on a foe to come near.


def _units_before(battle: Battle, unit: Unit) -> list[str]:
    """The ids of the units that take a Turn before this one's next, if it attacks them."""
    state = battle.state
    start = state.turn + 1 if state.actor else 0
    order = state.initiative[start:] + state.initiative[:start]
    earlier = list(order[: order.index(unit.id)])
    if state.actor:
        return earlier
    # An attack that is declared as a Round begins waits for its targets.
    return earlier + [foe.id for foe in battle.enemies(unit) if not declares(battle, foe)]


def best_declaration(
    request: Declaration, behaviours: Sequence[Behaviour]
) -> tuple[Survey, ScoredOrder | None]:
    """The best order to declare, if there is one, and the survey that scored it."""
    turn = next_turn(request.battle, request.unit)
    earlier = _units_before(request.battle, request.unit)
    _place_allies(turn, earlier)
    _expect_assists(turn, earlier)
    _expect_duel_with_leader(turn, earlier)
    survey, best = _search(turn, behaviours, earlier)
    attacks = best and best.plan.action.offensive
    if not attacks and _bring_foes_near(survey, earlier):
        later, guess = _search(Turn(turn.seat, turn.battle, turn.unit), behaviours, earlier)
        if guess and guess.plan.action.rolls_accuracy:
            order, use = guess.order, guess.plan.use
            plan = evolve(guess.plan, order=evolve(order, zone=use.aim if use.shape else None))
            return later, ScoredOrder(guess.score, plan, f"{order.target} has to come into Range")
    return survey, best


def _search(
    turn: Turn, behaviours: Sequence[Behaviour], earlier: Sequence[str]
) -> tuple[Survey, ScoredOrder | None]:
    behaviours = [DeclaringBehaviour(turn, earlier), *behaviours]
    survey = Survey(turn.battle, turn.unit, behaviours, declaring=True)
    orders = best_orders(turn, survey, BOSS_CANDIDATES if turn.unit.sheet.tier is Tier.BOSS else 1)
    for behaviour in behaviours:
        orders = [behaviour.adjust_declaration(survey, each) for each in orders]
    return survey, max(orders, key=lambda each: each.score, default=None)


def _place_allies(turn: Turn, earlier: Sequence[str]) -> None:
    """Put each Ally that has declared a close attack where it will stand, and in its Duel."""
    battle = turn.battle
    for ally in battle.squadmates(turn.unit):
        order = ally.intent.order if ally.intent and ally.id in earlier else None
        gear = order and battle.kit(ally).weapons.get(order.weapon)
        if not (order and order.target and gear and gear.weapon):
            continue
        if order.action == ENGAGE or gear.weapon.max_range <= CLOSE_RANGE:
            own = Turn(ally.seat, battle, ally)
            if order.action in own.actions and (plan := FutureAttack(own, [order]).usual):
                ally.zone = plan.unit.zone
                if order.action == ENGAGE:
                    ally.duel, battle[order.target].duel = order.target, ally.id


def _expect_assists(turn: Turn, earlier: Sequence[str]) -> None:
    """Give the unit the Advantage of each Assist that an Ally has declared for it."""
    for ally in turn.battle.squadmates(turn.unit):
        order = ally.intent.order if ally.intent and ally.id in earlier else None
        if order and order.action == ASSIST and order.dial(ALLY) == turn.unit.id:
            turn.unit.gain(for_a_round(Assisted.name, ally, other=order.target))


def _expect_duel_with_leader(turn: Turn, earlier: Sequence[str]) -> None:
    """Put the side's leader in a Duel with a foe that can Engage it first, and fights best so."""
    battle = turn.battle
    leader = next((u for u in battle.squadmates(turn.unit) if u.leader and not u.duel), None)
    if leader is None:
        return
    target = profile_of(battle, leader)
    for foe in battle.enemies(leader):
        if foe.id in earlier and not foe.duel and not foe.intent:
            attacks = matchup(profile_of(battle, foe), target, battle.state.tension)
            shot = attacks[foe.zone.distance(leader.zone)].shot
            if shot and shot.band.action == ENGAGE:
                leader.duel, foe.duel = foe.id, leader.id
                return


def _bring_foes_near(survey: Survey, earlier: Sequence[str]) -> bool:
    """Step each foe that has to close in, if that brings it within reach. False if none does."""
    if survey.battle.state.slips > MAX_SLIPS_TO_GUESS:
        return False
    here, moved = survey.unit.zone, False
    for foe in survey.foes:
        unit, attacks = foe.unit, foe.its_attacks
        gap = unit.zone.distance(here)
        is_nearest = all(unit.zone.distance(ally.unit.zone) >= gap for ally in survey.allies)
        free = unit.id in earlier and attacks.speed and not unit.duel
        if free and is_nearest and gap > attacks.reach > 0 and foe.my_attacks.at(gap - 1).shot:
            unit.zone, moved = (
                min(survey.battle.field.around(unit.zone, 1), key=here.distance),
                True,
            )
    return moved
