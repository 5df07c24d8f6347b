"""A Behaviour for each Boss Archetype.

To add one, write a subclass of `BossBehaviour` here that names its Archetype. Set the tables and
override the methods of `Behaviour` that should differ, and add a test to tests/gm/test_bosses.py.
"""

from __future__ import annotations

from attrs import evolve

from ggg_tui.abilities import boss_archetypes
from ggg_tui.abilities.boss_archetypes import open_type, payback_share, set_open_type
from ggg_tui.abilities.choices import adjacent_allies
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.option_search import ScoredOption
from ggg_tui.gm.profiles import profile_of
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.gm.values import value_left
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import DISENGAGE, MANEUVER
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import standing_in
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.options import Purpose
from ggg_tui.rules.orders import ENGAGE
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn

BOSS_BEHAVIOURS: dict[str, BossBehaviour] = {}  # By the name of the Archetype.
ByLevel = tuple[float, float, float, float]  # A number for each of Levels 1 to 4.


class BossBehaviour(Behaviour):
    """The Behaviour of every Boss that has the Archetype named in the class statement."""

    archetype: str
    # The score of being in each Level. Damage that reaches a better Level costs that much less.
    level_values: ByLevel = (0, 0.1, 0.2, 0.3)
    # What the methods of the same names return in each Level.
    caution_factors: ByLevel = (1, 1, 1, 1)
    energy_price_factors: ByLevel = (1, 1, 1, 1)
    genre_price_factors: ByLevel = (1, 1, 1, 1)

    def __init_subclass__(cls, archetype: str) -> None:
        cls.archetype = archetype
        BOSS_BEHAVIOURS[archetype] = cls()

    def caution_factor(self, survey: Survey) -> float:
        return self.caution_factors[survey.unit.level - 1]

    def energy_price_factor(self, unit: Unit) -> float:
        return self.energy_price_factors[unit.level - 1]

    def genre_price_factor(self, unit: Unit) -> float:
        return self.genre_price_factors[unit.level - 1]

    def damage_cost(self, battle: Battle, unit: Unit, damage: Spread, usual: float) -> float:
        gained = 0.0
        for amount, ways in damage.ways:
            if amount < unit.left:
                levels_lost = max(0, unit.damage + amount) // unit.level_size
                gain = self.level_values[levels_lost] - self.level_values[unit.level - 1]
                gained += ways * gain
        return usual - gained / damage.total

    def reason(self, survey: Survey, plan: Plan) -> str:
        return self.reason_once_known(survey, plan) if self.is_known(survey.unit) else ""

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        """Override this instead of `reason`. It is not logged while the Archetype is secret."""
        return ""

    def is_known(self, unit: Unit) -> bool:
        """Whether the Boss's enemies know that it has this Archetype."""
        return not unit.secret or self.archetype in unit.seen


def _attacked_foe(survey: Survey, plan: Plan) -> Foe | None:
    target = plan.battle.state.units.get(plan.order.target)
    return survey.foe(target) if target and plan.action.offensive else None


def _active(boss: Unit) -> Unit:
    """A copy of the Boss, in Level 2 if it is in Level 1, so that its Archetype works."""
    return evolve(boss, damage=max(boss.damage, boss.level_size))


class Bloodlust(BossBehaviour, archetype="Bloodlust"):
    """Closes in from its first Level. After that it seeks Duels, and never leaves one."""

    level_values = (0, 0.3, 0.55, 0.75)
    caution_factors = (0.3, 0.3, 0.3, 0.3)
    DISTANCE_COST = 0.03  # Score, times its Level, for each Zone between it and the nearest foe.
    DUEL_BONUS = 0.1  # Score for an Engage, for each Level after the first.
    DISENGAGE_COST = 1.0  # Score for a Disengage.

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        distances = (zone.distance(foe.unit.zone) for foe in survey.foes if foe.unit.fighting)
        return -self.DISTANCE_COST * survey.unit.level * max(0, min(distances, default=0) - 1)

    def wants_to_move(self, survey: Survey) -> bool:
        return survey.unit.level > 1

    def duel_bonus(self, survey: Survey, foe: Foe) -> float:
        return self.DUEL_BONUS * (survey.unit.level - 1)

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        return -self.DISENGAGE_COST if plan.order.action == DISENGAGE else 0.0

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        if survey.unit.level == 1 or survey.unit.duel:
            return ""
        return "its blood is up" if plan.order.action == ENGAGE else "hunting for a Duel"


