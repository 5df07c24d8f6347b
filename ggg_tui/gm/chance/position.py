"""`Position`: the chance to win as a battle stands, and as it would after some Damage."""

from collections.abc import Mapping

from ggg_tui.gm.chance.fighters import Parts, Sides
from ggg_tui.gm.chance.formula import Force, Formula, Weights, fitted_weights, weighed
from ggg_tui.gm.chance.goals import Goals
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Side
from ggg_tui.rules.victory import break_tie, outcome

RESULTS = {Side.SQUAD: 1.0, Side.ENEMY: 0.0, None: 0.5}  # The chance in a battle that is over.


def force(weights: Weights, parts: Parts) -> Force:
    toughness, fire, tempo, health = parts
    return (
        weighed(weights.toughness, toughness),
        weighed(weights.fire, fire),
        weighed(weights.tempo, tempo),
        health,
    )


class Position:
    """The squad's chance, from a seat's view. It keeps its answers as the battle moves on."""

    def __init__(self, view: Battle) -> None:
        result = view.state.outcome or outcome(view)
        self._is_over = result is not None
        if result:
            self.chance = RESULTS[break_tie(view, result).winner]
            return
        sides, self._weights = Sides(view), fitted_weights()
        self._fighters, self._goals = sides.fighters, Goals(view, sides)
        self._formula = Formula(self._weights, self._goals.terms)
        self._squad, self._enemy = [force(self._weights, parts) for parts in sides.totals()]
        self._before: dict[str, Force] = {}  # Each unit's own force, once `after` has needed it.
        self.chance = self._formula.chance(self._squad, self._enemy, self._goals.limits({}))

    def after(self, damage: Mapping[str, int]) -> float:
        """The chance if these units, by id, took this much Damage now. Less than 0 repairs."""
        if self._is_over:
            return self.chance
        squad, enemy, fallen = self._squad, self._enemy, []
        for key, amount in damage.items():
            if not amount or (fighter := self._fighters.get(key)) is None:
                continue
            if key not in self._before:
                self._before[key] = force(self._weights, fighter.parts(0))
            was, now = self._before[key], force(self._weights, fighter.parts(amount))
            if fighter.in_squad:
                squad = _changed(squad, was, now)
            else:
                enemy = _changed(enemy, was, now)
            if fighter.falls(amount):
                fallen.append(fighter)
        if fallen and (result := self._goals.result_without(fallen)) is not None:
            return result
        return self._formula.chance(squad, enemy, self._goals.limits(damage))


def _changed(total: Force, was: Force, now: Force) -> Force:
    return (
        total[0] + now[0] - was[0],
        total[1] + now[1] - was[1],
        total[2] + now[2] - was[2],
        total[3] + now[3] - was[3],
    )


def chance_to_win(view: Battle) -> float:
    """The squad's chance to win, where a draw is half a win. It is 1, 0 or 0.5 once it is over."""
    return Position(view).chance


def chance_for(side: Side, squad: float) -> float:
    """The squad's chance as this side's."""
    return squad if side is Side.SQUAD else 1 - squad


def change_for(side: Side, change: float) -> float:
    """A change in the squad's chance as one in this side's, or the other way round."""
    return change if side is Side.SQUAD else -change
