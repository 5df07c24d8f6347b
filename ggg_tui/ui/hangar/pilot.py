"""The hangar's pages for a pilot: Nature, Attributes, Skills, Traits and Themes."""

from collections.abc import Iterator
from functools import partial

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
from ggg_tui.ui.battle.sheets import entry_lines
from ggg_tui.ui.hangar.pages import HangarPage, PageHost, owned_label
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import text


class PilotPageBase(HangarPage):
    """The base of the pilot's pages. They close if the pilot is gone."""

    is_about_pilot = True

    def is_stale(self) -> bool:
        return self.draft.build.pilot is None

    @property
    def pilot(self) -> PilotSheet:
        assert self.draft.build.pilot
        return self.draft.build.pilot


class PilotPage(PilotPageBase):
    title = "Pilot"

    def is_stale(self) -> bool:
        return False

    def items(self) -> Iterator[Item]:
        in_season = bool(self.bench.owned(("name",)))  # A Season's pilot cannot be replaced.
        if not in_season:
            yield self.text_field("Name", ("pilot", "name"), MAX_NAME, "Enter gives a new name.")
        if self.draft.build.pilot:
            if not in_season:
                yield from (self._nature(), self._systems())
            yield from self._links()
            yield from map(self._theme, THEMES)
            yield self.text_field("Backstory", ("pilot", "backstory"), MAX_PROSE)
            story = Explained(self.pilot.backstory or "From four tables, with a few quirks.")
            yield Item("Roll a backstory", self._roll_a_backstory, detail=story)
        if not in_season:
            about = Explained("A name, a Nature, Themes and a backstory, with all the PP spent.")
            yield Item("Roll a whole pilot", self._roll, detail=about)

    def _nature(self) -> Item:
        nature, natures = self.pilot.nature, list(self.content.of_kind(Kind.NATURE))
        about = partial(entry_lines, self.content, nature)
        return self.choice("Nature", ("pilot", "nature"), nature, natures, about)

    def _systems(self) -> Item:
        systems, about = self.pilot.systems, Explained(_ABOUT["systems"])
        item = self.choice("Systems", ("pilot", "systems"), systems, ("", *ATTRIBUTES), about)
        item.aside = text("" if systems else " by Genre Points", "faint")
        return item

    def _links(self) -> Iterator[Item]:
        pilot, host = self.pilot, self.host
        bought = ", ".join(f"{k.title()} +{n}" for k, n in pilot.enhancements.items() if n)
        yield self.link("Attributes", lambda: AttributesPage(host), bought, _ABOUT["attributes"])
        for title, slot in ("Skills", SKILLS), ("Traits", TRAITS):
            names = ", ".join(each.name for each in bought_in(self.draft, slot))
            yield self.link(title, partial(ListPage, host, title, slot), names, _ABOUT[slot[-1]])

    def _theme(self, kind: str) -> Item:
        """The line for a Theme. The arrows cycle through samples, and Enter asks for text."""
        slot, samples = ("pilot", kind), themes_of(self.content, kind)
        theme = next((each for each in self.pilot.themes if each.kind == kind), None)
        words = theme.words if theme else ""
        about = f"{words}: {theme.rule}\n\n{_ABOUT['themes']}" if theme else _ABOUT["themes"]
        item = self.choice(kind.title(), slot, words, samples, Explained(about))
        if words and words not in samples:
            item.note = text(words, "strong")
        item.act = self.text_field(kind.title(), slot, MAX_THEME).act
        return item

    def _roll_a_backstory(self) -> None:
        self.set_value(("pilot", "backstory"), backstory(self.content, Rng(fresh_seed())))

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


class AttributesPage(PilotPageBase):
    title = "Attributes"

    def items(self) -> Iterator[Item]:
        for name in ATTRIBUTES:
            bought, slot = self.pilot.enhancements[name], ("pilot", "enhancements", name)
            rule = self.content.entries[name.title()].text
            about = f"{rule} The next point costs {price(name, bought + 1)} PP."
            most = max(bought, MAX_ENHANCEMENTS + self.draft.sheet.arc - 1)
            yield self.number(name.title(), slot, 0, most, 0, about)


class ListPage(PilotPageBase):
    """The pilot's Skills or Traits, and then those for sale, with an owned Skill's other levels."""

    def __init__(self, host: PageHost, title: str, slot: Slot) -> None:
        super().__init__(host)
        self.title, self.slot = title, slot
        traits = self.content.of_kind(Kind.TRAIT)
        self.stock = skills_and_miracles(self.content) if slot == SKILLS else traits

    def items(self) -> Iterator[Item]:
        for place, each in enumerate(bought_in(self.draft, self.slot)):
            yield self._owned(place, each)
        yield from sorted(map(self._on_sale, self.stock.values()), key=lambda i: bool(i.refusal))

    def _owned(self, place: int, each: Skill | Trait) -> Item:
        lines = list(self.draft.get(self.slot))
        kept = lines.pop(place) in (self.bench.owned(self.slot) or ())
        return Item(
            owned_label(str(each)),
            lambda: self.bench.change(self.draft.with_value(self.slot, lines)),
            text("" if kept else "remove", "faint"),
            detail=self.entry_detail(self.stock[each.name]),
        )

    def _on_sale(self, entry: Entry) -> Item:
        owned, all_forms = bought_in(self.draft, self.slot), list(ways_to_buy(self.content, entry))
        forms = [each for each in all_forms if each not in owned] or all_forms
        cheapest = with_learned(self.draft, forms[0])
        refusal = self.bench.why_not(cheapest)
        if refusal and any(each.name == entry.name for each in owned):
            # Another level of what is owned may be allowed where the cheapest is not.
            drafts = (with_learned(self.draft, each) for each in forms)
            refusal = refusal if all(map(self.bench.why_not, drafts)) else None
        if len(forms) == 1:
            return self.for_sale(entry, partial(self.buy, cheapest, entry), _note(entry), refusal)
        choose = partial(self.host.open, FormsPage(self, entry))
        return self.for_sale(entry, choose, f"{_note(entry)} ▸", refusal)

    def buy(self, draft: Draft, entry: Entry) -> None:
        """Make a purchase, and move the cursor to what was bought."""
        self.bench.buy(draft)
        owned = bought_in(draft, self.slot)
        self.focus = max(place for place, each in enumerate(owned) if each.name == entry.name)


def _note(entry: Entry) -> str:
    if entry.kind is not Kind.TRAIT:
        return "Miracle" if entry.kind is Kind.MIRACLE else ""
    group = "" if entry.group == "general" else entry.group.title()
    return f"{group} {entry.cost} PP".strip() if entry.cost else group


class FormsPage(PilotPageBase):
    """The levels or forms in which one Skill or Trait can be bought."""

    def __init__(self, parent: ListPage, entry: Entry) -> None:
        super().__init__(parent.host)
        self.title, self.parent, self.entry = entry.name, parent, entry

    def items(self) -> Iterator[Item]:
        def buy(draft: Draft) -> None:
            self.parent.buy(draft, self.entry)
            self.host.close()

        for each in ways_to_buy(self.content, self.entry):
            draft, label = with_learned(self.draft, each), each.choice
            refusal = self.bench.why_not(draft)
            item = self.for_sale(self.entry, partial(buy, draft), f"{each.cost} PP", refusal)
            item.label = f"{label} an Episode" if self.entry.group == "deathblow" else label
            yield item
