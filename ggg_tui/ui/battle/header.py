"""The two lines above the map: where the battle stands, and whose decision it is."""

from collections.abc import Iterator
from itertools import accumulate

from rich.cells import cell_len
from rich.text import Text

from ggg_tui.data.goals import current_goal
from ggg_tui.records.record import Record
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Environment
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Phase, State, Unit
from ggg_tui.ui.battle.mission import omen_text
from ggg_tui.ui.kit.text import Line, clickable, joined, row, text

SEAT_COLOURS, FIRST_WARM = 7, 3
MIN_ORDER_WIDTH = 22  # The cells that the order of Turns keeps beside a long goal.
ORDER = "Order "
_TURN_PHASES = (Phase.BEGINNING, Phase.ACTION, Phase.END)
_OTHER_PHASES = {Phase.OVER: "Over", Phase.ROUND: "New Round"}


def seat_badge(record: Record, seat_id: str) -> Text:
    """A seat's name in its colour: cool ones for the squad, and warm ones against it."""
    side_of = record.setup.side_of
    seat = next(seat for seat in record.seats if seat.id == seat_id)
    ordered = sorted((each.id for each in record.seats), key=side_of, reverse=True)
    squad = sum(side_of(each) is Side.SQUAD for each in ordered)
    index = ordered.index(seat_id)
    colour = index if index < squad else max(squad, FIRST_WARM) + index - squad
    return text(f" {seat.name} ", f"seat.{colour % SEAT_COLOURS}")


def header(battle: Battle, badge: Line, width: int) -> Iterator[Text]:
    state, setup = battle.state, battle.setup
    clock = Text.assemble(
        (f"Round {state.round}  " if state.round else "", "strong"),
        ("Tension ", "faint"),
        (f"+{state.tension}", "notice"),
    )
    setting = setup.field.environment
    notes = [] if setting is Environment.LAND else [str(setting)]
    notes += ["house rules"] if setup.homebrew.house_rules else []
    where = f" ({', '.join(notes)})" if notes else ""
    name = Text.assemble((setup.name, "heading"), (where, "notice"))
    # Where room is short, only the current phase is named.
    statuses = [joined((clock, phases, badge), "  ") for phases in _phases(state)]
    fitting = (each for each in statuses if name.cell_len + each.cell_len < width)
    yield row(name, next(fitting, statuses[-1]), width)

    goal = Text.assemble(("Goal: ", "faint"), current_goal(battle))
    if 0 < state.round <= setup.new_goal_until and not state.outcome:
        goal = text(f" NEW GOAL: {current_goal(battle)} ", "badge.acting")
    elif state.omen and not state.outcome:
        coming = Text.assemble(("Next: ", "faint"), (omen_text(state.omen), "notice"))
        both = joined((coming, goal), "  ")
        goal = both if both.cell_len <= width - MIN_ORDER_WIDTH else coming
    goal.truncate(width - MIN_ORDER_WIDTH, overflow="ellipsis")
    order = _turn_order(state, width - goal.cell_len - 2)
    yield row(order, clickable(goal, command="mission"), width)


def _phases(state: State) -> list[Text]:
    """The line of phases in each form that it can take, longest first."""
    now = Phase.BEGINNING if state.phase is Phase.UPKEEP else state.phase
    if now not in _TURN_PHASES:
        return [text(f"[{_OTHER_PHASES.get(now, 'Deployment')}]", "heading")]
    current = text(f"[{now.title()}]", "heading")
    names = (current if p is now else text(p.title(), "faint") for p in _TURN_PHASES)
    return [text("›", "faint").join(names), current]


def _turn_order(state: State, width: int) -> Text:
    """The units in Initiative order, by name if there is room.

    If even their tags are too long, it starts at the actor and counts the rest.
    """
    units = [state.units[key] for key in state.initiative if state.units[key].fate is None]
    width -= len(ORDER)

    def listed(units: list[Unit], labels: list[str], between: str, more: str = "") -> Text:
        tags = (
            text(f"[{label}]", f"badge.{u.side}") if u is state.actor else text(label, u.side)
            for u, label in zip(units, labels, strict=False)
        )
        shown = joined(
            (clickable(tag, unit=u.id) for tag, u in zip(tags, units, strict=False)), between
        )
        return Text.assemble((ORDER, "faint"), shown, (more, "faint"))

    names = UnitNames(state.units)
    brackets = 2 if any(unit is state.actor for unit in units) else 0
    for labels, between in (
        ([f"{u.id} {names.after_tag(u.id)}" for u in units], "  "),
        ([u.id for u in units], " "),
    ):
        if cell_len(between.join(labels)) + brackets <= width:
            return listed(units, labels, between)
    index = next((place for place, unit in enumerate(units) if unit is state.actor), 0)
    units = units[index:] + units[:index]
    ends = accumulate(len(unit.id) + 1 for unit in units)
    shown = sum(end + brackets + len(f"+{len(units)}") <= width for end in ends)
    return (
        listed(units, [u.id for u in units[:shown]], " ", f" +{len(units) - shown}")
        if shown
        else Text()
    )
