"""A pilot's sheet, as lines."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.data.pilot import ATTRIBUTES, PilotSheet
from ggg_tui.ui.kit.text import joined


def attribute_ranks(pilot: PilotSheet) -> list[Text]:
    pairs = ((name.title(), pilot.attribute(name)) for name in ATTRIBUTES)
    return [Text.assemble((f"{k} ", "faint"), (str(n), "strong")) for k, n in pairs]


def pilot_attributes(pilot: PilotSheet) -> Text:
    return joined(attribute_ranks(pilot), "  ")


def pilot_lines(pilot: PilotSheet) -> Iterator[Text]:
    layer = pilot.attribute("willpower")
    rows = {
        pilot.nature: f"Defense {pilot.defense}, Plot Armor in three Layers of {layer}",
        "Skills": ", ".join(map(str, pilot.skills)),
        "Traits": ", ".join(map(str, pilot.traits)),
        "Themes": ", ".join(map(str, pilot.themes)),
    }
    if pilot.systems:
        rows["Systems"] = f"half of {pilot.systems.title()}"
    return (Text.assemble((f"{name}: ", "faint"), words or "none") for name, words in rows.items())
