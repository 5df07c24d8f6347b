"""Supermoves during a Season."""

from collections.abc import Iterator

from ggg_tui.rules.sheet import Sheet
from ggg_tui.rulesets.supermoves.designs import moves_of
from ggg_tui.rulesets.supermoves.rules.moves import LEVEL
from ggg_tui.season.run import Run
from ggg_tui.season.season_rules import SeasonRules


class SupermovesSeason(SeasonRules):
    """A Level that has been bought is never sold."""

    def refit_problems(self, run: Run, old: Sheet, new: Sheet) -> Iterator[str]:
        levels = {move.name: move.number(LEVEL) for move in moves_of(old)}
        for move in moves_of(new):
            if move.number(LEVEL) < levels.get(move.name, 0):
                yield f"{move.name} cannot lose a Level"
