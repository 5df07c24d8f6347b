"""The screens that give a command another key."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual import events

from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.keymap import DEFAULT_KEYS, GROUPS, KEYS, key_of, label
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line, ruled, text

_RULES = (
    "A command that has the new key already gets the old one in exchange. Enter, Esc, the arrows, "
    "the digits and the capitals always keep their uses."
)


class KeysMenu(Chooser):
    heading = "Settings: keys"
    menu_title = "Commands"
    verb = "change"

    def items(self) -> Iterator[Item]:
        keymap = self.game.keymap
        for group, keys in GROUPS.items():
            for name, key in keys.items():
                is_default = keymap.changeable[name] == DEFAULT_KEYS[name]
                note = text(keymap.labels(name), "key" if is_default else "good")
                ask, detail = self.opens(KeyQuestion, name), partial(self._detail, group, name)
                yield Item(key.help, ask, note, detail=detail)
        restore = partial(self.game.change_settings, keys={})
        yield Item("Restore the usual keys", restore, final=True)

    def _detail(self, group: str, name: str, width: int) -> Iterator[Line]:
        yield from (ruled(group, width), KEYS[name].help)
        yield Text.assemble(("Usual key  ", "faint"), (label(DEFAULT_KEYS[name]) or "none", "key"))
        yield Text.assemble(("Its name   ", "faint"), name)
        yield from ("", text(_RULES, "faint"))


class KeyQuestion(Question):
    """Waits for one key, and gives it to a command."""

    def __init__(self, name: str) -> None:
        super().__init__(KEYS[name].help, "Press its new key.", "", lambda: None)
        self._command = name

    def available(self) -> Commands:
        return {"back": Command(self.game.back, "cancel")}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return False  # Every key is an answer.

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key == "escape":
            self.game.back()
        else:
            self.respond(partial(self._assign, key_of(event)))

    def _assign(self, key: str) -> None:
        game, before = self.game, self.game.keymap.changeable
        keys = game.keymap.with_key(self._command, key)

        def change(menu: GameScreen) -> None:
            game.change_settings(keys=keys)
            own = game.keymap.changeable
            moved = (name for name in KEYS if name != self._command and own[name] != before[name])
            menu.error = " ".join(f'"{KEYS[n].help}" now has {label(own[n])}.' for n in moved)

        self.close_and(change)
