"""Opens files in the operation editor, which must take even those that have mistakes."""

from contextlib import suppress

from ggg_tui.builder.editor import forms, map_edits
from ggg_tui.builder.editor.session import EditingSession
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from ggg_tui.data.reading import read_text
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.ui.editor import summaries
from ggg_tui.ui.editor.checks import Problems, check
from ggg_tui.ui.editor.form import Form, Squad
from ggg_tui.ui.editor.lists import Goals, Hazards, Surprises, Units
from ggg_tui.ui.editor.map_view import MapView
from ggg_tui.ui.editor.pages import EditorState
from ggg_tui.ui.editor.tools import Tools
from tests.content import CONTENT

MOST_TABLES = 3  # Of each kind.


def load(path):
    read_text(path)  # The editor would take a missing file for a new one.
    return EditingSession.open(CONTENT, str(path))


def load_draft(path):
    session = EditingSession(CONTENT)
    session.recover(path)
    return session


def use(path, session):
    """Draw every page, turn every dial, and undo it all."""
    state, first, layout = EditorState(None, session), session.document, session.layout
    state.open(Tools(state))
    lines = list(MapView(state).lines(99, 33, None))
    tables = [(), *(t for kind in summaries.NOUNS for t in layout.everywhere(kind)[:MOST_TABLES])]
    pages = [page(state) for page in (Tools, Goals, Hazards, Surprises, Units, Squad)]
    pages += [Form(state, table) for table in tables if forms.has_form(layout, table)]
    for page in *pages, Problems(state, lambda: check(first)):
        page.refresh()
        lines += page.menu.lines(28, 40)
        for row in page.menu.items:
            if row.turn:
                _try_and_undo(session, lambda row=row: row.turn(1))
    assert [line for line in lines if printable(line.plain) != line.plain] == []
    _try_and_undo(session, lambda: session.apply(map_edits.resized(layout, 2, 2)))
    painted = map_edits.painted(layout, [Zone(0, 0)], Terrain.BASE)
    _try_and_undo(session, lambda: session.apply(painted))
    assert session.document is first
    session.discard_draft()


def _try_and_undo(session, edit):
    before = session.document
    with suppress(InputError):
        edit()
    if session.document is not before:
        assert session.layout.pieces is not None
        session.undo()
