"""Prototypes: House rules that a whole squad gains in a Season. There is a module for each line.

A pack may copy one under another name, with other numbers. So a Prototype gives a Condition by
that Condition's own name, never `self.name`, and passes any number in the effect's `amount`.
"""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
