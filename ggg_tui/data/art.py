"""Reads art: the `[art]` table of a unit file, and all that is in `art/` folders."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from ggg_tui.common.names import fold
from ggg_tui.data import face
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.drawing import PAINTS, mistake_in
from ggg_tui.data.face import Face, FacePart
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import ART, Pack, usable_packs
from ggg_tui.data.reading import Table, parse_toml, read_text
from ggg_tui.rules.sheet import LAYERS, LEVELS, MAIMABLE, Area, Art, Kind, Tier

MAX_WIDTH, MAX_HEIGHT, MAX_DRAWINGS = 32, 24, 8
_KEYS = ("figure", "part", "face", "face_part", "emblem")
_ART_KEYS = ("body", "trim", "glow", "drawings")


class Role(StrEnum):
    """Which of a figure's colours a pixel has."""

    BODY = "body"
    TRIM = "trim"
    METAL = "metal"
    GLOW = "glow"


class Letter(NamedTuple):
    """What a character in a drawing stands for."""

    area: Area
    role: Role
    levels: range = range(1, LEVELS + 1)  # The Boss Levels at which it shows.


_LETTERS_BY_AREA = {
    Area.HEAD: "hHiI",
    Area.TORSO: "tTuU",
    Area.ARMS: "aAbB",
    Area.LEGS: "lLmM",
    Area.CORE: "cCdD",
}
LETTERS = {
    letter: Letter(area, role)
    for area, letters in _LETTERS_BY_AREA.items()
    for letter, role in zip(letters, Role, strict=True)
}
for _level, _shed in zip(range(2, LEVELS + 1), "xyz", strict=True):
    LETTERS[str(_level)] = Letter(Area.CORE, Role.GLOW, range(_level, LEVELS + 1))
    LETTERS[_shed] = Letter(Area.CORE, Role.TRIM, range(1, _level))


class Part(NamedTuple):
    """Drawings for the units that have no figure. Such a unit gets one part for each slot."""

    slot: str
    when: frozenset[str]  # What must all be true of the unit. See `conditions`.
    drawings: tuple[str, ...]


class Gallery(NamedTuple):
    """Pictures by their folded names, and parts in the order in which they are drawn."""

    figures: dict[str, Art]
    parts: tuple[Part, ...]
    faces: dict[str, Face]
    face_parts: tuple[FacePart, ...]
    emblems: dict[str, Art]  # The pictures on cards of loot.

    @property
    def size(self) -> int:
        return sum(map(len, self))

    @classmethod
    def merged(cls, galleries: Iterable["Gallery"]) -> "Gallery":
        """One gallery, in which a later picture replaces an earlier one of the same name."""
        whole = cls({}, (), {}, (), {})
        for each in galleries:
            whole = cls(
                whole.figures | each.figures,
                whole.parts + each.parts,
                whole.faces | each.faces,
                whole.face_parts + each.face_parts,
                whole.emblems | each.emblems,
            )
        return whole


def weapon_condition(weapon_type: str, area: Area) -> str:
    return f"{weapon_type} in {area.title()}"


@per_content
def conditions(content: Content) -> tuple[str, ...]:
    """What a part may ask of a unit: a Tier, a Chassis, an entry, or a Weapon type in an Area."""
    kinds = Kind.CHASSIS, Kind.FEATURE, Kind.UPGRADE, Kind.WEAPON, Kind.BOSS_WEAPON
    weapons = (weapon_condition(kind, area) for kind in content.weapon_types for area in MAIMABLE)
    return (*Tier, *content.book.named(*kinds, Kind.ARCHETYPE, Kind.BOSS_ARCHETYPE), *weapons)


@per_content
def shipped_gallery(content: Content) -> Gallery:
    folders = (folder / ART for folder in content.shipped_folders)
    paths = (path for folder in folders for path in sorted(folder.glob("[!.]*.toml")))
    return Gallery.merged(read_gallery(content, parse_toml(read_text(p), p), p) for p in paths)


