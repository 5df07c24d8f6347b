"""Renaming, importing, exporting and deleting saves. None of them loses another file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from ggg_tui.records import save_format
from ggg_tui.records.folder import SUFFIX, saves_folder
from ggg_tui.records.save_file import create, write_new
from ggg_tui.sheets.reading import FileError

_CAST_START = b'{"version": 2,'


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        raise FileError(path, "there is already a file of that name") from error
    except OSError as error:
        raise FileError(path, error.strerror or "cannot be written") from error


def rename(path: Path, name: str) -> Path:
    """What a file's name cannot hold is escaped, so the save is listed as it was typed."""
    stem = re.sub(r'^\.|[<>:"/\\|?*%]', lambda sign: quote(sign[0], "").replace(".", "%2E"), name)
    renamed = path.parent / f"{stem}{SUFFIX}"
    if renamed != path:
        with _blaming(renamed):
            before = path.stat()
            create(renamed, path.read_bytes())
            os.utime(renamed, (before.st_atime, before.st_mtime))
            path.unlink()
    return renamed


def import_save(source: Path) -> Path:
    save_format.load(source)
    with _blaming(saves_folder()):
        return write_new(saves_folder(), source.stem, source.read_bytes())


def export(path: Path, destination: Path) -> Path:
    with _blaming(destination):
        destination = destination / path.name if destination.is_dir() else destination
        create(destination, path.read_bytes())
    return destination


def write_cast(destination: Path, cast: str) -> None:
    """It replaces an earlier recording, and nothing else."""
    with _blaming(destination):
        if destination.is_file():
            with destination.open("rb") as file:
                start = file.read(len(_CAST_START))
            if start not in (b"", _CAST_START):
                raise FileExistsError
        destination.write_bytes(cast.encode())


def delete(path: Path) -> None:
    with _blaming(path):
        path.unlink(missing_ok=True)
