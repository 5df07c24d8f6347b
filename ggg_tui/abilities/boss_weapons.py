"""Boss Weapons (pp. 120, 121)."""

from __future__ import annotations

from ggg_tui.rules.blows import Strike
from ggg_tui.rules.damage import restore
from ggg_tui.rules.hooks import Ability


class Merge(Ability, name="Merge"):
    def struck(self, strike: Strike) -> None:
        restore(strike.battle, strike.attacker, self.name, strike.dealt)
