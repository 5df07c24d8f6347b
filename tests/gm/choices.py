"""Asking the AI what it would do in a Skirmish."""

from attrs import evolve

from ggg_tui.gm import LEVELS
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import Order
from ggg_tui.rules.requests import Dice
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.views import view
from tests.skirmish import order


def sturdy(sheet):
    """With everything in its Core, where no Maim can reach."""
    return evolve(sheet, gear=tuple(evolve(gear, area=Area.CORE) for gear in sheet.gear))


def decision(s, level="veteran", seed=0):
    asked = s.referee.decision
    made = LEVELS[level].decide(asked, view(s.battle, s.battle.setup.side_of(asked.seat)), seed)
    assert asked.why_not(made.answer) is None
    return made


def choice(s, level="veteran"):
    return decision(s, level).answer


def next_order(s, die=6):
    """The order that the veteran comes to, after any options that it takes first."""
    while True:
        request = s.referee.request
        answer = (die,) * request.count if isinstance(request, Dice) else choice(s)
        if isinstance(answer, Order):
            return answer
        s.referee.answer(answer)


def ends_in(s):
    """Where the unit whose Turn it is means to end it."""
    return next_order(s).to or s.turn.unit.zone


def range_from(s, zone):
    return ends_in(s).distance(Zone.parse(zone))


def shot_at(s, die, weapon="Gun", target="x"):
    """Attack, and stop at the first thing that anyone is asked."""
    s.referee.answer(order("Attack", weapon, target))
    s.referee.answer((die,) * s.referee.request.count)
    return s
