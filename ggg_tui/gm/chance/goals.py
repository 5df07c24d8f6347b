"""`Goals`: the ways in which a battle can end, and how far off each one is."""

from collections.abc import Iterable, Mapping

from ggg_tui.common.floats import float_sum
from ggg_tui.gm.chance.fighters import Fighter, Sides
from ggg_tui.gm.chance.formula import NEVER, TASKS, Limits, Terms
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.objectives import LASTING, has_escaped, open_objectives
from ggg_tui.rules.setup import Objective, Task
from ggg_tui.rules.state import Phase, State
from ggg_tui.rules.victory import LAST_ROUND, ending_if_lost

MAIM_LEVELS = 1.5  # The Levels that it takes to Maim one chosen Area.
MIN_SPEED = 0.1  # Zones a Round for a unit that cannot Move, since it may be repaired.
CLOSING_ROUNDS = 4  # The last Rounds of a battle, over which a draw becomes certain.


def _rounds_played(state: State) -> float:
    """The Rounds that are over, with the part of this one that is."""
    if not state.initiative or not state.round or state.phase is Phase.ROUND:
        return state.round
    return state.round - 1 + state.turn / len(state.initiative)


def _rounds_to(zones: Iterable[Zone], fighter: Fighter, start: Zone | None = None) -> float:
    distance = min(map((start or fighter.unit.zone).distance, zones))
    return distance / max(fighter.profile.speed, MIN_SPEED)


def _weakest(fighters: list[Fighter], damage: Mapping[str, int]) -> float:
    return min([NEVER] + [each.toughness(damage.get(each.unit.id, 0)) for each in fighters])


class Goals:
    """What each side must guard, and what the squad has yet to do."""

    def __init__(self, battle: Battle, sides: Sides) -> None:
        setup, self._sides, self._played = battle.setup, sides, _rounds_played(battle.state)
        # The loss of any one of these loses the battle for its side.
        self._vital_units = [each for each in sides.squad if ending_if_lost(battle, each.unit)]
        self._leaders = [each for each in sides.enemy if ending_if_lost(battle, each.unit)]
        self._tasks: list[Task] = []
        self._targets: list[tuple[Fighter, float]] = []  # With the toughness that each may keep.
        self._damage_wanted = 0
        self._wait = self._escape = 0.0
        self._deadline, self._intrusion = setup.time_limit or NEVER, NEVER
        self._far_zone: Zone | None = None  # Where an escape will start from.
        if setup.objectives:
            main = [each for each in open_objectives(battle) if not each.optional]
            for objective in sorted(main, key=lambda each: each.task is Task.ESCAPE):
                self._add(battle, objective)
        task = self._tasks[0] if self._tasks else None
        self.terms = Terms(
            (not setup.versus, setup.open_intents),
            [each is task for each in TASKS],
            bool(task) and has_escaped(battle),
            1 if setup.versus else min(1, (LAST_ROUND - self._played) / CLOSING_ROUNDS),
        )
        wait, deadline = self._wait if task else NEVER, max(0, self._deadline - self._played)
        self._limits = Limits(NEVER, NEVER, 0, wait, self._escape, deadline, self._intrusion)

    def _add(self, battle: Battle, objective: Objective) -> None:
        task, zones, sides = objective.task, objective.zones, self._sides
        named = [sides.fighters[key] for key in objective.units if key in sides.fighters]
        squad = [each for each in sides.squad if each.keeps_side]
        if task is not Task.PROTECT:
            self._tasks.append(task)
        if task in LASTING:
            self._wait = max(self._wait, objective.rounds - self._played)
        elif objective.rounds:
            self._deadline = min(self._deadline, objective.rounds)
        match task:
            case Task.DESTROY:
                self._targets += [(each, 0.0) for each in named]
            case Task.MAIM if named:
                target = max(named, key=lambda each: each.damage)
                lost = (len(target.unit.maimed) + MAIM_LEVELS) / target.strength.levels
                self._targets.append((target, target.toughness(-target.damage) * max(0, 1 - lost)))
            case Task.DRAW_FIRE:
                self._damage_wanted = objective.damage - battle.state.dealt
            case Task.PROTECT:
                self._vital_units += named if objective.units else squad
            case Task.DEFEND:
                self._vital_units += named
                foes = [each for each in sides.enemy if zones and each.unit.fighting]
                self._intrusion = min([self._intrusion, *(_rounds_to(zones, foe) for foe in foes)])
            case Task.ESCORT:
                self._vital_units += named
                self._wait = max([self._wait, *(_rounds_to(zones, each) for each in named)])
            case Task.REACH if squad:
                self._wait = max(self._wait, min(_rounds_to(zones, each) for each in squad))
                self._far_zone = zones[0]
            case Task.ESCAPE if squad:
                self._escape = min(_rounds_to(zones, each, self._far_zone) for each in squad)

    def limits(self, damage: Mapping[str, int]) -> Limits:
        """The limits once units have taken this further Damage."""
        if not (self._tasks or self._vital_units or self._leaders):
            return self._limits
        work = 0.0
        for target, kept in self._targets:
            work += max(0, target.toughness(damage.get(target.unit.id, 0)) - kept)
        if self._damage_wanted > 0:
            fighters = self._sides.fighters
            dealt = [
                n for key, n in damage.items() if key in fighters and not fighters[key].in_squad
            ]
            work = max(work, self._damage_wanted - float_sum(dealt))
        leader, vital = _weakest(self._leaders, damage), _weakest(self._vital_units, damage)
        return Limits(leader, vital, work, *self._limits[3:])

    def result_without(self, fallen: list[Fighter]) -> float | None:
        """The squad's result, if the loss of these units would end the battle."""

        def is_beaten(side: list[Fighter], vital: list[Fighter]) -> bool:
            standing = any(each.keeps_side and each not in fallen for each in side)
            return not standing or any(each in vital for each in fallen)

        won = is_beaten(self._sides.enemy, self._leaders)
        if set(self._tasks) == {Task.DESTROY}:
            won = won or all(target in fallen for target, _ in self._targets)
        if not is_beaten(self._sides.squad, self._vital_units):
            return 1.0 if won else None
        if self.terms.escaped and not any(each in self._vital_units for each in fallen):
            return 1.0
        return 0.5 if won else 0.0
