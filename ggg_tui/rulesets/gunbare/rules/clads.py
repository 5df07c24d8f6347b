"""The three Clads, their Heat, and the Vent Action."""

from collections.abc import Iterator

from ggg_tui.abilities.statuses import set_shields, shields
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.counts import Count
from ggg_tui.rules.events import Told
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import Route
from ggg_tui.rules.state import Body, Unit

HEAT, OVERHEATED = "Heat", "Overheated"
HEAT_GAUGE = Count(HEAT)
_LAST_MOVED = Count("Clad", "moved")  # The Round.


class HoldsHeat(Ability):
    """A Clad or a System, either of which can raise the Heat that its unit holds."""

    most_heat = 0  # What it adds to the Heat that its unit can hold.


class Clad(HoldsHeat):
    def on_move(self, battle: Battle, unit: Unit, route: Route) -> None:
        _LAST_MOVED.set(unit, battle.state.round)


def rounds_since_move(battle: Battle, unit: Unit) -> int:
    """The Rounds since the unit last Moved: 0 if it has Moved in this one."""
    return battle.state.round - _LAST_MOVED.get(unit)


class AlloyClad(Clad, name="Alloy-Clad"):
    def added_actions(self) -> Iterator[Action]:
        yield Vent()

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if unit.fate is None and unit.body is Body.MECHA:
            label = OVERHEATED if is_overheated(battle, unit) else HEAT
            yield f"{label} {heat(unit)}/{most_heat(battle, unit)}"


class CarbonClad(AlloyClad, name="Carbon-Clad"):
    shields: int

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        set_shields(battle, unit, max(self.shields, shields(unit)))


class XenoClad(Clad, name="Xeno-Clad"):
    pass


def heat(unit: Unit) -> int:
    return HEAT_GAUGE.get(unit)


def most_heat(battle: Battle, unit: Unit) -> int:
    """The Heat at which the unit is Overheated. It is 0 for a unit that has no Heat."""
    held = battle.kit(unit).abilities
    return sum(each.most_heat for each in held if isinstance(each, HoldsHeat))


def is_overheated(battle: Battle, unit: Unit) -> bool:
    return 0 < most_heat(battle, unit) <= heat(unit)


def cool(battle: Battle, unit: Unit, amount: int, cause: str) -> None:
    """Remove up to `amount` Heat, and log it."""
    if amount := min(amount, heat(unit)):
        HEAT_GAUGE.add(unit, -amount)
        battle.emit(Told(unit.id, f"-{amount} {HEAT}: {cause}"))


class Vent(Action):
    name = "Vent"
    supportive = True

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return None if heat(unit) else f"no {HEAT}"

    def foresee(self, plan: Plan) -> Iterator[Consequence]:
        amount = min(heat(plan.unit), plan.battle.rulebook.number(self.name, "heat"))
        yield SideEffect(plan.unit.id, self.name, f"loses {amount} {HEAT}")

    def perform(self, plan: Plan) -> None:
        amount = plan.battle.rulebook.number(self.name, "heat")
        cool(plan.battle, plan.unit, amount, self.name)
