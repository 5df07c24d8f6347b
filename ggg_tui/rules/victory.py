"""When an Operation is over, and who has won it (p. 101)."""

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.objectives import may_escape
from ggg_tui.rules.setup import Setup, Side, Task
from ggg_tui.rules.state import Ending, Fate, Outcome, Unit

LAST_ROUND = 30


def outcome(battle: Battle) -> Outcome | None:
    if battle.setup.objectives and (result := _objectives_outcome(battle)):
        return result
    squad, enemy = _defeat(battle, Side.SQUAD), _defeat(battle, Side.ENEMY)
    if squad and enemy:
        return Outcome(None, enemy)
    if ending := squad or enemy:
        return Outcome(Side.ENEMY if squad else Side.SQUAD, ending)
    return None


def out_of_time(battle: Battle) -> Outcome | None:
    """The outcome if the Round that has just ended was the last one allowed."""
    if 0 < battle.setup.time_limit <= battle.state.round:
        return Outcome(Side.ENEMY, Ending.OUT_OF_TIME)
    return Outcome(None, Ending.TIME) if battle.state.round == LAST_ROUND else None


def last_round(setup: Setup) -> int:
    """The Round by whose end the battle is sure to be over, if its goals stay as they are."""
    tasks = (each for each in setup.objectives if each.must_be_met)
    ends = [LAST_ROUND if o.task is Task.DRAW_FIRE else o.rounds or LAST_ROUND for o in tasks]
    return min(max(ends, default=LAST_ROUND), setup.time_limit or LAST_ROUND)


def _objectives_outcome(battle: Battle) -> Outcome | None:
    state = battle.state
    main = {index: each for index, each in enumerate(battle.setup.objectives) if each.is_main}
    if any(index in state.failed for index in main):
        return Outcome(Side.ENEMY, Ending.OBJECTIVE_FAILED)
    to_meet = [index for index, each in main.items() if each.task is not Task.PROTECT]
    met = to_meet and all(index in state.met for index in to_meet)
    return Outcome(Side.SQUAD, Ending.OBJECTIVE_MET) if met else None


def break_tie(battle: Battle, result: Outcome) -> Outcome:
    if result.winner or not battle.setup.versus:
        return result
    standing = [unit for unit in battle.present if unit.fighting]
    lead = sum(unit.left if unit.side is Side.SQUAD else -unit.left for unit in standing)
    return Outcome(Side.SQUAD if lead > 0 else Side.ENEMY, Ending.ON_THRESHOLD) if lead else result


def _defeat(battle: Battle, side: Side) -> Ending | None:
    standing = False
    for unit in battle.state.units.values():
        if unit.side is not side or unit.owner:
            continue
        if unit.fate is None:
            standing = standing or (unit.fighting and not unit.allied)
        elif unit.fate is Fate.AWAITED:
            standing = standing or (not unit.allied and will_come(battle, unit))
        elif (ending := ending_if_lost(battle, unit)) is not None:
            return ending
    return None if standing else Ending.ROUT


def will_come(battle: Battle, unit: Unit) -> bool:
    """Whether an awaited unit keeps its side in the battle. Waves and called units do not."""
    starter = battle.setup.starter(unit.id)
    if starter is None or starter.cue.every or starter.cue.called:
        return False
    before = battle[starter.cue.after] if starter.cue.after else None
    if before is None:
        return starter.cue.round <= LAST_ROUND
    if before.fate is Fate.AWAITED:
        return will_come(battle, before)
    return before.fate is not Fate.RETREATED


def ending_if_lost(battle: Battle, unit: Unit) -> Ending | None:
    """The ending that this unit's loss causes. Objectives override it for the enemy's."""
    if not unit.leader and not battle.has(unit, Flag.BASE):
        return None
    setup, fled = battle.setup, unit.fate is Fate.RETREATED
    if setup.has_tasks and (unit.side is Side.ENEMY or (fled and may_escape(battle))):
        return None
    if not fled and any(starter.cue.after == unit.id for starter in setup.starters):
        return None
    if not unit.leader:
        return Ending.BASE_LOST
    return Ending.LEADER_FLED if fled else Ending.LEADER_FELL
