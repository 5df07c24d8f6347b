"""Edits to who is on the field, where they stand, and the Terrain."""

from ggg_tui.common.classes import frozen
from ggg_tui.rules.actions.offensive import why_not_duel
from ggg_tui.rules.arrivals import arrive, change_terrain
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import destroy, leave
from ggg_tui.rules.edits.base import THE_GM, Edit, UnitEdit, When, why_not_a_body
from ggg_tui.rules.edits.effects import why_not_a_foe
from ggg_tui.rules.events import Edited
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.hooks import Trigger
from ggg_tui.rules.intents import declare
from ggg_tui.rules.movement import Route, end_duel, relocate
from ggg_tui.rules.requests import Flow, Request
from ggg_tui.rules.setup import Setup, Side, Starter
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.rules.state import Fate, Unit, current_setup
from ggg_tui.rules.strikes import Blow
from ggg_tui.rules.surprises import fire_now, why_not_now

MOST_ADDED = 40
REMOVALS = (Fate.DESTROYED, Fate.DISABLED, Fate.RETREATED)
_OFF_THE_MAP = "that is off the map"


def _bring_in(battle: Battle, starter: Starter, zone: Zone) -> Flow[None]:
    unit = arrive(battle, starter, zone)
    if battle.state.actor:  # Otherwise it declares with the rest, as the Round begins.
        yield from declare(battle, [unit])


def _end_deployment(battle: Battle, unit: Unit) -> None:
    battle.state.unplaced = tuple(key for key in battle.state.unplaced if key != unit.id)


@frozen
class AddUnit(Edit):
    """Brings in a new unit. It holds the whole sheet, so that the save needs no other file."""

    id: str
    sheet: Sheet
    seat: str
    zone: Zone
    allied: bool = False

    def starter(self, setup: Setup) -> Starter:
        side, sheet = setup.side_of(self.seat), self.sheet
        secret = side is Side.ENEMY and sheet.tier in (Tier.RIVAL, Tier.BOSS)
        allied = self.allied and side is Side.SQUAD
        return Starter(
            self.id, sheet.name, sheet, side, self.seat, self.zone, secret=secret, allied=allied
        )

    def why_not(self, battle: Battle) -> str | None:
        if len(battle.state.added) >= MOST_ADDED:
            return f"a battle takes {MOST_ADDED} added units at most"
        if all(starter.seat != self.seat for starter in battle.setup.starters):
            return "there is no such seat"
        if lacking := battle.rulebook.unknown_names(self.sheet):
            return f"it has {lacking[0]}, which this battle began without"
        is_tag = len(self.id) == 2 and self.id.isascii() and self.id.isalnum()
        if not is_tag or any(starter.id == self.id for starter in battle.setup.everyone):
            return "the unit needs a tag of its own"
        return None if self.zone in battle.field else _OFF_THE_MAP

    def apply(self, battle: Battle) -> Flow[None]:
        starter = self.starter(battle.setup)
        battle.state.added += (starter,)
        battle.state.units[self.id] = Unit.fresh(starter)
        battle.setup = current_setup(battle.setup, battle.state)
        role = ", as an ally" if starter.allied else ""
        battle.emit(Edited(f"adds {{unit}} to the {starter.side}{role}", self.id))
        return _bring_in(battle, starter, self.zone)


@frozen
class CallIn(Edit):
    """Brings in a unit that is still awaited, before its time."""

    unit: str
    zone: Zone

    def why_not(self, battle: Battle) -> str | None:
        unit = battle.state.units.get(self.unit)
        if unit is None or unit.fate is not Fate.AWAITED or not battle.setup.starter(unit.id):
            return "the unit is not awaited"
        return None if self.zone in battle.field else _OFF_THE_MAP

    def apply(self, battle: Battle) -> Flow[None]:
        starter = battle.setup.starter(self.unit)
        assert starter
        battle.emit(Edited("brings {unit} in early", self.unit))
        return _bring_in(battle, starter, self.zone)


