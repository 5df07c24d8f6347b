"""The editor's first page: what Enter and the mouse put on the map, and the way to the rest."""

from collections.abc import Iterator, Sequence
from functools import partial

from ggg_tui.builder.editor import map_edits
from ggg_tui.builder.editor.layout import ALLY, ENEMY, HAZARD, OBJECTIVE, TRIGGER, Piece, words
from ggg_tui.builder.editor.table_edits import moved
from ggg_tui.data.toml_tables import Place
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.ui.battle.board_view import Mark
from ggg_tui.ui.battle.tiles import GLYPHS, MARK_GLYPHS
from ggg_tui.ui.editor import summaries
from ggg_tui.ui.editor.form import Form
from ggg_tui.ui.editor.lists import Goals, Hazards, MapShape, Surprises, Units
from ggg_tui.ui.editor.pages import EditorState, MapPage, Row, opens
from ggg_tui.ui.editor.pickers import ZonePicker
from ggg_tui.ui.editor.text_editor import TextEditor
from ggg_tui.ui.editor.unit_choice import UnitChoice
from ggg_tui.ui.kit.menu import cycled
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, text

DEPLOY = "deploy"
_TERRAIN_WORDS = {
    Terrain.PLAIN: "open ground",
    Terrain.DIFFICULT: "a long Move costs more Energy",
    Terrain.DEFENSIVE: "a Maneuver there does more",
    Terrain.EXTREME: "it harms a unit that stays",
    Terrain.BASE: "Micromanage does more there",
}


class Tools(MapPage):
    title = "Tools"

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._tool: str = Terrain.DEFENSIVE  # A Terrain, DEPLOY, ENEMY or ALLY.
        self._units: dict[str, str] = {}  # The unit that each side's tool places.
        self.menu.pointed = True

    @property
    def _places_units(self) -> bool:
        return self._tool in (ENEMY, ALLY)

    def depends_on(self) -> object:
        return self._tool, *self._units.values()

    def refresh(self) -> None:
        super().refresh()
        self.menu.cursor = [*Terrain, DEPLOY, ENEMY, ALLY].index(self._tool)

    def rows(self) -> Iterator[Row]:
        state, layout = self.state, self.layout
        for terrain in Terrain:
            sign = text(f" {GLYPHS[terrain]} ", terrain.lower())
            yield Row(terrain.value, partial(self._take, terrain), sign)
        sign = text(f" {MARK_GLYPHS[Mark.STEP]} ", "mark.step")
        yield Row("Squad's start", partial(self._take, DEPLOY), sign)
        for side, role in (ENEMY, "enemy"), (ALLY, "squad"):
            note = text(words(self._units.get(side)), role)
            yield Row(side.title(), partial(self._choose_unit, side), note)
        surprises = len([*layout.tables((TRIGGER,)), *summaries.secrets(layout)])
        yield Row("Goals", opens(Goals, state), _link(len(layout.tables((OBJECTIVE,)))))
        yield Row("Surprises", opens(Surprises, state), _link(surprises))
        yield Row("Hazards", opens(Hazards, state), _link(len(layout.tables((HAZARD,)))))
        yield Row("Units", opens(Units, state), _link(len(layout.pieces)))
        yield Row("Name, briefing, squad", opens(Form, state, ()), _link(""))
        size = f"{layout.field.width}x{layout.field.height}"
        yield Row("Map", opens(MapShape, state), _link(size))
        yield Row("The file as text", partial(edit_as_text, state), _link(""))

    def _take(self, tool: str) -> None:
        self._tool = tool
        if self._places_units:
            self.state.anchor = None

    def _choose_unit(self, side: str) -> None:
        def accept(name: str) -> None:
            self._units[side] = name
            self._take(side)

        self.state.show(UnitChoice(self.state, side, accept))

    def about(self) -> str:
        if self.state.anchor:
            return "Move to the opposite corner, and press {confirm}."
        if self.state.piece:
            return "{confirm} opens it, and {move} or a drag moves it."
        if self._places_units:
            return f"{{confirm}} or a click places this {self._tool}, as often as you like."
        if self._tool == DEPLOY:
            return "{confirm} or a drag marks where the squad may start, or unmarks it."
        return f"{{confirm}} or a drag paints {self._tool}: {_TERRAIN_WORDS[Terrain(self._tool)]}."

    def subject(self) -> Place | None:
        return None

    @property
    def takes_many(self) -> bool:
        return not self._places_units

    @property
    def verb(self) -> str:
        return "place" if self._places_units else "mark" if self._tool == DEPLOY else "paint"

    def use(self, zones: Sequence[Zone]) -> None:
        state, tool = self.state, self._tool
        if self._places_units:
            values = {"unit": self._units[tool], "zone": str(zones[-1])}
            state.preferred = state.add((tool,), values)
        elif tool == DEPLOY:
            state.apply(map_edits.toggled(self.layout, (DEPLOY,), zones))
        else:
            state.apply(map_edits.painted(self.layout, zones, Terrain(tool)))

    def commands(self) -> Commands:
        state, commands = self.state, super().commands()
        if self.layout.pieces:
            commands["next"] = Command(partial(self._next_unit, 1), about="The next unit")
            commands["previous"] = Command(partial(self._next_unit, -1))
        if (piece := state.piece) and not state.anchor:
            remove = partial(state.remove, piece.place, piece.call_sign)
            commands["confirm"] = Command(opens(Form, state, piece.place), "open")
            if box := commands.get("switch"):
                commands["switch"] = box._replace(hint="")
            commands["move"] = Command(partial(self._pick_up, piece), "move")
            commands["remove"] = Command(remove, "remove")
        return commands

    def _next_unit(self, by: int) -> None:
        if pieces := [each for each in self.layout.pieces if each.zone]:
            self.state.point_at(cycled(self.state.piece or pieces[-by // 2], pieces, by))

    def _pick_up(self, piece: Piece) -> None:
        self.state.open(ZonePicker(self.state, piece.call_sign, partial(self.drop, piece)))

    def drop(self, piece: Piece, zone: Zone) -> None:
        self.state.apply(moved(self.layout, piece.place, zone))
        self.state.preferred = piece.place


def edit_as_text(state: EditorState) -> None:
    session = state.session
    document = session.document

    def keep(typed: str | None) -> None:
        session.keep_typing(None if typed is None else document.with_text(typed))

    state.show(TextEditor("The file as text", document.text, session.rewrite, keep, is_file=True))


def _link(note: object) -> Line:
    return text(f"{note or ''} ▸", "faint")
