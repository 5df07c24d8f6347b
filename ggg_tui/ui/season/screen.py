"""The base of a run's screens, and the lines of text that they share."""

from collections.abc import Callable, Collection, Hashable, Iterator
from functools import partial
from itertools import zip_longest
from typing import Any, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from ggg_tui.records.save_file import OVERTAKEN
from ggg_tui.season.crew import Member
from ggg_tui.season.map.route import EPISODES_AN_ARC
from ggg_tui.season.run import MOST_STANDING, Run
from ggg_tui.season.season import Season
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.gauges import genre
from ggg_tui.ui.kit.app import BaseApp
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import (
    Line,
    clickable,
    fit,
    joined,
    row,
    ruled,
    text,
)
from ggg_tui.ui.menus.help import SEASONS
from ggg_tui.ui.season import cards
from ggg_tui.ui.season.holdings import BOSS, boss_picture, holdings, holdings_panel, prototype_names
from ggg_tui.ui.season.map_drawing import RESULT_MARKS

T = TypeVar("T")
ROOMY_HEIGHT = 36  # From this many rows, a wide screen always has the squad's cards.
CARD_ROWS = {56: 24, 42: 16, 0: 11}  # By the least height of the screen.
FRAME_ROWS = 3  # The header and the hints.
MOST_BOSS_ROWS = 13
HOLDINGS = "What you hold"


def episode_track(run: Run) -> Text:
    """A mark for each Episode. Those with a Boss are squares, and a lull is a dot."""
    results = {each.episode: each.result for each in run.battles}

    def mark(episode: int) -> Text:
        if episode in results:
            return text(*RESULT_MARKS[results[episode]])
        if episode < run.episode:
            return text("·", "faint")
        now = episode == run.episode and not run.ending
        hollow, filled = "□■" if episode % EPISODES_AN_ARC == 0 else "○●"
        return text(filled, "key") if now else text(hollow, "faint")

    return text("─", "line").join(map(mark, range(1, run.episodes + 1)))


def two_columns(left: list[Text], right: list[Text], width: int) -> Iterator[Text]:
    for a, b in zip_longest(left, right, fillvalue=""):
        yield Text.assemble(fit(a, column_width(width)), "  ", b)


