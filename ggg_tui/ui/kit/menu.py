"""A menu as data: its lines, its cursor, and how it is drawn."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from rich.cells import cell_len
from rich.text import Text

from ggg_tui.ui.kit.keymap import HOTKEYS
from ggg_tui.ui.kit.text import Line, clickable, fit, joined, row, ruled, text, wrapped

if TYPE_CHECKING:
    from ggg_tui.rules.grid import Zone

INDENT = 3  # The cursor and the hotkey.
T = TypeVar("T")
Detail = Callable[[int], Iterable[Line]]  # Given the width to fill.


@dataclass  # Not attrs, which the title would have to wait for.
class Item:
    label: Line
    act: Callable[[], object]
    note: Line = ""
    refusal: str | None = None
    # Choosing it cannot be taken back, so a hotkey or a click first only points at it.
    final: bool = False
    detail: Detail | None = None
    entry: str = ""  # The rules entry that explains it.
    aside: Line = ""  # Follows the label, if there is room.
    answers: tuple[str, ...] = ()  # Those that it gives, or leads to.
    hint: str = ""  # What a hint calls it, if not its label.
    zone: Zone | None = None  # The place on the map that it stands for.
    turn: Callable[[int], object] | None = None  # For the left and right keys: -1 or 1.


def dial(label: Line, value: Line, turn: Callable[[int], object], detail: Detail | None) -> Item:
    """A line whose value turns either way. Choosing it turns it on."""
    less, more = (clickable(text(sign, "faint"), turn=by) for sign, by in (("◂ ", -1), (" ▸", 1)))
    return Item(label, partial(turn, 1), Text.assemble(less, value, more), detail=detail, turn=turn)


def cycled(current: T, choices: Iterable[T], by: int) -> T:
    among = list(choices)
    return among[(among.index(current) + by) % len(among) if current in among else 0]


@dataclass
class Menu:
    title: Line
    items: list[Item]
    cursor: int = 0
    pointed: bool = True  # False where the arrows are busy on the map.
    footer: str = ""  # Shown under the lines, if there is room.
    numbered: bool = True  # False where typing is busy with a search.
    _armed: int | None = None

    @property
    def current(self) -> Item | None:
        return self.items[min(self.cursor, len(self.items) - 1)] if self.items else None

    def move(self, by: int) -> None:
        """One line wraps round, and a page stops at the end."""
        last = len(self.items) - 1
        if abs(by) == 1 and self.items:
            self.cursor = (self.cursor + by) % (last + 1)
        else:
            self.cursor = max(0, min(last, self.cursor + by))

    def point(self, place: int) -> Item | None:
        """Go to a line, and give it back if that is enough to choose it."""
        if place >= len(self.items):
            return None
        again, self.cursor, self._armed = place == self.cursor == self._armed, place, place
        return self.items[place] if again or not self.items[place].final else None

    def disarm(self) -> None:
        """The lines have changed, so the next hotkey only points again."""
        self._armed = None

    def lines(self, width: int, height: int, owner: Line = "") -> Iterator[Text]:
        title = joined(filter(None, (owner, self.title)))
        first, *rest = wrapped([title], width - 3)
        room, count = height - 1 - len(rest), len(self.items)
        top = max(0, min(self.cursor - room // 2, count - room))
        drawn = {place: self._rows(place, width) for place in range(top, min(count, top + room))}
        while len(drawn) > 1 and sum(map(len, drawn.values())) > room:
            del drawn[max(drawn, key=lambda place: abs(place - self.cursor))]
        hidden = "↑" * (0 not in drawn) + "↓" * (count - 1 not in drawn) if drawn else ""
        more = text(f"{hidden} more" if first.cell_len + 11 < width else hidden, "faint")
        more = clickable(more, command="page_down" if "↓" in hidden else "page_up")
        yield (
            row(ruled(first, width - more.cell_len - 1), more, width)
            if hidden
            else ruled(first, width)
        )
        yield from (text(Text("  ") + line, "heading") for line in rest)
        rows = [clickable(line, item=place) for place in drawn for line in drawn[place]]
        yield from rows
        footer = list(wrapped([text(f" {self.footer}", "faint")], width)) if self.footer else []
        if len(rows) + bool(count) + len(footer) <= room:
            yield from [Text()] * bool(count) + footer

    def _rows(self, place: int, width: int) -> list[Text]:
        """Two, where that saves a name from being cut."""
        item, here = self.items[place], self.pointed and place == self.cursor
        hotkey = HOTKEYS[place] if self.numbered and place < len(HOTKEYS) else " "
        label = text(text(item.label).plain, "faint") if item.refusal else text(item.label)
        left = Text.assemble(
            ("▸" if here else " ", "key"), (hotkey, "faint" if item.refusal else "key"), " ", label
        )
        note = text(item.refusal, "faint") if item.refusal else text(item.note)
        aside = text(text(item.aside).plain, "faint") if item.refusal else text(item.aside)
        if left.cell_len + aside.cell_len + note.cell_len < width:
            left += aside
        room = width - left.cell_len - 1
        note = text(_gist(item.refusal, room), "faint") if item.refusal else _counted(note, room)
        if not note or note.cell_len <= room:
            rows = [row(left, note, width)]
        elif note.cell_len > width - INDENT and room > width // 3:  # Prose, which the details hold.
            rows = [row(left, fit(note, room), width)]
        else:
            rows = [fit(left, width), row("", fit(note, min(note.cell_len, width - INDENT)), width)]
        for line in rows:
            line.stylize_before("chosen" if here else "")
        return rows


@dataclass(frozen=True)
class Explained:
    """Details that are only words, under the line's own label."""

    words: str
    warning: str | None = None

    def __call__(self, width: int) -> Iterator[Line]:
        yield from [text(self.warning, "notice")] if self.warning else ()
        yield self.words


def _gist(refusal: str, width: int) -> str:
    """Never half a reason. Choosing the line gives the whole of it."""
    forms = refusal, re.split("[:;,]", refusal)[0], "why not?", "?"
    return next((each for each in forms if cell_len(each) <= width), "")


def _counted(note: Text, width: int) -> Text:
    """A list of names counts those that do not fit. The arrow of a line that leads on stays."""
    arrow = note[-2:] if note.plain.endswith(" ▸") else Text()
    commas = [each.start() for each in re.finditer(r", (?=[A-Z])(?![^(]*\))", note.plain)]
    shorter = note
    for left_out, place in enumerate(reversed(commas), 1):
        if shorter.cell_len > width:
            shorter = Text.assemble(note[:place], (f" +{left_out}", "faint"), arrow)
    return shorter
