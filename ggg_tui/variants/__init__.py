"""The behaviour of the optional rule sets. Importing a module registers what is in it."""

from importlib import import_module
from pkgutil import walk_packages

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
