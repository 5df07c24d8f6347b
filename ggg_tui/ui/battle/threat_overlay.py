"""Marks each Zone with the number of enemies that could attack a unit there."""

from __future__ import annotations

from ggg_tui.abilities.charging import Charged
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.rules.threats import threats
from ggg_tui.ui.battle.board_view import BoardView, Mark


class ThreatOverlay:
    def __init__(self) -> None:
        self.on = False
        self._known: dict[str, dict[Zone, list[str]]] = {}

    def toggle(self) -> None:
        self.on = not self.on

    def forget(self) -> None:
        """The battle has moved on."""
        self._known.clear()

    def draw(self, view: BoardView, seat: str) -> None:
        battle = view.battle
        ours = [unit for unit in battle.present if unit.seat == seat]
        if not self.on or not ours:
            _telegraph(view, ours)
            return
        unit = next((u for u in ours if u.id in (view.actor, view.subject)), ours[0])
        if unit.id not in self._known:
            self._known[unit.id] = threats(battle, unit)
        for zone, foes in self._known[unit.id].items():
            view.marks[zone], view.labels[zone] = Mark.THREAT, f"!{len(foes)}"
        unseen = ", or more: some are unseen" * any(u.sheet.unseen for u in battle.enemies(unit))
        view.banner = f"!N: that many enemies could attack {unit.id} there{unseen}"


def _telegraph(view: BoardView, ours: list[Unit]) -> None:
    """An enemy's charged shot is announced without being asked for, with all that it can reach."""
    battle = view.battle
    for foe in battle.enemies(ours[0]) if ours else ():
        charge = foe.effect(Charged.name)
        if charge and (gear := battle.kit(foe).weapons.get(charge.subject)):
            order = Order(ATTACK, weapon=gear.name, target=ours[0].id)
            reach = Use(battle, foe, gear, order, Stance.HELD).reach.most
            view.marks = (
                dict.fromkeys(battle.field.around(foe.zone, reach), Mark.THREAT) | view.marks
            )
            view.banner = f"{foe.name} has charged {gear.name}: Range {reach} on its next Turn"
