"""The three generations, their Heat, and what every System has in common."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.blows import Blow, Volley
from ggg_tui.rules.damage import harm, pay
from ggg_tui.rules.events import Told
from ggg_tui.rules.hooks import Ability, Condition, Trigger
from ggg_tui.rules.movement import Route
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Body, Unit
from ggg_tui.variants.statuses import SystemsJammed, set_shields, shields

HEAT, OVERHEATED, SYSTEMS = "Heat", "Overheated", "System"
_MOVED = "Clad:moved"
Hits = Sequence[tuple[Unit, int]]


class Clad(Ability):
    most_heat = 0

    def moved(self, battle: Battle, unit: Unit, route: Route) -> None:
        unit.uses = {**unit.uses, _MOVED: battle.state.round}


def rounds_still(battle: Battle, unit: Unit) -> int:
    """0 in a Round in which it has Moved."""
    return battle.state.round - unit.used(_MOVED)


class AlloyClad(Clad, name="Alloy-Clad"):
    def actions(self) -> Iterator[Action]:
        yield Vent()

    def status(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if unit.fate is None and unit.body is Body.MECHA:
            label = OVERHEATED if is_overheated(battle, unit) else HEAT
            yield f"{label} {heat(unit)}/{most_heat(battle, unit)}"


class CarbonClad(AlloyClad, name="Carbon-Clad"):
    shields: int

    def turn_begins(self, battle: Battle, unit: Unit) -> None:
        set_shields(battle, unit, max(self.shields, shields(unit)))


class XenoClad(Clad, name="Xeno-Clad"):
    pass


def heat(unit: Unit) -> int:
    return unit.used(HEAT)


def most_heat(battle: Battle, unit: Unit) -> int:
    held = battle.kit(unit).abilities
    return sum(each.most_heat for each in held if isinstance(each, Clad | System))


def is_overheated(battle: Battle, unit: Unit) -> bool:
    return 0 < most_heat(battle, unit) <= heat(unit)


def is_jammed(unit: Unit) -> bool:
    return unit.effect(SystemsJammed.name) is not None


def cool(battle: Battle, unit: Unit, amount: int, cause: str) -> None:
    if amount := min(amount, heat(unit)):
        unit.count(HEAT, -amount)
        battle.emit(Told(unit.id, f"-{amount} {HEAT}: {cause}"))


class Vent(Action):
    name = "Vent"
    supportive = True

    def refusal(self, battle: Battle, unit: Unit) -> str | None:
        return None if heat(unit) else f"no {HEAT}"

    def perform(self, plan: Plan) -> None:
        amount = plan.battle.armoury.entries[self.name].number("heat")
        cool(plan.battle, plan.unit, amount, self.name)


class System(Ability):
    """One use a Turn, with no roll. Its price is its `heat` or its `threshold`."""

    heat = threshold = most_heat = 0
    purpose = Purpose.OFFENCE

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        """Each way that it could be used now, made with `use` or `strike`."""
        yield from ()

    def idle(self, battle: Battle, unit: Unit) -> str:
        """Why there is no way to use it."""
        return "nobody in Range"

    def on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if unit.body is Body.MECHA and type(self).uses is not System.uses:
            found = list(self.uses(battle, unit))
            yield from found or [
                self.use(battle, unit, lambda: None, barred=self.idle(battle, unit))
            ]

    def use(
        self,
        battle: Battle,
        unit: Unit,
        act: Callable[[], Trigger],
        detail: str = "",
        barred: str | None = None,
    ) -> Option:
        def activate() -> Flow[None]:
            unit.count(HEAT, self.heat)
            yield from pay(battle, unit, self.threshold, self.name)
            yield from run([act()] if unit.fate is None else ())

        toll = f"{self.heat} {HEAT}" * bool(self.heat)
        return Option(
            *(unit, self.name, self.purpose, activate, detail),
            once=f"{SYSTEMS}:{battle.state.round}",
            barred=self._unaffordable(battle, unit) or barred,
            toll=toll or f"{self.threshold} Threshold" * bool(self.threshold),
        )

    def _unaffordable(self, battle: Battle, unit: Unit) -> str | None:
        if is_jammed(unit):
            return SystemsJammed.name
        if self.heat and heat(unit) + self.heat > most_heat(battle, unit):
            return OVERHEATED if is_overheated(battle, unit) else f"too much {HEAT}"
        return "too badly hurt" if self.threshold >= unit.left else None

    def strike(
        self,
        battle: Battle,
        unit: Unit,
        hits: Hits,
        detail: str = "",
        then: Callable[[], Trigger] = lambda: None,
    ) -> Option:
        def act() -> Flow[None]:
            yield from deal(battle, unit, hits, self.name)
            yield from run([then()])

        option = self.use(battle, unit, act, detail)
        option.outlook = partial(outlook_of, battle, hits)
        return option


class Primer(System):
    """It puts the Condition of its own name on its user."""

    def idle(self, battle: Battle, unit: Unit) -> str:
        return "already in force"

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if not unit.effect(self.name):
            yield self.use(battle, unit, partial(unit.gain, battle.for_turns(unit, self.name, 1)))


class NextAttack(Condition):
    def fired(self, volley: Volley) -> None:
        self.spend(volley.attacker)


def deal(battle: Battle, source: Unit, hits: Hits, cause: str) -> Flow[None]:
    for target, amount in hits:
        yield from harm(battle, target, amount, cause, source)


def outlook_of(battle: Battle, hits: Hits) -> Outlook:
    return {u.id: certain(Blow(battle, u, amount, "", None).damage) for u, amount in hits}
