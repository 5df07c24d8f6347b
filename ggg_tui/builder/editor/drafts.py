"""Unsaved work on an operation, as a `DraftFile` holds it."""

import os
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from ggg_tui.builder.draft_file import DraftFormat, drafts_folder, left_behind, read_fields
from ggg_tui.builder.editor.layout import check_size
from ggg_tui.builder.operation_document import OperationDocument
from ggg_tui.data.content import Content
from ggg_tui.data.library import own_folder
from ggg_tui.data.pack import OPERATIONS
from ggg_tui.data.reading import MAX_FILE_BYTES, FileError

FORMAT = DraftFormat("ggg-operation-draft", 1)


@frozen
class Fields:
    source: str  # The file that was opened, or "" for a new operation.
    path: str  # The file to save in, or "" if it has none yet.
    saved: str  # The text as it was last read or saved.
    text: str


class OperationDraft(NamedTuple):
    """A draft as it was read from disk."""

    file: Path
    written: datetime
    fields: Fields
    document: OperationDocument


def folder() -> Path:
    return drafts_folder() / "operations"


def unnamed_path() -> Path:
    """The path from which an operation finds its units, until it has a file."""
    return own_folder(OPERATIONS) / "unsaved.toml"


def read_draft(content: Content, file: Path) -> OperationDraft:
    written, fields = read_fields(file, FORMAT, Fields)
    try:
        size = len((fields.text + fields.saved).encode()) + len(os.fsencode(fields.path))
    except UnicodeError as error:
        raise FileError(file, "damaged") from error
    if size > 3 * MAX_FILE_BYTES or "\0" in fields.path:
        raise FileError(file, "damaged")
    try:
        path = Path(fields.path or unnamed_path())
        document = check_size(OperationDocument(content, fields.text, path))
    except FileError as error:
        raise FileError(file, *error.problems) from error
    return OperationDraft(file, written, fields, document)


def unfinished_drafts(content: Content) -> tuple[list[OperationDraft], list[FileError]]:
    """The drafts that no editor has open, latest first, and those that cannot be read."""
    return left_behind(folder(), partial(read_draft, content))
