"""A Behaviour for each Boss Archetype.

To add one, write a subclass of `BossBehaviour` here that names its Archetype. Set the tables and
override the methods of `Behaviour` that should differ, and add a test to tests/gm/test_bosses.py.
The `tactics` in the Archetype's rules entry tell the player all this, so keep them in step.
"""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy

from ggg_tui.abilities import boss_archetypes
from ggg_tui.abilities.boss_archetypes import open_type, payback_share
from ggg_tui.abilities.choices import adjacent_allies
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.behaviours.boss_tactics import lost_shots_cost
from ggg_tui.gm.behaviours.boss_targets import (
    AREA_WEAPON,
    HARDEST_HITTER,
    LONGEST_RANGE,
    NEAREST,
    OUTSIDE_STORM,
    THREAT_TO_ALLIES,
    THROUGH_FIELD,
    WEAKEST,
    TargetRule,
    awakened,
    damage_through_field,
    why_first,
)
from ggg_tui.gm.option_search import ScoredOption
from ggg_tui.gm.scored_orders import ScoredOrder, scored, with_best_move
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.gm.values import usual_repair, value_left
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import DISENGAGE, MANEUVER, MICROMANAGE, mean_picks
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import standing_in
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.options import Purpose
from ggg_tui.rules.orders import ENGAGE, Order
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn

BOSS_BEHAVIOURS: dict[str, BossBehaviour] = {}  # By the name of the Archetype.
ByLevel = tuple[float, float, float, float]  # A number for each of Levels 1 to 4.
CHOSEN_FACTOR, OTHERS_FACTOR = 1.3, 0.6  # Target factors of the foe that its rule chooses, or not.


class BossBehaviour(Behaviour):
    """The Behaviour of every Boss that has the Archetype named in the class statement."""

    archetype: str
    targets: tuple[TargetRule, ...] = (HARDEST_HITTER,) * LEVELS  # The rule for each Level.
    # The score of being in each Level. Damage that reaches a better Level costs that much less.
    level_values: ByLevel = (0, 0.1, 0.2, 0.3)
    # What the methods of the same names return in each Level.
    caution_factors: ByLevel = (1, 1, 1, 1)
    energy_price_factors: ByLevel = (1, 1, 1, 1)
    genre_price_factors: ByLevel = (1, 1, 1, 1)

    def __init_subclass__(cls, archetype: str) -> None:
        cls.archetype = archetype
        BOSS_BEHAVIOURS[archetype] = cls()

    def chosen_foe(self, survey: Survey) -> Foe | None:
        """The foe that it attacks at this Level, unless another is by far the better shot."""
        return self.targets[survey.unit.level - 1].choose(survey)

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        return CHOSEN_FACTOR if foe is self.chosen_foe(survey) else OTHERS_FACTOR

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
        if not self.is_known(survey.unit):
            return ""
        foe, why = _attacked_foe(survey, plan), self.reason_once_known(survey, plan)
        if not why and foe and len(survey.foes) > 1 and foe is self.chosen_foe(survey):
            words = why_first(survey.unit, foe.unit) or self.targets[survey.unit.level - 1].words
            return f"{foe.unit.id} {words}"
        return why

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        """Override this instead of `reason`. It is not logged while the Archetype is secret."""
        return ""

    def for_copy(self, name: str) -> Behaviour:
        renamed = copy(self)
        renamed.archetype = name
        return renamed

    def is_known(self, unit: Unit) -> bool:
        """Whether the Boss's enemies know that it has this Archetype."""
        return not unit.secret or self.archetype in unit.seen


def _attacked_foe(survey: Survey, plan: Plan) -> Foe | None:
    target = plan.battle.state.units.get(plan.order.target)
    return survey.foe(target) if target and plan.action.offensive else None


