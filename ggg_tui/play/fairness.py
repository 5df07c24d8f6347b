"""Whether both sides of a battle can act and do harm, and the squad has time for its goals."""

from __future__ import annotations

from ggg_tui.abilities.hindering import Hindering
from ggg_tui.data.content import Content
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import guise
from ggg_tui.play.deadlines import late_goals
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import stops_attacks
from ggg_tui.rules.setup import Setup, Side, Task
from ggg_tui.rules.state import State, Unit

LATE = 8  # The Tension by which a side must be doing real Damage.
REAL_DAMAGE = 2
_JOURNEYS = (Task.REACH, Task.ESCAPE)


def warnings_for(content: Content, setup: Setup) -> list[str]:
    """All that the author of an operation should be told."""
    unfair = why_unfair(content, setup)
    return [*([unfair] if unfair else []), *late_goals(content, setup)]


def why_unfair(content: Content, setup: Setup) -> str | None:
    battle = Battle(setup, content.armoury, State.opening(setup))
    sides = {side: [u for u in battle.state.units.values() if u.side is side] for side in Side}
    squad = [unit for unit in sides[Side.SQUAD] if not unit.allied]
    for side, units in (Side.SQUAD, squad), (Side.ENEMY, sides[Side.ENEMY]):
        foes = sides[side.other]
        if immune := next(
            (f for f in foes if not any(_can_harm(battle, u, f) for u in units)), None
        ):
            return f"{setup.name_of(side)} cannot harm {immune.name}"
        # With one to spare, since the first loss would leave the rest locked down.
        if (pins := sum(_pins(battle, foe) for foe in foes)) and pins + 1 >= len(units):
            return f"{setup.name_of(side)} could be kept from ever attacking"
    journey = any(each.task in _JOURNEYS for each in setup.objectives)
    if journey and not all(guise(battle, unit).stride for unit in squad):
        return "some of the squad cannot Move"
    escorted = (battle[key] for o in setup.objectives if o.task is Task.ESCORT for key in o.units)
    if stuck := next((unit for unit in escorted if not guise(battle, unit).stride), None):
        return f"{stuck.name} is to be escorted, and cannot Move"
    return None


def _can_harm(battle: Battle, unit: Unit, foe: Unit) -> bool:
    ours, theirs = guise(battle, unit), guise(battle, foe)
    shots, answer = matchup(ours, theirs, LATE), matchup(theirs, ours, LATE)
    # One that cannot Move must outreach a foe that can, and reach one that cannot.
    needed = 0 if ours.stride else answer.reach if theirs.stride else unit.zone.distance(foe.zone)
    return any(s.damage.mean >= REAL_DAMAGE and s.punch.most >= needed for s in shots.shots)


def _pins(battle: Battle, unit: Unit) -> bool:
    held = (a for gear in battle.kit(unit).weapons.values() for a in battle.armoury.abilities(gear))
    return any(any(map(stops_attacks, a.inflicts)) for a in held if isinstance(a, Hindering))
