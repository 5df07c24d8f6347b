"""Describes an operation's objectives and circumstances in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ggg_tui.abilities.circumstances import LimitedOpenings, RecoveringEnemy
from ggg_tui.data.operation import PlacedUnit
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.objectives import LASTING, may_escape, open_objectives, rounds_over
from ggg_tui.rules.setup import Hazard, Objective, Setup, Task
from ggg_tui.rules.state import Phase

MAX_GOAL = 120
_CIRCUMSTANCE_NOTES = {
    RecoveringEnemy.name: "{} mends {} whenever it is left alone for a Round.",
    LimitedOpenings.name: "{} is guarded, and opens every {} Rounds.",
}


def zones_text(zones: Iterable[Zone]) -> str:
    """Zones as a file writes them, grouped into boxes: `A2-C7, E4`."""
    left, boxes = set(zones), []
    while left:
        first = min(left)
        right, bottom = first
        while (first.x, bottom + 1) in left:
            bottom += 1
        rows = range(first.y, bottom + 1)
        while all((right + 1, y) in left for y in rows):
            right += 1
        left -= {Zone(x, y) for x in range(first.x, right + 1) for y in rows}
        last = Zone(right, bottom)
        boxes.append(str(first) if first == last else f"{first}-{last}")
    return ", ".join(boxes)


def _rounds(count: int) -> str:
    return "1 Round" if count == 1 else f"{count} Rounds"


def counted_names(names: Iterable[str], between: str = ", ") -> str:
    """Each name once, with its number if there are several."""
    return between.join(f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())


def _describe(objective: Objective, names: Iterable[str], counts_from_now: bool = False) -> str:
    who, rounds, where = counted_names(names), objective.rounds, zones_text(objective.zones)
    span = f"through Round {rounds}" if objective.since else _rounds(rounds)
    lasting = span if objective.since else f"for {span}"
    held = " and ".join(filter(None, (who, where)))
    words = {
        Task.DESTROY: f"Destroy {who}",
        Task.DEFEND: f"Defend {held} {lasting}" if held else f"Last {span}",
        Task.ESCORT: f"Escort {who} to {where}",
        Task.REACH: f"Reach {where}",
        Task.MAIM: f"Maim {who}'s {str(objective.area).title()}",
        Task.DRAW_FIRE: f"Deal {objective.damage} Damage and last {span}",
        Task.ESCAPE: f"Escape by {where}",
        Task.PROTECT: f"Keep {who} standing" if who else "Lose none of the squad",
    }[objective.task]
    deadline = f"within {_rounds(rounds)}" if counts_from_now else f"by Round {rounds}"
    return f"{words} {deadline}" if rounds and objective.task not in LASTING else words


def objective_text(objective: Objective, setup: Setup, *, counts_from_now: bool = False) -> str:
    """`counts_from_now` is for the objective of a surprise that has yet to fire."""
    names = (each.name for each in setup.everyone if each.id in objective.units)
    return _describe(objective, names, counts_from_now)


def default_goal(
    objectives: Sequence[Objective], enemies: Sequence[PlacedUnit], *, counts_from_now: bool = False
) -> str:
    """The goal of an operation or a trigger whose file gives none."""
    from textwrap import shorten  # Slow to import, and reading a unit imports this module.

    main = (each for each in objectives if each.must_be_met)
    if first := next(main, None):
        return shorten(_describe(first, first.units, counts_from_now), MAX_GOAL, placeholder="…")
    leader = next((each.call_sign for each in reversed(enemies) if each.leader), None)
    return f"Defeat {leader}" if leader else "Destroy every enemy"


def current_goal(battle: Battle) -> str:
    """What the squad should be doing now, and how far along it is."""
    setup, limit = battle.setup, battle.setup.time_limit
    main = [each for each in open_objectives(battle) if each.must_be_met]
    main.sort(key=lambda each: -each.since)  # The latest is the news.
    now = next((o for o in main if o.task is not Task.ESCAPE or may_escape(battle)), None)
    # The clock comes first, since a narrow header cuts off the end.
    clock = f"({_rounds(limit - _rounds_played(battle))} left) " if limit else ""
    if now is None:
        return clock + setup.goal
    if now.task is Task.DRAW_FIRE:
        lasted = min(now.rounds, _rounds_played(battle))
        dealt = min(now.damage, battle.state.dealt)
        return f"{clock}{dealt}/{now.damage} Damage, {lasted}/{now.rounds} Rounds"
    return clock + objective_text(now, setup)


def _rounds_played(battle: Battle) -> int:
    """The Rounds that are over. A new Round's rolls and declarations come before its first Turn."""
    state = battle.state
    has_begun = state.phase is Phase.ROUND and state.turn == 0 and len(state.initiative) > 1
    return max(0, rounds_over(battle) - has_begun)


def briefing_notes(setup: Setup) -> Iterator[str]:
    """A sentence each on the time limit, reinforcements, Circumstances and hazards."""
    if setup.time_limit:
        yield f"The battle is lost if it is not won by the end of Round {setup.time_limit}."
    waves = Counter((s.allied, s.cue.round) for s in setup.starters if s.cue.round)
    for (allied, round), count in sorted(waves.items()):
        yield f"Round {round}: {count} more {'on your side' if allied else 'of the enemy'}."
    if every := min((s.cue.every for s in setup.starters if s.cue.every), default=0):
        often = f"every {every} Rounds" if every > 1 else "every Round"
        yield f"Fallen mooks are replaced {often}. Each kill gives back Energy."
    told = (s for s in setup.starters if not s.cue.after)  # A later stage is a surprise.
    yield from dict.fromkeys(
        _CIRCUMSTANCE_NOTES[gear.name].format(starter.name, gear.choice)
        for starter in told
        for gear in starter.sheet.gear
        if gear.name in _CIRCUMSTANCE_NOTES
    )
    yield from hazard_notes(setup.hazards)


def hazard_notes(hazards: Iterable[Hazard]) -> Iterator[str]:
    zones: dict[tuple[str, str], list[Zone]] = {}
    for hazard in hazards:
        when = f"From Round {hazard.round} on"
        when = f"In Round {hazard.round} and every {hazard.every} after" if hazard.every else when
        zones.setdefault((when, hazard.terrain), []).extend(hazard.zones)
    for (when, terrain), covered in zones.items():
        yield f"{when}: {terrain} Terrain in {zones_text(covered)}."
