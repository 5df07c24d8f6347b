"""What a GM's edits need from outside the engine: a new unit made ready, and a look ahead."""

from itertools import product
from string import ascii_uppercase, digits

from attrs import evolve

from ggg_tui.data.rule_sets import switched_on
from ggg_tui.play.match import Match
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.edits.field import AddUnit
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Sheet


def new_unit(match: Match, sheet: Sheet, seat: str, zone: Zone, *, allied: bool = False) -> AddUnit:
    """The edit that adds a unit, with a tag of its own and the gear of the battle's rule sets."""
    battle = match.battle
    edit = AddUnit(_free_tag(match, sheet, seat), sheet, seat, zone, allied)
    if any(starter.sheet == sheet for starter in battle.setup.starters):
        return edit  # A copy of a unit in the battle has that gear already.
    for rule_set in sorted(switched_on(battle.setup), key=lambda each: each.setup_order):
        starter = edit.starter(battle.setup)
        setup = evolve(battle.setup, starters=(*battle.setup.starters, starter))
        edit = evolve(edit, sheet=rule_set.equip(match.content, starter, setup, ""))
    return edit


def _free_tag(match: Match, sheet: Sheet, seat: str) -> str:
    """The name's first letter and a number, where that is free. The enemy's are in lower case."""
    setup = match.battle.setup
    taken = {starter.id for starter in setup.everyone}
    taken |= {edit.id for edit in match.referee.waiting if isinstance(edit, AddUnit)}
    initial = [letter for letter in sheet.name.upper() if letter in ascii_uppercase][:1]
    tags = map("".join, product([*initial, *ascii_uppercase], digits[1:]))
    cased = tags if setup.side_of(seat) is Side.SQUAD else map(str.lower, tags)
    return next(tag for tag in cased if tag not in taken)


def would_end(match: Match, edit: Edit) -> bool:
    """Whether an edit would end the battle with no die rolled.

    In the middle of an Action, this goes by the battle as it stood before that.
    """
    state = match.battle.state if match.referee.is_between_actions else match.record.latest
    trial = Referee(Battle(match.record.setup, match.battle.rulebook, state.copy()))
    if trial.request is None or edit.why_not(trial.battle):
        return False
    trial.answer(edit)
    return trial.battle.state.outcome is not None
