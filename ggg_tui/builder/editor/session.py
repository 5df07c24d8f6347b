"""An operation that is open in the editor: its history, its file and its draft."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from ggg_tui.builder.draft_file import DraftFile, DraftKeeper
from ggg_tui.builder.editor import drafts
from ggg_tui.builder.editor.drafts import OperationDraft, unnamed_path
from ggg_tui.builder.editor.layout import USUAL_HEIGHT, USUAL_WIDTH, Layout, check_size, words
from ggg_tui.builder.editor.map_edits import map_text
from ggg_tui.builder.operation_document import Edit, OperationDocument
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold
from ggg_tui.data import files, library
from ggg_tui.data.content import Content
from ggg_tui.data.named_file import SUFFIX, check_suffix
from ggg_tui.data.operation_file import FORMAT, is_operation
from ggg_tui.data.pack import OPERATIONS, is_shipped
from ggg_tui.data.paths import typed_path
from ggg_tui.data.reading import BOM, MAX_NAME, FileError, parse_toml, read_text
from ggg_tui.data.toml_editor import key_line
from ggg_tui.rules.grid import Field

NEW_NAME = "New Operation"
MAX_UNDO = 500


def blank_text(content: Content, name: str = NEW_NAME) -> str:
    """A new operation: a bare map, a squad and where it starts."""
    squad = [sheet.name for sheet in library.first_operation(content).squad]
    values = {"format": FORMAT, "name": name, "squad": squad, "deploy": "A3-B6"}
    keys = "".join(key_line((key,), value) for key, value in values.items())
    return f'{keys}map = """\n{map_text(Field(("." * USUAL_WIDTH,) * USUAL_HEIGHT))}"""\n'


class InvalidTomlError(FileError):
    """A file that must be mended as text, before the editor can show it."""

    def __init__(self, error: FileError, text: str) -> None:
        super().__init__(error.path, *error.problems)
        self.text = text


def _read(path: Path) -> str:
    return read_text(path, encoding="utf-8")  # With its byte order mark, if it has one.


def _as_written_at(path: Path, document: OperationDocument) -> OperationDocument:
    """The document with that path, from which it finds the same units."""
    if path.parent != document.path.parent:
        return document.moved_to(path)
    if path != document.path:
        return OperationDocument(document.content, document.text, path)
    return document  # The same object, so that its check and any search for it still stand.


class EditingSession(DraftKeeper):
    """The editor's model of one operation."""

    def __init__(
        self, content: Content, text: str = "", path: Path | None = None, saved: str | None = None
    ) -> None:
        """`saved` is what the file at `path` holds, if that is not `text`."""
        self.content = content
        self.path = path.absolute() if path else None  # None until it has a file of its own.
        self.source = os.path.realpath(path) if path else ""  # Its drafts are offered under this.
        self.has_conflict = False  # Its file has been changed, and could not simply be loaded.
        # A screen sets this, to write the draft once it has shown the change.
        self.on_draft_due: Callable[[], object] = self.store_draft
        super().__init__("The editor's draft", drafts.folder())
        self._past: deque[OperationDocument] = deque(maxlen=MAX_UNDO)
        self._undone: list[OperationDocument] = []
        self._typed: OperationDocument | None = None
        self._seen: object = None  # The size and time of the file, when it was last compared.
        first = OperationDocument(content, text or blank_text(content), self.path or unnamed_path())
        self._saved = first.text if saved is None else saved
        self._units = first
        self._show(check_size(first))

    @classmethod
    def open(cls, content: Content, name: str) -> EditingSession:
        """Open an operation. A shipped one opens as a copy, and a missing file as a new one."""
        if library.is_path(name) and not os.path.lexists(path := typed_path(name.strip())):
            check_suffix(path)
            files.check_name(path)
            title = words(path.stem.replace("-", " ").replace("_", " ").title()) or NEW_NAME
            return cls(content, blank_text(content, title), path)
        path = library.find_operation_file(content, name)
        text = _read(path)
        try:
            values = parse_toml(text.removeprefix(BOM), path)
        except FileError as error:
            raise InvalidTomlError(error, text) from error
        if not values:
            return cls(content, f"{text}\n{blank_text(content)}".lstrip("\n"), path, text)
        if values.keys() - {"format", "name"} and not is_operation(values):
            raise FileError(path, "not an operation; `ggg hangar` builds units")
        if not is_shipped(content, path):
            return cls(content, text, path)
        copy = OperationDocument(content, text, path).edited(Edit(("order",)))
        session = cls(content, copy.moved_to(unnamed_path()).text)
        session.source = os.path.realpath(path)
        return session

    @property
    def name(self) -> str:
        return words(self.document.values.get("name"))

    @property
    def unsaved(self) -> bool:
        return self.document.text != self._saved

    # Editing.

    def _show(self, document: OperationDocument) -> None:
        if document.path != self._units.path:
            self._units = document  # Each document would look its units up afresh.
        self.document = document
        self.layout = Layout(self.content, document.values, self._units.unit_file)

    def apply(self, edits: Iterable[Edit]) -> None:
        """Make some edits as one step. They may leave mistakes in the operation."""
        self._change(self.document.edited(*edits))

    def rewrite(self, text: str) -> None:
        """Replace the whole text. Raises `FileError` if it is not valid TOML."""
        self._change(self.document.with_text(text))

    def _change(self, changed: OperationDocument) -> None:
        if changed.text != self.document.text:
            check_size(changed)
            self._past.append(self.document)
            self._undone.clear()
            self._show(changed)
            self._update_draft()

    def undo(self) -> None:
        if not self._past:
            raise InputError("There is nothing to undo.")
        self._undone.append(self.document)
        self._show(self._past.pop())
        self._update_draft()

    def redo(self) -> None:
        if not self._undone:
            raise InputError("There is nothing to redo.")
        self._past.append(self.document)
        self._show(self._undone.pop())
        self._update_draft()

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    # Its file.

    @property
    def usual_path(self) -> Path:
        return self.path or library.own_folder(OPERATIONS) / f"{files.stem_for(self.name)}{SUFFIX}"

    def is_name_taken(self, name: str) -> bool:
        """Whether another listed operation has this name."""
        others = library.operation_index(self.content).meanings(name)
        own = os.path.realpath(self.path) if self.path else ""
        return any(fold(f.name) == fold(name) and os.path.realpath(f.path) != own for f in others)

    def free_name(self) -> str:
        names = (f"{self.name[: MAX_NAME - 5]} {number}" for number in count(2))
        return next(name for name in names if not self.is_name_taken(name))

    def would_overwrite(self, path: Path) -> bool:
        """Whether `path` holds anything but this operation as it was last read or saved."""
        try:
            return os.path.lexists(path) and (path != self.path or _read(path) != self._saved)
        except FileError:
            return True

    def save(self, path: Path, agreed: bool = False) -> None:
        """Write it. Only with `agreed` does it replace other work, and never a shipped file."""
        path = path.absolute()
        if is_shipped(self.content, path):
            raise files.WriteError(path, "that is among the game's own files; save it elsewhere")
        document = _as_written_at(path, self.document)
        if agreed or (os.path.lexists(path) and not self.would_overwrite(path)):
            files.replace(path, document.text, even_read_only=agreed)
        else:
            files.create(path, document.text)
        self.path, self.source, self._saved = path, os.path.realpath(path), document.text
        self.has_conflict = False
        self._show(document)
        self.store_draft()

    def notice_changes(self) -> bool:
        """Look at the file, and return whether another program has changed it since the last look.

        With no unsaved work, the new text is loaded. Otherwise `has_conflict` is set.
        """
        if not self.path:
            return False
        try:
            status = self.path.stat()
        except OSError:
            return False
        seen, self._seen = self._seen, (status.st_mtime_ns, status.st_size, status.st_ino)
        if seen == self._seen:
            return False
        self.has_conflict = self.would_overwrite(self.path)
        if not self.has_conflict:
            return False
        if not self.unsaved:
            with suppress(FileError):
                self.reload()
        return True

    def reload(self) -> None:
        """Load the file as it now is. Undo brings back what the editor had."""
        assert self.path
        loaded = check_size(OperationDocument(self.content, _read(self.path), self.path))
        self._saved, self.has_conflict = loaded.text, False
        self._change(loaded)
        self.store_draft()

    # Unsaved work.

    def _update_draft(self) -> None:
        self.draft_saver.postpone()
        self.on_draft_due()

    def close(self) -> None:
        self.draft_saver.catch_up()
        super().close()

    def keep_typing(self, typed: OperationDocument | None) -> None:
        """Put in the draft a change that is still being typed, or with None take it out."""
        self._typed = typed and check_size(typed)
        self.store_draft()

    def _write_draft(self) -> None:
        document = self._typed or self.document
        if self.path:  # An undo may have led back to before it was saved in another folder.
            with suppress(FileError):
                document = _as_written_at(self.path, document)
        text = document.text
        if text != self._saved:
            fields = drafts.Fields(self.source, str(self.path or ""), self._saved, text)
            self._draft_file.write(drafts.FORMAT, fields)
        else:
            self._draft_file.discard()

    def drafts_to_offer(self) -> list[OperationDraft]:
        """The unfinished drafts of this operation. For a new one, all of them."""
        found, _ = drafts.unfinished_drafts(self.content)
        return [each for each in found if self.source in ("", each.fields.source)]

    def recover(self, path: Path) -> None:
        """Continue a stored draft. Undo leads back to the operation as it was saved."""
        file = DraftFile(path)
        stored = file.take_over(partial(drafts.read_draft, self.content))
        self.discard_draft()
        fields, self._draft_file, self._seen = stored.fields, file, None
        self.source, self._saved = fields.source, fields.saved
        self.path = Path(fields.path) if fields.path else None
        self._past.clear()
        self._undone.clear()
        with suppress(FileError):
            self._past.append(check_size(stored.document.with_text(fields.saved)))
        self._show(stored.document)
