"""The hangar's screen: the keys that work on every page, and what they do with the unit."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import partial
from pathlib import Path

from textual import events, work
from textual.app import ComposeResult

from ggg_tui.builder.workbench import Workbench
from ggg_tui.common.rng import fresh_seed
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.match import solo_seats
from ggg_tui.play.simulation import Summary, Trial
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.ui.hangar import panels
from ggg_tui.ui.hangar.drafts import DraftOffer, draft_item
from ggg_tui.ui.hangar.overview import Overview
from ggg_tui.ui.hangar.pages import HangarPage
from ggg_tui.ui.hangar.pilot_sheet import pilot_lines
from ggg_tui.ui.hangar.saving import Saving
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.question import Question, TextQuestion
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, ruled, text, wrapped

SIMULATED_BATTLES = 100  # At most.
WANTED_ERROR = 0.1  # A simulation stops once its share of wins is known to within this.
MOST_TENSION = 20
_UNSAVED = "Your changes will be lost."
COPY = "unit.toml"  # The unit as it was opened, in a crash report.


class Hangar(Chooser):
    """Shows the top of a stack of `HangarPage`s, between the unit's budget and its odds."""

    is_base = True
    has_many_commands = True
    help_topic = "In the hangar"

    def __init__(
        self, bench: Workbench, first: type[HangarPage] = Overview, *, offers_drafts: bool = True
    ) -> None:
        super().__init__()
        self.bench, self.chosen_content = bench, bench.content
        self.pages = [first(self)]
        self._offers_drafts = offers_drafts
        self._saving = Saving(self, bench)
        self._odds_page = 0
        self._built_for: object = None

    def on_mount(self) -> None:
        self._restart_input_log()
        if self._offers_drafts and self.bench.drafts_to_offer():
            item = partial(draft_item, self.content)
            offer = DraftOffer(self.bench, "unit", item, self._restart_input_log)
            self.app.call_later(self.app.push_screen, offer)

    def on_unmount(self) -> None:
        self.bench.close()

    def _restart_input_log(self) -> None:
        """Start the inputs of a crash report afresh, from the unit as it is now."""
        if not self.is_base:
            return
        document, draft = copy(self.bench.document), self.bench.draft
        command = self.command_line("hangar")
        if self.bench.unsaved:
            self.game.restart_input_log(
                [*command, COPY], lambda: {COPY: document.text_for(draft, Path(COPY))}
            )
        else:
            kept = {COPY: document.text} if document.text else {}
            self.game.restart_input_log([*command, *kept], lambda: kept)

    def body(self) -> ComposeResult:
        _, chooser = super().body()
        yield from (Panel(self._header, id="header"), chooser, Panel(self._footer, id="odds"))

    def _header(self, width: int, height: int) -> Iterator[Line]:
        return panels.heading(self.bench, width, for_pilot=self.pages[-1].is_about_pilot)

    def _footer(self, width: int, height: int) -> Iterable[Line]:
        pilot = self.bench.draft.build.pilot
        if pilot and self.pages[-1].is_about_pilot:
            return wrapped([ruled(pilot.name, width), *pilot_lines(pilot)], width)
        key = self.game.keymap.hint_label("switch")
        return panels.odds(self.bench, self._odds_page, key, width, height)

    # Pages.

    def open(self, page: HangarPage) -> None:
        self.pages[-1].cursor, self.menu.cursor = self.menu.cursor, 0
        self.pages.append(page)

    def close(self) -> None:
        self.pages.pop()
        self.menu.cursor = self.pages[-1].cursor

    def ask(self, title: str, value: str, accept: Callable[[str], object], limit: int) -> None:
        self.app.push_screen(TextQuestion(title, "Type it, and press Enter.", accept, value, limit))

    def items(self) -> list[Item]:
        """The top page's lines. Each tries its purchase, so they are built only after a change."""
        while self.pages[-1].is_stale():
            self.close()
        page, bench = self.pages[-1], self.bench
        if self._built_for != (state := (page, bench.draft, bench.enemy, bench.enemies)):
            self.menu.items, self._built_for = list(page.items()), state
            if page.focus is not None:
                self.menu.cursor, page.focus = page.focus, None
        self.menu.title = page.title
        return self.menu.items

    def details(self, width: int) -> Iterator[Line]:
        if self.news:
            yield text(self.news, "good")
        if self.bench.draft_saver.error:
            yield text(self.bench.draft_saver.warning, "alarm")
        if (warning := self.bench.warning) and len(warning) + 4 > self.size.width:
            yield text(f"! {warning}", "alarm")  # The header has room for only its start.
        yield from super().details(width)

    def detail_panel(self, width: int, height: int) -> Iterable[Line]:
        """The details, and under them the unit's picture if there is room."""
        lines = list(super().detail_panel(width, height))
        if self.pages[-1].is_about_pilot:
            return lines
        line = text(self.menu.current.label).plain if self.menu.current else ""
        marked = [area for area in MAIMABLE if area.title() == line]
        return [*lines, *panels.picture(self.bench, marked, width, height - len(lines))]

    def clicked(self, event: events.Click) -> None:
        """Only point at a line on its first click, unless it is a link. A second click buys."""
        place = event.style.meta.get("item", self.menu.cursor)
        lines = self.menu.items[place : place + 1]
        if place != self.menu.cursor and not any(text(i.note).plain.endswith("▸") for i in lines):
            self.menu.cursor = place
        else:
            super().clicked(event)

    def _back(self) -> None:
        if len(self.pages) > 1:
            self.pages[-1].leave()
            self.close()
        else:
            self.leave()

    def leave(self) -> None:
        def discard_and_leave() -> None:
            self.bench.discard_draft()
            self.game.back()

        if self.bench.unsaved:
            question = Question("Leave without saving?", _UNSAVED, "leave", discard_and_leave)
            if save := self.unit_commands().get("save"):
                question.answers["save"] = save
            self.app.push_screen(question)
        else:
            self.game.back()

    # Keys.

    def commands(self) -> Commands:
        tension_hint = "" if self.pages[-1].is_about_pilot else "Tension"
        return super().commands() | {
            "back": Command(self._back, "back"),
            **self.unit_commands(),
            "undo": Command(self.bench.undo, "undo", "Undo the last change"),
            "tension_down": Command(partial(self._change_tension, -1)),
            "tension_up": Command(partial(self._change_tension, 1), tension_hint),
            "switch": Command(self._next_odds_page, about="The odds of more Weapons"),
            "quit": Command(self.leave),
        }

    def unit_commands(self) -> Commands:
        """The commands that act on the whole unit. A Season's hangar has fewer."""
        return {
            "test_fight": Command(self._fight, "fight"),
            "simulate": Command(self._start_simulating, "sim"),
            "roll": Command(self._roll, "roll"),
            "save": Command(self._saving.save, "save"),
            "export": Command(self._saving.export, "export"),
        }

    def _change_tension(self, by: int) -> None:
        self.bench.tension = max(1, min(MOST_TENSION, self.bench.tension + by))

    def _next_odds_page(self) -> None:
        self._odds_page += 1

    def _roll(self) -> None:
        self.bench.randomize(fresh_seed())
        self.news = self.game.keymap.fill_in("A new build. {undo} brings back the last.")

    def _fight(self) -> None:
        self.workers.cancel_node(self)  # A simulation would slow the fight.
        self.game.start_battle(self.bench.test_fight().with_intents(open=True), solo_seats())

    def _start_simulating(self) -> None:
        self._simulate(Trial(self.content, self.bench.test_fight(), DEFAULT_LEVEL, DEFAULT_LEVEL))

    @work(exclusive=True)
    async def _simulate(self, trial: Trial) -> None:
        summary, draft, bench = Summary(), self.bench.draft, self.bench
        against = f"{bench.enemies}× {bench.enemy.name}"
        for seed in range(SIMULATED_BATTLES):
            summary.runs.append(await asyncio.to_thread(trial.play, seed))
            if bench.draft is not draft:
                return
            estimate = summary.estimate
            low, high = estimate.interval
            self.news = (
                f"Against {against} it wins {estimate.share:.0%} of {estimate.battles} "
                f"({low:.0%} to {high:.0%}), in {summary.rounds['median']} Rounds at the median."
            )
            self.redraw()
            if estimate.error <= WANTED_ERROR:
                return
