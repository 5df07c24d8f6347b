"""The features of a position: the numbers whose weighted sum is the log-odds of a win.

Each of `GAINS` rises as things get better for the squad, and its weight is never negative. That is
why more Damage to the enemy cannot lower the chance. Each of `FACTS` is 0 or 1.
"""

from collections.abc import Mapping, Sequence
from math import exp, inf, log

from ggg_tui.gm.chance.fighters import Totals
from ggg_tui.gm.chance.goals import Goals, weakest
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Task

# Added to each total before its logarithm is taken: about what one weak unit has of it.
FLOORS = Totals(3, 3, 1, 1, 0.5, 8, 4, 8, 8, 4, 8, 10, 4, 6, 3, 2)
TASKED_RACE = 0.6  # Factor on the race when the squad can win without a rout.
TASKS: list[Task] = [task for task in Task if task is not Task.PROTECT]
_TASK_NAMES = [task.name.lower() for task in TASKS]
RACE = (*Totals._fields, "lanchester")
GOALS = ("leader", "ward", "deadline", "intrusion", "task", *(f"time_to_{n}" for n in _TASK_NAMES))
GAINS = (*RACE, *GOALS)
FACTS = ("always", "open_intents", "versus", "has_leader", "has_ward", *_TASK_NAMES)


def side_features(totals: Sequence[float]) -> list[float]:
    """One side's part of the `RACE` features. The enemy's is taken from the squad's."""
    found = [log(floor + total) for floor, total in zip(FLOORS, totals, strict=True)]
    # Fighting strength is toughness times fire. Its root makes a lead surer in a longer battle.
    found.append(exp((found[1] + found[2]) / 4))
    return found


def _lead(rounds: float, other_rounds: float) -> float:
    """Near 0 if something takes far longer than the other thing, and large if it is far sooner."""
    return log(1 + ((other_rounds + 0.5) / (rounds + 0.5)) ** 2)


def goal_features(
    goals: Goals, squad: Sequence[float], enemy: Sequence[float], damage: Mapping[str, int]
) -> list[float]:
    """The `GOALS` features. Each compares the Rounds until a win with those until a loss."""
    fire, enemy_fire = squad[2] + FLOORS.fire, enemy[2] + FLOORS.fire
    to_lose, to_win = squad[1] / enemy_fire, enemy[1] / fire
    leader = ward = deadline = intrusion = task = 0.0
    by_task = [0.0] * len(TASKS)
    if goals.leaders:
        to_leader = weakest(goals.leaders, damage) / fire
        leader, to_win = _lead(to_leader, to_lose), min(to_win, to_leader)
    if goals.task:
        to_finish = goals.rounds_to_finish(fire, damage)
        task = by_task[TASKS.index(goals.task)] = _lead(to_finish, to_lose)
        to_win = min(to_win, to_finish)
    if goals.wards:
        ward = -_lead(weakest(goals.wards, damage) / enemy_fire, to_win)
    if goals.deadline < inf:
        deadline = -_lead(goals.deadline, to_win)
    if goals.intrusion < inf:
        intrusion = -_lead(goals.intrusion, to_win)
    return [leader, ward, deadline, intrusion, task, *by_task]


def facts(battle: Battle, goals: Goals) -> list[bool]:
    setup = battle.setup
    found = [True, setup.open_intents, setup.versus, bool(goals.leaders), bool(goals.wards)]
    return found + [goals.task is task for task in TASKS]
