"""Weapons that take an Action to charge, and cost the Action after they fire (pp. 77, 120)."""

from collections.abc import Iterable, Iterator, Sequence

from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.actions.offensive import OffensiveAction
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Committed
from ggg_tui.rules.consequence_kinds import NEXT_ACTION, Consequence, Cost, SideEffect
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.orders import Dial
from ggg_tui.rules.state import Effect, Unit, Until
from ggg_tui.rules.targeting import Use

CHARGE = "Charge"


class Charged(Condition, name="Charged"):
    personal = True

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        return self.effect.subject not in battle.kit(unit).weapons


class Charging(Ability):
    """A Weapon that fires only after a Charge Action."""

    def _charge(self, unit: Unit) -> Effect | None:
        held = (e for e in unit.effects if (e.name, e.subject) == (Charged.name, self.gear.name))
        return next(held, None)

    def added_actions(self) -> Iterator[Action]:
        yield Charge()

    def why_not_attack(self, use: Use) -> str | None:
        if use.order.action == CHARGE:
            return "already charged" if self._charge(use.unit) else None
        return None if self._charge(use.unit) else "Charge it first"

    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> None:
        if charge := self._charge(use.unit):
            use.unit.lose(charge)
        use.battle.add_effect(use.unit, Effect(Committed.name, Until.ACTED))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield Cost(use.unit.id, self.name, NEXT_ACTION)


class Charge(OffensiveAction):
    """The Action that charges a Weapon. Its target limits the Move, but not the later shot."""

    name = CHARGE
    rolls_accuracy = False
    prepares = True

    def dials(self, plan: Plan) -> Iterable[Dial]:
        return ()

    def check(self, plan: Plan) -> str | None:
        if reason := self.why_malformed(plan):
            return reason
        if not any(isinstance(ability, Charging) for ability in plan.use.weapon_kit.abilities):
            return "it needs no charge"
        return "needs a unit as its target" if plan.order.zone else plan.use.forbidden()

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        yield SideEffect(plan.unit.id, self.name, f"{plan.order.weapon} is {Charged.name}")

    def perform(self, plan: Plan) -> None:
        plan.battle.reveal(plan.unit, plan.order.weapon)
        plan.battle.add_effect(plan.unit, Effect(Charged.name, subject=plan.order.weapon))
