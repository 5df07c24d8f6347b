"""The briefing before a battle: its story, objectives, forces and map."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.data.content import Content
from ggg_tui.data.library import first_operation
from ggg_tui.data.operation import GM
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play import threat
from ggg_tui.play.bots import is_bot_name
from ggg_tui.play.difficulty import Encounter, difficulty
from ggg_tui.play.match import solo_seats
from ggg_tui.records.record import Seat
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Setup, Side, Starter, intents_word
from ggg_tui.rules.state import State
from ggg_tui.rules.views import view
from ggg_tui.ui.battle.board import board_picture, legend
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.gm_notes import has_a_human_gm, surprises_command
from ggg_tui.ui.battle.line_up import CARD_ROWS, line_up, rows_wanted
from ggg_tui.ui.battle.mission import mission
from ggg_tui.ui.battle.reference import Reference, fitted
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import GUTTER, Line, clickable, columns, joined, row, text, wrapped
from ggg_tui.ui.menus.rated import RatedScreen

_TEXT_ROWS = 14  # The rows kept for what is not the map.
_FRAME_ROWS = 3  # The heading, the gap under it, and the hints.
_STORY_WIDTH = 34  # The least, beside the map.


def counted(names: Iterable[str]) -> list[str]:
    """Each name once, with its number if there are several."""
    return [f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items()]


def forces(setup: Setup) -> Iterator[Text]:
    """A line for each side, with the units that it starts with, and then its reinforcements."""
    for side in Side:
        told = [s for s in setup.starters if s.side is side and not (s.cue.after or s.cue.called)]
        label = setup.name_of(side).removeprefix("the ").title()
        line = Text.assemble((f"{label:6} ", "faint"))
        line += _kinds([each for each in told if not each.cue.round])
        if later := [each for each in told if each.cue.round]:
            line += Text.assemble(("; later " if len(later) < len(told) else "later ", "faint"))
            line += _kinds(later)
        yield line


def _kinds(starters: Sequence[Starter]) -> Text:
    names = counted(each.name for each in starters)
    return joined((text(name, starters[0].side) for name in names), ", ")


def threat_line(content: Content, setup: Setup) -> Text:
    """The sum of each side's threat ratings, which know nothing of the map or the goal."""
    sums = (text(f"{threat.strength(content, setup, side):.1f}", side) for side in Side)
    return Text.assemble(("Threat ", "faint"), joined(sums, " against "))


def opening_view(content: Content, setup: Setup) -> BoardView:
    """The board before the battle starts, as the squad sees it."""
    return BoardView(view(Battle(setup, content.rulebook, State.opening(setup)), Side.SQUAD))


class Briefing(Page, RatedScreen):
    switches_intents = True

    def __init__(self, setup: Setup, seats: Sequence[Seat], seed: int | None = None) -> None:
        super().__init__(f"Briefing: {setup.name}", self._briefing)
        self.setup, self.chosen_content = setup, self.content.under(setup.homebrew)
        self.seats = seats
        self.seed = seed

    def commands(self) -> Commands:
        launch = Command(self.launch, "deploy")
        scrolling = {name: Command(each.run) for name, each in super().commands().items()}
        if self.switches_intents:
            about = "Switch between open and hidden intents"
            scrolling["east"] = Command(self._switch_intents, "intents", about)
            scrolling["west"] = Command(self._switch_intents, about=about)
        if has_a_human_gm(self.setup, self.seats):
            scrolling |= surprises_command(self, self.setup)
        return scrolling | {"confirm": launch, "back": Command(self.game.back, "back")}

    def _switch_intents(self) -> None:
        self.setup = self.setup.with_intents(open=not self.setup.open_intents)

    def encounters(self) -> Iterator[Encounter]:
        level = next((seat.ai for seat in self.seats if seat.id == GM), "")
        if not (self.setup.versus or is_bot_name(level)):
            yield Encounter(self.content, self.setup, level or DEFAULT_LEVEL)

    def body(self) -> ComposeResult:
        _, scroll = super().body()
        yield from (Panel(self._headline, id="heading"), scroll)

    def _headline(self, width: int, height: int) -> Iterator[Line]:
        grades = (difficulty(encounter).grade for encounter in self.encounters())
        mode = text(f"{intents_word(self.setup.open_intents)} intents", "notice")
        if self.switches_intents:
            mode = clickable(Text.assemble(("◂ ", "faint"), mode, (" ▸", "faint")), command="east")
        label = joined([*(text(grade, "strong") for grade in grades), mode], " with ")
        yield row(self._heading, label, width)

    def launch(self) -> None:
        self.game.start_battle(self.setup, self.seats, self.seed)

    def _briefing(self, width: int) -> Iterator[Line]:
        setup, opening = self.setup, opening_view(self.content, self.setup)
        story: list[Line] = [
            setup.briefing,
            "",
            *mission(self.content, opening.battle),
            *forces(setup),
        ]
        if self.wide:
            yield from self._in_columns(story, opening, width, self.size.height - _FRAME_ROWS)
            return
        yield from story
        height = max(setup.field.height + 1, self.size.height - _TEXT_ROWS)
        yield from board_picture(self.content, opening, width, height)
        yield from (Text.assemble("   ", line) for line in legend(width - 3))

    def _in_columns(
        self, story: list[Line], opening: BoardView, width: int, height: int
    ) -> Iterator[Text]:
        """The story beside the map, over a picture of each kind of unit that starts on it."""
        content, battle = self.content, opening.battle
        units = sorted(battle.present, key=lambda unit: unit.side)  # The enemy is the news.
        names = [(unit.side, unit.name) for unit in units]
        kinds = [units[names.index(name)] for name in dict.fromkeys(names)]
        rows = max(
            battle.field.height + 1, height - min(rows_wanted(len(kinds), width), height // 3)
        )
        board = list(board_picture(content, opening, width - _STORY_WIDTH - GUTTER, rows))
        board_width = max(line.cell_len for line in board)
        story_width = width - board_width - GUTTER
        lines = [*wrapped(story, story_width), *legend(story_width), Text()]
        reference = Reference(content, battle, self.game.keymap)
        lines += fitted(
            chain(reference.map_key(), reference.primer()), story_width, len(board) - len(lines)
        )
        yield from columns((lines, story_width), (board, board_width))
        rest = height - max(len(lines), len(board))
        yield from line_up(reference, units if rest >= 3 * CARD_ROWS else kinds, width, rest)


def quick_battle(content: Content) -> Briefing:
    """The briefing for the first operation, with its usual squad."""
    return Briefing(first_operation(content).to_setup().with_intents(open=True), solo_seats())
