"""The work that a review has done. It is counted and not timed, so that reviews repeat."""

from ggg_tui.gm.chance.orders import Rollout
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Acted, Declared

SMALL_ANSWER = 0.2  # A reaction, a Pick or a replayed Action, as a share of an order.
OPTIONAL_RULES = 1.6  # Factor on an order in a battle that has any.
MOST_UNITS = 16  # More make an order hardly any slower.


class Work:
    """A count of the veteran's orders. One in a battle of eight units counts as 1."""

    def __init__(self) -> None:
        self.spent = 0.0

    def spend(self, battle: Battle, orders: float = 1) -> None:
        size = (4 + min(MOST_UNITS, len(battle.present))) / 12
        self.spent += orders * size * (OPTIONAL_RULES if battle.setup.rules else 1)

    def spend_on(self, rollout: Rollout) -> None:
        orders = sum(isinstance(event, Acted | Declared) for event in rollout.events)
        self.spend(rollout.battle, max(1, orders))
