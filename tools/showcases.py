"""Plays the showcase battles afresh, and writes them to saves/.

python -m tools.showcases
"""

from itertools import count

from attrs import evolve

from ggg_tui.data.library import find_operation, find_unit, first_operation
from ggg_tui.data.paths import shipped
from ggg_tui.packs import load_content
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.match import Match
from ggg_tui.records import save_format
from ggg_tui.records.folder import SUFFIX
from ggg_tui.records.record import Record, Seat
from ggg_tui.records.replay import HighlightKind, Replay
from ggg_tui.rules.events import Maimed

STARTED = "2027-01-01 00:00:00"


def _versus(content):
    blue = [find_unit(content, name) for name in ("Paladin", "Queen Minerva", "Bravery", "Bravery")]
    red = [
        find_unit(content, name) for name in ("Power", "Penderecki", "Rotarum X1", "Magister B2")
    ]
    setup, seats = Lobby(Mode.VERSUS, first_operation(content), blue, red).to_setup()
    named = zip(seats, ("Blue", "Red"), strict=True)
    return setup, tuple(evolve(seat, name=name, ai="veteran") for seat, name in named)


def _against_the_gm(content, name):
    seats = Seat("player", "Squad", "veteran"), Seat("gm", "GM", "veteran")
    return find_operation(content, name).to_setup(), seats


def _first_costly_win(content, setup, seats):
    """The record of the first seed on which the squad wins, loses a unit, and a unit is Maimed."""
    for seed in count(1):
        match = Match(content, Record(setup, seed, seats, STARTED))
        match.run()
        fallen = {h.unit for h in Replay(match.record).highlights if h.kind is HighlightKind.KILL}
        maimed = any(isinstance(event, Maimed) for event in match.record.events())
        if match.outcome.winner == "squad" and maimed and any(map(str.isupper, fallen)):
            return match.record
    return None


def write_all(content):
    battles = {
        "A Rival at the Gate": _against_the_gm(content, "Glory at the Gate"),
        "Maxwell Falls": _against_the_gm(content, "The Scrap That Walks"),
        "Four a Side": _versus(content),
    }
    for name, (setup, seats) in battles.items():
        path = shipped("saves") / f"{name}{SUFFIX}"
        path.write_bytes(save_format.all_lines(_first_costly_win(content, setup, seats)))
        print(path.name)


if __name__ == "__main__":
    write_all(load_content())
