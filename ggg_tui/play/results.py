"""The best that the player has done in each operation."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ggg_tui.data import files
from ggg_tui.data.content import Content
from ggg_tui.data.library import operations
from ggg_tui.data.paths import RESULTS_FILE, home
from ggg_tui.data.unsaved import Saver
from ggg_tui.gm import LEVELS
from ggg_tui.play.match import Match
from ggg_tui.records.record import Record
from ggg_tui.rules.objectives import squad
from ggg_tui.rules.orders import Order
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.state import BEATEN

FORMAT = 1
_PARSE_ERRORS = ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError


class Result(NamedTuple):
    """How an operation was won."""

    missed: int  # The number of side objectives not met.
    lost: int  # The number of units lost, out of `squad`.
    rounds: int
    squad: int
    level: str

    def __str__(self) -> str:
        lost = f"{self.lost} of {self.squad} lost" if self.lost else "none lost"
        missed = ", a side objective missed" if self.missed else ""
        rounds = "1 Round" if self.rounds == 1 else f"{self.rounds} Rounds"
        return f"won in {rounds}, {lost}{missed} ({self.level} GM)"


def _rank(result: Result) -> tuple[int, ...]:
    """A sort key that puts better results first."""
    return -list(LEVELS).index(result.level), *result[:4]


class BestResults(Saver):
    """The file of best results, and any that are still to be written to it."""

    what = "Your best result"

    def __init__(self) -> None:
        self._unwritten: dict[str, Result] = {}

    @property
    def _path(self) -> Path:
        return home() / RESULTS_FILE

    def _read(self) -> dict[str, Result]:
        try:
            values = json.loads(self._path.read_bytes())
        except FileNotFoundError:
            return {}
        if values.get("format", FORMAT) > FORMAT:
            raise files.WriteError(self._path, "written by a newer version of the game")
        rows = values["best"].items()
        results = {name: Result._make((*map(int, row[:4]), row[4])) for name, row in rows}
        return {name: each for name, each in results.items() if each.level in LEVELS}

    def get(self, name: str) -> Result | None:
        with suppress(OSError, files.WriteError, *_PARSE_ERRORS):
            return self._unwritten.get(name) or self._read().get(name)
        return None

    def add(self, name: str, result: Result) -> None:
        self._unwritten[name] = result
        self.flush()

    def write(self) -> None:
        """Merge new results into the file. A damaged file is copied first, and then replaced."""
        with files.as_write_error(self._path):
            try:
                best = self._read()
            except _PARSE_ERRORS:
                best = {}
                backup = self._path.with_stem("results-damaged")
                files.create_numbered(backup, self._path.read_bytes())
        for name, result in self._unwritten.items():
            best[name] = min(best.get(name, result), result, key=_rank)
        files.replace(self._path, json.dumps({"format": FORMAT, "best": best}))

    def discard(self) -> None:
        super().discard()
        self._unwritten = {}


best_results = BestResults()


def _is_listed(content: Content, setup: Setup) -> bool:
    """Whether a setup is the listed operation of that name, and not a map for versus."""

    def terms(each: Setup) -> tuple[object, ...]:
        enemies = [(s.sheet, s.zone, s.cue) for s in each.starters if s.side is Side.ENEMY]
        return each.field, enemies, len(each.objectives), each.time_limit, len(each.surprises)

    listed = operations(content).get(setup.name)
    return listed is not None and not listed.versus and terms(listed.to_setup()) == terms(setup)


def _enemy_levels(record: Record) -> set[str]:
    seats = *record.first_seats, *record.seats
    return {seat.ai for seat in seats if record.setup.side_of(seat.id) is Side.ENEMY}


def orders_to_spare(match: Match) -> int | None:
    """How many more orders the AI may give the squad, with most of them still given by hand.

    It is None for a battle that cannot set a best result at all.
    """
    record, setup = match.record, match.record.setup
    if record.start or setup.homebrew.house_rules or not _enemy_levels(record) <= LEVELS.keys():
        return None
    if record.typed_rolls or not _is_listed(match.content, setup):
        return None
    ours = {seat.id for seat in record.seats if setup.side_of(seat.id) is Side.SQUAD}
    orders = [s.by_hand for s in record.steps if s.seat in ours and isinstance(s.answer, Order)]
    return orders.count(True) - orders.count(False) - 1


def save_if_best(match: Match) -> bool:
    """Save a win over the AI, played mostly by hand, if it is a new best. Returns whether it is."""
    setup, battle = match.record.setup, match.battle
    won = match.outcome is not None and match.outcome.winner is Side.SQUAD
    if not won or (spare := orders_to_spare(match)) is None or spare < 0:
        return False
    lost = sum(unit.fate in BEATEN for unit in squad(battle))
    given = enumerate(battle.setup.objectives)
    missed = sum(place not in battle.state.met and not each.dropped for place, each in given)
    level = min(_enemy_levels(match.record), key=list(LEVELS).index)
    result = Result(missed, lost, battle.state.round, len(squad(battle)), level)
    if (best := best_results.get(setup.name)) and _rank(best) <= _rank(result):
        return False
    best_results.add(setup.name, result)
    return True
