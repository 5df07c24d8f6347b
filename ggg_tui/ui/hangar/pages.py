"""What every page of the hangar is, and the kinds of line that they share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Protocol

from attrs import define
from rich.text import Text

from ggg_tui.play.workbench import Workbench
from ggg_tui.rules.entry import Entry
from ggg_tui.sheets.draft import Draft, Slot
from ggg_tui.ui.battle.sheets import codex_page
from ggg_tui.ui.menu import Detail, Item, explained
from ggg_tui.ui.text import Line, text


@define
class Dial(Item):
    """A line whose value the left and right keys turn."""

    turn: Callable[[int], object] = int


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
        return Item(label, lambda: self.desk.open(page()), shown, detail=explained(about))

    def number(self, label: str, slot: Slot, least: int, most: int, usual: int, about: str) -> Dial:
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

        shown = text(f"◂ {value} ▸", "strong" if value != usual else "faint")
        return Dial(
            label, step, shown, detail=explained(about, why and f"One more: {why}."), turn=turn
        )

    def choice(
        self, label: str, slot: Slot, value: str, among: Sequence[str], detail: Detail
    ) -> Dial:
        def turn(by: int) -> None:
            place = among.index(value) + by if value in among else 0
            self.bench.change(self.draft.with_value(slot, among[place % len(among)] or None))

        shown = text(
            f"◂ {value.title() if len(value) > 2 else value.upper() or 'none'} ▸", "strong"
        )
        return Dial(label, partial(turn, 1), shown, detail=detail, turn=turn)

    def tick(self, entry: Entry, slot: Slot, held: list[str], line: str, note: str = "") -> Item:
        """One line of a list, which Enter takes or leaves. `held` is the list as it stands."""
        if line in held:
            without = self.draft.with_value(slot, [each for each in held if each != line])
            label = Text.assemble(("■ ", "squad"), (line, "strong"))
            return Item(
                label,
                partial(self.bench.sell, without),
                text(note, "faint"),
                detail=partial(codex_page, entry),
            )
        bought = self.draft.with_value(slot, [*held, line])
        item = on_sale(entry, partial(self.bench.buy, bought), note, self.bench.why_not(bought))
        item.label = Text.assemble(("□ ", "faint"), line)
        return item

    def words(self, label: str, slot: Slot, limit: int, about: str = "") -> Item:
        def accept(typed: str) -> None:
            if slot == ("name",):
                self.bench.change(self.draft.called(typed))
            else:
                self.bench.change(self.draft.with_value(slot, None if typed == "-" else typed))

        value = " ".join(self.draft.get(slot, "").split())
        ask = partial(self.desk.ask, label, value, accept, limit)
        return Item(label, ask, text(value, "strong"), detail=explained(about or value))


def on_sale(entry: Entry, act: Callable[[], object], note: str, refusal: str | None) -> Item:
    """The line has little room, and the details give the whole reason."""
    brief = refusal and refusal.removeprefix(f"{entry.name} ").replace(", and the limit is ", "/")
    brief = brief and brief.rpartition(": design ")[2]
    return Item(
        entry.name, act, text(note, "faint"), brief, detail=partial(sale_notes, entry, refusal)
    )


def sale_notes(entry: Entry, refusal: str | None, width: int) -> Iterator[Line]:
    heading, *rest = codex_page(entry, width)
    yield from (heading, *[text(f"Not now: {refusal}.", "notice")] * bool(refusal), *rest)
