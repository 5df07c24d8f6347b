"""The Behaviour of every mecha in a battle that has objectives or a time limit."""

from collections.abc import Iterator
from math import ceil

from ggg_tui.abilities.melee_weapons import Slam
from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.own_harm import is_needed
from ggg_tui.gm.survey import Foe, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import BOOST, DELAY
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import THRESHOLD
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.objectives import may_escape, open_objectives, squad, wanted_area
from ggg_tui.rules.orders import AIM, ENGAGE, SUPPRESS, Order
from ggg_tui.rules.setup import Objective, Side, Task
from ggg_tui.rules.state import Unit
from ggg_tui.rules.victory import LAST_ROUND

NAMED_TARGET_FACTOR = 2.0  # Target factor of a foe that an objective names.
RAIDER_FACTOR = 2.0  # Target factor of a foe that has declared on a unit that an objective names.
RUNNER_PRIORITY = 1.5  # Added to the target factor of a foe in its goal Zones; less further out.
NAMED_UNIT_CAUTION = 4.0  # Caution factor of a squad unit that an objective names.
TIME_LIMIT_CAUTION = 0.3  # Caution factor of the rest of the squad under a time limit.
BREAKTHROUGH_DISTANCE = 6  # Zones from a defended line within which two Boosts would reach it.
BREAKTHROUGH_FACTOR = 2.0  # Target factor of a foe so near that has declared a Boost.
HOLDING_BONUS = 0.5  # Score for holding that foe in a Duel.
# Factors on the squad's losses to declared attacks: when it need only last, and when it must hurry.
SURVIVAL_FACTOR, RACE_FACTOR = 1.4, 0.5
# Score for each Zone between a unit and the Zones that it should reach.
DISTANCE_COSTS = {Task.ESCORT: 0.3, Task.ESCAPE: 0.25, Task.REACH: 0.15, Task.DEFEND: 0.05}
AHEAD_OF_ESCORT_COST = 0.6  # Score for each Zone that a unit under fire is short of being behind.
SAFE_RUN = 0.6  # Share of its Threshold left that it will lose on the way, rather than wait.
ARRIVAL_BONUS = 2.0  # Score for getting there, which wins the battle or takes the unit out of it.
DAWDLING_COST = 0.5  # Score for an Aim, a Delay or a Slam by a unit that has to get somewhere.
BOOST_ZONES = 2  # Zones that any unit can cover in a Turn, on open ground.
ENGAGE_COST = 0.5  # Score for starting a Duel when it has Zones to reach.
# Score for a shot that may Maim the wrong Area of a foe: in its first two Levels, and after them.
EARLY_MAIM_RISK, LATE_MAIM_RISK = 0.1, 1.0
GIVEAWAY_COST = 2.0  # Score for a shot by which a foe Maims the very Area that the squad wants.
_REASONS = {
    Task.ESCORT: "pressing on to safety",
    Task.ESCAPE: "the job is done: getting out",
    Task.REACH: "making for the objective",
    Task.DEFEND: "making for the line",
}


def _required(battle: Battle) -> list[Objective]:
    return [each for each in open_objectives(battle) if not each.optional]


def _distance(zone: Zone, objective: Objective) -> int:
    return min(map(zone.distance, objective.zones))


def _destinations(survey: Survey) -> Iterator[Objective]:
    """The objectives whose Zones this unit should be making for."""
    battle, unit = survey.battle, survey.unit
    for each in (each for each in _required(battle) if each.zones):
        if unit.side is Side.ENEMY:
            should_go = each.task is Task.DEFEND
        elif each.task is Task.REACH:
            runners = (own for own in squad(battle) if own.fighting)
            nearest = min(runners, key=lambda own: _distance(own.zone, each), default=None)
            should_go = nearest is not None and nearest.id == unit.id
        elif each.task is Task.ESCAPE:
            should_go = may_escape(battle) and not unit.allied
        else:
            should_go = each.task is Task.ESCORT and unit.id in each.units
        if should_go:
            yield each


def _zones_too_far(survey: Survey, zone: Zone, escort: Objective) -> int:
    """How far a Move to this Zone outruns the squad, under a fire that it would not get through."""
    battle, unit, distance = survey.battle, survey.unit, _distance(zone, escort)
    guards = (own for own in squad(battle) if own.fighting and own.id != unit.id)
    behind = min((_distance(own.zone, escort) + 1 for own in guards), default=0)
    ahead = min(behind, _distance(unit.zone, escort)) - distance  # It never turns back for them.
    turns = ceil(distance / BOOST_ZONES)
    deadlines = filter(None, (escort.rounds, battle.setup.time_limit))
    if ahead <= 0 or battle.state.round + turns + 1 >= min(deadlines, default=LAST_ROUND):
        return 0
    return ahead if turns * survey.incoming_damage(zone) > SAFE_RUN * unit.left else 0


def _is_dawdling(survey: Survey, order: Order) -> bool:
    """Whether the order is an Aim, a Delay or a Slam by an escorted or escaping unit."""
    if (
        order.action not in (AIM, DELAY)
        and survey.battle.rulebook.original(order.weapon) != Slam.name
    ):
        return False
    return any(each.task in (Task.ESCORT, Task.ESCAPE) for each in _destinations(survey))


