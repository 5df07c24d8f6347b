"""Whether both sides of a battle can act and do harm, and the squad has time for its goals."""

from functools import reduce

from ggg_tui.abilities.hindering import Hindering
from ggg_tui.data.content import Content
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import profile_of
from ggg_tui.play.deadlines import late_goals
from ggg_tui.play.idle_triggers import idle_triggers
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import stops_attacks
from ggg_tui.rules.setup import Firing, Setup, Side, Task
from ggg_tui.rules.state import State, Unit

HIGH_TENSION = 8  # The Tension by which a side must be doing real Damage.
REAL_DAMAGE = 2
_TRAVEL_TASKS = (Task.REACH, Task.ESCAPE)


def warnings_for(content: Content, setup: Setup) -> list[str]:
    """The warnings for an operation's author: unfair sides, late goals and idle triggers."""
    whole = reduce(Setup.after, (Firing(place, 0) for place, _ in setup.pending), setup)
    unfair = why_unfair(content, whole)
    return [
        *([unfair] if unfair else []),
        *late_goals(content, setup),
        *idle_triggers(content, setup),
    ]


def why_unfair(content: Content, setup: Setup) -> str | None:
    """Why one side could never win, or None if both could."""
    battle = Battle(setup, content.rulebook, State.opening(setup))
    sides = {side: [u for u in battle.state.units.values() if u.side is side] for side in Side}
    squad = [unit for unit in sides[Side.SQUAD] if not unit.allied]
    for side, units in (Side.SQUAD, squad), (Side.ENEMY, sides[Side.ENEMY]):
        foes = sides[side.other]
        for foe in foes:
            if not any(_can_harm(battle, unit, foe) for unit in units):
                return f"{setup.name_of(side)} cannot harm {foe.name}"
        # A side needs two more units than can be stopped, or its first loss locks it down.
        stoppers = sum(_can_stop_attacks(battle, foe) for foe in foes)
        if stoppers and stoppers + 1 >= len(units):
            return f"{setup.name_of(side)} could be kept from ever attacking"
    must_travel = any(each.task in _TRAVEL_TASKS for each in setup.objectives)
    if must_travel and not all(profile_of(battle, unit).speed for unit in squad):
        return "some of the squad cannot Move"
    escorted = (battle[key] for o in setup.objectives if o.task is Task.ESCORT for key in o.units)
    if stuck := next((unit for unit in escorted if not profile_of(battle, unit).speed), None):
        return f"{stuck.name} is to be escorted, and cannot Move"
    return None


def _can_harm(battle: Battle, unit: Unit, foe: Unit) -> bool:
    ours, theirs = profile_of(battle, unit), profile_of(battle, foe)
    shots, answer = matchup(ours, theirs, HIGH_TENSION), matchup(theirs, ours, HIGH_TENSION)
    # A unit that cannot Move must outrange a foe that can, and reach a foe that cannot.
    needed = 0 if ours.speed else answer.reach if theirs.speed else unit.zone.distance(foe.zone)
    return any(s.damage.mean >= REAL_DAMAGE and s.band.most >= needed for s in shots.shots)


def _can_stop_attacks(battle: Battle, unit: Unit) -> bool:
    held = (
        a for gear in battle.kit(unit).weapons.values() for a in battle.rulebook.abilities(gear)
    )
    return any(any(map(stops_attacks, a.inflicts)) for a in held if isinstance(a, Hindering))
