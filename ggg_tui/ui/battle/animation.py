"""Turns each event into the frames that animate it, within the time that a Round may take."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from ggg_tui.data.content import Content
from ggg_tui.data.goals import objective_text
from ggg_tui.records.narration.surprises import goal_news, terrain_news
from ggg_tui.records.voices import Voices
from ggg_tui.rules import events as ev
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import between
from ggg_tui.rules.state import Fate
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.cut_ins.attacks import latest_attack
from ggg_tui.ui.battle.cut_ins.clips import FLIGHT, Clips, Length
from ggg_tui.ui.battle.surprise_cards import goal_card, speech_card
from ggg_tui.ui.kit.text import Line

FRAME, STEP, SHORT, PAUSE = 0.04, 0.06, 0.15, 0.45  # In seconds.
NEWS, LAST_LOOK = Length(0, 1.1, is_long=True), Length(0, 0.3)
SPEECH = 0.3  # The seconds that a spoken line adds.
READING_SPEED, GOAL_SECONDS = 30, 2.5  # Characters a second, for a surprise's line.
ROUND_SECONDS, USUAL_UNITS = 5.9, 8  # A larger battle has more time, in proportion.
# The seconds that are kept for the rest of this Turn, and for each Turn to come. A long cut-in
# keeps less, and so is shortened less.
KEPT, KEPT_BY_A_LONG_ONE = (3, 0.7), (1.2, 0.5)
# It draws in the menu's place, given its size and whether the terminal lacks colour or Unicode.
DrawCutIn = Callable[[int, int, bool], Iterable[Line]]


class Frame(NamedTuple):
    view: BoardView
    seconds: float
    cut_in: DrawCutIn | None = None  # None leaves the last one on the screen.


class Animator:
    """Makes the frames for a battle's events, and shortens them as a Round's time is spent."""

    def __init__(self, content: Content, voices: Voices, is_timed: bool = True) -> None:
        self._content, self._voices, self._is_timed = content, voices, is_timed
        self._round, self._seconds_left = -1, 0.0

    def frames(self, events: Sequence[ev.Event], battle: Battle) -> Iterator[Frame]:
        """The frames for the last event. `battle` is as it left it, and must not change."""
        view, length = _on_the_map(events[-1], battle)
        if surprise := self._surprise(events[-1], battle):  # It is rare, and is never shortened.
            yield Frame(view(1), surprise[1], surprise[0])
            return
        clips = list(Clips(self._content, self._voices, events, battle))
        for cut_in, motion, wanted in clips:
            shown = _shot(events, battle) if wanted is FLIGHT else view
            if cut_in.speech:
                wanted = wanted._replace(still=wanted.still + SPEECH)
            for progress, seconds in self._timed(wanted, battle):
                yield Frame(shown(progress), seconds, partial(cut_in.lines, motion, progress))
        if length and not clips:
            for progress, seconds in self._timed(length, battle):
                yield Frame(view(progress), seconds)

    def _surprise(self, event: ev.Event, battle: Battle) -> tuple[DrawCutIn, float] | None:
        """The card for a surprise's line or goal, and the seconds that it takes to read."""
        if isinstance(event, ev.Spoke):
            card = partial(speech_card, self._content, battle, event, 1)
            return card, PAUSE + len(event.words) / READING_SPEED
        if isinstance(event, ev.GoalsChanged):
            return partial(goal_card, [*goal_news(event, battle.setup)]), GOAL_SECONDS
        return None

    def last_look(self, view: BoardView) -> Iterator[Frame]:
        """A frame that holds the cut-in for a moment, before a prompt takes its place."""
        return (Frame(view, seconds) for _, seconds in self._timed(LAST_LOOK, view.battle))

    def restart(self) -> None:
        """Give the Round its whole time again, as after an undo."""
        self._round = -1

    def _timed(self, wanted: Length, battle: Battle) -> Iterator[tuple[float, float]]:
        """Each frame's progress and seconds. Less time gives fewer, but always the last."""
        share = self._spend(wanted, battle) if self._is_timed else 1
        count = max(1, round(share * wanted.moving / FRAME))
        for nth in range(1, count + 1):
            still = wanted.still if nth == count else 0
            yield nth / count, share * (wanted.moving / count + still)

    def _spend(self, wanted: Length, battle: Battle) -> float:
        """The share of its time that something gets. It never gets all that the Round has left."""
        state = battle.state
        if state.round != self._round:
            units = max(USUAL_UNITS, sum(unit.fighting for unit in state.units.values()))
            self._round, self._seconds_left = state.round, ROUND_SECONDS * units / USUAL_UNITS
        to_come = sum(battle[key].fighting for key in state.initiative[state.turn + 1 :])
        this_turn, each_turn = KEPT_BY_A_LONG_ONE if wanted.is_long else KEPT
        seconds = wanted.moving + wanted.still
        share = min(1, self._seconds_left / (seconds + this_turn + each_turn * to_come))
        self._seconds_left -= share * seconds
        return share


