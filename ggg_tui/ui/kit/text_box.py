"""A box for one line of text, and the base of the screens that have one."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.widgets import Input

from ggg_tui.ui.kit.keymap import command_bindings
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen


class TextBox(Input):
    """Textual's `Input`, made to work with a player's own keys."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        # Otherwise Textual drops the binding of each command whose default key is a sign, even
        # if the player has moved it. A typed sign never gets past the box anyway.
        return False


class TextScreen(GameScreen):
    """A screen with a `TextBox`. Its commands get only the keys that the box has no use for."""

    BINDINGS: ClassVar[list[BindingType]] = [*command_bindings(priority=False)]

    async def on_key(self, event: events.Key) -> None:
        # Left to bubble, it would reach the bindings only after any keys that are typed ahead.
        event.stop()
        await self.app.on_event(event)

    def commands(self) -> Commands:
        # Help has no hint here, since its key would only be typed into the box.
        return super().commands() | {"help": Command(partial(self.game.open_route, "Help"))}

    def on_input_submitted(self) -> None:
        self.action_command("confirm")
