"""Objectives beyond a plain rout (p. 108): when each is met, and when it has failed."""

from collections.abc import Callable

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import leave
from ggg_tui.rules.events import ObjectiveSettled
from ggg_tui.rules.setup import Objective, Side, Task
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import BEATEN, SPARED, Body, Fate, Phase, Unit

Verdict = bool | None  # None while it is still open.


def squad(battle: Battle) -> list[Unit]:
    """The players' own mecha, wherever they are now."""
    own = (s for s in battle.setup.starters if s.side is Side.SQUAD and not s.allied)
    return [battle[starter.id] for starter in own]


def open_objectives(battle: Battle) -> list[Objective]:
    settled = (*battle.state.met, *battle.state.failed)
    numbered = enumerate(battle.setup.objectives)
    return [each for index, each in numbered if index not in settled and not each.dropped]


def wanted_area(battle: Battle, unit: Unit) -> Area | None:
    """The Area of this unit that the squad has come to Maim."""
    if not battle.setup.objectives:
        return None
    return next((o.area for o in open_objectives(battle) if o.area and unit.id in o.units), None)


def may_escape(battle: Battle) -> bool:
    return battle.state.gone_early is not None


def _gone(battle: Battle) -> int:
    return sum(unit.fate is Fate.RETREATED for unit in squad(battle))


def has_escaped(battle: Battle) -> bool:
    """Whether one of the squad has left since the way out opened."""
    return battle.state.gone_early is not None and _gone(battle) > battle.state.gone_early


def rounds_over(battle: Battle) -> int:
    state = battle.state
    return state.round if state.phase in (Phase.ROUND, Phase.OVER) else state.round - 1


def _is_lost(unit: Unit) -> bool:
    return unit.fate in BEATEN or unit.body is Body.UNMANNED


def _destroy(battle: Battle, objective: Objective) -> Verdict:
    fates = [battle[key].fate for key in objective.units]
    if Fate.RETREATED in fates:
        return False
    return all(fate in BEATEN for fate in fates) or None


def _defend(battle: Battle, objective: Objective) -> Verdict:
    intruders = (u for u in battle.present if u.side is Side.ENEMY and u.fighting)
    round_ended = battle.state.phase is Phase.ROUND
    overrun = round_ended and any(unit.zone in objective.zones for unit in intruders)
    if overrun or any(_is_lost(battle[key]) for key in objective.units):
        return False
    return rounds_over(battle) >= objective.rounds or None


def _escort(battle: Battle, objective: Objective) -> Verdict:
    escorted = [battle[key] for key in objective.units]
    if any(unit.fate not in (None, Fate.AWAITED) for unit in escorted):
        return False
    return all(unit.zone in objective.zones for unit in escorted) or None


def _reach(battle: Battle, objective: Objective) -> Verdict:
    return any(unit.fighting and unit.zone in objective.zones for unit in squad(battle)) or None


def _maim(battle: Battle, objective: Objective) -> Verdict:
    """Met by Maiming the Area or by sparing the unit. A destroyed unit does not count."""
    targets = [battle[key] for key in objective.units]
    whole = [unit for unit in targets if unit.fate not in (Fate.DESTROYED, Fate.RETREATED)]
    taken = (objective.area in unit.maimed or unit.fate in SPARED for unit in whole)
    return any(taken) or (None if any(unit.fate is not Fate.ROUTED for unit in whole) else False)


def _draw_fire(battle: Battle, objective: Objective) -> Verdict:
    noticed = battle.state.dealt >= objective.damage
    return (noticed and rounds_over(battle) >= objective.rounds) or None


def _escape(battle: Battle, objective: Objective) -> Verdict:
    state = battle.state
    if any(not o.optional and o.task not in _TO_THE_END for o in open_objectives(battle)):
        return None
    if state.gone_early is None:
        state.gone_early = _gone(battle)
    for unit in squad(battle):
        if unit.fighting and unit.zone in objective.zones and not unit.duel:
            leave(battle, unit, Fate.RETREATED)
    return None if any(unit.fighting for unit in squad(battle)) else has_escaped(battle)


def protected(battle: Battle, objective: Objective) -> list[Unit]:
    """The units that a Protect objective covers: the whole squad, if it names none."""
    return [battle[key] for key in objective.units] or squad(battle)


def _protect(battle: Battle, objective: Objective) -> Verdict:
    return False if any(map(_is_lost, protected(battle, objective))) else None


_TO_THE_END = (Task.ESCAPE, Task.PROTECT)
LASTING = (Task.DEFEND, Task.DRAW_FIRE)  # Their Rounds are no deadline.
_JUDGES: dict[Task, Callable[[Battle, Objective], Verdict]] = {
    Task.DESTROY: _destroy,
    Task.DEFEND: _defend,
    Task.ESCORT: _escort,
    Task.REACH: _reach,
    Task.MAIM: _maim,
    Task.DRAW_FIRE: _draw_fire,
    Task.ESCAPE: _escape,
    Task.PROTECT: _protect,
}


def update_objectives(battle: Battle, *, escapes: bool = True) -> None:
    """Record the objectives that have just been met or have failed. An escape is judged last."""
    state, objectives = battle.state, battle.setup.objectives
    ranked = sorted(enumerate(objectives), key=lambda pair: pair[1].task is Task.ESCAPE)
    for index, objective in ranked:
        if index in state.met or index in state.failed or objective.dropped:
            continue
        if objective.task is Task.ESCAPE and not escapes:
            return
        verdict = _JUDGES[objective.task](battle, objective)
        deadline = 0 if objective.task in LASTING else objective.rounds
        if verdict is None and 0 < deadline <= rounds_over(battle):
            verdict = False
        if verdict is not None:
            _settle(battle, index, met=verdict)


def close_objectives(battle: Battle, *, won: bool) -> None:
    """At a victory, count as met the main objectives and those that only had to last."""
    for index, objective in enumerate(battle.setup.objectives):
        lasted = objective.task in (Task.PROTECT, Task.DEFEND) or not objective.optional
        settled = objective.dropped or index in (*battle.state.met, *battle.state.failed)
        if won and lasted and not settled:
            _settle(battle, index, met=True)


def _settle(battle: Battle, index: int, *, met: bool) -> None:
    if met:
        battle.state.met += (index,)
    else:
        battle.state.failed += (index,)
    battle.emit(ObjectiveSettled(index, met))
