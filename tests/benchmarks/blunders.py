"""Counts the veteran's blunders in varied battles, by the rules' own odds and not the AI's scores.

    python -m tests.benchmarks.blunders [BATTLES] [--keep FOLDER] [--list WORDS] [--jobs N]

With `--keep`, battles that are already in the folder are counted without being played again.
To count an earlier commit's blunders, copy this file and `varied_battles.py` into its checkout.
"""

from argparse import ArgumentParser
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

from ggg_tui.rules import events as ev
from ggg_tui.rules.actions.other import BOOST, DELAY, MANEUVER, MICROMANAGE
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import THRESHOLD, Cost, Harm, When
from ggg_tui.rules.consequences import Consequences, of_move
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.movement import standing_in
from ggg_tui.rules.objectives import may_escape, open_objectives
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Purpose
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.requests import Pick, Topic
from ggg_tui.rules.setup import Side, Task
from ggg_tui.rules.state import Body, Ending
from ggg_tui.rules.stated import of_turn_end, stakes, total_damage
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.views import view
from ggg_tui.rules.windows import Reaction, Timing
from tests.benchmarks.varied_battles import study_all
from tests.content import CONTENT

GRAVE = 0.1  # The least chance of destruction that counts as a risk.
FEEBLE = 2  # Mean Damage below which an attack is no reason to lose ground.
STALL = 8  # Orders in a row.
FORCED_TURNS = 6  # Of those, the Turns with no better choice that make it no blunder.
ALWAYS_WEIGHED = Topic.MAIM, Topic.MICROMANAGE, Topic.KEEP_DIE

BLUNDERS = (
    DAWDLES := "A unit with somewhere to go Aims, waits or attacks feebly, and so loses ground",
    TERRAIN_RISK := "A unit risks destruction by Terrain, beside a safe Zone",
    IDLE_ON_TERRAIN := "A unit ends in Extreme Terrain with no attack or goal, beside a safe Zone",
    RECOIL_RISK := "An attack is likelier to destroy its user than a foe",
    ALLY_RISK := "An attack is likelier to destroy an Ally than a foe",
    ALLY_HARM := "An attack does more Damage to Allies than to foes",
    STALLS := f"A unit that needs a win Maneuvers or Micromanages {STALL} times running",
    FLEES_FINALE := "A mecha that could have fought on retreats from a Season's finale",
    IN_DEBT := "A Mid-Scene Upgrade leaves a Gear in debt for the next battle",
    TIME_DRAW := "A draw, at the last Round",
    MUTUAL_DRAW := "A draw, with both sides beaten at once",
)
USES = (
    FORCED_WAIT := f"A unit waits {STALL} Turns, as it may not attack or has no Weapon to fire",
    HARPOONS := "Grav Harpoons",
    ISOLATION := "Isolation Substructure",
    SYNCHRO := "Synchro Attack",
    ON_HIT := "A Power in answer to its own side's hit",
    TRADES := "An Initiative trade",
    EJECTS := "Eject",
    OWN_PICK := "A Pick other than the default, apart from Maims, dice and Micromanage",
    MID_SCENE := "Mid-Scene Upgrade",
)


def decisions(record):
    """Each decision with the whole battle as it then stood, and the step that answered it."""
    referee = Referee(Battle(record.setup, CONTENT.rulebook, record.opening.copy()))
    for step in record.steps:
        if step.answer is not None:
            yield referee.decision, referee.battle, step
            referee.answer(step.answer)
        referee.roll(record.seed)


def goal_zones(battle, unit):
    """The Zones that an objective needs this very unit to get to."""
    for each in (each for each in open_objectives(battle) if not each.optional):
        escorted = each.task is Task.ESCORT and unit.id in each.units
        escaping = each.task is Task.ESCAPE and may_escape(battle) and not unit.allied
        if unit.side is Side.SQUAD and unit.body is Body.MECHA and (escorted or escaping):
            return each.zones
    return ()


def free_moves(turn):
    """The Zones where a Maneuver or a Boost could end."""
    drafts = (Order(MANEUVER), Order(BOOST))
    return {plan.unit.zone for draft in drafts for plan in turn.plans(draft)}


