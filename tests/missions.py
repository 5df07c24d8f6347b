"""Objectives, arrivals and the like for a Skirmish.

Skirmish(mission=mission(task("reach", at="D2"), y={"cue": Cue(round=2)}), ...)
"""

from attrs import evolve

from ggg_tui.rules.grid import Zone
from ggg_tui.rules.setup import Objective, Task


def zones(labels):
    return tuple(map(Zone.parse, labels.split()))


def task(name, units="", at="", **keys):
    return Objective(Task(name), tuple(units.split()), zones(at), **keys)


def mission(*objectives, hazards=(), time_limit=0, **starters):
    """A function that amends a Setup. `starters` maps a unit's id to fields of its Starter."""

    def amend(setup):
        amended = tuple(evolve(each, **starters.get(each.id, {})) for each in setup.starters)
        return evolve(
            setup, starters=amended, objectives=objectives, hazards=hazards, time_limit=time_limit
        )

    return amend
