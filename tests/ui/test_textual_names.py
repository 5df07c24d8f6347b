"""The game uses only Textual's public names, so that a newer Textual cannot break it unseen."""

import ast
import inspect
import pkgutil
import re
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from textual.app import App
from textual.driver import Driver
from textual.events import Key, MouseEvent
from textual.message_pump import MessagePump
from textual.pilot import Pilot
from textual.screen import Screen

from ggg_tui import ui

ROOT = Path(__file__).parents[2]


@cache
def own_private_names(kind):
    return {*re.findall(r"(?:def |self\.)(_[a-z]\w*)", inspect.getsource(kind))}


def private_names(*kinds):
    """The private methods and attributes that these classes have from Textual."""
    bases = {base for kind in kinds for base in kind.__mro__}
    return set().union(*(own_private_names(b) for b in bases if b.__module__[:8] == "textual."))


def reached(source):
    """Textual's private modules that some code imports, and private names that it reaches for."""
    private = private_names(App, Screen, Driver, Pilot, Key, MouseEvent)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            paths = (f"{getattr(node, 'module', '')}.{each.name}" for each in node.names)
            yield from (path for path in paths if re.match(r"\.?textual\b.*\._", path))
        elif isinstance(node, ast.Attribute) and node.attr in private:
            owner = ast.unparse(node.value)
            if owner not in ("self", "super()", "os"):
                yield node.attr


def inherited(kind):
    """Textual's private names that a subclass uses or overrides, on purpose or by chance."""
    return own_private_names(kind) & private_names(kind)


def subclasses(kind):
    return {kind}.union(*map(subclasses, kind.__subclasses__()))


def test_no_file_reaches_into_textual():
    paths = [path for top in ("ggg_tui", "tests", "tools") for path in (ROOT / top).rglob("*.py")]
    sources = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}
    found = {
        (path, name)
        for path, source in sources.items()
        if re.search(r"textual|ggg_tui\.ui|tests\.ui", source)
        for name in reached(source)
    }
    assert found == set()


def test_no_subclass_uses_or_overrides_a_private_name():
    for module in pkgutil.walk_packages(ui.__path__, "ggg_tui.ui."):
        if "unix" not in module.name or sys.platform != "win32":
            import_module(module.name)
    kinds = subclasses(MessagePump) | subclasses(Driver)
    ours = [kind for kind in kinds if kind.__module__.startswith("ggg_tui.")]
    assert ours
    assert [(kind.__name__, name) for kind in ours for name in inherited(kind)] == []


@pytest.mark.parametrize(
    "source",
    [
        "from textual._xterm_parser import XTermParser",
        "from textual.keys import _character_to_key",
        "import textual.widgets._footer",
        "error = self.app._exception",
    ],
)
def test_a_private_name_would_be_found(source):
    assert list(reached(source))


def test_a_private_override_would_be_found():
    class Quiet(App):
        def _fatal_error(self):
            self.panic()

    assert inherited(Quiet) == {"_fatal_error"}
