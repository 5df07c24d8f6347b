"""The Turns to come, each as it would begin if nobody took an Action before it."""

from collections.abc import Callable, Iterator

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
    later = repaired(battle, unit.side.other)
    actors = pass_turns(later, lambda actor: actor.id == unit.id)
    actor = next(each for each in actors if each.id == unit.id)
    restore_damage(later, battle, unit.side.other)
    return Turn(actor.seat, later, actor, checkpoint=True)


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
        actor = battle[state.initiative[state.turn]]
        if wanted(actor) or actor.effects or state.patches:
            harms_foes = battle.kit(actor)[Ability.foresee_foe_position]
            play_out(upkeep(battle), D10 if harms_foes else 0)
        else:
            count_down(battle, Until.TURN_BEGINS, actor)
        state.phase = Phase.BEGINNING
        yield actor
        end_turn(battle, actor)


def end_turn(battle: Battle, unit: Unit, face: int = D10) -> None:
    """End the unit's Turn on a fork, with every die showing this face."""
    if unit.effects:
        play_out(turn_end_triggers(battle, unit), face)
    count_down(battle, Until.TURN_ENDS, unit)