class AdaptiveField(BossBehaviour, archetype="Adaptive Field"):
    """Attacks the foes that carry its open Weapon type, and at Level 4 opens the safest type."""

    level_values = (0, 0.3, 0.35, 0.4)
    energy_price_factors = (1, 1, 0.4, 0.4)
    PRIORITY_PER_DAMAGE = 0.2  # Added to a foe's target factor for each point of `_extra_damage`.
    MAX_ADDED_PRIORITY = 0.6  # The most that is added so.

    def _best_damage(self, survey: Survey, foe: Foe, weapon_type: str) -> float:
        """The Damage of this foe's best shot through the active field, with that type open."""
        boss = _active(survey.unit)
        set_open_type(boss, weapon_type)
        return matchup(foe.profile, profile_of(survey.battle, boss), survey.tension).best_damage

    def _extra_damage(self, survey: Survey, foe: Foe, weapon_type: str) -> float:
        """How much more Damage this foe would deal with that type open than with none."""
        closed = self._best_damage(survey, foe, "no type")
        return max(0, self._best_damage(survey, foe, weapon_type) - closed)

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        extra = self._extra_damage(survey, foe, open_type(survey.unit))
        return 1 + min(self.MAX_ADDED_PRIORITY, self.PRIORITY_PER_DAMAGE * extra)

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        unit, option = survey.unit, scored.option
        if option.name != self.archetype:
            return scored
        now, then = (
            sum(self._extra_damage(survey, foe, kind) for foe in survey.foes)
            for kind in (open_type(unit), option.subject_name)
        )
        gain = (now - then) * survey.me.value_per_damage
        return ScoredOption(gain, option, "opening the type that it fears least")

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        foe = _attacked_foe(survey, plan)
        pierces = foe and self._extra_damage(survey, foe, open_type(survey.unit))
        return f"{plan.order.target} can pierce its field" if pierces else ""


class Afterimages(BossBehaviour, archetype="Afterimages"):
    """Attacks the foes with area Weapons, which ignore its afterimages, and takes little cover."""

    level_values = (0, 0.25, 0.45, 0.6)
    caution_factors = (0.5, 0.25, 0.25, 0.25)
    PRIORITY_PER_LEVEL = 0.15  # Added to the target factor of a foe with an area Weapon.

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        return 1 + self.PRIORITY_PER_LEVEL * survey.unit.level if foe.its_attacks.has_area else 1

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        foe = _attacked_foe(survey, plan)
        sees = foe and survey.unit.level > 1 and foe.its_attacks.has_area
        return f"{plan.order.target}'s Blasts see through it" if sees else ""


class AllBecomeOne(BossBehaviour, archetype="All Become One"):
    """Keeps minions near, and consumes one only when the repairs are worth more than the minion."""

    MINION_BONUS = 0.05  # Score for launching a minion that it could consume later.
    CAUTION_WITH_MINIONS = 0.3  # Its caution factor while it has a unit to consume.
    PRESSED_ROUNDS = 3  # It consumes a minion if its foes could destroy it in so many Rounds.

    def caution_factor(self, survey: Survey) -> float:
        pieces = survey.battle.pieces(survey.unit)
        has_minions = survey.allies or any(not piece.fate for piece in pieces)
        return self.CAUTION_WITH_MINIONS if has_minions else 1.0

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        option, unit = scored.option, survey.unit
        if option.purpose is Purpose.COMMAND and option.zone and unit.level > 1:
            return scored._replace(gain=scored.gain + self.MINION_BONUS)
        if option.name != self.archetype:
            return scored
        minion = survey.battle[option.target]
        pressed = survey.incoming_damage(unit.zone) >= unit.left / self.PRESSED_ROUNDS
        # Only in the last Level does consuming one minion pay for the next.
        gain = scored.gain if pressed or unit.level == LEVELS else 0.0
        if gain > 0 and minion.owner:
            for offer in Turn(unit.seat, survey.battle, unit).offers:
                if offer.unit is minion and offer.purpose is Purpose.CREW and not offer.refusal:
                    return ScoredOption(gain, offer, f"one last errand for {minion.id}")
        return ScoredOption(gain, option, f"{minion.id} is worth more as food")


