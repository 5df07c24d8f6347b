"""Writing a player's files: each is written whole or not at all, and none is replaced unasked."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from ggg_tui.data.paths import typed_path

MAX_STEM = 60


class WriteError(InputError):
    """A file that was not written. What was there before is unchanged."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(printable(f"{path}: {cause}"))
        self.path = path
        self.cause = cause


class NameTakenError(WriteError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "there is already a file of that name")


def create(path: Path, content: str | bytes) -> None:
    """Write a new file. Raises `NameTakenError` if the name is in use, so that a caller can ask."""
    with _temporary_copy(path, content) as temporary:
        _move_to_new_name(temporary, path)


def create_numbered(path: Path, content: str | bytes) -> Path:
    """Write a new file under the first free name of `name`, `name-2`, `name-3` and so on."""
    with _temporary_copy(path, content) as temporary:
        for number in count(1):
            free = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
            with suppress(NameTakenError):
                _move_to_new_name(temporary, free)
                break
    return free


def replace(path: Path, content: str | bytes, *, even_read_only: bool = False) -> None:
    """Write a file that is the game's own, or that the player has agreed to replace."""
    real = Path(os.path.realpath(path))  # A link stays a link.
    if is_read_only(real) and not even_read_only:
        raise WriteError(path, "it is read-only")
    with _temporary_copy(real, content) as temporary:
        if real.exists():
            mode = real.stat().st_mode
            if not stat.S_ISREG(mode):
                raise WriteError(path, "not an ordinary file")
            if sys.platform == "win32":  # Windows will not replace a read-only file.
                real.chmod(mode | stat.S_IWUSR)
            temporary.chmod(mode)
        temporary.replace(real)


def rename(old: Path, new: Path) -> None:
    """Give a file a name in its folder that no other file has."""
    with as_write_error(new):
        # On a disk that ignores case, the new name may already mean the old file.
        if new.exists() and new.samefile(old) and new not in new.parent.iterdir():
            old.rename(new)
        elif new.name != old.name:
            _move_to_new_name(old, new)


def is_read_only(path: Path) -> bool:
    """Whether a file is marked as not to be changed. The mark counts for an administrator too."""
    try:
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    except OSError:
        return False


@contextmanager
def as_write_error(path: Path) -> Iterator[None]:
    """Turn a refusal by the system into a `WriteError` that names this file."""
    try:
        yield
    except OSError as error:
        raise WriteError(path, error.strerror or "cannot be written") from error


@contextmanager
def _temporary_copy(path: Path, content: str | bytes) -> Iterator[Path]:
    """A hidden file beside `path`, with the whole content on disk. It is removed afterwards."""
    temporary = path.parent / f".ggg-{os.urandom(6).hex()}"
    try:
        with as_write_error(path):
            with suppress(FileExistsError):  # A file is in the way, which `open` says better.
                path.parent.mkdir(parents=True, exist_ok=True)
            with temporary.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()


def _move_to_new_name(source: Path, path: Path) -> None:
    """Move a file, unless the name is taken. A plain rename would replace what has it."""
    try:
        path.touch(exist_ok=False)  # Only one copy of the game can claim the name.
    except FileExistsError as error:
        raise NameTakenError(path) from error
    try:
        source.replace(path)
    except OSError:
        path.unlink()
        raise


def chosen_path(typed: str, usual: Path) -> Path:
    """The file that a typed name or folder means, when `usual` was offered as the default."""
    path = usual.parent / typed_path(typed)
    try:
        if path.is_dir() or typed.endswith(("/", os.sep)):
            path = path / usual.name
        if path.suffix.lower() != usual.suffix.lower():
            path = path.with_name(path.name + usual.suffix)
        with suppress(FileNotFoundError):
            path.stat()
    except OSError as error:
        raise InputError(f"Not possible: {error.strerror}") from error
    check_name(path)
    return path


def is_reserved(name: str) -> bool:
    """Whether Windows keeps this file name for a device, as it does CON and nul.txt."""
    from pathvalidate import ErrorReason, ValidationError, validate_filename

    try:
        validate_filename(name, platform="windows")
    except ValidationError as error:
        return error.reason is ErrorReason.RESERVED_NAME
    return False


def check_name(path: Path) -> None:
    """Refuse a new file whose name would keep it from being opened on Windows."""
    if is_reserved(path.name) and not os.path.lexists(path):
        raise InputError(printable(f"{path.name} is a device's name on Windows. Give another."))


def stem_for(name: str) -> str:
    """A file name that any system takes, and that this one can spell."""
    encoding = sys.getfilesystemencoding()
    spelt = name.lower().encode(encoding, "ignore").decode(encoding)
    stem = "-".join(re.findall(r"[^\W_]+", spelt))[:MAX_STEM] or "unnamed"
    return f"{stem}_" if "-" not in stem and is_reserved(stem) else stem  # The check is slow.
