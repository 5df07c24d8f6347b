"""The base class of the hangar's pages, and the kinds of menu line that they share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol

from rich.text import Text

from ggg_tui.builder.draft import OVER_LIMIT, Draft, Slot
from ggg_tui.builder.workbench import Workbench
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.rules.entry import Entry
from ggg_tui.ui.battle.sheets import codex_page
from ggg_tui.ui.kit.menu import Detail, Explained, Item, cycled, dial
from ggg_tui.ui.kit.text import Line, text


class PageHost(Protocol):
    """What a page may ask of the hangar screen that shows it."""

    bench: Workbench

    def open(self, page: HangarPage) -> None: ...

    def close(self) -> None: ...

    def ask(self, title: str, value: str, accept: Callable[[str], object], limit: int) -> None: ...


class HangarPage:
    """One menu of the hangar. A subclass gives its lines in `items`."""

    title = ""
    is_about_pilot = False  # If so, the panels show the pilot instead of the unit.

    def __init__(self, host: PageHost) -> None:
        self.host = host
        self.bench = host.bench
        self.content = host.bench.content
        self.cursor = 0
        self.focus: int | None = None  # The line to point at when the page is next built.

    @property
    def draft(self) -> Draft:
        return self.bench.draft

    def items(self) -> Iterable[Item]:
        raise NotImplementedError

    def is_stale(self) -> bool:
        """Whether the page's subject is gone, as after an undo, so that the page must close."""
        return False

    def leave(self) -> None:
        """Called when the player goes back from this page."""

    def set_value(self, slot: Slot, value: object) -> None:
        """Change one value of the draft. None removes it."""
        self.bench.change(self.draft.with_value(slot, value))

    def link(
        self, label: Line, page: Callable[[], HangarPage], note: str = "", about: str = ""
    ) -> Item:
        """A line that opens another page."""
        shown = text(f"{note} ▸", "faint")
        return Item(label, lambda: self.host.open(page()), shown, detail=Explained(about))

    def number(self, label: str, slot: Slot, least: int, most: int, usual: int, about: str) -> Item:
        """A line for a number. Enter counts up and wraps round. Lowering is never refused."""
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
        item = dial(label, shown, turn, Explained(about, why and f"No more: {_as_forecast(why)}."))
        item.act = step
        return item

    def choice(
        self, label: str, slot: Slot, value: str, among: Sequence[str], detail: Detail
    ) -> Item:
        """A line that cycles through the values in `among`."""

        def turn(by: int) -> None:
            self.set_value(slot, cycled(value, among, by) or None)

        shown = value.title() if len(value) > 2 else value.upper() or "none"
        return dial(label, text(shown, "strong"), turn, detail)

    def checkbox(
        self, entry: Entry, slot: Slot, held: list[str], line: str, note: str = ""
    ) -> Item:
        """A line that adds `line` to the list in `slot`, or removes it. `held` is that list."""
        if line in held:
            without = self.draft.with_value(slot, [each for each in held if each != line])
            sell, detail = partial(self.bench.change, without), self.entry_detail(entry)
            return Item(owned_label(line), sell, text(note, "faint"), detail=detail)
        bought = self.draft.with_value(slot, [*held, line])
        item = self.for_sale(
            entry, partial(self.bench.buy, bought), note, self.bench.why_not(bought)
        )
        item.label = Text.assemble(("□ ", "faint"), line)
        return item

    def text_field(self, label: str, slot: Slot, limit: int, about: str = "") -> Item:
        """A line that asks for text. Typing "-" clears any but the unit's name."""

        def accept(typed: str) -> None:
            if slot == ("name",):
                self.bench.change(self.draft.with_name(typed))
            else:
                self.set_value(slot, None if typed == "-" else typed)

        value = " ".join(self.draft.get(slot, "").split())
        ask = partial(self.host.ask, label, value, accept, limit)
        return Item(label, ask, text(value, "strong"), detail=Explained(about or value))

    def for_sale(
        self, entry: Entry, act: Callable[[], object], note: str, refusal: str | None
    ) -> Item:
        """A line that offers an entry. It shortens a refusal, which its details give in full."""
        brief = refusal and refusal.removeprefix(f"{entry.name} ")
        if over := OVER_LIMIT.fullmatch(refusal or ""):
            currency = re.search(r"\b(UP|PP|points)\b", over[1])
            excess = int(over[2]) - int(over[3])
            brief = f"{excess} {currency[1]} short" if currency else "over the limit"
            brief = brief.replace("points", "point") if excess == 1 else brief
        detail = self.entry_detail(entry, refusal)
        return Item(entry.name, act, text(note, "faint"), brief, detail=detail)

    def entry_detail(self, entry: Entry, refusal: str | None = None) -> Detail:
        """An entry's codex page, with any reason why it cannot be bought under the heading."""

        def detail(width: int) -> list[Line]:
            lines: list[Line] = list(codex_page(self.content, entry, width))
            if refusal:
                lines.insert(1, text(f"Not now: {_as_forecast(refusal)}.", "notice"))
            return lines

        return detail


class DesignPage(HangarPage):
    """The page for one of a unit's named designs. Its title is the design's name."""

    table: str  # The table of the unit's file that holds such designs.

    def __init__(self, host: PageHost, name: str) -> None:
        super().__init__(host)
        self._names, self.title = [name], name

    def is_stale(self) -> bool:
        """Whether the design is gone. After an undo, it is followed back to an earlier name."""
        held = self.draft.get((self.table,), {})
        self.title = next((name for name in reversed(self._names) if name in held), "")
        return not self.title

    def name_item(self, detail: Detail | None = None) -> Item:
        """The line that renames the design."""
        ask = partial(self.host.ask, "Name", self.title, self._rename, MAX_NAME)
        return Item("Name", ask, text(self.title, "strong"), detail=detail)

    def _rename(self, name: str) -> None:
        name = " ".join(name.split())
        self.bench.change(self.draft.renaming(self.table, self.title, name))
        self._names.append(name)


def owned_label(name: str) -> Text:
    return Text.assemble(("■ ", "squad"), (name, "strong"))


def _as_forecast(refusal: str) -> str:
    """Reword a broken limit as one that a purchase would break."""
    return OVER_LIMIT.sub(r"\1 would be \2, and the limit is \3", refusal)
