"""What an attack would do, exactly, given what the asker knows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce

from ggg_tui.common.classes import define
from ggg_tui.rules.arithmetic import held_back
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import last_stand
from ggg_tui.rules.gambles import chances
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Gamble, Numbers, Profile, Stat
from ggg_tui.rules.odds import Odds, Spread, certain, odds
from ggg_tui.rules.sheet import POWERS
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Use


@define  # Not frozen, which is slow to make.
class Forecast:
    """The exact odds of an attack on one target."""

    attack: Attack
    profile: Profile
    numbers: Numbers
    odds: Odds
    has_last_stand: bool = False  # If the target has one, this attack cannot destroy it.
    gambles: tuple[Gamble, ...] = ()
    # The chances of a Maim and a rout, where gambles and not lost Levels decide them.
    maim: float = 0
    rout: float = 0  # Destruction counts too.

    @property
    def target(self) -> Unit:
        return self.attack.target

    def against_defenses(self) -> dict[Ability, Odds]:
        """The odds if the target answers every hit with an Active Defense, for each that it has."""
        defenses = self.attack.active_defenses().items()
        profile, gambles = self.profile, self.gambles
        return {each: chances(profile, (*gambles, added)).odds for each, added in defenses}

    def other_answers(self) -> list[str]:
        """The target's other entries that could lessen this attack or make it costly."""
        return usable_answers(self.attack.battle, self.target, [self.target.id])

    def victims(self) -> Iterator[tuple[Attack, Spread]]:
        """The attack on the target and any on an Ally that it may stray onto, with their Damage."""
        yield self.attack, self.odds.damage
        if self.odds.strays and (ally := self.attack.bystander):
            yield Attack.of(self.attack.use, ally), self.odds.stray_damage

    @property
    def withheld(self) -> Spread:
        """The Damage that a Suppress keeps back. For any other attack it is 0."""
        if not self.numbers.suppressing:
            return certain(0)
        kept = tuple(each for each in self.profile.modifiers if each.stat is not Stat.SUPPRESSING)
        return chances(Profile(kept, self.profile.bystander), self.gambles).odds.damage.mapped(
            held_back
        )

    @property
    def level(self) -> float:
        """The chance that the target loses at least one Threshold Level."""
        if self.target.level == self.target.levels:
            return self.destroy
        return self.odds.damage.at_least(self.target.left_in_level)

    @property
    def destroy(self) -> float:
        return 0.0 if self.has_last_stand else self.odds.damage.at_least(self.target.left)


def chance_to_survive(unit: str, forecasts: Iterable[Forecast]) -> float:
    """The chance that the attack does not destroy the unit with this id."""
    return next((1 - each.destroy for each in forecasts if each.target.id == unit), 1)


def forecast(use: Use) -> list[Forecast]:
    """One forecast for each unit that the attack tests against, with no reaction spent."""
    return [forecast_on(use, target) for target in use.targets()]


def forecast_on(use: Use, target: Unit) -> Forecast:
    """The forecast against one unit, whether or not the attack can reach it."""
    attack = Attack.of(use, target)
    profile, gambles = attack.profile(), tuple(attack.gambles())
    numbers, survives = profile.numbers(), last_stand(use.battle, target) is not None
    if not gambles and profile.bystander is None:  # The usual case.
        return Forecast(attack, profile, numbers, odds(numbers), survives)
    found, maim, rout = chances(profile, gambles, attack.stray_gambles())
    return Forecast(attack, profile, numbers, found, survives, gambles, maim, rout)


def damage_dealt(forecasts: Sequence[Forecast]) -> Spread:
    """An attack's Damage to all of its victims. Only the mean is exact if there are several."""
    spreads = [damage for each in forecasts for _, damage in each.victims()]
    return reduce(Spread.plus, spreads) if spreads else certain(0)


def usable_answers(battle: Battle, unit: Unit, attacked: Collection[str]) -> list[str]:
    """The unit's entries, besides Active Defenses, that may answer an attack on these units."""
    labels = []
    for ability in battle.kit(unit).abilities:
        for_itself = ability.answers_attacks and unit.id in attacked
        for_an_ally = ability.guards_allies and any(other != unit.id for other in attacked)
        paid_for = unit.genre or isinstance(ability, Condition) or ability.entry.kind not in POWERS
        if (for_itself or for_an_ally) and paid_for:
            labels.append(ability.gear.label)
    return list(dict.fromkeys(labels))