@frozen
class FireSurprise(Edit):
    """Fires a trigger, or brings in a hidden unit, whatever it was waiting for."""

    place: int  # In `Setup.surprises`.

    def why_not(self, battle: Battle) -> str | None:
        return why_not_now(battle, self.place)

    def apply(self, battle: Battle) -> None:
        battle.emit(Edited("sets off a surprise"))
        fire_now(battle, self.place)


@frozen
class MoveUnit(UnitEdit):
    """Puts a unit in any Zone. It is no Move, so it costs nothing and sets nothing off."""

    zone: Zone

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        if self.zone not in battle.field:
            return _OFF_THE_MAP
        is_there = self.zone == unit.zone and unit.id not in battle.state.unplaced
        return why_not_a_body(unit) or ("the unit is already there" if is_there else None)

    def apply(self, battle: Battle) -> None:
        unit = battle[self.unit]
        ends = ", which ends its Duel" if unit.duel else ", undocked" if unit.dock else ""
        self.tell(battle, f"moves {{unit}} from {unit.zone} to {self.zone}{ends}")
        relocate(battle, unit, Route((unit.zone, self.zone)))
        _end_deployment(battle, unit)


@frozen
class SetDuel(UnitEdit):
    """Puts a unit in a foe's Zone and in a Duel with it (p. 98). With no foe, its Duel ends."""

    other: str = ""

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        if not self.other:
            return None if unit.duel else "the unit is not in a Duel"
        if not battle.state.round:
            return "the first Round has not begun"
        if unit.dock:
            return why_not_a_body(unit) or "it is docked"
        reason = why_not_a_foe(battle, unit, self.other) or why_not_duel(battle, unit)
        return reason or why_not_duel(battle, battle[self.other])

    def apply(self, battle: Battle) -> None:
        unit = battle[self.unit]
        if not self.other:
            self.tell(battle, "ends {unit}'s Duel with {other}", unit.duel)
            end_duel(battle, unit)
            return
        foe = battle[self.other]
        if unit.zone == foe.zone:
            self.tell(battle, "puts {unit} in a Duel with {other}", foe.id)
        else:
            words = f"moves {{unit}} from {unit.zone} to {foe.zone}, into a Duel with {{other}}"
            self.tell(battle, words, foe.id)
            relocate(battle, unit, Route((unit.zone, foe.zone)))
        unit.duel, foe.duel = foe.id, unit.id


@frozen
class RemoveUnit(UnitEdit):
    """Takes a unit out of the Operation. Objectives and victory go by its `fate`."""

    fate: Fate

    def why_not_for(self, battle: Battle, unit: Unit) -> str | None:
        return why_not_a_body(unit) if self.fate in REMOVALS else "a unit cannot leave that way"

    def apply(self, battle: Battle) -> Trigger:
        unit = battle[self.unit]
        self.tell(battle, "takes {unit} out of the battle")
        _end_deployment(battle, unit)
        if self.fate is not Fate.DESTROYED:
            leave(battle, unit, self.fate)
            return None
        unit.damage = unit.capacity
        return destroy(Blow(battle, unit, 0, THE_GM, None), overflow=0)


@frozen
class SetTerrain(Edit):
    """Changes the Terrain of the rectangle that has these two corners."""

    terrain: Terrain
    corner: Zone
    opposite: Zone

    @property
    def zones(self) -> tuple[Zone, ...]:
        (left, right), (top, foot) = map(sorted, zip(self.corner, self.opposite, strict=True))
        return tuple(Zone(x, y) for y in range(top, foot + 1) for x in range(left, right + 1))

    def why_not(self, battle: Battle) -> str | None:
        if self.corner not in battle.field or self.opposite not in battle.field:
            return _OFF_THE_MAP
        is_same = all(battle.field.terrain(zone) is self.terrain for zone in self.zones)
        return f"the Terrain there is already {self.terrain}" if is_same else None

    def when(self, battle: Battle, request: Request) -> When:
        return When.NOW

    def apply(self, battle: Battle) -> None:
        first, last = self.zones[0], self.zones[-1]
        where = f"at {first}" if first == last else f"from {first} to {last}"
        battle.emit(Edited(f"makes the Terrain {self.terrain} {where}"))
        change_terrain(battle, self.zones, self.terrain)
