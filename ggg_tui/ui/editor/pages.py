"""The base of the editor's pages, each of which is a menu beside the map, and what they share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ggg_tui.builder.editor.layout import Layout, Piece
from ggg_tui.builder.editor.map_edits import box, clamped
from ggg_tui.builder.editor.session import EditingSession
from ggg_tui.builder.editor.table_edits import added
from ggg_tui.builder.operation_document import Edit, Values
from ggg_tui.data.toml_tables import Place
from ggg_tui.play.roster import Roster
from ggg_tui.rules.grid import Zone
from ggg_tui.ui.kit.chooser import menu_commands
from ggg_tui.ui.kit.menu import Item, Menu, dial
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line


@dataclass
class Row(Item):
    """A line of a page."""

    about: str = ""  # Shown under the map. It may name keys in braces.
    remove: Callable[[], object] | None = None
    table: Place | None = None  # The table or key that it stands for, which the map highlights.
    key: str = ""  # The key that it sets.


def dial_row(label: str, value: Line, turn: Callable[[int], object], about: str) -> Row:
    """A line with a value that the left and right keys change."""
    item = dial(label, value, turn, None)
    return Row(label, item.act, item.note, turn=turn, about=about)


def escaped(words: str) -> str:
    """Words for a line's `about`, in which a brace names no key."""
    return words.replace("{", "{{").replace("}", "}}")


