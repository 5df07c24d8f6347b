"""The screen that shows an Arc's map, on which the player chooses the next stop."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.common.errors import InputError
from ggg_tui.play.difficulty import Encounter
from ggg_tui.rules.setup import Setup
from ggg_tui.season.effects import described
from ggg_tui.season.morgue import points
from ggg_tui.season.offers import Offer, offer_at
from ggg_tui.season.rivals import return_words
from ggg_tui.season.route import BATTLES, Stop, StopKind
from ggg_tui.season.run import Stage
from ggg_tui.season.season import Season
from ggg_tui.season.stops import STOPS
from ggg_tui.season.travel import is_on_the_way, known_kind, next_stops, pilot_with
from ggg_tui.ui.battle.board import minimap
from ggg_tui.ui.battle.mission import objectives
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, columns, joined, ruled, text, wrapped
from ggg_tui.ui.menus.briefing import forces, opening_view
from ggg_tui.ui.menus.rated import RatedScreen
from ggg_tui.ui.season.map_drawing import RISK_TONES, MapDrawing, stop_name
from ggg_tui.ui.season.operations import SeasonBriefing, stakes
from ggg_tui.ui.season.scene import SceneScreen
from ggg_tui.ui.season.screen import SeasonScreen, styled

MIN_HEIGHT_FOR_TALL_LANES = 40
MINIMAP_WIDTH = 44


class RouteMap(SeasonScreen, RatedScreen):
    def __init__(self, season: Season) -> None:
        super().__init__(season)
        self.heading = "Where will you fight?" if self.run.stage is Stage.CHOICE else "The map"
        choices = next_stops(self.run) or self.run.route.stops
        self.cursor = min(choices, key=lambda stop: (stop.kind is StopKind.LULL, stop.risk.rank))
        self._offers: dict[tuple[int, int], tuple[Offer, Setup]] = {}
        self._map = Panel(self._drawing, id="map")

    def body(self) -> ComposeResult:
        header, _, squad = super().body()
        yield from (header, self._map, Panel(self.detail_panel, id="stop"), squad)

    @property
    def _lane_rows(self) -> int:
        return 4 if self.wide and self.size.height >= MIN_HEIGHT_FOR_TALL_LANES else 2

    @property
    def squad_rows(self) -> int:
        return self.brief_squad_rows if self.wide else 0

    def redraw(self) -> None:
        lanes = 1 + max(stop.lane for stop in self.run.route.stops)
        self._map.styles.height = 1 + lanes * self._lane_rows
        super().redraw()

    def _drawing(self, width: int, height: int) -> Iterator[Text]:
        return MapDrawing(self.run, self.cursor, width, self._lane_rows).lines()

    # Keys.

    def commands(self) -> Commands:
        moves = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
        moves |= {"wheel_up": (0, -1), "wheel_down": (0, 1)}
        commands = {name: Command(partial(self._move, *by)) for name, by in moves.items()}
        commands["east"] = Command(partial(self._move, 1, 0), "look ahead")
        verb = "briefing" if self.cursor.kind in BATTLES else "go"
        commands["confirm"] = Command(self._go, "" if self._refusal(self.cursor) else verb)
        commands["details"] = Command(self.opens(Page, "Details", self.details))
        return super().commands() | commands

    def _move(self, across: int, down: int) -> None:
        if stops := self.run.route.column(self.cursor.column + across):
            self.cursor = min(stops, key=lambda stop: abs(stop.lane - self.cursor.lane - down))

    def pick(self, place: int) -> None:
        """A first click on a stop shows it, and a second goes there."""
        if place < len(stops := self.run.route.stops):
            if self.cursor is stops[place]:
                self._go()
            self.cursor = stops[place]

    def _refusal(self, stop: Stop) -> str | None:
        run, season = self.run, self.season
        if stop.column < run.column or stop.place in run.route.visited:
            return "That is behind you."
        if stop not in next_stops(run):
            is_open = stop.column > run.column and is_on_the_way(run, stop)
            return "That is further on." if is_open else "No way leads there from here."
        if run.stage is Stage.HANGAR:
            return f"Begin Episode {run.episode} first."
        if season.scene or season.due or run.stage is Stage.BATTLE:
            return "Finish what you are doing first."
        return None

    def _go(self) -> None:
        if refusal := self._refusal(self.cursor):
            raise InputError(refusal)
        if self.cursor.kind in BATTLES:
            self.app.push_screen(SeasonBriefing(self.season, *self._offer(self.cursor)))
        else:
            self.season.go(self.cursor)
            self.game.push_over_base(SceneScreen(self.season))

    # The stop under the cursor.

    def _offer(self, stop: Stop) -> tuple[Offer, Setup]:
        if stop.place not in self._offers:
            offer = offer_at(self.run, stop)
            self._offers[stop.place] = offer, self.season.setup_for(offer)
        return self._offers[stop.place]

    def _is_coming_battle(self, stop: Stop) -> bool:
        is_past = stop.column < self.run.column or stop.place in self.run.route.visited
        return stop.kind in BATTLES and not is_past

    def encounters(self) -> Iterator[Encounter]:
        for stop in filter(self._is_coming_battle, (self.cursor, *next_stops(self.run))):
            yield Encounter(self.content, self._offer(stop)[1])

    def details(self, width: int) -> Iterator[Line]:
        stop = self.cursor
        if not self._is_coming_battle(stop):
            yield ruled(stop_name(self.run, stop), width)
            yield STOPS[known_kind(self.run, stop)].about if stop.kind not in BATTLES else ""
            yield from self._way_there(stop)
        elif self.wide:
            left = width - MINIMAP_WIDTH - 2
            field = list(wrapped(minimap(self._offer(stop)[1]), MINIMAP_WIDTH))
            words = list(wrapped(self._battle(stop, left), left))
            yield from columns((words, left), (field, MINIMAP_WIDTH))
        else:
            yield from self._battle(stop, width)

    def _way_there(self, stop: Stop) -> Iterator[Line]:
        run = self.run
        if stop.opened_by and stop.column >= run.column:
            if guide := pilot_with(run, stop.opened_by):
                words = f"{guide.name} has {stop.opened_by}, and can reach this from any lane."
            else:
                words = f"A pilot with {stop.opened_by} could reach this from any lane."
            yield text(f"Byway: {words}", "genre")
        if refusal := self._refusal(stop):
            yield text(refusal, "faint")
        elif not is_on_the_way(run, stop):
            yield text("Going there uses a shortcut.", "notice")

    def _battle(self, stop: Stop, width: int) -> Iterator[Line]:
        run, (offer, setup) = self.run, self._offer(stop)
        risk = f"{stop.risk} risk", RISK_TONES[stop.risk]
        yield ruled(Text.assemble((f"{offer.terms.name}, ", "heading"), risk), width)
        yield from objectives(opening_view(self.content, setup).battle)
        yield from forces(setup)
        yield self.odds_line(Encounter(self.content, setup))
        yield Text.assemble(("Reward ", "faint"), joined(self._rewards(offer), ". "))
        if any(each.allied and each.name == run.setting.base for each in setup.starters):
            yield text(f"If {run.setting.home} falls, the battle is lost.", "notice")
        for rival in run.rivals:
            if rival.name == offer.terms.rival and (words := return_words(run, rival)):
                yield text(words, "notice")
        yield from self._way_there(stop)
        if stop.column == run.column:
            yield text(stakes(run), "faint")

    def _rewards(self, offer: Offer) -> Iterator[Line]:
        run, terms, is_boss = self.run, offer.terms, offer.stop.kind is StopKind.BOSS
        if is_boss and run.arc == run.last_arc:
            yield text(f"The Season, and {points(terms.risk)} more to your score", "good")
            return
        rest = dict(terms.reward)
        prize = "a great Prototype and salvage" if is_boss else "salvage"
        yield text(
            f"{terms.xp + rest.pop('xp', 0)} XP, {rest.pop('scrap', 0)} Scrap, {prize}", "good"
        )
        yield from styled(described(rest, run))
