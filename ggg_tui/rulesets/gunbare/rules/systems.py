"""The base classes of the Clads' Systems."""

from collections.abc import Callable, Iterator
from functools import partial

from ggg_tui.abilities.statuses import SystemsJammed
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.consequence_kinds import THRESHOLD, Cost
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.damage import pay_threshold
from ggg_tui.rules.hooks import Condition, Trigger
from ggg_tui.rules.options import Option, Purpose, Subject
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.rulebook import overrides
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rulesets.gunbare.rules.clads import (
    HEAT,
    HEAT_GAUGE,
    OVERHEATED,
    HoldsHeat,
    heat,
    is_overheated,
    most_heat,
)
from ggg_tui.rulesets.gunbare.rules.hits import Hits, deal, outlook_of

_SYSTEMS_USED = Counts[int]("System")  # By Round.


def is_jammed(unit: Unit) -> bool:
    return unit.effect(SystemsJammed.name) is not None


class System(HoldsHeat):
    """A System. A unit uses one a Turn, with no roll, and pays its `heat` or `threshold`."""

    heat = threshold = 0
    purpose = Purpose.OFFENSE

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        """Each way to use it now, made with `option` or `damage_option`."""
        yield from ()

    def why_unusable(self, battle: Battle, unit: Unit) -> str:
        """The reason shown when it has no options."""
        return "nobody in Range"

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if unit.body is Body.MECHA and overrides(type(self), System.options):
            found = list(self.options(battle, unit))
            yield from found or [
                self.option(battle, unit, lambda: None, barred=self.why_unusable(battle, unit))
            ]

    def option(
        self,
        battle: Battle,
        unit: Unit,
        act: Callable[[], Trigger],
        subject: Subject = "",
        barred: str | None = None,
    ) -> Option:
        """An option that pays the System's price and then calls `act`."""

        def activate() -> Flow[None]:
            HEAT_GAUGE.add(unit, self.heat)
            yield from pay_threshold(battle, unit, self.threshold, self.name)
            yield from run([act()] if unit.fate is None else ())

        toll = f"{self.threshold} Threshold" if self.threshold else ""
        return Option(
            unit,
            self.name,
            self.purpose,
            activate,
            subject,
            once=_SYSTEMS_USED.of(battle.state.round),
            barred=self._why_unaffordable(battle, unit) or barred,
            other_price=f"{self.heat} {HEAT}" if self.heat else toll,
            foresee=lambda: [
                Cost(unit.id, self.name, HEAT, self.heat),
                Cost(unit.id, self.name, THRESHOLD, self.threshold),
            ],
        )

    def _why_unaffordable(self, battle: Battle, unit: Unit) -> str | None:
        if is_jammed(unit):
            return SystemsJammed.name
        if self.heat and heat(unit) + self.heat > most_heat(battle, unit):
            return OVERHEATED if is_overheated(battle, unit) else f"too much {HEAT}"
        return "too badly hurt" if self.threshold >= unit.left else None

    def damage_option(
        self,
        battle: Battle,
        unit: Unit,
        hits: Hits,
        subject: Subject = "",
        then: Callable[[], Trigger] = lambda: None,
    ) -> Option:
        """An option that pays the System's price, deals `hits` and then calls `then`."""

        def act() -> Flow[None]:
            yield from deal(battle, unit, hits, self.name)
            yield from run([then()])

        option = self.option(battle, unit, act, subject)
        option.outlook = partial(outlook_of, battle, hits)
        return option


class SelfBuffSystem(System):
    """A System that gives its user the Condition of the same name."""

    def why_unusable(self, battle: Battle, unit: Unit) -> str:
        return "already in force"

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if not unit.effect(self.name):
            effect = battle.for_turns(unit, self.name, 1)
            yield self.option(battle, unit, partial(unit.gain, effect))


class NextAttackEffect(Condition):
    """A Condition that ends with its holder's next attack, and stays with the mecha."""

    def on_attack_end(self, volley: Volley) -> None:
        self.spend(volley.attacker)
