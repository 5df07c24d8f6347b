"""Parties and their battles, for tests."""

from attrs import evolve

from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.party.battles import roster
from ggg_tui.party.folder import parties_folder
from ggg_tui.party.party_file import PartyFile
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.match import Match
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.record import Step
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Ending, Outcome
from tests.content import CONTENT

NIGHT_SHIFT = """\
# Thursdays, at Ana's.
name = "Night Shift"
{top}
[member.Paladin]  # The fast one.
seat = "Ana"
{paladin}
[member.Kagutsuchi]
seat = "Ben"  # He brings the dice.
"""


def written(text, name="night-shift.toml", folder=None):
    path = (folder or parties_folder()) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return PartyFile(CONTENT, path)


def night_shift(top="", paladin="", folder=None):
    return written(NIGHT_SHIFT.format(top=top, paladin=paladin), folder=folder)


def begun(file, folder=None, mode=Mode.COOP):
    """A battle of the party against one Grunt."""
    party = roster(file)
    operation = open_field(CONTENT, party.sheets, [find_unit(CONTENT, "Bravery")])
    lobby = Lobby(mode, operation, party=party)
    setup, seats = lobby.to_setup()
    return Match.begin(CONTENT, party.linked(setup, lobby.entrants()), seats, 1, folder)


def ended(match, change=lambda units: None, winner=Side.SQUAD):
    """The record of that battle, over at once, with its units as `change` leaves them."""
    state = match.battle.state.copy()
    state.outcome, state.round = Outcome(winner, Ending.ROUT), 4
    change(state.units)
    return evolve(match.record, steps=[*match.record.steps, Step(state=state)])


def conceded(file):
    """A saved battle of the party's that is over."""
    match = begun(file, saves_folder())
    while match.decision:
        concedes = not match.decision.why_not("concede") and match.decision.seat != "gm"
        match.answer("concede" if concedes else match.hint().answer, by_hand=False)
    return match
