"""The designer for custom Weapons. A design may be over its cost until it is finished."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import asdict
from rich.text import Text

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.workbench import SEASON_SOURCE
from ggg_tui.common.errors import InputError
from ggg_tui.data import codex
from ggg_tui.data.content import Content
from ggg_tui.data.custom_weapons import (
    Design,
    Purchase,
    outright_values,
    read_design,
    weapon_tables,
)
from ggg_tui.data.gear_file import BUILDS
from ggg_tui.data.reading import MAX_LINE, Table
from ggg_tui.rules.entry import TEXT
from ggg_tui.ui.battle.sheets import rule
from ggg_tui.ui.hangar.own_numbers import OwnNumbers
from ggg_tui.ui.hangar.pages import DesignPage, PageHost
from ggg_tui.ui.kit.menu import Item, cycled, dial
from ggg_tui.ui.kit.text import Line, ruled, text

_EFFECTS = {"min_range": "least Range", "max_range": "Range"}
_ABOUT_OUTRIGHT = (
    "Set its Range, Accuracy, Penetration, Energy and keywords as you please. The unit needs "
    'Fiat, which is under "Tier, Arc and more".'
)
_ABOUT_TABLE = "Drop its own numbers, and start again from the template of its type."
_ABOUT_TEXT = (
    "Your words for it, shown wherever its numbers are. They change no rule. Type - for none."
)


class Designer(DesignPage):
    """The page for one custom Weapon. Leaving it unfinished restores the draft `before`."""

    table = "custom"

    def __init__(
        self, host: PageHost, name: str, before: Draft, remove: Callable[[], None] | None = None
    ) -> None:
        super().__init__(host, name)
        self.before, self._remove = before, remove

    @property
    def _design(self) -> Design:
        custom = Table({self.table: self.draft.get((self.table, self.title))}, None, [])
        design = read_design(self.content, custom, self.table)
        assert design
        return design

    @property
    def _why_unfinished(self) -> str | None:
        reason = self.bench.why_not_from(self.before, self.draft)
        return reason and reason.removeprefix(f"custom.{self.title}: ")

    def leave(self) -> None:
        if self._why_unfinished:
            self.bench.change(self.before)

    def items(self) -> Iterator[Item]:
        design, about = self._design, partial(self._detail, [])
        cost = text(f"{design.cost} UP", "alarm" if self._why_unfinished else "good")
        yield Item(text("Done", "strong"), self._finish, cost, detail=about)
        yield self.name_item(about)
        if design.outright:
            yield from OwnNumbers(self, design, lambda lines: partial(self._detail, lines)).items()
        else:
            yield from self._purchases(design)
        if not self.bench.source.startswith(SEASON_SOURCE):
            yield self._outright_item(design)
            words = self.text_field("Text", (self.table, self.title, TEXT), MAX_LINE)
            words.detail = partial(self._detail, [_ABOUT_TEXT])
            yield words
        if self._remove:
            yield Item("Remove this Weapon", self._remove, detail=about)

    def _purchases(self, design: Design) -> Iterator[Item]:
        detail = partial(self._detail, rule(self.content, design.type))
        yield dial("Type", text(design.type, "strong"), self._retype, detail)
        for key, purchase in design.table.purchases.items():
            count, turn = design.bought.get(key, 0), partial(self._turn, key, purchase)
            value = design.remote or "no" if key == "remote" else count
            shown = text(str(value), "strong" if count else "faint")
            detail = partial(self._detail, _describe(self.content, purchase))
            line = dial(key.replace("_", " ").title(), shown, turn, detail)
            line.note = Text.assemble((f"{purchase.cost:+} UP ", "faint"), line.note)
            if key != "remote" and count and _why_not_buy(design, key, count + 1):
                line.act = partial(turn, -count)
            yield line

    def _outright_item(self, design: Design) -> Item:
        """The line that changes between buying from the table and giving numbers outright."""
        if design.outright:
            start = partial(self._start_again, design.type)
            return Item("Buy from the table", start, detail=partial(self._detail, [_ABOUT_TABLE]))
        give = partial(self.set_value, (self.table, self.title), outright_values(design))
        refusal = None if self.draft.build.fiat else "needs Fiat"
        about = partial(self._detail, [_ABOUT_OUTRIGHT])
        return Item("Give its own numbers", give, refusal=refusal, detail=about)

    def _finish(self) -> None:
        if reason := self._why_unfinished:
            raise InputError(f"Not yet: {reason}")
        self.host.close()

    def _retype(self, by: int) -> None:
        self._start_again(cycled(self._design.type, weapon_tables(self.content), by))

    def _start_again(self, kind: str) -> None:
        """Go back to a bare template. The Weapon's text stays."""
        words = {TEXT: self._design.text} if self._design.text else {}
        self.set_value(("custom", self.title), {"type": kind} | words)

    def _turn(self, key: str, purchase: Purchase, by: int) -> None:
        design, slot = self._design, ("custom", self.title, key)
        if key == "remote":
            self.set_value(slot, cycled(design.remote, ("", *BUILDS), by) or None)
            return
        count = max(0, design.bought.get(key, 0) + by)
        if by > 0 and (broken := _why_not_buy(design, key, count)):
            raise InputError(f"Not possible: {broken}")
        self.set_value(slot, True if count and purchase.most == 1 else count or None)

    def _detail(self, lines: list[str], width: int) -> Iterator[Line]:
        yield ruled(f"{self.title}: {self._design.cost} UP", width)
        yield text(codex.weapon_numbers(self._design.weapon()), "strong")
        yield from filter(None, [self._design.text])
        if reason := self._why_unfinished:
            yield text(f"Not yet: {reason}. Esc drops the changes.", "notice")
        yield from lines


def _why_not_buy(design: Design, key: str, count: int) -> str | None:
    """The first new fault that buying `count` of `key` would give the design."""
    wanted, already = Design(design.table, {**design.bought, key: count}), [*design.bad_purchases()]
    return next((each for each in wanted.bad_purchases() if each not in already), None)


def _describe(content: Content, purchase: Purchase) -> list[str]:
    numbers = ((key, n) for key, n in asdict(purchase).items() if key not in ("cost", "most"))
    changes = [
        f"{n:+} {_EFFECTS.get(key, key.title())}" for key, n in numbers if n and type(n) is int
    ]
    summary = [f"Each gives {', '.join(changes)}."] if changes else []
    return [*summary, *rule(content, purchase.keyword)]
