"""What all Genre Powers share (p. 44)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from ggg_tui.abilities.modifier_options import if_damage_changes, modifier_option
from ggg_tui.abilities.pieces import pieces_from
from ggg_tui.abilities.remotes import Remote
from ggg_tui.common.caches import cached_property
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.counts import Count, Counts
from ggg_tui.rules.hooks import Ability, Condition, Trigger
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.options import Option, Purpose, Subject
from ggg_tui.rules.sheet import Gear, Sheet, is_reserve
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.strikes import Strike, Volley
from ggg_tui.rules.tallies import Tally
from ggg_tui.rules.windows import PaidPower


class Power(Ability):
    purpose = Purpose.OFFENSE
    once_an_operation = False
    used_with = Counts[str](label="")  # By the Power's choice, or by Weapon.
    used_on = Counts[int, str](label="")  # By Round, and the target's identity.

    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        if self.once_an_operation:
            yield Tally(self.gear.label)

    def offer(
        self,
        unit: Unit,
        run: Callable[[], Trigger],
        subject: Subject = "",
        *,
        once: Count | None = None,
        slot: str = "",
        barred: str | None = None,
    ) -> Option:
        """The option to use this Power for a Genre Point."""
        option = Option(unit, self.name, self.purpose, run, subject)
        option.genre, option.once, option.slot, option.barred = 1, once or self._once, slot, barred
        return option

    @cached_property
    def _once(self) -> Count | None:
        return self.used_with.of(self.gear.choice) if self.once_an_operation else None

    def modifying_options(
        self, unit: Unit, strike: Strike, *modifiers: Modifier
    ) -> Iterator[Option]:
        """The option to add these modifiers to a strike, if they could change its Damage."""
        option = modifier_option(self, unit, strike, self.purpose, *modifiers)
        option.genre = 1
        return if_damage_changes(option, strike)

    def round_limit_on(self, battle: Battle, subject: Unit) -> Count:
        """The count that limits the Power to one use a Round on each unit."""
        return self.used_on.of(battle.state.round, battle.identity(subject))

    def systems_after_paying(self, battle: Battle, unit: Unit) -> int:
        """The unit's Systems after this Power's Genre Point is spent."""
        payer = unit.copy()
        payer.genre -= 1
        return battle.systems(payer)

    def weapon_option(self, battle: Battle, unit: Unit, gear: Gear) -> Option:
        """The option to put the Power's Condition on whoever fires a Weapon: unit or Remote."""
        firers = pieces_from(battle, unit, gear.name) if is_remote(gear) else [unit]
        firer = next((each for each in firers if each.fate is None), None)
        effect = Effect(self.name, subject=gear.name)
        barred = None if firer else "its Remote is not out"
        option = self.offer(unit, partial((firer or unit).gain, effect), gear.name, barred=barred)
        option.effect = effect if firer is unit else None
        return option


class AnyTimePower(Power):
    """A Reaction Power with no moment of its own, so it may answer any enemy attack or Power."""

    any_time = True

    def offer_before_roll(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        if strike.attacker.side is not unit.side and strike is strike.volley.strikes[0]:
            yield from self.non_urgent_options(battle, unit)

    def offer_on_power(self, battle: Battle, unit: Unit, power: PaidPower) -> Iterator[Option]:
        if power.option.unit.side is not unit.side:
            yield from self.non_urgent_options(battle, unit)

    def non_urgent_options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        """The Power's usable options, marked so that by default nobody is prompted for them."""
        for option in self.offer_on_turn(battle, unit) if unit.genre or unit.origin else ():
            if not option.barred:
                option.urgent = False
                yield option


def is_remote(gear: Gear) -> bool:
    return gear.weapon is not None and Remote.name in gear.weapon.keywords


class SetupPower(Power):
    """A Power that puts the Condition of its name on a unit: by default its user, for a Round."""

    once_a_round_each = False

    def recipients(self, battle: Battle, unit: Unit) -> list[Unit]:
        return [unit]

    def effect(self, unit: Unit) -> Effect:
        return for_a_round(self.name, unit)

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        effect = self.effect(unit)
        for recipient in self.recipients(battle, unit):
            subject = self.gear.choice if recipient is unit else recipient
            barred = "already in force" if effect in recipient.effects else None
            option = self.offer(unit, partial(recipient.gain, effect), subject, barred=barred)
            option.effect = effect
            if self.once_a_round_each:
                option.once = self.round_limit_on(battle, recipient)
            yield option


class NextAttackPower(SetupPower):
    """A Power whose Condition lasts until its user's next attack."""

    works_in_core = False

    def effect(self, unit: Unit) -> Effect:
        return Effect(self.name)


class NextAttack(Condition):
    """A Condition that the next attack uses up, or the next with the Weapon that it names."""

    personal = True

    def applies(self, weapon: str) -> bool:
        return self.effect.subject in ("", weapon)

    def on_attack_end(self, volley: Volley) -> None:
        if self.applies(volley.use.gear.name):
            self.spend(volley.attacker)


class WeaponPower(Power):
    """A Power for the next attack of one Weapon of its type, once an Operation for each Weapon."""

    weapon_type: ClassVar[str]

    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        owned = (gear for gear in sheet.gear if not is_reserve(gear.lock))
        for gear in filter(self.works_with, owned):
            yield Tally(f"{self.name}: {gear.name}")

    def works_with(self, gear: Gear) -> bool:
        return gear.weapon is not None and gear.weapon.type == self.weapon_type

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for gear in filter(self.works_with, battle.kit(unit).weapons.values()):
            option = self.weapon_option(battle, unit, gear)
            option.once = self.used_with.of(gear.name)
            yield option


class HostilePower(SetupPower):
    def recipients(self, battle: Battle, unit: Unit) -> list[Unit]:
        return battle.enemies(unit)


class FriendlyPower(SetupPower):
    once_a_round_each = True

    def recipients(self, battle: Battle, unit: Unit) -> list[Unit]:
        return battle.allies(unit)
