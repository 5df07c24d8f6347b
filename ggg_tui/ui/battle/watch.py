"""The players' screen: a battle that is being played in another terminal."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from attrs import evolve
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.timer import Timer

from ggg_tui.play.spectator import Spectator
from ggg_tui.records.narration import Narrator
from ggg_tui.records.record import Record
from ggg_tui.records.replay import with_states
from ggg_tui.records.save_format import all_lines
from ggg_tui.rules.events import Acted, DiceRolled, Event, RoundBegan, SystemsTested, TurnBegan
from ggg_tui.rules.setup import Side
from ggg_tui.ui.battle import log, watch_text
from ggg_tui.ui.battle.animation import Animator, DrawCutIn, Frame
from ggg_tui.ui.battle.base_screen import REPORT_SAVE, BaseBattleScreen
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.header import seat_badge
from ggg_tui.ui.battle.prompts.examine import Examine
from ggg_tui.ui.battle.prompts.moment import MomentPrompt
from ggg_tui.ui.battle.reference import Reference, Section
from ggg_tui.ui.battle.result_text import result_table
from ggg_tui.ui.kit import settings
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, clickable, ruled

LINGER = 4  # The seconds for which a cut-in stays after its Action.
MOST_WAIT = 0.75  # The seconds for which a cut-in waits for those of the same Action.
MOST_EVENTS = 40  # Of those that come at once, only the last are animated.
CROWD = 24  # With more units, the enemy's attacks are worked out after the rest is painted.
PAINTING = 0.03  # The seconds that are left for that painting.
UNDONE = "That has been taken back."


class _Present(MomentPrompt):
    """The last Action, with the unit whose Turn it now is in the place of its maker."""

    def board_view(self) -> BoardView:
        view, actor = super().board_view(), self.battle.state.actor
        if actor and actor.id != view.actor:
            view.actor, view.subject = actor.id, ""
        return view


class WatchScreen(BaseBattleScreen):
    """The map, the cards and the log are always the latest. Only the cut-ins take their time."""

    extra_rows = lent_rows = 1

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record, self.chosen_content = record, self.content.under(record.setup.homebrew)
        self.problem = ""  # With the save.
        # The settings are read each time, since the other terminal may change them.
        self.spectator = Spectator(self.content, record, lambda: settings.load()[0].reactions)
        # Against the AI, cut-ins are shortened as the game's own are, so that they keep its pace.
        is_timed = any(seat.ai for seat in record.seats)
        self._animator = Animator(self.content, self.voices, is_timed)
        self._frame: Frame | None = None  # The one that is playing.
        self._to_play: deque[Frame] = deque()
        self._last_cut_in: DrawCutIn | None = None
        self._lingering: Timer | None = None
        self._log_end: int | None = None  # The events that the log shows, if it is scrolled back.
        self._attacks_are_late = False
        self._show_the_present()
        self._still_view = self.board_view

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Panel(self._status, id="status")

    def on_mount(self) -> None:
        self._restart_log_here()
        self._show_the_attack_under_way()

    def _restart_log_here(self) -> None:
        """Make crash reports start from the save as it stands."""
        record = evolve(self.record, steps=list(self.record.steps))
        arguments = ["watch", REPORT_SAVE]
        self.game.restart_input_log(arguments, lambda: {REPORT_SAVE: all_lines(record).decode()})

    # Following the battle.

    def catch_up(self) -> None:
        """Show what has been added to the record, or taken from it."""
        spectator, known = self.spectator, len(self.spectator.events)
        was_over = spectator.battle.state.outcome is not None
        if spectator.catch_up():
            if was_over and spectator.was_undone and self.is_attached and not self.is_active:
                self.pop_until_active()  # The page of the result may be open.
            self._show_the_present()
            if self.is_active and len(self.prompts) == 1:
                self._restart_log_here()
            if spectator.was_undone:
                self._animator.restart()
                self._show_the_attack_under_way()
            else:
                self._animate_from(known)
            if self.lists_attacks and len(spectator.battle.present) > CROWD:
                self._attacks_are_late = True
        self.redraw()
        if self._attacks_are_late:  # `call_after_refresh` would come before the panels' repaint.
            self.set_timer(PAINTING, self._renew_attacks)

    def _renew_attacks(self) -> None:
        self._attacks_are_late = False
        self.redraw()

    def _show_the_present(self) -> None:
        spectator, examining = self.spectator, self.prompts[1:]
        self.prompts = [_Present(self, spectator.battle, spectator.moment, [], lambda _: ())]
        self.board_view = self.prompts[0].board_view()
        self._log_end = None
        self.lists_attacks = self.record.setup.open_intents and not spectator.battle.state.outcome
        if examining and isinstance(cursor := examining[0], Examine):
            self.open(Examine(self, spectator.battle, self.board_view.actor, cursor.zone))

    # The cut-ins.

    def _frames_from(self, first: int) -> Iterator[Frame]:
        """The frames of the events from this index on."""
        spectator, events = self.spectator, self.spectator.events
        # Of several Actions that come at once, only the last is news.
        actions = (at for at in reversed(range(first, len(events))) if type(events[at]) is Acted)
        news = range(next(actions, first), len(events))
        # A crowd's rolls for Initiative have no frames, and must not push out an arrival.
        shown = [at for at in news if type(events[at]) not in (SystemsTested, DiceRolled)]
        del shown[:-MOST_EVENTS]
        state, start = spectator.state_before(min(shown, default=len(events)))
        states = with_states(events[start:], state, spectator.battle.state, self.record.setup)
        for index, (_, then) in enumerate(states, start):
            if index in shown:
                yield from self._animator.frames(events[: index + 1], spectator.seen(then))

    def _show_the_attack_under_way(self) -> None:
        """Stop the cut-ins, and show the last picture of an Action that is not over."""
        spectator = self.spectator
        _, start = spectator.state_before(len(spectator.events))
        self._stop()
        self._begin([] if spectator.is_at_checkpoint else [*self._frames_from(start)], tempo=0)

    def _animate_from(self, first: int) -> None:
        """A new Action cuts the last one short. Another cut-in waits a moment at most."""
        if any(isinstance(each, Acted) for each in self.spectator.events[first:]):
            self._stop()
        frames = [*self._frames_from(first)]
        if any(frame.cut_in for frame in frames):
            while self._to_play and sum(each.seconds for each in self._to_play) > MOST_WAIT:
                self._to_play.popleft()
        self._begin(frames, self.game.tempo)

    def _stop(self) -> None:
        self.workers.cancel_group(self, "frames")
        self._to_play.clear()
        self._frame = self._last_cut_in = None

    def _begin(self, frames: list[Frame], tempo: float) -> None:
        """Play frames after any that are still to play. At no tempo, show their last cut-in."""
        if self._lingering:
            self._lingering.stop()
        if self._frame:
            self._to_play += frames
        elif frames and tempo:
            self._to_play += frames
            self._frame, self._last_cut_in = frames[0], frames[0].cut_in or self._last_cut_in
            self._play(tempo)
        else:
            cut_ins = (frame.cut_in for frame in reversed(frames) if frame.cut_in)
            self._last_cut_in = next(cut_ins, self._last_cut_in)
            self._finish()

    @work(group="frames")
    async def _play(self, tempo: float) -> None:
        while self._to_play:
            await self.show([self._to_play.popleft()], tempo)
        self._finish()
        self.redraw()

    def show_frame(self, frame: Frame) -> None:
        self._frame, self._last_cut_in = frame, frame.cut_in or self._last_cut_in
        self.redraw()

    def _finish(self) -> None:
        self._frame, spectator = None, self.spectator
        if spectator.battle.state.outcome:
            self._last_cut_in = self._result
        elif self._last_cut_in and spectator.is_at_checkpoint:
            self._lingering = self.set_timer(LINGER, self._clear_cut_in)

    def _clear_cut_in(self) -> None:
        self._last_cut_in = None
        self.redraw()

    # Keys.

    def commands(self) -> Commands:
        commands = super().commands() | {
            "log": Command(self.show_log, "log"),
            "quit": Command(self.app.exit, "quit", "Stop watching"),
        }
        if len(self.prompts) > 1:
            return commands
        if self.spectator.battle.state.outcome:
            commands["confirm"] = Command(self._show_result, "result")
        back, on = (partial(self._scroll_log, by, TurnBegan) for by in (-1, 1))
        return commands | {
            "north": Command(back, "scroll"),
            "south": Command(on),
            "wheel_up": Command(back),
            "wheel_down": Command(on),
            "page_up": Command(partial(self._scroll_log, -1, RoundBegan)),
            "page_down": Command(partial(self._scroll_log, 1, RoundBegan)),
            "back": Command(partial(setattr, self, "_log_end", None), about="Go to the log's end"),
        }

    def _scroll_log(self, by: int, kind: type[Event]) -> None:
        """End the log before the previous or the next event of this kind."""
        events, battle = self.spectator.events, self.spectator.battle
        end = len(events) if self._log_end is None else self._log_end
        ends = [at for at, event in enumerate(events) if at and isinstance(event, kind)]
        if by > 0:
            self._log_end = next((at for at in ends if at > end), None)
        else:  # A Turn that has only just begun has no line to scroll past.
            tell = Narrator(battle.setup, battle.state, brief=True).tell
            earlier = (at for at in reversed(ends) if at < end and any(tell(events, None, at, end)))
            self._log_end = next(earlier, self._log_end)

    def _show_result(self) -> None:
        battle, events = self.spectator.battle, list(self.spectator.events)
        self.app.push_screen(Page("Result", partial(result_table, battle, events)))

    # Drawing.

    def redraw(self) -> None:
        is_examining, frame = len(self.prompts) > 1, self._frame
        view = self.board_view = self.prompts[-1].board_view()
        if self._attacks_are_late:
            view.strokes = self._still_view.strokes
        elif self.lists_attacks:
            self._still_view = view
            self.incoming.draw(view, Side.SQUAD, self.prompts[0])
        if frame and not is_examining:  # It adds its marks to the present, and moves nobody back.
            self.board_view = evolve(frame.view, battle=view.battle, moved={}, strokes=view.strokes)
        self.cut_in = None if is_examining else self._last_cut_in
        super().redraw()

    @property
    def attacks_view(self) -> BoardView:
        return self._still_view

    def menu_reminders(self, reference: Reference) -> Iterable[Section]:
        return reference.signs()

    def current_badge(self) -> Line:
        seat = watch_text.deciding_seat(self.spectator.battle.state, self.spectator.asked)
        return seat_badge(self.record, seat) if seat else ""

    def notice_line(self) -> Line:
        return self.problem or (UNDONE if self.spectator.was_undone else "")

    def events_so_far(self) -> Sequence[Event]:
        return self.spectator.events

    def menu_lines(self, width: int, height: int) -> Iterable[Line]:
        if len(self.prompts) > 1:
            return super().menu_lines(width, height)
        draw = partial(watch_text.squad, self.spectator.battle, width, height)
        return self.cache(("squad", width, height), lambda: list(draw()))

    def detail_lines(self, width: int) -> Iterable[Line]:
        """A narrow screen gives the rows of the odds and dice to the log."""
        return super().detail_lines(width) if self.wide or len(self.prompts) > 1 else ()

    def _status(self, width: int, height: int) -> list[Line]:
        draw = partial(watch_text.status, self.record, self.spectator.battle, self.spectator.asked)
        return [self.cache(("status", width), partial(draw, width))]

    def _result(self, width: int, height: int, is_plain: bool) -> list[Line]:
        draw = partial(watch_text.result, self.spectator.battle, self.spectator.events)
        return self.cache(("result", width, height), lambda: list(draw(width, height)))

    def _log(self, width: int, height: int) -> list[Text]:
        if self._log_end is None:
            return super()._log(width, height)
        events, battle = self.spectator.events[: self._log_end], self.board_view.battle
        number = next((e.round for e in reversed(events) if isinstance(e, RoundBegan)), 1)
        heading = clickable(ruled(f"Log, back in Round {number}", width, "notice"), command="back")
        return [heading, *[*log.recent(events, battle, width, height, self.voices)][1:]][:height]
