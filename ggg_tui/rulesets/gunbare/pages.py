"""Gunbare's hangar pages."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.builder.draft import entry_of
from ggg_tui.data.entry_file import short_name
from ggg_tui.rules.entry import Entry
from ggg_tui.rulesets.gunbare.designs import (
    CLAD,
    KEY,
    MOD,
    RESEARCH,
    clad_of,
    designs_in,
    loadout,
    loans,
    moddable,
    sections,
)
from ggg_tui.rulesets.gunbare.rules.mothership import WEAPON_SET
from ggg_tui.ui.battle.sheets import codex_page
from ggg_tui.ui.hangar.pages import HangarPage, PageHost
from ggg_tui.ui.kit.menu import Item, cycled, dial
from ggg_tui.ui.kit.text import text

ARCHETYPES, SYSTEMS, SETS, MODS = ("archetypes",), (KEY, "systems"), (KEY, "sets"), (KEY, "mods")


class CladPage(HangarPage):
    """Chooses a Clad, its Systems and its weapon sets, and links to the mods."""

    title = "Gunbare"

    def items(self) -> Iterator[Item]:
        sheet = self.draft.sheet
        clad = next((gear.name for gear in designs_in(self.content, sheet, CLAD)), "")
        lent = loans(self.content)[self.content.rulebook.original(sheet.chassis)]
        self.title = clad or f"On loan: {lent[0]}"
        for entry in self.content.in_group(CLAD).values():
            yield self._clad(entry, worn=entry.name == clad)
        for section, entry in loadout(self.content, sheet, clad).items():
            turn = partial(self._change_system, clad, section)
            shown, about = text(entry.name, "strong"), partial(codex_page, self.content, entry)
            yield dial(section.partition(" ")[0], shown, turn, about)
        held = [gear.name for gear in designs_in(self.content, sheet, WEAPON_SET)]
        for entry in self.content.in_group(WEAPON_SET).values():
            if clad_of(entry) == clad or entry.name in held:
                yield self.checkbox(entry, SETS, held, entry.name, f"{entry.cost} UP")
        fitted = designs_in(self.content, sheet, MOD)
        for weapon in moddable(self.content, sheet):
            entries = (self.content.optional[mod.name] for mod in fitted if mod.choice == weapon)
            mods = ", ".join(map(short_name, entries))
            page = partial(ModsPage, self.host, weapon)
            yield self.link(weapon, page, mods or "no mods", self.content.optional[RESEARCH].text)

    def _clad(self, entry: Entry, *, worn: bool) -> Item:
        """The line that buys or sells a Clad. Either drops the old Systems and weapon sets."""
        lines = [line for line in self.draft.get(ARCHETYPES, []) if not self._is_clad(line)]
        bare = self.draft.with_value(SYSTEMS, None).with_value(SETS, None)
        draft = bare.with_value(ARCHETYPES, lines if worn else [*lines, entry.name])
        refusal = None if worn else self.bench.why_not(draft)
        act = partial(self.bench.change if worn else self.bench.buy, draft)
        item = self.for_sale(entry, act, "Archetype", refusal)
        item.label = f"{'■' if worn else '□'} {entry.name}"
        return item

    def _change_system(self, clad: str, section: str, by: int) -> None:
        chosen = loadout(self.content, self.draft.sheet, clad)
        chosen[section] = cycled(chosen[section], sections(self.content, clad)[section], by)
        self.set_value(SYSTEMS, [each.name for each in chosen.values()])

    def _is_clad(self, line: str) -> bool:
        return (entry := entry_of(self.content, line)) is not None and entry.group == CLAD


class ModsPage(HangarPage):
    """Chooses the mods of one Weapon."""

    def __init__(self, host: PageHost, weapon: str) -> None:
        super().__init__(host)
        self.title = weapon

    def items(self) -> Iterator[Item]:
        fitted = designs_in(self.content, self.draft.sheet, MOD)
        held = [f"{short_name(self.content.optional[mod.name])} ({mod.choice})" for mod in fitted]
        for name, entry in self.content.in_group(MOD).items():
            item = self.checkbox(entry, MODS, held, line := f"{name} ({self.title})", entry.section)
            item.label = f"{'■' if line in held else '□'} {name}"
            yield item
