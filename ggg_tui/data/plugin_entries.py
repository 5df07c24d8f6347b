"""Loads the abilities that installed packages add, and reads their rules entries."""

from collections.abc import Callable, Iterable
from inspect import isfunction, signature
from pathlib import Path
from types import ModuleType

from ggg_tui.common.plugins import PluginError, load_plugins
from ggg_tui.data.entry_file import read_entries
from ggg_tui.data.reading import FileError
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.sheet import ON_FOOT, Kind

ENTRY_POINTS = "ggg_tui.abilities"  # Each names a module, which has a `rules` folder beside it.
_KINDS = {f"{kind}.toml": kind for kind in Kind if kind not in (*ON_FOOT, Kind.OPTIONAL)}


def plugin_entries(shipped: Callable[[Kind], Iterable[str]]) -> dict[str, Entry]:
    """Every package's entries, by name. `shipped` gives the names that are taken already."""
    added: dict[str, Entry] = {}
    for module in load_plugins(ENTRY_POINTS, ModuleType).values():
        folder = Path(module.__file__ or "").with_name("rules")
        if not (paths := sorted(folder.glob("*.toml"))):
            raise PluginError(f"{module.__name__} adds no abilities: {folder} has no .toml file")
        taken = {name for kind in Kind if kind not in ON_FOOT for name in shipped(kind)}
        for path in paths:
            if path.name not in _KINDS:
                raise FileError(path, f"its name must be one of {', '.join(_KINDS)}")
            entries = read_entries(path, _KINDS[path.name])
            if twice := entries.keys() & (taken | added.keys()):
                raise FileError(path, f"{min(twice)}: another entry has this name")
            added |= entries
        _check_abilities(module.__name__, added, taken)
        _check_classes(module.__name__, Ability)
    return added


def _check_abilities(package: str, entries: dict[str, Entry], taken: set[str]) -> None:
    """Each of a package's abilities needs an entry, with the numbers that the class declares."""
    for name, kind in Ability.registry.items():
        if name not in taken and f"{kind.__module__}.".startswith(f"{package}."):
            if name not in entries:
                raise PluginError(f'{package}: the ability "{name}" has no rules entry')
            for number in vars(kind).get("__annotations__", ()):
                if not hasattr(kind, number) and number not in entries[name].numbers:
                    raise PluginError(f'{package}: the entry "{name}" has no number "{number}"')


def _check_classes(package: str, base: type[Ability]) -> None:
    """Refuse a package's ability that has no name, or a hook with the wrong parameters."""
    for kind in base.__subclasses__():
        _check_classes(package, kind)
        if not f"{kind.__module__}.".startswith(f"{package}."):
            continue
        if not (hasattr(kind, "name") or kind.__subclasses__()):
            raise PluginError(f'{package}: {kind.__name__} needs name="...", as in its entry')
        for name, method in vars(kind).items():
            if isfunction(hook := getattr(Ability, name, None)) and not name.startswith("_"):
                wanted = list(signature(hook).parameters)
                try:
                    signature(method).bind(*wanted)
                except TypeError:
                    where = f"{package}: {kind.__name__}.{name}"
                    raise PluginError(f"{where} must take ({', '.join(wanted)})") from None
