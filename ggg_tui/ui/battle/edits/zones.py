"""The GM's prompts that use the map's cursor: to move a unit, to add one, and to change Terrain."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve
from rich.text import Text

from ggg_tui.data.operation import GM
from ggg_tui.play.editing import new_unit
from ggg_tui.rules.edits.field import CallIn, MoveUnit, SetTerrain
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.edits.base import EditPrompt
from ggg_tui.ui.battle.prompts.base import direction_commands
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, text

_ARRIVAL = "It acts last in this Round. If a foe holds the Zone, it takes the nearest free one."


class ZonePrompt(EditPrompt):
    """A cursor on the map, and a menu of what can be done at it."""

    verb = "place"

    def __init__(self, parent: EditPrompt, zone: Zone, line: int = 0) -> None:
        super().__init__(parent.host, parent.battle, parent.unit, Menu("", [], line))
        self._look(zone)

    def title(self) -> Line:
        raise NotImplementedError

    def items(self) -> Iterator[Item]:
        raise NotImplementedError

    def _look(self, zone: Zone) -> None:
        if zone in self.battle.field:
            self.zone = zone
            self.menu.title, self.menu.items = self.title(), list(self.items())

    def clicked(self, zone: Zone) -> None:
        if zone == self.zone:
            self.menu.choose()
        else:
            self._look(zone)

    def commands(self) -> Commands:
        commands = {"confirm": Command(self.menu.choose, self.verb)}
        commands |= direction_commands(self.zone, self._look, "Zone")
        if self.menu.items[1:]:
            commands["next"] = Command(partial(self.menu.move, 1), "next line")
            commands["previous"] = Command(partial(self.menu.move, -1))
        return commands

    def board_view(self) -> BoardView:
        return BoardView(self.battle, self.unit, cursor=self.zone)


class MovePrompt(ZonePrompt):
    def title(self) -> Line:
        return Text.assemble("Move ", self.names(self.unit))

    def items(self) -> Iterator[Item]:
        unit = self.battle[self.unit]
        about = "It is no Move, so it costs nothing and sets nothing off."
        duel = [text("Its Duel ends.", "notice")] if unit.duel else []
        note = f"{self.battle.field.terrain(self.zone)}, from {unit.zone}"
        yield self.item(f"To {self.zone}", MoveUnit(unit.id, self.zone), note, *duel, about)

    def board_view(self) -> BoardView:
        return evolve(super().board_view(), moved={self.unit: self.zone})


class AddPrompt(ZonePrompt):
    """Where a new unit arrives, and whose it is."""

    verb = "add"

    def __init__(self, parent: EditPrompt, sheet: Sheet) -> None:
        match, self._sheet = parent.host.match, sheet
        players = [
            s for s in match.seats.values() if match.record.setup.side_of(s.id) is Side.SQUAD
        ]
        start = parent.battle[parent.unit].zone
        make = partial(new_unit, match, sheet, zone=start)
        lent = "The AI plays it. It does not keep the squad in the battle."
        self._roles = [
            ("As an enemy", make(GM), "The GM plays it."),
            ("As an ally", make(players[0].id, allied=True), lent),
            *((f"For {s.name}", make(s.id), f"{s.name} plays it, in the squad.") for s in players),
        ]
        super().__init__(parent, start, line=int(sheet.tier is Tier.PC))

    def title(self) -> Line:
        return f"Add {self._sheet.name} at {self.zone}"

    def items(self) -> Iterator[Item]:
        for label, edit, about in self._roles:
            yield self.item(label, evolve(edit, zone=self.zone), "", about, _ARRIVAL)


class CallInPrompt(ZonePrompt):
    """Where an awaited unit arrives."""

    def __init__(self, parent: EditPrompt, awaited: str) -> None:
        self._awaited = parent.host.match.battle[awaited]
        super().__init__(parent, self._awaited.zone)

    def title(self) -> Line:
        return f"Bring in {self._awaited.name}"

    def items(self) -> Iterator[Item]:
        yield self.item(f"At {self.zone}", CallIn(self._awaited.id, self.zone), "", _ARRIVAL)


class TerrainPrompt(ZonePrompt):
    verb = "paint"
    _corner: Zone | None = None  # The far corner of a rectangle, if one has been fixed.

    def _edit(self, terrain: Terrain) -> SetTerrain:
        return SetTerrain(terrain, self._corner or self.zone, self.zone)

    def title(self) -> Line:
        return (
            f"Terrain, {self._corner} to {self.zone}" if self._corner else f"Terrain at {self.zone}"
        )

    def items(self) -> Iterator[Item]:
        for terrain in Terrain:
            item = self.item(
                terrain, self._edit(terrain), "", *sheets.rule(self.host.content, terrain)
            )
            item.refusal = item.refusal and "as it is now"
            yield item

    def _fix_corner(self) -> None:
        self._corner = None if self._corner else self.zone
        self._look(self.zone)

    def commands(self) -> Commands:
        hint = "one Zone" if self._corner else "corner"
        about = "Fix a corner, to paint a rectangle"
        return super().commands() | {"switch": Command(self._fix_corner, hint, about)}

    def board_view(self) -> BoardView:
        view = super().board_view()
        view.mark(self._edit(Terrain.PLAIN).zones if self._corner else (), Mark.AREA)
        return view
