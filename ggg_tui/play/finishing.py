"""Ways to finish a battle that is all but decided, without giving each order."""

from collections.abc import Iterable
from enum import StrEnum

from ggg_tui.gm.advice import Adviser
from ggg_tui.gm.bot import Choice
from ggg_tui.gm.chance import chance_for, chance_to_win
from ggg_tui.play.match import Match
from ggg_tui.records.record import Step
from ggg_tui.rules.actions.other import MANEUVER
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import EJECT
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.setup import Side
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.views import view
from ggg_tui.rules.windows import Reaction

DECIDED = 0.03  # A battle is all but decided when one side's chance is no more than this.
OPEN_AGAIN = 0.2  # Playing out stops when both sides have more than this.
FIRST_ROUND = 2  # However uneven a battle is, its first Round is played.


class Finish(StrEnum):
    PLAY_OUT = "Play it out"
    RETREAT = "Retreat"
    CONCEDE = "Concede"


def own_chance(battle: Battle, side: Side) -> float:
    """A side's chance to win, by what it knows."""
    return chance_for(side, chance_to_win(view(battle, side)))


def decided_chance(battle: Battle, side: Side) -> float | None:
    """A side's chance if the battle is all but decided by what it knows, or else None."""
    if battle.state.round < FIRST_ROUND:
        return None
    chance = own_chance(battle, side)
    return chance if min(chance, 1 - chance) <= DECIDED else None


def was_decided(match: Match, steps: Iterable[Step], side: Side) -> bool:
    """Whether the battle was all but decided on a Turn of this side's among these steps."""
    setup, rulebook = match.record.setup, match.battle.rulebook
    states = (step.state for step in steps if step.state)
    own = (state for state in states if state.actor and state.actor.side is side)
    return any(decided_chance(Battle(setup, rulebook, s.copy()), side) is not None for s in own)


def playing_out(match: Match, side: Side) -> Choice | None:
    """The next answer, with the AI in each person's place. None if the battle is open again."""
    decision, choice = match.decision, match.automatic()
    if choice or decision is None:
        return choice
    if isinstance(decision, Turn) and decision.checkpoint:
        chance = own_chance(match.battle, side)
        if min(chance, 1 - chance) > OPEN_AGAIN:
            return None
    return match.hint()


def retreating(match: Match, side: Side) -> Choice | None:
    """The next answer while a side's units leave as soon as the rules let them (p. 100)."""
    if (decision := match.decision) is None:
        return None
    if match.record.setup.side_of(decision.seat) is side and isinstance(decision, Turn | Reaction):
        exits = [o for o in decision.options if _is_exit(o) and not decision.why_not(o.id)]
        if exits:
            return Choice(min(exits, key=lambda option: option.genre).id)
        if isinstance(decision, Turn):
            maneuver = Adviser(decision.within(match.view_of(decision.seat))).best(MANEUVER)
            if not decision.why_not(maneuver.order):
                return Choice(maneuver.order, "to be able to retreat")
    return match.automatic() or match.hint()


def _is_exit(option: Option) -> bool:
    return option.purpose is Purpose.ESCAPE and option.name != EJECT
