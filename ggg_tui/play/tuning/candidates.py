"""The changes that are worth trying on one operation, and the battles that they make."""

from collections.abc import Callable, Sequence
from statistics import fmean

from attrs import evolve

from ggg_tui.builder.operation_document import Edit, OperationDocument
from ggg_tui.common.errors import InputError
from ggg_tui.data.operation import Operation
from ggg_tui.gm.chance.position import chance_to_win
from ggg_tui.play.fairness import warnings_for
from ggg_tui.play.simulation import BattleResult
from ggg_tui.play.tuning.change import Change, Kind, edits_of
from ggg_tui.play.tuning.enemy_changes import EnemyChanges
from ggg_tui.play.tuning.mission_changes import MissionChanges
from ggg_tui.play.tuning.model import logit
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.state import State

# The chance to win sees how units match up, but little of Zones or of when things happen.
_JUDGED = Kind.REMOVE, Kind.ADD, Kind.SWAP, Kind.ARC, Kind.DAMAGE, Kind.ALLY


class Candidates:
    """The changes to one operation. `setup_with` gives its battle after any edits."""

    def __init__(
        self,
        document: OperationDocument,
        operation: Operation,
        setup_with: Callable[[Sequence[Edit]], Setup],
    ) -> None:
        self._document, self._operation, self._setup_with = document, operation, setup_with
        self._warnings = len(warnings_for(operation.content, self.setup(())))

    def setup(self, changes: Sequence[Change]) -> Setup:
        return self._setup_with(edits_of(changes))

    def is_sound(self, changes: Sequence[Change]) -> bool:
        """Whether `ggg check` would find no mistake, and no more to warn of than before."""
        try:
            return len(warnings_for(self._operation.content, self.setup(changes))) <= self._warnings
        except InputError:
            return False

    def changes(self, runs: Sequence[BattleResult], easier: bool) -> list[Change]:
        """The changes for one direction, given some battles of the unchanged operation."""
        rounds, now = fmean(run.rounds for run in runs), self._log_odds(())
        found = []
        for change in (
            *EnemyChanges(self._document, self._operation, rounds, easier=easier),
            *MissionChanges(self._operation, runs, easier=easier),
        ):
            if change.kind not in _JUDGED:
                found.append(change)
                continue
            try:
                judged = (self._log_odds([change]) - now) * (1 if easier else -1)
            except InputError:  # Such as the removal of the last enemy.
                continue
            if judged == 0:  # It cannot see a hidden unit.
                found.append(change)
            elif judged > 0 or change.kind is not Kind.SWAP:
                judged = min(max(0, judged), 3 * change.guess)  # It overrates a late arrival.
                found.append(evolve(change, guess=(change.guess + judged) / 2))
        return found

    def _log_odds(self, changes: Sequence[Change]) -> float:
        setup, rulebook = self.setup(changes), self._operation.content.rulebook
        return logit(chance_to_win(Battle(setup, rulebook, State.opening(setup))))
