"""Promotes a battle's Grunts and its Boss, so that a strong enemy is not a crowd. A House rule."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from attrs import evolve

from ggg_tui.data.reading import MAX_NAME
from ggg_tui.rules.sheet import Sheet, Tier

GRADES = ("Veteran", "Elite", "Champion", "Legend")
ACCURACY, PENETRATION, THRESHOLD = 1, 2, 3  # For each grade.
GRADE_THREAT = 0.4  # The share of its own threat that a unit gains with each grade.
BOSS_SHARE = 0.55  # Of the budget. Its fall ends the battle, so more escorts alone would do little.


class Graded(NamedTuple):
    """A Boss or one kind of Grunt, with its grade."""

    plain: Sheet
    plain_threat: float
    grade: int = 0

    @property
    def threat(self) -> float:
        return self.plain_threat * (1 + GRADE_THREAT * self.grade)

    @property
    def call_sign(self) -> str:
        title = f" {GRADES[self.grade - 1]}" if self.grade else ""
        return self.plain.name[: MAX_NAME - len(title)] + title

    @property
    def gains(self) -> str:
        return (
            f"+{ACCURACY * self.grade} Accuracy, +{PENETRATION * self.grade} Penetration "
            f"and +{THRESHOLD * self.grade} Threshold"
        )

    @property
    def sheet(self) -> Sheet:
        if not self.grade:
            return self.plain
        own = self.plain.attributes
        raised = evolve(
            own,
            accuracy=own.accuracy + ACCURACY * self.grade,
            penetration=own.penetration + PENETRATION * self.grade,
            threshold=own.threshold + THRESHOLD * self.grade,
        )
        return evolve(self.plain, attributes=raised)


def count_for(budget: float, kinds: Sequence[Graded]) -> float:
    """How many Grunts a budget pays for, when their kinds are taken in turn."""
    count, threats = 0, cycle(kind.threat for kind in kinds)
    while (threat := next(threats)) <= budget:
        count, budget = count + 1, budget - threat
    return count + budget / threat


def promoted(kinds: Sequence[Graded], budget: float, most: int) -> list[Graded]:
    """The kinds, each promoted in turn until the budget pays for no more than `most` Grunts."""
    graded = list(kinds[:most])
    for place in list(range(len(graded))) * len(GRADES):
        if count_for(budget, graded) <= most:
            break
        graded[place] = graded[place]._replace(grade=graded[place].grade + 1)
    return graded


def promoted_boss(boss: Graded, budget: float) -> Graded:
    """The Boss at the grade that brings it nearest to its share of the budget."""
    grades = (boss._replace(grade=grade) for grade in range(len(GRADES) + 1))
    return min(grades, key=lambda each: abs(each.threat - BOSS_SHARE * budget))


def described(kinds: Sequence[Graded]) -> list[str]:
    """A sentence for a promoted Boss and for each grade of Grunt, with what it gains."""
    told = {}
    for kind in sorted(kinds, key=lambda each: each.grade):
        if kind.grade:
            is_boss = kind.plain.tier is Tier.BOSS
            who = kind.plain.name if is_boss else f"Each {GRADES[kind.grade - 1]}"
            told[who] = f"{who} has {kind.gains}."
    return list(told.values())
