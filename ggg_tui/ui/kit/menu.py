"""A menu as data: its lines, its cursor, and how it is drawn."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from rich.cells import cell_len
from rich.text import Text

from ggg_tui.common.caches import process_cache
from ggg_tui.common.errors import InputError
from ggg_tui.ui.kit.keymap import HOTKEYS
from ggg_tui.ui.kit.text import (
    Line,
    Snapshot,
    clickable,
    fit,
    joined,
    restored,
    row,
    ruled,
    snapshot,
    text,
    wrapped,
)

if TYPE_CHECKING:
    from ggg_tui.rules.grid import Zone

INDENT = 3  # The cursor and the hotkey.
T = TypeVar("T")
Detail = Callable[[int], Iterable[Line]]  # Given the width to fill.


@dataclass  # Not attrs, which the title would have to wait for.
class Item:
    """One line of a menu. If it has a `refusal`, choosing it only shows that reason."""

    label: Line
    act: Callable[[], object]
    note: Line = ""
    refusal: str | None = None
    # Choosing it cannot be taken back, so a hotkey or a click first only points at it.
    final: bool = False
    detail: Detail | None = None
    entry: str = ""  # The rules entry that explains it.
    aside: Line = ""  # Follows the label, if there is room.
    answers: tuple[str, ...] = ()  # The answers to a battle's decision that it leads to.
    hint: str = ""  # What a hint calls it, if not its label.
    zone: Zone | None = None  # The place on the map that it stands for.
    turn: Callable[[int], object] | None = None  # For the left and right keys: -1 or 1.


def dial(label: Line, value: Line, turn: Callable[[int], object], detail: Detail | None) -> Item:
    """A line with a value that the left and right keys change. Choosing it goes right."""
    less, more = (clickable(text(sign, "faint"), turn=by) for sign, by in (("◂ ", -1), (" ▸", 1)))
    return Item(label, partial(turn, 1), Text.assemble(less, value, more), detail=detail, turn=turn)


def cycled(current: T, choices: Iterable[T], by: int) -> T:
    """The choice that is `by` places after `current`, wrapping round."""
    among = list(choices)
    return among[(among.index(current) + by) % len(among) if current in among else 0]


@dataclass
class Menu:
    """The lines of a menu and its cursor. A `Panel` draws its `lines`."""

    title: Line
    items: list[Item]
    cursor: int = 0
    pointed: bool = True  # Whether the cursor is shown.
    footer: str = ""  # Shown under the lines, if there is room.
    numbered: bool = True  # Whether the hotkeys are shown.
    _armed: int | None = None  # The line that `pick` last moved to.

    @property
    def current(self) -> Item | None:
        return self.items[min(self.cursor, len(self.items) - 1)] if self.items else None

    def move(self, by: int) -> None:
        """Move the cursor. A move of one line wraps round, and a longer one stops at the end."""
        last = len(self.items) - 1
        if abs(by) == 1 and self.items:
            self.cursor = (self.cursor + by) % (last + 1)
        else:
            self.cursor = max(0, min(last, self.cursor + by))

    def choose(self) -> None:
        """Do what the current line does, or raise its refusal."""
        if item := self.current:
            if item.refusal:
                raise InputError(f"{text(item.label).plain}: {item.refusal}")
            item.act()

    def pick(self, place: int) -> None:
        """Move to a line and choose it. A `final` line takes two goes."""
        if place >= len(self.items):
            return
        again, self.cursor, self._armed = place == self.cursor == self._armed, place, place
        if again or not self.items[place].final:
            self.choose()

    def disarm(self) -> None:
        """Forget a first go at a `final` line, because the lines have changed."""
        self._armed = None

    def lines(self, width: int, height: int, owner: Line = "") -> Iterator[Text]:
        """The title and as many lines as fit round the cursor. `owner` precedes the title."""
        title = joined(filter(None, (owner, self.title)))
        first, *rest = wrapped([title], width - 3)
        room, count = height - 1 - len(rest), len(self.items)
        top = max(0, min(self.cursor - room // 2, count - room))
        drawn = {place: self._rows(place, width) for place in range(top, min(count, top + room))}
        while len(drawn) > 1 and sum(map(len, drawn.values())) > room:
            del drawn[max(drawn, key=lambda place: abs(place - self.cursor))]
        ends = {"↑": 0, "↓": count - 1}
        hidden = "".join(arrow for arrow, end in ends.items() if drawn and end not in drawn)
        more = text(f"{hidden} more" if first.cell_len + 11 < width else hidden, "faint")
        more = clickable(more, command="page_down" if "↓" in hidden else "page_up")
        if hidden:
            yield row(ruled(first, width - more.cell_len - 1), more, width)
        else:
            yield ruled(first, width)
        yield from (text(Text("  ") + line, "heading") for line in rest)
        rows = [line for place in drawn for line in drawn[place]]
        yield from rows
        footer = list(wrapped([text(f" {self.footer}", "faint")], width)) if self.footer else []
        footer = [Text(), *footer] if self.items else footer
        if len(rows) + len(footer) <= room:
            yield from footer

    def _rows(self, place: int, width: int) -> list[Text]:
        item, here = self.items[place], self.pointed and place == self.cursor
        hotkey = HOTKEYS[place] if self.numbered and place < len(HOTKEYS) else " "
        parts = snapshot(item.label), snapshot(item.aside), snapshot(item.note)
        return _item_rows(parts, item.refusal, place, hotkey, here, width)


@process_cache(256)
def _item_rows(
    parts: tuple[Snapshot, Snapshot, Snapshot],
    refusal: str | None,
    place: int,
    hotkey: str,
    here: bool,
    width: int,
) -> list[Text]:
    """The row for a label, an aside and a note, or two rows if the label would be cut."""
    label, aside, note = map(restored, parts)
    if refusal:
        label, aside, note = text(label.plain, "faint"), text(aside.plain, "faint"), text(refusal)
    left = Text.assemble(
        ("▸" if here else " ", "key"), (hotkey, "faint" if refusal else "key"), " ", label
    )
    if left.cell_len + aside.cell_len + note.cell_len < width:
        left += aside
    room = width - left.cell_len - 1
    note = _short_refusal(refusal, room) if refusal else _shorten_list(text(note), room)
    if not note or note.cell_len <= room:
        rows = [row(left, note, width)]
    elif note.cell_len > width - INDENT and room > width // 3:  # Prose, which the details hold.
        rows = [row(left, fit(note, room), width)]
    else:
        rows = [fit(left, width), row("", fit(note, min(note.cell_len, width - INDENT)), width)]
    for line in rows:
        line.stylize_before("chosen" if here else "")
    return [clickable(line, item=place) for line in rows]


@dataclass(frozen=True)
class Explained:
    """An item's details when they are plain text, shown under its label."""

    words: str
    warning: str | None = None

    def __call__(self, width: int) -> Iterator[Line]:
        yield from [text(self.warning, "notice")] if self.warning else ()
        yield self.words


def _short_refusal(refusal: str, width: int) -> Text:
    """The reason if it fits, or else its first clause, or else a stand-in."""
    forms = refusal, re.split("[:;,]", refusal)[0], "why not?", "?"
    return text(next((each for each in forms if cell_len(each) <= width), ""), "faint")


def _shorten_list(note: Text, width: int) -> Text:
    """Shorten a list of names to a width, with a count of those left out."""
    arrow = note[-2:] if note.plain.endswith(" ▸") else Text()
    commas = [each.start() for each in re.finditer(r", (?=[A-Z])(?![^(]*\))", note.plain)]
    shorter = note
    for left_out, place in enumerate(reversed(commas), 1):
        if shorter.cell_len > width:
            shorter = Text.assemble(note[:place], (f", {left_out} more", "faint"), arrow)
    return shorter
