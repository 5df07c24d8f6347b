"""Many battles with no screen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from attrs import define, field, frozen

from ggg_tui.play.match import Match
from ggg_tui.records.record import Seat
from ggg_tui.rules.setup import Setup
from ggg_tui.sheets.operation import GM, PLAYER


@frozen
class Run:
    seed: int
    winner: str = ""
    rounds: int = 0
    error: str = ""


@frozen
class Trial:
    setup: Setup
    squad_ai: str
    enemy_ai: str
    folder: Path | None = None

    def play(self, seed: int) -> Run:
        seats = Seat(PLAYER, "Squad", self.squad_ai), Seat(GM, "GM", self.enemy_ai)
        try:
            match = Match.begin(self.setup, seats, seed, self.folder)
            match.run()
        except Exception as error:  # One broken battle must not lose the others.
            return Run(seed, error=f"{type(error).__name__}: {error}")
        if match.save and match.save.error:
            return Run(seed, error=f"not saved: {match.save.error}")
        assert match.outcome
        return Run(seed, match.outcome.winner or "draw", match.battle.state.round)


def simulate(trial: Trial, seeds: range, jobs: int) -> Iterator[Run]:
    """The runs come in the order of their seeds, however many processes play them."""
    if jobs == 1:
        yield from map(trial.play, seeds)
        return
    with ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(trial.play, seeds, chunksize=4)


@define
class Summary:
    runs: list[Run] = field(factory=list)

    @property
    def errors(self) -> list[Run]:
        return [run for run in self.runs if run.error]

    @property
    def wins(self) -> dict[str, int]:
        counts = Counter(run.winner for run in self.runs)
        return {winner: counts[winner] for winner in ("squad", "enemy", "draw")}

    @property
    def rounds(self) -> dict[str, float]:
        lengths = [run.rounds for run in self.runs if not run.error] or [0]
        middle = median(lengths)
        return {"median": int(middle) if middle % 1 == 0 else middle, "max": max(lengths)}
