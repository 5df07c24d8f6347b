"""The changes that can be made to an operation's clock, and to where the squad starts."""

from collections.abc import Iterator, Sequence
from math import log
from statistics import fmean

from ggg_tui.builder.operation_document import Edit
from ggg_tui.data.goals import zones_text
from ggg_tui.data.operation import Operation
from ggg_tui.play.simulation import BattleResult
from ggg_tui.play.tuning.change import Change, Kind, listed
from ggg_tui.play.tuning.model import logit
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.objectives import LASTING
from ggg_tui.rules.setup import Side, Task
from ggg_tui.rules.victory import LAST_ROUND

SHORTEST = 3  # No clock is cut to fewer Rounds.
_COMPASS = {(1, 0): "east", (-1, 0): "west", (0, 1): "south", (0, -1): "north"}


class MissionChanges:
    """Lists the changes for one direction. Their guesses go by when the battles so far ended."""

    def __init__(self, operation: Operation, runs: Sequence[BattleResult], *, easier: bool) -> None:
        self.operation, self.easier = operation, easier
        self.won = [run.rounds for run in runs if run.winner == Side.SQUAD]
        self.lost = [run.rounds for run in runs if run.winner != Side.SQUAD]
        self.main = {n: each for n, each in enumerate(operation.objectives) if not each.optional}

    def __iter__(self) -> Iterator[Change]:
        yield from self._time_limits()
        yield from self._objectives_rounds()
        yield from self._deployments()

    def _shift(self, more_wins: float) -> float:
        """The change in the log of the odds, if that many more of the battles had been won."""
        total, wins = len(self.won) + len(self.lost) + 1, len(self.won) + 0.5
        return max(0.05, abs(logit((wins + more_wins) / total) - logit(wins / total)))

    def _deadlines(self, now: int) -> Iterator[tuple[int, int, float]]:
        """Other Rounds for a deadline, each with its size and its guess."""
        if self.easier:
            late = sum(rounds >= now for rounds in self.lost)
            for step in 1, 2, 3, 5:
                if now + step <= LAST_ROUND:
                    yield now + step, 2 + step, self._shift(0.8 * late * (1 - 0.55**step))
            return
        longest = min(now - 1, max(self.won, default=now) + 1)  # A later one would change nothing.
        for new in range(longest, max(SHORTEST, longest - 5) - 1, -1):
            cut = sum(rounds > new for rounds in self.won)
            if cut < len(self.won):
                yield new, 2 + min(4, now - new), self._shift(-cut)

    def _time_limits(self) -> Iterator[Change]:
        now = self.operation.time_limit
        for new, size, guess in self._deadlines(now or LAST_ROUND):
            words = f"{'raise' if self.easier else 'cut'} the time limit from {now} Rounds to {new}"
            words = words if now else f"set a time limit of {new} Rounds"
            yield Change(
                Kind.CLOCK, "time limit", words, size, (Edit(("time_limit",), new),), guess
            )

    def _objectives_rounds(self) -> Iterator[Change]:
        together: dict[tuple[bool, int], list[int]] = {}
        for index, each in self.main.items():
            if each.rounds:
                together.setdefault((each.task in LASTING, each.rounds), []).append(index)
        for (is_lasting, now), indices in together.items():
            for new, size, guess in self._spans(now) if is_lasting else self._deadlines(now):
                words = f"move the deadline from Round {now} to Round {new}"
                if is_lasting:
                    words = f"have the squad hold out for {new} Rounds instead of {now}"
                edits = tuple(Edit(("objective", index, "rounds"), new) for index in indices)
                yield Change(Kind.CLOCK, f"objective {indices[0]}", words, size, edits, guess)

    def _spans(self, now: int) -> Iterator[tuple[int, int, float]]:
        """Other numbers of Rounds to last, each with its size and its guess."""
        for step in 1, 2, 3:
            new = now - step if self.easier else now + step
            if SHORTEST <= new <= LAST_ROUND:
                spared = sum(new < rounds <= now for rounds in self.lost) if self.easier else 0
                yield new, 2 + 2 * step, max(self._shift(0.8 * spared), 3 * abs(log(new / now)))

    def _deployments(self) -> Iterator[Change]:
        """Move the squad, with any unit that it escorts, towards or away from where it must go."""
        operation, travel = self.operation, (Task.ESCORT, Task.REACH)
        goal = next((each for each in self.main.values() if each.task in travel), None)
        if goal is None:
            return
        across, down = (
            fmean(zone[axis] for zone in goal.zones) - fmean(z[axis] for z in operation.deploy)
            for axis in (0, 1)
        )
        sign = 1 if (max(across, down, key=abs) > 0) == self.easier else -1
        way = (sign, 0) if abs(across) >= abs(down) else (0, sign)
        escorted = {n: a for n, a in enumerate(operation.allies) if a.call_sign in goal.units}
        enemies = [each.zone for each in operation.enemies if not each.cue.waits]
        for step in 1, 2, 3:
            starts = (*operation.deploy, *(each.zone for each in escorted.values()))
            moved = {z: Zone(z.x + step * way[0], z.y + step * way[1]) for z in starts}
            safe = {
                old: new
                for old, new in moved.items()
                if new in operation.field and operation.field.terrain(new) is not Terrain.EXTREME
                if new not in goal.zones and all(new.distance(each) > 1 for each in enemies)
            }
            deploy = [safe[zone] for zone in operation.deploy if zone in safe]
            fits = len(deploy) >= min(len(operation.squad), len(operation.deploy))
            if fits and all(each.zone in safe for each in escorted.values()):
                boxes = zones_text(deploy).split(", ")
                edits = [Edit(("deploy",), boxes if boxes[1:] else boxes[0])]
                edits += (Edit(("ally", n, "zone"), str(safe[a.zone])) for n, a in escorted.items())
                who = listed(["the squad", *(each.call_sign for each in escorted.values())])
                words = f"start {who} {step} Zone{'s' * (step > 1)} further {_COMPASS[way]}"
                touches = frozenset(safe.values())
                yield Change(Kind.ZONE, "squad", words, 2 + step, tuple(edits), 0.3 * step, touches)
