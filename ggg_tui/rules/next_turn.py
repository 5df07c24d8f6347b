"""The Turns to come, each as it would begin if nobody took an Action before it."""

from collections.abc import Callable, Iterable, Iterator

from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.average_play import play_out
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.phases import (
    advance_round,
    count_down,
    prepare_round,
    turn_end_triggers,
    upkeep,
)
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Phase, Unit, Until
from ggg_tui.rules.turn import Turn


def next_turn(battle: Battle, unit: Unit) -> Turn:
    """The unit's next Turn on a copy of the battle, with its Tension, Energy and lapsed effects.

    Its foes have the Damage that they have now.
    """
    return NextTurns(battle, unit.side, [unit.id]).of(unit.id)


class NextTurns:
    """The `next_turn` of some units of one side. The Turns before them are passed only once."""

    def __init__(self, battle: Battle, side: Side, unit_ids: Iterable[str]) -> None:
        self.battle = battle
        self.side = side
        self._coming = _forks_before_upkeep(battle, side, set(unit_ids))
        self._forks: dict[str, Battle] = {}

    def of(self, unit_id: str) -> Turn:
        """The next Turn of one of the units. Ask only once for each."""
        while unit_id not in self._forks:
            reached, fork = next(self._coming)
            self._forks[reached] = fork
        then = self._forks.pop(unit_id)
        actor = then[unit_id]
        _begin_turn(then, actor, wanted=True)
        restore_damage(then, self.battle, self.side.other)
        return Turn(actor.seat, then, actor, checkpoint=True)


def _forks_before_upkeep(
    battle: Battle, side: Side, waiting: set[str]
) -> Iterator[tuple[str, Battle]]:
    """Each of these ids as its unit's Turn comes, with a fork of the battle at that moment."""
    later = repaired(battle, side.other)
    for actor in _before_upkeep(later):
        if waiting == {actor.id}:
            yield actor.id, later
            return
        if actor.id in waiting:
            waiting.remove(actor.id)
            yield actor.id, later.fork()
        _begin_turn(later, actor, wanted=False)
        end_turn(later, actor)


def repaired(battle: Battle, side: Side) -> Battle:
    """A fork with no Damage on a side's units, so that harm which they may yet avoid fells none."""
    later = battle.fork()
    for unit in later.present:
        if unit.side is side:
            unit.damage = 0
    return later


def restore_damage(later: Battle, battle: Battle, side: Side) -> None:
    """Give a side's units on a `repaired` fork their Damage and Maims from the battle."""
    for unit in battle.present:
        if unit.side is side:
            later[unit.id].damage, later[unit.id].maimed = unit.damage, unit.maimed


def pass_turns(battle: Battle, wanted: Callable[[Unit], bool]) -> Iterator[Unit]:
    """Run a fork on for ever, with no Actions, and give each unit as its Turn begins.

    Only a `wanted` unit is sure to have had its upkeep. Systems Tests against Damage succeed.
    """
    for actor in _before_upkeep(battle):
        _begin_turn(battle, actor, wanted=wanted(actor))
        yield actor
        end_turn(battle, actor)


def _before_upkeep(battle: Battle) -> Iterator[Unit]:
    """Each unit in turn, for ever. The caller begins and ends its Turn."""
    state = battle.state
    if state.actor:
        end_turn(battle, state.actor)
    else:
        state.turn = -1 if state.round else len(state.initiative) - 1
    while True:
        state.turn += 1
        if state.turn == len(state.initiative):
            advance_round(battle)
            play_out(prepare_round(battle))
        state.phase = Phase.UPKEEP
        yield battle[state.initiative[state.turn]]


def _begin_turn(battle: Battle, actor: Unit, *, wanted: bool) -> None:
    if wanted or actor.effects or battle.state.patches:
        harms_foes = battle.kit(actor)[Ability.foresee_foe_position]
        play_out(upkeep(battle), D10 if harms_foes else 0)
    else:
        count_down(battle, Until.TURN_BEGINS, actor)
    battle.state.phase = Phase.BEGINNING


def end_turn(battle: Battle, unit: Unit, face: int = D10) -> None:
    """End the unit's Turn on a fork, with every die showing this face."""
    if unit.effects:
        play_out(turn_end_triggers(battle, unit), face)
    count_down(battle, Until.TURN_ENDS, unit)
