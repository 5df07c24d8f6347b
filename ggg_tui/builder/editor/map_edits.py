"""The edits that paint the map, resize it and mark Zones on it."""

import re
from collections.abc import Iterable, Sequence

from ggg_tui.builder.editor.layout import Layout
from ggg_tui.builder.operation_document import Edit
from ggg_tui.data.goals import zones_text
from ggg_tui.data.toml_tables import Place
from ggg_tui.rules.grid import Field, Terrain, Zone


def box(corner: Zone, opposite: Zone) -> list[Zone]:
    """The Zones of a rectangle, from `corner` on."""

    def span(first: int, last: int) -> range:
        return range(first, last + 1) if first <= last else range(first, last - 1, -1)

    return [Zone(x, y) for y in span(corner.y, opposite.y) for x in span(corner.x, opposite.x)]


def clamped(zone: Zone, field: Field) -> Zone:
    """The nearest Zone that is on the map."""
    return Zone(max(0, min(zone.x, field.width - 1)), max(0, min(zone.y, field.height - 1)))


def zones_value(zones: Iterable[Zone]) -> str | list[str] | None:
    """Zones as a file writes them."""
    first, *rest = zones_text(zones).split(", ")
    return [first, *rest] if rest else first or None


def map_text(field: Field, old: object = None) -> str:
    """A map as a file writes it. If the old one has the same shape, its spacing stays."""
    if isinstance(old, str):
        lengths = [len(row) for line in old.splitlines() if (row := "".join(line.split()))]
        if lengths == [field.width] * field.height:
            signs = iter("".join(field.rows))
            return re.sub(r"\S", lambda _: next(signs), old)
    return "".join(f"{' '.join(row)}\n" for row in field.rows)


def with_field(layout: Layout, field: Field) -> list[Edit]:
    """Replace the map. Whatever would be off a smaller one moves in to its edge."""
    edits = [Edit(("map",), map_text(field, layout.values.get("map")))]
    if field.width < layout.field.width or field.height < layout.field.height:
        for place in layout.zone_lists():
            zones = layout.zones(place)
            if not all(zone in field for zone in zones):
                edits.append(Edit(place, zones_value(clamped(zone, field) for zone in zones)))
    return edits


def painted(layout: Layout, zones: Sequence[Zone], terrain: Terrain) -> list[Edit]:
    """Change the Terrain of some Zones. A versus map is painted on both halves."""
    return with_field(layout, layout.field.with_terrain(_both_halves(layout, zones), terrain))


def resized(layout: Layout, width: int, height: int) -> list[Edit]:
    """Add or cut columns at the right, and rows at the bottom."""
    rows = (*layout.field.rows, *[""] * height)[:height]
    return with_field(layout, Field(tuple(row[:width].ljust(width, ".") for row in rows)))


def toggled(layout: Layout, place: Place, zones: Sequence[Zone]) -> list[Edit]:
    """Add Zones to a key's list. If the first of them is in it already, take them out."""
    old = set(layout.zones(place))
    return [Edit(place, zones_value(old - {*zones} if zones[0] in old else old | {*zones}))]


def stretched(layout: Layout, picture: Field) -> list[Edit]:
    """Give the map the Terrain of one of another size. No unit starts on Extreme Terrain."""
    width, height = layout.field.width, layout.field.height
    columns = [x * picture.width // width for x in range(width)]
    if layout.values.get("versus") is True:
        columns = [columns[min(x, width - 1 - x)] for x in range(width)]
    rows = (picture.rows[y * picture.height // height] for y in range(height))
    field = Field(tuple("".join(row[x] for x in columns) for row in rows))
    starts = [*layout.zones(("deploy",)), *(each.zone for each in layout.pieces if each.zone)]
    unsafe = [zone for zone in starts if field.terrain(zone) is Terrain.EXTREME]
    return with_field(layout, field.with_terrain(_both_halves(layout, unsafe), Terrain.PLAIN))


def _both_halves(layout: Layout, zones: Sequence[Zone]) -> Sequence[Zone]:
    """The Zones, with their mirror images if the map is for versus."""
    if layout.values.get("versus") is not True:
        return zones
    return [*zones, *(Zone(layout.field.width - 1 - x, y) for x, y in zones)]
