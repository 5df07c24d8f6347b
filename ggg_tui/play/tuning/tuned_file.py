"""A tuned operation as a new file."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from textwrap import wrap

from ggg_tui.builder.operation_document import Edit, OperationDocument
from ggg_tui.common.names import fold
from ggg_tui.data import library
from ggg_tui.data.named_file import NamedFile, files_in
from ggg_tui.data.reading import MAX_NAME, FileError
from ggg_tui.play.tuning import Offer, Request
from ggg_tui.play.tuning.report import chance_text, conditions

COMMENT_WIDTH = 88


def tuned_copy(
    request: Request, offer: Offer | None, path: Path, squad: Sequence[NamedFile] = ()
) -> OperationDocument:
    """The document to write at `path`, with the offer's changes and a name of its own.

    It has the squad and the optional rules that were measured, so that it plays as it was tuned.
    """
    operation = request.operation()
    moved = request.document.edited(*(offer.edits if offer else ())).moved_to(path)
    edits = [Edit(("name",), _free_name(moved, operation.name))]
    if squad:
        suggested = Edit(("squad",), list(map(moved.name_for, squad)))
        with suppress(FileError):  # A trigger names one of the squad that the file suggests.
            moved.operation(suggested)
            edits.append(suggested)
    if request.variants:
        edits.append(Edit(("variants",), list(operation.variants)))
    copy = moved.edited(*edits)
    copy.operation()  # It raises, if the copy has a mistake where it is to be written.
    if offer is None:
        return copy
    note = f"Tuned for {conditions(request)}. The squad wins {chance_text(offer.chance)}."
    return copy.with_comment([*wrap(note, COMMENT_WIDTH), *wrap(offer.text, COMMENT_WIDTH)])


def _free_name(document: OperationDocument, name: str) -> str:
    """A name that no listed operation has, nor any file beside this one."""
    content, path = document.content, document.path
    others = *library.operation_index(content).files, *files_in(content, path.parent)
    taken = {fold(file.name) for file in others if file.path.absolute() != path.absolute()}
    stem = name.partition(" (tuned")[0]
    marks = (" (tuned)" if number == 1 else f" (tuned {number})" for number in count(1))
    names = (stem[: MAX_NAME - len(mark)].rstrip() + mark for mark in marks)
    return next(each for each in names if fold(each) not in {*taken, fold(name)})
