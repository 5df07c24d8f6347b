"""`Position`: the chance to win as a battle stands, and as it would after some Damage."""

from collections.abc import Mapping, Sequence
from itertools import compress
from math import exp
from operator import mul
from pathlib import Path
from typing import NamedTuple

from ggg_tui.common.caches import process_cache
from ggg_tui.data.content import Content
from ggg_tui.data.paths import BASE_PACK
from ggg_tui.data.schema import read_checked
from ggg_tui.gm.chance import features
from ggg_tui.gm.chance.features import FACTS, GAINS, GOALS, RACE, goal_features, side_features
from ggg_tui.gm.chance.fighters import Totals, fighters_of
from ggg_tui.gm.chance.goals import Goals
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Side
from ggg_tui.rules.victory import outcome

WEIGHTS_FILE = "chance.toml"
RESULTS = {Side.SQUAD: 1.0, Side.ENEMY: 0.0, None: 0.5}  # The chance, once there is a winner.


class Weights(NamedTuple):
    race: list[float]
    goals: list[float]
    facts: list[float]


@process_cache(1)
def _weights(folder: Path = BASE_PACK) -> Weights:
    values = read_checked(folder / WEIGHTS_FILE, dict.fromkeys((*GAINS, *FACTS), float))
    return Weights(*([values[name] for name in names] for names in (RACE, GOALS, FACTS)))


def check_weights(content: Content) -> None:
    _weights(content.base)


class Race:
    """The two sides of an unfinished battle, and their goals."""

    def __init__(self, view: Battle) -> None:
        self.fighters = fighters_of(view)
        self.goals = Goals(view, self.fighters)
        self.facts = features.facts(view, self.goals)
        self.scale = features.TASKED_RACE if self.goals.task else 1.0
        self.parts = {key: fighter.totals() for key, fighter in self.fighters.items()}
        self.squad, self.enemy = map(self._totals, Side)

    def _totals(self, side: Side) -> Sequence[float]:
        parts = [self.parts[key] for key, each in self.fighters.items() if each.unit.side is side]
        return list(map(sum, zip(Totals(), *parts, strict=True)))

    def features(self) -> list[float]:
        """The values of `GAINS` and then of `FACTS`, which the weights are fitted to."""
        sides = zip(side_features(self.squad), side_features(self.enemy), strict=True)
        race = [self.scale * (ours - theirs) for ours, theirs in sides]
        return [*race, *goal_features(self.goals, self.squad, self.enemy, {}), *self.facts]


class Position:
    """The squad's chance, from a seat's view. It keeps its answers as the battle moves on."""

    def __init__(self, view: Battle) -> None:
        self._race: Race | None = None
        if result := view.state.outcome or outcome(view):
            self.chance = RESULTS[result.winner]
            return
        self._race, self._weights = Race(view), _weights()
        self._base = sum(compress(self._weights.facts, self._race.facts))
        self._sides = {key: each.unit.side for key, each in self._race.fighters.items()}
        self.chance = self._chance(self._race.squad, self._race.enemy, {})

    def _chance(
        self, squad: Sequence[float], enemy: Sequence[float], damage: Mapping[str, int]
    ) -> float:
        race, weights = self._race, self._weights
        assert race
        lead = sum(map(mul, weights.race, side_features(squad)))
        lead -= sum(map(mul, weights.race, side_features(enemy)))
        goals = sum(map(mul, weights.goals, goal_features(race.goals, squad, enemy, damage)))
        return 1 / (1 + exp(-self._base - race.scale * lead - goals))

    def after(self, damage: Mapping[str, int]) -> float:
        """The chance if these units, by id, took this much Damage now."""
        if (race := self._race) is None:
            return self.chance
        fallen = {k for k, n in damage.items() if k in race.fighters and race.fighters[k].falls(n)}
        if fallen and (result := race.goals.result_without(fallen)) is not None:
            return result
        totals = {Side.SQUAD: race.squad, Side.ENEMY: race.enemy}
        for key, amount in damage.items():
            if amount and key in race.fighters:
                side = self._sides[key]
                changes = zip(
                    totals[side], race.parts[key], race.fighters[key].totals(amount), strict=True
                )
                totals[side] = [total - was + now for total, was, now in changes]
        return self._chance(totals[Side.SQUAD], totals[Side.ENEMY], damage)


def chance_to_win(view: Battle) -> float:
    """The squad's chance to win, where a draw is half a win. It is 1, 0 or 0.5 once it is over."""
    return Position(view).chance
