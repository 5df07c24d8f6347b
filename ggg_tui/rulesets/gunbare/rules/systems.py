"""What every System has in common."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from ggg_tui.abilities.statuses import SystemsJammed
from ggg_tui.rules.armoury import overrides
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.damage import pay
from ggg_tui.rules.hooks import Condition, Trigger
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rulesets.gunbare.rules.clads import (
    HEAT,
    OVERHEATED,
    HeatSink,
    heat,
    is_overheated,
    most_heat,
)
from ggg_tui.rulesets.gunbare.rules.hits import Hits, deal, outlook_of

SYSTEMS = "System"


def is_jammed(unit: Unit) -> bool:
    return unit.effect(SystemsJammed.name) is not None


class System(HeatSink):
    """One use a Turn, with no roll. Its price is its `heat` or its `threshold`."""

    heat = threshold = 0
    purpose = Purpose.OFFENCE

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        """Each way that it could be used now, made with `use` or `strike`."""
        yield from ()

    def idle(self, battle: Battle, unit: Unit) -> str:
        """Why there is no way to use it."""
        return "nobody in Range"

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if unit.body is Body.MECHA and overrides(type(self), System.uses):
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

        toll = f"{self.threshold} Threshold" if self.threshold else ""
        return Option(
            *(unit, self.name, self.purpose, activate, detail),
            once=battle.this_round(SYSTEMS),
            barred=self._unaffordable(battle, unit) or barred,
            toll=f"{self.heat} {HEAT}" if self.heat else toll,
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


class Primed(Condition):
    """It ends with the next attack. Unlike a Power's, it stays with the body."""

    def on_attack_end(self, volley: Volley) -> None:
        self.spend(volley.attacker)
