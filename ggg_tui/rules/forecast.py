"""What an attack would do, exactly, given what the asker knows."""

from __future__ import annotations

from attrs import frozen

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.modifiers import Numbers, Profile
from ggg_tui.rules.odds import Odds, odds
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Use


@frozen
class Forecast:
    target: Unit
    profile: Profile
    numbers: Numbers
    odds: Odds

    @property
    def level(self) -> float:
        """The chance that the target loses at least one Threshold Level."""
        return self.odds.damage.at_least(self.target.left_in_level)

    @property
    def destroy(self) -> float:
        return self.odds.damage.at_least(self.target.left)


def forecast(use: Use) -> list[Forecast]:
    """One forecast for each unit that the attack tests against, with no reaction spent."""
    forecasts = []
    for target in use.targets():
        profile = Attack.of(use, target).profile()
        numbers = profile.numbers()
        forecasts.append(Forecast(target, profile, numbers, odds(numbers)))
    return forecasts
