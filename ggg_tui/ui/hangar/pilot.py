"""The pilot's pages."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.builder.draft import Draft, Slot
from ggg_tui.builder.pilot_recipes import (
    SKILLS,
    TRAITS,
    backstory,
    bought_in,
    ways_to_buy,
    with_learned,
    with_new_pilot,
)
from ggg_tui.common.rng import Rng, fresh_seed
from ggg_tui.data.build_rules import MAX_ENHANCEMENTS
from ggg_tui.data.pilot import (
    ATTRIBUTES,
    MAX_THEME,
    THEMES,
    PilotSheet,
    Skill,
    Trait,
    skills_and_miracles,
    themes_of,
)
from ggg_tui.data.pilot_rules import price
from ggg_tui.data.reading import MAX_NAME, MAX_PROSE
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Kind
from ggg_tui.ui.battle.sheets import codex_page, entry_lines
from ggg_tui.ui.hangar.pages import Desk, HangarPage, on_sale
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import text


class OnFoot(HangarPage):
    on_foot = True

    def is_stale(self) -> bool:
        return self.draft.build.pilot is None

    @property
    def pilot(self) -> PilotSheet:
        assert self.draft.build.pilot
        return self.draft.build.pilot


class PilotPage(OnFoot):
    title = "Pilot"

    def is_stale(self) -> bool:
        return False

    def items(self) -> Iterator[Item]:
        settled = bool(self.bench.owned(("name",)))
        if not settled:
            yield self.words("Name", ("pilot", "name"), MAX_NAME, "Enter gives a new name.")
        if self.draft.build.pilot:
            yield from () if settled else [self._nature(), self._systems()]
            yield from self._training()
            yield from map(self._theme, THEMES)
            yield self.words("Backstory", ("pilot", "backstory"), MAX_PROSE)
            story = Explained(self.pilot.backstory or "From four tables, with a few quirks.")
            yield Item("Roll a backstory", self._roll_a_backstory, detail=story)
        if not settled:
            about = Explained("A name, a Nature, Themes and a backstory, with all the PP spent.")
            yield Item("Roll a whole pilot", self._roll, detail=about)

    def _nature(self) -> Item:
        nature, natures = self.pilot.nature, list(self.content.of_kind(Kind.NATURE))
        return self.choice(
            "Nature",
            ("pilot", "nature"),
            nature,
            natures,
            partial(entry_lines, self.content, nature),
        )

    def _systems(self) -> Item:
        about = Explained(_ABOUT["systems"])
        item = self.choice(
            "Systems", ("pilot", "systems"), self.pilot.systems, ("", *ATTRIBUTES), about
        )
        item.aside = text("" if self.pilot.systems else " by Genre Points", "faint")
        return item

    def _training(self) -> Iterator[Item]:
        pilot, desk = self.pilot, self.desk
        bought = " ".join(f"{k[:3].title()}+{n}" for k, n in pilot.enhancements.items() if n)
        yield self.link("Attributes", lambda: AttributesPage(desk), bought, _ABOUT["attributes"])
        for title, slot in ("Skills", SKILLS), ("Traits", TRAITS):
            names = ", ".join(each.name for each in bought_in(self.draft, slot))
            yield self.link(title, partial(ListPage, desk, title, slot), names, _ABOUT[slot[-1]])

    def _theme(self, kind: str) -> Item:
        """The arrows turn through the samples, and Enter takes the player's own words."""
        slot, samples = ("pilot", kind), themes_of(self.content, kind)
        theme = next((each for each in self.pilot.themes if each.kind == kind), None)
        words = theme.words if theme else ""
        about = f"{words}: {theme.rule}\n\n{_ABOUT['themes']}" if theme else _ABOUT["themes"]
        item = self.choice(kind.title(), slot, words, samples, Explained(about))
        if words and words not in samples:
            item.note = text(words, "strong")
        item.act = self.words(kind.title(), slot, MAX_THEME).act
        return item

    def _roll_a_backstory(self) -> None:
        self.bench.change(
            self.draft.with_value(
                ("pilot", "backstory"), backstory(self.content, Rng(fresh_seed()))
            )
        )

    def _roll(self) -> None:
        self.bench.change(with_new_pilot(Rng(fresh_seed()), self.draft))