def _is_making_for(battle: Battle, foe: Unit, task: Task) -> bool:
    if foe.side is Side.ENEMY:
        return task is Task.DEFEND
    return task is Task.REACH or (task is Task.ESCAPE and may_escape(battle))


def _is_breaking_through(survey: Survey, foe: Foe) -> bool:
    """Whether the foe has declared a Boost, and is near the Zones that the squad defends."""
    unit = foe.unit
    if not unit.intent or unit.intent.order.action != BOOST or unit.duel:
        return False
    lines = (each for each in _required(survey.battle) if each.task is Task.DEFEND and each.zones)
    return any(_distance(unit.zone, line) <= BREAKTHROUGH_DISTANCE for line in lines)


def _needs_only_survival(battle: Battle, objective: Objective) -> bool:
    """Whether the squad can meet the objective without hurting the enemy any further."""
    if objective.task is Task.DRAW_FIRE:
        return battle.state.dealt >= objective.damage
    return objective.task is Task.ESCAPE or (objective.task is Task.DEFEND and not objective.zones)


def _gives_away_wanted_area(plan: Plan) -> bool:
    """Whether the shot is paid for with a Level, and with the Area that the squad has come for."""
    unit = plan.unit
    if plan.use.gear.area is not wanted_area(plan.battle, unit):
        return False
    paid = (cost.amount for cost in Consequences(plan).costs if cost.resource == THRESHOLD)
    return sum(paid) >= unit.left_in_level


class ObjectiveBehaviour(Behaviour):
    """Serves the squad's objectives, or on the enemy's side spoils them."""

    def target_factor(self, survey: Survey, foe: Foe) -> float:
        factor, intent = 1.0, foe.unit.intent
        for each in _required(survey.battle):
            if intent and intent.order.target in each.units and not intent.foiled:
                factor *= RAIDER_FACTOR
            if foe.unit.id in each.units:
                factor *= NAMED_TARGET_FACTOR
            elif each.zones and _is_making_for(survey.battle, foe.unit, each.task):
                factor *= 1 + RUNNER_PRIORITY / (1 + _distance(foe.unit.zone, each))
        return factor * BREAKTHROUGH_FACTOR if _is_breaking_through(survey, foe) else factor

    def duel_bonus(self, survey: Survey, foe: Foe) -> float:
        return HOLDING_BONUS if _is_breaking_through(survey, foe) else 0.0

    def caution_factor(self, survey: Survey) -> float:
        if survey.unit.side is Side.ENEMY:
            return 1.0
        if is_needed(survey.battle, survey.unit):
            return NAMED_UNIT_CAUTION
        return TIME_LIMIT_CAUTION if survey.battle.setup.time_limit else 1.0

    def declared_factor(self, survey: Survey) -> float:
        battle = survey.battle
        if survey.unit.side is Side.ENEMY:
            return 1.0
        required = _required(battle)
        jobs = [each for each in required if each.task is not Task.PROTECT]
        if jobs and all(_needs_only_survival(battle, each) for each in jobs):
            return SURVIVAL_FACTOR / survey.patience
        if any(each.task in (Task.ESCORT, Task.PROTECT) for each in required):
            return 1 / survey.loss_weight  # However strong the squad is, it cannot trade losses.
        has_job = any(each.task is not Task.DRAW_FIRE for each in required)
        return RACE_FACTOR if has_job or battle.setup.time_limit else 1.0

    def zone_bonus(self, survey: Survey, zone: Zone) -> float:
        bonus = 0.0
        for each in _destinations(survey):
            distance = _distance(zone, each)
            bonus -= DISTANCE_COSTS[each.task] * distance
            if not distance:
                bonus += ARRIVAL_BONUS if each.task is not Task.DEFEND else 0
            elif each.task is Task.ESCORT:
                bonus -= AHEAD_OF_ESCORT_COST * _zones_too_far(survey, zone, each)
        return bonus

    def wants_to_move(self, survey: Survey) -> bool:
        return any(_destinations(survey))

    def order_bonus(self, survey: Survey, plan: Plan) -> float:
        order = plan.order
        if order.action == ENGAGE and self.wants_to_move(survey):
            return -ENGAGE_COST
        if _is_dawdling(survey, order):
            return -DAWDLING_COST
        if plan.action.rolls_accuracy and _gives_away_wanted_area(plan):
            return -GIVEAWAY_COST
        if plan.action.rolls_accuracy and order.target and survey.unit.side is Side.SQUAD:
            target = plan.battle[order.target]
            # Only a Suppress is sure to leave the choice of Area to the attacker.
            if wanted_area(plan.battle, target) and order.action != SUPPRESS:
                return -LATE_MAIM_RISK if target.level > 2 else -EARLY_MAIM_RISK
        return 0.0

    def reason(self, survey: Survey, plan: Plan) -> str:
        for each in _destinations(survey):
            if _distance(plan.unit.zone, each) < _distance(survey.unit.zone, each):
                return _REASONS[each.task]
        target = plan.order.target
        named = any(target in each.units for each in _required(survey.battle))
        return f"{target} is what the battle is about" if named and plan.action.offensive else ""
