"""The work that a review has done. It is counted and not timed, so that reviews repeat."""

from ggg_tui.gm.chance.orders import Rollout
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Acted, Declared

SMALL_ANSWER = 0.2  # A reaction, a Pick or a replayed Action, as a share of an order.


class Work:
    """A count of the veteran's orders. One in a battle of eight units counts as 1."""

    def __init__(self) -> None:
        self.spent = 0.0

    def spend(self, battle: Battle, orders: float = 1) -> None:
        self.spent += orders * (6 + min(16, len(battle.present))) / 14

    def spend_on(self, rollout: Rollout) -> None:
        orders = sum(isinstance(event, Acted | Declared) for event in rollout.events)
        self.spend(rollout.battle, max(1, orders))
