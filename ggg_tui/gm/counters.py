"""The score of stopping or weakening declared attacks by a Maneuver, Duel, Suppress or Maim."""

from collections.abc import Container

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.declared_attacks import FOILED_REPAIRS, DeclaredAttacks
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.acting import gives_free_action
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import (
    BOOST,
    DOCK,
    MANEUVER,
    MICROMANAGE,
    maneuver_cover,
    mean_picks,
    pick_choices,
)
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.changes import Change, Changes, combined, of_standing, setting
from ggg_tui.rules.conditions import Maneuvering, Suppressed
from ggg_tui.rules.damage import attackers_maims, can_be_maimed, repairable
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import forecast_on
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.orders import ENGAGE, SUPPRESS
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Effect, Unit, Until

STOP_WEIGHT = 1.3  # Factor on an attack that is stopped by a shot, since that wastes no Action.
NOTABLE_STOP_CHANCE = 0.3  # The chance to stop an attack at which it is given as the reason.
NOTABLE_SAVING = 1.0  # The Damage saved at which an attack counts as blunted.
_PINNED = Change(gained=(Effect(Suppressed.name, Until.ACTED),))


def move_changes(survey: Survey, plan: Plan) -> Changes:
    return of_standing(survey.battle, survey.unit, plan.unit.zone)


def action_changes(survey: Survey, plan: Plan) -> Changes:
    """What the order's Action changes, apart from any attack. A Systems Test gives its mean."""
    unit, order = plan.unit, plan.order
    if order.action == MANEUVER:
        covers = plan.systems_results.mapped(lambda each: maneuver_cover(plan.battle, unit, each))
        cover = for_a_round(Maneuvering.name, unit, round(covers.mean))
        return {unit.id: Change(gained=(cover,))}
    if order.action == MICROMANAGE and unit.damage:  # A blow costs less when it is not the last.
        each_pick = max(threshold for threshold, _ in pick_choices(plan.battle, unit))
        repairs = round(each_pick * mean_picks(plan.battle.systems(unit)))
        return {unit.id: setting(damage=unit.damage - min(repairs, repairable(plan.battle, unit)))}
    if order.action == ENGAGE:
        return {unit.id: setting(duel=order.target), order.target: setting(duel=unit.id)}
    return {unit.id: setting(dock=order.target)} if order.action == DOCK else {}


def action_saving(survey: Survey, plan: Plan) -> float:
    """The score that the order's `action_changes` save, beyond what its Move does."""
    if not survey.declared.attackers or not (changes := action_changes(survey, plan)):
        return 0.0
    moved = move_changes(survey, plan)
    saved = survey.declared.saved_by(combined(moved, changes)) - survey.declared.saved_by(moved)
    return survey.declared_weight * saved


def free_attack_score(survey: Survey, plan: Plan) -> float:
    """The score of the free Action that an Engage earns, if its target must attack someone else."""
    if (foe := survey.declared.attackers.get(plan.order.target)) is None:
        return 0.0
    changes = combined(move_changes(survey, plan), action_changes(survey, plan))
    attack = survey.declared.by(foe).plan(changes)
    if attack is None or not gives_free_action(attack):
        return 0.0
    rated = survey.foe(foe)
    return rated.my_attacks.duel_damage() * rated.value_per_damage


def allied_fire_cost(survey: Survey, foe: Unit) -> float:
    """What a Duel with this foe loses, as the shots that Allies have declared at it may stray."""
    battle, unit = survey.battle, survey.unit
    if survey.declaring or not battle.setup.open_intents:  # Allies will declare again first.
        return 0.0
    shooters = [
        ally
        for ally in battle.squadmates(unit)
        if ally.intent and ally.intent.is_attack and ally.intent.order.target == foe.id
    ]
    shots = DeclaredAttacks(battle, unit, shooters)
    locked = {unit.id: setting(duel=foe.id), foe.id: setting(duel=unit.id)}
    apart = dict.fromkeys(locked, setting(duel=""))
    return shots.loss(shooters, locked) - shots.loss(shooters, apart)


def later_areas_cost(survey: Survey, opponent: Unit) -> float:
    """The score of the area attacks that other foes could declare on a unit held in a Duel."""
    damage = 0.0
    for foe in survey.foes:
        if foe.unit.intent and foe.unit.id != opponent.id and not foe.unit.duel:
            shot, mean, _ = foe.its_attacks[foe.distances[opponent.zone]]
            if shot and shot.band.is_area:
                damage += mean
    return survey.declared_weight * damage * survey.me.value_per_damage if damage else 0.0


def foiling_area(battle: Battle, unit: Unit) -> Area | None:
    """The Area that holds the Weapon of the unit's declared attack, if a Maim can take it away."""
    weapon = unit.intent.order.weapon if unit.intent and not unit.intent.foiled else ""
    gear = battle.kit(unit).weapons.get(weapon)
    if gear is None or gear.area not in MAIMABLE or not can_be_maimed(battle, unit):
        return None
    maimed = setting(maimed=(*unit.maimed, gear.area)).applied_to(unit)
    takes_it = weapon not in battle.kit(maimed).weapons
    return gear.area if takes_it and not battle.has(unit, Flag.OWN_MAIMS) else None