@per_content
def gallery_in(pack: Pack, file: NamedFile) -> Gallery:
    return read_gallery(pack.content, file.values(), file.path)


@per_content
def gallery(content: Content) -> Gallery:
    """The shipped pictures, and then those of the player's packs."""
    packs = usable_packs(content)
    added = [(pack, gallery_in(pack, file)) for pack in packs for file in pack.of_kind(ART)]
    whole = Gallery.merged((shipped_gallery(content), *(each for _, each in added)))
    renamed = {
        fold(_marked(pack, figure.like)): figure
        for pack, each in added
        for figure in each.figures.values()
    }
    return whole._replace(figures=renamed | whole.figures)


def _marked(pack: Pack, figure: str) -> str:
    """A figure's name, with any form, for when a campaign has had to rename the pack's unit."""
    unit, bracket, form = figure.partition(" (")
    return pack.marked(unit) + bracket + form


def read_gallery(content: Content, values: dict[str, Any], path: Path) -> Gallery:
    """The pictures in one file of an `art/` folder."""
    top = Table(values, _KEYS, [])
    figures, parts = _named_art(top.table("figure", None)), []
    for table in top.tables("part", ("slot", "when", "drawings")):
        table.require("slot", "drawings")
        when = table.some_of("when", conditions(content), "condition")
        parts.append(Part(fold(table.name("slot")), frozenset(when), _drawings(table)))
    named = top.table("face", None)
    faces = {fold(n): face.read_face(named.table(n, face.KEYS), n) for n in named.values}
    face_parts = tuple(map(_face_part, top.tables("face_part", FacePart._fields)))
    emblems = _named_art(top.table("emblem", None))
    top.raise_problems(path)
    return Gallery(figures, tuple(parts), faces, face_parts, emblems)


def _named_art(named: Table) -> dict[str, Art]:
    found = {}
    for name in named.values:
        table = named.table(name, _ART_KEYS)
        table.require("drawings")
        found[fold(name)] = _art(table, name)
    return found


def _face_part(table: Table) -> FacePart:
    table.require("wounds" if "wounds" in table else "slot", "drawing")
    wounds = table.number("wounds", 1, LAYERS)
    return FacePart(fold(table.name("slot")), wounds, face.read_drawing(table))


def own_face(content: Content, pilot: Table) -> Face:
    """The `[pilot.face]` table of a unit file."""
    table = pilot.table("face", ("like", *face.KEYS))
    names = (each.like for each in shipped_gallery(content).faces.values())
    return face.read_face(table, table.one_of("like", names, "face"))


def own_art(content: Content, top: Table) -> Art:
    """The `[art]` table of a unit file."""
    table = top.table("art", ("like", *_ART_KEYS))
    names = (figure.like for figure in shipped_gallery(content).figures.values())
    return _art(table, table.one_of("like", names, "figure"))


def is_valid_art(art: Art) -> bool:
    """Whether art from a save can be drawn."""
    return (
        {art.body, art.trim, art.glow} <= {"", *PAINTS}
        and len(art.drawings) <= MAX_DRAWINGS
        and not any(map(_mistake_in, art.drawings))
    )


def _art(table: Table, like: str) -> Art:
    body, trim, glow = (table.one_of(key, PAINTS, "colour") for key in ("body", "trim", "glow"))
    return Art(like, body, trim, glow, _drawings(table))


def _drawings(table: Table) -> tuple[str, ...]:
    """The table's drawings, each with a space between its rows."""
    drawings = tuple(" ".join(each.split()) for each in table.texts("drawings"))
    if len(drawings) > MAX_DRAWINGS:
        table.note("drawings", f"has more than the limit of {MAX_DRAWINGS}")
    for place, drawing in enumerate(drawings, 1):
        if mistake := _mistake_in(drawing):
            table.note("drawings", f"number {place} {mistake}")
    return drawings


def _mistake_in(drawing: str) -> str | None:
    return mistake_in(drawing, LETTERS, MAX_WIDTH, MAX_HEIGHT)
