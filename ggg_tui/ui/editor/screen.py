"""The editor's screen: the map, a page beside it, and the checks and odds that follow each edit."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.timer import Timer

from ggg_tui.builder.editor.layout import Piece
from ggg_tui.builder.editor.session import EditingSession
from ggg_tui.common.errors import InputError
from ggg_tui.play.difficulty import Encounter, difficulty
from ggg_tui.play.match import solo_seats
from ggg_tui.rules.grid import Zone, between
from ggg_tui.rules.setup import Setup
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.editor import panels
from ggg_tui.ui.editor.checks import Checked, Problems, check, worded
from ggg_tui.ui.editor.drafts import draft_item
from ggg_tui.ui.editor.form import Form
from ggg_tui.ui.editor.map_view import MapView, legend
from ggg_tui.ui.editor.pages import EditorState, MapPage
from ggg_tui.ui.editor.saving import Saving
from ggg_tui.ui.editor.tools import Tools
from ggg_tui.ui.editor.tuning import Tuner
from ggg_tui.ui.hangar.drafts import DraftOffer
from ggg_tui.ui.kit.leaving import leave
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel, fits
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, clickable, plural, ruled, text, wrapped
from ggg_tui.ui.menus.rated import RatedScreen

COPY = "operation.toml"  # The operation as it was opened, in a crash report.
CHECK_PAUSE = 0.15  # The seconds without an edit before the file is checked.
DRAFT_DELAY = 0.05  # The seconds from a change to its draft. Further keys do not put it off.
LOOK_EVERY = 1  # The seconds between looks at the file on disk.
LEFT_BUTTON = 1


class Editor(RatedScreen):
    is_base = True
    has_many_commands = True
    more = ""
    help_topic = "In the editor"

    def __init__(self, session: EditingSession, *, offers_drafts: bool = True) -> None:
        super().__init__()
        self.session, self.state = session, EditorState(self, session)
        self.chosen_content = session.content
        self._tools, self._tuner = Tools(self.state), Tuner(self.state)
        self.state.open(self._tools)
        self._offers_drafts = offers_drafts
        self._saving, self._map, self._drawn = Saving(self.state), MapView(self.state), DrawCache()
        self._checked = check(session.document)
        self._check_timer: Timer | None = None
        self._stroke: list[Zone] | None = None  # The Zones that a drag has passed over.
        self._held: Piece | None = None  # The unit that is being dragged.
        self._tools.refresh()

    def on_mount(self) -> None:
        self._restart_input_log()
        # Not `call_after_refresh`, which runs before the panels have asked for their repaint.
        self.session.on_draft_due = partial(self.set_timer, DRAFT_DELAY, self._store_draft)
        if self._offers_drafts and self.session.drafts_to_offer():
            offer = DraftOffer(self.session, "operation", draft_item, self._restart_input_log)
            self.app.call_later(self.app.push_screen, offer)
        if self.game.works_in_background:
            self.set_interval(LOOK_EVERY, self._look_at_the_file)

    def on_unmount(self) -> None:
        self.session.close()

    def _store_draft(self) -> None:
        saver = self.session.draft_saver
        warning = saver.warning
        saver.catch_up()
        if saver.warning != warning:
            self.redraw()

    def _restart_input_log(self) -> None:
        kept = {COPY: self.session.document.text}
        self.game.restart_input_log([*self.command_line("edit"), COPY], lambda: kept)

    # Keeping up to date.

    @property
    def _is_checked(self) -> bool:
        checked = self._checked
        return checked.document is self.session.document and checked.party is self.state.party

    def checked(self) -> Checked:
        """The check of the operation as it is now."""
        if not self._is_checked:
            self._checked = check(self.session.document, self.state.party)
        return self._checked

    def redraw(self) -> None:
        state = self.state
        while state.page.is_stale():
            state.close()
        self._tuner.stop_if_unwanted()
        state.page.refresh()
        if not self.game.works_in_background:
            self.checked()
        elif not self._is_checked and self.is_mounted:
            if self._check_timer:
                self._check_timer.stop()
            self._check_timer = self.set_timer(CHECK_PAUSE, self._check_and_redraw)
        super().redraw()

    def _check_and_redraw(self) -> None:
        self.checked()
        self.redraw()

    def _look_at_the_file(self) -> None:
        if self.is_active and self._stroke is None and self.session.notice_changes():
            if not self.session.has_conflict:
                self.state.close_all()
                self.state.tell("The file changed on disk, and was loaded. {undo} goes back.")
            self.redraw()

    def on_screen_resume(self) -> None:
        self._look_at_the_file()

    def _setup(self) -> Setup | None:
        """The battle that was last checked, if it has no mistakes."""
        setup, is_open = self._checked.setup, self.state.open_intents
        self._drawn.keep_for(self._checked)
        return setup and self._drawn(is_open, lambda: setup.with_intents(open=is_open))

    def encounters(self) -> Iterator[Encounter]:
        operation, setup = self._checked.operation, self._setup()
        if setup and operation and not operation.versus:
            yield Encounter(self.content, setup)

    # Drawing.

    def body(self) -> ComposeResult:
        yield Panel(self._header, id="heading")
        board = Panel(lambda width, height: self._map.lines(width, height, self._stroke), id="map")
        yield Horizontal(board, Panel(self._side, id="side"), id="middle")
        yield Panel(self._notes, id="notes")

    def _header(self, width: int, height: int) -> Iterator[Line]:
        odds: Line = text("a versus map", "faint")
        if mistakes := len(self._checked.mistakes):
            odds = clickable(text(plural(mistakes, "mistake"), "alarm"), command="details")
        for each in self.encounters():
            chance = panels.odds(self.state, difficulty(each), each in self._failed)
            odds = clickable(chance, command="tune")
        yield panels.header(self.session, odds, width)

    def _side(self, width: int, height: int) -> Iterator[Line]:
        state = self.state
        lines = list(state.page.menu.lines(width, height))
        yield from lines
        if state.page is self._tuner and self.wide:
            yield from islice(self._tuner.offers_in_full(width), max(0, height - len(lines)))
            return
        pointed_at = (each for each in state.layout.pieces if each.place == state.page.subject())
        piece = state.piece if state.page.is_on_map else next(pointed_at, None)
        sheet = piece.sheet if piece and self.wide else None

        def below() -> list[Text]:
            about = outline(self.content, sheet, width) if sheet else legend(width)
            return [Text(), *wrapped(about, width)]

        rest = self._drawn(("side", sheet, width), below)
        if sheet or len(lines) + len(rest) <= height:
            yield from self.truncate_details(rest, height - len(lines))[: height - len(lines)]

    def _notes(self, width: int, height: int) -> Iterable[Line]:
        state, keymap = self.state, self.game.keymap
        about = text(keymap.fill_in(state.page.about()), "faint")
        lines: list[Line] = [text(self.news, "good") if self.news else about]
        if state.page.is_on_map:
            lines.insert(0, panels.under_the_cursor(state))
        if self.session.draft_saver.error:
            lines.append(text(self.session.draft_saver.warning, "alarm"))
        if self.session.has_conflict:
            words = "The file has changed on disk. {reload} loads it, and {save} asks what to do."
            lines.append(text(keymap.fill_in(words), "alarm"))
        is_home = state.page is self._tools
        step = keymap.fill_in(panels.next_step(self.session)) if is_home else "No mistakes."
        findings = self._drawn(("findings", step, width), partial(self._findings, step, width))
        top = list(wrapped(lines, width))
        top += [Text()] * (2 - len(top))
        has_problems = self._checked.mistakes or self._checked.warnings
        if isinstance(state.page, Problems) or not (has_problems or self.wide):
            is_shown = not has_problems and len(top) + len(findings) <= height
            return self.truncate_details([*top, *findings] if is_shown else top, height)
        more = "details" if has_problems else "overview"
        return self.truncate_details([*top, *findings], height, more)

    def _findings(self, step: str, width: int) -> list[Text]:
        checked = self._checked
        lines: Iterable[Line] = panels.problems(checked)
        if checked.setup and not checked.warnings:
            lines = [Text.assemble(("✓ ", "good"), step)]
        if checked.setup and self.wide:
            lines = chain(lines, panels.overview(checked.setup))
        return [ruled("", width), *wrapped(lines, width)]

    # Keys.

    def commands(self) -> Commands:
        state, session = self.state, self.session
        is_home = len(state.pages) == 1
        commands = {} if is_home else {"back": Command(state.close, "back")}
        commands |= state.page.commands()
        problems = Command(self._open_problems, about="The mistakes and warnings")
        commands |= {
            "undo": Command(session.undo, "undo", "Undo the last change"),
            "redo": Command(session.redo, "redo" if session.can_redo else ""),
            "test_fight": Command(self._play, "play", "Play it, and come back"),
            "tune": Command(self._tune, "tune"),
            "save": Command(self._saving.save, "save"),
            "export": Command(self._saving.save_as, about="Save as another file"),
            "details": problems,
            "overview": Command(self._open_overview, about="Its goals and secrets in words"),
            "quit": Command(self.leave),
        }
        if session.has_conflict:
            commands["reload"] = Command(self._saving.reload)
        commands.setdefault("back", Command(self.leave, final=True))
        return commands

    def respond(self, act: Callable[[], object]) -> None:
        self._stroke = self._held = None  # A key ends a drag, whose unit it might remove.
        super().respond(act)

    def pick(self, place: int) -> None:
        self.state.page.menu.pick(place)

    def _open_problems(self) -> None:
        self.state.close_all()
        self.state.open(Problems(self.state, self.checked))

    def _open_overview(self) -> None:
        setup = self._playable()
        self.app.push_screen(Page(setup.name, lambda width: panels.overview(setup)))

    def _playable(self) -> Setup:
        mistakes = self.checked().mistakes
        if not (setup := self._setup()):
            raise InputError(f"Mend this first: {worded(mistakes[0])}")
        return setup

    def _play(self) -> None:
        self.game.start_battle(self._playable(), solo_seats())

    def _tune(self) -> None:
        self._playable()
        self.state.close_all()
        self.state.open(self._tuner)

    def leave(self) -> None:
        def discard_and_leave() -> None:
            self.session.discard_draft()
            self.game.back()

        if not self.session.unsaved:
            self.game.back()
            return
        words = "A draft of your changes is kept, and offered when you come back."
        question = Question("Leave without saving?", words, "leave", self._leave_a_draft)
        question.answers["save"] = Command(self._saving.save, "save")
        question.answers["remove"] = Command(discard_and_leave, "discard and leave")
        self.app.push_screen(question)

    def _leave_a_draft(self) -> None:
        leave(self.game, self.game.back, [self.session.draft_saver])

    # The mouse.

    def clicked(self, event: events.Click) -> None:
        meta, page = event.style.meta, self.state.page
        if "turn" in meta:
            page.menu.cursor = meta["item"]
            if page.row and page.row.turn:
                page.row.turn(meta["turn"])
        else:
            super().clicked(event)

    def _zone_under(self, event: events.MouseEvent) -> Zone | None:
        region, viewport = self.panels["map"].content_region, self._map.viewport
        if not (viewport and fits(self.size) and region.contains(event.screen_x, event.screen_y)):
            return None
        return viewport.zone_at(event.screen_x - region.x, event.screen_y - region.y)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        state = self.state
        if event.button != LEFT_BUTTON or not (zone := self._zone_under(event)):
            return
        state.cursor, self.error, self.news = zone, "", ""
        was_on_map = state.page.is_on_map
        if not was_on_map:
            state.close_all()
        self._held = state.piece if state.page is self._tools and not state.anchor else None
        self._stroke = [zone] if was_on_map or self._held else None
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        stroke, page = self._stroke, self.state.page
        if stroke is None:
            return
        if event.button != LEFT_BUTTON:  # It was let go outside the terminal.
            self.on_mouse_up()
        elif (zone := self._zone_under(event)) and zone != stroke[-1]:
            if self._held or not (isinstance(page, MapPage) and page.takes_many):
                stroke.clear()
            else:
                stroke += between(stroke[-1], zone)
            stroke.append(zone)
            self.state.cursor = zone
            self.redraw()

    def on_mouse_up(self) -> None:
        stroke, held, page = self._stroke, self._held, self.state.page
        if stroke is None or not isinstance(page, MapPage):
            return
        if not held:
            self.respond(page.use_selection if self.state.anchor else partial(page.use, stroke))
        elif stroke[-1] == held.zone:
            self.respond(lambda: self.state.open(Form(self.state, held.place)))
        else:
            self.respond(partial(self._tools.drop, held, stroke[-1]))
