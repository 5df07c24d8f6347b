"""What one side may know. The screen and the GM read a view, never the battle itself."""

from attrs import evolve

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.names import fold
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.counts import counted_names, counts_not_owned_by
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import POWERS, Gear, Kind, Sheet, Temperament
from ggg_tui.rules.state import State, Unit


def view(battle: Battle, side: Side | None) -> Battle:
    """The battle without the other side's secrets. With no side, everything is shown.

    It shares the rest of the state with the battle, so it is for reading only.
    """
    if battle.seen_by is side:
        return battle
    if battle.setup.surprises and side and not knows_surprises(battle.setup, side):
        battle = without_surprises(battle)
    units = battle.state.units
    secret = [unit for unit in units.values() if unit.secret and unit.side is not side]
    if side is None or not secret:
        return battle
    known = units | {unit.id: as_known(unit, side) for unit in secret}
    if battle.setup.rules:
        theirs = [key for key, unit in units.items() if unit.side is not side]
        hidden = _hidden_designs(
            tuple(units[key].sheet for key in theirs), tuple(known[key].sheet for key in theirs)
        )
        for key in theirs if hidden else ():
            known[key] = evolve(known[key], sheet=_not_naming(known[key].sheet, hidden))
    state = battle.state.with_units(known)
    state.added = ()  # The known setup has them, without their secrets.
    return Battle(known_setup(battle.setup, side), battle.rulebook, state, seen_by=side)


def knows_surprises(setup: Setup, side: Side) -> bool:
    """Whether a side is the GM's. Versus has no GM."""
    return side is Side.ENEMY and not setup.versus


def without_surprises(battle: Battle) -> Battle:
    """The battle with no trace of the surprises to come. It shares its units with the battle."""
    if not battle.setup.surprises:
        return battle
    state = battle.state.with_units(battle.state.units)
    state.fired = ()
    return Battle(_without_surprises(battle.setup), battle.rulebook, state)


_without_surprises = battle_cache(16)(Setup.without_surprises)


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
    known = *unit.seen, *_weapons_named_by_powers(unit)
    hidden = (gear for gear in worn if not gear.public and gear.name not in known)
    return sorted(hidden, key=lambda gear: -gear.cost)


@battle_cache(16)
def known_setup(setup: Setup, side: Side) -> Setup:
    starters = tuple(
        evolve(s, sheet=redacted(s.sheet, (), s.sheet.opened))
        if s.secret and s.side is not side
        else s
        for s in setup.starters
    )
    hidden = _hidden_designs(
        tuple(s.sheet for s in setup.starters if s.side is not side),
        tuple(s.sheet for s in starters if s.side is not side),
    )
    starters = tuple(
        s if s.side is side else evolve(s, sheet=_not_naming(s.sheet, hidden)) for s in starters
    )
    return evolve(setup, starters=starters)


@battle_cache(64)
def _hidden_designs(sheets: tuple[Sheet, ...], known: tuple[Sheet, ...]) -> frozenset[str]:
    """The folded names of a side's gear from optional rules that none of its known sheets shows."""
    designs = (gear for sheet in sheets for gear in sheet.gear if gear.kind is Kind.OPTIONAL)
    shown = {fold(gear.name) for sheet in known for gear in sheet.gear}
    return frozenset(fold(gear.name) for gear in designs) - shown


@battle_cache(256)
def _not_naming(sheet: Sheet, hidden: frozenset[str]) -> Sheet:
    """The sheet less any choice that names a hidden design, as a share in an Ally's move does."""
    naming = [g for g in sheet.gear if g.kind is Kind.OPTIONAL and fold(g.choice) in hidden]
    gear = tuple(evolve(g, choice="") if g in naming else g for g in sheet.gear)
    return evolve(sheet, gear=gear) if naming else sheet


def as_known(unit: Unit, side: Side) -> Unit:
    if unit.side is side or not unit.secret:
        return unit
    copy = unit.copy()
    copy.seen = (*unit.seen, *_weapons_named_by_powers(unit))
    copy.sheet, hidden, copy.unlocked = _as_seen(unit.sheet, copy.seen, unit.unlocked)
    copy.memo = (None, None)
    copy.uses = counts_not_owned_by(unit, hidden)
    return copy


@battle_cache(1 << 10)
def _as_seen(
    sheet: Sheet, seen: tuple[str, ...], unlocked: tuple[str, ...]
) -> tuple[Sheet, set[str], tuple[str, ...]]:
    """The sheet as the other side knows it, the names of the rest, and the known open locks."""
    known = redacted(sheet, seen, unlocked)
    hidden = {gear.name for gear in sheet.gear if not gear.public} - set(seen)
    shown = {gear.lock for gear in known.gear}
    return known, hidden, tuple(lock for lock in unlocked if lock in shown)


def _weapons_named_by_powers(unit: Unit) -> list[str]:
    """The unseen Weapons that a seen Power names on the sheet, or has been used with."""
    powers, weapons = _seen_powers_and_unseen_weapons(unit.sheet, unit.seen)
    used_with = counted_names(unit, powers) if powers and weapons else ()
    return [name for name, is_chosen in weapons if is_chosen or name in used_with]


@battle_cache(1 << 10)
def _seen_powers_and_unseen_weapons(
    sheet: Sheet, seen: tuple[str, ...]
) -> tuple[set[str], list[tuple[str, bool]]]:
    """The names of each. A Weapon's comes with whether it is the choice of one of the Powers."""
    powers = [gear for gear in sheet.gear if gear.name in seen and gear.kind in POWERS]
    chosen = {gear.choice for gear in powers}
    weapons = (gear.name for gear in sheet.gear if gear.weapon and gear.name not in seen)
    return {gear.name for gear in powers}, [(name, name in chosen) for name in weapons]


@battle_cache(1 << 10)
def redacted(sheet: Sheet, seen: tuple[str, ...], unlocked: tuple[str, ...]) -> Sheet:
    shown = tuple(gear for gear in sheet.gear if gear.public or gear.name in seen)
    hidden = (gear for gear in sheet.gear if not gear.public and gear.name not in seen)
    return _showing(sheet, shown, sum(1 for gear in hidden if gear.lock in ("", *unlocked)))


@battle_cache(1 << 10)  # One object, in whatever order its entries were seen, is quick to compare.
def _showing(sheet: Sheet, shown: tuple[Gear, ...], unseen: int) -> Sheet:
    known = evolve(sheet, gear=shown, unseen=unseen, opened=(), builds=(), dormant=())
    return evolve(known, temperament=Temperament())
