"""What an enemy would leave as salvage, in a battle that has any."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from rich.text import Text

from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Unit
from ggg_tui.ui.kit.text import Line, text

Carried = Mapping[str, Area] | None  # A unit's known parts by name, or None if it leaves none.
MERCY = "If you win, it offers its best whole part, tuned. A machine can be taken whole instead."


def _whole(carried: Mapping[str, Area], unit: Unit) -> list[str]:
    return [name for name, area in carried.items() if area not in unit.maimed]


def carried_lines(carried: Carried, unit: Unit) -> Iterator[Line]:
    """The parts that are whole, and those that are ruined."""
    if carried is None:
        return
    whole = _whole(carried, unit)
    listed = ", ".join([*whole, "perhaps more"] if whole and unit.sheet.unseen else whole)
    none = "none seen yet" if unit.sheet.unseen else "none"
    yield Text.assemble(("Salvage: ", "notice"), (listed, "good") if whole else none)
    if ruined := [name for name in carried if name not in whole]:
        yield Text.assemble(("Ruined: ", "faint"), (", ".join(ruined), "bad"))


def target_lines(carried: Carried, unit: Unit, spares: bool) -> Iterator[Line]:
    """What an attack's target would leave. `spares` is for a Suppress that may finish it."""
    if carried is not None and spares:
        yield text("Spared, it gives its best part, tuned.", "good")
    yield from islice(carried_lines(carried, unit), 1)


def ruined_by(carried: Carried, unit: Unit, taken: Collection[Area]) -> list[str]:
    """The known parts that Maims to these Areas would ruin."""
    return [name for name in _whole(carried, unit) if carried[name] in taken] if carried else []


def maim_lines(carried: Carried, unit: Unit, taken: Collection[Area]) -> Iterator[Line]:
    """A line on what Maims to these Areas would ruin."""
    if carried is None:
        return
    if lost := ruined_by(carried, unit, taken):
        yield text(f"Ruins the salvage: {', '.join(lost)}.", "notice")
    else:
        yield text(f"Ruins no {'known ' if unit.sheet.unseen else ''}salvage.", "good")