def column_width(width: int) -> int:
    return min(52, (width - 2) // 2)


def _member_line(member: Member, width: int, picked: bool) -> Text:
    name = text(f"▸{member.name}", "badge.acting") if picked else text(member.name, "squad")
    stars = genre(member.genre) if member.genre else ""
    return Text.assemble(row(name, cards.plot_armor(member), width - 5), " ", fit(stars, 4))


def brief_squad(run: Run, width: int, picked: Member | None) -> list[Text]:
    """Each pilot's Plot Armor and Genre Points, two to a row."""
    lines = [_member_line(m, column_width(width), m is picked) for m in run.living]
    heading = ruled("Plot Armor and Genre Points", width)
    return [heading, *two_columns(lines[::2], lines[1::2], width)]


def offer_to_catch_up(game: BaseApp, season: Season) -> None:
    """Close the screens of a Season that another copy has played on, and offer to reopen it."""
    assert season.file
    season.discard()
    game.back_to_base()
    if game.has_base:
        game.back()
    words = "The Season has moved on from what this screen showed, so nothing was changed."
    resume = partial(game.resume, season.file.folder)
    game.push_screen(Question(OVERTAKEN.removesuffix("."), words, "catch up", resume))


class SeasonScreen(Chooser):
    """A run's menu screen, with the Season's progress above it and the squad below."""

    help_topic = SEASONS
    side_from = 170  # The columns from which a roomy screen shows the holdings at its side.
    on_foot = False  # Whether the pilots matter here more than their Gears.

    def __init__(self, season: Season) -> None:
        super().__init__()
        self.season = season
        self.run, self.chosen_content = season.run, season.run.content
        self._drawn = DrawCache()

    def body(self) -> ComposeResult:
        yield Panel(self._header, id="header")
        yield from self.above()
        yield Vertical(*self.middle(), Panel(self._side, id="side"), id="middle")
        yield Panel(self.squad, id="squad")

    def above(self) -> ComposeResult:
        """The widgets under the header that take its whole width."""
        return ()

    def middle(self) -> ComposeResult:
        """The widgets that have the holdings at their side."""
        _, chooser = super().body()
        yield chooser

    def drawn(self, key: Hashable, draw: Callable[[], T]) -> T:
        """What `draw` gives, which is kept until the run changes or the screen is covered."""
        self._drawn.keep_for(self.season.revision, self.game.settings)
        return self._drawn(key, draw)

    def on_screen_resume(self) -> None:
        self._drawn = DrawCache()

    @property
    def has_colour(self) -> bool:
        """Whether a character can show two colours, as a face's details need."""
        return not self.game.get_line_filters()

    def commands(self) -> Commands:
        page = self.opens(Page, HOLDINGS, partial(holdings, self.run))
        about = "Prototypes, scars, friends and what is in store"
        return super().commands() | {"gear": Command(page, "Prototypes", about)}

    def respond(self, act: Callable[[], object]) -> None:
        if self.season.overtaken:
            offer_to_catch_up(self.game, self.season)
        else:
            super().respond(act)

    def _header(self, width: int, height: int) -> list[Line]:
        key = "header", width, self.heading, self.season.error
        return self.drawn(key, lambda: list(self._header_lines(width)))

    def _header_lines(self, width: int) -> Iterator[Line]:
        run, setting = self.run, self.run.setting
        where = f"  Episode {run.episode} of {run.episodes}, Arc {run.arc}, rank {run.rank}"
        where += ", house rules" if run.homebrew.house_rules else ""
        tone = "alarm" if run.standing <= 2 else "good"
        pips = ("◆" * run.standing, tone), ("◇" * (MOST_STANDING - run.standing), "faint")
        means = Text.assemble(
            ("Scrap ", "faint"),
            (str(run.scrap), "heading"),
            (f"  {setting.standing} ", "faint"),
            *pips,
        )
        yield row(Text.assemble((setting.name, "heading"), where), means, width)
        if self.season.error:
            yield text(fit(f"NOT SAVED. {self.season.error}", width), "banner")
        else:
            heading, track = text(self.heading, "strong"), episode_track(run)
            held = prototype_names(run, width - heading.cell_len - track.cell_len - 4)
            yield row(heading, joined((clickable(held, command="gear"), track), "  "), width)

    def redraw(self) -> None:
        if self.is_mounted:
            self.panels["squad"].styles.height = self.squad_rows
            self.panels["side"].styles.width = self.side_width
            self.panels["side"].display = self.side_width > 0
        super().redraw()
        if self.is_mounted and self.is_active and self.game.works_in_background:
            self.game.idle_work.replace(self.draw_ahead())

    def on_screen_suspend(self) -> None:
        self.game.idle_work.cancel()

    def draw_ahead(self) -> Iterator[None]:
        """Fill the caches with what moving the cursor would show. It yields after each panel."""
        count = len(self.menu.items)
        for by in (1, -1) if count else ():
            yield from self.draw_with(self.menu, (self.menu.cursor + by) % count)

    def draw_with(self, owner: Any, cursor: object) -> Iterator[None]:
        """Draw each panel, unseen, with another `cursor` on its owner."""
        for panel in (each for each in self.panels.values() if each.display):
            before, owner.cursor = owner.cursor, cursor
            try:
                panel.prepare()
            finally:
                owner.cursor = before
            yield

    @property
    def roomy(self) -> bool:
        return self.wide and self.size.height >= ROOMY_HEIGHT

    @property
    def side_width(self) -> int:
        return self.size.width * 3 // 10 if self.roomy and self.size.width >= self.side_from else 0

    def _side(self, width: int, height: int) -> list[Line]:
        return self.held_and_boss(width, height)

    def held_and_boss(self, width: int, height: int, without: Collection[str] = ()) -> list[Line]:
        """The holdings, over the Boss's picture if that fits."""
        lines = self.held(width, height, [*without, BOSS])
        boss = self.boss(width, height - len(lines))
        return lines + boss if boss else self.held(width, height, without)

    def held(self, width: int, height: int, without: Collection[str] = ()) -> list[Line]:
        """The holdings in this many columns and rows, less those that are shown elsewhere."""
        lines = holdings_panel(self.run, width, height, without)
        return self.drawn(
            ("held", width, height, *without), lambda: self.truncate_details(lines, height, "gear")
        )

    def boss(self, width: int, height: int) -> list[Line]:
        """The Boss's picture at the foot of these spare rows, if it fits."""
        rows = min(height, MOST_BOSS_ROWS)
        lines = self.drawn(("boss", width, rows), lambda: boss_picture(self.run, width, rows))
        return [*[""] * (height - len(lines)), *lines] if lines else []

    # The squad.

    @property
    def card_rows(self) -> int:
        """The rows of the squad's cards, where nothing else needs them."""
        return next(rows for least, rows in CARD_ROWS.items() if self.size.height >= least)

    @property
    def squad_rows(self) -> int:
        return self.card_rows if self.roomy else self.brief_squad_rows

    @property
    def brief_squad_rows(self) -> int:
        return 1 + (len(self.run.living) + 1) // 2

    def squad_rows_in(self, spare: int) -> int:
        """The rows for the squad, out of those that are spare: its cards if they fit."""
        if spare < cards.LEAST_ROWS:
            return self.brief_squad_rows
        return min(spare, self.card_rows) if self.roomy else cards.LEAST_ROWS

    @property
    def picked(self) -> Member | None:
        """The member whom the line under the cursor is about."""
        return None

    def squad(self, width: int, height: int) -> list[Text]:
        picked = self.picked
        draw = partial(self._cards, width, height, picked)
        draw = draw if height >= cards.LEAST_ROWS else partial(brief_squad, self.run, width, picked)
        return self.drawn(("squad", width, height, picked), draw)

    def _cards(self, width: int, height: int, picked: Member | None) -> list[Text]:
        bodies = partial(cards.bodies, self.run, width, height - 1, self.has_colour, self.on_foot)
        return [
            cards.titles(self.run, width, picked),
            *self.drawn(("cards", width, height), bodies),
        ]
