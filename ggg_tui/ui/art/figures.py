"""Finds the figure for a unit: the one drawn for its name, or one put together from parts.

Give these functions a unit from a seat's view. A picture then shows only the gear that is known.
"""

from collections.abc import Iterator

from attrs import evolve
from rich.text import Text

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.names import fold
from ggg_tui.common.rng import Rng
from ggg_tui.data.art import LETTERS, Part, Role, gallery, weapon_condition
from ggg_tui.data.content import Content
from ggg_tui.data.drawing import letters_in
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area, Art, Sheet, set_lock, set_name
from ggg_tui.rules.state import Body, Unit
from ggg_tui.ui.art.figure import Figure, Pixel

PICTURE = 16, 7  # The columns and rows of a usual picture. A Boss's is larger.
LARGEST = 32, 12
COMBINED = "Combined"  # The form of a unit that leads a Combination.
_BASE_SLOT = "torso"  # A figure made of parts comes in the sizes that this part has.
_BODIES = ("red", "crimson", "orange", "sand", "olive", "teal", "blue", "navy", "violet", "brown")
_TRIMS = ("white", "grey", "yellow")
_GLOWS = ("cyan", "green", "pink")
_SMALL_BODIES = {Body.CORE: "Core", Body.REMOTE: "Remote", Body.SIDEKICK: "Sidekick"}
_LEAST_FILL = 0.6  # A drawing that fills less of the room gives way to a larger one, shrunk.
_MOST_SQUASH = 0.8


@battle_cache(256)
def art_for(content: Content, sheet: Sheet, unlocked: tuple[str, ...], body: Body) -> Art:
    """A unit's colours and drawings, with nothing left empty."""
    known, own = gallery(content), sheet.art or Art()
    name, rng = own.like or sheet.name, Rng("art", sheet.name)
    forms = (f"{name} ({form})" for form in map(set_name, unlocked) if form)
    drawn = next(filter(None, (known.figures.get(fold(each)) for each in (*forms, name))), Art())
    drawings = own.drawings or drawn.drawings
    if body in _SMALL_BODIES:
        drawings = known.figures[fold(_SMALL_BODIES[body])].drawings
    chassis = content.rulebook.original(sheet.chassis)
    colours = [rng.one_of(each) for each in (_BODIES, _TRIMS, _GLOWS)]
    return Art(
        name,
        own.body or drawn.body or colours[0],
        own.trim or drawn.trim or colours[1],
        own.glow or drawn.glow or colours[2],
        drawings or _from_parts(known.parts, evolve(sheet, chassis=chassis), unlocked),
    )


def _conditions(sheet: Sheet, unlocked: tuple[str, ...]) -> Iterator[str]:
    yield from (sheet.tier, sheet.chassis)
    for gear in sheet.gear:
        if gear.lock in ("", *unlocked):
            yield gear.original
            if gear.weapon:
                yield weapon_condition(gear.weapon.type, gear.area)


def _from_parts(
    parts: tuple[Part, ...], sheet: Sheet, unlocked: tuple[str, ...]
) -> tuple[str, ...]:
    """Drawings with one part for each slot: the last that fits, or another like it, by lot."""
    met, chosen = set(_conditions(sheet, unlocked)), {}
    for slot in dict.fromkeys(part.slot for part in parts):
        if fitting := [part for part in parts if part.slot == slot and part.when <= met]:
            best = [part for part in fitting if part.when == fitting[-1].when]
            chosen[slot] = Rng("art", sheet.name, slot).one_of(best)
    layers = [drawing for part in chosen.values() for drawing in part.drawings]
    widths = (_size(drawing)[0] for drawing in chosen[_BASE_SLOT].drawings)
    return tuple(_flattened([d for d in layers if _size(d)[0] == width]) for width in widths)


def _flattened(layers: list[str]) -> str:
    """One drawing from several of the same width, with the later ones in front."""
    letters = {point: letter for layer in layers for point, letter in letters_in(layer)}
    width, height = max(map(_size, layers))
    rows = ("".join(letters.get((x, y), ".") for x in range(width)) for y in range(height))
    return " ".join(rows)


