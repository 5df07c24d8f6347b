"""A short line of text that is edited inside a panel, where a widget cannot go."""

from dataclasses import dataclass

from rich.text import Text

from ggg_tui.common.names import is_control

_PROMPT = " › "


@dataclass
class TypedLine:
    most: int
    before: str = ""  # The cursor is between these two.
    after: str = ""

    def __str__(self) -> str:
        return self.before + self.after

    def insert(self, typed: str) -> None:
        """Add text at the cursor, as far as there is room. A line does not begin with a space."""
        typed = "".join(" " if is_control(each) else each for each in typed[: 2 * self.most])
        typed = typed if str(self) else typed.lstrip()
        self.before += typed[: self.most - len(str(self))]

    def clear(self) -> None:
        self.before = self.after = ""

    def edit(self, key: str) -> bool:
        """Do what an editing key does. False if it is not one."""
        whole, at = str(self), len(self.before)
        places = {"left": max(0, at - 1), "right": at + 1, "home": 0, "end": len(whole)}
        if key in places:
            self.before, self.after = whole[: places[key]], whole[places[key] :]
        elif key == "backspace":
            self.before = self.before[:-1]
        elif key == "delete":
            self.after = self.after[1:]
        elif key in ("escape", "ctrl+u"):
            self.clear()
        else:
            return False
        return True

    def drawn(self, width: int) -> Text:
        """The part of the line that is round the cursor."""
        before = Text(self.before, "strong")
        while before.cell_len > max(0, width - len(_PROMPT) - 2):
            before = before[1:]
        cursor = self.after[:1] or "_", "chosen"
        line = Text.assemble((_PROMPT, "key"), before, cursor, (self.after[1:], "strong"))
        line.truncate(width)
        return line
