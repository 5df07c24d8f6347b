"""A finished battle's result: the verdict in large letters, and what each unit did."""

from collections.abc import Iterable, Iterator

from attrs import astuple
from rich.text import Text

from ggg_tui.records.statistics import COLUMNS, UnitStatistics, tally
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Event
from ggg_tui.rules.setup import Side, Task
from ggg_tui.rules.state import Fate, Outcome, Unit
from ggg_tui.ui.battle import cards
from ggg_tui.ui.battle.mission import objectives
from ggg_tui.ui.kit.lettering import large
from ggg_tui.ui.kit.text import Line, fit, ruled, text

_STATISTICS_WIDTH = sum(len(name) + 1 for name in COLUMNS)
_FATE_WIDTH, _NAME_WIDTH = 11, 22


def large_verdict(outcome: Outcome, won: bool) -> list[Text]:
    word, style = ("VICTORY", "good") if won else ("DEFEAT", "alarm")
    word, style = (word, style) if outcome.winner else ("DRAW", "notice")
    return [text(line, style) for line in large(word)]


def result_table(battle: Battle, events: Iterable[Event], width: int) -> Iterator[Line]:
    """The objectives, and then a row for each unit that fought."""
    setup, state, spare = battle.setup, battle.state, width - _STATISTICS_WIDTH - _FATE_WIDTH
    gap = " " * (1 + max(0, spare - _NAME_WIDTH) // len(COLUMNS))
    name_width = spare - (len(gap) - 1) * len(COLUMNS)
    if setup.objectives:
        yield from objectives(battle)
        yield ""
    statistics = tally(events, state)
    yield text(f"{'':{name_width}}{'Fate':{_FATE_WIDTH}}{gap}{gap.join(COLUMNS)}", "faint")
    side = None
    escaping = any(each.task is Task.ESCAPE for each in setup.objectives)
    for starter in setup.starters:
        unit = state.units[starter.id]
        if unit.fate is Fate.AWAITED:
            continue
        if unit.side is not side:
            side = unit.side
            yield ruled("", width)
        name = fit(cards.name(unit), name_width - 1)
        fate = fit(_fate(unit, escaping), _FATE_WIDTH)
        yield Text.assemble(name, " ", fate, _statistics(statistics[unit.id], gap))


def _fate(unit: Unit, escaping: bool) -> Text:
    if escaping and unit.fate is Fate.RETREATED and unit.side is Side.SQUAD:
        return text("Got away", "good")
    if unit.fate:
        return text(unit.fate.title(), "bad")
    return text(f"{unit.left}/{unit.capacity} left", "good")


def _statistics(statistics: UnitStatistics, gap: str) -> Text:
    pairs = zip(COLUMNS, astuple(statistics), strict=True)
    return Text.assemble(*((f"{gap}{n:>{len(name)}}", "" if n else "faint") for name, n in pairs))
