"""Small operations with surprises, and matches in them whose units can be moved by hand."""

from attrs import evolve

from ggg_tui.data.library import find_operation
from ggg_tui.rules.actions.other import MANEUVER
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import Order
from ggg_tui.rules.state import Fate
from ggg_tui.rules.turn import Turn
from tests.content import CONTENT
from tests.homebrew import brew
from tests.staging import staged

OPENING = """name = "Trial"
squad = ["Kagutsuchi", "Paladin"]
deploy = "A1-B3"
map = '''
. . . . . . . . . . . .
. . . . . # . . . . . .
. . . . . . . . . . . .
'''
"""
BRAVERY = '[[enemy]]\nunit = "Bravery"\nzone = "L1"\n'
POWER = '[[enemy]]\nunit = "Power"\nzone = "L3"\nleader = true\n'


def operation(*tables, top=""):
    path = brew("operations", "trial.toml", "\n".join((top, OPENING, *tables)))
    return find_operation(CONTENT, str(path))


def battle(*tables, top="", round=1, folder=None, **units):
    """A match at Kagutsuchi's Turn, in which people play both sides."""
    setup = operation(*tables, top=top).to_setup()
    match = staged(setup, round, folder=folder, KA=units.pop("KA", {}), **units)
    match.reseat(evolve(match.seats["gm"], ai=""))
    return match


def after(match, **units):
    """Change units, each by a Zone, a Fate or fields, and spend this Turn on a Maneuver."""
    for key, change in units.items():
        if not isinstance(change, dict):
            change = {"fate": change} if isinstance(change, Fate) else {"zone": Zone.parse(change)}
        for name, value in change.items():
            setattr(match.battle[key], name, value)
    match.answer(Order(MANEUVER))
    while match.decision and not isinstance(match.decision, Turn):
        match.answer(match.hint().answer)
    return match.battle


def until_round(match, round):
    while match.decision and match.battle.state.round < round:
        after(match)
    return match.battle


def happened(match, kind):
    return [event for event in match.record.events() if isinstance(event, kind)]
