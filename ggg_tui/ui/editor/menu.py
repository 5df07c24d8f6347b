"""The ways into the editor: by a name or a path, and by a menu of drafts and operations."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ggg_tui.builder.editor.drafts import unfinished_drafts
from ggg_tui.builder.editor.session import EditingSession, InvalidTomlError
from ggg_tui.common.names import printable
from ggg_tui.data.content import Content
from ggg_tui.data.library import operation_listing
from ggg_tui.data.pack import is_shipped
from ggg_tui.ui.editor.drafts import draft_item
from ggg_tui.ui.editor.screen import Editor
from ggg_tui.ui.editor.text_editor import TextEditor
from ggg_tui.ui.hangar.drafts import DraftMenu
from ggg_tui.ui.hangar.menu import broken_item
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.kit.text import text
from ggg_tui.ui.menus.operations import operation_detail

ABOUT = (
    "Paint a map, place the enemy, set the goals and hide a surprise. The squad's odds are "
    "measured as you go, and one key plays it."
)


def editor_for(content: Content, name: str) -> Callable[[], GameScreen]:
    """What makes the screen for an operation. A file that is not TOML is first mended as text."""
    try:
        return partial(Editor, EditingSession.open(content, name))
    except InvalidTomlError as error:
        return partial(_mender, content, error)


def _mender(content: Content, error: InvalidTomlError) -> TextEditor:
    path = Path(error.path)

    def accept(mended: str) -> None:
        session = EditingSession(content, mended, path, error.text)
        session.draft_saver.flush()
        screen.app.call_later(screen.app.push_screen, Editor(session, offers_drafts=False))

    screen = TextEditor(printable(f"Mend {path.name}"), error.text, accept, is_file=True)
    screen.show_mistake(error)
    return screen


class EditorMenu(DraftMenu):
    heading = "Operation editor"
    menu_title = "Work on"

    def build_items(self) -> Iterator[Item]:
        content = self.content
        listing, (drafts, unreadable) = operation_listing(content), unfinished_drafts(content)
        self.draft_files = [*(each.file for each in drafts), *(Path(e.path) for e in unreadable)]
        yield from (draft_item(each, partial(self._start, each.file)) for each in drafts)
        for error in unreadable:
            yield Item("A draft", str, refusal="cannot be read", detail=Explained(str(error)))
        yield Item(text("A new operation", "strong"), self._start, detail=Explained(ABOUT))
        for error in listing.broken:
            yield broken_item(error, partial(self._open, Path(error.path)))
        shipped = {name for name, path in listing.paths.items() if is_shipped(content, path)}
        for name in sorted(listing.found, key=lambda name: name in shipped):
            note = text("copy" if name in shipped else "", "faint")
            detail = partial(operation_detail, listing.found[name], ())
            yield Item(name, partial(self._open, listing.paths[name]), note, detail=detail)

    def _open(self, path: Path) -> None:
        self.app.push_screen(editor_for(self.content, str(path))())

    def _start(self, draft: Path | None = None) -> None:
        session = EditingSession(self.content)
        if draft:
            session.recover(draft)
        self.app.push_screen(Editor(session, offers_drafts=False))
