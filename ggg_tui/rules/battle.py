"""A battle in progress: its setup, its state, and the questions that every rule asks of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from attrs import evolve

from ggg_tui.common.classes import define
from ggg_tui.rules.events import Affected, Event, Revealed
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Field, Terrain, Zone
from ggg_tui.rules.hooks import Ability, Condition, Trigger
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.rulebook import Kit, Rulebook
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import LEVELS, Attributes
from ggg_tui.rules.state import Body, Effect, State, Unit, Until, current_setup

_SMALL_ALLIES = (Body.SIDEKICK, Body.CORE)


def _ignore_event(event: Event) -> None:
    """The `emit` of a battle that nobody watches."""


@define
class Battle:
    setup: Setup  # As it now stands, after surprises and a GM's edits.
    rulebook: Rulebook
    state: State
    emit: Callable[[Event], None] = _ignore_event
    opens_windows: bool = True  # False on a trial in which nobody reacts.
    seen_by: Side | None = None  # The side whose view it is, if `views.view` made it.

    def __attrs_post_init__(self) -> None:
        if self.state.fired or self.state.terrain or self.state.added:
            self.setup = current_setup(self.setup, self.state)

    def fork(self) -> Battle:
        """A copy that emits no events, to try things on."""
        return Battle(self.setup, self.rulebook, self.state.copy())

    @property
    def field(self) -> Field:
        return self.setup.field

    def __getitem__(self, unit_id: str) -> Unit:
        return self.state.units[unit_id]

    @property
    def present(self) -> list[Unit]:
        """Every unit still in the Operation, docked ones included."""
        return [unit for unit in self.state.units.values() if unit.fate is None]

    def enemies(self, unit: Unit) -> list[Unit]:
        """The enemies that the unit could attack, Cores and Remotes included."""
        side, units = unit.side, self.state.units.values()
        found = [u for u in units if u.side is not side and not u.fate and not u.dock]
        return self.reachable(unit, found)

    def allies(self, unit: Unit) -> list[Unit]:
        """The unit's Allies for any ability (p. 12): mecha first, then Sidekicks and Cores."""
        mecha, others = [], []
        for other in self.state.units.values():
            if other.side is unit.side and other.fate is None and other.id != unit.id:
                if other.fighting:
                    mecha.append(other)
                elif other.body in _SMALL_ALLIES:
                    others.append(other)
        return self.reachable(unit, mecha + others)

    def squadmates(self, unit: Unit) -> list[Unit]:
        """The other fighting units on the unit's side."""
        units = self.state.units.values()
        return [u for u in units if u.side is unit.side and u.id != unit.id and u.fighting]

    def reachable(self, unit: Unit, others: list[Unit]) -> list[Unit]:
        """Those of `others` that are not cut off from the unit."""
        if not self.setup.rules:  # Only an optional rule cuts a unit off, and this is asked often.
            return others
        isolated = {
            each.id: ability.isolated_with()
            for each in (unit, *others)
            if each.effects
            for ability in self.kit(each)[Ability.isolated_with]
        }
        if unit.id in isolated:
            return [other for other in others if other.id in (unit.id, isolated[unit.id])]
        return [other for other in others if other.id not in isolated]

    def members(self, unit: Unit) -> list[str]:
        """The ids of all who make up a unit: several if it is Combined, and otherwise its own."""
        aboard = self.passengers(unit) if unit.origin and not unit.owner else ()
        return sorted(each.id for each in (unit, *aboard))

    def identity(self, unit: Unit) -> str:
        """One id for a unit, which stays the same whichever of its pilots is at the controls."""
        return self.members(unit)[0]

    def zone_rules(self, zone: Zone) -> tuple[str, ...]:
        """The names of a Zone's Terrain and of the patches on it."""
        rules: tuple[str, ...] = (self.setup.field.terrain(zone),)
        for patch in self.state.patches:
            if zone in patch.zones and patch.name not in rules:
                rules += (patch.name,)
        return rules

    def kit(self, unit: Unit) -> Kit:
        """The unit's working gear and the abilities in force on it."""
        # The memo checks its own inputs, so no rule has to remember to clear it.
        key = (
            unit.effects,
            unit.zone,
            unit.damage,
            unit.maimed,
            unit.unlocked,
            unit.sheet,
            unit.body,
            unit.dock and (self[unit.dock].maimed, self[unit.dock].damage),
            self.state.patches,
            self.state.terrain,
        )
        kit: Kit
        known, kit = unit.memo
        if known != key:
            kit = self.kit_in(unit, unit.zone)
            unit.memo = key, kit
        return kit

    def kit_in(self, unit: Unit, zone: Zone) -> Kit:
        """The kit that the unit would have in a Zone."""
        # A passenger's gear is part of the Combined Unit, and is Maimed with it.
        host = self[unit.dock] if unit.dock and unit.body is Body.PASSENGER else unit
        zone_rules = (Terrain.BASE,) if unit.dock and host is unit else self.zone_rules(zone)
        return self.rulebook.kit(
            unit.sheet,
            unit.body,
            host.maimed,
            unit.unlocked,
            unit.effects,
            host.level == LEVELS,
            zone_rules,
            self.setup.field.environment,
        )

    def has(self, unit: Unit, flag: Flag) -> bool:
        return flag in self.kit(unit).flags

    def energy_source(self, unit: Unit) -> Unit:
        """The unit whose Energy this one spends: its owner, its Combined Unit or itself."""
        if unit.owner:
            return self.energy_source(self[unit.owner])
        return self[unit.dock] if unit.dock and unit.body is Body.PASSENGER else unit

    def price(self, unit: Unit, energy: int) -> int:
        """The Energy that the unit pays for something with this printed cost."""
        for ability in self.kit(unit)[Ability.modify_energy_price]:
            energy = ability.modify_energy_price(energy)
        return energy

    def systems(self, unit: Unit) -> int:
        if unit.owner:
            return self.systems(self[unit.owner]) if unit.body is Body.SIDEKICK else 0
        systems = unit.systems
        for ability in self.kit(unit)[Ability.modify_systems]:
            systems = ability.modify_systems(self, unit, systems)
        return systems

    def boosts(self, unit: Unit) -> list[Modifier]:
        abilities = self.kit(unit)[Ability.attribute_boosts]
        return [boost for ability in abilities for boost in ability.attribute_boosts(self, unit)]

    def attributes(self, unit: Unit) -> Attributes:
        """The unit's Attributes, with its boosts added."""
        return boosted(unit.sheet.attributes, self.boosts(unit))

    def pieces(self, owner: Unit) -> list[Unit]:
        """The unit's Remotes and Sidekicks, on the field or not."""
        return [unit for unit in self.state.units.values() if unit.owner == owner.id]

    def passengers(self, host: Unit) -> list[Unit]:
        return [u for u in self.present if u.dock == host.id and u.body is Body.PASSENGER]

    def acting_for(self, unit: Unit) -> Unit:
        """The unit whose Turns time what this one does now: a passenger working it, or itself."""
        actor = self.state.actor
        return actor if actor and actor.body is Body.PASSENGER and actor.dock == unit.id else unit

    def add_effect(self, unit: Unit, effect: Effect) -> None:
        """Put an effect on a unit, and emit `Affected`."""
        if unit.fate is None:
            unit.gain(effect)
            self.emit(Affected(unit.id, effect.name))

    def for_turns(self, unit: Unit, name: str, turns: int, subject: str = "") -> Effect:
        """An effect that lasts through this many of the unit's coming Turns."""
        if self.state.actor is not None and self.state.actor.id == unit.turn_owner:
            turns += 1  # The end of the present Turn counts one off.
        return Effect(name, Until.TURN_ENDS, unit.turn_owner, turns, subject=subject)

    def reveal(self, unit: Unit, name: str) -> None:
        """Show an entry on a secret sheet to the other side."""
        if unit.owner:
            unit = self[unit.owner]
        if not unit.secret or name in unit.seen:
            return
        gear = unit.sheet.find(name)
        if gear and not gear.public:
            unit.seen = (*unit.seen, name)
            self.emit(Revealed(unit.id, name))

    def end_lapsed_conditions(self, *units: Unit) -> None:
        """End every Condition that has lost what it depended on: on these units, or on all."""
        for unit in units or self.state.units.values():
            if unit.effects and unit.fate is None:
                for ability in self.kit(unit)[Ability.should_end]:
                    if isinstance(ability, Condition) and ability.should_end(self, unit):
                        ability.end(self, unit)


def boosted(attributes: Attributes, boosts: Iterable[Modifier]) -> Attributes:
    for boost in boosts:
        total = getattr(attributes, boost.stat) + boost.amount
        attributes = evolve(attributes, **{boost.stat: total})
    return attributes


def for_a_round(name: str, user: Unit, amount: int = 0, other: str = "") -> Effect:
    """An effect that lasts until its user's next Turn (p. 96)."""
    return Effect(name, Until.TURN_BEGINS, user.turn_owner, amount=amount, other=other)


def run(triggers: Iterable[Trigger]) -> Flow[None]:
    """Carry out triggers in order, whether or not they need anything."""
    for trigger in triggers:
        if trigger is not None:
            yield from trigger
