"""The screen for a Scene, a Match or an errand: its story so far, and its options."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from ggg_tui.season.crew import Member
from ggg_tui.season.prompts import Option
from ggg_tui.season.season import Season
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel, fits
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, packed, ruled, text, wrapped
from ggg_tui.ui.season.cards import FACE_ROWS, LEAST_ROWS, portrait
from ggg_tui.ui.season.holdings import styled
from ggg_tui.ui.season.loot import Loot, emblem_lines
from ggg_tui.ui.season.map_drawing import MapDrawing, map_rows
from ggg_tui.ui.season.option_menu import OptionMenu, match_lines, match_rows
from ggg_tui.ui.season.screen import FRAME_ROWS, SeasonScreen

T = TypeVar("T")
MAX_STORY_WIDTH = 100  # The longest line that is easy to read.
MARGIN_ROWS = 2  # Over the story, and over the menu.
MENU_ROWS, LEAST_MENU_ROWS = 4, 2
WIDE_MENU_WIDTH, DETAILS_WIDTH, PORTRAIT_WIDTH = 61, 80, 15  # With margins, as in game.tcss.
LANE_ROWS = 5, 4, 3, 2  # Of the map, which takes the first that fits.
LONG_MENU = 10  # The lines of a shop that a narrow screen shows before its story.


class _Layout(NamedTuple):
    """The rows of each panel, and what is left out."""

    story: int
    loot: int
    chooser: int
    choices: int
    squad: int
    fighters: int = 0
    portrait: bool = False
    rest: int = 0
    unruled: bool = False  # The line over the details has given up its row.


class SceneScreen(SeasonScreen):
    def __init__(self, season: Season) -> None:
        super().__init__(season)
        assert season.scene
        self.scene, self.heading = season.scene, season.scene.title
        self.choices = OptionMenu(self.menu, lambda: season.prompt, self._choose)
        self._opening_lines = len(self.scene.told)
        self.on_foot = any(option.best.chance is not None for option in self.choices.options)

    def middle(self) -> ComposeResult:
        yield from (Panel(self._story_tail, id="story"), Panel(self._loot_lines, id="loot"))
        panels = Panel(self.menu.lines, id="choices"), Panel(self.detail_panel, id="detail")
        yield Horizontal(*panels, Panel(self._portrait, id="portrait"), id="chooser")
        yield from (Panel(self._rest, id="rest"), Panel(self._fighters, id="fighters"))

    def kept(self, key: Hashable, draw: Callable[[], T]) -> T:
        """What `draw` gives for the open menu, at this size of screen."""
        return self.drawn((key, self.size, *(line for _, line in self.choices.opened)), draw)

    # The layout.

    @property
    def _rows(self) -> _Layout:
        return self.kept("layout", self._wide_layout if self.wide else self._narrow_layout)

    @property
    def _width(self) -> int:
        return self.size.width - self.side_width - 2

    @property
    def _fighter_rows(self) -> int:
        return match_rows(self.scene.match)

    @property
    def _is_shop(self) -> bool:
        return any(option.emblem for option in self.choices.options)

    def _detail_rows(self, width: int) -> int:
        """The rows of the longest details, so that no stake is cut off and nothing jumps."""
        drawn = (wrapped(self._details(option, width), width) for option in self.choices.options)
        return max((len(list(each)) for each in drawn), default=0)

    def _wide_layout(self) -> _Layout:
        fighters, loot = self._fighter_rows, self._loot
        free = self.size.height - FRAME_ROWS - MARGIN_ROWS - fighters
        least_squad = 0 if fighters else self.brief_squad_rows
        details = self._detail_rows(min(DETAILS_WIDTH, self._width - WIDE_MENU_WIDTH))
        menu = max(details, 1 + min(len(self.choices.options), self.size.height // 4))
        story, shelf = len(self._story_lines()), 1 + loot.rows if loot else 0
        if loot and loot.is_menu:
            menu, shelf = 0, min(shelf, free - story - least_squad)
        elif shelf > free - menu - min(story, MENU_ROWS) - least_squad:
            shelf = 0
        free -= menu + shelf
        squad = self.squad_rows_in(free - story)
        squad = squad if squad >= LEAST_ROWS else least_squad
        story = max(1, min(story, free - squad))
        return _Layout(story, shelf, 1 + menu, menu, squad, fighters, rest=free - story - squad)

    def _narrow_layout(self) -> _Layout:
        """The details are under the menu. The portrait, the squad and then the menu give way."""
        fighters, count, story = (
            self._fighter_rows,
            len(self.choices.options),
            len(self._story_lines()),
        )
        free = self.size.height - FRAME_ROWS - MARGIN_ROWS - fighters
        squad = 0 if fighters else self.brief_squad_rows
        menu = 1 + min(count, MENU_ROWS)
        details = self._detail_rows(self._width - PORTRAIT_WIDTH)
        has_room = story + max(FACE_ROWS, min(1 + count, FACE_ROWS) + details) + squad <= free
        portrait = has_room and any(o.emblem or self._member_of(o) for o in self.choices.options)
        if not portrait:
            details = self._detail_rows(self._width)
        if self._is_shop and story + 1 + count + details + squad > free:
            squad, menu = 0, min(1 + count, LONG_MENU)
            details = min(details, free - menu - 1)  # A key shows the rest of the longest.
        is_opening = len(self.scene.told) <= self._opening_lines and not self._is_shop
        if is_opening and story + menu + details + squad > free:
            squad = 0
            menu = max(1 + min(count, LEAST_MENU_ROWS), min(menu, free - story - details))
        unruled = is_opening and details > 0 and story + menu + details > free
        details -= 1 if unruled else 0
        story = max(1, min(story, free - squad - menu - details))
        menu = min(1 + count, free - squad - story - details)
        spare = free - story - max(menu + details, FACE_ROWS if portrait else 0)
        if spare >= LEAST_ROWS:
            squad, portrait = self.squad_rows_in(spare), False
        return _Layout(
            story, 0, 1 + free - story - squad, menu, squad, fighters, portrait, unruled=unruled
        )

    @property
    def squad_rows(self) -> int:
        return self._rows.squad

    def redraw(self) -> None:
        if self.is_mounted and fits(self.size):
            layout, panels = self._rows, self.panels
            for name in "story", "loot", "choices", "fighters":
                panels[name].styles.height = getattr(layout, name)
            panels["rest"].display = layout.rest > MENU_ROWS
            panels["portrait"].display = layout.portrait
            self.query_one("#chooser").styles.height = layout.chooser
        super().redraw()

    # The panels.

    def _story_lines(self) -> list[Text]:
        told = self.scene.told
        opening, *rest = styled(told) if told else [Text()]
        gap = [""] if rest and (self.wide or len(told) > self._opening_lines) else []
        return list(wrapped([opening, *gap, *rest], min(MAX_STORY_WIDTH, self._width - 2)))

    def _story_tail(self, width: int, height: int) -> list[Text]:
        return self.kept("story", self._story_lines)[-height:]

    @property
    def _loot(self) -> Loot | None:
        options = self.season.prompt.options if self.season.prompt and self.roomy else ()
        loot = self.drawn(("loot", self.size), lambda: Loot(self.content, options, self._width))
        return loot if loot.rows else None

    def _loot_lines(self, width: int, height: int) -> list[Text]:
        loot, cursor = (
            self._loot,
            self.choices.opened[0][1] if self.choices.opened else self.menu.cursor,
        )
        key = "cards of loot", width, height, cursor
        return self.drawn(key, lambda: [Text(), *loot.lines(height - 1, cursor)] if loot else [])

    def detail_panel(self, width: int, height: int) -> Iterable[Line]:
        skipped = 1 if self._rows.unruled else 0
        draw = partial(super().detail_panel, width, height + skipped)
        key = "details", width, height, self.menu.cursor
        return self.kept(key, lambda: list(draw())[skipped:])

    def _portrait(self, width: int, height: int) -> list[Text]:
        """On a narrow screen: the picture of the loot or of the pilot under the cursor."""
        if (option := self.choices.current) and option.emblem:
            return emblem_lines(self.content, option, width, height)
        return portrait(member, self.has_colour) if (member := self.picked) else []

    def _rest(self, width: int, height: int) -> list[Line]:
        """The rows that are left over hold the map, and then any holdings that are not in view."""

        def draw() -> list[Line]:
            lines: list[Line] = []
            fitting = (rows for rows in LANE_ROWS if map_rows(self.run, rows) <= height)
            if lane_rows := next(fitting, 0):
                lines += MapDrawing(self.run, None, width, lane_rows).lines()
            if not self.side_width and (rows := height - len(lines)) >= MENU_ROWS:
                lines += self.held(width, rows)
            return lines

        return self.drawn(("rest", width, height), draw)

    def _fighters(self, width: int, height: int) -> list[Text]:
        match = self.scene.match
        return self.drawn(
            ("fighters", width), lambda: [*match_lines(match, width)] if match else []
        )

    # The menu.

    @property
    def picked(self) -> Member | None:
        return self.kept(
            ("picked", self.menu.cursor), lambda: self._member_of(self.choices.current)
        )

    def _member_of(self, option: Option | None) -> Member | None:
        """The member whom an option, or the menu that it is in, names. In a Match, whoever acts."""
        if self.scene.match and self.scene.match.waiting:
            return self.scene.match.waiting.member
        names = [(name, m) for m in self.run.living for name in (m.name, m.sheet.name)]
        own = [f"{option.key} {option.note}", option.best.key] if option else []
        for words in *own, *(each.key for each, _ in self.choices.opened):
            if found := [(name, member) for name, member in names if name in words]:
                return min(found, key=lambda each: (words.index(each[0]), -len(each[0])))[1]
        return None

    def items(self) -> list[Item]:
        self.menu.title = self.choices.title
        return self.kept("items", lambda: list(self.choices.items(self._details)))

    def _details(self, option: Option, width: int) -> Iterator[Line]:
        """An option's details. On a narrow screen short lines run together, to save rows."""
        yield from [ruled("", width)] if option.details else ()
        if self.wide:
            yield from styled(option.details)
        else:
            parts = (text(line.words.strip(), line.tone) for line in option.details)
            yield from packed(parts, width, "   ", hang="")

    def _choose(self, *path: tuple[Option, int]) -> None:
        self._answer(*(option.key for option, _ in path))

    def _answer(self, *path: str) -> None:
        try:
            self.season.answer(path)
        finally:
            self.choices.reset()
            if self.season.prompt is None:
                self.game.back()

    def _back(self) -> None:
        if self.choices.opened:
            self.choices.close()
        elif self.season.prompt and self.season.prompt.on_cancel:
            self._answer(self.season.prompt.on_cancel)
        else:
            self.game.back()

    def commands(self) -> Commands:
        whole = self.opens(Page, self.heading, lambda _: styled(self.scene.told), from_the_end=True)
        commands = super().commands()
        if self.roomy and self._rows.loot and not self.choices.opened:
            commands["east"] = commands["south"]._replace(hint="look")
            commands["west"] = commands["north"]
        return commands | {
            "back": Command(self._back, "back"),
            "log": Command(whole, "the whole Scene"),
        }
