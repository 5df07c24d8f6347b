"""Writes a pack's files as a zip, and reads them from a stranger's zip or folder."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple
from unicodedata import normalize

from pathvalidate import is_valid_filename

from ggg_tui.common.names import clipped
from ggg_tui.data.named_file import SUFFIX
from ggg_tui.data.pack import KINDS, MANIFEST, MAX_BYTES, MAX_FILES
from ggg_tui.data.reading import FileError, open_ordinary_file

Files = dict[str, bytes]  # By a path within the pack, such as `units/tug.toml`.
MAX_ZIP_BYTES = 2 * MAX_BYTES
MAX_ENTRIES = 4 * MAX_FILES  # With folders, and what macOS adds.
_NOTES = {"readme", "license", "licence", "credits"}  # Kept beside the manifest, to keep credit.
_ZIP_ERRORS = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError


class Contents(NamedTuple):
    """What a zip or a folder holds."""

    files: Files
    skipped: list[str]  # The files that have no place in a pack.


class _Entry(NamedTuple):
    """One file of a zip or a folder."""

    path: PurePosixPath
    is_link: bool
    read: Callable[[int], bytes]  # Returns at most so many bytes.


def zipped(files: Files) -> bytes:
    """A zip of these files. It holds no times, so the same files give the same zip."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def read_contents(source: Path) -> Contents:
    """The pack's files in a zip or a folder. Raises `FileError` for one that is unsafe or large."""
    if os.path.isdir(source):  # noqa: PTH112  (It never raises.)
        return _contents(source, _folder_entries(source))
    with open_ordinary_file(source) as file:
        raw = file.read(MAX_ZIP_BYTES + 1)
    if len(raw) > MAX_ZIP_BYTES:
        raise FileError(source, f"is larger than the limit of {MAX_ZIP_BYTES // 1024:,} KB")
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            return _contents(source, _zip_entries(source, archive))
    except _ZIP_ERRORS as error:
        raise FileError(source, "not a zip file, or a damaged one") from error


def _zip_entries(source: Path, archive: zipfile.ZipFile) -> Iterator[_Entry]:
    def read(entry: zipfile.ZipInfo, most: int) -> bytes:
        if entry.flag_bits & 1:
            raise FileError(source, "has a password; zip it again without one")
        # Only these two can be unpacked a bounded amount at a time.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FileError(source, "has an unusual compression; zip it again with Deflate")
        with archive.open(entry) as file:
            return file.read(most)

    for entry in archive.infolist():
        path = PureWindowsPath(entry.filename)  # Windows writes backslashes.
        if path.anchor or ".." in path.parts:
            raise FileError(source, f"{clipped(entry.filename)} would be outside the pack's folder")
        if path.parts and not entry.filename.endswith(("/", "\\")):
            is_link = stat.S_ISLNK(entry.external_attr >> 16)
            yield _Entry(PurePosixPath(*path.parts), is_link, partial(read, entry))


def _folder_entries(folder: Path) -> Iterator[_Entry]:
    def read(path: Path, most: int) -> bytes:
        with open_ordinary_file(path) as file:
            return file.read(most)

    for pattern in "[!.]*", "[!.]*/[!.]*", "[!.]*/[!.]*/[!.]*":
        for path in folder.glob(pattern):
            if path.is_symlink() or not path.is_dir():
                relative = PurePosixPath(path.relative_to(folder).as_posix())
                yield _Entry(relative, path.is_symlink(), partial(read, path))


def _contents(source: Path, entries: Iterable[_Entry]) -> Contents:
    listed = list(islice(entries, MAX_ENTRIES + 1))
    if len(listed) > MAX_ENTRIES:
        raise FileError(source, f"has more than the limit of {MAX_FILES} files")
    shown = sorted((each for each in listed if not _is_hidden(each.path)), key=lambda e: e.path)
    top, found, room = _top_folder(source, shown), Contents({}, []), MAX_BYTES
    names: set[str] = set()
    for path, is_link, read in shown:
        if is_link:
            raise FileError(source, f"{clipped(str(path))} is a link; put the file in its place")
        name = _name_in_pack(path.relative_to(top)) if path.is_relative_to(top) else None
        if name is None:
            found.skipped.append(str(path))
            continue
        if not is_valid_filename(path.name, platform="universal"):
            raise FileError(source, f"{clipped(str(path))} is not a name that every system takes")
        if (folded := normalize("NFC", name).casefold()) in names:
            raise FileError(source, f"has two files called {clipped(name)}")
        names.add(folded)
        if len(names - {MANIFEST}) > MAX_FILES:
            raise FileError(source, f"has more than the limit of {MAX_FILES} files")
        found.files[name] = read(room + 1)
        if (room := room - len(found.files[name])) < 0:
            raise FileError(source, f"holds more than the limit of {MAX_BYTES // 1024:,} KB")
    return found


def _is_hidden(path: PurePosixPath) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def _top_folder(source: Path, entries: list[_Entry]) -> PurePosixPath:
    """The folder that has the manifest. People often zip a folder, and not its contents."""
    folders = {each.path.parent for each in entries if each.path.name.lower() == MANIFEST}
    if PurePosixPath() in folders:
        return PurePosixPath()
    if len(folders) > 1:
        raise FileError(source, "holds several packs; add them one at a time")
    if not folders:
        raise FileError(source, f"not a pack, since it has no {MANIFEST}")
    return folders.pop()


def _name_in_pack(path: PurePosixPath) -> str | None:
    """Where a file goes in the pack's folder, or None if the game would never read it."""
    folder, suffix = str(path.parent).lower(), path.suffix.lower()
    if folder in KINDS and suffix == SUFFIX:
        return f"{folder}/{path.name}"
    if folder == "." and path.name.lower() == MANIFEST:
        return MANIFEST
    is_note = folder == "." and path.stem.lower() in _NOTES and suffix in ("", ".md", ".txt")
    return path.name if is_note else None
