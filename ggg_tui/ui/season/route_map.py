"""The screen that shows an Arc's map, on which the player chooses the next stop."""

from collections.abc import Iterable, Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.common.errors import InputError
from ggg_tui.play.difficulty import Encounter, difficulty
from ggg_tui.rules.setup import Setup
from ggg_tui.season.battles.aftermath import must_win, reward_now
from ggg_tui.season.battles.offers import Offer, offer_at, stated_wins
from ggg_tui.season.battles.rivals import return_words
from ggg_tui.season.effects import described
from ggg_tui.season.loot import salvage
from ggg_tui.season.map.errands import QUARTERMASTER
from ggg_tui.season.map.route import BATTLES, COLUMNS_AN_EPISODE, STOPS_AN_EPISODE, Stop, StopKind
from ggg_tui.season.map.stops import STOPS
from ggg_tui.season.map.travel import (
    is_odd_scene,
    is_on_the_way,
    known_kind,
    next_stops,
    pilot_with,
)
from ggg_tui.season.progress.morgue import points
from ggg_tui.season.run import Stage
from ggg_tui.season.scenes.scenes_file import BATTLE_EFFECTS
from ggg_tui.season.season import Season
from ggg_tui.ui.art.figures import PICTURE, figure
from ggg_tui.ui.battle.board import minimap
from ggg_tui.ui.battle.mission import mission, objectives
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import GUTTER, Line, columns, joined, ruled, text, wrapped
from ggg_tui.ui.menus.briefing import forces, opening_view
from ggg_tui.ui.menus.rated import RatedScreen
from ggg_tui.ui.season import cards
from ggg_tui.ui.season.holdings import BOSS, styled
from ggg_tui.ui.season.map_drawing import RISK_TONES, MapDrawing, map_rows, stop_name, stop_summary
from ggg_tui.ui.season.operations import SeasonBriefing, can_end_the_season, stakes
from ggg_tui.ui.season.scene import SceneScreen
from ggg_tui.ui.season.screen import SeasonScreen

LANE_ROWS = {58: 4, 42: 3, 0: 2}  # On a wide screen, by its least height.
PAGE_CARD_ROWS = 14
MINIMAP_WIDTH = 44


