"""The screen for a Scene, a Match or an errand: its story so far, and its options."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.records.attack_text import percent
from ggg_tui.season.crew import BODY
from ggg_tui.season.on_foot import match_chance
from ggg_tui.season.on_foot.foot_match import Fighter
from ggg_tui.season.prompts import Option, default_option
from ggg_tui.season.season import Season
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, packed, row, ruled, text, wrapped
from ggg_tui.ui.season.screen import SeasonScreen, column_width, plot_armor, styled, two_columns

MAX_STORY_WIDTH = 100  # The longest line that is easy to read.
FIXED_ROWS = 5  # The header, the hints and the margins.
MENU_ROWS, WIDE_MENU_ROWS, MATCH_STORY_ROWS = 4, 12, 14  # The rows that each would like.


class SceneScreen(SeasonScreen):
    def __init__(self, season: Season) -> None:
        super().__init__(season)
        assert season.scene
        self.scene, self.heading = season.scene, season.scene.title
        self._opened: list[tuple[Option, int]] = []  # The open submenus, and their menu lines.
        self._story = Panel(self._story_tail, id="story")
        self.menu.cursor = self._default_line

    def body(self) -> ComposeResult:
        header, *rest = super().body()
        yield from (header, self._story, *rest)

    @property
    def squad_rows(self) -> int:
        if match := self.scene.match:
            ours = sum(each.ours for each in match.fighters)
            return 1 + max(ours, len(match.fighters) - ours)
        return super().squad_rows

    def redraw(self) -> None:
        free_rows = self.size.height - FIXED_ROWS - self.squad_rows
        count, width = len(self._options), self.size.width - 2
        # A narrow screen has the details under the menu, and a wide one beside it.
        # They get the rows of the longest, so that no stake is cut off and nothing jumps.
        drawn = (wrapped(self._details(option, width), width) for option in self._options)
        details = 0 if self.wide else max((len(list(each)) for each in drawn), default=0)
        menu = 1 + min(count, MENU_ROWS) + details
        if self.wide and count > 1:
            menu = max(menu, WIDE_MENU_ROWS)
        wanted = len(self._story_lines(self.size.width - 4))
        if self.scene.match:
            wanted = max(wanted, MATCH_STORY_ROWS)
        self._story.styles.height = story = max(1, min(free_rows - menu, wanted))
        spare = free_rows - story - details
        self.query_one("#choices").styles.height = "1fr" if self.wide else min(1 + count, spare)
        super().redraw()

    def _story_lines(self, width: int) -> list[Text]:
        opening, *rest = styled(self.scene.told) if self.scene.told else [Text()]
        return list(
            wrapped([opening, "", *rest] if rest else [opening], min(MAX_STORY_WIDTH, width))
        )

    def _story_tail(self, width: int, height: int) -> list[Text]:
        return self._story_lines(width)[-height:]

    @property
    def _options(self) -> tuple[Option, ...]:
        if self._opened:
            return self._opened[-1][0].under
        return self.season.prompt.options if self.season.prompt else ()

    @property
    def _default_line(self) -> int:
        return self._options.index(default_option(self._options)) if self._options else 0

    def items(self) -> Iterator[Item]:
        if self._opened:
            self.menu.title = self._opened[-1][0].label
        else:
            self.menu.title = self.season.prompt.title if self.season.prompt else ""
        for option in self._options:
            label = text(f"  {option.label}") if option.owner else option.label
            yield Item(
                label,
                partial(self._take, option),
                _note(option),
                option.refusal,
                final=len(self._options) > 1 and not option.under,
                detail=partial(self._details, option),
                aside=_aside(option),
            )

    def _details(self, option: Option, width: int) -> Iterator[Line]:
        """An option's details. On a narrow screen short lines run together, to save rows."""
        yield from [ruled("", width)] if option.details else ()
        if self.wide:
            yield from styled(option.details)
        else:
            parts = (text(line.words.strip(), line.tone) for line in option.details)
            yield from packed(parts, width, "   ", hang="")

    def _take(self, option: Option) -> None:
        if option.under:
            self._opened.append((option, self.menu.cursor))
            self.menu.cursor = self._default_line
        else:
            self._answer(*(each.key for each, _ in self._opened), option.key)

    def _answer(self, *path: str) -> None:
        self._opened = []
        self.menu.disarm()
        try:
            self.season.answer(path)
        finally:
            self.menu.cursor = self._default_line
            if self.season.prompt is None:
                self.game.back()

    def _back(self) -> None:
        if self._opened:
            self.menu.cursor = self._opened.pop()[1]
        elif self.season.prompt and self.season.prompt.on_cancel:
            self._answer(self.season.prompt.on_cancel)
        else:
            self.game.back()

    def commands(self) -> Commands:
        whole = self.opens(Page, self.heading, lambda _: styled(self.scene.told), from_the_end=True)
        return super().commands() | {
            "back": Command(self._back, "back"),
            "log": Command(whole, "the whole Scene"),
        }

    def squad(self, width: int, height: int) -> Iterator[Line]:
        match = self.scene.match
        if match is None:
            yield from super().squad(width, height)
            return
        ours, theirs = (
            [_fighter(each, column_width(width)) for each in match.fighters if each.ours == side]
            for side in (True, False)
        )
        title = "Match" if match.over else f"Match, Tension {match.tension}"
        if match.waiting:
            title += f": {match_chance.in_words(match_chance.chance_now(match, match.waiting))}"
        yield ruled(title, width)
        yield from two_columns(ours, theirs, width)


def _fighter(fighter: Fighter, width: int) -> Text:
    if fighter.out:
        return text(f"{fighter.name}: defeated", "faint")
    name = fighter.name if fighter.body == BODY else f"{fighter.name}'s vehicle"
    defense = (f"Def {fighter.member.pilot.defense:<2} ", "faint")
    numbers = Text.assemble(defense, plot_armor(fighter.member, fighter.body))
    return row(text(name, "squad" if fighter.ours else "enemy"), numbers, width)


def _aside(option: Option) -> Text:
    if option.best is option:
        return text("  at a price" if option.priced else "", "notice")
    return text(f"  {option.best.key}" if option.best.chance else "", "faint")


def _note(option: Option) -> Text:
    """An option's note and odds. A submenu shows the odds of its default option."""
    odds = Text()
    if (chance := option.best.chance) is not None:
        tone = "good" if chance >= 0.7 else "notice" if chance >= 0.4 else "bad"
        about = " about" if option.best.estimated else ""
        odds = text(f"{about} {percent(float(chance)):>4}", tone)
    note = text(option.note, "faint")
    note.highlight_words(["★"], "genre")
    return Text.assemble(note, odds, (" ▸" if option.under else "  ", "faint"))
