"""Hit Locations' hangar pages."""

from collections.abc import Callable, Iterator
from functools import partial

from ggg_tui.builder.draft import Draft
from ggg_tui.data.content import Content
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.rules.sheet import LEVELS, MAIMABLE, Area
from ggg_tui.rulesets.hit_locations.designs import (
    FINISHING_MOVE,
    KEY,
    RELATIONSHIPS,
    layout_for,
    part_values,
    points,
)
from ggg_tui.rulesets.hit_locations.rules.finishing_move import FinishingMove
from ggg_tui.rulesets.hit_locations.rules.layout import LAYOUT, Extra, Part, Quality
from ggg_tui.rulesets.hit_locations.rules.qualities import Qualities
from ggg_tui.rulesets.hit_locations.rules.relationships import Relationships
from ggg_tui.ui.battle.sheets import entry_lines
from ggg_tui.ui.hangar.pages import HangarPage, PageHost
from ggg_tui.ui.kit.menu import Explained, Item, dial
from ggg_tui.ui.kit.text import text


def _dial(
    content: Content, label: str, value: int, most: int, change: Callable[[int], None], entry: str
) -> Item:
    """A line for a number from 0 to `most`. Enter counts up, and then returns to 0."""

    def turn(by: int) -> None:
        change(max(0, min(most, value + by)))

    shown = text(str(value), "strong" if value else "faint")
    line = dial(label, shown, turn, partial(entry_lines, content, entry))
    line.act = partial(turn, 1 if value < most else -value)
    return line


class LayoutPage(HangarPage):
    """Lists the four Areas, the Finishing Move and the Relationships."""

    title = "Hit Locations"

    def items(self) -> Iterator[Item]:
        sheet = self.draft.sheet
        layout = layout_for(self.content, sheet)
        pools, about = layout.pools(LEVELS * sheet.attributes.threshold), "\n".join(layout.lines())
        for area, part in layout.items():
            note = f"{part.locations} of 10, Threshold {pools[area]}"
            yield self.link(area.title(), partial(PartPage, self.host, area), note, about)
        if self.draft.get((KEY, Area.HEAD)):
            usual = Explained("Drops this layout, for one that suits the Chassis and the Weapons.")
            yield Item("Go back to the default", self._reset_layout, detail=usual)
        about = f"Its name. {self.content.optional[FinishingMove.name].text}"
        yield self.text_field(FinishingMove.name, (KEY, FINISHING_MOVE), MAX_NAME, about)
        for name, rating in self._relationships.items():
            most = self.content.optional[Relationships.name].number("most")
            rate = partial(self._rate, name)
            yield _dial(self.content, f"  {name}", rating, most, rate, Relationships.name)
        ask = partial(
            self.host.ask, "A unit, a pilot or a cause", "", self._add_relationship, MAX_NAME
        )
        detail = partial(entry_lines, self.content, Relationships.name)
        yield Item("Add a Relationship", ask, detail=detail)

    def _reset_layout(self) -> None:
        draft = self.draft
        for area in MAIMABLE:
            draft = draft.with_value((KEY, area.value), None)
        self.bench.change(draft)

    @property
    def _relationships(self) -> dict[str, int]:
        own = (g for g in self.draft.sheet.dormant if g.name == Relationships.name)
        return {name: rating for gear in own for name, rating in gear.numbers}

    def _rate(self, name: str, rating: int) -> None:
        lines = [f"{each} ({n})" for each, n in (self._relationships | {name: rating}).items() if n]
        raised = rating > self._relationships.get(name, 0)
        apply = self.bench.buy if raised else self.bench.change
        apply(self.draft.with_value((KEY, RELATIONSHIPS), lines))

    def _add_relationship(self, name: str) -> None:
        self._rate(" ".join(name.split()), 1)


class PartPage(HangarPage):
    """Sets one Area's locations, Qualities and Extras."""

    def __init__(self, host: PageHost, area: Area) -> None:
        super().__init__(host)
        self.area = area

    @property
    def part(self) -> Part:
        return layout_for(self.content, self.draft.sheet)[self.area]

    def _with_part(self, part: Part) -> Draft:
        """The draft with this Area changed. All four are written, as a file must give them."""
        draft = self.draft
        for area, each in (layout_for(self.content, draft.sheet) | {self.area: part}).items():
            draft = draft.with_value((KEY, area.value), part_values(each))
        return draft

    def items(self) -> Iterator[Item]:
        part, (spent, most) = self.part, points(self.content, self.part)
        self.title = f"{self.area.title()}: {spent} of {most} points"
        limit = self.content.optional[LAYOUT].number("most")
        yield _dial(self.content, "Locations", part.locations, limit, self._resize, LAYOUT)
        for quality in Quality:
            tick = "■" if quality in part.qualities else "□"
            about = partial(entry_lines, self.content, Qualities.name)
            yield Item(f"{tick} {quality}", partial(self._toggle, quality), detail=about)
        for extra in Extra:
            rank, limit = part.rank(extra), self.content.optional[extra].number("most")
            change = partial(self._rank, extra)
            yield _dial(self.content, extra.name.title(), rank, limit, change, extra)

    def _resize(self, locations: int) -> None:
        """Set the locations, even if the four Areas then no longer add up to ten."""
        self.bench.change(self._with_part(self.part._replace(locations=max(1, locations))))

    def _toggle(self, quality: Quality) -> None:
        part = self.part
        qualities = tuple(q for q in Quality if (q in part.qualities) != (q is quality))
        changed = self._with_part(part._replace(qualities=qualities))
        (self.bench.change if quality in part.qualities else self.bench.buy)(changed)

    def _rank(self, extra: Extra, rank: int) -> None:
        part = self.part
        extras = {each: n for each, n in {**part.extras, extra: rank}.items() if n}
        changed = self._with_part(part._replace(extras=extras))
        (self.bench.buy if rank > part.rank(extra) else self.bench.change)(changed)
