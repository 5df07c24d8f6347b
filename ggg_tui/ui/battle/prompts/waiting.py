"""A Turn that waits for a person. Nothing changes meanwhile, so no order is judged twice."""

from __future__ import annotations

from attrs import define, field

from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.orders import Order
from ggg_tui.rules.turn import Turn


@define
class WaitingTurn(Turn):
    _judged: dict[Order, Plan | str] = field(factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, turn: Turn) -> WaitingTurn:
        return cls(turn.seat, turn.battle, turn.unit, turn.grant, checkpoint=turn.checkpoint)

    def judge(self, order: Order) -> Plan | str:
        if order not in self._judged:
            self._judged[order] = super().judge(order)
        return self._judged[order]
