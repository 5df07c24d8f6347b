"""Turns an operation's hidden units, hidden hazards and triggers into a setup's surprises."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from ggg_tui.common.names import fold
from ggg_tui.rules.setup import (
    Cause,
    Hazard,
    Objective,
    Side,
    Speech,
    Starter,
    Surprise,
    Task,
    When,
)

if TYPE_CHECKING:
    from ggg_tui.data.operation import Trigger

ENEMY_TASKS = (Task.DESTROY, Task.MAIM)  # These name enemies, and the other tasks name allies.
SQUAD = "squad"  # As a speaker: whichever of the squad is there to say it.


def with_ids(objective: Objective, starters: Sequence[Starter]) -> Objective:
    """The objective with the ids of these starters in place of their names."""
    theirs = objective.task in ENEMY_TASKS
    side = (each for each in starters if (each.side is Side.ENEMY if theirs else each.allied))
    return evolve(objective, units=tuple(s.id for s in side if s.name in objective.units))


def of_hidden_units(starters: Sequence[Starter]) -> Iterator[Surprise]:
    """A surprise for each Round that hidden units come in, and for each unit that some follow."""
    groups: dict[Cause, list[Starter]] = defaultdict(list)
    for each in starters:
        after, round = each.cue.after, each.cue.round
        cause = Cause(When.FALLS, units=(after,)) if after else Cause(When.ROUND, round)
        groups[cause].append(evolve(each, cue=evolve(each.cue, round=0)))
    for cause, group in groups.items():
        leaders = [each.name for each in group if each.leader and each.side is Side.ENEMY]
        yield Surprise(
            cause, starters=tuple(group), goal=f"Defeat {leaders[-1]}" if leaders else ""
        )


def of_hidden_hazards(hazards: Sequence[Hazard]) -> Iterator[Surprise]:
    for round in sorted({each.round for each in hazards}):
        coming = (evolve(each, hidden=False) for each in hazards if each.round == round)
        yield Surprise(Cause(When.ROUND, round), hazards=tuple(coming))


class TriggerNames:
    """Finds the units that the names in an operation's triggers stand for."""

    def __init__(
        self,
        known: Sequence[Starter],
        hidden: Sequence[Starter],
        brought: Sequence[Starter],
        suggested: Sequence[str],
    ) -> None:
        """`brought` are all the triggers' units. `suggested` names the file's own squad."""
        self._squad = [each for each in known if each.side is Side.SQUAD and not each.allied]
        self._known, self._hidden = known, hidden
        self._others = [s for s in (*known, *hidden, *brought) if s.side is Side.ENEMY or s.allied]
        self._of_the_squad = {SQUAD, *map(fold, suggested)}

    def surprise(self, trigger: Trigger, own: Sequence[Starter]) -> Surprise:
        """`own` are the trigger's units."""
        others = [each for each in self._others if all(each is not s for s in own)]
        units = (key for name in trigger.cause.units for key in self._named(name, others))
        return Surprise(
            evolve(trigger.cause, units=tuple(units)),
            trigger.name,
            tuple(self._line(line, own) for line in trigger.lines),
            tuple(own),
            trigger.terrain,
            objectives=tuple(self._objective(o, trigger.cause, own) for o in trigger.objectives),
            drops=trigger.drops,
            goal=trigger.goal,
        )

    def _named(self, name: str, others: Sequence[Starter]) -> list[str]:
        """The ids of the allies and enemies with this name, or else of the squad's units."""
        placed, own = (
            [s.id for s in u if fold(s.name) == fold(name)] for u in (others, self._squad)
        )
        return placed or own

    def _line(self, line: Speech, own: Sequence[Starter]) -> Speech:
        units = self._named(line.speaker, (*own, *self._others)) if line.speaker else []
        if not units and fold(line.speaker) in self._of_the_squad:
            units = [each.id for each in self._squad]
        return evolve(line, units=tuple(dict.fromkeys(units)))

    def _objective(self, objective: Objective, cause: Cause, own: Sequence[Starter]) -> Objective:
        """A name stands for the units that are sure to be known by then, if there are any."""
        round = cause.number if cause.when is When.ROUND else 0
        sure = [*self._known, *own, *(s for s in self._hidden if 0 < s.cue.round <= round)]
        units: list[str] = []
        for name in dict.fromkeys(objective.units):
            alone = evolve(objective, units=(name,))
            units += with_ids(alone, sure).units or with_ids(alone, self._others).units
        return evolve(objective, units=tuple(units))
