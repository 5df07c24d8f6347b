"""The best orders that a Turn allows."""

from __future__ import annotations

from ggg_tui.gm.attacks import attack_ideas
from ggg_tui.gm.ideas import Idea
from ggg_tui.gm.other_actions import other_ideas
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.turn import Turn

SLACK = 0.05  # For each further idea that is wanted, it looks this much further down.


def ranked_ideas(turn: Turn, survey: Survey, wanted: int = 1) -> list[Idea]:
    attacks = attack_ideas(turn, survey, wanted)
    to_beat = attacks[0].score - SLACK * (wanted - 1) if attacks else None
    ideas = [*attacks, *other_ideas(turn, survey, to_beat)]
    ideas += (idea for behaviour in survey.behaviours for idea in behaviour.ideas(turn, survey))
    return sorted(ideas, key=lambda idea: -idea.score)[:wanted]


def best_idea(turn: Turn, survey: Survey) -> Idea | None:
    return next(iter(ranked_ideas(turn, survey)), None)
