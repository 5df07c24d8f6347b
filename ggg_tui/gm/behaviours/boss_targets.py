"""The rules by which a Boss chooses its target. Each is simple enough for a player to predict."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import evolve

from ggg_tui.abilities.boss_archetypes import BulletHell, open_type, set_open_type
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import profile_of
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.rules.state import Unit


class TargetRule(NamedTuple):
    """A ranking of foes, the highest first, and the log's words for the foe that it chooses."""

    rank: Callable[[Survey, Foe], float]
    words: str

    def choose(self, survey: Survey) -> Foe | None:
        """The highest mecha, of those in Range if any are.

        A tie goes to the hardest hitter, and then to the weakest.
        """
        boss = survey.unit

        def key(foe: Foe) -> tuple[float, ...]:
            unit = foe.unit
            in_range = foe.my_attacks.at(boss.zone.distance(unit.zone)).damage > 0
            ties = foe.its_attacks.best_damage, -unit.left
            return in_range, self.rank(survey, foe), *ties

        return max((foe for foe in survey.foes if not foe.unit.owner), key=key, default=None)


def awakened(boss: Unit) -> Unit:
    """A copy of the Boss, in Level 2 if it is in Level 1, so that its Archetype works."""
    return evolve(boss, damage=max(boss.damage, boss.level_size))


def damage_through_field(survey: Survey, foe: Foe, weapon_type: str) -> float:
    """The Damage of this foe's best shot through an active Adaptive Field, with that type open."""
    boss = awakened(survey.unit)
    set_open_type(boss, weapon_type)
    return matchup(foe.profile, profile_of(survey.battle, boss), survey.tension).best_damage


def _is_outside_storm(survey: Survey, foe: Foe) -> bool:
    reach = survey.battle.rulebook.number(BulletHell.name, "range")
    return survey.unit.zone.distance(foe.unit.zone) > reach


def _threat_to_allies(survey: Survey, foe: Foe) -> float:
    return foe.threat_to_allies.value if foe.threat_to_allies else 0


HARDEST_HITTER = TargetRule(lambda _, foe: foe.its_attacks.best_damage, "hits it hardest")
NEAREST = TargetRule(lambda survey, foe: -survey.unit.zone.distance(foe.unit.zone), "is nearest")
WEAKEST = TargetRule(lambda _, foe: -foe.unit.left, "has the least Threshold left")
LONGEST_RANGE = TargetRule(lambda _, foe: foe.its_attacks.reach, "has the longest Range")
AREA_WEAPON = TargetRule(lambda _, foe: foe.its_attacks.has_area, "is the likeliest to hit it")
THREAT_TO_ALLIES = TargetRule(_threat_to_allies, "threatens its side most")
THROUGH_FIELD = TargetRule(
    lambda survey, foe: damage_through_field(survey, foe, open_type(survey.unit)),
    "gets the most through its field",
)
OUTSIDE_STORM = TargetRule(_is_outside_storm, "has the least to fear from its storm")
