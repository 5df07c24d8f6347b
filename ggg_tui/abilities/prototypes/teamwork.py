"""The Prototypes of the Teamwork line."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.prototypes.triggers import (
    AfterAttack,
    AfterLosingLevel,
    AtTurnEnd,
    TriggeredEffect,
    raising_shields,
)
from ggg_tui.abilities.statuses import Exposed
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.conditions import Assisted
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.orders import ASSIST
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.strikes import Strike


def assists(attack: Attack) -> int:
    """How many Assists the attacker has been given against this target."""
    given = (each for each in attack.attacker.effects if each.name == Assisted.name)
    return len([each for each in given if each.other == attack.target.id])


def assisting_all(attack: Attack) -> Iterator[TriggeredEffect]:
    """An Assist against the target for each of the attacker's squadmates, but one that it names."""
    given = for_a_round(Assisted.name, attack.attacker, other=attack.target.id)
    for ally in attack.battle.squadmates(attack.attacker):
        if ally.id != attack.use.order.dial(ALLY):
            yield TriggeredEffect(ally, condition=given)


def assisted_next_turn(battle: Battle, unit: Unit, foe: Unit) -> TriggeredEffect:
    """An Assist against a foe that lasts through the unit's own next Turn."""
    return TriggeredEffect(
        unit, condition=evolve(battle.for_turns(unit, Assisted.name, 1), other=foe.id)
    )


class SquadLink(Ability, name="Squad Link"):
    favours = ASSIST, 0

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.order.action == ASSIST:
            yield self.gives(Stat.ADVANTAGE)


class OpenChannel(AfterAttack, name="Open Channel"):
    favours = ASSIST, 0

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        if attack.use.order.action == ASSIST:
            yield from assisting_all(attack)
            yield assisted_next_turn(attack.battle, attack.attacker, attack.target)


class CrossfireComputer(Ability, name="Crossfire Computer"):
    situational = True
    attacked = Counts[Unit]()  # Since the holder's Turn began.
    penetration: int

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        self.attacked.clear(unit)

    def on_strike_resolved(self, strike: Strike) -> None:
        self.attacked.of(strike.intended).set(strike.attacker, 1)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        attacked = self.attacked.of(attack.target)
        if attack.hostile and any(map(attacked.get, attack.battle.squadmates(attack.attacker))):
            yield self.gives(Stat.PENETRATION, self.penetration)


class PhalanxField(AtTurnEnd, name="Phalanx Field"):
    range: int
    shields: int

    def _effects(self, battle: Battle, unit: Unit) -> Iterator[TriggeredEffect]:
        if any(each.zone.distance(unit.zone) <= self.range for each in battle.squadmates(unit)):
            yield raising_shields(unit, self.shields)


class UmbilicalCable(AfterAttack, name="Umbilical Cable"):
    favours = ASSIST, 0
    threshold: int
    energy: int

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        if attack.use.order.action == ASSIST:
            ally = attack.battle[attack.use.order.dial(ALLY)]
            yield TriggeredEffect(ally, threshold=self.threshold, energy=self.energy)


class AvengerCircuit(AfterLosingLevel, name="Avenger Circuit"):
    def _effects(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(foe, condition=Effect(Exposed.name))
        yield from (assisted_next_turn(battle, ally, foe) for ally in battle.squadmates(unit))


class HammerAndAnvil(Ability, name="Hammer and Anvil"):
    situational = True
    favours = ASSIST, 1
    penetration: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.hostile and (assists(attack) or attack.target.effect(Exposed.name)):
            yield self.gives(Stat.PENETRATION, self.penetration)
