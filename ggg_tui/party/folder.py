"""Finds parties' files, and tells them from other files. It imports none of the game's play."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold
from ggg_tui.data.content import Content
from ggg_tui.data.library import index_of, is_path
from ggg_tui.data.name_index import NameIndex, find
from ggg_tui.data.named_file import check_suffix, wrong_suffix
from ggg_tui.data.pack import PARTIES
from ggg_tui.data.paths import home, typed_path

_OWN_KEYS = {"member", "members", "units", "episode", "method", "sheet", "battles"}
_OTHERS_KEYS = {"chassis", "map", "enemy", "grunts", "scene"}


def parties_folder() -> Path:
    return home() / PARTIES


def is_party(keys: Iterable[str], path: Path) -> bool:
    """Whether the file with these keys is meant as a party."""
    folded = set(map(fold, keys))
    is_marked = bool(folded & _OWN_KEYS) or path.absolute().parent.name == PARTIES
    return is_marked and not folded & _OTHERS_KEYS


def party_index(content: Content) -> NameIndex:
    """The parties in the data folder and its packs, with those that have mistakes."""
    return index_of(content, PARTIES)


def find_party(content: Content, name: str) -> Path:
    """The file that a party's name or path means."""
    if not name.strip():
        raise InputError("the name of the party is empty")
    path = typed_path(name.strip())
    if is_path(name):
        check_suffix(path)
        in_folder = parties_folder() / path
        return in_folder if os.path.lexists(in_folder) and not os.path.lexists(path) else path
    if os.path.isfile(path) and not party_index(content).meanings(name):  # noqa: PTH113
        raise wrong_suffix(path)
    return find(name, "party", party_index(content)).path


def reference_to(path: Path) -> str:
    """A party's path as a save holds it. It moves with the data folder, and names no user."""
    whole = Path(os.path.abspath(path))  # noqa: PTH100  (A link is not followed.)
    for start, folder in ("", home()), ("~/", Path(os.path.expanduser("~"))):  # noqa: PTH111
        with suppress(ValueError):
            return start + whole.relative_to(folder.absolute()).as_posix()
    return str(whole)


def path_of(reference: str) -> Path:
    return home() / os.path.expanduser(reference)  # noqa: PTH111  (It never raises.)
