"""The work that a review has done. It is counted and not timed, so that reviews repeat.

The costs are in rough milliseconds, and were fitted to the timed reviews of varied battles.
"""

from ggg_tui.gm.bot import Choice
from ggg_tui.gm.veteran import Veteran
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.requests import SeatRequest
from ggg_tui.rules.turn import Turn

ANSWER = 0.25  # To give any answer, and to play it.
ORDER = 0.65  # Besides that, to choose an order.
RANKING = 2.0  # To rank the orders of a Turn, and to score the one that was given.
CHANCE = 0.2  # For each unit, to measure a chance and the luck that led to it.
OPTION = 0.075  # For each foe, to weigh a Power or a mode that is on offer before an order.
DECLARATION = 1.0  # For each foe, to plan an order for the next Turn.
RULE_SET_FACTOR = 1.6  # On choosing an order, since optional rules add dials to every attack.
MOST_FOES = 8  # More make an order hardly any slower.


class Work:
    """The cost of a review so far. Each answer of `veteran` adds to it."""

    def __init__(self) -> None:
        self.spent = 0.0
        self.veteran = _CountedVeteran(self)

    def spend_on_answers(self, count: int = 1) -> None:
        self.spent += ANSWER * count

    def spend_on_chance(self, battle: Battle) -> None:
        self.spent += CHANCE * len(battle.present)

    def spend_on_ranking(self, turn: Turn) -> None:
        self.spent += RANKING * _factor(turn.battle)

    def spend_on_order(self, request: Turn | Declaration) -> None:
        side = request.unit.side
        foes = sum(unit.fighting and unit.side is not side for unit in request.battle.present)
        each = OPTION * len(request.offers) if isinstance(request, Turn) else DECLARATION
        self.spent += (ORDER + each * min(MOST_FOES, foes)) * _factor(request.battle)


def _factor(battle: Battle) -> float:
    return RULE_SET_FACTOR if battle.setup.rules else 1


class _CountedVeteran(Veteran):
    def __init__(self, work: Work) -> None:
        self._work = work

    def decide(self, request: SeatRequest, view: Battle, seed: int) -> Choice:
        self._work.spend_on_answers()
        if isinstance(request, Turn | Declaration):
            self._work.spend_on_order(request)
        return super().decide(request, view, seed)
