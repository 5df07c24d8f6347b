"""What one side may know. The screen and the GM read a view, never the battle itself."""

from attrs import evolve

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.counts import counts_not_owned_by
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import Gear, Sheet, Temperament
from ggg_tui.rules.state import State, Unit


def view(battle: Battle, side: Side | None) -> Battle:
    """The battle without the other side's secrets. With no side, everything is shown.

    It shares the rest of the state with the battle, so it is for reading only.
    """
    units = battle.state.units
    if side is None or not any(u.secret and u.side is not side for u in units.values()):
        return battle
    known = {key: as_known(unit, side) for key, unit in units.items()}
    return Battle(known_setup(battle.setup, side), battle.rulebook, battle.state.with_units(known))


def keeps_secrets(state: State, side: Side) -> bool:
    """Whether a unit of this side has entries that the other has not seen."""
    return any(has_secrets(unit) for unit in state.units.values() if unit.side is side)


def has_secrets(unit: Unit) -> bool:
    """Whether the other side has yet to see some of the unit's entries. Works on a view too."""
    sheet = unit.sheet
    return unit.secret and bool(sheet.unseen or redacted(sheet, unit.seen, unit.unlocked).unseen)


def hidden_entries(unit: Unit) -> list[Gear]:
    """The unit's gear in use that the other side has yet to see, the most costly first."""
    worn = (gear for gear in unit.sheet.gear if unit.secret and gear.lock in ("", *unit.unlocked))
    hidden = (gear for gear in worn if not gear.public and gear.name not in unit.seen)
    return sorted(hidden, key=lambda gear: -gear.cost)


@battle_cache(16)
def known_setup(setup: Setup, side: Side) -> Setup:
    starters = tuple(
        evolve(s, sheet=redacted(s.sheet, (), s.sheet.opened))
        if s.secret and s.side is not side
        else s
        for s in setup.starters
    )
    return evolve(setup, starters=starters)


def as_known(unit: Unit, side: Side) -> Unit:
    if unit.side is side or not unit.secret:
        return unit
    copy = unit.copy()
    copy.sheet = redacted(unit.sheet, unit.seen, unit.unlocked)
    copy.memo = (None, None)
    hidden = {gear.name for gear in unit.sheet.gear if not gear.public} - set(unit.seen)
    copy.uses = counts_not_owned_by(unit, hidden)
    shown = {gear.lock for gear in copy.sheet.gear}
    copy.unlocked = tuple(lock for lock in unit.unlocked if lock in shown)
    return copy


@battle_cache(256)
def redacted(sheet: Sheet, seen: tuple[str, ...], unlocked: tuple[str, ...]) -> Sheet:
    shown = tuple(gear for gear in sheet.gear if gear.public or gear.name in seen)
    unseen = sum(1 for gear in sheet.gear if gear not in shown and gear.lock in ("", *unlocked))
    known = evolve(sheet, gear=shown, unseen=unseen, opened=(), builds=(), dormant=())
    return evolve(known, temperament=Temperament())
