"""The Systems of the Carbon-Clad."""

from collections.abc import Iterator
from copy import copy
from functools import partial

from attrs import evolve

from ggg_tui.abilities.choices import choose
from ggg_tui.abilities.spreading import foes_within
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit
from ggg_tui.rulesets.gunbare.rules.bands import BANDS, CLOSE, CLOSE_OR_MID, MID, MID_OR_FAR
from ggg_tui.rulesets.gunbare.rules.clads import (
    HEAT,
    HEAT_GAUGE,
    cool,
    heat,
    most_heat,
    rounds_since_move,
)
from ggg_tui.rulesets.gunbare.rules.hits import deal, outlook_of
from ggg_tui.rulesets.gunbare.rules.systems import System, is_jammed


class MantraCooling(System, name="Mantra Cooling"):
    cooling: int

    def on_turn_end(self, battle: Battle, unit: Unit) -> None:
        if rounds_since_move(battle, unit) and not is_jammed(unit):
            cool(battle, unit, self.cooling, self.name)


class AsanaVents(System, name="Asana Vents"):
    purpose = Purpose.TACTIC

    def why_unusable(self, battle: Battle, unit: Unit) -> str:
        return f"no {HEAT}"

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if heat(unit):
            yield self.option(battle, unit, partial(cool, battle, unit, heat(unit), self.name))


class PinakaCannon(System, name="Pinaka Cannon"):
    damage: int
    splash: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for foe in foes_within(battle, unit, CLOSE_OR_MID):
            near = (each for each in foes_within(battle, unit, CLOSE, foe.zone) if each is not foe)
            hits = [(foe, self.damage), *((each, self.splash) for each in near)]
            yield self.damage_option(battle, unit, hits, foe)


class GandivaRay(System, name="Gandiva Ray"):
    damage: int
    steadied: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        steady = self.times_used.get(unit) and rounds_since_move(battle, unit) > 1
        firsts = (foe for band in BANDS for foe in foes_within(battle, unit, band)[:1])
        if hits := [(foe, self.steadied if steady else self.damage) for foe in firsts]:
            yield self.damage_option(battle, unit, hits, then=partial(self.times_used.add, unit))


class VariableHeatSystem(System):
    """A System whose user chooses how much Heat to spend. Its `heat` is the minimum."""

    damage: int  # For each point.

    def heat_left(self, battle: Battle, unit: Unit) -> int:
        return most_heat(battle, unit) - heat(unit)

    def spend_heat(self, battle: Battle, unit: Unit, target: Unit | None = None) -> Flow[int]:
        """Ask how much Heat to spend in all, add what is not yet paid, and return the total."""
        amounts = range(self.heat_left(battle, unit) + self.heat, 0, -1)
        choices = {str(n): f"{n} {HEAT} for {n * self.damage} Damage" for n in amounts}
        amount = int((yield from choose(self.name, unit, choices, target)))
        HEAT_GAUGE.add(unit, amount - self.heat)
        return amount

    def with_heat_cost(self, battle: Battle, unit: Unit, option: Option) -> Option:
        option.other_price = f"up to {max(1, self.heat_left(battle, unit))} {HEAT}"
        return option


class AstraBlaster(VariableHeatSystem, name="Astra Blaster"):
    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def fire(foe: Unit) -> Flow[None]:
            amount = yield from self.spend_heat(battle, unit, foe)
            yield from deal(battle, unit, [(foe, amount * self.damage)], self.name)

        for foe in foes_within(battle, unit, MID):
            option = self.option(battle, unit, partial(fire, foe), foe)
            most = [(foe, self.heat_left(battle, unit) * self.damage)]
            option.outlook = partial(outlook_of, battle, most)
            yield self.with_heat_cost(battle, unit, option)


class Forged(Condition, name="Forged"):
    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        yield f"Javelin of {self.effect.amount}"


class PralayaJavelin(VariableHeatSystem, name="Pralaya Javelin"):
    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def forge() -> Flow[None]:
            amount = (yield from self.spend_heat(battle, unit)) * self.damage
            battle.add_effect(unit, evolve(battle.for_turns(unit, Forged.name, 1), amount=amount))

        javelin = unit.effect(Forged.name)
        if javelin is None:
            option = self.with_heat_cost(battle, unit, self.option(battle, unit, forge, "forge"))
            yield evolve(option, purpose=Purpose.TACTIC)
            return
        paid = copy(self)
        paid.heat = 0
        for foe in foes_within(battle, unit, MID_OR_FAR):
            hurl = partial(unit.lose, javelin)
            yield paid.damage_option(battle, unit, [(foe, javelin.amount)], foe, hurl)


class IndraChakra(System, name="Indra Chakra Defense System"):
    damage: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if foes := foes_within(battle, unit, CLOSE):
            yield self.damage_option(battle, unit, [(foe, self.damage) for foe in foes])


class LaserKhanda(System, name="Laser Khanda"):
    damage: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for foe in foes_within(battle, unit, CLOSE):
            yield self.damage_option(battle, unit, [(foe, self.damage)], foe)