class EditorState:
    """What the pages work on: the operation, the map's cursor and the stack of pages."""

    def __init__(self, screen: GameScreen, session: EditingSession) -> None:
        self.screen, self.session = screen, session
        self.pages: list[EditorPage] = []
        field = session.layout.field
        self._cursor = Zone(field.width * 5 // 6 - 1, (field.height - 1) // 2)
        self.anchor: Zone | None = None  # The first corner of a box.
        self.preferred: Place = ()  # Which unit is meant, in a Zone that has several.
        self.open_intents = False  # As a human GM plays, and as `ggg tune` measures.
        self.party: Roster | None = None  # It stands in for the suggested squad.
        self.recent_units: list[str] = []

    @property
    def layout(self) -> Layout:
        return self.session.layout

    @property
    def page(self) -> EditorPage:
        return self.pages[-1]

    @property
    def cursor(self) -> Zone:
        return clamped(self._cursor, self.layout.field)

    @cursor.setter
    def cursor(self, zone: Zone) -> None:
        self._cursor = clamped(zone, self.layout.field)

    @property
    def selection(self) -> list[Zone]:
        """The box that is being drawn, or else the cursor's Zone."""
        return box(clamped(self.anchor or self.cursor, self.layout.field), self.cursor)

    @property
    def piece(self) -> Piece | None:
        """The unit under the cursor."""
        here = self.layout.pieces_in(self.cursor)
        return next((p for p in here if p.place == self.preferred), next(iter(here), None))

    def point_at(self, piece: Piece) -> None:
        self.cursor, self.preferred = piece.zone or self.cursor, piece.place

    def open(self, page: EditorPage) -> None:
        self.anchor = None
        self.pages.append(page)

    def close(self) -> None:
        self.anchor = None
        self.pages.pop()

    def close_all(self) -> None:
        del self.pages[1:]

    def apply(self, edits: Iterable[Edit]) -> None:
        self.session.apply(edits)

    def add(self, tables: Place, values: Values) -> Place:
        """Add a table to a list, and return its place."""
        edits, place = added(self.layout, tables, values)
        self.apply(edits)
        return place

    def remove(self, place: Place, what: str) -> None:
        self.apply([Edit(place)])
        self.tell("Removed {}. {undo} brings it back.", what)

    def tell(self, news: str, *names: object) -> None:
        """Show news. It may name keys in braces, and each `{}` takes one of `names`."""
        filled = self.screen.game.keymap.fill_in(news.replace("{}", "\0"))
        first, *rest = filled.split("\0")
        self.screen.news = first + "".join(map("{}{}".format, names, rest))

    def show(self, screen: GameScreen) -> None:
        self.screen.app.push_screen(screen)


class EditorPage:
    """A menu beside the map. The arrows move in the menu."""

    title = ""
    is_on_map = False  # The arrows move the map's cursor, and not the menu's.

    def __init__(self, state: EditorState) -> None:
        self.state = state
        self.menu = Menu("", [], pointed=not self.is_on_map)
        self.focus = ""  # The key whose line the cursor is to go to.
        self._built_for: object = None

    @property
    def layout(self) -> Layout:
        return self.state.layout

    def rows(self) -> Iterator[Row]:
        raise NotImplementedError

    def depends_on(self) -> object:
        """Whatever its lines are made from, other than the operation."""
        return None

    def refresh(self) -> None:
        """Build the lines again, if they are out of date."""
        if self._built_for != (sources := (self.layout, self.depends_on())):
            rows = list(self.rows())
            self.menu.items, self.menu.title, self._built_for = [*rows], self.title, sources
            if self.focus:
                self.menu.cursor = next((n for n, r in enumerate(rows) if r.key == self.focus), 0)
            self.focus = ""
            self.menu.move(0)

    @property
    def row(self) -> Row | None:
        current = self.menu.current
        return current if isinstance(current, Row) else None

    def is_stale(self) -> bool:
        """Whether what it is about has gone, as it may by an undo."""
        return False

    def about(self) -> str:
        """What to say under the map. It may name keys in braces."""
        return self.row.about if self.row else ""

    def subject(self) -> Place | None:
        """The table, or the key with Zones, that the map highlights."""
        return self.row.table if self.row else None

    def commands(self) -> Commands:
        row, commands = self.row, menu_commands(self.menu)
        commands["confirm"] = Command(self.menu.choose, "choose")
        if row and row.turn:
            turn = row.turn
            commands["east"] = Command(lambda: turn(1), "change")
            commands["west"] = Command(lambda: turn(-1))
        if row and row.remove:
            commands["remove"] = Command(row.remove, "clear" if row.key else "remove")
        return commands


class MapPage(EditorPage):
    """A page on which the arrows and the mouse choose Zones."""

    is_on_map = True

    @property
    def takes_many(self) -> bool:
        """Whether a box or a drag may give it several Zones at once."""
        return True

    @property
    def verb(self) -> str:
        """The hint for Enter."""
        return "mark" if self.takes_many else "put it here"

    def use(self, zones: Sequence[Zone]) -> None:
        raise NotImplementedError

    def use_selection(self) -> None:
        zones, self.state.anchor = self.state.selection, None
        self.use(zones)

    def commands(self) -> Commands:
        state = self.state

        def step(x: int, y: int) -> Command:
            def move() -> None:
                state.cursor = Zone(state.cursor.x + x, state.cursor.y + y)

            return Command(move)

        def start_box() -> None:
            state.anchor = state.cursor

        def cancel_box() -> None:
            state.anchor = None

        commands = {"north": step(0, -1), "south": step(0, 1)}
        commands |= {"west": step(-1, 0), "east": step(1, 0)}
        commands |= {"wheel_up": step(0, -1), "wheel_down": step(0, 1)}
        commands |= {"page_up": step(0, -8), "page_down": step(0, 8)}
        commands["confirm"] = Command(self.use_selection, self.verb)
        if state.anchor:
            commands["switch"] = Command(self.use_selection, about="Fill the box")
            commands["back"] = Command(cancel_box, "cancel")
        elif self.takes_many:
            commands["switch"] = Command(start_box, "box", "Start a box of Zones")
        return commands


def opens(page: Callable[..., EditorPage], state: EditorState, *rest: Any) -> Callable[[], None]:
    """An act for a line: it makes a page, and opens it."""
    return lambda: state.open(page(state, *rest))