def terrain_damage(battle, unit, zone):
    """The Damage of going to a Zone, which a Suppressed unit pays for, and ending there."""
    there = standing_in(unit, zone)
    found = of_turn_end(battle, there) + (of_move(battle, there) if zone != unit.zone else [])
    return total_damage(each for each in found if isinstance(each, Harm))


def dawdles(turn, plan, dealt):
    zones = goal_zones(turn.battle, turn.unit)
    if not zones or dealt >= FEEBLE or not (plan.action.offensive or plan.order.action == DELAY):
        return False

    def gap(zone):
        return min(map(zone.distance, zones))

    return any(gap(zone) < gap(plan.unit.zone) for zone in free_moves(turn))


def terrain_blunders(turn, plan, kills):
    battle, unit, zone = turn.battle, turn.unit, plan.unit.zone
    if Terrain.EXTREME not in battle.zone_rules(zone):
        return
    damage = terrain_damage(battle, unit, zone)
    if not damage.most or all(terrain_damage(battle, unit, z).most for z in free_moves(turn)):
        return
    if stakes(battle, unit, damage).fatal >= max(GRAVE, kills):
        yield TERRAIN_RISK
    has_goal = any(each.zones for each in open_objectives(battle)) or unit.body is Body.CORE
    if not (plan.action.offensive or has_goal):
        yield IDLE_ON_TERRAIN


def attack_blunders(found, dealt, kills):
    battle, unit, harms = found.battle, found.unit, defaultdict(list)
    for attack, damage in chain.from_iterable(each.victims() for each in found.forecasts):
        harms[attack.target.id].append(Harm(attack.target.id, "", damage))
    for each in found.of_action:
        if isinstance(each, Harm) and each.when is When.ACTION:
            harms[each.unit].append(each)
        elif isinstance(each, Cost) and each.resource == THRESHOLD:
            harms[each.unit].append(Harm(each.unit, each.cause, certain(each.amount)))
    if stakes(battle, unit, total_damage(harms.pop(unit.id, ()))).fatal >= max(GRAVE, kills + 1e-9):
        yield RECOIL_RISK
    allies = [(battle[key], total_damage(each)) for key, each in harms.items()]
    allies = [(ally, damage) for ally, damage in allies if ally.fighting and ally.side is unit.side]
    if sum(stakes(battle, *each).fatal for each in allies) >= max(GRAVE, kills + 1e-9):
        yield ALLY_RISK
    elif sum(damage.mean for _, damage in allies) > dealt and kills < GRAVE:
        yield ALLY_HARM


def order_blunders(turn, order):
    """The blunders in an order, by what its seat knew. A declared attack cannot be withheld."""
    plan = turn.plan(order)
    found = Consequences(plan)
    at_foes = [each for each in found.forecasts if each.target.side is not turn.unit.side]
    dealt = sum(each.odds.damage.mean for each in at_foes)
    kills = sum(max(each.destroy, each.rout) for each in at_foes if each.target.fighting)
    if dawdles(turn, plan, dealt):
        yield DAWDLES
    if not turn.grant:
        yield from terrain_blunders(turn, plan, kills)
    if plan.action.rolls_accuracy and not turn.intent:
        yield from attack_blunders(found, dealt, kills)


def needs_a_win(battle, unit):
    """Whether the unit is armed, and its side gains nothing by letting the Rounds pass."""
    tasks = {each.task for each in battle.setup.objectives if not each.optional}
    if unit.side is Side.ENEMY:
        may_wait = battle.setup.time_limit
    else:
        may_wait = tasks & {Task.DEFEND, Task.DRAW_FIRE}
    is_armed = any(gear.weapon and gear.cost for gear in unit.sheet.gear)
    return unit.body is Body.MECHA and is_armed and not may_wait


def has_to_wait(turn, order, has_spent):
    """Whether the unit may not attack, or is doing all that it can to get a Weapon back."""
    if turn.refusal(turn.actions[ATTACK]):
        return True
    battle, unit = turn.battle, turn.unit
    own = (gear.weapon for gear in battle.kit(unit).weapons.values() if gear.cost)
    is_armed = any(weapon.energy <= battle.energy_source(unit).energy for weapon in own)
    return order.action == MICROMANAGE and not is_armed and not has_spent


