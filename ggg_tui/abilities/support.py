"""Support Upgrades: Actions that help the user or an Ally next to it (p. 68)."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import restore
from ggg_tui.rules.hooks import Ability, Trigger
from ggg_tui.rules.orders import Order
from ggg_tui.rules.state import Unit


class Support(Ability):
    uses: int

    def needless(self, battle: Battle, target: Unit) -> str | None:
        raise NotImplementedError

    def serve(self, battle: Battle, unit: Unit, target: Unit) -> Trigger:
        raise NotImplementedError

    def actions(self) -> Iterator[Action]:
        yield SupportAction(self)


class SupportAction(Action):
    supportive = True

    def __init__(self, upgrade: Support) -> None:
        self.name = upgrade.name
        self.upgrade = upgrade

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return "no uses left" if unit.used(self.name) >= self.upgrade.uses else None

    def drafts(self, battle: Battle, unit: Unit) -> Iterator[Order]:
        for target in (unit, *battle.allies(unit)):
            yield Order(self.name, target=target.id)

    def check(self, plan: Plan) -> str | None:
        battle, unit = plan.battle, plan.unit
        if all(gear.name != self.name for gear in battle.kit(unit).gear):
            return "Maimed"
        targets = {target.id: target for target in (unit, *battle.allies(unit))}
        if (target := targets.get(plan.order.target)) is None:
            return "choose yourself or an Ally"
        if (distance := unit.zone.distance(target.zone)) > 1:
            return f"too far: Range {distance}"
        return self.upgrade.needless(battle, target)

    def perform(self, plan: Plan) -> Trigger:
        plan.unit.count(self.name)
        return self.upgrade.serve(plan.battle, plan.unit, plan.battle[plan.order.target])


class Resupply(Support, name="Resupply"):
    energy: int

    def needless(self, battle: Battle, target: Unit) -> str | None:
        return "Energy is full" if target.energy == target.sheet.attributes.energy else None

    def serve(self, battle: Battle, unit: Unit, target: Unit) -> None:
        restore(battle, target, self.name, energy=self.energy)
