"""Finds the AI that a name means: a level, or a user's `file.py:Class` or `module:Class`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from ggg_tui.common.errors import InputError, one_line
from ggg_tui.common.names import clipped, match, printable
from ggg_tui.data.paths import typed_path
from ggg_tui.gm import LEVELS
from ggg_tui.gm.bot import Bot


class LoadedBot(str):
    """The name of a user's bot, for `Seat.ai`, with the function that makes one for a match.

    A save holds only the name. Nothing turns that back into code, so opening a file runs none.
    """

    make: Callable[[], Bot]
    source: str  # As it was typed: file.py:Class or module:Class.

    def __new__(cls, source: str, make: Callable[[], Bot]) -> LoadedBot:
        name = super().__new__(cls, printable(clipped(Path(source).name)))
        name.source, name.make = source, make
        return name

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle only the source, from which a worker process loads the class again."""
        return find_ai, (self.source,)


def is_bot_name(name: str) -> bool:
    """Whether a name has the form of a user's bot, not of a level."""
    return ":" in name


def find_ai(wanted: str | Bot | type[Bot]) -> str:
    """The `Seat.ai` for a level or a bot. It imports code, so never give it a name from a file."""
    if isinstance(wanted, str):
        if is_bot_name(wanted) or wanted.lower().endswith(".py"):
            return LoadedBot(wanted, _load_bot_class(wanted))
        return match(wanted, LEVELS, "AI level")
    kind = wanted if isinstance(wanted, type) else type(wanted)
    if not issubclass(kind, Bot):
        raise InputError(f"{printable(clipped(repr(wanted)))} is neither an AI level nor a Bot")
    make = (lambda: wanted) if isinstance(wanted, Bot) else kind
    return LoadedBot(f"{kind.__module__}:{kind.__name__}", make)


def _load_bot_class(source: str) -> type[Bot]:
    location, _, name = source.rpartition(":")
    is_file = location.lower().endswith(".py")
    if not (location and name):
        raise InputError(printable(f"{source}: give a bot as file.py:Class or module:Class"))
    if is_file and not typed_path(location).is_file():
        raise InputError(printable(f"{location}: no such file"))
    try:
        with redirect_stdout(sys.stderr):
            path = typed_path(location).resolve()
            module = _import_file(path) if is_file else _import_module(location)
    except (Exception, SystemExit) as error:
        raise InputError(printable(f"{location} cannot be loaded: {one_line(error)}")) from error
    found = getattr(module, name, None)
    if found is None:
        raise InputError(printable(f"{location} has no class called {name}"))
    if not (isinstance(found, type) and issubclass(found, Bot)):
        raise InputError(printable(f"{source} is not a subclass of ggg_tui.Bot"))
    return found


def _import_module(name: str) -> ModuleType:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return import_module(name)


def _import_file(path: Path) -> ModuleType:
    """Import a file once, under its path, so that two bots' files may share a name."""
    name = str(path)
    if name not in sys.modules:
        loader = SourceFileLoader(name, name)
        sys.modules[name] = module_from_spec(ModuleSpec(name, loader, origin=name))
        sys.modules[name].__file__ = name
        try:
            with _own_imports(path.parent):
                loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


@contextmanager
def _own_imports(folder: Path) -> Iterator[None]:
    """Let imports find a folder's modules first, and keep those from the next bot that loads."""
    siblings = {module.name for module in iter_modules([str(folder)])} - sys.modules.keys()
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in [name for name in sys.modules if name.partition(".")[0] in siblings]:
            del sys.modules[name]
