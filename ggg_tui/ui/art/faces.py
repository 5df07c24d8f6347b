"""Finds the face of a pilot: the one drawn for their name, or one put together from parts."""

from rich.text import Text

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.names import fold
from ggg_tui.common.rng import Rng
from ggg_tui.data.art import Role, gallery
from ggg_tui.data.content import Content
from ggg_tui.data.drawing import EMPTY_PIXEL, letters_in
from ggg_tui.data.face import SIZE, SKINS, Face
from ggg_tui.data.pilot import PilotSheet
from ggg_tui.rules.sheet import Area
from ggg_tui.ui.art.figure import Figure, Pixel

_HAIR = ("black", "black", "black", "white", "yellow", "grey", "red", "navy", "teal", "violet")
_EYES = ("black", "blue", "green", "violet")
_SUITS = ("red", "crimson", "orange", "olive", "teal", "blue", "navy", "violet", "slate")
_TRIMS = ("white", "grey", "yellow")
_SHADES = dict(zip(SKINS, (*SKINS[1:], "sable"), strict=True))
_FIXED_PAINTS = {"k": "ink", "w": "white", "g": "grey", "m": "crimson", "r": "red"}
_FEATURES = "kemr"  # With no colour these are holes, so that a face is more than an outline.


def face_of(content: Content, pilot: PilotSheet) -> Face:
    """A pilot's colours and drawing, with nothing left empty."""
    return _face(content, pilot.name, pilot.face or Face())


def face_by_name(content: Content, name: str) -> Face:
    """The face of a pilot who is known only by name, as in a battle."""
    return _face(content, name, Face())


@battle_cache(64)
def _face(content: Content, name: str, own: Face) -> Face:
    known, rng = gallery(content), Rng("face", name)
    drawn = known.faces.get(fold(own.like or name), Face())
    skin, hair, eyes, suit, trim = map(rng.one_of, (SKINS, _HAIR, _EYES, _SUITS, _TRIMS))
    parts = [part for part in known.face_parts if not part.wounds]
    letters: dict[tuple[int, int], str] = {}
    for slot in dict.fromkeys(part.slot for part in parts):
        fitting = [part for part in parts if part.slot == slot]
        letters.update(letters_in(Rng("face", name, slot).one_of(fitting).drawing))
    rows = ("".join(letters.get((x, y), EMPTY_PIXEL) for x in range(SIZE)) for y in range(SIZE))
    by_name = Face(name, skin, hair, eyes, suit, trim, " ".join(rows))
    return Face._make(a or b or c for a, b, c in zip(own, drawn, by_name, strict=True))


def face_figure(content: Content, face: Face, wounds: int = 0, colour: bool = True) -> Figure:
    """A face with Damage in this many Layers."""
    letters = dict(letters_in(face.drawing))
    for part in gallery(content).face_parts:
        if 0 < part.wounds <= wounds:
            letters |= {at: letter for at, letter in letters_in(part.drawing) if at in letters}
    paints = {"s": face.skin, "S": _SHADES[face.skin], "h": face.hair, "e": face.eyes}
    paints |= {"u": face.suit, "t": face.trim} | _FIXED_PAINTS
    pixels = {
        at: Pixel(Area.HEAD if letter == "h" else Area.CORE, Role.BODY, paints[letter])
        for at, letter in letters.items()
        if colour or letter not in _FEATURES
    }
    return Figure(SIZE, SIZE, pixels)


@battle_cache(64)
def face_lines(
    content: Content, face: Face, wounds: int = 0, scale: int = 1, colour: bool = True
) -> list[Text]:
    """A face with Damage in this many Layers, at a whole multiple of its size."""
    whole = face_figure(content, face, wounds, colour).resized(scale * SIZE, scale * SIZE)
    if colour:
        return whole.lines
    hair = whole.only(Area.HEAD).cells
    return whole.without(Area.HEAD).lines_over(lambda *at: ("▒" if at in hair else " ", ""))
