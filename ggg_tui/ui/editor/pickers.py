"""The pages that ask for one value: a Zone, some Zones, some names, or one of a few choices."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from ggg_tui.builder.editor.forms import Setting, has_form
from ggg_tui.builder.editor.layout import words
from ggg_tui.builder.editor.map_edits import toggled
from ggg_tui.builder.editor.table_edits import names_value
from ggg_tui.builder.operation_document import Edit
from ggg_tui.common.names import fold
from ggg_tui.data.toml_tables import Place
from ggg_tui.rules.grid import Zone
from ggg_tui.ui.editor.pages import EditorPage, EditorState, MapPage, Row
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import plural, text


class ZonePicker(MapPage):
    """Asks where something goes. It closes, and then calls `accept`."""

    def __init__(self, state: EditorState, name: str, accept: Callable[[Zone], object]) -> None:
        super().__init__(state)
        self.title, self._accept, self._opened_on = f"Place {name}", accept, state.layout

    def is_stale(self) -> bool:
        return self.layout is not self._opened_on

    @property
    def takes_many(self) -> bool:
        return False

    def rows(self) -> Iterator[Row]:
        yield from (Row("Put it here", self.use_selection), Row("Cancel", self.state.close))

    def about(self) -> str:
        return "Move the cursor and press {confirm}, or click a Zone."

    def use(self, zones: Sequence[Zone]) -> None:
        self.state.close()
        self._accept(zones[-1])


class ZonesPicker(MapPage):
    """Marks the Zones of one key."""

    title = "Mark the Zones"

    def __init__(self, state: EditorState, place: Place) -> None:
        super().__init__(state)
        self._place = place
        state.cursor = next(iter(state.layout.zones(place)), state.cursor)

    def is_stale(self) -> bool:
        return not has_form(self.layout, self._place[:-1])

    def subject(self) -> Place:
        return self._place

    def rows(self) -> Iterator[Row]:
        count = text(plural(len(self.layout.zones(self._place)), "Zone"), "faint")
        yield Row("Done", self.state.close, count)
        yield Row("Clear them all", partial(self.state.apply, [Edit(self._place)]))

    def about(self) -> str:
        return "{confirm} or a drag marks Zones, and unmarks marked ones. {back} when you are done."

    def use(self, zones: Sequence[Zone]) -> None:
        self.state.apply(toggled(self.layout, self._place, zones))

    def commands(self) -> Commands:
        return {"back": Command(self.state.close, "done")} | super().commands()


class NamesPicker(EditorPage):
    """Ticks any number of a setting's choices. A name that is none of them can be unticked."""

    def __init__(self, state: EditorState, table: Place, setting: Setting) -> None:
        super().__init__(state)
        self.title, self._place, self._setting = setting.label, (*table, setting.key), setting
        self.menu.footer = "" if setting.choices else "There is nothing to choose yet."

    def is_stale(self) -> bool:
        return not has_form(self.layout, self._place[:-1])

    def subject(self) -> Place:
        return self._place[:-1]

    def rows(self) -> Iterator[Row]:
        written = {fold(name): name for name in self.layout.names(self._place)}
        known = {fold(name): name for name in self._setting.choices}
        for key, name in (known | {k: n for k, n in written.items() if k not in known}).items():
            others = [each for k, each in written.items() if k != key]
            edit = Edit(self._place, names_value(others if key in written else [*others, name]))
            label = f"{'■' if key in written else '□'} {words(name)}"
            note = "" if key in known else text("unknown", "alarm")
            yield Row(label, partial(self.state.apply, [edit]), note, about=self._setting.about)
        yield Row("Done", self.state.close, about=self._setting.about)


class ChoicePicker(EditorPage):
    """Asks for one of some labels, each with its explanation and its act. It closes first."""

    def __init__(
        self,
        state: EditorState,
        title: str,
        choices: Mapping[str, tuple[str, Callable[[], object]]],
    ) -> None:
        super().__init__(state)
        self.title, self._choices, self._opened_on = title, choices, state.layout

    def is_stale(self) -> bool:
        return self.layout is not self._opened_on

    def rows(self) -> Iterator[Row]:
        for label, (about, act) in self._choices.items():
            yield Row(label, partial(self._choose, act), about=about)

    def _choose(self, act: Callable[[], object]) -> None:
        self.state.close()
        act()
