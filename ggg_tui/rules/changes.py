"""What an order does to the units, as data that can be laid over a later state of the battle."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from ggg_tui.rules.acting import carry_out
from ggg_tui.rules.average_play import play_out
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.movement import INVADING, invades
from ggg_tui.rules.orders import Order
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.turn import Turn

# Damage, Maims and losses are not among them, since those depend on the dice.
_FIELDS = ("zone", "duel", "dock", "sheet", "unlocked")
_values = attrgetter(*_FIELDS)


class Change(NamedTuple):
    """The new values of some of a unit's fields, and the effects that it gains and loses."""

    values: tuple[tuple[str, object], ...] = ()
    gained: tuple[Effect, ...] = ()
    lost: tuple[Effect, ...] = ()

    @property
    def zone(self) -> Zone | None:
        """Where it puts the unit, if it moves it."""
        zone = dict(self.values).get("zone")
        return zone if isinstance(zone, Zone) else None

    def then(self, later: Change) -> Change:
        gained = tuple(effect for effect in self.gained if effect not in later.lost)
        return Change(self.values + later.values, gained + later.gained, self.lost + later.lost)

    def applied_to(self, unit: Unit) -> Unit:
        """A changed copy of the unit."""
        copy = unit.copy()
        for name, value in self.values:
            setattr(copy, name, value)
        copy.effects = tuple(effect for effect in copy.effects if effect not in self.lost)
        for effect in self.gained:
            copy.gain(effect)
        return copy


Changes = Mapping[str, Change]  # By the unit's id.
UNCHANGED = Change()


def setting(**values: object) -> Change:
    return Change(tuple(values.items()))


def combined(earlier: Changes, later: Changes) -> Changes:
    if not later:
        return earlier
    return {**earlier, **{key: earlier.get(key, UNCHANGED).then(later[key]) for key in later}}


def changed(battle: Battle, changes: Iterable[tuple[str, Change]]) -> Battle:
    """The battle with some units changed. It shares the others, so it is for reading only."""
    units = dict(battle.state.units)
    for key, change in changes:
        units[key] = change.applied_to(units[key])
    return Battle(battle.setup, battle.rulebook, battle.state.with_units(units))


def tried(turn: Turn, order: Order, face: int) -> Battle:
    """A fork after a legal order, if every die shows this face and nobody reacts."""
    trial = turn.within(turn.battle.fork())
    trial.battle.opens_windows = False
    play_out(carry_out(trial, order), face)
    trial.battle.opens_windows = True
    return trial.battle


def differences(earlier: Battle, later: Battle) -> Changes:
    found = {}
    for key, before in earlier.state.units.items():
        after = later.state.units.get(key, before)
        if before.effects != after.effects or _values(before) != _values(after):
            found[key] = _difference(before, after)
    return found


def _difference(before: Unit, after: Unit) -> Change:
    values = zip(_FIELDS, _values(before), _values(after), strict=True)
    return Change(
        tuple((name, new) for name, old, new in values if new != old),
        tuple(effect for effect in after.effects if effect not in before.effects),
        tuple(effect for effect in before.effects if effect not in after.effects),
    )


def of_standing(battle: Battle, unit: Unit, zone: Zone) -> Changes:
    """What changes if the unit Moves to a Zone, however far that is."""
    if zone == unit.zone:
        return {}
    exposed = (for_a_round(INVADING, unit),) if invades(battle, unit, zone) else ()
    moved = {unit.id: setting(zone=zone, duel="", dock="")._replace(gained=exposed)}
    return {**moved, unit.duel: setting(duel="")} if unit.duel else moved
