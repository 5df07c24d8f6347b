"""The rules by which a Boss chooses its target. Each is simple enough for a player to predict."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import evolve

from ggg_tui.abilities.boss_archetypes import BulletHell, open_type, set_open_type
from ggg_tui.gm.maims import USUAL_ENERGY
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import UnitProfile, profile_of
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import Unit

FIRE_WEIGHT = 0.7  # Factor on the Damage of the Terrain that a shot leaves, which may be escaped.


def why_first(boss: Unit, foe: Unit) -> str:
    """Why a Boss attacks this mecha before the one that its plan names, or "" if it does not."""
    if boss.duel == foe.id:
        return "is in its Duel"
    return "is nearly destroyed" if foe.fighting and foe.level == LEVELS and not boss.duel else ""


def hardest_hit(survey: Survey, foe: Foe, target: UnitProfile | None = None) -> float:
    """The Damage of a foe's best shot at the Boss, or at this profile, with any fire that it sets.

    The foe is given some Energy back, or the Boss would turn away just as its defenses run dry.
    """
    recharged = foe.profile.with_more_energy(USUAL_ENERGY)
    shots = matchup(recharged, target or survey.me.profile, survey.tension).shots
    return max((shot.net_damage + FIRE_WEIGHT * shot.band.lingering for shot in shots), default=0)


class TargetRule(NamedTuple):
    """A ranking of foes, the highest first, and the log's words for the foe that it chooses."""

    rank: Callable[[Survey, Foe], float]
    words: str

    def choose(self, survey: Survey) -> Foe | None:
        """The highest mecha, of those in Range if any are, unless another comes first.

        A tie goes to the hardest hitter, and then to the weakest.
        """
        boss = survey.unit

        def key(foe: Foe) -> tuple[float, ...]:
            unit = foe.unit
            in_range = foe.my_attacks.at(boss.zone.distance(unit.zone)).damage > 0
            first = bool(why_first(boss, unit))
            return in_range, first, self.rank(survey, foe), hardest_hit(survey, foe), -unit.left

        return max((foe for foe in survey.foes if not foe.unit.owner), key=key, default=None)


def awakened(boss: Unit) -> Unit:
    """A copy of the Boss, in Level 2 if it is in Level 1, so that its Archetype works."""
    return evolve(boss, damage=max(boss.damage, boss.level_size))


def damage_through_field(survey: Survey, foe: Foe, weapon_type: str) -> float:
    """The Damage of this foe's best shot through an active Adaptive Field, with that type open."""
    boss = awakened(survey.unit)
    set_open_type(boss, weapon_type)
    return hardest_hit(survey, foe, profile_of(survey.battle, boss))


def _is_outside_storm(survey: Survey, foe: Foe) -> bool:
    storm = survey.unit.sheet.like(BulletHell.name)
    reach = survey.battle.rulebook.number(storm.name if storm else BulletHell.name, "range")
    return survey.unit.zone.distance(foe.unit.zone) > reach


def _threat_to_allies(survey: Survey, foe: Foe) -> float:
    return foe.threat_to_allies.value if foe.threat_to_allies else 0


HARDEST_HITTER = TargetRule(hardest_hit, "hits it hardest")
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
