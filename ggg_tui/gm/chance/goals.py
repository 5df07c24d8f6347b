"""`Goals`: the ways in which a battle can end before a rout, and how many Rounds each will take."""

from collections.abc import Iterable, Mapping
from math import inf

from ggg_tui.gm.chance.fighters import Fighter
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.objectives import LASTING, open_objectives
from ggg_tui.rules.setup import Objective, Side, Task
from ggg_tui.rules.state import Phase, State
from ggg_tui.rules.victory import ending_if_lost

MAIM_LEVELS = 1.5  # The Levels that it takes to Maim one chosen Area.


def rounds_played(state: State) -> float:
    """The Rounds that are over, with the part of this one that is."""
    if state.phase is Phase.ROUND or not state.round:
        return state.round
    return state.round - 1 + state.turn / len(state.initiative)


def _rounds_to(zones: Iterable[Zone], fighter: Fighter, start: Zone | None = None) -> float:
    distance = min(map((start or fighter.unit.zone).distance, zones))
    return distance / max(fighter.profile.speed, 0.1)


class Goals:
    """What each side must guard, and what the squad has yet to do."""

    def __init__(self, battle: Battle, fighters: Mapping[str, Fighter]) -> None:
        self._fighters, self._played = fighters, rounds_played(battle.state)
        vital = [each for each in fighters.values() if ending_if_lost(battle, each.unit)]
        # The loss of any one of these loses the battle.
        self.wards = [each for each in vital if each.unit.side is Side.SQUAD]
        self.leaders = [each for each in vital if each.unit.side is Side.ENEMY]
        self.task: Task | None = None  # The first that is still to do.
        self.targets: list[tuple[Fighter, float]] = []  # With the toughness that each may keep.
        self.damage_wanted = 0
        self.wait = self.travel = self.escape = 0.0  # In Rounds.
        self.intrusion = inf  # The Rounds until an enemy can be in a Zone that is defended.
        self.deadline: float = battle.setup.time_limit or inf
        self._far_zone: Zone | None = None
        if battle.setup.objectives:
            main = [each for each in open_objectives(battle) if not each.optional]
            for objective in sorted(main, key=lambda each: each.task is Task.ESCAPE):
                self._add(battle, objective)
        self.deadline -= self._played

    def _add(self, battle: Battle, objective: Objective) -> None:
        task, zones, everyone = objective.task, objective.zones, self._fighters.values()
        named = [self._fighters[key] for key in objective.units if key in self._fighters]
        fighting = [each for each in everyone if each.unit.fighting and not each.unit.allied]
        squad = [each for each in fighting if each.unit.side is Side.SQUAD]
        if task is not Task.PROTECT:
            self.task = self.task or task
        if task in LASTING:
            self.wait = max(self.wait, objective.rounds - self._played)
        elif objective.rounds:
            self.deadline = min(self.deadline, objective.rounds)
        match task:
            case Task.DESTROY:
                self.targets += [(each, 0.0) for each in named]
            case Task.MAIM if named:
                whole = named[0].toughness(-named[0].damage)
                levels = len(named[0].unit.maimed) + MAIM_LEVELS
                self.targets.append((named[0], whole * max(0, 1 - levels / named[0].unit.levels)))
            case Task.DRAW_FIRE:
                self.damage_wanted = objective.damage - battle.state.dealt
            case Task.PROTECT:
                self.wards += named if objective.units else squad
            case Task.DEFEND:
                self.wards += named
                foes = [each for each in fighting if zones and each.unit.side is Side.ENEMY]
                self.intrusion = min([self.intrusion, *(_rounds_to(zones, foe) for foe in foes)])
            case Task.ESCORT:
                self.wards += named
                self.travel = max([self.travel, *(_rounds_to(zones, each) for each in named)])
            case Task.REACH if squad:
                self.travel = max(self.travel, min(_rounds_to(zones, each) for each in squad))
                self._far_zone = zones[0]
            case Task.ESCAPE if squad:
                self.escape = min(_rounds_to(zones, each, self._far_zone) for each in squad)

    def result_without(self, fallen: set[str]) -> float | None:
        """The squad's result if the loss of these units would end the battle."""
        standing = {
            each.unit.side
            for key, each in self._fighters.items()
            if key not in fallen and not (each.unit.allied or each.unit.owner) and each.share
        }
        lost = Side.SQUAD not in standing or any(each.unit.id in fallen for each in self.wards)
        won = Side.ENEMY not in standing or any(each.unit.id in fallen for each in self.leaders)
        return 0.5 if won and lost else float(won) if won or lost else None

    def rounds_to_finish(self, fire: float, damage: Mapping[str, int]) -> float:
        """How long the objectives will take a squad with this fire, after this further Damage."""
        work = 0.0
        for each, kept in self.targets:
            work += max(0, each.toughness(damage.get(each.unit.id, 0)) - kept)
        if self.damage_wanted > 0:
            hurt = ((self._fighters.get(key), amount) for key, amount in damage.items())
            dealt = sum(amount for each, amount in hurt if each and each.unit.side is Side.ENEMY)
            work = max(work, self.damage_wanted - dealt)
        return max(work / fire, self.wait, self.travel) + self.escape


def weakest(fighters: list[Fighter], damage: Mapping[str, int]) -> float:
    """The least toughness among these, after this further Damage."""
    return min([each.toughness(damage.get(each.unit.id, 0)) for each in fighters])
