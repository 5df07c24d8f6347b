"""The hangar's pages for one of a unit's lists: an Area, the Powers, a set."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from ggg_tui.builder.draft import Draft, Slot, entry_of
from ggg_tui.builder.shop import offers, price_tag, stock
from ggg_tui.data import codex
from ggg_tui.data.gear_file import BUILDS, UNIT_CHOICES
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Area, Gear, Label
from ggg_tui.ui.battle.sheets import entry_lines, gear_rules
from ggg_tui.ui.hangar.designer import Designer
from ggg_tui.ui.hangar.pages import HangarPage, PageHost, owned_label
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import text

_HOLD_NO_WEAPONS = ("archetypes", "features", "powers", Area.CORE)
_MOST_NAMES_TRIED = 8
_ABOUT = {
    "archetypes": "A PC's first is free, and each further one costs 10 UP.",
    "powers": "The six default Powers come free. The others are picked from at most two Packages.",
    "features": "They cost nothing, and each has a drawback.",
    "reserve": "Up to three entries of at most 10 UP, for Mid-Scene Upgrade to choose from.",
    Area.CORE: "It is never Maimed, and takes only the Upgrades that are meant for it.",
    Area.OTHER: "For what takes no Area: Remotes, forms, Sub Units, Combinations and Boss Weapons.",
}


def _parts_in(draft: Draft, slot: Slot) -> list[Gear]:
    return [gear for gear in draft.allowance.gear if slot == ("areas", gear.area)]


def slot_link(page: HangarPage, label: str, slot: Slot) -> Item:
    parts = (f"{gear.label} (part)" for gear in _parts_in(page.draft, slot))
    held = ", ".join((*page.draft.get(slot, []), *parts))
    about = _ABOUT.get(slot[-1], "When this Area is Maimed, all that is in it stops working.")
    slot_page = partial(SlotPage, page.host, label, slot)
    return page.link(label, slot_page, held, f"{held}\n\n{about}".strip())


class SlotPage(HangarPage):
    """What one slot holds, and then what is for sale for it."""

    def __init__(self, host: PageHost, title: str, slot: Slot) -> None:
        super().__init__(host)
        self.title = title
        self.slot = slot

    def is_stale(self) -> bool:
        return self.slot[0] == "set" and self.draft.get(self.slot[:2]) is None

    def items(self) -> Iterator[Item]:
        for place, line in enumerate(self.draft.get(self.slot, [])):
            yield self._owned(place, line)
        for gear in _parts_in(self.draft, self.slot):
            rules = Explained("\n".join(map(str, gear_rules(self.content, gear))))
            yield Item(owned_label(gear.label), lambda: None, refusal="a part", detail=rules)
        if self.slot[-1] not in _HOLD_NO_WEAPONS:
            about = Explained("Start from one of the four templates, and buy from its table.")
            yield Item("Design a Weapon", self._design, text("▸", "faint"), detail=about)
        optional = self.content.listed_under(self.slot[-1]).values()
        goods = [*stock(self.draft, self.slot)]
        goods += (each for each in optional if each.variant in self.bench.allowed_rule_sets)
        found = [self._on_sale(entry) for entry in goods]
        yield from sorted(found, key=lambda item: item.refusal is not None)

    def _owned(self, place: int, line: str) -> Item:
        def remove() -> None:
            self.bench.change(self.draft.removing(self.slot, place))

        def remove_and_go_back() -> None:
            remove()
            self.host.close()

        if design := self.draft.design_in(line):
            page = partial(Designer, self.host, design, self.draft, remove_and_go_back)
            gear = self.draft.sheet.find(" ".join(design.split()))
            about = "\n".join(map(str, gear_rules(self.content, gear))) if gear else ""
            return self.link(owned_label(line), page, "edit", about)
        entry = entry_of(self.content, line)
        detail = partial(entry_lines, self.content, entry.name) if entry else None
        kept = line in (self.bench.owned(self.slot) or ())
        return Item(
            owned_label(line), remove, text("" if kept else "remove", "faint"), detail=detail
        )

    def _design(self) -> None:
        before, name = self.draft, self.draft.unused_name("custom", "Custom Weapon")
        designed = before.with_value(("custom", name), {"type": "Melee"})
        self.bench.change(designed.adding(self.slot, name))
        self.host.open(Designer(self.host, name, before))

    def _on_sale(self, entry: Entry) -> Item:
        # Any other unit's name would be refused for the same reason, and there may be hundreds.
        most = _MOST_NAMES_TRIED if entry.choice in UNIT_CHOICES else None
        found = list(islice(offers(self.draft, self.slot, entry), most))
        refusal = None
        if all(self.bench.why_not(each.draft) for each in found):
            refusal = self.bench.why_not(found[0].draft) if found else "nothing to choose"
        tag = codex.category(entry) if entry.variant else price_tag(entry, self.draft.sheet.tier)
        act = partial(self.buy, found[0].draft) if len(found) == 1 else partial(self._choose, entry)
        return self.for_sale(entry, act, f"{tag} ▸" if len(found) > 1 else tag, refusal)

    def buy(self, draft: Draft) -> None:
        """Make a purchase, and move the cursor to what was bought."""
        self.bench.buy(draft)
        self.focus = len(draft.get(self.slot)) - 1

    def _choose(self, entry: Entry) -> None:
        self.host.open(Choices(self, entry))


class Choices(HangarPage):
    """The choices that one entry takes, such as a Weapon type or a unit."""

    def __init__(self, parent: SlotPage, entry: Entry) -> None:
        super().__init__(parent.host)
        self.title, self.entry, self.slot, self.parent = entry.name, entry, parent.slot, parent

    def is_stale(self) -> bool:
        return self.parent.is_stale()

    def items(self) -> Iterator[Item]:
        if self.entry.choice in UNIT_CHOICES:
            about = "The whole list, with commas between. A God Combination's lead is first."
            yield Item("Type the names", self._type_names, detail=Explained(about))
        for choice, draft in offers(self.draft, self.slot, self.entry):
            refusal = self.bench.why_not(draft)
            is_defense = self.entry.choice == "active defense"
            chosen = self.content.entries[Label.parse(choice).name] if is_defense else None
            detail = self.entry_detail(chosen or self.entry, refusal)
            yield Item(choice, partial(self._buy, draft), refusal=refusal, detail=detail)

    def _type_names(self) -> None:
        def accept(names: str) -> None:
            self._buy(self.draft.adding(self.slot, f"{self.entry.name} ({names})"))

        self.host.ask(self.entry.name, "", accept, 2 * MAX_NAME)

    def _buy(self, draft: Draft) -> None:
        self.parent.buy(draft)
        self.host.close()


class SetPage(HangarPage):
    """A named set of gear, which belongs to a form, a Sub Unit or a Power."""

    def __init__(self, host: PageHost, name: str) -> None:
        super().__init__(host)
        self.title = name

    def is_stale(self) -> bool:
        return self.draft.get(("set", self.title)) is None

    def items(self) -> Iterator[Item]:
        name, sheet = self.title, self.draft.sheet
        yield Item("Name", partial(self.host.ask, "Name", name, self._rename, MAX_NAME // 2), name)
        if build := dict(sheet.builds).get(name):
            about = Explained("Agile is Evasion 12 and Armor 4. Tough is Evasion 4 and Armor 8.")
            yield self.choice("Build", ("set", name, "build"), build, BUILDS, about)
        entries = self.content.entries
        holders = (entries.get(gear.name) for gear in sheet.gear if name in gear.choices)
        is_form = any(entry and entry.choice == "sets" for entry in holders)
        for key in ("gear", *map(str, Area), "features"):
            usual = key not in ("gear", Area.OTHER) if is_form else key == "gear"
            if usual or self.draft.get(("set", name, key)):
                yield slot_link(self, key.title(), ("set", name, key))

    def _rename(self, name: str) -> None:
        name = " ".join(name.split())
        self.bench.change(self.draft.renaming("set", self.title, name))
        self.title = name
