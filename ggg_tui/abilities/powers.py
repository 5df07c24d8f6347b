"""What all Genre Powers share (p. 44)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from attrs import evolve

from ggg_tui.abilities.amendments import amendment, if_it_matters
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.blows import Strike, Volley
from ggg_tui.rules.hooks import Ability, Condition, Trigger
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.state import Effect, Unit


class Power(Ability):
    purpose = Purpose.OFFENCE
    once_an_operation = False

    def offer(self, unit: Unit, run: Callable[[], Trigger], detail: str = "") -> Option:
        once = f"{self.name}:{self.gear.choice}" if self.once_an_operation else ""
        return Option(unit, self.name, self.purpose, run, detail, genre=1, once=once)

    def amend(self, unit: Unit, strike: Strike, *modifiers: Modifier) -> Iterator[Option]:
        option = evolve(amendment(self, unit, strike, self.purpose, *modifiers), genre=1)
        return if_it_matters(option, strike)


class SetupPower(Power):
    """Puts the Condition of its own name on a unit: by default on its user, for a Round."""

    def recipients(self, battle: Battle, unit: Unit) -> list[Unit]:
        return [unit]

    def effect(self, unit: Unit) -> Effect:
        return for_a_round(self.name, unit)

    def on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for recipient in self.recipients(battle, unit):
            yield self._offer_for(unit, recipient)

    def _offer_for(self, unit: Unit, recipient: Unit) -> Option:
        effect = self.effect(unit)
        detail = self.gear.choice if recipient is unit else recipient.id
        option = self.offer(unit, lambda: recipient.gain(effect), detail)
        option.barred = "already in force" if effect in recipient.effects else None
        return option


class NextAttackPower(SetupPower):
    def effect(self, unit: Unit) -> Effect:
        return Effect(self.name, subject=self.gear.choice)


class NextAttack(Condition):
    """Waits for the next attack, or the next with the Weapon that its effect names."""

    personal = True

    def applies(self, weapon: str) -> bool:
        return self.effect.subject in ("", weapon)

    def fired(self, volley: Volley) -> None:
        if self.applies(volley.use.gear.name):
            self.spend(volley.attacker)


class WeaponPower(Power):
    """Readies the next attack of one Weapon of its type. Once an Operation for each Weapon."""

    weapon_type: ClassVar[str]

    def on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for name, gear in battle.kit(unit).weapons.items():
            if gear.weapon and gear.weapon.type == self.weapon_type:
                option = self.offer(unit, partial(unit.gain, Effect(self.name, subject=name)), name)
                yield evolve(option, once=f"{self.name}:{name}")


class HostilePower(SetupPower):
    def recipients(self, battle: Battle, unit: Unit) -> list[Unit]:
        return battle.enemies(unit)


class FriendlyPower(SetupPower):
    def recipients(self, battle: Battle, unit: Unit) -> list[Unit]:
        return battle.allies(unit)
