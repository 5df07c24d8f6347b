"""What an attack would do, exactly, given what the asker knows."""

from __future__ import annotations

from attrs import frozen

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.damage import last_stand
from ggg_tui.rules.gambles import chances
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Gamble, Numbers, Profile
from ggg_tui.rules.odds import Odds
from ggg_tui.rules.sheet import POWERS
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Use


@frozen
class Forecast:
    attack: Attack
    profile: Profile
    numbers: Numbers
    odds: Odds
    endures: bool = False  # The target has a last stand, so this attack cannot destroy it.
    gambles: tuple[Gamble, ...] = ()
    # By the gambles, where they and not its Levels decide what the target loses.
    maim: float = 0
    rout: float = 0  # Destruction counts too.

    @property
    def target(self) -> Unit:
        return self.attack.target

    def against_defenses(self) -> dict[Ability, Odds]:
        """For each of the target's Active Defenses, the odds if it answers every hit with that."""
        defenses = self.attack.active_defenses().items()
        return {
            each: chances(self.profile, (*self.gambles, added)).odds for each, added in defenses
        }

    def other_answers(self) -> list[str]:
        """The target's other entries that could lessen this attack or make it costly."""
        held = self.attack.battle.kit(self.target).abilities
        usable = (each for each in held if self.target.genre or each.entry.kind not in POWERS)
        return list(dict.fromkeys(each.gear.label for each in usable if each.answers_attacks))

    @property
    def level(self) -> float:
        """The chance that the target loses at least one Threshold Level."""
        if self.target.level == self.target.levels:
            return self.destroy
        return self.odds.damage.at_least(self.target.left_in_level)

    @property
    def destroy(self) -> float:
        return 0.0 if self.endures else self.odds.damage.at_least(self.target.left)


def forecast(use: Use) -> list[Forecast]:
    """One forecast for each unit that the attack tests against, with no reaction spent."""
    forecasts = []
    for target in use.targets():
        attack = Attack.of(use, target)
        profile, gambles = attack.profile(), tuple(attack.gambles())
        numbers, found = profile.numbers(), chances(profile, gambles, attack.stray_gambles())
        endures = last_stand(use.battle, target) is not None
        forecasts.append(
            Forecast(attack, profile, numbers, found.odds, endures, gambles, *found[1:])
        )
    return forecasts
