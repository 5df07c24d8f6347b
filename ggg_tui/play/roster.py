"""A party as a battle needs it: its units, their seats, and the state that each arrives in."""

import os
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import can_be_maimed
from ggg_tui.rules.setup import PartyLink, Readiness, Setup, Starter
from ggg_tui.rules.sheet import MAIMABLE, Area, Sheet
from ggg_tui.rules.state import State


class Entrant(NamedTuple):
    """A member of a party who takes part in a battle."""

    key: str
    seat: str
    sheet: Sheet
    readiness: Readiness


class Roster(NamedTuple):
    name: str
    file: str  # As `PartyLink` holds it.
    entrants: tuple[Entrant, ...]

    @property
    def sheets(self) -> list[Sheet]:
        return [each.sheet for each in self.entrants]

    def linked(self, setup: Setup, entrants: Sequence[Entrant | None]) -> Setup:
        """The setup as a new battle of this party's. `entrants` are its first starters."""
        pairs = zip(setup.starters, entrants, strict=False)
        members = tuple((starter.id, entrant.key) for starter, entrant in pairs if entrant)
        key = f"{date.today()}-{os.urandom(3).hex()}"
        return evolve(setup, party=PartyLink(self.name, self.file, key, members))


def readied(content: Content, setup: Setup, entrants: Sequence[Entrant | None]) -> Setup:
    """The setup with its first starters in the state that these entrants arrive in."""
    if not any(entrants):
        return setup
    battle, starters = Battle(setup, content.rulebook, State.opening(setup)), list(setup.starters)
    for place, entrant in enumerate(entrants):
        if entrant:
            starters[place] = _readied(battle, starters[place], entrant.readiness)
    return evolve(setup, starters=tuple(starters))


def maims_for(levels_lost: int, named: Sequence[Area]) -> tuple[Area, ...]:
    """One Area for each lost Level: those that are named, and then others from the Head down."""
    return tuple(dict.fromkeys((*named, *MAIMABLE)))[:levels_lost]


def _readied(battle: Battle, starter: Starter, ready: Readiness) -> Starter:
    """The starter still standing, and with one Maim for each Level that it has lost."""
    unit = battle[starter.id]
    damage = min(ready.damage, unit.capacity - 1)
    lost = damage // unit.level_size
    maimed = maims_for(lost, ready.maimed) if can_be_maimed(battle, unit) else ()
    ready = evolve(ready, damage=damage, maimed=maimed, deepest=lost)
    return evolve(starter, readiness=ready)
