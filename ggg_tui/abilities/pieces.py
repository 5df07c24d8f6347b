"""Pieces are Remotes and Sidekicks: small units that act in their owner's Turn."""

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
    """The owner's pieces that came from the gear named `origin`."""
    return [piece for piece in battle.pieces(owner) if piece.origin == origin]


def is_broken(piece: Unit) -> bool:
    return piece.fate is Fate.DESTROYED


def piece_sheet(
    name: str, build: str, owner: Sheet, offense: Attributes, gear: Iterable[Gear]
) -> Sheet:
    """A piece's sheet, with the Accuracy and Penetration of `offense`."""
    evasion, armor = BUILDS[build]
    attributes = Attributes(
        evasion=evasion + owner.enhancements.evasion,
        armor=armor + owner.enhancements.armor,
        accuracy=offense.accuracy,
        penetration=offense.penetration,
    )
    held = tuple(evolve(item, lock="", public=True) for item in gear)
    return Sheet(name, build, attributes, held)


def update_pieces(battle: Battle, owner: Unit) -> None:
    """Update the owner's existing pieces from its present Attributes."""
    for piece in battle.pieces(owner):
        old, sheet = piece.sheet, owner.sheet
        offense = sheet.attributes if piece.body is Body.REMOTE else sheet.enhancements
        updated = piece_sheet(old.name, old.chassis, sheet, offense, ())
        piece.sheet = evolve(old, attributes=updated.attributes)


def build_piece(battle: Battle, owner: Unit, body: Body, origin: str, sheet: Sheet) -> Unit:
    """Add a piece to the battle. It stays off the field until it is launched."""
    ids = (owner.id + suffix for suffix in _SUFFIXES)
    piece_id = next(piece_id for piece_id in ids if piece_id not in battle.state.units)
    name = f"{owner.name}'s {sheet.name}"
    piece = Unit(piece_id, name, sheet, owner.side, owner.seat, owner.zone)
    piece.body, piece.owner, piece.origin, piece.fate = body, owner.id, origin, Fate.STOWED
    battle.state.units[piece_id] = piece
    return piece


def has_room(battle: Battle, owner: Unit) -> bool:
    """Whether an id is left for another of the owner's pieces."""
    return len(battle.pieces(owner)) < len(_SUFFIXES)


def launch(battle: Battle, piece: Unit, zone: Zone) -> None:
    piece.zone, piece.fate, piece.damage = zone, None, 0
    for gear in piece.sheet.gear:
        battle.reveal(piece, gear.name)
    battle.emit(Deployed(piece.id, zone))


def launch_zones(battle: Battle, launcher: Unit) -> list[Zone]:
    """The Zones within Range 1 of the launcher that no enemy holds, nearest to an enemy first."""
    foes = [enemy.zone for enemy in battle.enemies(launcher)]
    free = [zone for zone in battle.field.around(launcher.zone, 1) if zone not in foes]
    return sorted(free, key=lambda zone: min(map(zone.distance, foes), default=0))


def relaunch(cause: str, battle: Battle, piece: Unit, launcher: Unit) -> Flow[None]:
    zones = {
        zone: f"Launch to {zone}" for zone in launch_zones(battle, launcher) or [launcher.zone]
    }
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