class Bloodlust(BossBehaviour, archetype="Bloodlust"):
    """Closes in from its first Level. After that it seeks Duels, and never leaves one."""

    targets = (HARDEST_HITTER, NEAREST, NEAREST, NEAREST)
    level_values = (0, 0.3, 0.55, 0.75)
    caution_factors = (0.3, 0.3, 0.3, 0.3)
    DISTANCE_COST = 0.03  # Score, times its Level, for each Zone between it and the nearest foe.
    DUEL_BONUS = 0.1  # Score for an Engage, for each Level after the first.
    DISENGAGE_COST = 1.0  # Score for a Disengage.

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        mecha = (foe.unit for foe in survey.foes if foe.unit.fighting and not foe.unit.owner)
        distance = min((zone.distance(each.zone) for each in mecha), default=0)
        return -self.DISTANCE_COST * survey.unit.level * max(0, distance - 1)

    def duel_bonus(self, survey: Survey, foe: Foe) -> float:
        return self.DUEL_BONUS * (survey.unit.level - 1)

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        return -self.DISENGAGE_COST if plan.order.action == DISENGAGE else 0.0

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        if survey.unit.level == 1 or survey.unit.duel:
            return ""
        return "its blood is up" if plan.order.action == ENGAGE else "hunting for a Duel"


class AdaptiveField(BossBehaviour, archetype="Adaptive Field"):
    """Attacks the foe that gets most through its field, and at Level 4 opens the safest type."""

    targets = (THROUGH_FIELD,) * LEVELS
    level_values = (0, 0.3, 0.35, 0.4)
    caution_factors = (0.3, 0.3, 0.3, 0.3)
    energy_price_factors = (1, 1, 0.4, 0.4)

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        unit, option = survey.unit, scored.option
        if option.name != self.archetype:
            return scored
        now, then = (
            float_sum(damage_through_field(survey, foe, kind) for foe in survey.foes)
            for kind in (open_type(unit), option.subject_name)
        )
        gain = (now - then) * survey.me.value_per_damage
        return ScoredOption(gain, option, "opening the type that it fears least")


class Afterimages(BossBehaviour, archetype="Afterimages"):
    """Attacks the foes with area Weapons, which ignore its afterimages, and takes little cover."""

    targets = (HARDEST_HITTER, AREA_WEAPON, AREA_WEAPON, AREA_WEAPON)
    level_values = (0, 0.25, 0.45, 0.6)
    caution_factors = (0.3, 0.25, 0.25, 0.25)
    genre_price_factors = (2, 1.5, 0.7, 1)


class AllBecomeOne(BossBehaviour, archetype="All Become One"):
    """Keeps minions near, and consumes an Ally that is dying or is worth less than the repairs."""

    targets = (HARDEST_HITTER, THREAT_TO_ALLIES, THREAT_TO_ALLIES, THREAT_TO_ALLIES)
    caution_factors = (0.3, 0.3, 0.3, 0.3)
    MINION_BONUS = 0.05  # Score for launching a minion that it could consume later.
    PRESSED_ROUNDS = 3  # It consumes a minion if its foes could destroy it in so many Rounds.

    def _can_eat_for_genre(self, survey: Survey) -> bool:
        """Whether a minion that it summoned now would give the Genre Point back in this Turn."""
        unit = survey.unit
        eaten = boss_archetypes.AllBecomeOne.used_in_round.of(survey.battle.state.round).get(unit)
        return unit.level == LEVELS and not eaten

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        option, unit = scored.option, survey.unit
        if option.purpose is Purpose.COMMAND and option.zone:
            if 0 < option.genre == unit.genre and not self._can_eat_for_genre(survey):
                return scored._replace(gain=0)  # In Level 4 that point buys a meal on every Turn.
            if unit.level > 1:
                return scored._replace(gain=scored.gain + self.MINION_BONUS)
        if option.name != self.archetype:
            return scored
        minion = survey.battle[option.target]
        pressed = survey.incoming_damage(unit.zone) >= unit.left / self.PRESSED_ROUNDS
        gain = scored.gain if pressed else 0.0
        # A dying Ally would soon be lost for nothing, and in Level 4 a minion pays for the next.
        if (unit.level if minion.owner else minion.level) == LEVELS:
            gain = max(gain, survey.repair_score(usual_repair(survey.battle)))
        if gain > 0 and minion.owner:
            for offer in Turn(unit.seat, survey.battle, unit).offers:
                if offer.unit is minion and offer.purpose is Purpose.CREW and not offer.refusal:
                    return ScoredOption(gain, offer, f"one last errand for {minion.id}")
        return ScoredOption(gain, option, f"{minion.id} is worth more as food")


