"""What Remotes and Sidekicks share: a place on the map, under their owner's tag."""

from __future__ import annotations

from collections.abc import Iterable
from string import ascii_lowercase, digits

from attrs import evolve

from ggg_tui.abilities.choices import choose_zone
from ggg_tui.rules.acting import grant_action
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Committed
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.events import ActionLost, Deployed
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Attributes, Gear, Sheet
from ggg_tui.rules.state import Body, Fate, Unit
from ggg_tui.rules.turn import Grant

BUILDS = {"Agile": (12, 4), "Tough": (4, 8)}  # Evasion and Armor (pp. 71, 74).
ACTED, MOVED = Counts[int]("Acted"), Counts[int]("Moved")  # By Round.
_SUFFIXES = "+*&%$@" + digits[1:] + ascii_lowercase


def pieces_from(battle: Battle, owner: Unit, origin: str) -> list[Unit]:
    return [piece for piece in battle.pieces(owner) if piece.origin == origin]


def is_broken(piece: Unit) -> bool:
    return piece.fate is Fate.DESTROYED


def piece_sheet(
    name: str, build: str, owner: Sheet, aim: Attributes, gear: Iterable[Gear]
) -> Sheet:
    """`aim` gives its Accuracy and Penetration."""
    evasion, armor = BUILDS[build]
    attributes = Attributes(
        evasion=evasion + owner.enhancements.evasion,
        armor=armor + owner.enhancements.armor,
        accuracy=aim.accuracy,
        penetration=aim.penetration,
    )
    held = tuple(evolve(item, lock="", public=True) for item in gear)
    return Sheet(name, build, attributes, held)


def retune(battle: Battle, owner: Unit) -> None:
    """Bring the pieces that it has already built up to its present Attributes."""
    for piece in battle.pieces(owner):
        old, sheet = piece.sheet, owner.sheet
        aim = sheet.attributes if piece.body is Body.REMOTE else sheet.enhancements
        tuned = piece_sheet(old.name, old.chassis, sheet, aim, ())
        piece.sheet = evolve(old, attributes=tuned.attributes)


def build_piece(battle: Battle, owner: Unit, body: Body, origin: str, sheet: Sheet) -> Unit:
    """It is not on the field until it is launched."""
    tags = (owner.id + suffix for suffix in _SUFFIXES)
    tag = next(tag for tag in tags if tag not in battle.state.units)
    piece = Unit(tag, f"{owner.name}'s {sheet.name}", sheet, owner.side, owner.seat, owner.zone)
    piece.body, piece.owner, piece.origin, piece.fate = body, owner.id, origin, Fate.STOWED
    battle.state.units[tag] = piece
    return piece


def has_room(battle: Battle, owner: Unit) -> bool:
    return len(battle.pieces(owner)) < len(_SUFFIXES)


def launch(battle: Battle, piece: Unit, zone: Zone) -> None:
    piece.zone, piece.fate, piece.damage = zone, None, 0
    for gear in piece.sheet.gear:
        battle.reveal(piece, gear.name)
    battle.emit(Deployed(piece.id, zone))


def berths(battle: Battle, launcher: Unit) -> list[Zone]:
    """The Zones within one of it that no enemy holds, nearest to the enemy first."""
    foes = [enemy.zone for enemy in battle.enemies(launcher)]
    free = [zone for zone in battle.field.around(launcher.zone, 1) if zone not in foes]
    return sorted(free, key=lambda zone: min(map(zone.distance, foes), default=0))


def relaunch(cause: str, battle: Battle, piece: Unit, launcher: Unit) -> Flow[None]:
    zones = {zone: f"Launch to {zone}" for zone in berths(battle, launcher) or [launcher.zone]}
    launch(battle, piece, (yield from choose_zone(cause, launcher, launcher, zones)))


def command(battle: Battle, piece: Unit, cause: str) -> Flow[bool]:
    """Give a piece an Action, and return whether that used it up. It Moves once a Round."""
    if committed := piece.effect(Committed.name):
        piece.lose(committed)
        battle.emit(ActionLost(piece.id, "already spent"))
        return True
    moved, start = MOVED.of(battle.state.round), piece.zone
    acted = yield from grant_action(battle, piece, Grant(cause, may_move=not moved.get(piece)))
    if piece.zone != start:
        moved.add(piece)
    return acted
