"""Promotes a battle's Grunts, so that a strong enemy is not a crowd. A House rule."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from attrs import evolve

from ggg_tui.data.reading import MAX_NAME
from ggg_tui.rules.sheet import Sheet

GRADES = ("Veteran", "Elite", "Champion", "Legend")
ACCURACY, PENETRATION, THRESHOLD = 1, 2, 3  # For each grade.
GRADE_THREAT = 0.4  # The share of its own threat that a Grunt gains with each grade.


class Grunt(NamedTuple):
    """One kind of Grunt in a battle."""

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


def count_for(budget: float, kinds: Sequence[Grunt]) -> float:
    """How many Grunts a budget pays for, when their kinds are taken in turn."""
    count, threats = 0, cycle(kind.threat for kind in kinds)
    while (threat := next(threats)) <= budget:
        count, budget = count + 1, budget - threat
    return count + budget / threat


def promoted(kinds: Sequence[Grunt], budget: float, most: int) -> list[Grunt]:
    """The kinds, each promoted in turn until the budget pays for no more than `most` Grunts."""
    graded = list(kinds[:most])
    for place in list(range(len(graded))) * len(GRADES):
        if count_for(budget, graded) <= most:
            break
        graded[place] = graded[place]._replace(grade=graded[place].grade + 1)
    return graded


def described(kinds: Sequence[Grunt]) -> Iterator[str]:
    """A sentence for each grade among these Grunts, with what it gives."""
    for grade in sorted({kind.grade for kind in kinds if kind.grade}):
        yield (
            f"Each {GRADES[grade - 1]} has +{ACCURACY * grade} Accuracy, "
            f"+{PENETRATION * grade} Penetration and +{THRESHOLD * grade} Threshold."
        )
