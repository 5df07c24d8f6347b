"""Boss Archetypes (pp. 118, 119): inactive in the first Level, and stronger in each after it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import ceil

from attrs import evolve

from ggg_tui.abilities.choices import adjacent_allies, choose, consents
from ggg_tui.abilities.weapon_types import WEAPON_TYPES
from ggg_tui.rules.actions.other import MANEUVER, MICROMANAGE, maneuver, micromanage
from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.conditions import Untouched
from ggg_tui.rules.consequence_kinds import DESTROYED, Consequence, Harm, SideEffect, direct_harm
from ggg_tui.rules.cores import leave
from ggg_tui.rules.counts import Count
from ggg_tui.rules.damage import deal_damage, drain, restore
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Pace, Route
from ggg_tui.rules.odds import Spread, systems_shortfall
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import NO, YES, Flow
from ggg_tui.rules.sheet import LEVELS, Sheet
from ggg_tui.rules.stakes import shortfall_to
from ggg_tui.rules.state import Body, Effect, Fate, Unit
from ggg_tui.rules.strikes import Blow
from ggg_tui.rules.tallies import Tally
from ggg_tui.rules.targeting import Stance, Use


def at_level(unit: Unit, values: tuple[int, ...]) -> int:
    """The value for the unit's Level, out of those for Levels 2, 3 and 4. In Level 1 it is 0."""
    return (0, *values)[unit.level - 1]


def _left_in_first_level(unit: Unit) -> int:
    return unit.left_in_level if unit.level == 1 else 0


class Bloodlust(Ability, name="Bloodlust"):
    advantages: tuple[int, ...]
    penetration: tuple[int, ...]

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        boss = attack.attacker
        if attack.duelling and boss.level > 1:
            yield self.gives(Stat.ADVANTAGE, at_level(boss, self.advantages))
            yield self.gives(Stat.PENETRATION, at_level(boss, self.penetration))


def _field_name(unit: Unit) -> str:
    field = unit.sheet.like(AdaptiveField.name)
    return field.name if field else AdaptiveField.name


def open_type(unit: Unit) -> str:
    """The Weapon type that an Adaptive Field lets through."""
    changed, field = unit.effect(_field_name(unit)), unit.sheet.like(AdaptiveField.name)
    return changed.subject if changed else field.choice if field else ""


def set_open_type(unit: Unit, kind: str) -> None:
    """Make an Adaptive Field let this Weapon type through, and no other."""
    unit.remove_effects(_field_name(unit))
    unit.gain(Effect(_field_name(unit), subject=kind))