def stop_chance(survey: Survey, foe: Unit, damage: Spread, *, suppressing: bool) -> float:
    """The chance that this Damage destroys the foe, or lets us Maim its declared Weapon."""
    in_level = foe.left_in_level
    if damage.most < in_level:
        return 0.0
    if not _can_be_disarmed(survey, foe.id):
        return damage.at_least(foe.left)
    left, size, ways = foe.left, foe.level_size, 0
    for amount, count in damage.ways:
        maims = 1 + (amount - in_level) // size
        if amount >= left or attackers_maims(amount, maims, suppressing=suppressing):
            ways += count
    return ways / damage.total


@battle_cache(8)
def _can_be_disarmed(survey: Survey, foe: str) -> bool:
    return foiling_area(survey.battle, survey.battle[foe]) is not None


def stop_score(
    survey: Survey, foe: Unit, damage: Spread, moved: Changes, *, suppressing: bool = False
) -> float:
    """The score of the chance that this Damage stops the attack that the foe has declared."""
    if foe.id not in survey.declared.attackers:
        return 0.0
    chance = stop_chance(survey, foe, damage, suppressing=suppressing)
    if not chance:
        return 0.0
    rated = survey.foe(foe)
    # A foe that is only Maimed spends its Turn on repairs.
    repairs = (chance - damage.at_least(foe.left)) * FOILED_REPAIRS * rated.value_per_damage
    saved = max(0, chance * survey.declared.loss_to_attack(foe, moved) - repairs)
    # Or it would draw fire from the foes that the battle is about.
    importance = rated.priority / max([each.priority for each in (rated, *survey.foes)])
    # Unlike cover, a shot brings the end nearer, so it is worth no less in later Rounds.
    return STOP_WEIGHT * survey.declared_weight / survey.patience * importance * saved


def has_to_move(survey: Survey, foe: Unit) -> bool:
    """Whether the foe must Move to keep its word."""
    assert foe.intent
    if foe.id not in survey.declared.attackers:
        return foe.intent.order.action == BOOST
    plan = survey.declared.by(foe).usual
    return plan is not None and plan.order.to is not None


def has_to_stay(survey: Survey, foe: Unit, zones: Container[Zone]) -> bool:
    """Whether the foe must end its next Turn in these Zones to keep its word."""
    return foe.id in survey.declared.attackers and survey.declared.by(foe).is_confined_to(zones)


def pinning_score(survey: Survey, foe: Unit) -> float:
    """The score by which a Suppress weakens the attack that the foe has declared."""
    if foe.id not in survey.declared.attackers:
        return 0.0
    return survey.declared_weight * survey.declared.saved_by({foe.id: _PINNED})


def counter_reason(survey: Survey, plan: Plan) -> str:
    """What the order does to the enemy's declared attacks, in words, or "" if nothing much."""
    declared, side = survey.declared, survey.unit.side
    if not declared.attackers:
        return ""
    changes = combined(move_changes(survey, plan), action_changes(survey, plan))
    found: dict[str, list[str]] = {"foils": [], "escapes": [], "blunts": []}
    for attacker in declared.affected_by(changes):
        attack = declared.by(attacker)
        before, after = attack.damage({}), attack.damage(changes)
        ours = (key for key in before if attack.turn.battle[key].side is side)
        saved = float_sum(
            before[key].mean - (after[key].mean if key in after else 0) for key in ours
        )
        if before and not after and attacker.side is not side:
            found["foils"].append(attack_name(attacker))
        elif survey.unit.id in before and survey.unit.id not in after:
            found["escapes"].append(attack_name(attacker))
        elif saved >= NOTABLE_SAVING:
            found["blunts"].append(attack_name(attacker))
    clauses = [f"{verb} {_listed(names)}" for verb, names in found.items() if names]
    return f"this {', and '.join(clauses)}" if clauses else _stop_reason(survey, plan, changes)


def _stop_reason(survey: Survey, plan: Plan, changes: Changes) -> str:
    suppressing = plan.order.action == SUPPRESS
    targets = plan.use.targets() if plan.action.rolls_accuracy else ()
    for each in (forecast_on(plan.use, u) for u in targets if u.id in survey.declared.attackers):
        foe = each.target
        if foe.side is not survey.unit.side and survey.declared.loss_to_attack(foe, changes):
            chance = stop_chance(survey, foe, each.odds.damage, suppressing=suppressing)
            if chance >= NOTABLE_STOP_CHANCE:
                how = "destroy" if each.destroy >= chance / 2 else "Maim"
                return f"{chance:.0%} to {how} {foe.name} in time to stop its {_weapon(foe)}"
    return ""


def _weapon(unit: Unit) -> str:
    assert unit.intent
    return unit.intent.order.weapon


def attack_name(unit: Unit) -> str:
    return f"{unit.name}'s {_weapon(unit)}"


def _listed(names: list[str]) -> str:
    distinct = len(set(names)) == len(names)
    return " and ".join(names) if distinct and len(names) <= 2 else f"{len(names)} attacks"
