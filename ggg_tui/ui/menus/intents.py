"""The menu line that switches between open and hidden intents."""

from typing import Protocol

from ggg_tui.rules.setup import intents_word
from ggg_tui.ui.kit.menu import Explained, Item, dial
from ggg_tui.ui.kit.text import text

_ABOUT = (
    "Open: each enemy Grunt and Boss declares its next Turn, and keeps its word. "
    "You see what is coming, and can foil it. Rivals never declare.\n\n"
    "Hidden: nobody declares, as at the table."
)


class HasIntents(Protocol):
    open_intents: bool


def intents_item(owner: HasIntents) -> Item:
    """The line that edits `owner.open_intents`."""

    def switch(by: int) -> None:
        owner.open_intents = not owner.open_intents

    mode = text(intents_word(owner.open_intents), "notice")
    return dial("Intents", mode, switch, Explained(_ABOUT))