class BulletHell(BossBehaviour, archetype="Bullet Hell"):
    """Keeps its foes inside its storm. From Level 3 it takes cover, and lets the storm work."""

    targets = (HARDEST_HITTER, OUTSIDE_STORM, OUTSIDE_STORM, OUTSIDE_STORM)
    level_values = (0, 0.35, 0.9, 1.4)
    caution_factors = (0.3, 0.2, 0.5, 0.5)
    COVER_WEIGHT = 2.0  # Factor on the storm, for the further Rounds of it that a Maneuver buys.
    FIRST_LEVEL_WEIGHT = 0.5  # Factor on the storm before it has begun.
    # The chance that a foe on the storm's edge stays in it, and what each Zone further in adds.
    STAYS_ON_EDGE, STAYS_PER_ZONE = 0.4, 0.2

    def _storm_score(self, survey: Survey, zone: Zone) -> float:
        """The score of the storm's Damage from this Zone. In Level 1, that of Level 2's storm."""
        battle, boss, total = survey.battle, awakened(survey.unit), 0.0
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

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        waits = plan.order.action == MANEUVER and survey.unit.level >= 3
        return self.COVER_WEIGHT * self._storm_score(survey, plan.unit.zone) if waits else 0.0

    def wants_to_move(self, survey: Survey) -> bool:
        return survey.unit.level > 1

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        if self.order_bonus(survey, plan):
            return "letting its storm do the work"
        if self._storm_score(survey, plan.unit.zone) > self._storm_score(survey, survey.unit.zone):
            return "keeping its foes inside the storm"
        return ""


class GChargeField(BossBehaviour, archetype="G-Charge Field"):
    """Saves its Genre Points, which strengthen the field, and stays beside hurt Allies."""

    level_values = (0, 0.25, 0.5, 0.6)
    caution_factors = (0.5, 0.5, 0.2, 0.2)
    genre_price_factors = (1.5, 2, 2.5, 3)
    REDUNDANT_ACTION_COST = 0.3  # Score for an Action that the field already gives it for free.
    ALLY_REPAIR = 2  # The Threshold that the field is expected to give back to an Ally beside it.

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        free = boss_archetypes.GChargeField.free_actions(survey.unit)
        # A second Micromanage still repairs, but a second Maneuver does not stack.
        redundant = plan.order.action == MANEUVER and MANEUVER in free
        return -self.REDUNDANT_ACTION_COST if redundant else 0.0

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        hurt = [ally for ally in survey.allies if ally.unit.damage]
        if not (hurt and boss_archetypes.GChargeField.free_actions(survey.unit)):
            return 0.0
        beside = {
            ally.id for ally in adjacent_allies(survey.battle, standing_in(survey.unit, zone))
        }
        return float_sum(self.ALLY_REPAIR * a.value_per_damage for a in hurt if a.unit.id in beside)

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
    DEFENSE_FACTOR, DEFENSE_BONUS = 2, 0.4  # Factor on, and score added to, a defense at risk.

    def damage_cost(self, battle: Battle, unit: Unit, damage: Spread, usual: float) -> float:
        if unit.level == 1:
            return super().damage_cost(battle, unit, damage, usual)
        # A small hit still counts where another foe's hit may finish the Level this Round.
        small = self.SMALL_HIT_WEIGHT * usual if usual < 0 or len(battle.enemies(unit)) > 1 else 0
        loses_level = damage.at_least(unit.left_in_level)
        return small + loses_level * value_left(battle, unit) / (LEVELS + 1 - unit.level)

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        # From Level 3 its Energy is refilled, so it has no later shot to save for.
        return lost_shots_cost(survey, plan) if survey.unit.level >= 3 else 0.0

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
    """Fights in the open while its shell lasts. In its last Level it finishes the weakest foe."""

    targets = (HARDEST_HITTER, HARDEST_HITTER, HARDEST_HITTER, WEAKEST)
    caution_factors = (0.2, 0.2, 0.2, 0.2)

    def _shell(self, unit: Unit) -> int:
        return boss_archetypes.NanoskinShell.buffer.get(unit) if unit.level > 1 else 0

    def damage_cost(self, battle: Battle, unit: Unit, damage: Spread, usual: float) -> float:
        # Repairs that return it to the first Level would switch the shell off.
        loses_shell = self._shell(unit) and unit.damage + damage.least < unit.level_size
        return 0.0 if loses_shell else usual

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        safe = self._shell(survey.unit) >= survey.incoming_damage(survey.unit.zone) > 0
        needless = safe and scored.option.purpose is Purpose.DEFENSE
        return scored._replace(gain=0) if needless else scored

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        advances = self._shell(survey.unit) and plan.order.to
        return "its shell will take the answer" if advances else ""


