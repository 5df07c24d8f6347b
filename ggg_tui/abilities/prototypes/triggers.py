"""What a Prototype does when it is set off. One record both states that and carries it out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from ggg_tui.abilities.statuses import Shields, inflict, set_shields, shields
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import (
    GAINS_A_POINT,
    Consequence,
    SideEffect,
    direct_harm,
    repairs,
)
from ggg_tui.rules.damage import deal_damage, last_stand, restore
from ggg_tui.rules.events import Told
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Body, Effect, Unit
from ggg_tui.rules.strikes import Blow, Strike, Volley
from ggg_tui.rules.targeting import Use


class TriggeredEffect(NamedTuple):
    """What one unit, of either side, gains or suffers."""

    unit: Unit
    damage: int = 0
    threshold: int = 0
    energy: int = 0
    shields: int = 0
    genre_point: bool = False
    status: str = ""  # One of `statuses.STATUSES`.
    condition: Effect | None = None  # One that is not a status.

    def is_about(self, foe: Unit) -> bool:
        """Whether it comes to nothing once this foe is gone."""
        return self.unit is foe or (self.condition is not None and self.condition.other == foe.id)

    def apply(self, battle: Battle, holder: Unit, cause: str) -> Flow[None]:
        unit = self.unit
        restore(battle, unit, cause, self.threshold, self.energy)
        if self.shields:
            before = shields(unit)
            set_shields(battle, unit, before + self.shields)
            if gained := shields(unit) - before:
                battle.emit(Told(unit.id, f"gains {gained} {Shields.name} through {cause}"))
        if self.genre_point:
            unit.genre += 1
            battle.emit(Told(unit.id, f"{GAINS_A_POINT} through {cause}"))
        if self.status:
            inflict(battle, holder, unit, self.status)
        if self.condition:
            battle.add_effect(unit, self.condition)
        yield from deal_damage(battle, unit, self.damage, cause, holder)

    def foresee(
        self, battle: Battle, holder: Unit, cause: str, chance: float
    ) -> Iterator[Consequence]:
        unit = self.unit

        def amount(number: int) -> Spread:
            return certain(number).with_chance(chance)

        if self.threshold:
            yield repairs(battle, unit, amount(self.threshold), cause)
        if self.energy:  # In full, since the order may spend some first.
            words = f"regains up to {self.energy} Energy"
            yield SideEffect(unit.id, cause, words, chance, energy=self.energy)
        if self.shields:
            words = f"{self.shields} {Shields.name}"
            yield SideEffect(unit.id, cause, words, chance, amount=self.shields)
        if self.genre_point:
            yield SideEffect(unit.id, cause, GAINS_A_POINT, chance)
        if self.status:
            yield SideEffect(unit.id, cause, self.status, chance, hinders=True)
        if self.condition:
            hostile = unit.side is not holder.side
            yield SideEffect(unit.id, cause, self.condition.name, chance, hinders=hostile)
        if self.damage:
            yield direct_harm(battle, unit, amount(self.damage), cause)


def raising_shields(unit: Unit, amount: int) -> TriggeredEffect:
    """The Shields that bring the unit up to this many."""
    return TriggeredEffect(unit, shields=max(0, amount - shields(unit)))


class TriggeredAbility(Ability):
    """A Prototype whose trigger gives `TriggeredEffect`s."""

    def _apply(self, battle: Battle, unit: Unit, effects: Iterable[TriggeredEffect]) -> Flow[None]:
        due = [each for each in effects if each.unit.fate is None]
        if any(each.status or each.condition for each in due):  # Any other event names its cause.
            self.announce(battle, unit)
        for each in due:
            if each.unit.fate is None:
                yield from each.apply(battle, unit, self.name)

    def _state(
        self, battle: Battle, unit: Unit, effects: Iterable[TriggeredEffect], chance: float = 1
    ) -> Iterator[Consequence]:
        for each in effects if chance else ():
            yield from each.foresee(battle, unit, self.name, chance)


class AfterAttack(TriggeredAbility):
    """Triggers after the unit's attack, for each enemy that took enough Damage.

    It deals Damage to a unit only once an attack, or an area's would grow as its targets squared.
    """

    def _effects(self, attack: Attack) -> Iterable[TriggeredEffect]:
        """What it gives, as the units stand before the attack."""
        raise NotImplementedError

    def _least_damage(self, target: Unit) -> int:
        return 0

    def _due(self, attack: Attack) -> list[TriggeredEffect]:
        target, least = attack.target, self._least_damage(attack.target)
        if not attack.hostile or (least and target.body is not Body.MECHA):
            return []
        if least == target.left and last_stand(attack.battle, target):
            return []
        return list(self._effects(attack))

    def on_attack_declared(self, volley: Volley) -> None:
        damaged: set[str] = set()
        for strike in volley.strikes:
            if due := self._due(strike.attack):
                target, least = strike.target, self._least_damage(strike.target)
                settle = partial(self._settle, strike, target, least, due, damaged)
                volley.afterwards.append(settle)

    def _settle(
        self,
        strike: Strike,
        target: Unit,
        least: int,
        due: list[TriggeredEffect],
        damaged: set[str],
    ) -> Flow[None]:
        if (strike.dealt if strike.bearer is target else 0) >= least:
            left = [each for each in due if target.fate is None or not each.is_about(target)]
            left = [each for each in left if not (each.damage and each.unit.id in damaged)]
            damaged.update(each.unit.id for each in left if each.damage)
            yield from self._apply(strike.battle, strike.attacker, left)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        found = []
        for shot in forecasts:
            chance = shot.odds.damage.at_least(self._least_damage(shot.target))
            for each in self._due(shot.attack) if chance else ():
                wasted = shot.destroy if each.is_about(shot.target) else 0
                found.append((each, chance - wasted))
        # All targets share one roll, so the likeliest cause of a unit's Damage gives its chance.
        by_chance = sorted(found, key=itemgetter(1))
        damaging = {each.unit.id: (each, chance) for each, chance in by_chance if each.damage}
        others = [(each, chance) for each, chance in found if not each.damage]
        for each, chance in *others, *damaging.values():
            yield from self._state(use.battle, use.unit, [each], chance)


class AfterTakingLevel(AfterAttack):
    """Triggers when the unit's attack takes a Level from an enemy, even its last or a Boss's."""

    def _least_damage(self, target: Unit) -> int:
        return target.left_in_level


class AfterLosingLevel(TriggeredAbility):
    """Triggers when an enemy's attack takes a Level from the unit, and leaves it in the battle."""

    def _effects(self, battle: Battle, unit: Unit, foe: Unit) -> Iterable[TriggeredEffect]:
        raise NotImplementedError

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        took_level = unit.fighting and blow.lost > unit.damage_in_level
        if took_level and isinstance(blow, Strike) and blow.attacker.side is not unit.side:
            due = list(self._effects(battle, unit, blow.attacker))
            blow.volley.afterwards.append(partial(self._apply, battle, unit, due))

    def foresee_damage(
        self, battle: Battle, unit: Unit, damage: Spread, attack: Attack | None
    ) -> Iterator[Consequence]:
        if attack and attack.hostile and unit.level < unit.levels:
            fatal = 0 if last_stand(battle, unit) else damage.at_least(unit.left)
            chance = damage.at_least(unit.left_in_level) - fatal
            yield from self._state(
                battle, unit, self._effects(battle, unit, attack.attacker), chance
            )


class AfterFoil(TriggeredAbility):
    """Triggers when an enemy's declared attack is foiled."""

    def _effects(self, battle: Battle, unit: Unit, foe: Unit) -> Iterable[TriggeredEffect]:
        raise NotImplementedError

    def on_foil(self, battle: Battle, unit: Unit, foe: Unit) -> Flow[None]:
        return self._apply(battle, unit, self._effects(battle, unit, foe))

    def foresee_foil(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[Consequence]:
        return self._state(battle, unit, self._effects(battle, unit, foe))


class AtTurnEnd(TriggeredAbility):
    """Triggers as the unit's Turn ends."""

    def _effects(self, battle: Battle, unit: Unit) -> Iterable[TriggeredEffect]:
        raise NotImplementedError

    def on_turn_end(self, battle: Battle, unit: Unit) -> Flow[None]:
        return self._apply(battle, unit, self._effects(battle, unit))

    def foresee_turn_end(self, battle: Battle, unit: Unit, action: str) -> Iterator[Consequence]:
        return self._state(battle, unit, self._effects(battle, unit))
