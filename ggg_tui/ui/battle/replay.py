"""The screen of a battle being replayed."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult

from ggg_tui.records.chance_graph import HIGHLIGHT_STYLES
from ggg_tui.records.record import Record
from ggg_tui.records.save_format import all_lines
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Event
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.state import State, current_setup
from ggg_tui.rules.views import keeps_secrets, view
from ggg_tui.ui.battle.animation import PAUSE, Animator, Frame
from ggg_tui.ui.battle.base_screen import REPORT_SAVE, BaseBattleScreen
from ggg_tui.ui.battle.gm_notes import has_a_human_gm
from ggg_tui.ui.battle.handover import Handover
from ggg_tui.ui.battle.header import seat_badge
from ggg_tui.ui.battle.live_review import LiveReview
from ggg_tui.ui.battle.prompts.moment import MomentPrompt
from ggg_tui.ui.battle.retry import Retry
from ggg_tui.ui.battle.review_page import ReviewPage
from ggg_tui.ui.battle.review_text import key_moment
from ggg_tui.ui.kit.menu import Item, cycled
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, text

SPEEDS = (0.5, 1, 2, 4, 8)
EVERYTHING = ""  # The viewer who has no seat, and sees every secret.
LEAST_GRAPH_ROWS = 4  # With its axis. The map gives up two of them.


def _legend() -> Text:
    """The sign and the name of each kind of highlight."""
    names = zip(HIGHLIGHT_STYLES.items(), ("Maim", "Lv", "kill"), strict=True)
    parts = (Text.assemble((k.value, style), (f" {name} ", "faint")) for (k, style), name in names)
    return Text().join(parts)


class ReplayScreen(BaseBattleScreen):
    help_topic = "In a replay"

    def __init__(
        self,
        record: Record,
        notice: str = "",
        *,
        restarts_log: bool = True,
        in_season: bool = False,
        live: LiveReview | None = None,
        position: int = 0,
    ) -> None:
        """Open a record's replay at `position`.

        `restarts_log` is False where the logged input that led here can be replayed as it is.
        `live` is the record's review, if another screen has begun it.
        """
        super().__init__()
        self._restarts_log, self._in_season = restarts_log, in_season
        self.record, self.chosen_content = record, self.content.under(record.setup.homebrew)
        self.live = live or LiveReview(self.content, record)
        self.replay = self.live.replay
        self.lists_attacks = record.setup.open_intents  # A guess is no use beside what happened.
        self.error = notice
        self.playing = False
        self.speed: float = 1
        self.viewer = self._viewers()[0]
        self._animating = False
        self.seek(position)

    def on_mount(self) -> None:
        def files() -> dict[str, str]:
            return {REPORT_SAVE: all_lines(self.record).decode()}

        if self._restarts_log:
            self.game.restart_input_log(["replay", REPORT_SAVE], files)
        self.call_after_refresh(self._work_out_review)

    @work
    async def _work_out_review(self) -> None:
        await self.live.work(self.game.idle_work, self.redraw)

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Panel(lambda *size: self.live.graph(*size).lines(self.position), id="timeline")

    def on_resize(self) -> None:
        self.extra_rows = max(LEAST_GRAPH_ROWS, 2 * (self.size.height // 14))
        self.lent_rows = self.extra_rows - 2
        self.panels["timeline"].styles.height = self.extra_rows
        super().on_resize()

    # Moving through the battle.

    def _visible_battle(self, state: State) -> Battle:
        setup = self.record.setup
        side = setup.side_of(self.viewer) if self.viewer else None
        return view(Battle(setup, self.content.rulebook, state), side)

    def seek(self, position: int) -> None:
        """Show the moment at this position in `replay.moments`."""
        self.position = max(0, min(self.replay.last, position))
        moment = self.replay.moments[self.position]
        self._event_count, self._animating, self.cut_in = moment.event_count, False, None
        battle = self._visible_battle(moment.state)
        self.prompts = [MomentPrompt(self, battle, moment, list(self._items()), self._key_moments)]
        self.board_view = self.prompts[0].board_view()

    def jump(self, position: int) -> None:
        """Stop playing, and seek."""
        self.playing = False
        self.workers.cancel_group(self, "play")
        self.seek(position)

    def advance(self, animated: bool = True) -> Iterator[Frame]:
        """Go on to the next moment, and yield the frames that lead there."""
        self._animating, self.cut_in = True, None
        animator = Animator(self.content, self.voices, is_timed=False)
        for _, state in self.replay.events_leading_to(self.position + 1) if animated else ():
            self._event_count += 1
            yield from animator.frames(self.events_so_far(), self._visible_battle(state))
        last = self.cut_in
        self.seek(self.position + 1)
        yield Frame(self.board_view, 2 * PAUSE, last)

    def _play_or_pause(self) -> None:
        starting = not self.playing
        self.jump(0 if starting and self.position == self.replay.last else self.position)
        if starting:
            self.playing = True
            self.seek(self.position)
            self._play()

    @work(exclusive=True, group="play")
    async def _play(self) -> None:
        while self.position < self.replay.last and self.is_active:
            # With animations off, each moment is still shown for its time.
            frames = self.advance(animated=self.game.tempo > 0)
            await self.show(frames, (self.game.tempo or 1) / self.speed)
        self.playing = False
        self.seek(self.position)
        self.redraw()

    def _change_speed(self, by: int, wrap: bool = False) -> None:
        if wrap or 0 <= SPEEDS.index(self.speed) + by < len(SPEEDS):
            self.speed = cycled(self.speed, SPEEDS, by)
        self.prompts[0].menu.items = list(self._items())

    # The viewer.

    def secrets(self) -> Setup | None:
        setup, state = self.record.setup, self.replay.moments[self.position].state
        is_open = self.replay.final.outcome or has_a_human_gm(setup, self.record.first_seats)
        return current_setup(setup, state) if is_open else None

    def _keeps_secrets(self, seat: str) -> bool:
        unfinished = self.replay.final.outcome is None
        return unfinished and keeps_secrets(self.record.opening, self.record.setup.side_of(seat))

    def _viewers(self) -> list[str]:
        """The seats to watch as. An AI that has secrets is left out until the battle is over."""
        seats = sorted(self.record.first_seats, key=lambda seat: self._keeps_secrets(seat.id))
        allowed = [seat.id for seat in seats if not (seat.ai and self._keeps_secrets(seat.id))]
        return [EVERYTHING, *allowed] if self.replay.final.outcome else allowed or [seats[0].id]

    def _list_viewers(self) -> None:
        items = [Item(self._badge(seat), partial(self._watch_as, seat)) for seat in self._viewers()]
        self._open_list("Watch as", items)

    def _watch_as(self, viewer: str) -> None:
        def look() -> None:
            self.viewer = viewer
            self.jump(self.position)

        if viewer and self._keeps_secrets(viewer):
            self.app.push_screen(Handover(self._badge(viewer), look, may_decline=True))
        else:
            look()

    def _badge(self, viewer: str) -> Text:
        return seat_badge(self.record, viewer) if viewer else text(" All ", "seat.5")

    # The review, and trying again.

    def _key_moments(self, width: int) -> Iterator[Line]:
        side = self.record.setup.side_of(self.viewer) if self.viewer else Side.SQUAD
        for place, moment in self.live.moments_at(self.position):
            yield from key_moment(place, moment, side, width)

    def _open_review(self) -> None:
        def watch(position: int) -> None:
            page.close_and(lambda _: self.jump(position))

        self.jump(self.position)
        page = ReviewPage("Review", self.live, self.viewer, watch, self._in_season)
        self.app.push_screen(page)

    def _retry(self) -> Retry:
        return Retry(self.game, self.replay, self.position, self.viewer)

    def _ask_to_take_over(self) -> None:
        retry = self._retry()
        people = ", ".join(seat.name for seat in retry.seats if not seat.ai)
        kept = "It is practice, and your Season stays." if self._in_season else "This one stays."
        words = f"A new battle starts here with fresh dice, played as {people}. {kept}"
        begin = partial(retry.begin, self._in_season)
        self.app.push_screen(Question("Take over from here?", words, "take over", begin))

    # The menu and the keys.

    def _items(self) -> Iterator[Item]:
        yield Item("Pause" if self.playing else "Play", self._play_or_pause)
        yield Item("Speed", partial(self._change_speed, 1, wrap=True), f"×{self.speed:g}")
        refusal = "the rest is secret" if len(self._viewers()) == 1 else None
        yield Item("View", self._list_viewers, self.current_badge(), refusal)
        yield Item("Rounds", self._list_rounds, text("▸", "faint"))
        refusal = None if self.replay.highlights else "none yet"
        yield Item("Highlights", self._list_highlights, _legend() + text("▸", "faint"), refusal)
        refusal = "it is over" if self.replay.moments[self.position].state.outcome else None
        yield Item("Take over from here", self._ask_to_take_over, refusal=refusal)
        yield Item("Review", self._open_review, text("luck, play, key moments ▸", "faint"))

    def _list_rounds(self) -> None:
        items = []
        for start in self.replay.rounds:
            number = self.replay.moments[start].state.round
            label = f"Round {number}" if number else "Deployment"
            items.append(Item(label, partial(self.jump, start)))
        self._open_list("Go to", items)

    def _list_highlights(self) -> None:
        names, items = UnitNames(self.replay.final.units), []
        for position, kind, unit, words in self.replay.highlights:
            label = Text.assemble(names(unit), " ", (words, HIGHLIGHT_STYLES[kind]))
            when = text(f"Round {self.replay.moments[max(0, position - 1)].state.round}", "faint")
            items.append(Item(label, partial(self.jump, position), when))
        self._open_list("Highlights", items)

    def _open_list(self, title: str, items: list[Item]) -> None:
        self.jump(self.position)
        self.prompts[0].open_menu(title, items)

    def commands(self) -> Commands:
        if len(self.prompts) > 1:
            return super().commands()
        replay, position = self.replay, self.position
        commands = {"play": Command(self._play_or_pause, "pause" if self.playing else "play")}
        commands["confirm"] = Command(self._play_or_pause)
        stops_by_name = {
            "action": [position - 1, position + 1],
            "turn": replay.turns,
            "round": replay.rounds,
            "highlight": sorted(
                {each.moment for each in replay.highlights}.union(self.live.positions)
            ),
        }
        for name, stops in stops_by_name.items():
            onward = partial(self.jump, replay.next_stop(position, stops, 1))
            backward = partial(self.jump, replay.next_stop(position, stops, -1))
            commands[f"{name}_on"] = Command(
                onward, "mark" if name == "highlight" else name.title()
            )
            commands[f"{name}_back"] = Command(backward)
        if not replay.moments[position].state.outcome:
            commands["retry"] = Command(lambda: self._retry().begin(self._in_season), "try again")
        commands |= {
            "back": Command(self.game.back, "back"),
            **super().commands(),
            "log": Command(self.show_log, "log"),
            "first": Command(partial(self.jump, 0)),
            "last": Command(partial(self.jump, replay.last)),
            "faster": Command(partial(self._change_speed, 1)),
            "slower": Command(partial(self._change_speed, -1)),
        }
        keys = self.game.keymap.changeable
        # A player's keymap may give this key to a command of the replay, as it always could.
        if all(keys.get(name) != keys["threats"] for name in commands):
            commands["threats"] = Command(self.incoming.toggle, "threats")
        return commands

    def open_examine(self) -> None:
        self.jump(self.position)
        super().open_examine()

    def clicked(self, event: events.Click) -> None:
        line = self.query_one("#timeline").content_region
        if line.contains_point(event.screen_offset):
            self.jump(self.live.graph(*line.size).moment_at(event.screen_x - line.x))
        else:
            super().clicked(event)

    # Drawing.

    def redraw(self) -> None:
        if paused := len(self.prompts) > 1 or not self._animating:
            self.board_view = self.prompts[-1].board_view()
        if self.lists_attacks or self.incoming.shows_every_zone:
            self.incoming.draw(self.board_view, Side.SQUAD, self.prompts[0] if paused else None)
        super().redraw()

    def current_badge(self) -> Line:
        return self._badge(self.viewer)

    def events_so_far(self) -> Sequence[Event]:
        return self.replay.events[: self._event_count]
