"""The screen that stops a battle for a surprise."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.timer import Timer

from ggg_tui.data.goals import counted_names, zones_text
from ggg_tui.records.narration.surprises import goal_news, terrain_news
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules import events as ev
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Side
from ggg_tui.ui.battle.animation import FRAME
from ggg_tui.ui.battle.board import board_picture
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.cut_ins import motions
from ggg_tui.ui.battle.cut_ins.cut_in import CutIn
from ggg_tui.ui.battle.surprise_cards import CARD_ROWS, goal_card, speech_card
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import GUTTER, Line, centred, columns, fit, padded, text, wrapped

ENTRANCE = 0.6  # The seconds that a line takes to appear, and a unit to sweep in.
LEAST_PICTURE, MOST_PICTURE_ROWS, MOST_NEWS_ROWS = 24, 16, 4
_PARTS = ev.SurpriseCame, ev.Spoke, ev.TerrainChanged, ev.HazardCame, ev.Arrived, ev.GoalsChanged


def surprise_in(coming: Sequence[ev.Event]) -> list[ev.Event]:
    """The events of the surprise that these begin with, and of any that fire along with it."""
    begins = bool(coming) and isinstance(coming[0], ev.SurpriseCame)
    return list(takewhile(lambda event: isinstance(event, _PARTS), coming)) if begins else []


def is_only_talk(surprise: Sequence[ev.Event]) -> bool:
    return all(isinstance(event, ev.SurpriseCame | ev.Spoke) for event in surprise)


class SurpriseScreen(GameScreen):
    """The map and who has come, over each line in turn. A change of goal is the last card."""

    DEFAULT_CSS = "SurpriseScreen #surprise { height: 1fr; padding: 0 1; }"

    def __init__(self, surprise: Sequence[ev.Event], battle: Battle) -> None:
        """`battle` is a view of the battle after the surprise."""
        super().__init__()
        self._events, self._battle = surprise, battle
        self._lines = [event for event in surprise if isinstance(event, ev.Spoke)]
        self._arrivals = [battle[e.unit] for e in surprise if isinstance(e, ev.Arrived)]
        changes = (event for event in surprise if isinstance(event, ev.GoalsChanged))
        self._goals = [news for event in changes for news in goal_news(event, battle.setup)]
        self._card, self._last = 0, max(0, len(self._lines) + bool(self._goals) - 1)
        self._progress = 1.0
        self._entrance: Timer | None = None

    def body(self) -> ComposeResult:
        yield Panel(self._title_band, id="heading")
        yield Panel(self._scene, id="surprise")

    def on_mount(self) -> None:
        self._turn_to(0)

    def commands(self) -> Commands:
        if self._card == self._last:
            return {"confirm": Command(self.game.back, "go on"), "back": Command(self.game.back)}
        # A change of goal cannot be skipped.
        skip = partial(self._turn_to, self._last) if self._goals else self.game.back
        return {
            "confirm": Command(partial(self._turn_to, self._card + 1), "next"),
            "back": Command(skip, "skip"),
            "quit": Command(skip),
        }

    def clicked(self, event: events.Click) -> None:
        self.action_command(event.style.meta.get("command", "confirm"))

    def _turn_to(self, card: int) -> None:
        self._card = card
        if self._entrance:
            self._entrance.stop()
        if self.game.tempo:
            self._progress, frames = 0.0, max(1, round(ENTRANCE * self.game.tempo / FRAME))
            step = partial(self._move_on, 1 / frames)
            self._entrance = self.set_interval(FRAME, step, repeat=frames + 1)

    def _move_on(self, by: float) -> None:
        self._progress = min(1, self._progress + by)
        self.redraw()

    # Drawing.

    def _title_band(self, width: int, height: int) -> Iterator[Line]:
        titles = (event.title for event in self._events if isinstance(event, ev.SurpriseCame))
        title = next(filter(None, titles), self._usual_title())
        yield text(fit(centred(f"★  {title.upper()}  ★", width), width), "banner")

    def _usual_title(self) -> str:
        sides = {unit.side for unit in self._arrivals}
        if sides:
            return "Enemy reinforcements" if Side.ENEMY in sides else "Help arrives"
        if self._goals:
            return "New orders"
        return "On the radio" if is_only_talk(self._events) else "The ground changes"

    def _scene(self, width: int, height: int) -> Iterator[Line]:
        is_plain = bool(self.game.get_line_filters())
        news = list(wrapped(self._news(), width))[:MOST_NEWS_ROWS]
        rows = max(CARD_ROWS, len(self._goals) + 3) if self._lines or self._goals else 0
        room = height - rows - len(news)
        stage = self._stage(width, room, is_plain)
        yield from [""] * ((room - len(stage)) // 2)
        yield from (*stage, *(centred(line, width) for line in news))
        yield from [""] * ((room - len(stage) + 1) // 2)
        if self._card < len(self._lines):
            line, said = self._lines[self._card], self._progress
            yield from speech_card(self.content, self._battle, line, said, width, rows, is_plain)
        elif self._goals:
            yield from goal_card(self._goals, width, rows, is_plain)

    def _news(self) -> Iterator[Text]:
        """Who has come, and what has become of the ground."""
        for side in Side:
            if units := [unit for unit in self._arrivals if unit.side is side]:
                who = text(counted_names((unit.name for unit in units), " and "), side)
                verb = "arrive" if units[1:] else "arrives"
                yield Text.assemble(who, f" {verb} at {zones_text(u.zone for u in units)}.")
        for event in self._events:
            if isinstance(event, ev.TerrainChanged | ev.HazardCame):
                yield text(f"{terrain_news(event)}.", "notice")

    def _stage(self, width: int, height: int, is_plain: bool) -> list[Text]:
        """The map, beside a picture of the newcomers or else of whoever speaks first."""
        battle, content = self._battle, self.content
        kinds = list({unit.name: unit for unit in self._arrivals}.values())
        kinds = [unit for unit in kinds if unit.side is kinds[0].side][:3]
        kinds = kinds or [battle[line.source] for line in self._lines if line.source][:1]
        kept = max(LEAST_PICTURE, width // 3) if self.wide else LEAST_PICTURE
        board = list(board_picture(content, self._view(), width - kept - GUTTER, height))
        board_width = max(line.cell_len for line in board)
        if not kinds:
            return [Text.assemble(" " * ((width - board_width) // 2), line) for line in board]
        room, rows = width - board_width - GUTTER, min(height, MOST_PICTURE_ROWS)
        partners = tuple(kinds[1:]) if self.wide else ()
        names = UnitNames({unit.id: unit for unit in kinds})
        cut_in = CutIn(content, names, Text(), kinds[0], partners=partners)
        progress = self._progress if self._card == 0 else 1
        picture = cut_in.lines(motions.sweep_in, progress, room, rows, is_plain)[1:]
        tall = max(len(board), len(picture))
        parts = (padded([*[Text()] * ((tall - len(p)) // 2), *p], tall) for p in (board, picture))
        return list(columns(*zip(parts, (board_width, room), strict=True)))

    def _view(self) -> BoardView:
        view = BoardView(self._battle)
        for event in self._events:
            if isinstance(event, ev.TerrainChanged | ev.HazardCame):
                view.mark(event.zones, Mark.AREA)
        view.mark((unit.zone for unit in self._arrivals), Mark.AREA)
        view.labels = dict.fromkeys(list(view.marks)[-1:], "")  # A large map scrolls to it.
        return view
