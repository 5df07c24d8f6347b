"""What an optional rule set adds to a Season."""

from __future__ import annotations

from collections.abc import Iterable
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from ggg_tui.data.rule_sets import installed
from ggg_tui.rules.sheet import Sheet
from ggg_tui.season.run import Run

if TYPE_CHECKING:
    from ggg_tui.season.map.errands import Errand


class SeasonRules:
    """A rule set's part in a Season. `RuleSet.season_rules` names a subclass."""

    errands: tuple[Errand, ...] = ()  # The autopilot runs them before each Episode.
    counters: tuple[str, ...] = ()  # Its keys in `Run.counters`, which are saved with the run.

    def episode_ends(self, run: Run) -> None:
        """Hand out what an Episode earns. The run has already moved on to the next."""

    def refit_problems(self, run: Run, old: Sheet, new: Sheet) -> Iterable[str]:
        """The reasons why the hangar may not make this change to a unit during a Season."""
        return ()

    def is_valid(self, run: Run) -> bool:
        """Whether its counters in a run that was read from a file are possible."""
        return True


def season_rules(names: Iterable[str]) -> list[SeasonRules]:
    """The Season parts of these rule sets."""
    references = (installed()[name].season_rules for name in names)
    return [resolve_name(reference)() for reference in references if reference]
