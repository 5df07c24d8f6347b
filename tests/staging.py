"""Matches that begin in the middle, so that a test need not play its way there."""

from ggg_tui.data.library import find_operation
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.records.record import Record
from ggg_tui.records.save_file import SaveFile
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.rules.state import Phase, State
from tests.content import CONTENT


def staged(setup, round=3, seed=1, seats=None, folder=None, **units):
    """A match in mid-battle. `units` act first, in order: each is a Zone or a Unit's fields."""
    setup = find_operation(CONTENT, setup).to_setup() if isinstance(setup, str) else setup
    state = State.opening(setup)
    state.phase, state.round, state.tension, state.unplaced = Phase.BEGINNING, round, round, ()
    state.initiative = tuple(dict.fromkeys((*units, *state.units)))
    for key, fields in units.items():
        for name, value in ({"zone": fields} if isinstance(fields, str) else fields).items():
            setattr(state.units[key], name, Zone.parse(value) if name == "zone" else value)
    record = Record(setup, seed, seats or solo_seats(), "2030-01-01 12:00:00", start=state)
    return Match(CONTENT, record, SaveFile(folder, record) if folder else None)


def under_fire(folder=None):
    """A match in which a Rotarum is about to destroy Kagutsuchi, who will be asked to react."""
    hurt = {"zone": "H4", "damage": 31, "energy": 0, "maimed": MAIMABLE[:3]}
    return staged("Mitsurugi Shore", 9, folder=folder, r1="J4", KA=hurt, QM="G5", PA="C6")


def doomed(folder=None):
    """A match in which the whole squad is nearly destroyed, and the enemy is unhurt."""
    wreck = {"energy": 0, "genre": 0, "maimed": MAIMABLE[:3]}
    left = {"KA": ("B4", 31), "QM": ("B5", 31), "PA": ("B6", 23)}
    units = {key: {"zone": zone, "damage": n, **wreck} for key, (zone, n) in left.items()}
    return staged("The Scrap That Walks", 4, folder=folder, **units)


def from_skirmish(skirmish, seats=None, folder=None):
    """A match that goes on from where a `Skirmish` stands, which must be the start of a Turn."""
    assert skirmish.referee.at_checkpoint
    setup, seats = skirmish.battle.setup, seats or solo_seats()
    return Match.begin(CONTENT, setup, seats, 1, folder, start=skirmish.state.copy())
