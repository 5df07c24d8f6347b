"""The pages for Gunbare: a Clad, its Systems, its weapon sets and its mods."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ggg_tui.builder.draft import entry_of
from ggg_tui.data.catalogue import SHARED, in_group, optional, short_name
from ggg_tui.rules.entry import Entry
from ggg_tui.rulesets.gunbare.designs import (
    CLAD,
    KEY,
    MOD,
    RESEARCH,
    RULE_SET,
    clad_of,
    loadout,
    moddable,
    sections,
    taken,
)
from ggg_tui.rulesets.gunbare.rules.mothership import WEAPON_SET
from ggg_tui.ui.battle.sheets import codex_page
from ggg_tui.ui.hangar.pages import Desk, HangarPage, on_sale
from ggg_tui.ui.kit.menu import Item, dial
from ggg_tui.ui.kit.text import text

ARCHETYPES, SYSTEMS, SETS, MODS = ("archetypes",), (KEY, "systems"), (KEY, "sets"), (KEY, "mods")


class CladPage(HangarPage):
    title = "Gunbare"

    def items(self) -> Iterator[Item]:
        sheet = self.draft.sheet
        clad = next((gear.name for gear in taken(sheet, CLAD)), "")
        lent = RULE_SET.defaults["loans"][sheet.chassis]
        self.title = clad or f"On loan: {lent[0]}"
        for entry in in_group(CLAD).values():
            yield self._clad(entry, worn=entry.name == clad)
        for section, entry in loadout(sheet, clad).items():
            turn = partial(self._refit, clad, section)
            shown, about = text(entry.name, "strong"), partial(codex_page, self.content, entry)
            yield dial(section.partition(" ")[0], shown, turn, about)
        held = [gear.name for gear in taken(sheet, WEAPON_SET)]
        for entry in in_group(WEAPON_SET).values():
            if clad_of(entry) == clad or entry.name in held:
                yield self.tick(entry, SETS, held, entry.name, f"{entry.cost} UP")
        for weapon in moddable(sheet):
            mods = ", ".join(
                short_name(optional()[m.name]) for m in taken(sheet, MOD) if m.choice == weapon
            )
            page = partial(ModsPage, self.desk, weapon)
            yield self.link(weapon, page, mods or "no mods", optional()[RESEARCH].text)

    def _clad(self, entry: Entry, *, worn: bool) -> Item:
        """One takes another's place, and the old one's Systems and weapon sets go with it."""
        lines = [line for line in self.draft.get(ARCHETYPES, []) if not _is_clad(line)]
        bare = self.draft.with_value(SYSTEMS, None).with_value(SETS, None)
        draft = bare.with_value(ARCHETYPES, lines + [entry.name] * (not worn))
        refusal = None if worn else self.bench.why_not(draft)
        item = on_sale(
            self.content,
            entry,
            partial(self.bench.sell if worn else self.bench.buy, draft),
            "Archetype",
            refusal,
        )
        item.label = f"{'□■'[worn]} {entry.name}"
        return item

    def _refit(self, clad: str, section: str, by: int) -> None:
        chosen, among = loadout(self.draft.sheet, clad), sections(clad)[section]
        chosen[section] = among[(among.index(chosen[section]) + by) % len(among)]
        self.bench.change(self.draft.with_value(SYSTEMS, [each.name for each in chosen.values()]))


def _is_clad(line: str) -> bool:
    return (entry := entry_of(SHARED, line)) is not None and entry.group == CLAD


class ModsPage(HangarPage):
    def __init__(self, desk: Desk, weapon: str) -> None:
        super().__init__(desk)
        self.title = weapon

    def items(self) -> Iterator[Item]:
        fitted = taken(self.draft.sheet, MOD)
        held = [f"{short_name(optional()[mod.name])} ({mod.choice})" for mod in fitted]
        for name, entry in in_group(MOD).items():
            item = self.tick(entry, MODS, held, line := f"{name} ({self.title})", entry.section)
            item.label = f"{'□■'[line in held]} {name}"
            yield item
