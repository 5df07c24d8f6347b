"""How a battle ended, in words."""

from typing import NamedTuple

from ggg_tui.data.goals import objective_text
from ggg_tui.rules.objectives import LASTING
from ggg_tui.rules.setup import Setup, Task
from ggg_tui.rules.state import BEATEN, Ending, Outcome, State, current_setup

ENDINGS = {
    Ending.ROUT: "{loser} has no unit left in the fight",
    Ending.BASE_LOST: "{loser} has lost its Base Unit",
    Ending.LEADER_FELL: "{loser}'s leader has fallen",
    Ending.LEADER_FLED: "{loser}'s leader has fled",
    Ending.TIME: "the last Round is over",
    Ending.ON_THRESHOLD: "{loser} has less Threshold left",
    Ending.CONCEDED: "{loser} has conceded",
    Ending.OBJECTIVE_MET: "the objective is met",
    Ending.OBJECTIVE_FAILED: "the objective has failed",
    Ending.OUT_OF_TIME: "time has run out",
    Ending.CALLED: "the GM has called the result",
}


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def winner_text(outcome: Outcome, setup: Setup) -> str:
    return _sentence(f"{setup.name_of(outcome.winner)} wins" if outcome.winner else "a draw")


def ending_text(outcome: Outcome, setup: Setup) -> str:
    loser = setup.name_of(outcome.winner.other) if outcome.winner else "each side"
    words = ENDINGS[outcome.ending]
    allies = (starter for starter in setup.starters if starter.allied)
    if outcome.ending is Ending.ROUT and any(ally.side is not outcome.winner for ally in allies):
        words = "{loser} has none of its own units left, and allies cannot fight on alone"
    return _sentence(words.format(loser=loser))


class Loss(NamedTuple):
    """Why the squad lost."""

    kind: str  # Such as "rout" or "escort failed".
    text: str


def loss_of(state: State, setup: Setup) -> Loss:
    """The reason for a battle that the squad has lost."""
    assert state.outcome
    setup = current_setup(setup, state)
    if state.outcome.ending is not Ending.OBJECTIVE_FAILED:
        return Loss(str(state.outcome.ending), ending_text(state.outcome, setup))
    failed = next(o for o in (setup.objectives[i] for i in state.failed) if o.is_main)
    fallen = [state.units[key] for key in failed.units if state.units[key].fate in BEATEN]
    text = f'"{objective_text(failed, setup)}" has failed'
    if fallen and failed.task is not Task.DESTROY:
        text += f", with {fallen[0].name} {fallen[0].fate}"
    elif failed.task not in LASTING and 0 < failed.rounds <= state.round:
        text += ", for lack of time"
    return Loss(f"{failed.task} failed", _sentence(text))
