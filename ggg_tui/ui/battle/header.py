"""The two lines above the map: where the battle stands, and whose decision it is."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.records.record import Record
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Environment
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Phase, State
from ggg_tui.sheets.goals import next_step
from ggg_tui.ui.battle.mission import omen_in_words
from ggg_tui.ui.text import Line, clickable, joined, row, text

COLOURS, FIRST_WARM = 7, 3
_TURN_PHASES = (Phase.BEGINNING, Phase.ACTION, Phase.END)
_OTHER_PHASES = {Phase.OVER: "Over", Phase.ROUND: "New Round"}


def seat_badge(record: Record, seat_id: str) -> Text:
    """A seat's name in its colour: cool ones for the squad, and warm ones against it."""
    side_of = record.setup.side_of
    seat = next(seat for seat in record.seats if seat.id == seat_id)
    ordered = sorted((each.id for each in record.seats), key=side_of, reverse=True)
    squad = sum(side_of(each) is Side.SQUAD for each in ordered)
    place = ordered.index(seat_id)
    colour = place if place < squad else max(squad, FIRST_WARM) + place - squad
    return text(f" {seat.name} ", f"seat.{colour % COLOURS}")


def header(battle: Battle, whose: Line, width: int) -> Iterator[Text]:
    state, setup = battle.state, battle.setup
    clock = Text.assemble(
        (f"Round {state.round}  " if state.round else "", "strong"),
        ("Tension ", "faint"),
        (f"+{state.tension}", "notice"),
    )
    standing = joined((clock, _phases(state), whose), "  ")
    setting = setup.field.environment
    where = "" if setting is Environment.LAND else f" ({setting})"
    yield row(Text.assemble((setup.name, "heading"), (where, "notice")), standing, width)
    goal = Text.assemble(("Goal: ", "faint"), next_step(battle))
    if state.omen and not state.outcome:
        coming = Text.assemble(("Next: ", "faint"), (omen_in_words(state.omen), "notice"))
        goal = joined((coming, goal), "  ")
    goal.truncate(width * 3 // 5, overflow="ellipsis")
    yield row(_turn_order(state, width - goal.cell_len - 1), goal, width)


def _phases(state: State) -> Text:
    now = Phase.BEGINNING if state.phase is Phase.UPKEEP else state.phase
    if now not in _TURN_PHASES:
        return text(f"[{_OTHER_PHASES.get(now, 'Deployment')}]", "heading")
    names = (
        text(f"[{p.title()}]", "heading") if p is now else text(p.title(), "faint")
        for p in _TURN_PHASES
    )
    return text("›", "faint").join(names)


def _turn_order(state: State, width: int) -> Text:
    """A list too long for its place starts from the unit whose Turn it is."""
    units = [state.units[key] for key in state.initiative if state.units[key].fate is None]
    if state.actor in units and 3 * len(units) + 10 > width:
        place = units.index(state.actor)
        units = units[place:] + units[:place]
    tags = (
        clickable(
            text(f"[{u.id}]", f"badge.{u.side}") if u is state.actor else text(u.id, u.side),
            unit=u.id,
        )
        for u in units
    )
    return Text.assemble(("Order ", "faint"), joined(tags))
