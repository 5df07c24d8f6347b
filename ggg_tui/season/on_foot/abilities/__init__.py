"""The behaviour of Traits and Miracles: one module for each of the book's groups."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
