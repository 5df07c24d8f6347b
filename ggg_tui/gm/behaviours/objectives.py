"""Serving the squad's objectives, or spoiling them."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.gm.behaviours.base import Behaviour
from ggg_tui.gm.survey import Front, Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import DISENGAGE
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.objectives import may_escape, open_objectives, squad, wanted_area
from ggg_tui.rules.orders import ENGAGE, SUPPRESS
from ggg_tui.rules.setup import Objective, Side, Task
from ggg_tui.rules.state import Unit

KEY_TARGET = 2.0
PULL = {Task.ESCORT: 0.3, Task.ESCAPE: 0.25, Task.REACH: 0.15, Task.DEFEND: 0.05}  # For each Zone.
_WHY = {
    Task.ESCORT: "pressing on to safety",
    Task.ESCAPE: "the job is done: getting out",
    Task.REACH: "making for the objective",
    Task.DEFEND: "making for the line",
}


def _main(battle: Battle) -> list[Objective]:
    return [each for each in open_objectives(battle) if not each.optional]


def _away(zone: Zone, objective: Objective) -> int:
    return min(map(zone.distance, objective.zones))


class Dutiful(Behaviour):
    def _errands(self, survey: Survey) -> Iterator[Objective]:
        """The objectives whose Zones this unit should be making for."""
        battle, unit = survey.battle, survey.unit
        for each in (each for each in _main(battle) if each.zones):
            if unit.side is Side.ENEMY:
                bound = each.task is Task.DEFEND
            elif each.task is Task.REACH:
                runners = (own for own in squad(battle) if own.fighting)
                first = min(runners, key=lambda own: _away(own.zone, each), default=None)
                bound = first is not None and first.id == unit.id
            elif each.task is Task.ESCAPE:
                bound = may_escape(battle) and not unit.allied
            else:
                bound = each.task is Task.ESCORT and unit.id in each.units
            if bound:
                yield each

    def interest(self, survey: Survey, front: Front) -> float:
        foe, factor = front.foe, 1.0
        for each in _main(survey.battle):
            if foe.id in each.units:
                factor *= KEY_TARGET
            elif each.zones and self._is_running(survey, foe, each):
                factor *= 1 + 1.5 / (1 + _away(foe.zone, each))
        return factor

    def _is_running(self, survey: Survey, foe: Unit, objective: Objective) -> bool:
        if foe.side is Side.ENEMY:
            return objective.task is Task.DEFEND
        return objective.task is Task.REACH or (
            objective.task is Task.ESCAPE and may_escape(survey.battle)
        )

    def caution(self, survey: Survey) -> float:
        battle, unit = survey.battle, survey.unit
        if unit.side is Side.ENEMY:
            return 1.0
        guarded = any(unit.id in each.units for each in _main(battle))
        return 4.0 if guarded else 0.3 if battle.setup.time_limit else 1.0

    def ground(self, survey: Survey, zone: Zone) -> float:
        value = 0.0
        for each in self._errands(survey):
            value -= PULL[each.task] * _away(zone, each)
            if each.task is Task.ESCORT and survey.incoming(zone):  # It keeps behind its escort.
                guards = (_away(own.zone, each) for own in squad(survey.battle) if own.fighting)
                value -= (
                    2 * PULL[each.task] * max(0, min(guards, default=0) + 1 - _away(zone, each))
                )
        return value

    def stirs(self, survey: Survey) -> bool:
        return any(self._errands(survey))

    def urge(self, survey: Survey, plan: Plan) -> float:
        order = plan.order
        if order.action in (ENGAGE, DISENGAGE) and self.stirs(survey):
            return -0.5 if order.action == ENGAGE else 0.0
        if plan.action.rolls_accuracy and order.target and survey.unit.side is Side.SQUAD:
            target = plan.battle[order.target]
            # Only a Suppress is sure to leave the choice of Area to the attacker.
            if wanted_area(plan.battle, target) and order.action != SUPPRESS:
                return -1.0 if target.level > 2 else -0.1
        return 0.0

    def reason(self, survey: Survey, plan: Plan) -> str:
        for each in self._errands(survey):
            if _away(plan.unit.zone, each) < _away(survey.unit.zone, each):
                return _WHY[each.task]
        aimed = any(plan.order.target in each.units for each in _main(survey.battle))
        return f"{plan.order.target} is what the battle is about" * (
            aimed and plan.action.offensive
        )
