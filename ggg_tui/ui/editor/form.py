"""The page that sets one table: the operation, a unit, a goal, a hazard or a trigger."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rich.text import Text

from ggg_tui.builder.editor import forms, table_edits
from ggg_tui.builder.editor.forms import TASK_WORDS, Input, Setting
from ggg_tui.builder.editor.layout import ALLY, ENEMY, HAZARD, OBJECTIVE, as_list, kind_of, words
from ggg_tui.builder.operation_document import Edit, Values
from ggg_tui.common.errors import InputError
from ggg_tui.data.goals import zones_text
from ggg_tui.data.operation_file import TASKS
from ggg_tui.data.reading import MAX_PROSE
from ggg_tui.data.toml_tables import NEW, Place
from ggg_tui.data.trigger_file import MAX_LINES, MAX_WORDS
from ggg_tui.party.battles import roster
from ggg_tui.party.party_file import PartyFile
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.setup import Task
from ggg_tui.ui.editor import summaries
from ggg_tui.ui.editor.pages import EditorPage, EditorState, Row, dial_row, escaped, opens
from ggg_tui.ui.editor.pickers import ChoicePicker, NamesPicker, ZonePicker, ZonesPicker
from ggg_tui.ui.editor.text_editor import TextEditor
from ggg_tui.ui.editor.unit_choice import SQUAD, UnitChoice
from ggg_tui.ui.kit.menu import cycled
from ggg_tui.ui.kit.question import TextQuestion
from ggg_tui.ui.kit.text import Line, text
from ggg_tui.ui.menus.party_choice import PartyChoice

NEEDED = text("needed", "alarm")
_TYPE_IT = "Type it, and press Enter."


class Form(EditorPage):
    def __init__(self, state: EditorState, table: Place, focus: str = "") -> None:
        super().__init__(state)
        self.table, self.focus, self.title = table, focus, summaries.title(table)
        if kind_of(table) in (ENEMY, ALLY):
            state.point_at(state.layout.piece(table))

    def is_stale(self) -> bool:
        return not forms.has_form(self.layout, self.table)

    def subject(self) -> Place | None:
        return super().subject() or self.table

    def rows(self) -> Iterator[Row]:
        for setting in forms.settings_for(self.layout, self.table):
            if setting.input is Input.TABLES:
                yield from self._tables(setting)
            elif setting.input is Input.LINES:
                yield from self._lines(setting)
            else:
                yield self._row(setting)
        for key in forms.other_keys(self.layout, self.table):
            remove = partial(self.state.remove, (*self.table, key), words(key))
            about = "This key has no use here. {confirm} removes it."
            note = text("stray", "alarm")
            yield Row(words(key), remove, note, about=about, remove=remove, key=key)
        if self.table:
            about = "Takes it out of the operation. {undo} brings it back."
            yield Row(text("Remove it", "faint"), self._remove, about=about)

    def _remove(self) -> None:
        name = summaries.summary(self.layout, self.table)
        self.state.remove(self.table, name)
        self.state.close()

    def _set(self, setting: Setting, value: Any) -> None:
        self.state.apply(table_edits.with_value(self.layout, (*self.table, setting.key), value))
        self.focus = setting.key  # Lines above it may come and go.

    def _row(self, setting: Setting) -> Row:
        value = self.layout.get((*self.table, setting.key))
        shown, turn = self._shown(setting, value), self._turn(setting, value)
        ask = partial(self._ask, setting, value)
        row = Row(setting.label, ask, shown, about=setting.about)
        if turn:
            row = dial_row(setting.label, shown, turn, setting.about)
            row.act = ask if setting.input is Input.NUMBER else row.act
        if value is not None and setting.blank:
            row.remove = partial(self._set, setting, None)
        if setting.input is Input.ZONES:
            row.table = *self.table, setting.key
        row.key = setting.key
        return row

    def _shown(self, setting: Setting, value: Any) -> Line:
        place = *self.table, setting.key
        if value is None or value is False:
            return text(setting.blank, "faint") if setting.blank else NEEDED
        if setting.input is Input.ZONES and (zones := self.layout.zones(place)):
            return zones_text(zones)
        if value is True:
            return text("yes", "good")
        return setting.shown.format(", ".join(map(words, as_list(value))))

    def _turn(self, setting: Setting, value: Any) -> Callable[[int], None] | None:
        """What the left and right keys do to a value, if it is one of a series."""
        blank = [None] if setting.blank else []
        series: list[Any]
        if setting.input is Input.FLAG:
            series, value = [None, True], value or None
        elif setting.input is Input.NUMBER:
            series = [*blank, *range(setting.least, setting.most + 1)]
        elif setting.input is Input.CHOICE:
            series = [*blank, *(each for each in setting.choices if each != setting.blank)]
            value = self.layout.choice((*self.table, setting.key), filter(None, series))
        else:
            return None
        return lambda by: self._set(setting, cycled(value, series, by))

    def _ask(self, setting: Setting, value: Any) -> None:
        state, accept, place = self.state, partial(self._set, setting), (*self.table, setting.key)
        match setting.input:
            case Input.TEXT:
                shown = words(value)
                state.show(TextQuestion(setting.label, setting.about, accept, shown, setting.most))
            case Input.NUMBER:
                about = f"{setting.about} From {setting.least} to {setting.most}."
                read = partial(self._read_number, setting)
                state.show(TextQuestion(setting.label, about, read, words(value), 3))
            case Input.PROSE:
                self._ask_for_prose(setting, "" if value is None else str(value))
            case Input.UNIT:
                state.show(UnitChoice(state, kind_of(self.table), accept))
            case Input.ZONE:
                name = self.layout.piece(self.table).call_sign
                state.open(ZonePicker(state, name, lambda zone: accept(str(zone))))
            case Input.ZONES:
                state.open(ZonesPicker(state, place))
            case Input.NAMES:
                state.open(NamesPicker(state, self.table, setting))
            case Input.SQUAD:
                state.open(Squad(state))

    def _read_number(self, setting: Setting, typed: str) -> None:
        number = int(typed) if typed.isdecimal() else -1
        if not (setting.least <= number <= setting.most or (number == 0 and setting.blank)):
            raise InputError(f"Give a whole number from {setting.least} to {setting.most}.")
        self._set(setting, number or None)

    def _ask_for_prose(self, setting: Setting, old: str) -> None:
        session = self.state.session

        def edit(typed: str) -> Edit:
            if len(typed) > MAX_PROSE:
                raise InputError(f"That is longer than the limit of {MAX_PROSE:,} characters.")
            return Edit((*self.table, setting.key), typed.replace("\r\n", "\n").strip() or None)

        def keep(typed: str | None) -> None:
            session.keep_typing(None if typed is None else session.document.edited(edit(typed)))

        self.state.show(TextEditor(setting.label, old, lambda t: session.apply([edit(t)]), keep))

    def _tables(self, setting: Setting) -> Iterator[Row]:
        place = *self.table, setting.key
        yield from table_rows(self.state, self.layout.tables(place))
        yield add_row(setting.label, partial(add_to, self.state, place), setting.about)

    def _lines(self, setting: Setting) -> Iterator[Row]:
        place = *self.table, setting.key
        lines = as_list(self.layout.get(place))
        for number, line in enumerate(lines):
            whole = (*place, number) if lines[1:] else place
            own = (*place, number, "words") if isinstance(line, dict) else (*place, number)
            said = words(self.layout.get(own), MAX_WORDS)
            remove = partial(self.state.remove, whole, "the line")
            ask = partial(self._ask_for_a_line, own, said)
            yield Row(text(f'"{said}"', "speech"), ask, about=escaped(said), remove=remove)
        if len(lines) < MAX_LINES:
            ask = partial(self._ask_for_a_line, (*place, NEW) if lines else place, "")
            yield add_row(setting.label, ask, setting.about)

    def _ask_for_a_line(self, place: Place, said: str) -> None:
        def accept(typed: str) -> None:
            self.state.apply([Edit(place, typed)])

        self.state.show(TextQuestion("What is said", _TYPE_IT, accept, said, MAX_WORDS))


class Squad(EditorPage):
    title = "Suggested squad"

    def rows(self) -> Iterator[Row]:
        names = self.layout.names(("squad",))
        about = "{confirm} puts another in its place. Players may choose their own squad."
        for number, shown in enumerate(self.layout.squad):
            before, after = names[:number], names[number + 1 :]
            remove = partial(self.state.apply, [Edit(("squad",), [*before, *after] or None)])
            yield Row(shown, partial(self._choose, before, after), about=about, remove=remove)
        party = self.state.party
        about = f"The odds are for {escaped(party.name) if party else 'these'}."
        yield add_row("Another unit", partial(self._choose, names, []), about)
        about = "Measures, tunes and plays with a party as it stands. The file does not change."
        note = text(party.name if party else "none", "faint")
        yield Row("Party", self._choose_party, note, about=about)

    def depends_on(self) -> object:
        return self.state.party

    def _choose_party(self) -> None:
        self.state.screen.app.push_screen(PartyChoice(self._use_party))

    def _use_party(self, file: PartyFile | None) -> None:
        self.state.party = roster(file) if file else None

    def _choose(self, before: list[str], after: list[str]) -> None:
        def accept(name: str) -> None:
            self.state.apply([Edit(("squad",), [*before, name, *after])])

        self.state.show(UnitChoice(self.state, SQUAD, accept))


def add_row(label: str, act: Callable[[], object], about: str) -> Row:
    return Row(Text.assemble(("+ ", "good"), label), act, about=about)


def table_rows(state: EditorState, tables: list[Place]) -> Iterator[Row]:
    """A line for each table, which opens its form."""
    for table in tables:
        name, values = summaries.summary(state.layout, table), state.layout.get(table)
        remove = partial(state.remove, table, name)
        round = f"R{words(values['round'])}" if "round" in values and "when" not in values else ""
        note = text("bonus" if values.get("optional") else round, "faint")
        about = f"{summaries.title(table)}. {{confirm}} opens it."
        label = text(name, "strong")
        yield Row(label, opens(Form, state, table), note, about=about, remove=remove, table=table)


def add_to(state: EditorState, tables: Place, **more: Any) -> None:
    """Ask for what a new table cannot do without, and add it with these keys as well."""
    kind = tables[-1]
    if kind in (ENEMY, ALLY):

        def placed(table: Place) -> None:
            if more:
                state.open(Form(state, table, "round"))

        _add_unit(state, tables, more, placed)
    elif kind == OBJECTIVE:
        tasks = {
            task.capitalize(): (TASK_WORDS[task], partial(_add_objective, state, tables, task))
            for task in Task
        }
        state.open(ChoicePicker(state, "What must they do?", tasks))
    else:
        first = {"round": table_edits.USUAL_ROUND} if kind == HAZARD else {"terrain": "extreme"}
        add_and_open(state, tables, first | more, "zones")


def _add_unit(
    state: EditorState, tables: Place, more: Values, then: Callable[[Place], object]
) -> None:
    """Ask for a unit and its Zone, and add it."""

    def add(name: str, zone: Zone) -> None:
        then(state.add(tables, {"unit": name, "zone": str(zone)} | more))

    def place(name: str) -> None:
        state.open(ZonePicker(state, words(name), partial(add, name)))

    state.show(UnitChoice(state, str(tables[-1]), place))


def _add_objective(state: EditorState, tables: Place, task: Task) -> None:
    if task is Task.ESCORT and not state.layout.call_signs(ALLY):
        _add_unit(state, (*tables[:-1], ALLY), {}, lambda _: _add_objective(state, tables, task))
        return
    values = table_edits.new_objective(state.layout, task, by_trigger=tables != (OBJECTIVE,))
    add_and_open(state, tables, values, *(key for key in TASKS[task][0] if key not in values))


def add_and_open(state: EditorState, tables: Place, values: Values, *missing: str) -> None:
    """Add a table, open its form, and ask for the first key that it still needs."""
    form = Form(state, state.add(tables, values), *missing[:1])
    state.open(form)
    if missing:
        form.refresh()
        form.menu.choose()
