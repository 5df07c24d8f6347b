"""The panels that stay in view throughout an Intermission: its heading, its log and its people."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

from rich.text import Text

from ggg_tui.data.reading import FileError
from ggg_tui.party.intermission.session import Intermission
from ggg_tui.party.model import Party
from ggg_tui.season.on_foot.foot_match import FootMatch
from ggg_tui.season.prompts import Message
from ggg_tui.season.spans import KNOCKED_OUT
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.kit.text import Line, joined, row, ruled, text, wrapped
from ggg_tui.ui.season import cards
from ggg_tui.ui.season.holdings import styled
from ggg_tui.ui.season.option_menu import match_lines, match_rows
from ggg_tui.ui.season.scene import MAX_STORY_WIDTH
from ggg_tui.ui.season.screen import ROOMY_HEIGHT, brief_squad

T = TypeVar("T")
CARD_ROWS, LEAST_CARD_WIDTH, MOST_PEOPLE_ROWS = 14, 26, 7
NOTHING_YET = (
    "What happens is told here. Each change is written to the party's file at once, and {undo} "
    "takes back one answer at a time."
)


def undone(told: list[Message]) -> str:
    """What to say of an undoing, from the lines that it took out of the log."""
    return f"Undone: {told[0].words}" if told else "Undone."


class View:
    """Draws a session for a screen, which yields `heading`, `log` and `people` among its own."""

    def __init__(self, screen: GameScreen, session: Intermission) -> None:
        self._screen, self._session, self._drawn = screen, session, DrawCache()
        self.heading = Panel(self._heading, id="heading")
        self.log = Panel(self._log_tail, id="told")
        self.people = Panel(self._people, id="people")

    @property
    def party(self) -> Party | None:
        """The party that is being played with, or else as its file has it, if that can be read."""
        if playing := self._session.playing:
            return playing.scene.party
        with suppress(FileError):
            return self._session.file.read()
        return None

    @property
    def match(self) -> FootMatch | None:
        return self._session.playing.scene.match if self._session.playing else None

    def drawn(self, key: Hashable, draw: Callable[[], T]) -> T:
        """What `draw` gives, which is kept until the session or the party changes."""
        self._drawn.keep_for(self._session.revision, self.party, self._screen.game.settings)
        return self._drawn(key, draw)

    @property
    def is_roomy(self) -> bool:
        return self._screen.wide and self._screen.size.height >= ROOMY_HEIGHT

    def lay_out(self) -> int:
        """Give the people the rows that they need, and return how many."""
        width, count = self._screen.size.width, len(self.party.present) if self.party else 0
        is_roomy = self.is_roomy
        if self.match:
            rows = (
                match_rows(self.match)
                if is_roomy
                else min(MOST_PEOPLE_ROWS, match_rows(self.match))
            )
        elif is_roomy and 0 < count * LEAST_CARD_WIDTH <= width:
            rows = CARD_ROWS
        else:
            rows = 1 + (count + 1) // 2
        self.people.styles.height = rows
        return rows

    def _heading(self, width: int, height: int) -> Iterator[Line]:
        party = self.party
        where = f"{party.name}: {party.when}" if party else ""
        out = [each.name for each in party.present if KNOCKED_OUT.get(each)] if party else []
        notes = (
            [text(f"{out[0] if len(out) == 1 else len(out)} knocked out", "alarm")] if out else []
        )
        notes += [text("Real dice", "notice")] if self._session.real_dice else []
        right, whole = joined(notes, "  "), f"{where}, Intermission".removeprefix(", ")
        has_room = text(whole).cell_len + right.cell_len < width
        yield row(text(whole if has_room else where, "heading"), right, width)

    def _log_tail(self, width: int, height: int) -> list[Text]:
        def tail() -> list[Text]:
            news = [text(self._screen.news, "notice")] if self._screen.news else []
            room = min(width, MAX_STORY_WIDTH)
            recent = list(self.log_lines(most=height))[-height:]
            return [ruled("Log", width), *list(wrapped([*recent, *news], room))[1 - height :]]

        return self.drawn(("log", width, height, self._screen.news), tail)

    def log_lines(self, width: int = 0, most: int = 0) -> Iterator[Line]:
        """The whole log, or that of the last `most` activities."""
        log = self._session.log[-most:]
        if not log:
            yield text(self._screen.game.keymap.fill_in(NOTHING_YET), "faint")
        for told in log:
            first, *rest = styled(told)
            yield first
            yield from (Text("  ") + line for line in rest)

    def _people(self, width: int, height: int) -> list[Text]:
        return self.drawn(("people", width, height), partial(self._draw_people, width, height))

    def _draw_people(self, width: int, height: int) -> list[Text]:
        if self.match:
            return list(match_lines(self.match, width, "side A is "))
        if self.party is None:
            return []
        run = self.party.as_run()
        if height < CARD_ROWS:
            return brief_squad(run, width, None)
        colour = not self._screen.game.get_line_filters()
        return [
            cards.titles(run, width),
            *cards.bodies(run, width, height - 1, colour, on_foot=True),
        ]
