"""Marks each Zone with the number of enemies that could attack a unit there."""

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
        self._by_unit: dict[str, dict[Zone, list[str]]] = {}

    def toggle(self) -> None:
        self.on = not self.on

    def clear(self) -> None:
        """Forget the threats that were worked out, because the battle has moved on."""
        self._by_unit.clear()

    def draw(self, view: BoardView, seat: str) -> None:
        battle = view.battle
        ours = [unit for unit in battle.present if unit.seat == seat]
        if not self.on or not ours:
            _mark_charged_shots(view, ours)
            return
        unit = next((u for u in ours if u.id in (view.actor, view.subject)), ours[0])
        if unit.id not in self._by_unit:
            self._by_unit[unit.id] = threats(battle, unit)
        for zone, foes in self._by_unit[unit.id].items():
            view.marks[zone], view.labels[zone] = Mark.THREAT, f"!{len(foes)}"
        view.banner = f"!N: that many enemies could attack {unit.id} there"
        if any(foe.sheet.unseen for foe in battle.enemies(unit)):
            view.banner += ", or more: some are unseen"


def _mark_charged_shots(view: BoardView, ours: list[Unit]) -> None:
    """Mark all that an enemy's charged Weapon can reach. This shows while the overlay is off."""
    battle = view.battle
    for foe in battle.enemies(ours[0]) if ours else ():
        charge = foe.effect(Charged.name)
        if charge and (gear := battle.kit(foe).weapons.get(charge.subject)):
            order = Order(ATTACK, weapon=gear.name, target=ours[0].id)
            reach = Use(battle, foe, gear, order, Stance.HELD).reach.most
            for zone in battle.field.around(foe.zone, reach):
                view.marks.setdefault(zone, Mark.THREAT)
            view.banner = f"{foe.name} has charged {gear.name}: Range {reach} on its next Turn"
