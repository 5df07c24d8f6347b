"""The screen after a battle: who won, why, and what each unit did."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from ggg_tui.common.caches import clear_battle_caches
from ggg_tui.data import unsaved
from ggg_tui.play.match import Match
from ggg_tui.play.results import best_results, save_if_best
from ggg_tui.play.undo import undo_points
from ggg_tui.records.outcome_text import ending_text
from ggg_tui.records.record import Record
from ggg_tui.records.voices import Voices
from ggg_tui.rules.state import Fate
from ggg_tui.ui.battle.board import board_picture
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.edits.undoing import Reopening
from ggg_tui.ui.battle.header import seat_badge
from ggg_tui.ui.battle.line_up import line_up, rows_wanted
from ggg_tui.ui.battle.live_review import LiveReview
from ggg_tui.ui.battle.log import recent, whole_log
from ggg_tui.ui.battle.reference import Reference, fitted
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.result_text import large_verdict, result_table
from ggg_tui.ui.battle.review_page import ReviewPage
from ggg_tui.ui.kit.leaving import leave
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import (
    GUTTER,
    Line,
    centred,
    columns,
    fit,
    joined,
    plural,
    row,
    text,
    wrapped,
)

_LETTERS_WIDTH = 39  # The longest verdict in large capitals, and a gap.
_VERDICT_WIDTH = 84  # With the causes beside it.


def _award_screen(record: Record) -> GameScreen:
    from ggg_tui.ui.battle.award import AwardScreen  # Few battles need all that it imports.

    return AwardScreen(record)


class Debrief(ReviewPage):
    def __init__(
        self,
        match: Match,
        viewer: str,
        *,
        in_season: bool = False,
        sequel: str = "",
        reopen: Callable[[Match], GameScreen] | None = None,
    ) -> None:
        """`sequel` is a sentence to follow the one that says how the battle ended.

        `reopen` makes the screen on which the battle goes on, if the GM takes its end back.
        """
        live = LiveReview(match.content, match.record)
        super().__init__("Debrief", live, viewer, self._open_replay, in_season)
        self.match, self._sequel, self.chosen_content = match, sequel, match.content
        self._reopen = reopen if match.record.takes_edits and undo_points(match) else None
        self._is_best = save_if_best(match)

    async def work_out_review(self) -> None:
        try:
            await super().work_out_review()
        finally:
            clear_battle_caches()  # Not before, since the review is quicker with them.

    def graph_room(self) -> int:
        return self.size.height // 4

    def under_graph(self, report: Widget) -> ComposeResult:
        yield Horizontal(report, Panel(self._story, id="ending"))

    def commands(self) -> Commands:
        battle, record = self.match.battle, self.match.record
        voices = Voices(self.match.content, record)
        scrolling = {name: Command(each.run) for name, each in super().commands().items()}
        scrolling["south"] = scrolling["south"]._replace(hint="scroll")
        done, rematch = (partial(self.leave, go) for go in (self.game.back, self._rematch))
        award = Command(partial(self.leave, self.opens(_award_screen, record)), "award XP")
        return scrolling | {
            "confirm": award if record.setup.party else Command(done, "done"),
            "back": Command(done, "later" if record.setup.party else ""),
            **self._undo_command(),
            "quit": Command(done),
            **({} if self.in_season else {"rematch": Command(rematch, "rematch")}),
            "watch": Command(partial(self._open_replay, 0), "replay"),
            "log": Command(
                self.opens(lambda: whole_log([*record.events()], battle, voices)), "log"
            ),
        }

    def _undo_command(self) -> Commands:
        if self._reopen is None:
            return {}
        undo = self.opens(Reopening, self.match, self.match.battle, self._reopen)
        return {"edit": Command(undo, "undo", "The GM takes back the end of the battle")}

    def _open_replay(self, position: int) -> None:
        replay = ReplayScreen(
            self.match.record,
            restarts_log=False,
            in_season=self.in_season,
            live=self.live,
            position=position,
        )
        self.app.push_screen(replay)

    def leave(self, go: Callable[[], object]) -> None:
        leave(self.game, go, [self.match.save, best_results])

    def _rematch(self) -> None:
        self.game.start_battle(self.match.record.setup, self.match.record.rematch_seats)

    def verdict(self, width: int, height: int) -> Iterator[Line]:
        outcome, record = self.match.outcome, self.match.record
        assert outcome
        sides = {seat: record.setup.side_of(seat) for seat in self.match.seats}
        winners = [self.match.seats[seat] for seat in sides if sides[seat] is outcome.winner]
        won = outcome.winner is sides[self.viewer] or any(not seat.ai for seat in winners)
        badges = [seat_badge(record, seat.id) for seat in winners if len(self.match.people) > 1]
        ending = joined([*badges, f"{ending_text(outcome, record.setup)} {self._sequel}".strip()])
        margin = " " * max(0, (width - _VERDICT_WIDTH) // 2)
        indent = min(len(margin) + _LETTERS_WIDTH, width - ending.cell_len)
        yield fit(Text(" " * indent) + ending, width)
        letters = [Text.assemble(margin, line) for line in large_verdict(outcome, won)]
        left = len(margin) + _LETTERS_WIDTH
        cause = map(text, super().verdict(width - left, height - 1))
        yield from columns((letters, left - GUTTER), (cause, width - left))

    def heading_line(self, width: int) -> Line:
        length = plural(self.match.battle.state.round, "Round")
        best = ("Your best yet. " if self._is_best else "", "good")
        facts = Text.assemble(best, (f"{length}, seed {self.match.record.seed}", "faint"))
        return row(super().heading_line(width), facts, width)

    def report(self, width: int) -> Iterator[Line]:
        """The review and the table. On a wide screen, the units and the map follow if they fit."""
        warnings = [text(saver.warning, "banner") for saver in unsaved.pending]
        results = result_table(self.match.battle, self.match.record.events(), width)
        table = list(wrapped([*warnings, *super().report(width), *results], width))
        yield from table
        if not self.wide:
            return
        content, battle = self.match.content, self.match.view_of(self.viewer)
        units = (battle[each.id] for each in battle.setup.starters)
        fought = [unit for unit in units if unit.fate is not Fate.AWAITED]
        height = max(0, self._scroll.size.height - len(table) - 1)
        spare = height - rows_wanted(len(fought), width)
        has_map = spare > 2 * battle.field.height
        board = list(board_picture(content, BoardView(battle), width, spare)) if has_map else []
        yield ""
        yield from line_up(
            Reference(content, battle, self.game.keymap), fought, width, height - len(board)
        )
        yield from (centred(line, width) for line in board)

    def _story(self, width: int, height: int) -> list[Text]:
        """The end of the log, which a wide screen shows beside the report."""
        match, battle = self.match, self.match.view_of(self.viewer)
        voices = Voices(match.content, match.record)
        lines = [*recent([*match.record.events()], battle, width, height, voices), Text()]
        reference = Reference(match.content, battle, self.game.keymap)
        sections = chain(reference.story(), reference.primer(), reference.map_key())
        return (lines + fitted(sections, width, height - len(lines)))[:height]
