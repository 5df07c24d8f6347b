"""Rules and reminders, which fill the rows of a large screen that nothing else needs."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from attrs import frozen
from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.data.primer import help_topics
from ggg_tui.rules.actions import ACTIONS
from ggg_tui.rules.actions.other import BOOST, MANEUVER
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.orders import ENGAGE, SUPPRESS
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import weapon_refusal
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.mission import mission
from ggg_tui.ui.battle.tiles import DOCKED, DUEL, FLYING, GLYPHS
from ggg_tui.ui.kit.keymap import GROUPS, Keymap
from ggg_tui.ui.kit.text import Line, ruled, text, wrapped

SIGNS = {
    "KA r1": "Your units have capital tags, and enemies small ones",
    "▆ ▃ ▁": "How much Threshold a unit has left",
    f"{DUEL} {FLYING} {DOCKED}": "In a Duel, flying, docked",
    "KA° KA+": "A Core, a Remote or Sidekick",
    "◇ !": "An objective's Zone; a declared area attack or a hazard comes there",
    "─► ┄► ┄✗": "A declared attack, an Aim, a foiled attack. {incoming} lists them",
    "░": "Something lingers there: examine it with {examine}",
    "○ ● *": "A Zone to step to, the way there, the area of an attack",
    "★ EN": "Genre Points, Energy",
    "80% ~4": "The chance to hit, and the mean Damage",
    "!Maim ?": "A line's gravest risk to you; the enemy has a known answer",
}
ANSWERS = (MANEUVER, SUPPRESS, ENGAGE, BOOST)  # The Actions that blunt or foil an attack.
LEAST_ROWS = 3  # Of a section.
WORTH_FILLING = 5  # The spare rows for which a shorter section is sought, after one was too long.


class Section(NamedTuple):
    heading: str
    lines: Iterable[Line]
    is_list: bool = False  # Each line is an entry of its own, so it may stop after any.


def fitted(
    sections: Iterable[Section], width: int, height: int, shown: Collection[str] = ()
) -> list[Text]:
    """The whole entries that fit, dimly, without the paragraphs that repeat a rule in `shown`."""
    rows: list[Text] = []
    least = LEAST_ROWS
    remaining = iter(sections)  # Another column may go on from where this one stops.
    while height - len(rows) >= least and (section := next(remaining, None)):
        heading = [*([Text()] if rows else []), ruled(section.heading, width, "reminder")]
        lines = (line for line in section.lines if not str(line).endswith(tuple(shown)))
        for entry in ([line] for line in lines) if section.is_list else [list(lines)]:
            room = height - len(rows) - len(heading)
            # Wrapping is slow, and may be needless.
            is_short = sum(len(str(line)) for line in entry) <= room * width
            more = [*wrapped((text(line, "reminder") for line in entry), width)] if is_short else []
            if not is_short or len(more) > room:
                least = WORTH_FILLING
                break
            if more:
                rows, heading = rows + heading + more, []
    return rows


@frozen
class Reference:
    """The sections for each place on a screen, the most useful first."""

    content: Content
    battle: Battle
    keymap: Keymap

    def map_key(self) -> Iterator[Section]:
        """The `signs`, and then the keys of a battle."""
        yield from self.signs()
        labels = self.keymap.labels
        keys = (f"{labels(name):3}{key.help}" for name, key in GROUPS["In battle"].items())
        yield Section("Keys", keys, is_list=True)

    def signs(self) -> Iterator[Section]:
        """What each Terrain on this map does, and what the signs are."""
        field, keymap = self.battle.field, self.keymap
        found = set(map(field.terrain, field.zones)) - {Terrain.PLAIN}
        terrains = (self._terrain(terrain) for terrain in Terrain if terrain in found)
        yield Section("Terrain", terrains, is_list=True)
        signs = (f"{sign:9}{keymap.fill_in(words)}" for sign, words in SIGNS.items())
        yield Section("Signs", signs, is_list=True)

    def _terrain(self, terrain: Terrain) -> Text:
        sign = f" {GLYPHS[terrain]} ", terrain.lower()
        return Text.assemble(sign, f"  {terrain}: ", *sheets.rule(self.content, terrain)[:1])

    def gear(self, *units: Unit, first: str = "") -> Iterator[Section]:
        """The rules of units' known, working gear: that named `first`, Weapons, and the rest."""
        for unit in {unit.name: unit for unit in units}.values():
            listed = sheets.listed_gear(self.content, unit.sheet)
            for each in sorted(listed, key=lambda each: (each.name != first, each.weapon is None)):
                if self._is_usable(unit, each):
                    rules = sheets.gear_rules(self.content, each)
                    yield Section(f"{unit.name}'s {each.label}", rules)

    def _is_usable(self, unit: Unit, gear: Gear) -> bool:
        kit = self.battle.kit(unit)
        if gear.weapon:
            return gear.name in kit.weapons and not weapon_refusal(self.battle, unit, gear)
        return gear.area not in (*unit.maimed, *kit.lost)

    def actions(self) -> Iterator[Section]:
        for name in dict.fromkeys((*ANSWERS, *ACTIONS)):
            yield Section(name, sheets.rule(self.content, name))

    def story(self) -> Iterator[Section]:
        yield Section("Mission", mission(self.content, self.battle), is_list=True)
        paragraphs = filter(None, self.battle.setup.briefing.splitlines())
        yield Section("Briefing", paragraphs, is_list=True)

    def primer(self) -> Iterator[Section]:
        """The rules in brief, as the help page has them."""
        for title, words in help_topics(self.content)["battles"].items():
            yield Section(title, [self.keymap.fill_in(words)])
