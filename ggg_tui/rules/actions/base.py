"""What every Action has: when it is allowed, how far it Moves, and what it does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ggg_tui.common.classes import define
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability, Trigger
from ggg_tui.rules.movement import Pace, Route, pace_of
from ggg_tui.rules.odds import Spread, systems_results
from ggg_tui.rules.orders import Dial, Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rules.targeting import Stance, Use

_WITH_A_RUSH = Pace(rush=1)


@define(eq=False)
class Plan:
    """An order as it stands after its Move. Until it is carried out, `unit` may be a copy."""

    battle: Battle
    action: Action
    order: Order
    unit: Unit
    route: Route
    stance: Stance
    _use: Use | None = None
    systems: int | None = None  # In place of the unit's own, for its Test.
    granted_by: str = ""  # The cause of an Action outside the usual place in a Turn.
    volley: Volley | None = None  # Once it has fired.
    meanwhile: Callable[[], Flow[None]] | None = None  # Another unit's Action, at the same time.

    @property
    def use(self) -> Use:
        """The Weapon of an Offensive Action."""
        if self._use is None:
            gear = self.battle.kit(self.unit).weapons[self.order.weapon]
            move_energy = self.route.energy
            self._use = Use(self.battle, self.unit, gear, self.order, self.stance, move_energy)
        return self._use

    def made_by(self, unit: Unit) -> Plan:
        """The same plan for another copy of its unit, with its Weapon worked out afresh."""
        plan = Plan(self.battle, self.action, self.order, unit, self.route, self.stance)
        plan.systems, plan.granted_by = self.systems, self.granted_by
        return plan

    @property
    def systems_results(self) -> Spread:
        """The distribution of its Systems Test's result."""
        systems = self.battle.systems(self.unit) if self.systems is None else self.systems
        return systems_results(systems)


class Action:
    """A kind of Action. Subclasses set the attributes and override the methods that they need."""

    name: str
    gear: Gear | None = None  # The gear whose label is its name.
    offensive = False
    rolls_accuracy = False
    supportive = False
    hostile = False  # It does something to an enemy, though it is no Offensive Action.
    genre = 0  # The Genre Points that it costs.
    open_to_cores = False
    open_to_crew = False  # Someone aboard who is not at the controls may take it.
    only_a_move = False  # A crew member who may not Move may still Move with this.
    prepares = False  # Its Weapon cannot fire without it.
    # It is only the promise of an Action, so what lasts "until your next Action" goes on.
    postpones = False
    withdraws = False  # It takes the unit, or its partners, out of the reach of any attack.

    @property
    def entry(self) -> str:
        """The name of its rules entry or its gear. `name` may hold a choice as well."""
        return self.gear.name if self.gear else self.name

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        """Why the unit cannot take this Action at all."""
        return None

    def pace(self, battle: Battle, unit: Unit) -> Pace:
        return pace_of(battle, unit, _WITH_A_RUSH)

    def drafts(self, battle: Battle, unit: Unit) -> Iterable[Order]:
        """The distinct orders for this Action, with no Move yet. Some may be illegal."""
        return [Order(self.name)]

    def drafts_against(self, battle: Battle, unit: Unit, target: str) -> Iterable[Order]:
        return (draft for draft in self.drafts(battle, unit) if draft.target == target)

    def dials(self, plan: Plan) -> Iterable[Dial]:
        return ()

    def dials_to_check(self, plan: Plan) -> Iterable[Dial]:
        """The `dials`, less any that the order has not set and that are slow to work out."""
        return self.dials(plan)

    def why_not_route(self, plan: Plan) -> str | None:
        """Why this Move does not go with this order. Asked only before the Move."""
        return None

    def check(self, plan: Plan) -> str | None:
        """Why the order cannot be carried out from where its Move ends."""
        return None

    def foresee(self, plan: Plan) -> Iterable[Consequence]:
        """What a legal order costs or does, besides its Move, its attack and its Genre Points."""
        return ()

    def foresee_results(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterable[Consequence]:
        """What a legal order does that depends on how its attack turns out."""
        return ()

    def remarks(self, plan: Plan) -> Iterable[str]:
        """Words on the order that its consequences do not hold, such as the Test that it rolls."""
        return ()

    def perform(self, plan: Plan) -> Trigger:
        return None


def own_actions(battle: Battle, unit: Unit) -> list[Action]:
    """The Actions that the unit's abilities give it, beyond the eleven."""
    abilities = battle.kit(unit)[Ability.added_actions]
    return [action for ability in abilities for action in ability.added_actions()]
