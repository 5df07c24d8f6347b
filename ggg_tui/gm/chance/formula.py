"""The formula for the chance to win, and its fitted weights.

No weight is negative, so whatever weakens the enemy raises the chance. The formula is arithmetic
with no branches, so that `tools.fit_chance` can run it on arrays.
"""

from collections.abc import Sequence
from math import prod
from operator import mul
from pathlib import Path
from typing import NamedTuple

from ggg_tui.common.caches import process_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.data.content import Content
from ggg_tui.data.paths import BASE_PACK
from ggg_tui.data.reading import FileError
from ggg_tui.data.schema import read_checked
from ggg_tui.rules.setup import Task

WEIGHTS_FILE = "chance.toml"
TASKS: list[Task] = [task for task in Task if task is not Task.PROTECT]
NEVER = 1e9  # The Rounds, or the toughness, of a goal that the battle does not have.
ESCAPED_ODDS = 200  # The odds of a win once one of the squad is safely out.
# The names of the weights, by table. Those of the first three are the parts of a `Fighter`.
NAMES = {
    "toughness": ("threshold", "defenses", "boss", "healing", "genre", "defense_energy", "boosts"),
    "fire": (
        "damage",
        "free_damage",
        "area_damage",
        "declared_damage",
        "declared_area_damage",
        "unit",
        "boss",
        "genre",
        "energy",
        "unseen",
    ),
    "tempo": ("in_range", "initiative", "near_range"),
    "edge": ("against_gm", "open_intents"),  # Neither side has an edge in a versus battle.
    "task": tuple(task.name.lower() for task in TASKS),
    "odds": ("leader", "vital", "deadline", "intrusion"),
    "power": ("toughness", "fire", "health", "leader", "task", "vital", "deadline", "intrusion"),
}


class Weights(NamedTuple):
    toughness: Sequence[float]
    fire: Sequence[float]
    tempo: Sequence[float]
    edge: Sequence[float]  # Factors on the odds of a win.
    task: Sequence[float]  # The odds of doing each task, if it takes as long as a defeat would.
    odds: Sequence[float]  # The same for the other goals.
    power: Sequence[float]  # How steeply the odds rise with each ratio.


@process_cache(2)
def fitted_weights(folder: Path = BASE_PACK) -> Weights:
    path = folder / WEIGHTS_FILE
    values = read_checked(path, {key: dict.fromkeys(names, float) for key, names in NAMES.items()})
    for key, table in values.items():
        if wrong := [name for name, weight in table.items() if not 0 <= weight < NEVER]:
            raise FileError(path, *(f"{key}.{name}: must be 0 or more" for name in wrong))
    return Weights(*([values[key][name] for name in names] for key, names in NAMES.items()))


def check_weights(content: Content) -> None:
    fitted_weights(content.base)


class Limits(NamedTuple):
    """What stands between the battle and each of its endings, apart from a rout."""

    leader: float = NEVER  # The toughness of the weakest enemy whose loss would win it.
    vital: float = NEVER  # The same for a unit of the squad's whose loss would lose it.
    work: float = 0  # The toughness that the objectives need taken off the enemy.
    wait: float = NEVER  # The Rounds that they take in any case. So are the rest.
    escape: float = 0
    deadline: float = NEVER
    intrusion: float = NEVER  # Until an enemy can stand in a Zone that is defended.


class Terms(NamedTuple):
    """What no Damage changes."""

    edges: Sequence[float]  # 1 for each of the "edge" names that holds, and 0 for the rest.
    tasks: Sequence[float]  # The same for the task in hand.
    escaped: float
    decisive: float  # The chance that there is time for anyone to win.


# A side's toughness, fire and tempo, and the share of its Threshold that it has left.
Force = tuple[float, float, float, float]


def weighed(weights: Sequence[float], parts: Sequence[float]) -> float:
    return float_sum(map(mul, weights, parts))


class Formula:
    """The chance under some terms, for any two forces.

    The odds of each way to win are added, and then those of each way to lose. Each is a power of
    the ratio between two times, such as that to reach a Zone and that to be routed.
    """

    def __init__(self, weights: Weights, terms: Terms) -> None:
        self._weights, self._decisive = weights, terms.decisive
        self._edge: float = prod(map(pow, weights.edge, terms.edges))
        self._task, self._escaped = weighed(weights.task, terms.tasks), terms.escaped

    def chance(self, squad: Force, enemy: Force, limits: Limits) -> float:
        toughness, fire, tempo, health = squad
        enemy_toughness, enemy_fire, enemy_tempo, enemy_health = enemy
        leader, vital, work, wait, escape, deadline, intrusion = limits
        leader_odds, vital_odds, deadline_odds, intrusion_odds = self._weights.odds
        (
            by_toughness,
            by_fire,
            by_health,
            by_leader,
            by_task,
            by_vital,
            by_deadline,
            by_intrusion,
        ) = self._weights.power
        # The small constants keep each ratio finite, and away from its extremes.
        toughness, enemy_toughness = toughness + 3, enemy_toughness + 3
        fire, enemy_fire = fire + 1, enemy_fire + 1
        to_lose, to_rout = toughness / enemy_fire + 0.5, enemy_toughness / fire + 0.5
        to_leader = leader / fire + 0.5
        to_finish = ((work / fire) ** 2 + wait**2) ** 0.5 + escape + 0.5
        to_win = (to_rout**-2 + to_leader**-2 + to_finish**-2) ** -0.5

        win = (toughness / enemy_toughness) ** by_toughness * (fire / enemy_fire) ** by_fire
        win += leader_odds * (to_lose / to_leader) ** by_leader
        win += self._task * (to_lose / to_finish) ** by_task
        # The battle so far is evidence too, of whatever the ratings have missed.
        win *= ((health + 0.5) / (enemy_health + 0.5)) ** by_health
        win *= (1 + tempo / (enemy_toughness + 10)) / (1 + enemy_tempo / (toughness + 10))

        loss = 1 / (self._edge * win + ESCAPED_ODDS * self._escaped)
        loss += vital_odds * (to_win / (vital / enemy_fire + 0.5)) ** by_vital
        loss += deadline_odds * (to_win / (deadline + 0.5)) ** by_deadline
        loss += intrusion_odds * (to_win / (intrusion + 0.5)) ** by_intrusion
        chance: float = 0.5 + (1 / (1 + loss) - 0.5) * self._decisive
        return chance
