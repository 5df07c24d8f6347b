"""The Systems of the Xeno-Clad, which are paid for in Threshold."""

from collections.abc import Iterator, Sequence
from functools import partial

from ggg_tui.abilities.choices import adjacent_allies, choose
from ggg_tui.abilities.spreading import foes_within
from ggg_tui.abilities.statuses import (
    Crippled,
    Exposed,
    Scrambled,
    SystemsJammed,
    inflict,
    set_shields,
    shields,
)
from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, repairs
from ggg_tui.rules.damage import restore
from ggg_tui.rules.forecast import Forecast, damage_dealt
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rules.targeting import Use
from ggg_tui.rulesets.gunbare.rules.bands import CLOSE, CLOSE_OR_MID
from ggg_tui.rulesets.gunbare.rules.systems import (
    NextAttackEffect,
    SelfBuffSystem,
    System,
    is_jammed,
)


class Metabolism(System, name="Metabolism"):
    amount: int

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        if not is_jammed(unit):
            restore(battle, unit, self.name, self.amount)


class Consumption(SelfBuffSystem, name="Consumption"):
    purpose = Purpose.TACTIC


class ConsumptionEffect(NextAttackEffect, name=Consumption.name):
    def on_attack_end(self, volley: Volley) -> None:
        super().on_attack_end(volley)
        eaten = half(sum(blow.lost for strike in volley.strikes for blow in strike.wounds))
        restore(volley.battle, volley.attacker, self.name, eaten)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield repairs(
            use.battle, use.unit, damage_dealt(forecasts).mapped(half), self.name, share=0.5
        )


class ExtrudeFlesh(System, name="Extrude Flesh"):
    purpose = Purpose.DEFENSE

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def extrude(foe: Unit) -> Flow[None]:
            statuses = {each.name: each.name for each in (Scrambled, SystemsJammed, Crippled)}
            inflict(battle, unit, foe, (yield from choose(self.name, unit, statuses, foe)))

        for foe in foes_within(battle, unit, CLOSE_OR_MID):
            yield self.option(battle, unit, partial(extrude, foe), foe)


class FragilityVenom(System, name="Fragility Venom"):
    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for foe in foes_within(battle, unit, CLOSE):
            yield self.option(battle, unit, partial(inflict, battle, unit, foe, Exposed.name), foe)


class UmbilicalTether(System, name="Umbilical Tether"):
    purpose = Purpose.TACTIC

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def bond(ally: Unit) -> None:
            unit.remove_effects(self.name)
            battle.add_effect(unit, Effect(self.name, other=ally.id))

        for ally in adjacent_allies(battle, unit):
            yield self.option(battle, unit, partial(bond, ally), ally)


class Tethered(Condition, name=UmbilicalTether.name):
    def on_threshold_restored(self, battle: Battle, unit: Unit, cause: str, threshold: int) -> None:
        if cause != self.name:  # Two that are tied to each other would mend for ever.
            restore(battle, battle[self.effect.other], self.name, threshold)

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        ally = battle[self.effect.other]
        return not ally.fighting or ally.zone.distance(unit.zone) > CLOSE_OR_MID.most


class Osteoplastic(System, name="Osteoplastic"):
    purpose = Purpose.DEFENSE
    amount: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def spray() -> None:
            for each in (unit, *adjacent_allies(battle, unit)):
                set_shields(battle, each, shields(each) + self.amount)

        yield self.option(battle, unit, spray)


class UncheckedGrowth(SelfBuffSystem, name="Unchecked Growth"):
    pass


class UncheckedGrowthEffect(Condition, name=UncheckedGrowth.name):
    amount: int

    def attribute_boosts(self, battle: Battle, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(Stat.ARMOR, self.amount)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.range <= CLOSE.most:
            yield self.gives(Stat.PENETRATION, self.amount)


class ProjectFruit(System, name="Project Fruit"):
    purpose = Purpose.RECOVERY
    amount: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for ally in (each for each in adjacent_allies(battle, unit) if each.damage):
            feed = partial(restore, battle, ally, self.name, self.amount)
            yield self.option(battle, unit, feed, ally)