class AdaptiveField(Ability, name="Adaptive Field"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        boss = attack.target
        if attack.use.weapon.type != open_type(boss) and boss.body is Body.MECHA:
            yield self.gives(Stat.HALVED, beyond=_left_in_first_level(boss))

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        absorbs = blow.strike and blow.strike.use.weapon.type == open_type(unit)
        if absorbs and unit.level >= 3:
            battle.reveal(unit, self.name)
            restore(battle, unit, self.name, energy=half(blow.dealt))

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        once = self.used_in_round.of(battle.state.round)
        for kind in WEAPON_TYPES if unit.level == LEVELS else ():
            if kind != open_type(unit):
                run = partial(set_open_type, unit, kind)
                yield Option(unit, self.name, Purpose.DEFENSE, run, kind, once=once)

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        yield f"Open to {open_type(unit)}"


class Afterimages(Ability, name="Afterimages"):
    dice: tuple[int, ...]

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.attacker.level > 1:
            yield self.gives(Stat.ADVANTAGE, at_level(attack.attacker, self.dice))

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.target.level > 1 and attack.use.shape is None:
            yield self.gives(Stat.ADVANTAGE, -at_level(attack.target, self.dice))


class AllBecomeOne(Ability, name="All Become One"):
    factor: tuple[int, ...]

    def _consume(self, battle: Battle, unit: Unit, ally: Unit) -> Flow[None]:
        if not (yield from consents(self.name, ally, unit)):
            return
        leave(battle, ally, Fate.DESTROYED, unit)
        systems = battle.systems(unit) * at_level(unit, self.factor)
        if unit.level == LEVELS:
            unit.genre += 1
        result = yield from systems_test(battle, unit, self.name, systems=systems)
        yield from micromanage(battle, unit, result)

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        sidekicks_first = sorted(battle.allies(unit), key=lambda ally: ally.owner != unit.id)
        once = self.used_in_round.of(battle.state.round)
        for ally in sidekicks_first if unit.level > 1 else ():
            consume = partial(self._consume, battle, unit, ally)
            foresee = partial(self._foresee, ally)
            yield Option(
                unit, self.name, Purpose.RECOVERY, consume, ally, once=once, foresee=foresee
            )

    def _foresee(self, ally: Unit) -> Iterator[Consequence]:
        yield SideEffect(ally.id, self.name, DESTROYED, hinders=True)


class BulletHell(Ability, name="Bullet Hell"):
    range: int
    dn: tuple[int, ...]

    def _catches(self, unit: Unit, foe: Unit) -> bool:
        return unit.level > 1 and unit.zone.distance(foe.zone) <= self.range

    def harm(self, battle: Battle, unit: Unit, foe: Unit) -> Harm:
        """What the storm does to a foe that it catches."""
        missed_by = systems_shortfall(battle.systems(foe), at_level(unit, self.dn))
        return direct_harm(battle, foe, missed_by, self.name)

    def foresee_foe_position(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[Consequence]:
        if self._catches(unit, foe):
            yield self.harm(battle, unit, foe)

    def on_turn_start(self, battle: Battle, unit: Unit) -> Flow[None]:
        dn = at_level(unit, self.dn)
        if near := [foe for foe in battle.enemies(unit) if self._catches(unit, foe)]:
            self.announce(battle, unit)
            for foe in (foe for foe in near if foe.on_field):
                outlook = shortfall_to(foe.id, dn)
                result = yield from systems_test(battle, foe, self.name, dn, outlook=outlook)
                yield from deal_damage(battle, foe, dn - result, self.name, unit)


class GChargeField(Ability, name="G-Charge Field"):
    energy: int
    factor: tuple[int, ...]

    @staticmethod
    def free_actions(unit: Unit) -> tuple[str, ...]:
        """The Actions whose benefits the field gives as the Boss's Turn starts."""
        return (MICROMANAGE, MANEUVER)[: unit.level - 1]

    def _choose_sharers(self, battle: Battle, unit: Unit) -> Flow[list[Unit]]:
        sharers = []
        for ally in adjacent_allies(battle, unit):
            price = battle.price(unit, self.energy)
            if unit.energy >= price and ally.body is not Body.UNMANNED:
                choices = {YES: f"Share it with {ally.id}, for {price} Energy", NO: "Do not"}
                ranked = choices if ally.damage else dict(reversed(choices.items()))
                if (yield from choose(self.name, unit, ranked, ally)) == YES:
                    drain(battle, unit, self.name, price)
                    sharers.append(ally)
        return sharers

    def on_turn_start(self, battle: Battle, unit: Unit) -> Flow[None]:
        if not (free := self.free_actions(unit)):
            return
        self.announce(battle, unit)
        sharers = yield from self._choose_sharers(battle, unit)
        systems = battle.systems(unit) * at_level(unit, self.factor)
        result = yield from systems_test(battle, unit, self.name, systems=systems)
        ready = tuple(effect for effect in unit.effects if effect.name == Untouched.name)
        for each in (unit, *sharers):
            yield from micromanage(battle, each, result)
            if MANEUVER in free:
                yield from maneuver(battle, unit, result, each)
        # This Maneuver comes before the Action, so it would allow a retreat with no Round's wait.
        unit.remove_effects(Untouched.name)
        unit.effects += ready


class Juggernaut(Ability, name="Juggernaut"):
    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        yield Tally(self.name)

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        dent = unit.damage_in_level if unit.level > 1 else 0
        energy = unit.energy_spent if unit.level >= 3 else 0
        if dent or energy:
            battle.reveal(unit, self.name)
            restore(battle, unit, self.name, dent, energy)

    def survives_with(self, battle: Battle, unit: Unit) -> int:
        return unit.level_size

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if self.times_used.get(unit):
            yield "The next kill is final"


class NanoskinShell(Ability, name="Nanoskin Shell"):
    buffers: tuple[int, ...]
    buffer = Count()  # What is left of the latest buffer.
    grown = Count()  # The Levels lost when that buffer was grown.

    def _current_buffer(self, unit: Unit) -> tuple[int, int]:
        """The Damage at which the present buffer starts to work, and what is left of it."""
        beyond = _left_in_first_level(unit)
        if self.grown.get(unit) < unit.deepest < unit.levels:
            # A Level given up as a price is not soaked, so its buffer is still whole.
            return beyond, self.buffers[unit.deepest - 1]
        return beyond, self.buffer.get(unit)

    def _later_buffers(self, unit: Unit) -> Iterator[tuple[int, int, int]]:
        """For each Level not yet entered: the Levels lost, the Damage needed, and its buffer."""
        for lost in range(max(unit.deepest, unit.levels_lost) + 1, unit.levels):
            yield lost, lost * unit.level_size - unit.damage, self.buffers[lost - 1]

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if unit.level > 1:
            yield f"Shell {self._current_buffer(unit)[1]}"

    def taking_damage(self, unit: Unit) -> Iterator[Modifier]:
        beyond, buffer = self._current_buffer(unit)
        if buffer:
            yield self.gives(Stat.REDUCTION, buffer, beyond)
        for _, beyond, buffer in self._later_buffers(unit):
            yield self.gives(Stat.REDUCTION, buffer, beyond)

    def on_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        """Work out what is left of the buffer, by taking the blow through it step by step."""

        def soak(damage: int, beyond: int, buffer: int) -> tuple[int, int]:
            absorbed = min(buffer, max(0, damage - beyond))
            return damage - absorbed, buffer - absorbed

        damage, buffer = soak(blow.damage_reaching(self.name), *self._current_buffer(unit))
        grown = unit.deepest
        if blow.takes_level:
            damage = blow.damage
        for lost, beyond, granted in self._later_buffers(unit) if blow.bearer is unit else ():
            if blow.damage >= beyond:
                grown = lost
                damage, buffer = soak(damage, beyond, granted)
        self.buffer.set(unit, buffer)
        self.grown.set(unit, grown)


def payback_share(unit: Unit, entry: Entry) -> float:
    """The share of a hit's Damage that Payback returns, at the Level that the Boss is in."""
    halves = entry.numbers["halves"]
    assert isinstance(halves, tuple)
    return at_level(unit, halves) / 2


class Payback(Ability, name="Payback"):
    answers_attacks = True

    def _owed(self, unit: Unit, dealt: int) -> int:
        return ceil(dealt * payback_share(unit, self.entry))

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        def pay() -> Flow[None]:
            assert blow.source
            self.announce(battle, unit)
            yield from deal_damage(battle, blow.source, owed, self.name, unit)

        owed = self._owed(unit, blow.dealt)
        if blow.strike and owed and blow.source is not unit:
            blow.strike.volley.afterwards.append(pay)

    def foresee_damage(
        self, battle: Battle, unit: Unit, damage: Spread, attack: Attack | None
    ) -> Iterator[Consequence]:
        if attack and attack.attacker is not unit:
            owed = damage.mapped(lambda n: self._owed(evolve(unit, damage=unit.damage + n), n))
            yield direct_harm(battle, attack.attacker, owed, self.name)


def _capped_dice(unit: Unit, dice: int) -> int:
    """Cap Hypersonic Striker's dice at what the Level allows, since the Boss may have healed."""
    return min(dice, at_level(unit, (1, 1, 2)))


class HypersonicStriker(Ability, name="Hypersonic Striker"):
    moved = Count()  # Its Moves since its Turn began.

    def _dice(self, unit: Unit, fuel: int) -> int:
        return _capped_dice(unit, 2 if fuel else 1)

    def _blur(self, battle: Battle, unit: Unit, dice: int) -> None:
        earlier = unit.effect(Blurred.name)
        if dice > (earlier.amount if earlier else 0):
            battle.reveal(unit, self.name)
            unit.gain(for_a_round(Blurred.name, unit, dice))

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(burst=max(0, unit.level - 2))

    def allows_backing_away(self, use: Use) -> bool:
        return use.unit.level > 1

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        self.moved.clear(unit)

    def on_move(self, battle: Battle, unit: Unit, route: Route) -> None:
        self.moved.add(unit)
        self._blur(battle, unit, self._dice(unit, route.energy))

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        # A Move made in the first Level counts from the hit that activates the Archetype.
        if self.moved.get(unit) and unit.fate is None:
            self._blur(battle, unit, self._dice(unit, fuel=0))

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        use, earlier = attack.use, attack.attacker.effect(Blurred.name)
        now = self._dice(use.unit, use.move_energy) if use.stance is Stance.MOVED else 0
        if dice := max(now, _capped_dice(use.unit, earlier.amount) if earlier else 0):
            yield self.gives(Stat.ADVANTAGE, dice)


class Blurred(Condition, name="Blurred"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -_capped_dice(attack.target, self.effect.amount))

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        return unit.level == 1
