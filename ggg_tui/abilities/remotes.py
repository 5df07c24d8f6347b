"""Remote Weapons: pieces on the map that act on their owner's word (p. 74)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.abilities.keywords import Astray, Cycling
from ggg_tui.rules.acting import grant_action
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import leave
from ggg_tui.rules.events import Deployed
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability, Flag
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Attributes, Sheet
from ggg_tui.rules.state import Body, Fate, Unit
from ggg_tui.rules.targeting import Use
from ggg_tui.rules.turn import Grant


class Remote(Ability, name="Remote"):
    agile: tuple[int, int]
    tough: tuple[int, int]
    energy: int

    def forbids(self, use: Use) -> str | None:
        carried = use.gear == self.gear and use.unit.body is not Body.REMOTE
        return "only its Remote fires it" if carried else None

    def _piece(self, battle: Battle, owner: Unit) -> Unit | None:
        return battle.state.units.get(f"{owner.id}+")

    def _sheet(self, owner: Sheet) -> Sheet:
        evasion, armor = self.agile if self.gear.choice == "Agile" else self.tough
        attributes = Attributes(
            evasion=evasion + owner.enhancements.evasion,
            armor=armor + owner.enhancements.armor,
            accuracy=owner.attributes.accuracy,
            penetration=owner.attributes.penetration,
        )
        gear = (evolve(self.gear, lock="", public=True),)
        return Sheet(self.gear.name, f"{self.gear.choice} Remote", attributes, gear)

    def _deploy(self, battle: Battle, owner: Unit, zone: Zone) -> None:
        piece = self._piece(battle, owner) or Unit(
            *(f"{owner.id}+", f"{owner.name}'s {self.gear.name}", self._sheet(owner.sheet)),
            *(owner.side, owner.seat, zone),
            body=Body.REMOTE,
            owner=owner.id,
        )
        piece.zone, piece.fate = zone, None
        battle.state.units[piece.id] = piece
        battle.emit(Deployed(piece.id, zone))

    def _retrieve(self, battle: Battle, piece: Unit) -> None:
        waits = tuple(e for e in piece.effects if e.name in (Cycling.name, Astray.name))
        leave(battle, piece, Fate.STOWED)
        piece.effects = waits  # Or a trip home would reload it.

    def _command(self, battle: Battle, piece: Unit) -> Flow[None]:
        moved, start = f"Moved:{battle.state.round}", piece.zone
        yield from grant_action(battle, piece, Grant(self.name, may_move=not piece.used(moved)))
        if piece.zone != start:
            piece.count(moved)

    def in_formation(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        piece = self._piece(battle, unit)
        if unit.body is Body.MECHA and (piece is None or piece.fate is Fate.STOWED):
            foes = [enemy.zone for enemy in battle.enemies(unit)]
            for zone in battle.field.around(unit.zone, 1):
                if zone not in foes:
                    deploy = partial(self._deploy, battle, unit, zone)
                    yield Option(unit, self.gear.name, Purpose.COMMAND, deploy, f"deploy to {zone}")

    def on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        yield from self.in_formation(battle, unit)
        piece = self._piece(battle, unit)
        if piece is None or piece.fate is not None:
            return
        option = partial(Option, unit, self.gear.name, Purpose.COMMAND)
        command = partial(self._command, battle, piece)
        this_turn = f"{self.gear.name}:{battle.state.round}"
        yield option(command, "act for Energy", energy=self.energy, once=this_turn)
        spent = "its Action is spent" if battle.has(unit, Flag.NO_ACTION) else None
        yield option(command, "act in your place", takes_action=True, barred=spent)
        far = "too far" if unit.zone.distance(piece.zone) > 1 else None
        yield option(partial(self._retrieve, battle, piece), "retrieve", barred=far)
