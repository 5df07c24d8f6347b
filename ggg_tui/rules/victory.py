"""When an Operation is over, and who has won it (p. 101)."""

from __future__ import annotations

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Flag
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Ending, Fate, Outcome

LAST_ROUND = 30


def outcome(battle: Battle) -> Outcome | None:
    squad, enemy = _defeat(battle, Side.SQUAD), _defeat(battle, Side.ENEMY)
    if squad and enemy:
        return Outcome(None, enemy)
    if ending := squad or enemy:
        return Outcome(Side.ENEMY if squad else Side.SQUAD, ending)
    return None


def break_tie(battle: Battle, result: Outcome) -> Outcome:
    if result.winner or not battle.setup.versus:
        return result
    standing = [unit for unit in battle.present if unit.fighting]
    lead = sum(unit.left if unit.side is Side.SQUAD else -unit.left for unit in standing)
    return Outcome(Side.SQUAD if lead > 0 else Side.ENEMY, Ending.ON_THRESHOLD) if lead else result


def _defeat(battle: Battle, side: Side) -> Ending | None:
    standing = False
    for unit in battle.state.units.values():
        if unit.side is not side:
            continue
        if unit.fate is None:
            standing = standing or unit.fighting
        elif unit.leader:
            return Ending.LEADER_FLED if unit.fate is Fate.RETREATED else Ending.LEADER_FELL
        elif not unit.owner and battle.has(unit, Flag.BASE):
            return Ending.BASE_LOST
    return None if standing else Ending.ROUT
