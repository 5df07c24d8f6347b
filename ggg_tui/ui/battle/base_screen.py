"""The base of the screens that play a battle and that replay one."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from ggg_tui.records.record import Record, SeatAnswer
from ggg_tui.records.voices import Voices
from ggg_tui.rules.events import Event
from ggg_tui.rules.grid import Zone
from ggg_tui.ui.battle import cards, log, sheets
from ggg_tui.ui.battle.animation import Frame
from ggg_tui.ui.battle.board import MARGIN, Board, Cell
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.header import header
from ggg_tui.ui.battle.mission import mission
from ggg_tui.ui.battle.prompts.base import Prompt
from ggg_tui.ui.battle.prompts.examine import Examine
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line, centred, fit, text, wrapped

BAR_ROWS = 3  # The rows of the header and the hints.
REPORT_SAVE = "battle.jsonl"  # The name of the battle's save inside a crash report.
MIN_LOWER_ROWS, MIN_UPPER_ROWS = 10, 9
CARDS_WIDTH, WIDE_CARDS_WIDTH = 29, 40


class BaseBattleScreen(GameScreen):
    """A header, the map beside the unit cards, and below them a menu, details and the log."""

    board_view: BoardView
    record: Record
    has_many_commands = True
    extra_rows = 0  # The rows that a subclass takes for a panel of its own.

    def __init__(self) -> None:
        super().__init__()
        self.prompts: list[Prompt] = []  # A stack: the last is shown, and Esc closes it.
        self.skipping = asyncio.Event()  # Set to cut animations short.
        self._cell = Cell(4, 1)
        self._draw_cache = DrawCache()

    @cached_property
    def voices(self) -> Voices:
        return Voices(self.content, self.record)

    def current_badge(self) -> Line:
        """The badge of the seat that is deciding or being watched."""
        raise NotImplementedError

    def events_so_far(self) -> Sequence[Event]:
        raise NotImplementedError

    def answer(self, answer: SeatAnswer) -> None:
        raise NotImplementedError

    def menu_lines(self, width: int, height: int) -> Iterable[Line]:
        return self.prompts[-1].menu.lines(width, height)

    def detail_lines(self, width: int) -> Iterable[Line]:
        return self.prompts[-1].detail(width) if self.prompts else ()

    def open(self, prompt: Prompt) -> None:
        self.prompts.append(prompt)

    def commands(self) -> Commands:
        prompt, setup = self.prompts[-1], self.board_view.battle.setup
        commands = prompt.commands()
        if len(self.prompts) > 1:
            commands["back"] = Command(self.prompts.pop, "back")
        has_mission = setup.objectives or setup.hazards or setup.rules
        commands["mission"] = Command(self._show_mission, "mission" if has_mission else "")
        details = self.opens(Page, "Details", prompt.in_full)
        if isinstance(prompt, Examine):
            commands["details"] = Command(details)
            commands["examine"] = Command(self.prompts.pop)
        else:
            commands["details"] = Command(details, "details")
            commands["examine"] = Command(self.open_examine, "examine")
        return commands

    def pick(self, place: int) -> None:
        if self.prompts:
            self.prompts[-1].pick(place)

    async def show(self, frames: Iterable[Frame], tempo: float) -> None:
        """Play the frames of an animation, unless they are skipped."""
        for frame in frames:
            if self.skipping.is_set():
                return
            self.board_view = frame.view
            self.redraw()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.skipping.wait(), frame.seconds * tempo)

    def _show_mission(self) -> None:
        battle = self.board_view.battle
        lines: list[Line] = [*mission(self.content, battle), "", battle.setup.briefing]
        self.app.push_screen(Page("Mission", lambda _: lines))

    def open_examine(self) -> None:
        battle, view = self.prompts[-1].battle, self.board_view
        start = battle[view.subject].zone if view.subject else view.focus or Zone(0, 0)
        self.open(Examine(self, battle, view.actor, start))

    def show_sheet(self, unit_id: str) -> None:
        battle = self.board_view.battle
        draw = partial(sheets.whole_sheet, self.content, battle, battle[unit_id])
        self.app.push_screen(Page(battle[unit_id].name, draw))

    def show_log(self) -> None:
        self.app.push_screen(
            log.whole_log(self.events_so_far(), self.board_view.battle, self.voices)
        )

    def body(self) -> ComposeResult:
        yield Panel(self._header, id="header")
        with Horizontal(id="upper"):
            yield Panel(self._board, id="board")
            yield Panel(lambda *size: cards.cards(self.board_view, self.cache, *size), id="cards")
        with Horizontal(id="lower"):
            yield Panel(self.menu_lines, id="menu")
            yield Panel(self._detail, id="detail")
            yield Panel(self._log, id="log")

    def on_resize(self) -> None:
        """Make the Zones as large as the other panels allow."""
        field, (width, height) = self.board_view.battle.field, self.size
        width -= WIDE_CARDS_WIDTH if self.wide else CARDS_WIDTH
        height -= BAR_ROWS + MIN_LOWER_ROWS + self.extra_rows
        self._cell = cell = Cell.largest(field, width, height)
        columns = max(1, min(field.width, (width - MARGIN) // cell.width))
        rows = max(1, min(field.height, (height - 1) // cell.height))
        self.query_one("#board").styles.width = MARGIN + columns * cell.width
        self.query_one("#upper").styles.height = max(MIN_UPPER_ROWS, 1 + rows * cell.height)

    def clicked(self, event: events.Click) -> None:
        board = self.query_one("#board")
        if "unit" in event.style.meta:
            self.show_sheet(event.style.meta["unit"])
        elif self.prompts and board.region.contains_point(event.screen_offset):
            place = event.screen_offset - board.region.offset
            if zone := Board(self.board_view, self._cell, *board.size).zone_at(*place):
                self.prompts[-1].clicked(zone)
        else:
            super().clicked(event)

    @property
    def cache(self) -> DrawCache:
        self._draw_cache.keep_for(self.board_view.battle, *self.prompts[:1])
        return self._draw_cache

    def _board(self, width: int, height: int) -> Iterator[Line]:
        return Board(self.board_view, self._cell, width, height).lines(self.cache)

    def _header(self, width: int, height: int) -> Iterator[Line]:
        battle, banner = self.board_view.battle, self.board_view.banner
        top, goal = self.cache(("top", width), lambda: header(battle, self.current_badge(), width))
        yield top
        yield text(fit(centred(banner, width), width), "banner") if banner else goal

    def _detail(self, width: int, height: int) -> Iterator[Line]:
        """The details, and under them the log if it has no panel of its own."""
        lines = self.truncate_details(wrapped(self.detail_lines(width), width), height)
        yield from lines
        if not self.wide:
            yield from self._log(width, height - len(lines))

    def _log(self, width: int, height: int) -> Iterable[Line]:
        shown = self.events_so_far()
        draw = partial(log.recent, shown, self.board_view.battle, width, height, self.voices)
        return self.cache(("log", len(shown), width, height), draw)
