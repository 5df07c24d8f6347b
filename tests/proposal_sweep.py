"""Checks the Turn's menu, on every Turn of seeded battles, against all the legal orders.

python -m tests.proposal_sweep [BATTLES]
"""

import sys
from collections import Counter
from types import SimpleNamespace

from ggg_tui.gm.advice import MIN_DAMAGE
from ggg_tui.play.match import Match
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.turn import Turn
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu
from tests.content import CONTENT
from tests.invariants import machines
from tests.prompt_counts import setup_for

USEFUL = 1  # The mean Damage of an attack that is plainly better than one that deals none.


def menu_for(turn):
    return TurnMenu(SimpleNamespace(content=CONTENT, wide=False, answer=print), turn)


def harm(turn, order):
    """The most mean Damage that an order deals to an enemy, now or by the shot that it prepares."""
    found = Consequences(turn.plan(order))
    shots = [*found.forecasts, *filter(None, [found.next_shot])]
    return max((s.odds.damage.mean for s in shots if s.target.side != turn.unit.side), default=0)


def faults_of(turn):
    menu = menu_for(turn)
    attacks = list(turn.orders(turn.actions["Attack"]))
    for line in (each.order for each in menu._proposals if not each.refusal):
        others = (order for order in attacks if order.weapon == line.weapon)
        if line.weapon and harm(turn, line) < MIN_DAMAGE:
            if any(harm(turn, order) >= USEFUL for order in others):
                yield "a Weapon's line deals nothing, though the Weapon could"
        elif line.action == "Boost":
            near = set(turn.routes(turn.actions["Maneuver"]))
            far = {order.to for order in turn.orders(turn.actions["Boost"])} - {None} - near
            if far and line.to not in far and not turn.refusal(turn.actions["Maneuver"]):
                yield "a Boost goes no further than a Move"
    if (order := menu._order) is None or turn.why_not(order):
        return
    unit, action = turn.unit, turn.actions[order.action]
    can_cover = not turn.refusal(turn.actions["Maneuver"])
    if action.rolls_accuracy and harm(turn, order) < MIN_DAMAGE and can_cover:
        yield "the cursor starts on an attack that deals nothing"
    if order.action == "Aim" and harm(turn, order) < MIN_DAMAGE and can_cover:
        yield "the cursor starts on an Aim that leads to nothing"
    is_near = (order.to or unit.zone) in turn.routes(turn.actions["Maneuver"])
    if order.action == "Boost" and can_cover and is_near:
        yield "the cursor starts on a Boost where a Maneuver would go as far"
    whole = not unit.damage and not turn.battle.energy_source(unit).energy_spent
    if order.action == "Micromanage" and whole and can_cover and not turn.battle.allies(unit):
        yield "the cursor starts on a Micromanage with nothing to restore"


def sweep(seed, most=40):
    """The number of the squad's Turns that were checked in one battle, and the faults found."""
    match, turns, faults = Match.begin(CONTENT, setup_for(seed), machines("recruit"), seed), 0, []
    while turns < most and (decision := match.decision):
        if isinstance(decision, Turn) and decision.seat == "player" and not decision.idle:
            turns += 1
            faults += faults_of(decision.within(match.view_of("player")))
        match.advance()
    return turns, faults


if __name__ == "__main__":
    found = [sweep(seed) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 100)]
    faults = Counter(fault for _, faults in found for fault in faults)
    print(f"{sum(turns for turns, _ in found)} Turns, {faults.total()} faults")
    for fault, count in faults.most_common():
        print(f"{count:5} {fault}")
    sys.exit(bool(faults))
