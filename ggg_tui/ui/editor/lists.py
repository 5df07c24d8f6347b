"""The pages that list an operation's goals, hazards, surprises and units, and that set its map."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.builder.editor import map_edits
from ggg_tui.builder.editor.forms import WHEN_WORDS
from ggg_tui.builder.editor.layout import ENEMY, HAZARD, OBJECTIVE, TRIGGER
from ggg_tui.builder.editor.table_edits import USUAL_ROUND, new_trigger
from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import Rng, fresh_seed
from ggg_tui.data.operation_file import MAX_ZONES
from ggg_tui.data.trigger_file import CAUSES
from ggg_tui.play.generator import skirmish_tables
from ggg_tui.play.landscapes import generate_field
from ggg_tui.rules.grid import Environment, Terrain
from ggg_tui.rules.setup import When
from ggg_tui.ui.editor import summaries
from ggg_tui.ui.editor.form import add_and_open, add_row, add_to, table_rows
from ggg_tui.ui.editor.pages import EditorPage, Row, dial_row, opens
from ggg_tui.ui.editor.pickers import ChoicePicker
from ggg_tui.ui.kit.question import TextQuestion


class Goals(EditorPage):
    title = "Goals"

    def rows(self) -> Iterator[Row]:
        yield from table_rows(self.state, self.layout.tables((OBJECTIVE,)))
        about = "With no goal, the squad must rout the enemy or defeat its leader."
        yield add_row("A goal", partial(add_to, self.state, (OBJECTIVE,)), about)


class Hazards(EditorPage):
    title = "Hazards"

    def rows(self) -> Iterator[Row]:
        yield from table_rows(self.state, self.layout.tables((HAZARD,)))
        about = "Zones that turn Extreme or Difficult from some Round on, such as a rising river."
        yield add_row("A hazard", partial(add_to, self.state, (HAZARD,)), about)


class Units(EditorPage):
    title = "Units"

    def rows(self) -> Iterator[Row]:
        yield from table_rows(self.state, [each.place for each in self.layout.pieces])
        add = partial(add_to, self.state, (ENEMY,), round=2)
        yield add_row("A reinforcement", add, "An enemy that comes later, as the briefing warns.")


class Surprises(EditorPage):
    title = "Surprises"

    def rows(self) -> Iterator[Row]:
        state, layout = self.state, self.layout
        yield from table_rows(state, [*layout.tables((TRIGGER,)), *summaries.secrets(layout)])
        add = partial(add_to, state, (ENEMY,), round=USUAL_ROUND, hidden=True)
        yield add_row("An ambush", add, "An enemy arrives in some Round, with no warning.")
        add = partial(add_to, state, (HAZARD,), hidden=True)
        yield add_row("A hidden hazard", add, "The ground changes in some Round, with no warning.")
        then = "Next you choose what it sets off."
        causes = {said: (then, partial(self._add, when)) for when, said in WHEN_WORDS.items()}
        about = "When something happens, units arrive, Terrain or goals change, or someone speaks."
        yield add_row("A trigger", opens(ChoicePicker, state, "It happens when", causes), about)

    def _add(self, when: When) -> None:
        values, (needed, allowed) = new_trigger(when), CAUSES[when]
        missing = [key for key in (*needed, *allowed) if key not in values]
        add_and_open(self.state, (TRIGGER,), values, *missing)


class MapShape(EditorPage):
    title = "Map"

    def rows(self) -> Iterator[Row]:
        field = self.layout.field
        fits = "Up to 12x10 fits an 80x24 terminal. What is cut off moves in to the new edge."
        for axis, (label, size) in enumerate((("Width", field.width), ("Height", field.height))):
            row = dial_row(label, str(size), partial(self._turn, axis, size), fits)
            row.act = partial(self._ask, label, axis, size)
            yield row
        about = "Replaces all the Terrain with a random landscape. {undo} brings it back."
        yield Row("Roll a landscape", self._roll, about=about)
        yield Row("Make it all Plain", self._clear, about="{undo} brings the Terrain back.")

    def _turn(self, axis: int, size: int, by: int) -> None:
        self._resize(axis, str(size + by))

    def _ask(self, label: str, axis: int, size: int) -> None:
        words, accept = f"In Zones, from 1 to {MAX_ZONES}.", partial(self._resize, axis)
        self.state.show(TextQuestion(label, words, accept, str(size), 2))

    def _resize(self, axis: int, typed: str) -> None:
        if not (typed.isdecimal() and 1 <= int(typed) <= MAX_ZONES):
            raise InputError(f"A map has from 1 to {MAX_ZONES} Zones a side.")
        size = [self.layout.field.width, self.layout.field.height]
        size[axis] = int(typed)
        self.state.apply(map_edits.resized(self.layout, *size))

    def _clear(self) -> None:
        self.state.apply(map_edits.painted(self.layout, self.layout.field.zones, Terrain.PLAIN))

    def _roll(self) -> None:
        layout, rng = self.layout, Rng(fresh_seed())
        where = layout.choice(("environment",), Environment) or Environment.LAND
        kinds = list(skirmish_tables(layout.content)["landscape"].values())
        kind = rng.one_of([each for each in kinds if each["environment"] == where] or kinds)
        rolled = generate_field(rng, kind, ())
        self.state.apply(map_edits.stretched(layout, rolled))
