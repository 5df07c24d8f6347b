"""The Behaviour that every Boss has, whatever its Archetype."""

from ggg_tui.abilities.boss_weapons import TelekineticStrike
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.behaviours.boss_targets import hardest_hit, why_first
from ggg_tui.gm.bot import Choice
from ggg_tui.gm.option_search import ScoredOption
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.gm.values import usual_repair
from ggg_tui.rules.acting import gives_free_action
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import DISENGAGE, MANEUVER, MICROMANAGE
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.odds import dice_sum
from ggg_tui.rules.options import Purpose
from ggg_tui.rules.orders import SUPPRESS
from ggg_tui.rules.requests import Pick
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import Unit

PIECE_FACTOR = 0.25  # Target factor of a Remote or a Sidekick, which its owner can bring back.
HARMLESS_FACTOR, HARDEST_FACTOR = 0.7, 2.0  # Target factors of a foe, by how hard it hits the Boss.
PAUSE_COST = 0.3  # Score for putting off Damage. Rising Tension helps a squad's many guns more.
FREE_ATTACK_WEIGHT = 1.5  # Added factor on a Duel's free attack, in step with the target factors.
COVER_SAVES = 0.4  # Share of incoming Damage that a Maneuver prevents.
CLOSE_RANGE, DISTANCE_COST = 2, 0.04  # Score for each Zone further than that from its target.
SAFE_GAP, GAP_BONUS = 4, 0.02  # With an area Weapon, score for each Zone from a foe, up to that.
GENRE_PRICE_FACTORS = (2, 2, 2, 0.7)  # By Level. A Boss never regains a Genre Point.
LOST_SHOT_COST = 0.3  # Score for each later shot whose Energy an order spends on something else.
MAX_SLIDE = 4  # Zones over which a foe is worth sliding into another.
CRASH_CHANCE, CRASH_CHANCE_PER_ZONE = 0.7, 0.8  # That of a crash, and its factor for each Zone.


def _crash_partner(battle: Battle, boss: Unit, weapon: str, target: Unit) -> Unit | None:
    """The foe that a Telekinetic Strike would crash its target into, if it can reach one."""
    price = battle.price(boss, battle.rulebook.number(weapon, "energy"))
    slide = 0 if target.duel else min(MAX_SLIDE, boss.energy // max(1, price))
    others = (foe for foe in battle.enemies(boss) if foe.id != target.id)
    near = (foe for foe in others if foe.zone.distance(target.zone) <= slide)
    armed = (foe for foe in near if foe.fighting or foe.owner)
    return min(armed, key=lambda u: (bool(u.owner), u.zone.distance(target.zone)), default=None)


def _crash_score(survey: Survey, plan: Plan) -> float:
    target = plan.battle[plan.order.target]
    if (partner := _crash_partner(plan.battle, plan.unit, plan.order.weapon, target)) is None:
        return 0.0
    chance = CRASH_CHANCE * CRASH_CHANCE_PER_ZONE ** partner.zone.distance(target.zone)
    return chance * sum(survey.foe(each).damage_score(dice_sum(1)) for each in (target, partner))


def lost_shots_cost(survey: Survey, plan: Plan) -> float:
    """The score of the later shots that the order's Move and dials would leave no Energy for."""
    best_shots = (foe.my_attacks.shots[0] for foe in survey.foes if foe.my_attacks.shots)
    price = max((shot.band.energy for shot in best_shots), default=0)
    if not price or survey.unit.level == LEVELS:
        return 0.0
    held, extra = survey.unit.energy, plan.route.energy
    if plan.action.rolls_accuracy:
        extra += max(0, plan.use.energy - plan.use.weapon.energy)
    return LOST_SHOT_COST * (held // price - (held - extra) // price)


def _action_bonus(survey: Survey, plan: Plan) -> float:
    """A Boss attacks in full whenever it can, and takes cover or repairs when it is foiled."""
    unit, action = survey.unit, plan.order.action
    if unit.intent and unit.intent.foiled:
        if action == MICROMANAGE:
            return survey.repair_score(usual_repair(survey.battle))
        incoming = min(map(survey.incoming_damage, (unit.zone, plan.unit.zone)))
        return COVER_SAVES * incoming * survey.me.value_per_damage if action == MANEUVER else 0.0
    if action == MICROMANAGE:
        shots = (foe.my_attacks.at(unit.zone.distance(foe.unit.zone)).shot for foe in survey.foes)
        return -PAUSE_COST if any(shot and not shot.band.recoil for shot in shots) else 0.0
    if unit.duel and gives_free_action(plan):
        free_attack = survey.foe(plan.battle[unit.duel]).its_attacks.duel_damage()
        return -FREE_ATTACK_WEIGHT * free_attack * survey.me.value_per_damage
    return {SUPPRESS: -PAUSE_COST, DISENGAGE: -2 * PAUSE_COST}.get(action, 0.0)


class BossTactics(Behaviour):
    """Disarms the foes that hurt it most, and makes its Energy and its Genre Points last."""

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        if foe.unit.owner:
            return PIECE_FACTOR
        if why_first(survey.unit, foe.unit):
            return HARDEST_FACTOR
        hardest = max(hardest_hit(survey, each) for each in survey.foes)
        share = hardest_hit(survey, foe) / hardest if hardest else 1
        return HARMLESS_FACTOR + (HARDEST_FACTOR - HARMLESS_FACTOR) * share

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        """Closes on its target, so that a step cannot take that out of Range or behind a screen.

        An area attack is aimed at Zones, so closing would only bring the Boss into a sword's reach.
        """
        target = max(survey.foes, key=lambda foe: foe.priority, default=None)
        if target is None or not survey.battle.setup.open_intents:
            return 0.0
        if target.my_attacks.has_area:
            gap = min(zone.distance(foe.unit.zone) for foe in survey.foes)
            return GAP_BONUS * min(SAFE_GAP, gap)
        wanted = max(0, min(CLOSE_RANGE, target.my_attacks.reach - 1))
        return -DISTANCE_COST * max(0, zone.distance(target.unit.zone) - wanted)

    def genre_price_factor(self, unit: Unit) -> float:
        return GENRE_PRICE_FACTORS[unit.level - 1]

    def adjust_option(self, survey: Survey, scored: ScoredOption) -> ScoredOption:
        # Only a defense can wait for a harder blow.
        waits = scored.option.purpose is Purpose.DEFENSE
        return super().adjust_option(survey, scored) if waits else scored

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        bonus = _action_bonus(survey, plan) - lost_shots_cost(survey, plan)
        weapon = plan.battle.rulebook.original(plan.order.weapon)
        slides = weapon == TelekineticStrike.name and plan.action.rolls_accuracy
        return bonus + _crash_score(survey, plan) if slides and plan.order.target else bonus

    def pick(self, pick: Pick, view: Battle) -> Choice | None:
        if view.rulebook.original(pick.cause) != TelekineticStrike.name or not pick.zones:
            return None
        target = view[pick.subject]
        partner = _crash_partner(view, view[pick.unit], pick.cause, target)
        if partner is None or partner.zone.distance(target.zone) <= 1:
            return None  # The first choice is a crash, if there is one to be had.
        nearest = min(pick.choices, key=lambda each: pick.zones[each].distance(partner.zone))
        return Choice(nearest, f"sliding {target.id} towards {partner.id}")
