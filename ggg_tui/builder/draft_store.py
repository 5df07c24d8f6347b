"""Unsaved hangar work, as a `DraftFile` holds it."""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from attrs import frozen

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.draft_file import (
    DraftFile,
    DraftFormat,
    drafts_folder,
    left_behind,
    read_fields,
)
from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.data.content import Content
from ggg_tui.data.reading import BOM, FileError, parse_toml
from ggg_tui.data.unit_file import read_build

FORMAT = DraftFormat("ggg-draft", 1)


@frozen
class _Fields:
    source: str
    path: str
    text: str
    saved: dict[str, Any]
    unit: dict[str, Any]


class StoredDraft(NamedTuple):
    """A draft as it was read from disk."""

    file: Path
    written: datetime
    source: str  # What was opened: see `Workbench.source`.
    document: UnitDocument  # As it was last read or saved.
    draft: Draft


def write_draft(file: DraftFile, source: str, document: UnitDocument, draft: Draft) -> None:
    path = str(document.path.absolute()) if document.path else ""
    file.write(FORMAT, _Fields(source, path, document.text, document.draft.values, draft.values))


def read_draft(content: Content, file: Path) -> StoredDraft:
    written, fields = read_fields(file, FORMAT, _Fields)
    parse_toml(fields.text.removeprefix(BOM), file)
    for unit in fields.saved, fields.unit:
        read_build(content, unit, file)
    path = Path(fields.path) if fields.path else None
    document = UnitDocument(Draft.normalized(content, fields.saved), fields.text, path)
    draft = Draft.normalized(content, fields.unit)
    return StoredDraft(file, written, fields.source, document, draft)


def unfinished_drafts(content: Content) -> tuple[list[StoredDraft], list[FileError]]:
    """The drafts that no workbench has open, latest first, and those that cannot be read."""
    return left_behind(drafts_folder(), partial(read_draft, content))