_ABOUT = {
    "attributes": "Every Test is a d10 and one of these. Willpower is also Plot Armor in battle.",
    "systems": "With the GM's permission, half of one Attribute stands in for Genre Points.",
    "skills": "Each gives Advantages on its own Tests. A pilot may also have one Miracle.",
    "traits": "Knacks, Deathblows, Assets, Equipment, and at most one Anomaly.",
    "themes": (
        "Playing to a Theme in a Scene earns a Genre Point for the next battle. Left and right "
        "turn through the samples. Enter takes your own words, which may end with the sample "
        "that they count as, in brackets."
    ),
}


class AttributesPage(OnFoot):
    title = "Attributes"

    def items(self) -> Iterator[Item]:
        for name in ATTRIBUTES:
            bought, slot = self.pilot.enhancements[name], ("pilot", "enhancements", name)
            rule = self.content.entries[name.title()].text
            about = f"{rule} The next point costs {price(name, bought + 1)} PP."
            most = max(bought, MAX_ENHANCEMENTS + self.draft.sheet.arc - 1)
            yield self.number(name.title(), slot, 0, most, 0, about)


class ListPage(OnFoot):
    """What is owned comes first. A Skill that is owned is on sale again, at its other levels."""

    def __init__(self, desk: Desk, title: str, slot: Slot) -> None:
        super().__init__(desk)
        self.title, self.slot = title, slot
        self.stock = (
            skills_and_miracles(self.content)
            if slot == SKILLS
            else self.content.of_kind(Kind.TRAIT)
        )

    def items(self) -> Iterator[Item]:
        for place, each in enumerate(bought_in(self.draft, self.slot)):
            yield self._owned(place, each)
        yield from sorted(map(self._on_sale, self.stock.values()), key=lambda i: bool(i.refusal))

    def _owned(self, place: int, each: Skill | Trait) -> Item:
        lines = list(self.draft.get(self.slot))
        kept = lines.pop(place) in (self.bench.owned(self.slot) or ())
        return Item(
            Text.assemble(("■ ", "squad"), (str(each), "strong")),
            lambda: self.bench.sell(self.draft.with_value(self.slot, lines)),
            text("" if kept else "remove", "faint"),
            detail=partial(codex_page, self.content, self.stock[each.name]),
        )

    def _on_sale(self, entry: Entry) -> Item:
        owned = bought_in(self.draft, self.slot)
        found = [each for each in ways_to_buy(self.content, entry) if each not in owned] or [
            *ways_to_buy(self.content, entry)
        ]
        first = with_learned(self.draft, found[0])
        others = (with_learned(self.draft, each) for each in found if each.name in self._levelled)
        refusal = self.bench.why_not(first)
        refusal = refusal if all(map(self.bench.why_not, others if refusal else ())) else None
        if len(found) == 1:
            return on_sale(
                self.content, entry, partial(self.buy, first, entry), _tag(entry), refusal
            )
        choose = partial(self.desk.open, FormsPage(self, entry))
        return on_sale(self.content, entry, choose, f"{_tag(entry)} ▸", refusal)

    @property
    def _levelled(self) -> set[str]:
        """For these, a dearer form may be allowed where the cheapest is not."""
        return {each.name for each in bought_in(self.draft, self.slot)}

    def buy(self, draft: Draft, entry: Entry) -> None:
        self.bench.buy(draft)
        self.focus = max(
            n for n, each in enumerate(bought_in(draft, self.slot)) if each.name == entry.name
        )


def _tag(entry: Entry) -> str:
    if entry.kind is not Kind.TRAIT:
        return "Miracle" * (entry.kind is Kind.MIRACLE)
    group = entry.group.title() * (entry.group != "general")
    return " ".join(filter(None, (group, f"{entry.cost} PP" * bool(entry.cost))))


class FormsPage(OnFoot):
    def __init__(self, shelf: ListPage, entry: Entry) -> None:
        super().__init__(shelf.desk)
        self.title, self.shelf, self.entry = entry.name, shelf, entry

    def items(self) -> Iterator[Item]:
        def buy(draft: Draft) -> None:
            self.shelf.buy(draft, self.entry)
            self.desk.close()

        for each in ways_to_buy(self.content, self.entry):
            draft, label = with_learned(self.draft, each), str(each).partition("(")[2][:-1]
            item = on_sale(
                self.content,
                self.entry,
                partial(buy, draft),
                f"{each.cost} PP",
                self.bench.why_not(draft),
            )
            item.label = label + " an Episode" * (self.entry.group == "deathblow")
            yield item