View = Callable[[float], BoardView]  # The map, given the progress from 0 to 1.


def _on_the_map(event: ev.Event, battle: Battle) -> tuple[View, Length | None]:
    """What the map shows of an event, and for how long if the event has no cut-in."""
    actor = battle.state.actor.id if battle.state.actor else ""

    def still(view: BoardView, seconds: float) -> tuple[View, Length | None]:
        return lambda _: view, Length(0, seconds) if seconds else None

    def flash(
        unit: str, label: str, mark: Mark, seconds: float = 0, banner: str = ""
    ) -> tuple[View, Length | None]:
        zone = battle[unit].zone
        view = BoardView(battle, actor, unit, {zone: mark}, {zone: label}, banner=banner)
        return still(view, seconds)

    match event:
        case ev.TurnBegan():
            return still(BoardView(battle, event.unit), FRAME)
        case ev.Moved() if len(event.path) > 1:
            return partial(_move, event, battle), Length(STEP * min(5, len(event.path) - 1))
        case ev.Fired():
            view = BoardView(battle, event.unit, marks=dict.fromkeys(event.zones, Mark.AREA))
            return still(view, SHORT if len(event.zones) > 1 else 0)
        case ev.AccuracyTested():
            marks = {battle[event.target].zone: Mark.AREA}
            return still(BoardView(battle, event.unit, event.target, marks), 0)
        case ev.Struck(result=result) if not result.damage:
            return flash(event.target, "0" if result.hit else "miss", Mark.MISS, SHORT)
        case ev.Damaged():
            return flash(event.unit, f"-{event.amount}", Mark.HIT, 2 * SHORT)
        case ev.Restored() if event.threshold:
            return flash(event.unit, f"+{event.threshold}", Mark.MEND, SHORT)
        case ev.Maimed():
            return flash(event.unit, "BURN" if event.called else "MAIM", Mark.HIT)
        case ev.LevelLost():
            return flash(event.unit, f"LV {event.level + 1}", Mark.HIT)
        case ev.Left(fate=Fate.DESTROYED):
            return flash(event.unit, "\\**/", Mark.HIT)
        case ev.Left(fate=Fate.ROUTED):
            banner = f"{battle[event.unit].name} is forced to retreat"
            return flash(event.unit, "OUT", Mark.HIT, PAUSE, banner)
        case ev.Foiled():
            return flash(event.unit, "✗", Mark.MEND)
        case ev.Arrived():
            return flash(event.unit, "NEW", Mark.AREA, PAUSE, f"{battle[event.unit].name} arrives")
        case ev.SurpriseCame() if event.title:
            return still(BoardView(battle, actor, banner=event.title.upper()), PAUSE)
        case ev.TerrainChanged():
            marks = dict.fromkeys(event.zones, Mark.AREA)
            return lambda _: BoardView(battle, actor, "", marks, banner=terrain_news(event)), NEWS
        case ev.Combined():
            banner = f"{battle[event.unit].name} and {battle[event.other].name} are one"
            return flash(event.unit, "JOIN", Mark.MEND, PAUSE, banner)
        case ev.Told(loud=True):
            return lambda _: BoardView(battle, actor, event.source, banner=event.words), NEWS
        case ev.ObjectiveSettled() if not battle.state.outcome:
            words = objective_text(battle.setup.objectives[event.place], battle.setup)
            banner = f"{'Done' if event.met else 'Failed'}: {words}"
            return lambda _: BoardView(battle, actor, banner=banner), NEWS
        case ev.Used() | ev.DuelBegan() if battle.state.round:
            return still(BoardView(battle, actor, event.unit), STEP)
    return still(BoardView(battle, actor), 0)


def _move(event: ev.Moved, battle: Battle, progress: float) -> BoardView:
    steps = ceil(progress * (len(event.path) - 1))
    view = BoardView(battle, event.unit, moved={event.unit: event.path[steps]})
    view.mark(event.path[:steps], Mark.PATH)
    return view


def _shot(events: Sequence[ev.Event], battle: Battle) -> View:
    """The shot of the last event, a strike, as it crosses the map."""
    event = events[-1]
    assert isinstance(event, ev.Struck)
    start, attack = battle[event.unit].zone, latest_attack(events, event.unit)
    line = sorted(between(start, battle[event.target].zone), key=start.distance)

    def view(progress: float) -> BoardView:
        shown, tip = BoardView(battle, event.unit, event.target), ceil(progress * len(line))
        shown.mark(attack.fired.zones if attack else (), Mark.AREA)
        shown.mark(line[max(0, tip - 3) : tip], Mark.SHOT)
        return shown

    return view
