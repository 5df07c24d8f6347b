"""The forecast against the real engine, played out over every way that the dice can fall.

The attacks come from random play between random legal builds, so they carry whatever Modes,
Powers, wounds and Duels the battle has brought about.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from ggg_tui.abilities.synchro_attack import WITH
from ggg_tui.play.match import Match
from ggg_tui.rules.arithmetic import dice_needed
from ggg_tui.rules.conditions import Delaying, Suppressed
from ggg_tui.rules.events import Damaged, Fired, Struck
from ggg_tui.rules.forecast import forecast
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.requests import Dice, Pick
from ggg_tui.rules.state import Effect
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction
from tests.content import CONTENT
from tests.invariants import machines
from tests.skirmish import Skirmish, at, grunt, gunner
from tests.soak import random_setup
from tests.sweeps import in_soak

MOST_DICE = 3
# For each battle, how many attacks of 0, 1, 2 and 3 dice are played out. Each die costs tenfold.
QUOTAS = (10, 20, 4, 1)


def foreseeable(plan):
    """The forecast is of the attack as ordered, and these can change or stop it on the way."""
    units, order = plan.battle.present, plan.order
    delayed = any(unit.effect(Delaying.name) for unit in units)
    wounded = order.to and plan.unit.effect(Suppressed.name)
    # A partner who rides along has its shot judged from where the Move began.
    carried = order.to and any(u.dock == plan.unit.id and order.dial(WITH + u.id) for u in units)
    return not (delayed or wounded or carried)


def attacks(seed):
    """Each attack of a battle with nothing hidden: the position, the order and its forecasts."""
    setup = random_setup(seed)
    setup = evolve(setup, starters=tuple(evolve(each, secret=False) for each in setup.starters))
    match = Match.begin(CONTENT, setup, machines(), seed)
    while choice := match.automatic():
        turn, order, battle = match.decision, choice.answer, match.battle.fork()
        if isinstance(order, Order) and turn.checkpoint:
            plan = turn.within(battle).judge(order)
            if plan.action.rolls_accuracy and foreseeable(plan) and plan.use.targets():
                yield battle, order, forecast(plan.use)
        match.answer(order)


def most_dice(forecasts):
    numbers = [each.numbers for each in forecasts]
    test = max(map(dice_needed, numbers)) + any(n.ten_adds_a_die for n in numbers)
    return test + max(n.damage_dice for n in numbers) + sum(bool(n.wound_die) for n in numbers)


def play(battle, order, rolls):
    """The events of the attack with these rolls, or the request for a roll beyond them."""
    battle, rolls, events = battle.fork(), list(rolls), []
    battle.emit = events.append
    referee = Referee(battle)
    referee.answer(order)
    while (request := referee.request) and not isinstance(request, Turn | Declaration):
        if isinstance(request, Reaction):
            referee.answer(PASS)
        elif isinstance(request, Pick):
            referee.answer(request.choices[0])
        elif {Fired, Struck} & set(map(type, events)) != {Fired}:
            # Other dice are no part of the attack. On a 10 no Power fails and no pilot faints.
            referee.answer((request.sides,) * request.count)
        elif rolls:
            referee.answer(rolls.pop(0))
        else:
            return request
    return events


def outcomes(battle, order, rolls=(), chance=Fraction(1)):
    played = play(battle, order, rolls)
    if not isinstance(played, Dice):
        yield played, chance
        return
    for faces in product(range(1, played.sides + 1), repeat=played.count):
        yield from outcomes(battle, order, (*rolls, faces), chance / played.sides**played.count)


def played_out(battle, order):
    """For each unit, the chance that it is hit and the chance of each amount of Damage."""
    hits, damage = Counter(), defaultdict(Counter)
    for events, chance in outcomes(battle, order):
        for event in events:
            if isinstance(event, Struck):
                hits[event.target] += chance * event.result.hit
            elif isinstance(event, Damaged) and event.by_strike:
                damage[event.unit][event.amount] += chance
    return hits, damage


def compare(battle, order, forecasts):
    hits, damage = played_out(battle, order)
    promised = {each.target.id: (each.odds.hit, each.odds.damage) for each in forecasts}
    promised |= {
        each.target.duel: (each.odds.stray, each.odds.stray_damage)
        for each in forecasts
        if each.odds.stray
    }
    assert hits.keys() <= promised.keys(), order
    for unit, (hit, spread) in promised.items():
        harm = {amount: chance for amount, chance in spread.chances().items() if amount}
        assert (hits[unit], dict(damage[unit])) == (hit, harm), (unit, order)


def check_battle(seed, quotas=QUOTAS):
    """The latest attacks come first, as they have the most going on. Returns how many it took."""
    left = list(quotas)
    for battle, order, forecasts in reversed(list(attacks(seed))):
        if (dice := most_dice(forecasts)) <= MOST_DICE and left[dice]:
            left[dice] -= 1
            compare(battle, order, forecasts)
    return Counter({dice: quota - left[dice] for dice, quota in enumerate(quotas)})


@pytest.mark.parametrize(("first", "least"), [(0, 3), *(in_soak(n, 8) for n in (0, 8, 16))])
def test_the_engine_deals_exactly_what_the_forecast_says(first, least):
    checked = Counter()
    for seed in range(first, first + 8):
        if seed < first + least or not checked.keys() >= {1, 2, 3}:
            checked += check_battle(seed, (*QUOTAS[:MOST_DICE], int(not checked[MOST_DICE])))
    assert checked.keys() >= {1, 2, 3}


@pytest.mark.parametrize(("to", "most"), [(None, 9), ("C2", 10)])
def test_it_knows_that_a_move_out_of_an_interference_cloud_brings_tension_back(to, most):
    jammed = Effect("Jammed", zones=(Zone.parse("B2"),))
    s = Skirmish(A=at("B2", gunner(), effects=(jammed,)), x=at("E2", grunt()))
    shot = s.forecast("Gun", "x", to=to)
    assert shot.odds.damage.most == most
    compare(s.battle, Order("Attack", to and Zone.parse(to), "Gun", "x"), [shot])
