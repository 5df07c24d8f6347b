"""An order in words that a player could follow, such as "move to C4 and Maneuver"."""

from ggg_tui.abilities.charging import CHARGE
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.actions import other
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.actions.talk_down import TALK_DOWN
from ggg_tui.rules.options import Option
from ggg_tui.rules.orders import AIM, ASSIST, ATTACK, ENGAGE, ON, SUPPRESS, Order
from ggg_tui.rules.turn import Turn

_ACTIONS = {
    ATTACK: "attack {target} with {weapon}",
    ENGAGE: "Engage {target} with {weapon}",
    SUPPRESS: "Suppress {target} with {weapon}",
    ASSIST: "attack {target} with {weapon} to Assist {ally}",
    AIM: "Aim {weapon} at {target}",
    CHARGE: "charge {weapon}",
    TALK_DOWN: "talk {target} down",
    other.MANEUVER: "Maneuver",
    other.MICROMANAGE: "Micromanage",
    other.DISENGAGE: "Disengage",
    other.DELAY: "hold its {held} until {target} acts",
}


def order_text(turn: Turn, order: Order, *, names_zone: bool = False) -> str:
    """A legal order as an imperative. `names_zone` says where a unit that stands still stays."""
    names, unit = UnitNames(turn.battle.state.units), turn.unit
    moves = order.to not in (None, unit.zone)
    if order.action == other.BOOST and moves:
        return f"Boost to {order.to}"
    target = names.plain(order.target) if order.target not in ("", unit.id) else ""
    usual = "use {action}" + (" on {target}" if target or order.zone else "")
    words = _ACTIONS.get(order.action, usual + (" with {weapon}" if order.weapon else "")).format(
        action=order.action,
        weapon=order.weapon,
        target=target or str(order.zone),
        ally=names.plain(order.dial(ALLY)) if order.dial(ALLY) else "an Ally",
        held=order.dial(other.HELD) or "Action",
    )
    labels = {dial.key: dial.label for dial in turn.dials(order)} if order.dials else {}
    details = [f"aimed at {order.zone}"] if target and order.zone else []
    details += (
        names.within((labels.get(key) or key) + ("" if value == ON else f": {value}"))
        for key, value in order.dials
        if key not in (ALLY, other.HELD)
    )
    words += f" ({'; '.join(details)})" if details else ""
    if moves:
        return f"move to {order.to} and {words}"
    return f"stay at {unit.zone} and {words}" if names_zone else words


def option_text(turn: Turn, option: Option) -> str:
    if option.target not in ("", turn.unit.id):
        return f"use {option.name} on {UnitNames(turn.battle.state.units).plain(option.target)}"
    detail = "" if option.target else option.detail
    if detail in (ON, "off"):
        return f"switch {option.name} {detail}"
    return f"use {option.name} ({detail})" if detail else f"use {option.name}"
