"""How an order that is not yet given looks on the map and in the details."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.orders import AIM, SUPPRESS, Order
from ggg_tui.rules.turn import Turn
from ggg_tui.ui.battle import forecasts, sheets
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.consequence_text import notes, price
from ggg_tui.ui.battle.prompts.base import PromptHost
from ggg_tui.ui.battle.risk_text import marked, warnings
from ggg_tui.ui.battle.salvage_text import target_lines
from ggg_tui.ui.kit.text import Line, joined, ruled, text


def plan_view(turn: Turn, order: Order) -> BoardView:
    """The map with an order's path, area and expected Damage."""
    battle, unit, judged = turn.battle, turn.unit, turn.judge(order)
    view = BoardView(battle, unit.id, order.target)
    if isinstance(judged, str):
        return view
    view.order = turn, order
    view.mark(judged.route.path[:-1], Mark.PATH)
    view.moved[unit.id] = judged.unit.zone
    if judged.action.rolls_accuracy and judged.use.shape:
        view.mark(judged.use.zones(), Mark.AREA)
    for each in forecasts.forecasts(judged)[:1]:
        view.subject, view.expected_damage = each.target.id, each.odds.damage.mean
    return view


def plan_note(plan: Plan, note: Line | None = None) -> Text:
    """The end of an order's menu line: a mark of its risk, and by default its forecast."""
    return marked(forecasts.summary(plan) if note is None else note, forecasts.consequences(plan))


def _title(battle: Battle, order: Order) -> str:
    known = order.target in battle.state.units
    aim = UnitNames(battle.state.units).plain(order.target) if known else order.zone
    action = f"{AIM} at" if order.action == AIM and aim else order.action
    return f"{action} {aim or ''}".strip()


def _move_and_price(plan: Plan) -> Text:
    moves = len(plan.route.path) > 1
    parts = [text(f"Move to {plan.unit.zone}" if moves else "Stand still")]
    if plan.action.offensive:
        parts.append(text(f"Range {plan.unit.zone.distance(plan.use.aim)}"))
    return joined([*parts, *price(forecasts.consequences(plan))], ", ")


def plan_detail(
    host: PromptHost, turn: Turn, order: Order, width: int, *, sums: bool
) -> Iterator[Line]:
    """An order's forecast, warnings and price. With `sums`, the modifiers are shown too."""
    content, judged = host.content, turn.judge(order)
    yield ruled(_title(turn.battle, order), width)
    if isinstance(judged, str):
        yield text(f"Not possible: {judged}.", "notice")
        # For a Power, the reason is in its own rule and not in the Weapon's.
        is_power = turn.actions[order.action].genre
        yield from (
            sheets.rule(content, _entry(turn, order)) if is_power else _rules(content, turn, order)
        )
        return
    found, stated = forecasts.forecasts(judged), forecasts.consequences(judged)
    for each in found[:1]:
        yield from forecasts.headline(each, width)
    yield from warnings(stated)
    yield _move_and_price(judged)
    yield from notes(stated)
    yield from _salvage(host, judged)
    if later := stated.next_shot:
        yield text("Next Turn, if nobody moves:", "faint")
        yield from forecasts.headline(later, width)
    if not found:
        yield from sheets.rule(content, _entry(turn, order))
    elif sums:
        yield from forecasts.other_enemies_hit(judged)
        yield from forecasts.modifier_lines(found[0], width)


def _salvage(host: PromptHost, plan: Plan) -> Iterator[Line]:
    for each in forecasts.forecasts(plan)[:1]:
        spares = plan.order.action == SUPPRESS and each.destroy > 0
        yield from target_lines(host.carried(each.target), each.target, spares)


def _entry(turn: Turn, order: Order) -> str:
    return turn.actions[order.action].entry


def _rules(content: Content, turn: Turn, order: Order) -> Iterator[Line]:
    gear = turn.unit.sheet.find(order.weapon or order.action)
    yield from (
        sheets.gear_rules(content, gear) if gear else sheets.rule(content, _entry(turn, order))
    )


def plan_in_full(host: PromptHost, turn: Turn, order: Order, width: int) -> Iterator[Line]:
    """The details page of an order: its whole forecast, and the rules that it uses."""
    content, judged = host.content, turn.judge(order)
    if isinstance(judged, str):
        yield text(f"Not possible: {judged}.\n", "notice")
    else:
        stated = forecasts.consequences(judged)
        yield from (*warnings(stated, in_full=True), _move_and_price(judged), *notes(stated))
        yield from _salvage(host, judged)
        yield from forecasts.in_full(judged, width)
    if order.weapon:
        yield from (ruled(order.weapon, width), *_rules(content, turn, order), "")
    yield from sheets.entry_lines(content, _entry(turn, order), width)
