"""The ways out of an Operation: destruction, ejection and retreat (p. 100)."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.events import Ejected, Left, PilotHurt
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.movement import end_duel
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import NO, YES, Flow, Pick, Topic
from ggg_tui.rules.sheet import LAYERS, Kind
from ggg_tui.rules.state import Body, Effect, Fate, Unit, Until
from ggg_tui.rules.strikes import Blow

EJECT, WILLPOWER = "Eject", "Willpower"
LAYER_DNS = (10, 15, 20)
CORE_MARK = "°"  # After its mecha's tag.


def has_pilot(unit: Unit) -> bool:
    return unit.sheet.pilot is not None and unit.body in (Body.MECHA, Body.CORE, Body.PASSENGER)


def plot_armor_left(unit: Unit) -> int:
    return unit.sheet.pilot.plot_armor - unit.injury if unit.sheet.pilot else 0


def hurt_pilot(battle: Battle, unit: Unit, amount: int, cause: str) -> None:
    amount = min(amount, plot_armor_left(unit))
    if amount > 0:
        unit.injury += amount
        battle.emit(PilotHurt(unit.id, cause, amount, plot_armor_left(unit)))


def leave(battle: Battle, unit: Unit, fate: Fate, source: Unit | None = None) -> None:
    """Take a unit out of the Operation."""
    aboard = battle.passengers(unit)
    unit.fate = fate
    _detach(battle, unit)
    battle.emit(Left(unit.id, fate, source.id if source else ""))
    for passenger in aboard:
        leave(battle, passenger, fate)


def _detach(battle: Battle, unit: Unit) -> None:
    end_duel(battle, unit)
    unit.effects, unit.dock = (), ""
    for other in battle.present:
        if other.dock == unit.id:
            other.dock = ""
        if other.owner == unit.id:
            leave(battle, other, Fate.STOWED)


def destroy(blow: Blow, overflow: int) -> Flow[None]:
    battle, unit, source = blow.battle, blow.bearer, blow.source
    if source and blow.suppressing and not unit.owner:
        spare = Pick(source.seat, Topic.SPARE, source.id, unit.id, (YES, NO))
        if (yield from spare.ask()) == YES:
            leave(battle, unit, Fate.DISABLED, source)
            return
    crew = [each for each in (unit, *battle.passengers(unit)) if has_pilot(each)]
    if unit.body is Body.CORE:
        hurt_pilot(battle, unit, plot_armor_left(unit), blow.cause)
    effects = {pilot.id: pilot.effects for pilot in crew}
    leave(battle, unit, Fate.DESTROYED, source)
    for pilot in crew if unit.body is not Body.CORE else ():
        pilot.uses = {**pilot.uses, **unit.uses}
        core = _launch_core(battle, pilot, unit.zone, effects[pilot.id])
        if not (yield from pilot_withstands(battle, core, overflow, blow.cause)):
            leave(battle, core, Fate.DISABLED)


def pilot_withstands(battle: Battle, unit: Unit, damage: int, cause: str) -> Flow[bool]:
    """Hurt a pilot, who Tests Willpower for each Layer lost. False if defeated (p. 94)."""
    assert unit.sheet.pilot
    willpower = unit.sheet.pilot.willpower
    before = unit.injury // willpower
    hurt_pilot(battle, unit, damage, cause)
    for dn in willpower_dns(before, unit.injury // willpower) if damage else ():
        if (yield from systems_test(battle, unit, WILLPOWER, dn, willpower)) < dn:
            return False
    return True


def willpower_dns(lost_before: int, lost_now: int) -> tuple[int, ...]:
    """The DNs of the Willpower Tests that Damage calls for, given the Layers lost so far."""
    return LAYER_DNS[min(lost_before, LAYERS - 1) : lost_now]


def _launch_core(battle: Battle, mecha: Unit, zone: Zone, effects: tuple[Effect, ...]) -> Unit:
    """Add the pilot's Core as a new unit, which acts just after the mecha."""
    state = battle.state
    starter = battle.setup.starter(mecha.id)
    sheet = starter.sheet if starter and mecha.origin else mecha.sheet  # Not a Combined Unit's.
    core = Unit(mecha.id + CORE_MARK, f"{mecha.name}'s Core", sheet, mecha.side, mecha.seat, zone)
    core.body, core.secret, core.seen = Body.CORE, mecha.secret, mecha.seen
    core.energy = min(mecha.energy, sheet.attributes.energy)
    core.genre, core.injury = mecha.genre, mecha.injury
    core.uses, core.unlocked = mecha.uses, mecha.unlocked
    upgrades = {gear.name for gear in battle.kit(core).gear if gear.kind is Kind.UPGRADE}
    core.effects = tuple(e for e in effects if e.name in upgrades and e.until is Until.LIFTED)
    mecha.energy = mecha.genre = 0
    state.units[core.id] = core
    place = state.initiative.index(mecha.id) + 1
    state.initiative = (*state.initiative[:place], core.id, *state.initiative[place:])
    if place <= state.turn:
        state.turn += 1
    battle.emit(Ejected(mecha.id, core.id))
    return core


def _abandon(battle: Battle, unit: Unit, zone: Zone) -> Unit:
    """Leave a mecha to its autopilot. Returns the Core."""
    core = _launch_core(battle, unit, zone, unit.effects)
    unit.body, unit.damage = Body.UNMANNED, 0
    for piece in battle.pieces(unit):
        if piece.fate is None:
            leave(battle, piece, Fate.STOWED)
    return core


def defeat_pilot(battle: Battle, unit: Unit, source: Unit | None) -> None:
    """Disable a pilot. The mecha goes on unmanned (p. 122), unless it is a Combined Unit."""
    if unit.body is Body.MECHA and not unit.origin:
        unit = _abandon(battle, unit, unit.zone)
    leave(battle, unit, Fate.DISABLED, source)


def eject_options(battle: Battle, unit: Unit) -> Iterator[Option]:
    """The options to eject into an adjacent Zone, and leave the mecha to its autopilot."""

    def eject(zone: Zone) -> None:
        _abandon(battle, unit, zone)

    if has_pilot(unit) and unit.body is Body.MECHA:
        barred = "docked" if unit.dock else "Combined" if unit.origin else None
        for zone in battle.field.around(unit.zone, 1):
            if zone != unit.zone:
                run = partial(eject, zone)
                yield Option(unit, EJECT, Purpose.ESCAPE, run, zone, barred=barred, zone=zone)
