"""A pilot's face as data, and the reading of its table."""

from typing import NamedTuple

from ggg_tui.data.drawing import PAINTS, mistake_in
from ggg_tui.data.reading import Table

SIZE = 14  # Pixels, across and down.
SKINS = ("pale", "tan", "bronze", "umber")
COLOURS = (*PAINTS, "black")
LETTERS = "sSheutkwgmr"
KEYS = ("skin", "hair", "eyes", "suit", "trim", "drawing")


class Face(NamedTuple):
    """How a pilot is drawn. What is empty is left to the game."""

    like: str = ""  # The name of the face to start from.
    skin: str = ""
    hair: str = ""
    eyes: str = ""
    suit: str = ""
    trim: str = ""
    drawing: str = ""  # Rows of pixels, with spaces between.


class FacePart(NamedTuple):
    """A drawing for the pilots who have no face, or one that goes over any hurt pilot's."""

    slot: str
    wounds: int  # The hurt Layers from which it shows, or 0 for a part that has a slot.
    drawing: str


def read_face(table: Table, like: str) -> Face:
    skin = table.one_of("skin", SKINS, "skin")
    colours = (table.one_of(key, COLOURS, "colour") for key in ("hair", "eyes", "suit", "trim"))
    hair, eyes, suit, trim = colours
    return Face(like, skin, hair, eyes, suit, trim, read_drawing(table))


def read_drawing(table: Table) -> str:
    drawing = " ".join(table.prose("drawing").split())
    if "drawing" in table and (mistake := mistake_in(drawing, LETTERS, SIZE, SIZE)):
        table.note("drawing", mistake)
    return drawing
