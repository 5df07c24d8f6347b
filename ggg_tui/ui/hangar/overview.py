"""The hangar's first page, which is laid out like the paper sheet, and its small pages."""

from collections.abc import Iterator
from functools import partial
from pkgutil import resolve_name

from attrs import asdict

from ggg_tui.data.build_rules import BOSS_ENHANCEMENT, enhancement_price
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.data.library import units
from ggg_tui.data.printout import tier_name
from ggg_tui.data.reading import MAX_NAME, MAX_PROSE
from ggg_tui.data.rule_sets import installed
from ggg_tui.data.unit_file import MAX_XP
from ggg_tui.play.threat import rating
from ggg_tui.rules.sheet import Area, Kind, Sheet, Temperament, Tier
from ggg_tui.ui.battle.sheets import entry_lines, outline
from ggg_tui.ui.hangar.pages import HangarPage
from ggg_tui.ui.hangar.pilot import PilotPage
from ggg_tui.ui.hangar.slots import SetPage, slot_link
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import text

MOST_ENEMIES = 8
_TIERS = {
    Tier.PC: "A player's own: 30 UP, an Archetype and three Powers.",
    Tier.GRUNT: "Half a PC: 10 UP of Upgrades and two Weapons, with no Archetype or Powers.",
    Tier.RIVAL: "Built as a PC is, and run by the GM. It may also buy Boss abilities.",
    Tier.BOSS: "Two PCs' worth: two Attributes at +5, and one Boss Power, Archetype and Weapon.",
}


class Overview(HangarPage):
    title = "Sheet"

    def items(self) -> Iterator[Item]:
        sheet = self.draft.sheet
        yield self.text_field("Name", ("name",), MAX_NAME, "Enter gives it a new name.")
        about = partial(entry_lines, self.content, sheet.chassis)
        choices = self.content.named(Kind.CHASSIS)
        yield self.choice("Chassis", ("chassis",), sheet.chassis, choices, about)
        yield from self.loadout_links()
        yield slot_link(self, "Features", ("features",))
        yield self.pilot_link()
        note = f"{tier_name(sheet.tier)}, Arc {sheet.arc}"
        holds = "Makes it a PC, a Grunt, a Rival or a Boss, and sets its Arc, XP and temperament."
        yield self.link("Tier, Arc and more", lambda: Particulars(self.host), note, holds)
        yield self.enemy_item()
        yield from self.rule_set_links()

    def loadout_links(self) -> Iterator[Item]:
        """The lines for Archetypes, Enhancements, the Areas, the sets and Powers, in that order."""
        draft, sheet = self.draft, self.draft.sheet
        yield slot_link(self, "Archetypes", ("archetypes",))
        bought = ", ".join(f"{k.title()} +{n}" for k, n in asdict(sheet.enhancements).items() if n)
        yield self.link("Enhancements", lambda: Enhancements(self.host), bought, _ENHANCING)
        for area in Area:
            yield slot_link(self, area.title(), ("areas", area.value))
        for name in draft.get(("set",), {}):
            held = ", ".join(gear.name for gear in sheet.set_named(name))
            yield self.link(f"  {name}", partial(SetPage, self.host, name), held or "empty", _SETS)
        yield slot_link(self, "Powers", ("powers",))

    def pilot_link(self) -> Item:
        pilot = self.draft.sheet.pilot
        name = pilot.name if pilot else "none"
        about = "Skills and Traits count in Intermissions. Open this to build or roll a pilot."
        return self.link("Pilot", lambda: PilotPage(self.host), name, about)

    def rule_set_links(self) -> Iterator[Item]:
        for name in self.bench.allowed_rule_sets:
            rule_set = installed()[name]
            if not rule_set.hangar_page:
                continue
            page = partial(resolve_name(rule_set.hangar_page), self.host)
            own = ", ".join(gear.name for gear in rule_set.own(self.draft.sheet))
            about = f"An optional rule set. {self.content.optional[rule_set.title].text}"
            yield self.link(rule_set.title, page, own or "optional", about)

    def enemy_item(self) -> Item:
        bench = self.bench

        def turn(by: int) -> None:
            bench.enemies = max(1, min(MOST_ENEMIES, bench.enemies + by))

        note = text(f"{bench.enemies}× {bench.enemy.name}", "enemy")
        about = Explained("Whom the odds, the test fight and the simulation are against.")
        return Item(
            "Against", lambda: self.host.open(Enemies(self.host)), note, detail=about, turn=turn
        )


_ENHANCING = (
    "Each point of one Attribute costs 1 UP more than the last. Accuracy, Armor and Energy cost "
    "double."
)
_SETS = "A set of gear that belongs to one of its forms, Sub Units or Powers."


class Enhancements(HangarPage):
    title = "Enhancements"

    def items(self) -> Iterator[Item]:
        sheet = self.draft.sheet
        for name, bought in asdict(sheet.enhancements).items():
            price = enhancement_price(name, bought + 1)
            about = self.content.entries[name.title()].text
            if sheet.tier in (Tier.PC, Tier.RIVAL):
                about += f" The next point costs {price} UP."
            most = max(bought, BOSS_ENHANCEMENT, sheet.arc - 1)
            yield self.number(name.title(), ("enhancements", name), 0, most, 0, about)


class Particulars(HangarPage):
    """The page for a unit's Tier, Arc, XP, description and temperament."""

    title = "Particulars"

    def items(self) -> Iterator[Item]:
        tier = self.draft.sheet.tier
        yield self.choice("Tier", ("tier",), tier.value, [*map(str, Tier)], Explained(_TIERS[tier]))
        arc = "Each Arc allows three more Enhancements and one more Power, and gives a Genre Point."
        yield self.number("Arc", ("arc",), 1, MAX_ARC, 1, arc)
        yield self.number("XP", ("xp",), 0, MAX_XP, 0, "Each XP is 1 more UP for a PC or a Rival.")
        yield self.text_field("Description", ("description",), MAX_PROSE)
        if self.draft.sheet.find("Mid-Scene Upgrade"):
            yield slot_link(self, "Mid-Scene reserve", ("reserve",))
        fiat = "A reason why this unit may break the build rules. Type - for none."
        yield self.text_field("Fiat", ("fiat",), MAX_PROSE, fiat)
        for name, most in _MOST_TEMPERAMENT.items():
            usual = getattr(Temperament(), name) or 0
            yield self.number(name.title(), ("temperament", name), 0, most, usual, _ABOUT[name])
        if tier is Tier.RIVAL:
            nemesis = "The unit that it hunts. Type - to let it choose."
            yield self.text_field("Nemesis", ("temperament", "nemesis"), MAX_NAME, nemesis)


_MOST_TEMPERAMENT = {"aggression": 10, "caution": 10, "range": 20, "flee": 100}
_ABOUT = {
    "aggression": "How much the AI prizes Damage when it plays this unit. From 9 it shoots Cores.",
    "caution": "How much the AI minds being shot at.",
    "range": "The Range that the AI likes to keep. At 0 it goes by the Weapons.",
    "flee": "The percentage of Threshold at which the AI withdraws it. At 0 it goes by the Tier.",
}


class Enemies(HangarPage):
    title = "Against whom?"

    def items(self) -> Iterator[Item]:
        def choose(sheet: Sheet) -> None:
            self.bench.enemy = sheet
            self.host.close()

        for name, sheet in units(self.content).items():
            note = text(f"{tier_name(sheet.tier)} {rating(self.content, sheet):.1f}", "faint")
            detail = partial(outline, self.content, sheet)
            yield Item(name, partial(choose, sheet), note, detail=detail)