class BulletHell(BossBehaviour, archetype="Bullet Hell"):
    """Keeps its foes inside its storm, and takes more cover as the storm grows stronger."""

    level_values = (0, 0.35, 0.9, 1.4)
    caution_factors = (0.3, 0.6, 1.2, 2.5)
    FIRST_LEVEL_WEIGHT = 0.5  # Factor on the storm before it has begun.
    # The chance that a foe on the storm's edge stays in it, and what each Zone further in adds.
    STAYS_ON_EDGE, STAYS_PER_ZONE = 0.4, 0.2

    def _storm_score(self, survey: Survey, zone: Zone) -> float:
        """The score of the storm's Damage from this Zone. In Level 1, that of Level 2's storm."""
        battle, boss, total = survey.battle, _active(survey.unit), 0.0
        abilities = battle.kit(survey.unit)[Ability.foresee_foe_position]
        for storm in (each for each in abilities if isinstance(each, boss_archetypes.BulletHell)):
            for foe in survey.foes:
                depth = storm.range - zone.distance(foe.unit.zone)
                stays = min(1, max(0, self.STAYS_ON_EDGE + self.STAYS_PER_ZONE * depth))
                damage = storm.harm(battle, boss, foe.unit).damage.mean
                total += damage * foe.value_per_damage * stays
        return total

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        weight = self.FIRST_LEVEL_WEIGHT if survey.unit.level == 1 else 1
        return self._storm_score(survey, zone) * weight

    def wants_to_move(self, survey: Survey) -> bool:
        return survey.unit.level > 1

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        if self._storm_score(survey, plan.unit.zone) > self._storm_score(survey, survey.unit.zone):
            return "keeping its foes inside the storm"
        return ""


class GChargeField(BossBehaviour, archetype="G-Charge Field"):
    """Saves its Genre Points, which strengthen the field, and stays beside hurt Allies."""

    level_values = (0, 0.25, 0.5, 0.6)
    caution_factors = (0.5, 0.5, 0.2, 0.2)
    genre_price_factors = (1.5, 2, 2.5, 3)
    REDUNDANT_ACTION_COST = 0.1  # Score for an Action that the field already gives it for free.
    ALLY_REPAIR = 2  # The Threshold that the field is expected to give back to an Ally beside it.

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        free = boss_archetypes.GChargeField.free_actions(survey.unit)
        return -self.REDUNDANT_ACTION_COST if plan.order.action in free else 0.0

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        hurt = [ally for ally in survey.allies if ally.unit.damage]
        if not (hurt and boss_archetypes.GChargeField.free_actions(survey.unit)):
            return 0.0
        beside = {
            ally.id for ally in adjacent_allies(survey.battle, standing_in(survey.unit, zone))
        }
        return sum(self.ALLY_REPAIR * a.value_per_damage for a in hurt if a.unit.id in beside)

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        nearer = self.zone_bonus(survey, plan.unit.zone) > self.zone_bonus(survey, survey.unit.zone)
        return "drawing its Allies into the field" if nearer else ""


class Juggernaut(BossBehaviour, archetype="Juggernaut"):
    """Ignores small hits, which it repairs, and defends only when it could lose a whole Level."""

    level_values = (0, 0.2, 0.2, 0.2)
    energy_price_factors = (1, 1, 0.1, 0.1)
    SMALL_HIT_WEIGHT = 0.3  # Factor on Damage that does not take a Level by itself.
    RISK_FACTOR = 1.2  # Factor on incoming Damage, in judging whether a Level is at risk.
    SAFE_CAUTION = 0.2  # Its caution factor while no Level is at risk.
    DEFENSE_FACTOR, DEFENSE_BONUS = 2, 0.1  # Factor on, and score added to, a defense at risk.

    def damage_cost(self, battle: Battle, unit: Unit, damage: Spread, usual: float) -> float:
        if unit.level == 1:
            return super().damage_cost(battle, unit, damage, usual)
        # A small hit still counts where another foe's hit may finish the Level this Round.
        small = self.SMALL_HIT_WEIGHT * usual if usual < 0 or len(battle.enemies(unit)) > 1 else 0
        loses_level = damage.at_least(unit.left_in_level)
        return small + loses_level * value_left(battle, unit) / (LEVELS + 1 - unit.level)

    def _level_at_risk(self, survey: Survey) -> bool:
        unit = survey.unit
        feared = self.RISK_FACTOR * survey.incoming_damage(unit.zone)
        return unit.level > 1 and feared >= unit.left_in_level

    def caution_factor(self, survey: Survey) -> float:
        return 1.0 if self._level_at_risk(survey) else self.SAFE_CAUTION

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        if scored.option.purpose is not Purpose.DEFENSE:
            return scored
        if not self._level_at_risk(survey):
            return scored._replace(gain=0)
        gain = self.DEFENSE_FACTOR * scored.gain + self.DEFENSE_BONUS
        why = "bracing for the one big blow" if self.is_known(survey.unit) else scored.why
        return ScoredOption(gain, scored.option, why)

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        guards = plan.order.action == MANEUVER and self._level_at_risk(survey)
        return "guarding against the one big blow" if guards else ""


