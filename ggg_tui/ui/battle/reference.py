"""Rules and reminders, which fill the rows of a large screen that nothing else needs."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.state import Unit
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.mission import mission
from ggg_tui.ui.battle.tiles import DOCKED, DUEL, FLYING, GLYPHS
from ggg_tui.ui.kit.keymap import GROUPS, Keymap
from ggg_tui.ui.kit.text import Line, clickable, ruled, text, wrapped

SIGNS = {
    "KA r1": "Your units have capital tags, and enemies small ones",
    "▆ ▃ ▁": "How much Threshold a unit has left",
    f"{DUEL} {FLYING} {DOCKED}": "In a Duel, flying, docked",
    "KA° KA+": "A Core, a Remote or Sidekick",
    "◇ !": "An objective's Zone; a declared area attack or a hazard comes there",
    "──► ┄┄✗": "A declared attack; one that is foiled. {incoming} lists them",
    "░": "Something lingers there: examine it with {examine}",
    "○ ● *": "A Zone to step to, the way there, the area of an attack",
    "★ EN": "Genre Points, Energy",
    "80% ~4": "The chance to hit, and the mean Damage",
}
LEAST_ROWS = 3
Section = tuple[
    str, Iterable[Line]
]  # A heading, and lines that are each shown whole or not at all.


def fitted(sections: Iterable[Section], width: int, height: int) -> list[Text]:
    """As much of the sections as fits, in a faint colour so that it does not draw the eye."""
    rows: list[Text] = []
    for title, lines in sections:
        if height - len(rows) < LEAST_ROWS:
            break
        heading = [ruled(title, width, "faint")]
        for line in lines:
            more = heading + list(wrapped([text(line, "faint")], width, hang=1))
            if len(rows) + len(more) <= height:
                rows, heading = rows + more, []
            elif height - len(rows) >= LEAST_ROWS:
                rows += more[: height - len(rows) - 1]
                return [*rows, text(" …", "faint")]
            else:
                return rows
    return rows


def map_key(content: Content, battle: Battle, keymap: Keymap) -> Iterator[Section]:
    """What each Terrain on this map does, and what the signs mean."""
    field = battle.field
    found = {field.terrain(zone) for zone in field.zones} - {Terrain.PLAIN}

    def line(terrain: Terrain) -> Text:
        sign = f" {GLYPHS[terrain]} ", terrain.lower()
        return Text.assemble(sign, f"  {terrain}: ", *sheets.rule(content, terrain)[:1])

    yield "Terrain", (line(terrain) for terrain in Terrain if terrain in found)
    yield "Signs", (f"{sign:9}{keymap.fill_in(words)}" for sign, words in SIGNS.items())


def keys(keymap: Keymap) -> Iterator[Section]:
    def line(name: str, words: str) -> Text:
        return clickable(f"{keymap.labels(name):3}{words}", command=name)

    yield "Keys", (line(name, key.help) for name, key in GROUPS["In battle"].items())


def gear(content: Content, unit: Unit, first: str = "") -> Iterator[Section]:
    """The rules of a unit's known gear: the one named `first`, its Weapons, and the rest."""
    known = sheets.listed_gear(content, unit.sheet)
    for each in sorted(known, key=lambda each: (each.name != first, each.weapon is None)):
        yield f"{unit.id}: {each.label}", sheets.gear_rules(content, each)


def briefing(content: Content, battle: Battle) -> Iterator[Section]:
    yield "Mission", mission(content, battle)
    yield "Briefing", filter(None, [battle.setup.briefing])
