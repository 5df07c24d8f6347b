"""Trading and delaying Initiative (p. 96), and conceding."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import leave
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.events import Cancelled, Conceded, InitiativeTraded
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import NO, YES, Flow, Pick, Topic
from ggg_tui.rules.state import Ending, Fate, Outcome, Phase, Unit

TRADE_INITIATIVE, DELAY_INITIATIVE = "Trade Initiative", "Delay Initiative"
_TRADES_ASKED = Counts[int, Unit](TRADE_INITIATIVE)  # By Round and Ally.
_DELAYS = Counts[int](DELAY_INITIATIVE)  # By Round.


def trade_options(battle: Battle, unit: Unit) -> Iterator[Option]:
    """The options to trade Initiative with an Ally. The trade is made as the next Round begins."""
    state = battle.state
    promised = {each for pair in state.trades for each in pair}
    for ally in battle.squadmates(unit) if unit.fighting else ():
        barred = "a trade is already agreed" if promised & {unit.id, ally.id} else None
        agree = partial(_agree, battle, unit, ally)
        once = _TRADES_ASKED.of(state.round, ally)
        yield Option(
            unit, TRADE_INITIATIVE, Purpose.TEAMWORK, agree, ally, once=once, barred=barred
        )


def _agree(battle: Battle, unit: Unit, ally: Unit) -> Flow[None]:
    willing = Pick(ally.seat, Topic.TRADE, ally.id, unit.id, (YES, NO))
    if ally.seat == unit.seat or (yield from willing.ask()) == YES:
        battle.state.trades += ((unit.id, ally.id),)
    else:
        battle.emit(Cancelled(unit.id, TRADE_INITIATIVE))


def make_trades(battle: Battle) -> None:
    state = battle.state
    for one, other in state.trades:
        if battle[one].fate is None and battle[other].fate is None:
            swap = {one: other, other: one}
            state.initiative = tuple(swap.get(unit, unit) for unit in state.initiative)
            battle.emit(InitiativeTraded(one, other))
    state.trades = ()


def delay_options(battle: Battle, unit: Unit) -> Iterator[Option]:
    """The options to drop back in Initiative, to just after a unit that has yet to act."""
    state = battle.state
    later = (battle[key] for key in state.initiative[state.turn + 1 :])
    once, barred = _DELAYS.of(state.round), "Combined" if unit.origin else None
    for other in (each for each in later if each.fate is None):
        run = partial(delay_until_after, battle, unit, other.id)
        yield Option(unit, DELAY_INITIATIVE, Purpose.TEAMWORK, run, other, once=once, barred=barred)


def delay_until_after(battle: Battle, unit: Unit, other: str) -> None:
    """Move the unit to just after another in the Initiative order."""
    order = [key for key in battle.state.initiative if key != unit.id]
    order.insert(order.index(other) + 1, unit.id)
    battle.state.initiative = tuple(order)


def postpone_turn(battle: Battle, unit: Unit) -> None:
    """Count a Turn that has begun as delayed, and begin that of the unit now in its place."""
    _DELAYS.of(battle.state.round).set(unit, 1)
    battle.state.phase = Phase.UPKEEP


def has_delayed(battle: Battle, unit: Unit) -> bool:
    """Whether the unit has delayed its Initiative in this Round."""
    return bool(_DELAYS.of(battle.state.round).get(unit))


def concede(battle: Battle, unit: Unit) -> None:
    """Withdraw all of a seat's units. The side fights on if another seat has any."""
    battle.emit(Conceded(unit.id))
    for each in battle.present:
        if each.seat == unit.seat and each.fate is None:
            leave(battle, each, Fate.RETREATED)
    if all(ally.allied for ally in battle.squadmates(unit)):
        battle.state.outcome = Outcome(unit.side.other, Ending.CONCEDED)
