"""What only the players' screen shows: who must decide, the squad at a glance, and the result."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rich.text import Text

from ggg_tui.play.spectator import Asked
from ggg_tui.play.table_dice import TableRoll
from ggg_tui.records.outcome_text import ending_text, winner_text
from ggg_tui.records.record import Record
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Event
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.requests import Dice, Pick, Topic
from ggg_tui.rules.roll_terms import ForInitiative
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Body, State
from ggg_tui.rules.windows import Reaction, Timing
from ggg_tui.ui.battle import cards, dice_text
from ggg_tui.ui.battle.header import seat_badge
from ggg_tui.ui.battle.result_text import large_verdict, result_table
from ggg_tui.ui.kit.text import Line, centred, fit, joined, row, ruled, text, wrapped

MOST_UP_NEXT = 3
TABLE_WIDTH = 76  # The least for the table of a result.


def deciding_seat(state: State, asked: Asked) -> str:
    """The seat that the table is waiting for, or "" if there is none."""
    if asked:
        return asked.seat
    return state.actor.seat if state.actor else ""


def status(record: Record, battle: Battle, asked: Asked, width: int) -> Text:
    """One line: who must decide what, and whose Turns come next."""
    state, names = battle.state, UnitNames(battle.state.units)
    if outcome := state.outcome:
        won = text(winner_text(outcome, battle.setup), "heading")
        return fit(joined((won, ending_text(outcome, battle.setup))), width)
    seat = deciding_seat(state, asked)
    badge = [seat_badge(record, seat)] if seat else []
    now = joined((*badge, text(_decision(state, asked, names), "strong")))
    later = state.initiative[state.turn + 1 :] + state.initiative[: state.turn]
    coming = [key for key in (later if state.actor else state.initiative) if not battle[key].fate]
    for count in range(min(MOST_UP_NEXT, len(coming)), 0, -1):
        after = Text.assemble(("Next: ", "faint"), joined(map(names, coming[:count]), ", "))
        if now.cell_len + after.cell_len + 2 <= width:
            return row(now, after, width)
    return fit(now, width)


def _decision(state: State, asked: Asked, names: UnitNames) -> Line:
    match asked:
        case TableRoll(dice=Dice(terms=ForInitiative())):
            return f"Rolling {dice_text.wanted(asked)} for Initiative"
        case TableRoll():  # Its cause may be a secret.
            who = (" for ", names(asked.units[0])) if asked.units[0] else ()
            return Text.assemble(f"Rolling {dice_text.wanted(asked)}", *who)
        case Reaction() if asked.moment.timing is Timing.FORMATION:
            return "Last preparations"
        case Reaction():
            return names(asked.unit) + " may react"
        case Pick(topic=Topic.MAIM):
            return Text.assemble("Choosing the Maim of ", names(asked.subject))
        case Pick():
            return names(asked.unit) + " has a choice to make"
        case Declaration():
            return names(asked.unit.id) + " declares its next Turn"
    if state.actor:
        return names(state.actor.id) + "'s Turn"
    return "A new Round begins" if state.round else "Deployment"


def squad(battle: Battle, width: int, height: int) -> Iterator[Line]:
    """The players' units, in as much detail as there is room for. In versus, both sides'."""
    setup, room = battle.setup, height - 1
    ours = (unit for unit in battle.present if setup.versus or unit.side is Side.SQUAD)
    units = [unit for unit in ours if not unit.owner and unit.body is not Body.PASSENGER]
    yield ruled("Units" if setup.versus else "The squad", width)
    if 3 * len(units) <= room:
        drawn = [cards.card(battle, unit, width) for unit in units]
        if sum(map(len, drawn)) > room:
            drawn = [card[: room // len(units)] for card in drawn]
        gap = [Text()] if sum(map(len, drawn)) + len(drawn) - 1 <= room else []
        yield from [*chain.from_iterable(gap + card for card in drawn)][len(gap) :]
        return
    shown = units if len(units) <= room else units[: room - 1]
    yield from (cards.one_line(unit, width) for unit in shown)
    if len(shown) < len(units):
        yield text(f"and {len(units) - len(shown)} more", "faint")


def result(battle: Battle, events: Sequence[Event], width: int, height: int) -> Iterator[Line]:
    """A finished battle's verdict, and its table if that fits whole."""
    setup, outcome = battle.setup, battle.state.outcome
    assert outcome
    letters = large_verdict(outcome, won=setup.versus or outcome.winner is Side.SQUAD)
    words = text(winner_text(outcome, setup), "heading"), ending_text(outcome, setup)
    lines: list[Line] = [
        centred(line, width) for line in (*letters, *wrapped([joined(words)], width))
    ]
    table = [*result_table(battle, events, width)] if width >= TABLE_WIDTH else []
    if len(lines) + len(table) < height:
        lines += table
    yield ruled("", width)
    yield from [""] * ((height - 1 - len(lines)) // 2)
    yield from lines