def _size(drawing: str) -> tuple[int, int]:
    rows = drawing.split()
    return max(map(len, rows)), len(rows)


@battle_cache(256)
def _drawn(art: Art, level: int, width: int, height: int) -> Figure:
    """The drawing that best fills a room of this many pixels, shrunk if it has to be."""

    def scale(drawing: str) -> float:
        across, down = _size(drawing)
        return min(width / across, height / down)

    fitting = min((d for d in art.drawings if scale(d) >= 1), key=scale, default=None)
    larger = max((d for d in art.drawings if scale(d) < 1), key=scale, default=None)
    drawing = larger if larger and (not fitting or 1 / scale(fitting) < _LEAST_FILL) else fitting
    assert drawing
    paints = {Role.BODY: art.body, Role.TRIM: art.trim, Role.GLOW: art.glow, Role.METAL: "metal"}
    paints[Role.TRIM] = (art.trim, art.trim, art.glow, "alarm")[level - 1]  # A Boss heats up.
    meanings = ((point, LETTERS[letter]) for point, letter in letters_in(drawing))
    pixels = {p: Pixel(m.area, m.role, paints[m.role]) for p, m in meanings if level in m.levels}
    whole = Figure(*_size(drawing), pixels)
    if drawing is fitting:
        return whole.framed(whole.width, 2 * whole.rows)
    # A slight squash keeps every column, or every row, and looks far better than losing both.
    factor = 1 if scale(drawing) >= _MOST_SQUASH else scale(drawing)
    across, down = (max(1, round(factor * each)) for each in (whole.width, whole.height))
    shrunk = whole.resized(min(width, across), min(height, down))
    return shrunk.framed(shrunk.width, 2 * shrunk.rows)


def sheet_figure(content: Content, sheet: Sheet, width: int, height: int) -> Figure:
    """A unit outside a battle, facing right, in at most this many columns and rows."""
    return _drawn(art_for(content, sheet, sheet.opened, Body.MECHA), 1, width, 2 * height)


def emblem(content: Content, name: str, width: int, height: int) -> Figure | None:
    """The picture for a card of loot: the emblem of this name, or else the figure, or None."""
    known = gallery(content)
    art = known.emblems.get(fold(name)) or known.figures.get(fold(name))
    if art is None:
        return None
    art = evolve(art, body=art.body or "grey", trim=art.trim or "white", glow=art.glow or "cyan")
    return _drawn(art, 1, width, 2 * height)


def whole_figure(content: Content, unit: Unit, width: int, height: int) -> Figure:
    """A unit with all its Areas, in at most this many columns and rows. The enemy faces left."""
    combined = (set_lock(COMBINED),) if unit.origin and unit.body is Body.MECHA else ()
    art = art_for(content, unit.sheet, (*combined, *unit.unlocked), unit.body)
    if unit.owner:
        art = evolve(art, body=unit.side, trim="white")
    drawn = _drawn(art, unit.level if unit.sheet.has_boss_levels else 1, width, 2 * height)
    return _facing(drawn, unit.side)


@battle_cache(256)
def _facing(drawn: Figure, side: Side) -> Figure:
    return drawn if side is Side.SQUAD else drawn.mirrored()


def figure(content: Content, unit: Unit, width: int, height: int) -> Figure:
    """A unit as it is now, without its Maimed Areas."""
    return whole_figure(content, unit, width, height).without(*unit.maimed)


def sprite(content: Content, unit: Unit, width: int, height: int) -> list[Text]:
    """A unit for the map, in exactly this many columns and rows. Its trim shows its side."""
    whole = whole_figure(content, unit, width, height)
    return _sprite(whole, unit.maimed, unit.side, width, height)


@battle_cache(256)
def _sprite(
    whole: Figure, maimed: tuple[Area, ...], side: Side, width: int, height: int
) -> list[Text]:
    return whole.without(*maimed).tinted(side, [Role.TRIM]).framed(width, 2 * height).lines