class RouteMap(SeasonScreen, RatedScreen):
    def __init__(self, season: Season) -> None:
        super().__init__(season)
        self.heading = "Where will you fight?" if self.run.stage is Stage.CHOICE else "The map"
        choices = next_stops(self.run) or self.run.route.stops
        self.cursor = min(choices, key=self._order)
        self._offers: dict[tuple[int, int], tuple[Offer, Setup]] = {}
        self._map = Panel(self._drawing, id="map")

    def _order(self, stop: Stop) -> tuple[bool, int, bool]:
        """The cursor starts on the safest battle, or on a Scene, which is never of no use."""
        is_scene = known_kind(self.run, stop) in (StopKind.SCENE, StopKind.UNKNOWN)
        return stop.kind is StopKind.LULL, stop.risk.rank, not is_scene

    def above(self) -> ComposeResult:
        yield self._map

    def middle(self) -> ComposeResult:
        yield Panel(self.detail_panel, id="stop")

    @property
    def _lane_rows(self) -> int:
        height = self.size.height if self.wide else 0
        return next(rows for least, rows in LANE_ROWS.items() if height >= least)

    @property
    def squad_rows(self) -> int:
        return self.card_rows if self.roomy else 0

    def redraw(self) -> None:
        self._map.styles.height = map_rows(self.run, self._lane_rows)
        super().redraw()

    def _drawing(self, width: int, height: int) -> list[Text]:
        def draw() -> list[Text]:
            return list(MapDrawing(self.run, self.cursor, width, self._lane_rows).lines())

        return self.drawn(("map", width, height, self.cursor.place), draw)

    def squad(self, width: int, height: int) -> list[Text]:
        """The enemies at a battle's stop, and the squad at any other."""
        if not self._is_coming_battle(self.cursor):
            return super().squad(width, height)
        key = "enemies", width, height, self.cursor.place
        return self.drawn(key, lambda: next(self._enemy_rows(self.cursor, width, height), []))

    def _enemy_rows(self, stop: Stop, width: int, height: int) -> Iterator[list[Text]]:
        battle = opening_view(self.content, self._offer(stop)[1]).battle
        size, has_salvage = (width, height), self._leaves_salvage(stop)
        for units in cards.enemy_rows(battle, width):
            yield list(cards.enemy_cards(self.content, battle, units, size, has_salvage))

    def _leaves_salvage(self, stop: Stop) -> bool:
        return self.run.route.episode_of(stop) < self.run.episodes

    # Keys.

    def commands(self) -> Commands:
        moves = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
        moves |= {"wheel_up": (0, -1), "wheel_down": (0, 1)}
        commands = {name: Command(partial(self._move, *by)) for name, by in moves.items()}
        commands["east"] = Command(partial(self._move, 1, 0), "look ahead")
        verb = "briefing" if self.cursor.kind in BATTLES else "go"
        commands["confirm"] = Command(self._go, "" if self._refusal(self.cursor) else verb)
        commands["details"] = Command(self.opens(Page, "Details", self.details), "details")
        return super().commands() | commands

    def _neighbour(self, across: int, down: int) -> Stop:
        stops = self.run.route.column(self.cursor.column + across) or [self.cursor]
        return min(stops, key=lambda stop: abs(stop.lane - self.cursor.lane - down))

    def _move(self, across: int, down: int) -> None:
        self.cursor = self._neighbour(across, down)

    def draw_ahead(self) -> Iterator[None]:
        for by in (0, 1), (0, -1), (1, 0), (-1, 0):
            yield from self.draw_with(self, self._neighbour(*by))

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
        """All that is known of the stop, for the page that shows the rest."""
        if self._is_coming_battle(stop := self.cursor):
            yield from self._battle(stop, width)
            for lines in self._enemy_rows(stop, width, PAGE_CARD_ROWS):
                yield from (Text(), *lines)
        else:
            yield from self._plain_stop(stop, width)

    def detail_panel(self, width: int, height: int) -> Iterable[Line]:
        key = "stop", width, height, self.cursor.place
        if self._is_coming_battle(self.cursor):
            odds = self.odds_line(Encounter(self.content, self._offer(self.cursor)[1]))
            return self.drawn((key, odds.plain), partial(self._battle_panel, width, height))
        return self.drawn(key, partial(self._stop_panel, width, height))

    def _side(self, width: int, height: int) -> list[Line]:
        return self.held(width, height, [BOSS])

    def _stop_panel(self, width: int, height: int) -> list[Line]:
        """A plain stop, with the holdings beside it or the squad under it."""
        if self.roomy and not self.side_width:
            half = cards.card_width(width, 2)
            words: list[Line] = [*wrapped(self._plain_stop(self.cursor, half), half)]
            words += self.boss(half, height - len(words))
            return [*columns((map(text, words), half), (map(text, self.held(half, height)), half))]
        lines = self.truncate_details(wrapped(self._plain_stop(self.cursor, width), width), height)
        spare = height - len(lines)
        if self.roomy:
            lines += self.boss(width, spare)
        elif spare >= (rows := self.squad_rows_in(spare)):
            lines += [""] * (spare - rows) + self.squad(width, rows)
        return lines

    def _battle_panel(self, width: int, height: int) -> list[Line]:
        """A battle, beside its field or, on a narrow screen, its chief enemy."""
        setup = self._offer(self.cursor)[1]
        if self.wide:
            beside, room = list(wrapped(minimap(setup), MINIMAP_WIDTH)), MINIMAP_WIDTH
        else:
            chief = cards.enemy_kinds(opening_view(self.content, setup).battle)[:1]
            beside = [each for unit in chief for each in figure(self.content, unit, *PICTURE).lines]
            room = PICTURE[0]
        left, lines = width - room - GUTTER, list[Text]()
        for line in self._battle(self.cursor, left):
            lines += wrapped([line], left if len(lines) < len(beside) else width)
        top = columns((lines[: len(beside)], left), (beside, room))
        return self.truncate_details([*top, *lines[len(beside) :]], height)

    def _plain_stop(self, stop: Stop, width: int) -> Iterator[Line]:
        run = self.run
        yield ruled(stop_name(run, stop), width)
        if is_odd_scene(run, stop):
            yield "An odd, risky Scene."
        elif stop.kind not in BATTLES:
            rules = STOPS[known_kind(run, stop)]
            yield rules.about
            if rules.prospect and stop.column >= run.column:
                yield text(rules.prospect(run), "notice")
        yield from self._way_there(stop)
        if stop.column < run.column or not (onward := run.route.after(stop)):
            return
        yield self._listed("Then", onward)
        last = stop.column - stop.column % COLUMNS_AN_EPISODE + STOPS_AN_EPISODE
        if self.wide and stop.column + 1 < last:
            yield self._listed("Later", (s for s in run.route.reachable(stop) if s.column == last))

    def _listed(self, label: str, stops: Iterable[Stop]) -> Text:
        names = joined((stop_summary(self.run, each) for each in stops), " or ")
        return Text.assemble((f"{label:6} ", "faint"), names)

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
        """What is known of a battle. What decides the choice is first, since the end may be cut."""
        run, (offer, setup) = self.run, self._offer(stop)
        is_now = stop.column == run.column
        risk = f"{stop.risk} risk", RISK_TONES[stop.risk]
        yield ruled(Text.assemble((f"{offer.terms.name}, ", "heading"), risk), width)
        battle = opening_view(self.content, setup).battle
        if is_now and can_end_the_season(run):
            yield text(stakes(run) if must_win(run) else "Defeat ends the Season.", "alarm")
        yield from (goals := list(objectives(battle)))
        ours, theirs = forces(setup)
        yield theirs
        yield Text.assemble(("Reward ", "faint"), joined(self._rewards(offer), ". "))
        yield from self._odds(stop, setup)
        yield from list(mission(self.content, battle))[len(goals) :]
        if any(each.allied and each.name == run.setting.base for each in setup.starters):
            yield text(f"If {run.setting.home} falls, the battle is lost.", "notice")
        for rival in run.rivals:
            if rival.name == offer.terms.rival and (words := return_words(run, rival)):
                yield text(words, "notice")
        yield from self._way_there(stop)
        if is_now and run.episode == run.episodes and not QUARTERMASTER.refusal(run):
            words = f"The quartermaster is the last chance to spend your {run.scrap} Scrap."
            yield text(words, "notice")
        if is_now and not must_win(run):
            yield text(stakes(run), "faint")
        if stop.kind is StopKind.BOSS:
            yield text(run.boss_battle.words, "thought")
        yield ours
        yield from offer.veterans
        if not self.roomy and self._leaves_salvage(stop):
            carried = (salvage.carried(self.content, unit) for unit in cards.enemy_kinds(battle))
            if names := ", ".join(dict.fromkeys(part.label for each in carried for part in each)):
                yield Text.assemble(("Salvage: ", "faint"), (names, "good"))

    def _odds(self, stop: Stop, setup: Setup) -> Iterator[Line]:
        """The measured odds, and what the risk label means. That stands in until there are any."""
        encounter, stated = Encounter(self.content, setup), stated_wins(self.run, stop)
        if difficulty(encounter).rated:
            yield self.odds_line(encounter)
            below = stated
        else:
            yield Text.assemble(("Odds   ", "faint"), stated or "Not yet known.")
            below = f"Being measured for this squad: {self.trials_note(encounter)}."
        yield from [text(f"{'':7}{below}", "faint")] if below else ()

    def _rewards(self, offer: Offer) -> Iterator[Line]:
        run, terms, is_boss = self.run, offer.terms, offer.stop.kind is StopKind.BOSS
        if is_boss and run.arc == run.last_arc:
            yield text(f"The Season, and {points(terms.risk)} more to your score", "good")
            return
        rest = dict(reward_now(run, terms.reward))
        xp, scrap = terms.xp + int(rest.pop("xp", 0)), rest.pop("scrap", 0)
        prize = "a great Prototype and salvage" if is_boss else "salvage"
        yield text(f"{xp} XP, {scrap} Scrap, {prize}", "good")
        boons = {name: rest.pop(name) for name in BATTLE_EFFECTS if name in rest}
        yield from styled(described(rest, run))
        if parts := [words.rpartition(": ")[2] for words, _ in described(boons, run)]:
            yield text(f"For the battle after: {'; '.join(parts)}", "good")
