"""What a battle's screen does for people who roll real dice."""

from textual import events

from ggg_tui.common.faces import MAX_LINE
from ggg_tui.play.table_dice import TableRoll, rolling_seats
from ggg_tui.records.record import Throw
from ggg_tui.rules.battle import Battle
from ggg_tui.ui.battle.dice_text import is_unseen
from ggg_tui.ui.battle.edits.controls import EditingScreen
from ggg_tui.ui.battle.prompts.dice import DicePrompt
from ggg_tui.ui.kit.keymap import key_of
from ggg_tui.ui.kit.panel import fits
from ggg_tui.ui.kit.screen import Commands
from ggg_tui.ui.kit.typed_line import TypedLine

_WHILE_TYPING = {"confirm", "back", "edit", "commands", "help"}


class RollingScreen(EditingScreen):
    """The part of the screen of a battle being played that takes the faces of real dice."""

    def __init__(self) -> None:
        super().__init__()
        self.typed_dice = TypedLine(MAX_LINE)
        self._typed_for: TableRoll | None = None

    def dice_prompt(self, roll: TableRoll, view: Battle) -> DicePrompt:
        if self._typed_for and self._typed_for.dice is not roll.dice:
            self.typed_dice.clear()  # An undo or a GM's Test has put another roll in its place.
        self._typed_for = roll
        unseen = is_unseen(roll, self.match.battle, view)
        return DicePrompt(self, view, roll, self.typed_dice, self._throw, unseen=unseen)

    def forget_typing(self) -> None:
        self.typed_dice.clear()
        self._typed_for = None

    def _throw(self, throw: Throw) -> None:
        was_called = self.match.referee.is_aside
        self.skipping.clear()
        self.match.answer(throw)
        self.forget_typing()
        if was_called:
            self._announce(result=True)
        self.go_on()

    def take_typing(self, event: events.Key | events.Paste) -> bool:
        """Once a line is begun, it takes every letter, and most signs."""
        if not fits(self.size):
            return False
        line = self.typed_dice
        typed = event.text if isinstance(event, events.Paste) else event.character or ""
        if self.busy:
            return self._type_ahead(typed)
        if not isinstance(self.prompts[-1], DicePrompt):
            return False
        if isinstance(event, events.Key):
            if str(line) and line.edit(event.key):
                self.respond(lambda: None)
                return True
            if not event.is_printable or self._is_command(event):
                return False
        self.respond(lambda: line.insert(typed))
        return True

    def _is_command(self, event: events.Key) -> bool:
        names = [name for name in self.available() if not self._is_typing or name in _WHILE_TYPING]
        keys = self.game.keymap.changeable
        return any(keys.get(name) == key_of(event) for name in names)

    @property
    def _is_typing(self) -> bool:
        at_prompt = bool(self.prompts) and isinstance(self.prompts[-1], DicePrompt)
        return at_prompt and bool(str(self.typed_dice))

    def available(self) -> Commands:
        """The commands, with no hint for a key that would be typed into the line."""
        commands = super().available()
        for name in commands.keys() - _WHILE_TYPING if self._is_typing else ():
            commands[name] = commands[name]._replace(hint="")
        return commands

    def _type_ahead(self, typed: str) -> bool:
        """Keep digits that come during an animation, or the Enter after them would roll."""
        is_face = typed.isdecimal() or (typed in (" ", ",") and bool(str(self.typed_dice)))
        if not (is_face and rolling_seats(self.match.seats.values())):
            return False
        self.typed_dice.insert(typed)
        self.interrupt()
        return True

    def interrupt(self) -> None:
        """Cut the animations short."""
        raise NotImplementedError
