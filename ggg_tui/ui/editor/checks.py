"""An operation's mistakes and warnings, and the page that leads to each."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from attrs import evolve

from ggg_tui.builder.editor import forms
from ggg_tui.builder.editor.layout import ENEMY, Layout, as_list
from ggg_tui.builder.operation_document import OperationDocument
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from ggg_tui.data.operation import Operation
from ggg_tui.data.reading import FileError
from ggg_tui.data.toml_tables import Place
from ggg_tui.play.fairness import warnings_for
from ggg_tui.play.roster import Roster, readied
from ggg_tui.rules.setup import Setup
from ggg_tui.ui.editor.form import Form
from ggg_tui.ui.editor.lists import Units
from ggg_tui.ui.editor.pages import EditorPage, EditorState, Row, escaped
from ggg_tui.ui.editor.tools import edit_as_text
from ggg_tui.ui.kit.text import text

_FRIENDLIER = {
    "enemy: is required": "There is no enemy yet. Among the Tools, press 7 to choose one.",
    "deploy: is required": "The squad has nowhere to start. Among the Tools, 6 marks its Zones.",
}
_OBJECTIVE = re.compile(r"\bobjective(?= \d+, )")
_NO_EFFECT = re.compile(r"when: sets nothing off.*")


class Checked(NamedTuple):
    """What a check found in one version of the file. With mistakes, there is no setup."""

    document: OperationDocument
    party: Roster | None
    mistakes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    operation: Operation | None = None
    setup: Setup | None = None


def check(document: OperationDocument, party: Roster | None = None) -> Checked:
    """Check the file, with a party in place of its suggested squad if one is given."""
    try:
        operation = document.operation()
        fielded = None if operation.versus else party
        if fielded:
            operation = evolve(operation, squad=tuple(fielded.sheets))
        setup = readied(document.content, operation.to_setup(), fielded.entrants if fielded else ())
    except InputError as error:
        found = error.problems if isinstance(error, FileError) else [str(error)]
        return Checked(document, party, tuple(map(printable, found)))
    warnings = tuple(map(printable, warnings_for(document.content, setup)))
    return Checked(document, party, (), warnings, operation, setup)


def worded(mistake: str) -> str:
    """A mistake as the editor says it."""
    plain = _NO_EFFECT.sub("nothing happens yet. Choose one of its + lines.", mistake)
    return _FRIENDLIER.get(mistake, _OBJECTIVE.sub("goal", plain))


def place_of(layout: Layout, mistake: str) -> tuple[Place, str]:
    """The table and the key that a mistake such as `enemy 2, zone: ...` is about."""
    *steps, key = mistake.partition(": ")[0].split(", ")
    table: Place = ()
    for step in steps:
        kind, _, number = step.rpartition(" ")
        if not (number.isdecimal() and forms.has_form(layout, (*table, kind, int(number) - 1))):
            return table, kind
        table = *table, kind, int(number) - 1
    return table, key.lower()


class Problems(EditorPage):
    title = "Mistakes and warnings"

    def __init__(self, state: EditorState, checked: Callable[[], Checked]) -> None:
        super().__init__(state)
        self._checked = checked

    def rows(self) -> Iterator[Row]:
        checked = self._checked()
        for mistake in checked.mistakes:
            table, key = place_of(self.layout, mistake)
            label, mend = (
                text(_OBJECTIVE.sub("goal", mistake).partition(": ")[0], "alarm"),
                partial(self._mend, table, key),
            )
            yield Row(label, mend, about=escaped(worded(mistake)), table=table)
        for warning in checked.warnings:
            yield Row(text(warning, "notice"), self.state.close, about=escaped(warning))
        self.menu.footer = "" if checked.mistakes or checked.warnings else "There are none."

    def _mend(self, table: Place, key: str) -> None:
        state, layout = self.state, self.layout
        keys = [each.key for each in forms.settings_for(layout, table)]
        if table or key in (*keys, *forms.other_keys(layout, table)):
            state.open(Form(state, table, key))
        elif key == ENEMY and len(layout.tables((key,))) == len(as_list(layout.get((key,)))):
            state.open(Units(state))
        else:
            edit_as_text(state)
