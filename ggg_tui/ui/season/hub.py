"""The hub: the screen that a run comes back to between its Scenes and battles."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.common.errors import InputError
from ggg_tui.data import unsaved
from ggg_tui.season.crew import Member
from ggg_tui.season.loot.rewards import REWARDS
from ggg_tui.season.map.errands import Errand
from ggg_tui.season.refit import has_yet_to_spend, purchases, unspent
from ggg_tui.season.run import REWARD, Stage
from ggg_tui.season.season import Season
from ggg_tui.ui.kit.leaving import leave
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, text, wrapped
from ggg_tui.ui.season import hub_details
from ggg_tui.ui.season.ending import best_runs, ending, story
from ggg_tui.ui.season.holdings import BOSS, COMING_BATTLE, DEBTS
from ggg_tui.ui.season.input_log import restart_season_log
from ggg_tui.ui.season.map_drawing import MapDrawing, map_rows
from ggg_tui.ui.season.operations import SeasonBattle
from ggg_tui.ui.season.refit import RefitHangar
from ggg_tui.ui.season.replays import Replays
from ggg_tui.ui.season.route_map import RouteMap
from ggg_tui.ui.season.scene import SceneScreen
from ggg_tui.ui.season.screen import FRAME_ROWS, SeasonScreen

_HEADINGS = {
    Stage.HANGAR: "Between Episodes",
    Stage.INTERMISSION: "Intermission",
    Stage.CHOICE: "The alarm is sounding",
    Stage.BATTLE: "In battle",
    Stage.OVER: "The Season is over",
}
NARROW_MENU_WIDTH = 38  # With its margins, as in game.tcss.
MENU_ROWS = 14  # The map shows only if it leaves the menu this many.
_XP_HINT = "XP is UP for each Gear and PP for its pilot. Pick one to spend."


def _names(crew: Iterable[Member]) -> str:
    return ", ".join(member.draft.sheet.name for member in crew)


class SeasonHub(SeasonScreen):
    is_base = True
    side_from = 132

    def __init__(self, season: Season) -> None:
        super().__init__(season)
        self._shown_progress = self._progress
        self._shown_result = self._result
        self._left_from = 0  # The cursor when a Scene was opened, which shortens the menu.
        self._news_line: int | None = None  # Until the cursor moves, this line shows the news.

    @property
    def _progress(self) -> object:
        return self.run.stage, self.run.episode, self.run.column, self.season.due, self.season.scene

    @property
    def _result(self) -> tuple[int, bool]:
        return len(self.run.battles), self.run.stage is Stage.OVER

    def on_mount(self) -> None:
        restart_season_log(self.game, self.season)
        # A run that was left in a Scene or a battle opens there.
        if self.season.prompt or self.run.stage is Stage.BATTLE:
            self.respond(self._next_item().act)

    def on_screen_resume(self) -> None:
        if self._shown_progress != self._progress:
            self._shown_progress, self.menu.cursor = self._progress, self._first_line
        elif self._left_from:
            self.menu.cursor = self._left_from
        if not self.is_active:  # It is only passed through, on the way to another screen.
            return
        self._left_from = 0
        if self._shown_result != self._result:
            self._shown_result, self._news_line = self._result, self.menu.cursor
            if self.run.stage is Stage.OVER:
                self.respond(self._next_item().act)

    @property
    def _first_line(self) -> int:
        """Where the cursor starts: on a choice that is owed, or else on XP that can be spent."""
        return 0 if self.season.due or self.season.scene else self._line_with_xp()

    def _line_with_xp(self) -> int:
        """The menu line of the first Gear that has XP and has bought nothing, or else 0."""
        crew = self.run.living if self.run.stage is Stage.HANGAR else []
        idle = (max(unspent(each)) > 0 and not any(purchases(each)) for each in crew)
        return next((place for place, is_idle in enumerate(idle, 1) if is_idle), 0)

    def commands(self) -> Commands:
        go = partial(leave, self.game, self.game.back)
        hint = "leave (NOT SAVED)" if unsaved.pending else "leave (it is saved)"
        return super().commands() | {"back": Command(go, hint), "quit": Command(go)}

    # The layout.

    def above(self) -> ComposeResult:
        yield Panel(self._map, id="map")

    def _map(self, width: int, height: int) -> list[Text]:
        return self.drawn(("map", width), lambda: list(MapDrawing(self.run, None, width).lines()))

    def _side(self, width: int, height: int) -> list[Line]:
        in_the_news = [DEBTS] if self.run.stage is Stage.HANGAR else [COMING_BATTLE]
        if self._has_boss_at_side:
            return self.held_and_boss(width, height, in_the_news)
        return self.held(width, height, [*in_the_news, BOSS])

    @property
    def _has_boss_at_side(self) -> bool:
        """Early in a run there is little to hold, and the Boss fills the gap."""
        return self.side_width > 0 and not self.run.battles

    @property
    def _map_rows(self) -> int:
        squad = self.card_rows if self.roomy else self.brief_squad_rows
        spare = self.size.height - FRAME_ROWS - MENU_ROWS - squad
        return rows if (rows := map_rows(self.run)) <= spare else 0

    @property
    def squad_rows(self) -> int:
        """A small screen has the cards only if the menu and the news still fit."""

        def rows() -> int:
            width = self.size.width - NARROW_MENU_WIDTH
            news = len(list(wrapped(hub_details.news(self.run, width), width)))
            used = FRAME_ROWS + 1 + self._map_rows + max(news, 1 + len(list(self.items())))
            return self.squad_rows_in(self.size.height - used)

        return self.card_rows if self.roomy else self.drawn(("squad rows", self.size), rows)

    def redraw(self) -> None:
        if self.menu.cursor != self._news_line:
            self._news_line = None
        if self.is_mounted:
            self.panels["map"].styles.height = self._map_rows
        super().redraw()

    @property
    def picked(self) -> Member | None:
        crew = self.run.living if self._has_hangar else []
        return crew[self.menu.cursor - 1] if 0 < self.menu.cursor <= len(crew) else None

    def details(self, width: int) -> Iterable[Line]:
        if self.menu.cursor == self._news_line:
            return hub_details.news(self.run, width)
        return super().details(width)

    def detail_panel(self, width: int, height: int) -> Iterable[Line]:
        details = partial(super().detail_panel, width, height)

        def draw() -> list[Line]:
            lines = list(details())
            return (
                lines if self._has_boss_at_side else lines + self.boss(width, height - len(lines))
            )

        return self.drawn(("details", width, height, self.menu.cursor, self._news_line), draw)

    # The menu: the next step, what can be done before it, and what can be looked up.

    @property
    def _has_hangar(self) -> bool:
        return self.run.stage is Stage.HANGAR and not self.season.scene

    def items(self) -> list[Item]:
        return self.drawn("items", lambda: list(self._items()))

    def _items(self) -> Iterator[Item]:
        run = self.run
        self.heading, self.menu.title = _HEADINGS[run.stage], run.setting.home.removeprefix("the ")
        self.menu.footer = _XP_HINT if self._has_hangar and run.battles else ""
        yield self._next_item()
        yield from self._hangar_items() if self._has_hangar else ()
        if not self.season.scene and run.stage not in (Stage.BATTLE, Stage.OVER):
            errands = (each for each in self.season.errands.values() if not each.refusal(run))
            yield from map(self._errand_item, errands)
        yield from self._look_ups()
        if run.stage is not Stage.OVER:
            words = "The run ends here, and goes in the table as lost."
            ask = self.opens(Question, "Abandon the Season?", words, "abandon", self.season.abandon)
            yield Item(text("Abandon", "faint"), ask, detail=Explained(words))

    def _look_ups(self) -> Iterator[Item]:
        run, look = self.run, text("▸", "faint")
        if run.stage is Stage.OVER:
            yield Item("Best runs", self.opens(best_runs, self.content, run), look)
        else:
            ways = partial(hub_details.ways_on, run)
            yield Item("The map", self.opens(RouteMap, self.season), look, detail=ways)
            sheets = self.opens(
                Page, "The squad", partial(hub_details.sheets, run, self.has_colour)
            )
            yield Item("The squad", sheets, look, detail=partial(hub_details.squad_notes, run))
            if run.story:
                page = self.opens(Page, "The story so far", partial(story, run), from_the_end=True)
                about = Explained("Every Scene, battle and find of this run.")
                yield Item("The story so far", page, look, detail=about)
        if run.battles:
            about = Explained("Watch any of this run's battles again.")
            yield Item("Replays", self.opens(Replays, self.season), look, detail=about)

    # What comes next.

    def _next_item(self) -> Item:
        season, run, push = self.season, self.run, self.app.push_screen
        if season.scene:
            label, act = f"Back to {season.scene.title}", self.opens(SceneScreen, season)
        elif season.due:
            label = REWARDS[run.rewards[0].kind][0] if season.due == REWARD else "The next Scene"
            act = partial(self._open_scene, partial(season.open, season.due))
        elif run.stage is Stage.HANGAR:
            label, act = f"Begin Episode {run.episode}", self._begin
        elif run.stage in (Stage.INTERMISSION, Stage.CHOICE):
            label = "Choose an operation" if run.stage is Stage.CHOICE else "Choose the next stop"
            act = self.opens(RouteMap, season)
        elif run.stage is Stage.BATTLE:
            label, act = "Back to the battle", lambda: push(SeasonBattle(season, season.battle()))
        else:
            label, act = "The record", self.opens(ending, season, self.has_colour)
        note = text("XP unspent" if self._first_line else "", "notice")
        return Item(text(label, "strong"), act, note, detail=partial(hub_details.news, run))

    def _begin(self) -> None:
        """Begin the Episode. That closes the hangar, so ask first if a Gear was forgotten."""
        run = self.run
        if run.battles and (idle := [each for each in run.living if has_yet_to_spend(run, each)]):
            words = (
                f"Nothing is bought for {_names(idle)}. XP keeps, but the hangar is closed "
                "until this Episode's battle is over."
            )
            self.app.push_screen(Question("Begin with XP unspent?", words, "begin", self._set_out))
        else:
            self._set_out()

    def _set_out(self) -> None:
        self.season.begin_episode()
        self._next_item().act()

    def _open_scene(self, begin: Callable[[], None]) -> None:
        self._left_from = self.menu.cursor
        begin()
        self.app.push_screen(SceneScreen(self.season))

    # Errands and the hangar.

    def _errand_item(self, errand: Errand) -> Item:
        act = partial(self._open_scene, partial(self.season.open, errand.name))
        note = text(errand.notice, "notice")
        return Item(errand.name, act, note, detail=Explained(errand.about))

    def _hangar_items(self) -> Iterator[Item]:
        for member in self.run.living:
            up, pp = unspent(member)
            note = text(f"{up} UP {pp} PP", "good" if up > 0 or pp > 0 else "faint")
            if min(up, pp) < 0:
                note = text(f"owes {-up} UP" if up < 0 else f"owes {-pp} PP", "bad")
            detail = partial(self._spending, member)
            refit = partial(self._refit, member)
            yield Item(f"Refit {member.draft.sheet.name}", refit, note, detail=detail)
        about = Explained(
            "The crew chief spends everyone's UP and PP. Until the Episode begins, you can take "
            "any of it back on a Gear's own pages."
        )
        yield Item("Spend it all for me", self._spend, final=True, detail=about)

    def _spending(self, member: Member, width: int) -> Iterator[Line]:
        return hub_details.spending(self.run, member, self.has_colour, not self.roomy, width)

    def _spend(self) -> None:
        before = [member.values for member in self.run.living]
        self.season.spend_for_all()
        self.menu.cursor = 0
        if before == [member.values for member in self.run.living]:
            raise InputError("Nothing that the crew chief wants can be bought just now.")

    def _refit(self, member: Member) -> None:
        self.app.push_screen(RefitHangar(self.season.refit(member)))
