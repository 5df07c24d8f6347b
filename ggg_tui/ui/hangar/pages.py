"""What every page of the hangar is, and the kinds of line that they share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Protocol

from rich.text import Text

from ggg_tui.builder.draft import OVER, Draft, Slot
from ggg_tui.builder.workbench import Workbench
from ggg_tui.data.content import Content
from ggg_tui.rules.entry import Entry
from ggg_tui.ui.battle.sheets import codex_page
from ggg_tui.ui.kit.menu import Detail, Explained, Item, cycled, dial
from ggg_tui.ui.kit.text import Line, text


class Desk(Protocol):
    """What a page may ask of the screen."""

    bench: Workbench

    def open(self, page: HangarPage) -> None: ...

    def close(self) -> None: ...

    def ask(self, title: str, value: str, accept: Callable[[str], object], limit: int) -> None: ...


class HangarPage:
    title = ""
    on_foot = False  # It is about the pilot.

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.bench = desk.bench
        self.content = desk.bench.content
        self.cursor = 0
        self.focus: int | None = None  # The line to point at when the page is next built.

    @property
    def draft(self) -> Draft:
        return self.bench.draft

    def items(self) -> Iterable[Item]:
        raise NotImplementedError

    def is_stale(self) -> bool:
        """Whether what it is about has been undone."""
        return False

    def leave(self) -> None:
        """The player is going back from it."""

    def link(
        self, label: Line, page: Callable[[], HangarPage], note: str = "", about: str = ""
    ) -> Item:
        shown = text(f"{note} ▸", "faint")
        return Item(label, lambda: self.desk.open(page()), shown, detail=Explained(about))

    def number(self, label: str, slot: Slot, least: int, most: int, usual: int, about: str) -> Item:
        """Enter counts up while it may, and then starts again. Lowering is never refused."""
        value, least = self.draft.get(slot, usual), self.bench.owned(slot) or least

        def changed(new: int) -> Draft:
            return self.draft.with_value(slot, None if new == usual else new)

        def turn(by: int) -> None:
            new = max(least, min(most, value + by))
            (self.bench.buy if by > 0 else self.bench.change)(changed(new))

        why = self.bench.why_not(changed(value + 1)) if value < most else None

        def step() -> None:
            turn(1 if value < most and not why else least - value or 1)

        shown = text(str(value), "strong" if value != usual else "faint")
        item = dial(label, shown, turn, Explained(about, why and f"No more: {_would_be(why)}."))
        item.act = step
        return item

    def choice(
        self, label: str, slot: Slot, value: str, among: Sequence[str], detail: Detail
    ) -> Item:
        def turn(by: int) -> None:
            self.bench.change(self.draft.with_value(slot, cycled(value, among, by) or None))

        shown = value.title() if len(value) > 2 else value.upper() or "none"
        return dial(label, text(shown, "strong"), turn, detail)

    def tick(self, entry: Entry, slot: Slot, held: list[str], line: str, note: str = "") -> Item:
        """One line of a list, which Enter takes or leaves. `held` is the list as it stands."""
        if line in held:
            without = self.draft.with_value(slot, [each for each in held if each != line])
            label = Text.assemble(("■ ", "squad"), (line, "strong"))
            return Item(
                label,
                partial(self.bench.sell, without),
                text(note, "faint"),
                detail=partial(codex_page, self.content, entry),
            )
        bought = self.draft.with_value(slot, [*held, line])
        item = on_sale(
            self.content, entry, partial(self.bench.buy, bought), note, self.bench.why_not(bought)
        )
        item.label = Text.assemble(("□ ", "faint"), line)
        return item

    def words(self, label: str, slot: Slot, limit: int, about: str = "") -> Item:
        def accept(typed: str) -> None:
            if slot == ("name",):
                self.bench.change(self.draft.with_name(typed))
            else:
                self.bench.change(self.draft.with_value(slot, None if typed == "-" else typed))

        value = " ".join(self.draft.get(slot, "").split())
        ask = partial(self.desk.ask, label, value, accept, limit)
        return Item(label, ask, text(value, "strong"), detail=Explained(about or value))


def _would_be(refusal: str) -> str:
    return OVER.sub(r"\1 would be \2, and the limit is \3", refusal)


def on_sale(
    content: Content, entry: Entry, act: Callable[[], object], note: str, refusal: str | None
) -> Item:
    """The line has little room, and the details give the whole reason."""
    brief = refusal and refusal.removeprefix(f"{entry.name} ")
    if over := OVER.fullmatch(refusal or ""):
        currency = re.search(r"\b(UP|PP|points)\b", over[1])
        excess = int(over[2]) - int(over[3])
        brief = f"{excess} {currency[1]} short" if currency else "over the limit"
        brief = brief.replace("points", "point") if excess == 1 else brief
    return Item(
        entry.name,
        act,
        text(note, "faint"),
        brief,
        detail=partial(sale_notes, content, entry, refusal),
    )


def sale_notes(content: Content, entry: Entry, refusal: str | None, width: int) -> Iterator[Line]:
    heading, *rest = codex_page(content, entry, width)
    yield from (
        heading,
        *[text(f"Not now: {_would_be(refusal or '')}.", "notice")] * bool(refusal),
        *rest,
    )
