"""Archetypes (p. 63). Custom Blueprints is only numbers, and Berserker a locked Weapon."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.abilities.modifier_options import (
    damage_over_d10,
    if_damage_changes,
    modifier_option,
    outlook_with,
)
from ggg_tui.abilities.support import support_upgrades
from ggg_tui.abilities.terrain import Defensive
from ggg_tui.common.caches import local_cache
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.damage import deal_damage, restore
from ggg_tui.rules.dice import roll_die
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import certain, dice_sum
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.orders import Dial
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.shapes import Shape, Square
from ggg_tui.rules.sheet import Sheet
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Strike, Volley
from ggg_tui.rules.tallies import Tally
from ggg_tui.rules.targeting import Use


class ExperimentalReactor(Ability, name="Experimental Reactor"):
    energy: int
    refunded_on: tuple[int, ...]

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        if use.energy and Flag.NO_ROLL not in use.weapon_kit.flags:
            yield Dial(self.name, f"Reactor: Advantage, {self.energy}EN")

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        return energy + self.energy if energy and use.order.dial(self.name) else energy

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.order.dial(self.name):
            yield self.gives(Stat.ADVANTAGE)

    def on_attack_end(self, volley: Volley) -> None:
        if volley.use.order.dial(self.name) and volley.die in self.refunded_on:
            battle, unit = volley.battle, volley.attacker
            restore(battle, unit, self.name, energy=battle.price(unit, self.energy))


class Overriding(Condition, name="Overriding"):
    flags = frozenset({Flag.IGNORES_MAIMS})


class IntegratedWeapons(Ability, name="Integrated Weapons"):
    flags = frozenset({Flag.KEEPS_WEAPONS})


class MentalLinkSystem(Ability, name="Mental Link System"):
    def piece_attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.attacker.body is Body.REMOTE and attack.target.body is not Body.REMOTE:
            yield self.gives(Stat.ADVANTAGE)

    def piece_defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.target.body is Body.REMOTE and attack.attacker.body is not Body.REMOTE:
            yield self.gives(Stat.ADVANTAGE, -1)


class Regenerative(Ability, name="Regenerative"):
    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        once = self.used_in_round.of(battle.state.round)
        for upgrade in support_upgrades(battle, unit):
            use = partial(upgrade.use_on, battle, unit, unit)
            option = Option(unit, self.name, Purpose.RECOVERY, use, upgrade.gear, once=once)
            option.barred = upgrade.why_unavailable(unit) or upgrade.why_useless(battle, unit)
            yield option


class TacticalUI(Defensive, name="Tactical UI"):
    flags = frozenset({Flag.SUPPLIED})

    def modify_zone_rules(self, rules: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(rule for rule in rules if rule != Terrain.DEFENSIVE)


class InvincibleFrame(Ability, name="Invincible Frame"):
    reduction: int
    energy: int

    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        yield Tally(self.name)

    def taking_damage(self, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(Stat.REDUCTION, self.reduction)

    def survives_with(self, battle: Battle, unit: Unit) -> int:
        return 1

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        effect = for_a_round(Overriding.name, unit)
        override = partial(battle.add_effect, unit, effect)
        barred = None if unit.maimed else "nothing is Maimed"
        barred = "already in force" if unit.effect(Overriding.name) else barred
        option = Option(unit, self.name, Purpose.OFFENSE, override, energy=self.energy)
        option.effect, option.barred = effect, barred
        yield option


class LimiterRelease(Ability, name="Limiter Release"):
    def _penetration(self, die: int) -> Modifier:
        return self.gives(Stat.PENETRATION, die)

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        def by_face(die: int) -> Outlook:
            return {**outlook_with(strike, self._penetration)(die), unit.id: certain(die)}

        def release() -> Flow[None]:
            die = yield from roll_die(battle, unit, self.name, outlook=by_face)
            strike.add(self._penetration(die))
            strike.afterwards.append(lambda: deal_damage(battle, unit, die, self.name))

        @local_cache
        def outlook() -> Outlook:
            return {
                strike.bearer.id: damage_over_d10(strike, self._penetration),
                unit.id: dice_sum(1),
            }

        if strike.attacker is unit and strike.target.side is not unit.side:
            option = modifier_option(self, unit, strike, Purpose.OFFENSE)
            option.run, option.outlook = release, outlook
            yield from if_damage_changes(option, strike)


class SmartBomber(Ability, name="Smart Bomber"):
    """Spares the Zones that hold its own side, unless the order says otherwise."""

    radius: int
    EMPTY = "spare empty"

    def _occupied(self, use: Use, shape: Shape) -> dict[Zone, bool | None]:
        """For each Zone of the area: whether its own side is there, or None if nobody is."""
        user, whole = use.unit, evolve(shape, spared=frozenset()) if shape.spared else shape
        zones: dict[Zone, bool | None]
        zones = dict.fromkeys(whole.zones(use.battle.field, user.zone, use.aim))
        for unit in (use.battle.state.units | {user.id: user}).values():
            if unit.zone in zones and (unit.fate is None or unit is user):
                zones[unit.zone] = zones[unit.zone] or unit.side is user.side
        return zones

    def _is_spared(self, use: Use, zone: Zone, friendly: bool | None) -> bool:
        if friendly is None:
            return bool(use.order.dial(self.EMPTY))
        overridden = bool(use.order.dials and use.order.dial(str(zone)))
        return not overridden if friendly else overridden

    def modify_shape(self, use: Use, shape: Shape | None) -> Shape | None:
        if shape is None:
            return None
        if isinstance(shape, Square):
            shape = evolve(shape, radius=shape.radius + self.radius)
        zones = self._occupied(use, shape)
        empty_too = use.order.dial(self.EMPTY)
        asked = [zone for zone, friendly in zones.items() if empty_too or friendly is not None]
        spared = frozenset(zone for zone in asked if self._is_spared(use, zone, zones[zone]))
        return evolve(shape, spared=spared)

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        if use.shape:
            zones = self._occupied(use, use.shape)
            for verb, friendly in ("Hit", True), ("Spare", False):
                for zone in (zone for zone in zones if zones[zone] is friendly):
                    label = f"{verb} {_occupants_text(use, zone)}"
                    yield Dial(str(zone), label, costly=not friendly)
            yield Dial(self.EMPTY, "Spare the empty Zones")


def _occupants_text(use: Use, zone: Zone) -> str:
    others = (unit for unit in use.battle.present if unit.id != use.unit.id)
    return f"{', '.join(u.id for u in (use.unit, *others) if u.zone == zone)} in {zone}"