class Waits:
    """Follows each unit's run of Turns that it spends on a Maneuver or a Micromanage."""

    def __init__(self):
        self.runs = defaultdict(list)  # For each Turn, whether it had to wait.
        self.most_energy = Counter()  # Since its last order.

    def see(self, battle):
        for unit in battle.present:
            self.most_energy[unit.id] = max(self.most_energy[unit.id], unit.energy)

    def kinds(self, turn, order):
        """Add an order to its unit's run, and name the run if it has just become long."""
        unit, run = turn.unit, self.runs[turn.unit.id]
        has_spent = unit.energy < self.most_energy.pop(unit.id, 0)
        waits = order.action in (MANEUVER, MICROMANAGE) and needs_a_win(turn.battle, unit)
        if not waits or (unit.intent and unit.intent.foiled):
            run.clear()
            return []
        run.append(has_to_wait(turn, order, has_spent))
        if len(run) != STALL:
            return []
        return [FORCED_WAIT if run.count(True) >= FORCED_TURNS else STALLS]


def answer_kinds(decision, battle, answer, last_stand):
    if isinstance(decision, Pick) and decision.topic not in ALWAYS_WEIGHED:
        if answer != decision.choices[0]:
            yield OWN_PICK
    elif isinstance(answer, Order):
        yield from {answer.action} & {HARPOONS, ISOLATION, SYNCHRO}
    elif isinstance(decision, Reaction | Turn):
        offered = decision.legal if isinstance(decision, Reaction) else decision.options
        if (option := next((each for each in offered if each.id == answer), None)) is None:
            return
        unit, moment = battle[option.unit.id], getattr(decision, "moment", None)
        yield from {option.name} & {EJECTS, MID_SCENE}
        blows = moment.outlook if moment else {}
        is_own_hit = blows and all(battle[key].side is not unit.side for key in blows)
        if is_own_hit and moment.timing is Timing.INCOMING and option.genre:
            yield ON_HIT
        if last_stand and option.purpose is Purpose.ESCAPE and unit.side is Side.SQUAD:
            doomed = unit.id in blows and blows[unit.id].least >= unit.left
            others = (each for each in offered if each.unit.id == unit.id and each.outlook)
            outlooks = (each.outlook() for each in others if each.purpose is not Purpose.ESCAPE)
            saved = any(unit.id not in each or each[unit.id].least < unit.left for each in outlooks)
            if unit.body is Body.MECHA and (saved or not doomed):
                yield FLEES_FINALE


def findings(played):
    """Each blunder or use in a battle, with the Round, the unit and its answer."""
    record, waits = played.record, Waits()
    for decision, battle, step in decisions(record):
        answer = step.answer
        waits.see(battle)
        kinds = list(answer_kinds(decision, battle, answer, played.last_stand))
        unit = battle[decision.decider(answer)]
        if isinstance(decision, Turn) and isinstance(answer, Order):
            kinds += order_blunders(decision.within(view(battle, unit.side)), answer)
            if not decision.grant:
                kinds += waits.kinds(decision, answer)
        kinds += [TRADES for each in step.events if isinstance(each, ev.InitiativeTraded)]
        for kind in kinds:
            yield kind, f"Round {battle.state.round}, {unit.name}: {answer} ({step.why})"
    yield from [(IN_DEBT, "")] * played.debts
    if (outcome := record.latest.outcome).winner is None:
        left = ", ".join(u.name for u in record.latest.units.values() if u.fighting)
        yield TIME_DRAW if outcome.ending is Ending.TIME else MUTUAL_DRAW, left


def study(played):
    title = f"{played.name} ({played.record.setup.name})"
    return [(kind, f"{title}: {words}") for kind, words in findings(played)]


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="?", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a folder for the battles' records")
    parser.add_argument("--list", help="list the cases of each kind whose name has these words")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    battles = study_all(study, args.battles, args.keep, args.jobs)
    print(f"Times  Battles, of {len(battles)}")
    for kind in (*BLUNDERS, *USES):
        cases = [[words for found, words in each if found == kind] for each in battles]
        print(f"{sum(map(len, cases)):5} {sum(map(bool, cases)):5}  {kind}")
        if args.list is not None and args.list in kind:
            print(*(f"        {words}\n" for each in cases for words in each), sep="", end="")
