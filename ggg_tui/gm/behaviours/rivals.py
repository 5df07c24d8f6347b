"""Rivals fight like players, with a grudge, and mean to live to fight again."""

from __future__ import annotations

from ggg_tui.gm.behaviours.temperament import Runner
from ggg_tui.gm.survey import Front, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.orders import ENGAGE
from ggg_tui.rules.state import Unit

GRUDGE = 1.25
FLEES_AT = 12  # The percentage of its Threshold, where its file gives none.
DUEL_APPETITE = 0.5


def nemesis(battle: Battle, rival: Unit) -> Unit | None:
    foes = (foe for foe in battle.enemies(rival) if foe.fighting)
    return max(foes, key=lambda foe: rival.sheet.nemesis_rank(foe.name, foe.sheet), default=None)


class Rival(Runner):
    def flees_at(self, unit: Unit) -> int:
        return FLEES_AT if unit.sheet.temperament.flee is None else 0

    def interest(self, survey: Survey, front: Front) -> float:
        return GRUDGE if front.foe is nemesis(survey.battle, survey.unit) else 1.0

    def wish_to_duel(self, survey: Survey, front: Front) -> float:
        """It seeks the Duels that its build wins, and shuns the rest."""
        return DUEL_APPETITE * survey.duel_edge(front.foe)

    def reason(self, survey: Survey, plan: Plan) -> str:
        foe = nemesis(survey.battle, survey.unit)
        if foe and plan.action.offensive and plan.order.target == foe.id:
            verb = "calling out" if plan.order.action == ENGAGE else "hunting"
            return f"{verb} its nemesis, {foe.id}"
        return super().reason(survey, plan)
