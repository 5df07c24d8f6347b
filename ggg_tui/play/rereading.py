"""Finds what a menu has chosen again, after house rules have been switched on or off."""

from collections.abc import Iterable

from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.data import library
from ggg_tui.data.content import Content
from ggg_tui.data.operation import OPEN_FIELD, Operation, open_field
from ggg_tui.rules.sheet import Sheet

_UNLISTED = "{} is in no list, so it cannot be read again. Begin with --pack instead."
_ILLEGAL = "Under those rules, {} breaks a build rule. `ggg check` with --pack says which."


class Rereading:
    """The listed units and operations of one `Content`, each paired with itself in another."""

    def __init__(self, old: Content, new: Content) -> None:
        self._old, self._new = old, new
        now = library.units(new)
        self._units = {sheet: now.get(name) for name, sheet in library.units(old).items()}

    def add(self, old: Iterable[Sheet], new: Iterable[Sheet]) -> None:
        """Pair more units, which no list has."""
        self._units |= zip(old, new, strict=False)

    def units(self, sheets: Iterable[Sheet]) -> list[Sheet]:
        found = []
        for sheet in sheets:
            if not (again := self._units.get(sheet)):
                raise InputError(
                    (_ILLEGAL if sheet in self._units else _UNLISTED).format(sheet.name)
                )
            found.append(again)
        return found

    def operation(self, operation: Operation) -> Operation:
        """The same operation. Its suggested squad is then known to `units` too."""
        listed = library.operations(self._old).get(operation.name)
        if listed and evolve(operation, squad=listed.squad) == listed:
            if not (again := library.operations(self._new).get(operation.name)):
                raise InputError(_ILLEGAL.format(f"a unit of {operation.name}"))
            self.add(listed.squad, again.squad)
            self.add(*([each.sheet for each in o.enemies] for o in (listed, again)))
            return evolve(again, squad=tuple(self.units(operation.squad)))
        if operation.name != OPEN_FIELD or not operation.versus:
            raise InputError(_UNLISTED.format(operation.name))
        enemies = self.units(each.sheet for each in operation.enemies)
        return open_field(self._new, self.units(operation.squad), enemies)
