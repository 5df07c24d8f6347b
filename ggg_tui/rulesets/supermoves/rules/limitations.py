"""The limitations that any Supermove may take."""

from collections.abc import Iterator

from ggg_tui.abilities.statuses import Broken
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import DISABLED, THRESHOLD, Consequence, Cost, SideEffect
from ggg_tui.rules.cores import leave
from ggg_tui.rules.damage import pay_threshold
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import LEVELS, MAIMABLE, Sheet
from ggg_tui.rules.state import Effect, Fate, Unit
from ggg_tui.rules.tallies import Tally
from ggg_tui.rulesets.supermoves.rules.moves import Clause, times_led


class EnablerPart(Clause, name="Enabler Part"):
    def why_not(self, battle: Battle, unit: Unit, *, leads: bool) -> str | None:
        working = {gear.name for gear in battle.kit(unit).gear}
        return next((f"needs {n}" for n in self.choices if leads and n not in working), None)


class OneShot(Clause, name="One Shot Limitation"):
    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        yield Tally(self.gear.name)

    def why_not(self, battle: Battle, unit: Unit, *, leads: bool) -> str | None:
        return "spent" if leads and times_led(self.gear).get(unit) else None


class AtFullHp(Clause, name="At Full HP"):
    def why_not(self, battle: Battle, unit: Unit, *, leads: bool) -> str | None:
        return "only while unhurt" if unit.damage else None


class AtZeroHp(Clause, name="At Zero HP"):
    def why_not(self, battle: Battle, unit: Unit, *, leads: bool) -> str | None:
        return "only in the last Level" if unit.level < LEVELS else None


class BreakSelf(Clause, name="Break Self"):
    def after_move(self, battle: Battle, unit: Unit) -> None:
        battle.add_effect(unit, Effect(Broken.name, subject=self.gear.area.title()))

    def consequence(self, unit: Unit) -> Consequence:
        return SideEffect(unit.id, self.name, f"{self.gear.area.title()} Broken", hinders=True)


class SystemCrash(Clause, name="System Crash"):
    def after_move(self, battle: Battle, unit: Unit) -> None:
        for area in MAIMABLE:
            battle.add_effect(unit, Effect(Broken.name, subject=area.title()))

    def consequence(self, unit: Unit) -> Consequence:
        return SideEffect(unit.id, self.name, "every Area Broken", hinders=True)


class Overload(Clause, name="Overload"):
    levels: int

    def after_move(self, battle: Battle, unit: Unit) -> Flow[None]:
        return pay_threshold(battle, unit, self.consequence(unit).amount, self.name)

    def consequence(self, unit: Unit) -> Cost:
        return Cost(unit.id, self.name, THRESHOLD, self.levels * unit.level_size)


class CriticalOverload(Overload, name="Critical Overload"):
    pass


class Exhaustion(Overload, name="Exhaustion Limitation"):
    def consequence(self, unit: Unit) -> Cost:
        return Cost(unit.id, self.name, THRESHOLD, unit.left - 1)


class Ultimate(Clause, name="Ultimate"):
    def after_move(self, battle: Battle, unit: Unit) -> None:
        leave(battle, unit, Fate.DISABLED)

    def consequence(self, unit: Unit) -> Consequence:
        return SideEffect(unit.id, self.name, DISABLED, hinders=True)
