"""The base of the screens that play a battle, replay one and watch one."""

import asyncio
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from ggg_tui.records.record import NOTHING_AHEAD, Ahead, Record, SeatAnswer
from ggg_tui.records.voices import Voices
from ggg_tui.rules.events import Event
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.state import Unit
from ggg_tui.ui.battle import log, sheets
from ggg_tui.ui.battle.animation import DrawCutIn, Frame
from ggg_tui.ui.battle.board import Board
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.gm_notes import MissionPage
from ggg_tui.ui.battle.header import header
from ggg_tui.ui.battle.incoming import IncomingOverlay
from ggg_tui.ui.battle.layout import Layout, arrange
from ggg_tui.ui.battle.mission import mission
from ggg_tui.ui.battle.prompts.base import Prompt
from ggg_tui.ui.battle.prompts.examine import Examine
from ggg_tui.ui.battle.reference import Reference, Section, fitted
from ggg_tui.ui.battle.salvage_text import Carried
from ggg_tui.ui.battle.side_panel import SidePanel
from ggg_tui.ui.battle.tiles import Cell
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel, fits
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line, centred, fit, text, wrapped

REPORT_SAVE = "battle.jsonl"  # The name of the battle's save inside a crash report.
USUAL_DETAIL_ROWS, LEAST_DETAIL_ROWS = 10, 4
LEAST_NEWS_ROWS, MOST_NEWS_ROWS = 3, 4  # With their heading.
PADDING = 2  # The columns of a panel that hold no text.
LEAST_WAIT = 0.001  # Seconds between frames, in which a key can be read.
MOST_BLANK_ROWS = 4  # At the foot of a panel.


