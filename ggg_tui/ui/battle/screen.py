"""The screen of a battle being played."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from attrs import evolve
from rich.text import Text
from textual import work

from ggg_tui.common.errors import InputError
from ggg_tui.data.content import Content
from ggg_tui.data.operation import GM
from ggg_tui.gm.bot import Choice
from ggg_tui.play.finishing import Finish, playing_out, retreating
from ggg_tui.play.isolation import BotError
from ggg_tui.play.match import Match
from ggg_tui.play.table_dice import TableRoll
from ggg_tui.play.undo import undo
from ggg_tui.records.crash_report import Input
from ggg_tui.records.recap import changes, recap, since_last_turn
from ggg_tui.records.record import GAME_ROLLS, NOTHING_AHEAD, Ahead, SeatAnswer
from ggg_tui.records.save_format import all_lines
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.events import Event, SurpriseCame, TurnBegan
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.orders import CONCEDE
from ggg_tui.rules.requests import Pick, SeatRequest
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction, Timing
from ggg_tui.ui.battle import log
from ggg_tui.ui.battle.animation import Animator, Frame
from ggg_tui.ui.battle.base_screen import REPORT_SAVE
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.dice_controls import RollingScreen
from ggg_tui.ui.battle.edits.base import EditPrompt
from ggg_tui.ui.battle.finish_offer import FinishOffer
from ggg_tui.ui.battle.gm_notes import has_a_human_gm
from ggg_tui.ui.battle.handover import Handover
from ggg_tui.ui.battle.header import seat_badge
from ggg_tui.ui.battle.prompts.base import Prompt
from ggg_tui.ui.battle.prompts.declaration import DeclarationMenu
from ggg_tui.ui.battle.prompts.formation import FormationPrompt
from ggg_tui.ui.battle.prompts.maims import MaimsPrompt
from ggg_tui.ui.battle.prompts.pick import PickPrompt
from ggg_tui.ui.battle.prompts.reaction import PreparationPrompt, ReactionPrompt
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu
from ggg_tui.ui.battle.reaction_settings import ReactionSettings
from ggg_tui.ui.battle.seats import Seats
from ggg_tui.ui.battle.surprise import SurpriseScreen, is_only_talk, surprise_in
from ggg_tui.ui.kit import leaving
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, clickable, ruled, text

FINISHING_PAUSE = 0.05  # The seconds for which each answer is shown while a battle is played out.


class BattleScreen(RollingScreen):
    """Runs a match and animates its events, and stops to ask when a person must decide."""

    stakes = ""  # What a Season stands to lose by this battle, in words.
    offers_to_finish = True

    def __init__(self, match: Match, notice: str = "") -> None:
        super().__init__()
        self._notice = notice  # Shown until the next answer.
        self.offer = FinishOffer(match)
        # Gives every answer, until a key is pressed.
        self._finishing: Callable[[], Choice | None] | None = None
        self.match, self.record = match, match.record
        # The squad's view holds no secret, so anyone may be looking when the screen opens.
        self.viewer = self._first_viewer()
        self.board_view = BoardView(self._snapshot())
        self.error = " ".join(match.notices)
        self._shown_events = list(match.record.events())
        self._pending_events: deque[tuple[Event, Battle | None]] = deque()
        self._last_asked = ""
        self._recap: list[Text] = []
        self._hint = ""
        self._last_command = ""
        self._animator = Animator(self.content, self.voices)
        match.on_event = self._queue_event

    @property
    def own_content(self) -> Content:
        return self.match.content

    def on_mount(self) -> None:
        self._restart_log_here()

    def on_screen_resume(self) -> None:
        """Run the match again. It waits behind other screens, which may change its seats."""
        self.match.default_reflexes = self.game.settings.reactions
        if self.ask_who_is_looking():
            return
        decision = self.match.decision
        is_automatic = self.match.owes_a_roll or (decision and self.match.level_for(decision))
        if not self.prompts or is_automatic:
            self.prompts.clear()
            self.skipping.clear()  # The key that opened that screen was not a wish to skip.
            self._hint = ""
            self._run_match()

    def on_screen_suspend(self) -> None:
        self.game.idle_work.cancel()

    @property
    def busy(self) -> bool:
        return not self.prompts

    @property
    def save_error(self) -> str | None:
        return self.match.save.error if self.match.save else None

    def _first_viewer(self) -> str:
        seats = sorted(self.match.seats.values(), key=lambda seat: bool(seat.ai))
        return next(s.id for s in seats if self.match.record.setup.side_of(s.id) is Side.SQUAD)

    def _restart_log_here(self) -> None:
        """Make crash reports start from a save of the battle as it stands."""
        record = evolve(self.match.record, steps=list(self.match.record.steps))
        is_handed_over = self.match.needs_handover(self._first_viewer(), self.viewer)
        keys = ["enter"] if is_handed_over or self.shows_secrets else []
        if self.incoming.shows_every_zone:
            keys.append(self.game.keymap.changeable["threats"])
        inputs = (["key", key, None] for key in keys)
        self.restart_input_log(lambda: all_lines(record).decode(), *inputs)

    def restart_input_log(self, save: Callable[[], str], *inputs: Input) -> None:
        # A hangar's input log goes on through its test fights, since they lead back to it.
        if not self.game.has_base:
            arguments = ["resume", REPORT_SAVE]
            self.game.restart_input_log(arguments, lambda: {REPORT_SAVE: save()}, *inputs)

    # The match.

    def _view(self) -> Battle:
        """The viewer's view. With handovers off, this terminal is the GM's whoever is deciding."""
        return self.match.view_of(GM if self.shows_secrets else self.viewer)

    def _snapshot(self) -> Battle:
        return self._view().fork()

    def _person_is_playing(self) -> bool:
        """Whether a person still gives any unit its orders."""
        match = self.match
        units = (unit for unit in match.battle.present if unit.fighting)
        return any(not match.seats[u.seat].ai and not match.on_autopilot(u) for u in units)

    def _queue_event(self, event: Event) -> None:
        if isinstance(event, TurnBegan) and not self._person_is_playing():
            self.skipping.clear()  # With nobody playing, a key skips one Turn and not them all.
        if self.viewer == GM and not self.is_private:  # A unit with secrets may be arriving.
            public = self._first_viewer()
            self.viewer = public if self.match.needs_handover(GM, public) else GM
        shown = self.game.tempo and not self.skipping.is_set() and not self._finishing
        self._pending_events.append((event, self._snapshot() if shown else None))

    def answer(self, answer: SeatAnswer, ahead: Ahead = NOTHING_AHEAD) -> None:
        decision = self.match.decision
        # Its menu is made for a Turn to come, which may allow more than can be declared now.
        if isinstance(decision, Declaration) and (reason := decision.why_not(answer)):
            raise InputError(f"That cannot be declared: {reason}")
        self.prompts.clear()
        self.skipping.clear()
        self._recap, self._hint, self._notice = [], "", ""
        self.match.answer(answer, ahead)
        self._run_match()

    @work(exclusive=True)
    async def _run_match(self) -> None:
        match = self.match
        await self._show_pending()
        while self.is_active:
            if match.owes_a_roll or (match.roll and self._finishing):
                match.answer(GAME_ROLLS, by_hand=False)
            elif not match.roll and (choice := await self._automatic_choice()) and self.is_active:
                match.answer(choice.answer, by_hand=False, why=choice.why)
            else:
                break
            await self._show_pending()
            if self._finishing:
                await self.show([Frame(self.board_view, FINISHING_PAUSE)], self.game.tempo)
        if self._finishing:
            self._finishing = None
            self._notice = "The battle is open again, and the orders are yours."
        if self.cut_in:
            await self.show(self._animator.last_look(self.board_view), self.game.tempo)
            self.cut_in = None
        if not self.is_active:
            return
        if match.roll:
            self._ask_for_dice(match.roll)
        elif match.decision is None:
            self.conclude()
        else:
            self._ask(match.decision)

    async def _automatic_choice(self) -> Choice | None:
        """The answer of the AI or a reflex, if any. A user's bot that fails loses its seat."""
        finishing = self._finishing
        try:
            choice = await asyncio.to_thread(finishing or self.match.automatic)
        except BotError as error:
            assert self.match.decision
            self.error = self.match.replace_bot(self.match.decision.seat, str(error))
            return await self._automatic_choice()
        return choice if finishing is self._finishing else await self._automatic_choice()

    def conclude(self) -> None:
        """Leave the battle that has just ended."""
        self.game.push_over_base(Debrief(self.match, self.viewer, reopen=BattleScreen))

    async def _show_pending(self) -> None:
        while self._pending_events:
            if isinstance(self._pending_events[0][0], SurpriseCame) and self._stop_for_surprise():
                break
            event, battle = self._pending_events.popleft()
            self._shown_events.append(event)
            if battle and not self.skipping.is_set():
                await self.show(self._animator.frames(self._shown_events, battle), self.game.tempo)
            else:
                self.cut_in = None
        battle = self._snapshot()
        self.board_view = BoardView(battle, battle.state.actor.id if battle.state.actor else "")
        self.redraw()

    def _stop_for_surprise(self) -> bool:
        """Open the surprise that comes next, if a person should read it before going on."""
        surprise = surprise_in([event for event, _ in self._pending_events])
        if not self._person_is_playing() or (self._finishing and is_only_talk(surprise)):
            return False
        if self.is_active:  # If not, it waits until this screen is back.
            self._shown_events += (self._pending_events.popleft()[0] for _ in surprise)
            self.cut_in = None
            self.app.push_screen(SurpriseScreen(surprise, self._snapshot()))
        return True

    def secrets(self) -> Setup | None:
        setup = self.match.battle.setup
        return setup if has_a_human_gm(setup, self.record.first_seats) else None

    def _ask_for_dice(self, roll: TableRoll) -> None:
        """A roll needs no handover. Another side's is asked for in the view that all may see."""
        if self.match.needs_handover(self.viewer, roll.seat):
            self.viewer, self.is_private = self._first_viewer(), False
        elif self.record.setup.side_of(roll.seat) is self._own_side:
            self.viewer = roll.seat
        self.offer.clear()
        self.prompts = [self.dice_prompt(roll, self._view())]
        self.redraw()

    def _ask(self, decision: SeatRequest) -> None:
        match, seat = self.match, decision.seat
        self.forget_typing()
        if match.needs_handover(self.viewer, seat):
            badge = seat_badge(match.record, seat)
            self.app.push_screen(Handover(badge, lambda: self._switch_viewer(seat)))
            return
        if seat != self._last_asked and match.battle.state.round:
            self._recap = recap(match.record, match.battle.state, seat)
        self.viewer = self._last_asked = seat
        self.is_private = match.needs_handover(self._first_viewer(), seat)
        self._restart_log_here()
        self.prompts = [self._prompt_for(decision, self._view())]
        if self.offers_to_finish:
            self.offer.update(decision, self._own_side, self.game.keymap.hint_label("finish"))
        self.redraw()

    def _prompt_for(self, decision: SeatRequest, battle: Battle) -> Prompt:
        match decision:
            case Turn():
                return TurnMenu(self, decision.within(battle))
            case Reaction() if decision.moment.timing is Timing.FORMATION:
                return PreparationPrompt(self, battle, decision)
            case Reaction():
                return ReactionPrompt(self, battle, decision, self.match.reflexes_of(decision.seat))
            case Declaration():
                return DeclarationMenu(self, decision.within(battle))
            case Pick() if decision.later:
                return MaimsPrompt(self, battle, decision)
            case Pick():
                return PickPrompt(self, battle, decision)
        assert isinstance(decision, Formation)
        return FormationPrompt(self, battle, decision)

    def _switch_viewer(self, seat: str) -> None:
        """Show another seat's view at once, so that the last is never left behind the handover."""
        self.viewer = seat
        self.board_view = BoardView(self._snapshot())
        self.redraw()

    def _undo(self) -> None:
        if reason := undo(self.match, self.viewer):
            self.error = f"Cannot undo: {reason}"
        else:
            self.go_on(undone=True)

    def go_on(self, *, undone: bool = False) -> None:
        self.prompts.clear()
        self._recap, self._hint = [], ""
        if undone:
            self._pending_events.clear()
            self._animator.restart()
            self._shown_events = list(self.match.record.events())
        self.board_view = BoardView(self._snapshot())  # The last may now show a secret.
        self._run_match()

    def _give_hint(self) -> None:
        choice = self.match.hint()
        del self.prompts[1:]
        words = self.prompts[0].suggest(choice.answer)
        self._hint = f"Hint: {words}, {choice.why}" if choice.why else f"Hint: {words}"

    def _offer_autopilot(self, unit: Unit) -> None:
        def hand_over() -> None:
            self.match.toggle_autopilot(unit.id)
            self.on_screen_resume()

        key = self.game.keymap.hint_label("seats")
        words = f"The AI plays {unit.name} from now on. Press {key} at any time to take it back."
        self.app.push_screen(Question("Autopilot?", words, "hand over", hand_over))

    def _finish(self, how: Finish | None) -> None:
        if how is None:
            self.prompts.pop()
        elif how is Finish.CONCEDE:
            self.answer(CONCEDE)
        else:
            choose = playing_out if how is Finish.PLAY_OUT else retreating
            self._finishing = partial(choose, self.match, self._own_side)
            self._notice = f"{how}: any key stops it."
            self.prompts.clear()
            self.skipping.clear()
            self._recap, self._hint = [], ""
            if self.match.needs_handover(self.viewer, self._first_viewer()):
                self._switch_viewer(self._first_viewer())  # Both sides may be watching.
            self._run_match()

    # Keys and clicks.

    def commands(self) -> Commands:
        match, viewer = self.match, self.viewer
        seats = Command(self.opens(Seats, match, viewer, self.answer, self.stakes), "seats")
        leave = Command(partial(leaving.leave, self.game, self.game.back, [match.save]), "leave")
        if not self.prompts:
            return {"seats": seats, "quit": leave}
        actor, commands = self.match.battle.state.actor, super().commands()
        if actor and actor.seat == self.viewer and actor.body is Body.PASSENGER:
            actor = self.match.battle[actor.dock]  # A Combined Unit is handed over whole.
        if actor and actor.seat == self.viewer and actor.fighting:
            commands["autopilot"] = Command(partial(self._offer_autopilot, actor))
        if self.offer.chance is not None and len(self.prompts) == 1:
            open_menu = partial(self.offer.open_menu, self.prompts[0], self.stakes, self._finish)
            hint = "play out" if self.offer.line else ""
            commands = {"finish": Command(open_menu, hint)} | commands
        commands |= {
            "hint": Command(self._give_hint, "hint"),
            "threats": Command(self.incoming.toggle, "threats"),
            "undo": Command(self._undo, "undo"),
            "quit": leave,
            "log": Command(self.show_log, "log"),
            "reflexes": Command(self.opens(ReactionSettings, match, viewer), "reactions"),
            "seats": seats,
        }
        if match.roll:
            del commands["hint"]
            commands.pop("autopilot", None)
        edits = self.edit_commands()
        return edits | commands | edits  # First among the hints, and in place of any of one name.

    def interrupt(self) -> None:
        """Cut the animations short, and stop playing out or retreating."""
        self.skipping.set()
        if self._finishing:
            self._finishing, self._notice = None, ""

    def on_key(self) -> None:
        self.interrupt()

    def action_command(self, name: str) -> None:
        self.interrupt()  # A bound key never reaches `on_key`.
        self._last_command = name
        super().action_command(name)

    def on_mouse_down(self) -> None:
        self.interrupt()

    # Drawing.

    def redraw(self) -> None:
        if self.prompts:
            self.board_view = self._view_of_prompt()
        else:
            self.incoming.draw(self.board_view, self._own_side, None)
        if self.save_error:
            self.board_view.banner = f"NOT SAVED. {self.save_error}"
        super().redraw()
        if self.game.works_in_background:
            self.game.idle_work.replace(self.draw_ahead())

    @property
    def _own_side(self) -> Side:
        return self.match.record.setup.side_of(self.viewer)

    def _view_of_prompt(self) -> BoardView:
        view = self.prompts[-1].board_view()
        self.incoming.draw(view, self._own_side, self.prompts[0])
        return view

    def draw_ahead(self) -> Iterator[None]:
        """Fill the caches with what the likeliest keys would show. It yields after each."""
        for prompt in self.prompts[-1].likely_next(self._last_command) if self.prompts else ():
            yield
            yield from prompt.prepare()
            shown = self.board_view
            self.prompts.append(prompt)
            try:
                self.board_view = self._view_of_prompt()
                for panel in self.panels.values():
                    panel.prepare()
            finally:
                self.prompts.pop()
                self.board_view = shown
            yield
        yield from self.incoming.work_ahead(self.board_view)

    def current_badge(self) -> Line:
        actor = self.board_view.battle.state.actor
        seat = actor.seat if actor and not self.prompts else self.viewer
        seat = self.match.roll.seat if self.match.roll and self.prompts else seat
        return clickable(seat_badge(self.match.record, seat), command="seats")

    def notice_line(self) -> Line:
        return self.news or (self.offer.line if self.offer.line and self.prompts else self._notice)

    def events_so_far(self) -> Sequence[Event]:
        return self._shown_events

    def menu_lines(self, width: int, height: int) -> Iterable[Line]:
        if self.prompts:
            owner = self.current_badge() if len(self.match.people) > 1 else ""
            if isinstance(self.prompts[-1], EditPrompt):
                owner = seat_badge(self.record, GM)
            return self.prompts[-1].menu.lines(width, height, owner)
        actor = self.board_view.battle.state.actor
        notes = [" Any key skips ahead."] if self.game.tempo and not self._finishing else []
        if any(seat.autopilot for seat in self.match.people):
            notes.append(self.game.keymap.fill_in(" {seats} takes a unit off the autopilot."))
        return ruled(actor.name if actor else "", width), *(text(note, "faint") for note in notes)

    def latest_lines(self, width: int, height: int) -> list[Text]:
        prompt = self.prompts[-1] if self.prompts else None
        if not isinstance(prompt, TurnMenu) or self._recap or self._hint:
            return []

        def draw() -> list[Text]:
            state = prompt.battle.state
            events = since_last_turn(self._shown_events, state, self.viewer)
            if lines := changes(events, state, self.viewer):
                return log.summary(lines, width, height, self.game.keymap.hint_label("log"))
            return self._log(width, height) if events else []

        return self.cache(("news", width, height), draw)

    def detail_lines(self, width: int) -> Iterator[Line]:
        if self._hint:
            yield text(self._hint, "good")
        if self._recap and len(self.prompts) == 1:
            yield ruled("Since your last order", width)
            yield from self._recap
        yield from super().detail_lines(width)
