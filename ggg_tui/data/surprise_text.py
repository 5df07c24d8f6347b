"""Describes a battle's surprises in words, for the GM."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from ggg_tui.data.goals import counted_names, hazard_notes, objective_text, zones_text
from ggg_tui.rules.setup import Cause, Setup, Surprise, When


class Note(NamedTuple):
    """One surprise, as the GM reads it."""

    title: str
    cause: str  # Such as "In Round 3" or "When Power falls".
    effects: tuple[str, ...]  # A sentence each.
    has_fired: bool
    place: int  # In `Setup.surprises`.


def gm_notes(setup: Setup) -> list[Note]:
    """Every surprise of a setup, with those for a Round first. A player's view has none."""
    pending = dict(setup.pending)

    def round_of(numbered: tuple[int, Surprise]) -> float:
        cause = numbered[1].cause
        return cause.number if cause.when is When.ROUND else inf

    return [
        Note(
            each.title,
            cause_text(each.cause, setup),
            (*_effects(each, setup),),
            n not in pending,
            n,
        )
        for n, each in sorted(enumerate(setup.surprises), key=round_of)
    ]


def cause_text(cause: Cause, setup: Setup) -> str:
    names = [each.name for each in setup.everyone if each.id in cause.units]
    one = " or ".join(dict.fromkeys(names)) or "one of the squad"
    match cause.when:
        case When.ROUND:
            return f"In Round {cause.number}"
        case When.LEVEL:
            return f"When {one} reaches Level {cause.number}"
        case When.FALLS:
            each = counted_names(names, " and ")
            return f"When {each} have fallen" if names[1:] else f"When {one} falls"
        case When.FLEES:
            return f"When {one} flees"
        case When.REACH:
            return f"When {one} is in {zones_text(cause.zones)}"
        case When.MET:
            goals = _quoted(cause.objectives, setup)
            return f"When {' and '.join(goals)} {'are' if goals[1:] else 'is'} met"
        case When.ROUT:
            return "When the last enemy is gone"


def _quoted(numbers: tuple[int, ...], setup: Setup) -> list[str]:
    objectives = setup.all_objectives
    return [f'"{objective_text(objectives[number], setup)}"' for number in numbers]


def _effects(surprise: Surprise, setup: Setup) -> Iterator[str]:
    for line in surprise.lines:
        yield f'{line.speaker}: "{line.words}"' if line.speaker else line.words
    for change in surprise.terrain:
        yield f"{change.terrain} Terrain in {zones_text(change.zones)}."
    yield from hazard_notes(surprise.hazards)
    for each in surprise.starters:
        role = ("ally" if each.allied else "enemy") + (", leader" if each.leader else "")
        where = "in its place" if each.cue.after else f"at {each.zone}"
        yield f"{each.name} ({each.id}, {role}) arrives {where}."
    yield from (f"Drops {words}." for words in _quoted(surprise.drops, setup))
    for objective in surprise.objectives:
        words = objective_text(objective, setup, counts_from_now=True)
        yield f"New {'bonus' if objective.optional else 'goal'}: {words}."
    if surprise.goal and not any(each.must_be_met for each in surprise.objectives):
        yield f"New goal: {surprise.goal}."