class BaseBattleScreen(GameScreen):
    """A header, the map, the units, the enemy's attacks, a menu, details and the log."""

    board_view: BoardView
    record: Record
    has_many_commands = True
    extra_rows = 0  # The rows that a subclass takes for a panel of its own.
    lent_rows = 0  # How many of those the menu gives up, and not the map.
    lists_attacks = True  # Whether it shows the enemy's coming Turns.

    def __init__(self) -> None:
        super().__init__()
        self.prompts: list[Prompt] = []  # A stack: the last is shown, and Esc closes it.
        self.skipping = asyncio.Event()  # Set to cut animations short.
        self.incoming = IncomingOverlay()
        self._cell = Cell(4, 1)
        self._layout_used: Layout | None = None
        self._laid_out_for: Prompt | None = None
        self.cut_in: DrawCutIn | None = None  # It stays until the next, or until it is cleared.
        self._draw_cache = DrawCache()

    @cached_property
    def voices(self) -> Voices:
        return Voices(self.content, self.record)

    def current_badge(self) -> Line:
        """The badge of the seat that is deciding or being watched."""
        raise NotImplementedError

    def header_badge(self) -> Line:
        """What ends the header's first line."""
        return self.current_badge()

    def events_so_far(self) -> Sequence[Event]:
        raise NotImplementedError

    def answer(self, answer: SeatAnswer, ahead: Ahead = NOTHING_AHEAD) -> None:
        raise NotImplementedError

    def carried(self, unit: Unit) -> Carried:
        """The parts that a unit is known to carry. Only a Season's battle has salvage."""
        return None

    def secrets(self) -> Setup | None:
        """The setup with its surprises, if someone at this screen may read them."""
        return None

    def menu_lines(self, width: int, height: int) -> Iterable[Line]:
        return self.prompts[-1].menu.lines(width, height)

    def detail_lines(self, width: int) -> Iterable[Line]:
        if not self.prompts:
            return ()
        prompt, shown = self.prompts[-1], self.board_view.order
        if shown is None:
            return prompt.detail(width)
        key = "detail", type(prompt).__name__, shown[1], width, self.wide
        return self.cache(key, lambda: list(prompt.detail(width)))

    def latest_lines(self, width: int, height: int) -> list[Text]:
        """What has just happened, if it is worth rows that the details could use."""
        return []

    def notice_line(self) -> Line:
        """What covers the order of Turns, unless a banner does."""
        return ""

    @property
    def attacks_view(self) -> BoardView:
        """The view for which the enemy's coming Turns are listed."""
        return self.board_view

    def menu_reminders(self, reference: Reference) -> Iterable[Section]:
        """What fills the spare rows under the menu."""
        return reference.map_key()

    def open(self, prompt: Prompt) -> None:
        self.prompts.append(prompt)

    def commands(self) -> Commands:
        prompt, setup = self.prompts[-1], self.board_view.battle.setup
        commands = prompt.commands()
        if len(self.prompts) > 1:
            commands["back"] = Command(self.prompts.pop, "back")
        has_mission = setup.objectives or setup.hazards or setup.rules
        commands["mission"] = Command(self._show_mission, "mission" if has_mission else "")
        if self.lists_attacks:
            commands["incoming"] = Command(self._show_incoming)
        commands["gear"] = Command(self._show_gear, "" if self.wide else "gear")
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
        clock = asyncio.get_running_loop().time
        for frame in frames:
            if self.skipping.is_set():
                return
            due = clock() + frame.seconds * tempo  # Drawing it is part of its time.
            self.show_frame(frame)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.skipping.wait(), max(LEAST_WAIT, due - clock()))

    def show_frame(self, frame: Frame) -> None:
        self.board_view, self.cut_in = frame.view, frame.cut_in or self.cut_in
        self.redraw()

    def _cut_in_lines(self, width: int, height: int) -> Iterable[Line]:
        is_plain = bool(self.game.get_line_filters())
        return self.cut_in(width, height, is_plain) if self.cut_in else ()

    def _show_mission(self) -> None:
        battle = self.board_view.battle
        lines: list[Line] = [*mission(self.content, battle), "", battle.setup.briefing]
        self.app.push_screen(MissionPage(lambda _: lines, self.secrets()))

    def _show_incoming(self) -> None:
        self.app.push_screen(Page("Incoming", self.incoming.page(self.attacks_view)))

    def _show_gear(self) -> None:
        self.app.push_screen(Page("Gear and Maims", lambda w: self._side_panel(w).side_by_side()))

    def open_examine(self) -> None:
        battle, view = self.prompts[-1].battle, self.board_view
        start = battle[view.subject].zone if view.subject else view.focus or Zone(0, 0)
        self.open(Examine(self, battle, view.actor, start))

    def show_sheet(self, unit_id: str) -> None:
        battle = self.board_view.battle
        unit = battle[unit_id]
        draw = partial(sheets.whole_sheet, self.content, battle, unit, self.carried(unit))
        self.app.push_screen(Page(unit.name, draw))

    def show_log(self) -> None:
        self.app.push_screen(
            log.whole_log(self.events_so_far(), self.board_view.battle, self.voices)
        )

    def body(self) -> ComposeResult:
        yield Panel(self._header, id="header")
        drawers = {
            "board": self._board,
            "side": self._side,
            "menu": self._menu,
            "detail": self._detail,
            "incoming": self._incoming,
            "cut_in": self._cut_in_lines,
        }
        yield from (Panel(draw, id=name, classes="placed") for name, draw in drawers.items())

    def on_resize(self) -> None:
        if not fits(self.size):
            return
        setup = self.board_view.battle.setup
        layout = arrange(setup, self.size, self.extra_rows, self.lists_attacks, self.lent_rows)
        layout = self._without_blank_rows(layout) if self.prompts else layout
        if layout == self._layout_used:
            return
        self._layout_used = layout
        self._cell, *regions = layout
        for name, region in zip(layout._fields[1:], regions, strict=True):
            styles = self.query_one(f"#{name}").styles
            styles.offset, (styles.width, styles.height) = region.offset, region.size

    def _without_blank_rows(self, layout: Layout) -> Layout:
        """The layout, with the rows that the attacks leave blank given to their neighbours."""
        if not self.wide:
            enemies = sum(unit.side is Side.ENEMY for unit in self.board_view.battle.present)
            return layout.with_longer_details(1 + max(enemies, self._attack_rows(layout)))
        if not layout.has_band:
            return layout
        menu_rows = 1 + len(self.prompts[0].menu.items)
        return layout.with_longer_menu(menu_rows, 1 + self._attack_rows(layout))

    def _attack_rows(self, layout: Layout) -> int:
        """The rows that the list of attacks fills, under its heading."""
        width, height = layout.incoming.size
        return len(self.incoming.lines(self.attacks_view, width - PADDING, height, "")) - 1

    def redraw(self) -> None:
        if self.is_mounted:
            self.panels["cut_in"].display = self.cut_in is not None and self.wide
            if self.prompts and self.prompts[0] is not self._laid_out_for:
                self._laid_out_for = self.prompts[0]
                self.on_resize()
        super().redraw()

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
        self._draw_cache.keep_for(self.board_view.battle, self.game.keymap, *self.prompts[:1])
        return self._draw_cache

    def _board(self, width: int, height: int) -> Iterator[Line]:
        return Board(self.board_view, self._cell, width, height).lines(self.content, self.cache)

    def _header(self, width: int, height: int) -> Iterator[Line]:
        battle, banner = self.board_view.battle, self.board_view.banner
        top, goal = self.cache(
            ("top", width), lambda: [*header(battle, self.header_badge(), width)]
        )
        yield top
        if banner:
            yield text(fit(centred(banner, width), width), "banner")
        elif notice := self.notice_line():
            yield text(fit(centred(notice, width), width), "badge.acting")
        else:
            yield goal

    def _side_panel(self, width: int) -> SidePanel:
        return SidePanel(self.content, self.board_view, self.cache, width)

    def _side(self, width: int, height: int) -> Iterable[Line]:
        """The units, and under them the log on a wide screen."""
        lines = self._side_panel(width).lines(height, has_log=self.wide)
        lines += self._log(width, height - len(lines)) if self.wide else []
        return self._filled(lines, "story", lambda r: chain(r.story(), r.primer()), width, height)

    def _menu(self, width: int, height: int) -> Iterable[Line]:
        if self.cut_in and not self.wide:
            return self._cut_in_lines(width, height)
        lines = list(self.menu_lines(width, height))
        return self._filled(lines, "key", self.menu_reminders, width, height)

    def _detail(self, width: int, height: int) -> Iterable[Line]:
        """The details. Under them is the log on a narrow screen, or else the actor's gear."""
        details = list(self.detail_lines(width))
        rows = list(wrapped(details, width))
        if not self.wide:
            room = max(height - len(rows), min(MOST_NEWS_ROWS, height - LEAST_DETAIL_ROWS))
            news = self.latest_lines(width, room) if room >= LEAST_NEWS_ROWS else []
            lines = self.truncate_details(rows, height - len(news))
            return lines + (news or self._log(width, height - len(lines)))
        lines = self.truncate_details(rows, height)
        if height - len(lines) <= MOST_BLANK_ROWS:
            return lines
        if lines:  # What follows stays put while the details change.
            lines += [""] * (min(height // 2, USUAL_DETAIL_ROWS) - len(lines))
        view = self.board_view
        units = self._actor_first(width)[:1]
        weapon = view.order[1].weapon if view.order else ""

        def gear(reference: Reference) -> Iterable[Section]:
            return chain(reference.gear(*units, first=weapon), reference.actions())

        # Rules end with a full stop. Figures do not, so the cursor seldom changes these.
        rules = tuple(words for words in map(str, details) if words.endswith("."))
        key = weapon, *(unit.id for unit in units)
        return self._filled(lines, key, gear, width, height, rules)

    def _incoming(self, width: int, height: int) -> Iterable[Line]:
        key = self.game.keymap.hint_label("incoming")
        lines = self.incoming.lines(self.attacks_view, width, height, key)
        units = self._actor_first(width)[1:]

        def gear(reference: Reference) -> Iterable[Section]:
            return chain(reference.gear(*units), reference.actions(), reference.primer())

        return self._filled(lines, ("foe", *(unit.id for unit in units)), gear, width, height)

    def _actor_first(self, width: int) -> list[Unit]:
        """The units that are pictured, beginning with the one whose Turn it is."""
        actor = self.board_view.battle.state.actor
        return sorted(self._side_panel(width).pictured(), key=lambda unit: unit is not actor)

    def _filled(
        self,
        lines: Sequence[Line],
        key: Hashable,
        sections: Callable[[Reference], Iterable[Section]],
        width: int,
        height: int,
        shown: tuple[str, ...] = (),
    ) -> Sequence[Line]:
        """Lines, and under them rules and reminders if a wide screen has many rows to spare."""
        if not self.wide or height - len(lines) <= MOST_BLANK_ROWS:
            return lines
        gap = [""] if lines and lines[-1] else []
        room = height - len(lines) - len(gap)

        def draw() -> list[Text]:
            reference = Reference(self.content, self.board_view.battle, self.game.keymap)
            return fitted(sections(reference), width, room, shown)

        return [*lines, *gap, *self.cache((key, width, room, shown), draw)]

    def _log(self, width: int, height: int) -> list[Text]:
        shown = self.events_so_far()
        draw = partial(log.recent, shown, self.board_view.battle, width, height, self.voices)
        lines = self.cache(("log", len(shown), width, height), lambda: list(draw()))
        return lines if len(lines) > 1 else []  # Not a heading alone.