class Payback(BossBehaviour, archetype="Payback"):
    """Stands in the open, repairs to be hit again, and finishes the foes that this wears down."""

    targets = (HARDEST_HITTER, HARDEST_HITTER, WEAKEST, WEAKEST)
    level_values = (0, 0.15, 0.35, 0.6)
    caution_factors = (0.3, 0.1, 0, 0)
    genre_price_factors = (2, 1.5, 1, 1)

    def damage_cost(self, battle: Battle, unit: Unit, damage: Spread, usual: float) -> float:
        cost = super().damage_cost(battle, unit, damage, usual)
        if damage.mean >= 0:
            return cost
        # Each point that it repairs will be paid for again.
        return cost * (1 + payback_share(unit, battle.rulebook.entries[self.archetype]))

    def extra_orders(self, turn: Turn, survey: Survey) -> Iterator[ScoredOrder]:
        """From Level 3 a Micromanage, scored as the Damage that its foes will take to undo it."""
        battle, unit = survey.battle, survey.unit
        if unit.level < 3 or unit.damage_in_level < usual_repair(survey.battle):
            return
        incoming = survey.incoming_damage(unit.zone)
        if incoming and (plan := with_best_move(turn, survey, Order(MICROMANAGE), rushing=False)):
            repair = usual_repair(battle) * mean_picks(battle.systems(unit))
            returned = repair * payback_share(unit, battle.rulebook.entries[self.archetype])
            rounds = min(1, repair / incoming)  # For which the repair keeps it alive and firing.
            foe = max(survey.foes, key=lambda each: each.priority * each.value_per_damage)
            damage = returned + rounds * foe.my_attacks.best_damage
            score = damage * foe.priority * foe.value_per_damage
            yield scored(survey, plan, score, "making repairs")

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        repairs = plan.order.action == MICROMANAGE and survey.unit.level >= 3
        return "each point that it repairs must be paid for again" if repairs else ""


class HypersonicStriker(BossBehaviour, archetype="Hypersonic Striker"):
    """Moves on every Turn after its first Level. At Level 4 it spends Energy on the Move."""

    targets = (HARDEST_HITTER, HARDEST_HITTER, LONGEST_RANGE, LONGEST_RANGE)
    level_values = (0, 0.25, 0.3, 0.5)
    caution_factors = (0.4, 0.4, 0.4, 0.4)
    energy_price_factors = (1, 1, 1, 0.2)
    DISADVANTAGE_SAVES = 0.2  # Share of incoming Damage that one Disadvantage prevents.
    MOVE_WEIGHT, MOVE_BONUS = 1.0, 0.05  # Factor on that saving, and score added, for any Move.
    ESCAPE_WEIGHT = 0.5  # Factor on the Damage that it escapes by Moving out of Range.

    def _disadvantage_score(self, survey: Survey) -> float:
        # Measured where it starts, or the most dangerous Zone would seem the best to Move to.
        saved = self.DISADVANTAGE_SAVES * survey.incoming_damage(survey.unit.zone)
        return saved * survey.me.value_per_damage * survey.loss_weight

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        if survey.unit.level == 1 or zone == survey.unit.zone:
            return 0.0
        escaped = survey.incoming_damage(survey.unit.zone) - survey.incoming_damage(zone)
        bonus = self.MOVE_BONUS + self.MOVE_WEIGHT * self._disadvantage_score(survey)
        return bonus + self.ESCAPE_WEIGHT * max(0, escaped) * survey.me.value_per_damage

    def energy_move_bonus(self, survey: Survey) -> float:
        return self._disadvantage_score(survey) if survey.unit.level == LEVELS else 0.0

    def reason_once_known(self, survey: Survey, plan: Plan) -> str:
        return "never standing still" if survey.unit.level > 1 and plan.order.to else ""
