"""attrs' `define` and `frozen`, for the classes that every command loads.

attrs compiles a `__repr__` for each class, which took a twentieth of a short command's time.
These give all their classes one `__repr__`, which writes the same text.
"""

from functools import partial
from reprlib import recursive_repr
from typing import TYPE_CHECKING

import attrs

__all__ = ["define", "frozen"]


@recursive_repr()
def _repr(self: attrs.AttrsInstance) -> str:
    shown = (field.name for field in attrs.fields(type(self)) if field.repr)
    values = ", ".join(f"{name}={getattr(self, name, attrs.NOTHING)!r}" for name in shown)
    return f"{type(self).__name__}({values})"


if TYPE_CHECKING:  # mypy knows attrs' decorators by name.
    from attrs import define, frozen
else:

    def _decorate(decorator, cls=None, /, **options):
        if cls is None:
            return partial(_decorate, decorator, **options)
        if "__repr__" not in vars(cls):
            cls.__repr__ = _repr  # attrs writes none for a class that has its own.
        return decorator(cls, **options)

    define = partial(_decorate, attrs.define)
    frozen = partial(_decorate, attrs.frozen)
