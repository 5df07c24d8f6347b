"""The best that the player has done in each operation."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ggg_tui import files
from ggg_tui.errors import InputError
from ggg_tui.gm import LEVELS
from ggg_tui.play.match import Match
from ggg_tui.rules.objectives import squad
from ggg_tui.rules.orders import Order
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.state import BEATEN
from ggg_tui.sheets.library import operations
from ggg_tui.sheets.places import home

FORMAT = 1


class Result(NamedTuple):
    """A victory."""

    missed: int  # Side objectives.
    lost: int
    rounds: int
    squad: int
    level: str

    def __str__(self) -> str:
        lost = f"{self.lost} of {self.squad} lost" if self.lost else "none lost"
        missed = ", a side objective missed" * bool(self.missed)
        rounds = f"{self.rounds} Round" + "s" * (self.rounds != 1)
        return f"won in {rounds}, {lost}{missed} ({self.level} GM)"


def _file() -> Path:
    return home() / "results.json"


def _stored() -> dict[str, Result]:
    with suppress(
        OSError, ValueError, TypeError, KeyError, AttributeError, ArithmeticError, RecursionError
    ):
        rows = json.loads(_file().read_bytes())["best"].items()
        results = {name: Result._make((*map(int, row[:4]), row[4])) for name, row in rows}
        return {name: each for name, each in results.items() if each.level in LEVELS}
    return {}


def best_result(name: str) -> Result | None:
    return _stored().get(name)


def _is_listed(setup: Setup) -> bool:
    """A namesake given by path is not, nor is a map for versus, where anyone may be the enemy."""

    def terms(each: Setup) -> tuple[object, ...]:
        enemies = [(s.sheet, s.zone, s.cue) for s in each.starters if s.side is Side.ENEMY]
        return each.field, enemies, len(each.objectives), each.time_limit

    listed = operations().get(setup.name)
    return listed is not None and not listed.versus and terms(listed.muster()) == terms(setup)


def note_result(match: Match) -> bool:
    """Keep a victory over the AI, won mostly by hand, if it is the best. Says whether it is."""
    record, battle = match.record, match.battle
    setup, seats = record.setup, (*record.first_seats, *record.seats)
    levels = {seat.ai for seat in seats if setup.side_of(seat.id) is Side.ENEMY}
    ours = {seat.id for seat in seats if setup.side_of(seat.id) is Side.SQUAD}
    orders = [s.by_hand for s in record.steps if s.seat in ours and isinstance(s.answer, Order)]
    played = 2 * sum(orders) > len(orders)
    won = match.outcome is not None and match.outcome.winner is Side.SQUAD
    if not (won and played) or "" in levels or record.start or not _is_listed(setup):
        return False
    lost = sum(unit.fate in BEATEN for unit in squad(battle))
    missed = len(setup.objectives) - len(battle.state.met)
    level = min(levels, key=list(LEVELS).index)
    result, stored = Result(missed, lost, battle.state.round, len(squad(battle)), level), _stored()

    def rank(each: Result) -> tuple[int, ...]:
        return -list(LEVELS).index(each.level), *each[:4]

    if setup.name in stored and rank(stored[setup.name]) <= rank(result):
        return False
    with suppress(InputError):  # The debrief already says so when the folder cannot be written.
        files.replace(
            _file(), json.dumps({"format": FORMAT, "best": stored | {setup.name: result}})
        )
    return True
