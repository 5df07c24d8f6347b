"""Plays battles between AIs with no screen, and sums up their results."""

from collections import Counter
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from attrs import define, field, frozen

from ggg_tui.data.content import Content
from ggg_tui.data.operation import GM, PLAYER
from ggg_tui.gm.chance.luck import LuckMeter
from ggg_tui.play.estimate import WinTally
from ggg_tui.play.match import DRAW, Match
from ggg_tui.records.outcome_text import Loss, loss_of
from ggg_tui.records.record import Seat
from ggg_tui.records.statistics import kept_and_foiled, tally
from ggg_tui.rules.referee import OnRoll
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.state import BEATEN, Body

LUCK_ROUNDS = 2  # For which one position prices the luck. Fewer would cost more than they gain.


class UnitResult(NamedTuple):
    """The Damage that one unit dealt and took, and whether it survived; or the means of these."""

    dealt: float
    taken: float
    survived: float


@frozen
class BattleResult:
    """How one simulated battle ended, or the error that stopped it."""

    seed: int
    winner: str = ""
    rounds: int = 0
    units: tuple[UnitResult, ...] = ()  # In the order of `Setup.everyone`.
    error: str = ""
    kept: int = 0  # Declared attacks that were made.
    foiled: int = 0
    luck: float = 0  # What the dice added to the squad's chance. It averages zero.
    loss: Loss | None = None
    met: tuple[int, ...] = ()  # Indices into `Setup.all_objectives`.
    work: int = 0  # A count that grows with the time that it took, and is the same on any machine.


@frozen
class Trial:
    """A battle between two AIs, which can be played on any seed."""

    content: Content
    setup: Setup
    squad_ai: str
    enemy_ai: str
    folder: Path | None = None

    def match(self, seed: int, on_roll: OnRoll | None = None) -> Match:
        seats = Seat(PLAYER, "Squad", self.squad_ai), Seat(GM, "GM", self.enemy_ai)
        return Match.begin(self.content, self.setup, seats, seed, self.folder, on_roll=on_roll)

    def play(self, seed: int) -> BattleResult:
        meter = LuckMeter(LUCK_ROUNDS)
        try:
            match = self.match(seed, meter)
            match.keeps_checkpoints = match.save is not None
            match.run()
        except Exception as error:  # One broken battle must not lose the others.
            return BattleResult(seed, error=f"{type(error).__name__}: {error}")
        if match.save and match.save.error:
            return BattleResult(seed, error=f"not saved: {match.save.error}")
        state = match.battle.state
        assert match.winner
        totals, units = tally(match.record.events(), state), []
        for starter in self.setup.everyone:
            unit, own = state.units.get(starter.id), totals[starter.id]
            alive = not unit or (unit.fate not in BEATEN and unit.body is not Body.UNMANNED)
            units.append(UnitResult(own.dealt, own.taken, alive))
        kept, foiled = kept_and_foiled(match.record.events())
        work = len(match.record.steps) + 2 * state.round * len(state.units)
        match.record.steps.clear()  # The match is in a cycle, so only a collection would free them.
        loss = loss_of(state, self.setup) if match.winner == Side.ENEMY else None
        return BattleResult(
            seed,
            match.winner,
            state.round,
            tuple(units),
            kept=kept,
            foiled=foiled,
            luck=meter.total,
            loss=loss,
            met=tuple(match.battle.setup.objective_numbers[place] for place in state.met),
            work=2 * work if self.setup.open_intents else work,
        )


def median_and_max(lengths: list[int]) -> dict[str, float]:
    middle = median(lengths or [0])
    return {"median": int(middle) if middle % 1 == 0 else middle, "max": max(lengths, default=0)}


@define
class Summary:
    """Totals over many simulated battles."""

    runs: list[BattleResult] = field(factory=list)

    @property
    def errors(self) -> list[BattleResult]:
        return [run for run in self.runs if run.error]

    @property
    def finished(self) -> list[BattleResult]:
        return [run for run in self.runs if not run.error]

    @property
    def wins(self) -> dict[str, int]:
        counts = Counter(run.winner for run in self.runs)
        return {str(winner): counts[winner] for winner in (*Side, DRAW)}

    @property
    def estimate(self) -> WinTally:
        found = WinTally()
        for run in self.finished:
            found = found.plus(run.luck, won=run.winner == Side.SQUAD)
        return found

    @property
    def losses(self) -> list[tuple[Loss, int]]:
        """How many battles the squad lost for each reason, the commonest first."""
        return Counter(run.loss for run in self.runs if run.loss).most_common()

    def share_met(self, objective: int) -> float:
        """The share of the finished battles in which the objective with this index was met."""
        return sum(objective in run.met for run in self.runs) / max(1, len(self.finished))

    @property
    def histogram(self) -> dict[int, int]:
        """How many battles lasted each number of Rounds."""
        counts = Counter(run.rounds for run in self.finished)
        return {n: counts[n] for n in range(min(counts, default=1), max(counts, default=0) + 1)}

    @property
    def rounds(self) -> dict[str, float]:
        return median_and_max([run.rounds for run in self.finished])

    @property
    def intents(self) -> dict[str, int]:
        kept, foiled = (run.kept for run in self.runs), (run.foiled for run in self.runs)
        return {"kept": sum(kept), "foiled": sum(foiled)}

    @property
    def units(self) -> list[UnitResult]:
        """Each unit's mean result."""
        by_unit = zip(*(run.units for run in self.finished), strict=True)
        return [UnitResult(*map(fmean, zip(*each, strict=True))) for each in by_unit]
