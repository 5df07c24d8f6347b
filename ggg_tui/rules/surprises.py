"""Surprises: when each is due, and what it does to a battle. They are a house rule."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.rules.arrivals import arrive_out_of_turn, change_terrain, update_hazards
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import GoalsChanged, Spoke, SurpriseCame
from ggg_tui.rules.objectives import squad, update_objectives
from ggg_tui.rules.setup import Cause, Firing, Setup, Side, Speech, Surprise, Task, When
from ggg_tui.rules.state import BEATEN, Ending, Fate, Outcome, Unit, current_setup
from ggg_tui.rules.victory import last_round, outcome

_ROUT = Outcome(Side.SQUAD, Ending.ROUT)


def fire_for_the_round(battle: Battle) -> None:
    """Fire the surprises that are set for the Round that is beginning."""
    round = battle.state.round
    for place, surprise in _ready(battle):
        if surprise.cause.when is When.ROUND and surprise.cause.number <= round:
            _fire(battle, Firing(place, round - 1))


def fire_those_due(battle: Battle) -> None:
    """Fire every surprise that is due, and those that they set off, before victory is judged."""
    while len(battle.state.fired) < len(battle.setup.surprises):
        if battle.setup.objectives:  # Nobody leaves yet, since a surprise may give more to do.
            update_objectives(battle, escapes=False)
        place = _next_due(battle)
        if place is None or not any(unit.fighting for unit in squad(battle)):
            return
        fire_now(battle, place)


def why_not_now(battle: Battle, place: int) -> str | None:
    """Why a GM cannot fire a surprise by hand."""
    if (surprise := dict(battle.setup.pending).get(place)) is None:
        return "no such surprise is left"
    if surprise.hazards:
        return "a hazard keeps to its own Round"
    if not battle.state.round:
        return "the first Round has not begun"
    if any(each.cue.after not in ("", *battle.state.units) for each in surprise.starters):
        return "its earlier stage is still hidden"
    return None if place in dict(_ready(battle)) else "its goal names a unit that is still hidden"


def fire_now(battle: Battle, place: int) -> None:
    _fire(battle, Firing(place, battle.state.round))


def _ready(battle: Battle) -> Iterator[tuple[int, Surprise]]:
    """The surprises yet to fire, less any whose objectives name a unit that is still hidden."""
    state = battle.state
    for place, surprise in battle.setup.pending:
        unknown = {key for o in surprise.objectives for key in o.units if key not in state.units}
        if not unknown or unknown <= {each.id for each in surprise.starters}:
            yield place, surprise


def _next_due(battle: Battle) -> int | None:
    ready = list(_ready(battle))
    for place, surprise in ready:
        if _has_happened(battle, surprise.cause):
            return place
    waves = [each.cause.number for _, each in ready if is_a_wave(each)]
    routs = [place for place, each in ready if each.cause.when is When.ROUT]
    if not (waves or routs) or outcome(battle) != _ROUT:
        return None
    # The next wave comes early, so that nobody waits on an empty field for what they cannot know.
    # What was set for an earlier Round goes before it, to keep the story in order.
    if waves and min(waves) <= last_round(battle.setup):
        timed = [(s.cause.number, n) for n, s in ready if may_come_early(s)]
        return min(timed)[1]
    return next(iter(routs), None)


def may_come_early(surprise: Surprise) -> bool:
    """Whether a rout can bring the surprise forward, along with a wave."""
    return surprise.cause.when is When.ROUND and not surprise.hazards


def is_a_wave(surprise: Surprise) -> bool:
    """Whether the surprise is set for a Round, and brings an enemy that has to be beaten."""
    foes = (each for each in surprise.starters if each.side is Side.ENEMY and not each.cue.every)
    return may_come_early(surprise) and any(foes)


def _has_happened(battle: Battle, cause: Cause) -> bool:
    state, setup = battle.state, battle.setup
    if cause.when is When.ROUND:
        return cause.number <= state.round
    if cause.when is When.MET:
        numbered = enumerate(setup.objective_numbers)
        named = [place for place, number in numbered if number in cause.objectives]
        counted = [n for n in named if n in state.met or not setup.objectives[n].dropped]
        return bool(counted) and all(place in state.met for place in counted)
    units = [state.units[key] for key in cause.units if key in state.units]
    if cause.when is When.FALLS and cause.units:
        return bool(units) and all(unit.fate in BEATEN for unit in units)
    return any(_has_done(battle, unit, cause) for unit in (units if cause.units else squad(battle)))


def _has_done(battle: Battle, unit: Unit, cause: Cause) -> bool:
    match cause.when:
        case When.FALLS:
            return unit.fate in BEATEN
        case When.FLEES:
            return unit.fate is Fate.RETREATED
        case When.REACH:
            return unit.fighting and unit.zone in cause.zones
        case When.LEVEL:  # A blow that goes through the Level and ends the battle skips it.
            return unit.level >= cause.number and (unit.fate is None or outcome(battle) is None)
    return False


def _fire(battle: Battle, firing: Firing) -> None:
    state, before = battle.state, battle.setup
    surprise = before.surprises[firing.place]
    for side in {each.side for each in surprise.starters if each.leader}:
        _replace_lost_leaders(battle, side)
    for starter in surprise.starters:
        state.units[starter.id] = evolve(Unit.fresh(starter), fate=Fate.AWAITED)
    state.fired += (firing,)
    battle.setup = current_setup(before, state)
    battle.emit(SurpriseCame(firing, surprise.title))
    for line in surprise.lines:
        battle.emit(Spoke(_speaker(battle, line), line.speaker, line.words))
    for change in surprise.terrain:
        change_terrain(battle, change.zones, change.terrain)
    if surprise.hazards:
        update_hazards(battle)
    for starter in surprise.starters:
        stage = starter.cue.after
        arrive_out_of_turn(battle, starter, battle[stage].zone if stage else starter.zone)
    _change_goals(battle, before)


def _replace_lost_leaders(battle: Battle, side: Side) -> None:
    """A new leader takes over from those of its side that have fallen or fled."""
    for unit in battle.state.units.values():
        if unit.side is side and unit.fate not in (None, Fate.AWAITED):
            unit.leader = False


def _speaker(battle: Battle, line: Speech) -> str:
    """The id of the unit that speaks: one that is in the battle, if there is a choice."""
    known = [battle[key] for key in line.units if key in battle.state.units]
    return min(known, key=lambda unit: unit.fate is not None).id if known else ""


def _change_goals(battle: Battle, before: Setup) -> None:
    state, setup = battle.state, battle.setup
    added = tuple(range(len(before.objectives), len(setup.objectives)))
    changed = (n for n, each in enumerate(before.objectives) if each != setup.objectives[n])
    dropped = tuple(place for place in changed if place not in state.met)
    closed = any(setup.objectives[place].task is Task.ESCAPE for place in dropped)
    if closed or any(setup.objectives[place].must_be_met for place in added):
        state.gone_early = None  # The way out is shut until the new work is done.
    was, now = ("" if each.has_tasks else each.goal for each in (before, setup))
    if added or dropped or was != now:
        battle.emit(GoalsChanged(added, dropped, *((was, now) if was != now else ())))