class NanoskinShell(BossBehaviour, archetype="Nanoskin Shell"):
    """Fights in the open until its last Level's shell is nearly gone."""

    SHELLED_CAUTION = 0.2  # Its caution factor until then.

    def _shell(self, unit: Unit) -> int:
        return boss_archetypes.NanoskinShell.buffer.get(unit) if unit.level > 1 else 0

    def damage_cost(self, battle: Battle, unit: Unit, damage: Spread, usual: float) -> float:
        # Repairs that return it to the first Level would switch the shell off.
        loses_shell = self._shell(unit) and unit.damage + damage.least < unit.level_size
        return 0.0 if loses_shell else usual

    def caution_factor(self, survey: Survey) -> float:
        unit = survey.unit
        exposed = unit.level == LEVELS and self._shell(unit) < survey.incoming_damage(unit.zone)
        return 1.0 if exposed else self.SHELLED_CAUTION

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        safe = self._shell(survey.unit) >= survey.incoming_damage(survey.unit.zone) > 0
        needless = safe and scored.option.purpose is Purpose.DEFENSE
        return scored._replace(gain=0) if needless else scored

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        advances = self._shell(survey.unit) and plan.order.to
        return "its shell will take the answer" if advances else ""


class Payback(BossBehaviour, archetype="Payback"):
    """Stands in the open, since it returns a share of the Damage that it takes."""

    level_values = (0, 0.15, 0.35, 0.6)
    caution_factors = (0.3, 0.1, 0, 0)
    RETURNED_DAMAGE_VALUE = 0.004  # Score for each point of Damage that it could return in a Zone.

    def _share(self, battle: Battle, unit: Unit) -> float:
        return payback_share(unit, battle.rulebook.entries[self.archetype])

    def damage_cost(self, battle: Battle, unit: Unit, damage: Spread, usual: float) -> float:
        cost = super().damage_cost(battle, unit, damage, usual)
        if damage.least < 0 or damage.at_least(unit.left):
            return cost
        hurt = evolve(unit, damage=unit.damage + round(damage.mean))
        return cost * max(0, 1 - self._share(battle, hurt))

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        share = self._share(survey.battle, survey.unit)
        return self.RETURNED_DAMAGE_VALUE * share * survey.incoming_damage(zone)

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        unwanted = scored.option.purpose is Purpose.DEFENSE and survey.unit.level >= 3
        return scored._replace(gain=0) if unwanted else scored

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        exposed = survey.incoming_damage(plan.unit.zone) > survey.incoming_damage(survey.unit.zone)
        return "inviting a hit" if exposed and survey.unit.level > 1 else ""


class HypersonicStriker(BossBehaviour, archetype="Hypersonic Striker"):
    """Moves on every Turn after its first Level. At Level 4 it spends Energy on the Move."""

    level_values = (0, 0.25, 0.3, 0.5)
    caution_factors = (0.4, 0.4, 0.4, 0.4)
    energy_price_factors = (1, 1, 1, 0.2)
    DISADVANTAGE_SAVES = 0.2  # Share of incoming Damage that one Disadvantage prevents.
    MOVE_WEIGHT, MOVE_BONUS = 0.3, 0.004  # Factor on that saving, and score added, for any Move.

    def _disadvantage_score(self, survey: Survey) -> float:
        # Measured where it starts, or the most dangerous Zone would seem the best to Move to.
        saved = self.DISADVANTAGE_SAVES * survey.incoming_damage(survey.unit.zone)
        return saved * survey.me.value_per_damage * survey.loss_weight

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        if survey.unit.level == 1 or zone == survey.unit.zone:
            return 0.0
        return self.MOVE_BONUS + self.MOVE_WEIGHT * self._disadvantage_score(survey)

    def energy_move_bonus(self, survey: Survey) -> float:
        return self._disadvantage_score(survey) if survey.unit.level == LEVELS else 0.0

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        return "never standing still" if survey.unit.level > 1 and plan.order.to else ""
