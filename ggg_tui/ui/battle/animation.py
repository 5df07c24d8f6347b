"""Turns each event into the frames that animate it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ggg_tui.abilities.charging import CHARGE
from ggg_tui.data.goals import objective_text
from ggg_tui.rules import events as ev
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import between
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import Fate
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.boss_text import boss_level_text
from ggg_tui.ui.kit.text import Line

BLINK, SHORT, PAUSE, LONG = 0.05, 0.2, 0.45, 1.1  # In seconds.
CutIn = Callable[[int, int], Iterable[Line]]  # It draws in the menu's place, given its size.


class Frame(NamedTuple):
    view: BoardView
    seconds: float
    cut_in: CutIn | None = None


def frames(event: ev.Event, battle: Battle) -> Iterator[Frame]:
    """The frames for an event. `battle` is as the event left it, and must not change afterwards."""
    actor = battle.state.actor.id if battle.state.actor else ""

    def flash(unit: str, label: str, mark: Mark, seconds: float = PAUSE, banner: str = "") -> Frame:
        zone = battle[unit].zone
        view = BoardView(battle, actor, unit, {zone: mark}, {zone: label}, banner=banner)
        return Frame(view, seconds)

    match event:
        case ev.TurnBegan():
            yield Frame(BoardView(battle, event.unit), BLINK)
        case ev.Moved():
            for steps, zone in enumerate(event.path[1:], 1):
                view = BoardView(battle, event.unit, moved={event.unit: zone})
                view.mark(event.path[:steps], Mark.PATH)
                yield Frame(view, 2.5 * BLINK)
        case ev.Fired():
            yield from _shot(event, battle)
        case ev.Struck(result=result) if not result.damage:
            yield flash(event.target, "0" if result.hit else "miss", Mark.MISS)
        case ev.Damaged():
            yield flash(event.unit, f"-{event.amount}", Mark.HIT)
        case ev.Restored() if event.threshold:
            yield flash(event.unit, f"+{event.threshold}", Mark.MEND, SHORT)
        case ev.Maimed():
            banner = f"{battle[event.unit].name}: {event.words}"
            label = "BURN" if event.called else "MAIM"
            yield flash(event.unit, label, Mark.HIT, 1.5 * PAUSE, banner)
        case ev.LevelLost() if battle[event.unit].sheet.has_boss_levels and event.level < LEVELS:
            banner = f"{battle[event.unit].name} rises to Level {event.level + 1}".upper()
            if gains := boss_level_text(battle, battle[event.unit], event.level + 1):
                banner += f": {gains}"
            yield flash(event.unit, f"LV {event.level + 1}", Mark.HIT, LONG, banner)
        case ev.Left(fate=Fate.DESTROYED):
            banner = f"{battle[event.unit].name} is destroyed"
            for label in ("*", "\\**/", "· ·"):
                yield flash(event.unit, label, Mark.HIT, SHORT, banner)
        case ev.Left(fate=Fate.ROUTED):
            banner = f"{battle[event.unit].name} is forced to retreat"
            yield flash(event.unit, "OUT", Mark.HIT, 1.5 * PAUSE, banner)
        case ev.Told(loud=True):
            yield Frame(BoardView(battle, actor, event.source, banner=event.words), LONG)
        case ev.Used() if event.genre:
            banner = f"★ {battle[event.unit].name}: {event.name} ★"
            yield Frame(BoardView(battle, actor, event.unit, banner=banner), 1.5 * PAUSE)
        case ev.Acted(order=order) if order.action == CHARGE:
            banner = f"{battle[event.unit].name} is charging {order.weapon}".upper()
            yield flash(event.unit, "!!", Mark.HIT, LONG, banner)
        case ev.Arrived():
            yield flash(event.unit, "NEW", Mark.AREA, PAUSE, f"{battle[event.unit].name} arrives")
        case ev.ObjectiveSettled() if not battle.state.outcome:
            words = objective_text(battle.setup.objectives[event.place], battle.setup)
            banner = f"{'Done' if event.met else 'Failed'}: {words}"
            yield Frame(BoardView(battle, actor, banner=banner), LONG)
        case ev.Combined():
            banner = f"{battle[event.unit].name} and {battle[event.other].name} are one"
            yield flash(event.unit, "JOIN", Mark.MEND, PAUSE, banner)
        case ev.Used() | ev.DuelBegan() | ev.SystemsTested() if battle.state.round:
            yield Frame(BoardView(battle, actor, event.unit), SHORT)


def _shot(event: ev.Fired, battle: Battle) -> Iterator[Frame]:
    start = battle[event.unit].zone
    if not event.zones:
        return
    line = sorted(between(start, event.zones[len(event.zones) // 2]), key=start.distance)
    for tip in range(1, len(line) + 1):
        view = BoardView(battle, event.unit)
        view.mark(line[max(0, tip - 3) : tip], Mark.SHOT)
        yield Frame(view, min(BLINK, SHORT / len(line)))
    view = BoardView(battle, event.unit)
    view.mark(event.zones, Mark.AREA)
    yield Frame(view, SHORT if len(event.zones) > 1 else 2 * BLINK)
