"""Objectives in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.objectives import may_escape, open_objectives, rounds_over
from ggg_tui.rules.setup import Objective, Setup, Task
from ggg_tui.sheets.operation import Posting


def describe(objective: Objective, names: Iterable[str]) -> str:
    who = ", ".join(name + f" ×{n}" * (n > 1) for name, n in Counter(names).items())
    rounds, zones = objective.rounds, objective.zones
    where = str(zones[0]) if len(zones) == 1 else f"{min(zones)}-{max(zones)}" if zones else ""
    held = " and ".join(filter(None, (who, where)))
    words = {
        Task.DESTROY: f"Destroy {who}",
        Task.DEFEND: f"Defend {held} for {rounds} Rounds" if held else f"Last {rounds} Rounds",
        Task.ESCORT: f"Escort {who} to {where}",
        Task.REACH: f"Reach {where}",
        Task.MAIM: f"Maim {who}'s {str(objective.area).title()}",
        Task.DRAW_FIRE: f"Deal {objective.damage} Damage and last {rounds} Rounds",
        Task.ESCAPE: f"Escape by {where}",
        Task.PROTECT: f"Keep {who} standing" if who else "Lose none of the squad",
    }[objective.task]
    lasting = objective.task in (Task.DEFEND, Task.DRAW_FIRE)
    return words + f" by Round {rounds}" * bool(rounds and not lasting)


def in_words(objective: Objective, setup: Setup) -> str:
    return describe(objective, (s.name for s in setup.starters if s.id in objective.units))


def goal_of(objectives: Sequence[Objective], enemies: Sequence[Posting]) -> str:
    """For an operation that gives no goal of its own."""
    main = (each for each in objectives if not each.optional and each.task is not Task.PROTECT)
    if first := next(main, None):
        return describe(first, first.units)
    leader = next((each.call_sign for each in reversed(enemies) if each.leader), None)
    return f"Defeat {leader}" if leader else "Destroy every enemy"


def next_step(battle: Battle) -> str:
    """What the squad should be doing now, and how far along it is."""
    setup, limit = battle.setup, battle.setup.time_limit
    main = [o for o in open_objectives(battle) if not o.optional and o.task is not Task.PROTECT]
    now = next((o for o in main if o.task is not Task.ESCAPE or may_escape(battle)), None)
    clock = f", {limit - max(0, rounds_over(battle))} Rounds left" * bool(limit)
    if now is None:
        return setup.goal + clock
    if now.task is Task.DRAW_FIRE:
        lasted = min(now.rounds, max(0, rounds_over(battle)))
        dealt = min(now.damage, battle.state.dealt)
        return f"{dealt}/{now.damage} Damage, {lasted}/{now.rounds} Rounds"
    return in_words(now, setup) + clock


def circumstances(setup: Setup) -> Iterator[str]:
    """What the squad is told of all that is to come."""
    if setup.time_limit:
        yield f"The battle is lost if it is not won by the end of Round {setup.time_limit}."
    for round, count in sorted(Counter(_waves(setup, allied=False)).items()):
        yield f"Round {round}: {count} more of the enemy."
    for round, count in sorted(Counter(_waves(setup, allied=True)).items()):
        yield f"Round {round}: {count} more on your side."
    if every := min((s.cue.every for s in setup.starters if s.cue.every), default=0):
        yield f"Fallen mooks are replaced every {every} Rounds. Each kill gives back Energy."
    for hazard in setup.hazards:
        when = f"From Round {hazard.round} on"
        when = f"In Round {hazard.round} and every {hazard.every} after" if hazard.every else when
        yield f"{when}, {min(hazard.zones)}-{max(hazard.zones)} is {hazard.terrain}."


def _waves(setup: Setup, *, allied: bool) -> list[int]:
    return [s.cue.round for s in setup.starters if s.cue.round and s.allied == allied]
