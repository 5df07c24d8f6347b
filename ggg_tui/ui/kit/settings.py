"""What a player has chosen for every game, and the file that keeps it."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold
from ggg_tui.data import files
from ggg_tui.data.paths import home
from ggg_tui.data.reading import BOM, FileError, Table, parse_toml, read_text
from ggg_tui.data.unsaved import Saver
from ggg_tui.play.reflex_settings import KEEP_DIE, KINDS, POWERS, choices
from ggg_tui.ui.kit.keymap import KEYS, Keymap, why_unusable
from ggg_tui.ui.kit.palette import THEMES
from ggg_tui.ui.kit.text import brief

NAME, FORMAT = "settings.toml", 1
TEMPOS = {"normal": 1, "fast": 0.4, "off": 0, "slow": 2}  # The length of animations.


class Settings(NamedTuple):
    """A player's settings, with their defaults."""

    theme: str = THEMES[0]
    colour_blind: bool = False
    ascii: bool = False
    animation: str = "normal"
    reactions: Mapping[str, str] = MappingProxyType({})  # A `Reflex` by kind or by name.
    keys: Mapping[str, str] = MappingProxyType({})  # By command.
    unlock_all: bool = False  # Every rank and squad of a Season is open.
    # A human GM's last choices.
    handovers_off: bool = False
    real_dice: Mapping[str, bool] = MappingProxyType({})  # By a seat's name.


def _file_text(path: Path, encoding: str = "utf-8-sig") -> str:
    return read_text(path, encoding=encoding) if os.path.lexists(path) else ""


def read(values: dict[str, Any], problems: list[str]) -> Settings:
    """The settings in a parsed file. One with a mistake joins `problems` and keeps its default."""
    table, defaults = Table(values, ("format", *Settings._fields), problems), Settings()
    if table.number("format", 1, 10**6, FORMAT) > FORMAT:
        problems[:] = ["written by a newer version of the game"]
        return defaults
    return Settings(
        table.one_of("theme", THEMES, "theme", defaults.theme),
        table.flag("colour_blind"),
        table.flag("ascii"),
        table.one_of("animation", TEMPOS, "speed", defaults.animation),
        _reactions(table.table("reactions", None)),
        _keys(table.table("keys", KEYS)),
        table.flag("unlock_all"),
        table.flag("handovers_off"),
        _real_dice(table.table("real_dice", None)),
    )


def _real_dice(table: Table) -> dict[str, bool]:
    return {name: table.flag(name) for name in table.values if table.clean_text(name, name)}


def _reactions(table: Table) -> dict[str, str]:
    found, kinds = {}, {fold(kind): kind for kind in KINDS}
    for name in table.values:
        known = choices(KEEP_DIE if fold(name) == fold(KEEP_DIE) else POWERS)
        near = get_close_matches(fold(name), kinds, 1, 0.85)
        if near and fold(name) not in kinds:
            table.note(name, f'did you mean "{kinds[near[0]]}"?')
        elif table.clean_text(name, name) and (reflex := table.one_of(name, known, "setting")):
            found[name] = str(reflex)
    return found


def _keys(table: Table) -> dict[str, str]:
    chosen = {}
    for name in table.values:
        key = table.name(name)
        key = key.lower() if len(key) > 1 else key
        if reason := why_unusable(key):
            table.note(name, reason)
        else:
            chosen[name] = key
    while clash := next(((n, r) for n in chosen for r in Keymap(chosen).conflicts(n)), None):
        table.note(clash[0], f"{chosen.pop(clash[0])} is also the key for {clash[1]}")
    return chosen


def read_file(path: Path) -> tuple[Settings, list[str]]:
    """The settings in a file, and its mistakes."""
    problems: list[str] = []
    return read(parse_toml(_file_text(path), path), problems), problems


def load() -> tuple[Settings, str]:
    """The player's settings, and the first mistake in them. A bad file never stops a game."""
    try:
        found, problems = read_file(home() / NAME)
    except FileError as error:
        return Settings(), brief(error)
    return found, brief(FileError(NAME, *problems)) if problems else ""


class _Changes(Saver):
    """Changes to the settings that are not in the file yet."""

    what = "A setting"

    def __init__(self) -> None:
        self.changes: dict[str, Any] = {}
        self.before = Settings()

    def write(self) -> None:
        files.replace(home() / NAME, _changed_text(self.changes, self.before))

    def discard(self) -> None:
        super().discard()
        self.changes = {}


_unwritten = _Changes()


def save(changes: dict[str, Any], before: Settings) -> None:
    """Write what differs from `before`. A file that has mistakes or is read-only is left alone."""
    try:
        _changed_text(changes, before)
        if files.is_read_only(home() / NAME):
            raise FileError(NAME, "it is read-only")
    except InputError as error:
        raise InputError(f"This holds only until you quit. {brief(error)}") from error
    if not _unwritten.changes:
        _unwritten.before = before
    _unwritten.changes |= changes
    _unwritten.flush()
    if _unwritten.error:
        raise InputError(f"NOT SAVED, so it holds only until you quit. {_unwritten.error}")


def _changed_text(changes: dict[str, Any], before: Settings) -> str:
    """The text of the settings file with these changes, and its comments kept."""
    from ggg_tui.data.toml_editor import edited

    path, problems = home() / NAME, list[str]()
    text = _file_text(path, "utf-8")
    read(old := parse_toml(text.removeprefix(BOM), path), problems)
    if problems:
        raise FileError(path, *problems)
    if "format" not in map(fold, old):
        line = f"format = {FORMAT}" + ("\r\n" if "\r\n" in text else "\n")
        text = (BOM if text.startswith(BOM) else "") + line + text.removeprefix(BOM)
        old = {"format": FORMAT} | old
    new = old
    for name, value in changes.items():
        if isinstance(value, dict):
            was, held = getattr(before, name), (old[k] for k in old if fold(k) == fold(name))
            moved = {k: value.get(k) for k in (*was, *value) if was.get(k) != value.get(k)}
            value = with_changes(next(held, {}), moved) or None
        new = with_changes(new, {name: value})
    return edited(text, old, new, {})


def with_changes(table: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A table with changes, matched by folded keys. A change to None removes the key."""
    rest = {key: value for key, value in table.items() if fold(key) not in map(fold, changes)}
    return rest | {key: value for key, value in changes.items() if value is not None}
