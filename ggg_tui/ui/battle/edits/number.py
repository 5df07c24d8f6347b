"""The prompt for a number, which is typed or turned."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rich.text import Text

from ggg_tui.common.errors import InputError
from ggg_tui.ui.battle.edits.base import EditPrompt
from ggg_tui.ui.kit.keymap import HOTKEYS
from ggg_tui.ui.kit.menu import Menu
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, clickable, joined, ruled, text, wrapped

LONG_STEP = 5
_STEPS = {"east": 1, "north": 1, "wheel_up": 1, "west": -1, "south": -1, "wheel_down": -1}
_STEPS |= {"page_up": LONG_STEP, "page_down": -LONG_STEP}


class _Readout(Menu):
    """A number between two arrows, in place of a menu's lines."""

    def __init__(self, title: Line, now: int, allowed: range) -> None:
        super().__init__(title, [])
        self.now, self.value, self.allowed = now, now, allowed

    def lines(self, width: int, height: int, owner: Line = "") -> Iterator[Text]:
        less = clickable(text(" ◂ ", "key"), command="west")
        more = clickable(text(" ▸ ", "key"), command="east")
        facts = f"  now {self.now}, from {self.allowed[0]} to {self.allowed[-1]}"
        number = Text.assemble(less, (f" {self.value} ", "chosen"), more, (facts, "faint"))
        how = text(" Type it, or use the arrows.", "faint")
        title = ruled(joined(filter(None, (owner, self.title))), width)
        return wrapped([title, "", number, "", how], width)


class NumberPrompt(EditPrompt):
    def __init__(
        self,
        parent: EditPrompt,
        title: str,
        now: int,
        allowed: range,
        accept: Callable[[int], object],
        about: Callable[[int], Iterable[Line]],
    ) -> None:
        """`about` gives the details for a value."""
        self._readout = _Readout(title, now, allowed)
        super().__init__(parent.host, parent.battle, parent.unit, self._readout)
        self._accept, self._about, self._typed = accept, about, ""

    def pick(self, place: int) -> None:
        """Type the digit that is this line's hotkey. It keeps the sign that the arrows gave."""
        readout, digit = self._readout, HOTKEYS[place]
        if digit.isdecimal():
            is_turned_down = readout.value < 0 and readout.value != readout.now
            self._typed = (self._typed or ("-" if is_turned_down else "")) + digit
            typed = int(self._typed)
            if typed > readout.allowed[-1] or typed < min(0, readout.allowed[0]):
                self._typed, readout.value = "", readout.now
                raise InputError(f"{typed} is out of range. Type it again.")
            readout.value = typed

    def _turn(self, by: int) -> None:
        readout, self._typed = self._readout, ""
        readout.value = max(readout.allowed[0], min(readout.allowed[-1], readout.value + by))

    def _confirm(self) -> None:
        readout, self._typed = self._readout, ""
        if readout.value not in readout.allowed:
            raise InputError(f"{readout.value} is out of range. Type it again.")
        if readout.value == readout.now:
            self.host.prompts.pop()
        else:
            self._accept(readout.value)

    def commands(self) -> Commands:
        turns = {name: Command(partial(self._turn, by)) for name, by in _STEPS.items()}
        turns["east"] = turns["east"]._replace(hint="change")
        return {"confirm": Command(self._confirm, "set"), **turns}

    def detail(self, width: int) -> Iterator[Line]:
        yield ruled(self.menu.title, width)
        yield from self._about(self._readout.value)
