"""The layout that playing and watching share: header, map, unit panels, and a lower row."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from ggg_tui.records.record import SeatAnswer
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

FRAME = 3  # The rows of the header and the hints.
COPY = "battle.jsonl"  # The battle, in a crash report.
LEAST_LOWER, LEAST_UPPER = 10, 9
LEAST_CARDS, ROOMY_CARDS = 29, 40


class BaseBattleScreen(GameScreen):
    board_view: BoardView
    has_many_commands = True
    spare_rows = 0  # Those that it has given to a panel of its own.

    def __init__(self) -> None:
        super().__init__()
        self.prompts: list[Prompt] = []
        self.skipping = asyncio.Event()
        self._cell = Cell(4, 1)
        self._memo = DrawCache()

    def current_badge(self) -> Line:
        raise NotImplementedError

    def told(self) -> Sequence[Event]:
        """The events up to the moment shown."""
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
        prompt = self.prompts[-1]
        commands = prompt.commands()
        if len(self.prompts) > 1:
            commands["back"] = Command(self.prompts.pop, "back")
        looking = isinstance(prompt, Examine)
        return commands | {
            "mission": Command(self._show_mission, "mission" * self._has_a_mission()),
            "details": Command(self._show_details, "" if looking else "details"),
            "examine": Command(self.prompts.pop)
            if looking
            else Command(self.open_examine, "examine"),
        }

    def pick(self, place: int) -> None:
        if self.prompts:
            self.prompts[-1].pick(place)

    async def show(self, frames: Iterable[Frame], tempo: float) -> None:
        for frame in frames:
            if self.skipping.is_set():
                return
            self.board_view = frame.view
            self.redraw()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.skipping.wait(), frame.seconds * tempo)

    def _has_a_mission(self) -> bool:
        setup = self.board_view.battle.setup
        return bool(setup.objectives or setup.hazards or setup.rules)

    def _show_mission(self) -> None:
        battle = self.board_view.battle
        self.app.push_screen(
            Page("Mission", lambda _: [*mission(self.content, battle), "", battle.setup.briefing])
        )

    def _show_details(self) -> None:
        self.app.push_screen(Page("Details", self.prompts[-1].in_full))

    def open_examine(self) -> None:
        battle, view = self.prompts[-1].battle, self.board_view
        start = battle[view.subject].zone if view.subject else view.focus or Zone(0, 0)
        self.open(Examine(self, battle, view.actor, start))

    def show_sheet(self, unit_id: str) -> None:
        battle = self.board_view.battle
        unit = battle[unit_id]
        self.app.push_screen(
            Page(unit.name, partial(sheets.whole_sheet, self.content, battle, unit))
        )

    def show_log(self) -> None:
        self.app.push_screen(log.whole_log(self.told(), self.board_view.battle))

    def body(self) -> ComposeResult:
        yield Panel(self._header, id="header")
        with Horizontal(id="upper"):
            yield Panel(self._board, id="board")
            yield Panel(lambda *size: cards.cards(self.board_view, self.memo, *size), id="cards")
        with Horizontal(id="lower"):
            yield Panel(self.menu_lines, id="menu")
            yield Panel(self._detail, id="detail")
            yield Panel(self._log, id="log")

    def on_resize(self) -> None:
        """Zones grow as far as the panels allow."""
        field, (width, height) = self.board_view.battle.field, self.size
        width -= ROOMY_CARDS if self.wide else LEAST_CARDS
        height -= FRAME + LEAST_LOWER + self.spare_rows
        self._cell = cell = Cell.largest(field, width, height)
        columns = max(1, min(field.width, (width - MARGIN) // cell.width))
        rows = max(1, min(field.height, (height - 1) // cell.height))
        self.query_one("#board").styles.width = MARGIN + columns * cell.width
        self.query_one("#upper").styles.height = max(LEAST_UPPER, 1 + rows * cell.height)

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
    def memo(self) -> DrawCache:
        self._memo.turn_to(self.board_view.battle, *self.prompts[:1])
        return self._memo

    def _board(self, width: int, height: int) -> Iterator[Line]:
        return Board(self.board_view, self._cell, width, height).lines(self.memo)

    def _header(self, width: int, height: int) -> Iterator[Line]:
        battle = self.board_view.battle
        first, second = self.memo(
            ("header", width), lambda: header(battle, self.current_badge(), width)
        )
        yield first
        banner = self.board_view.banner
        yield text(fit(centred(banner, width), width), "banner") if banner else second

    def _detail(self, width: int, height: int) -> Iterator[Line]:
        """With no room for a third panel, the log gets what the details leave."""
        lines = self.truncate_details(wrapped(self.detail_lines(width), width), height)
        yield from lines
        if not self.wide:
            yield from self._log(width, height - len(lines))

    def _log(self, width: int, height: int) -> Iterable[Line]:
        told, battle = self.told(), self.board_view.battle
        return self.memo(
            ("log", len(told), width, height), lambda: log.recent(told, battle, width, height)
        )
