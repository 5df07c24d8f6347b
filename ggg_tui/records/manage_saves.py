"""Renaming, importing, exporting and deleting saves, never overwriting another file."""

import re
from pathlib import Path
from urllib.parse import unquote

from ggg_tui.data import files
from ggg_tui.data.reading import open_ordinary_file
from ggg_tui.records import save_format
from ggg_tui.records.folder import SUFFIX, saves_folder


def _file_name(name: str) -> str:
    """The file name for a save. Forbidden characters are %-escaped, so none is lost."""

    def escaped(sign: re.Match[str]) -> str:
        return f"%{ord(sign[0]):02X}"

    safe = re.sub(r'^\.|[<>:"/\\|?*%\x00-\x1f]', escaped, name) + SUFFIX
    return re.sub("^.", escaped, safe) if files.is_reserved(safe) else safe


def _content(path: Path) -> bytes:
    with open_ordinary_file(path) as file:
        return file.read()


def rename(path: Path, name: str) -> Path:
    renamed = path.parent / _file_name(name)
    files.rename(path, renamed)
    return renamed


def import_save(source: Path) -> Path:
    save_format.load(source)
    name = _file_name(unquote(source.stem))
    return files.create_numbered(saves_folder() / name, _content(source))


def export(path: Path, destination: Path) -> Path:
    with files.as_write_error(destination):
        destination = destination / path.name if destination.is_dir() else destination
    files.check_name(destination)
    files.create(destination, _content(path))
    return destination


def delete(path: Path) -> None:
    with files.as_write_error(path):
        path.unlink(missing_ok=True)
