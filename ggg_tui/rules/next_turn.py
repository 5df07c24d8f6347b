"""A unit's next Turn, as it would begin if nobody did anything before it."""

from ggg_tui.rules.arrivals import update_hazards
from ggg_tui.rules.average_play import play_out
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.phases import count_down, upkeep
from ggg_tui.rules.state import Phase, Unit, Until
from ggg_tui.rules.turn import Turn


def next_turn(battle: Battle, unit: Unit) -> Turn:
    """The unit's next Turn on a copy of the battle, with its Tension, Energy and lapsed effects."""
    later = battle.fork()
    state = later.state
    if state.actor:
        count_down(later, Until.TURN_ENDS, state.actor)
    else:
        state.turn = -1
    while True:
        state.turn += 1
        if state.turn == len(state.initiative):
            state.turn, state.round, state.tension = 0, state.round + 1, state.tension + 1
            update_hazards(later)
        actor = later[state.initiative[state.turn]]
        if actor.id == unit.id:
            break
        count_down(later, Until.TURN_BEGINS, actor)
        count_down(later, Until.TURN_ENDS, actor)
    state.phase = Phase.UPKEEP
    play_out(upkeep(later))
    state.phase = Phase.BEGINNING
    return Turn(actor.seat, later, actor, checkpoint=True)
