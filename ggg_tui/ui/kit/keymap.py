"""Every key in the game. The bindings, the hints and the help page are all made from this table."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from textual import events
from textual.binding import Binding, BindingsMap
from textual.keys import Keys

from ggg_tui.common.errors import InputError


class Key(NamedTuple):
    """The default keys of a command, and its line in the help."""

    keys: str  # With spaces between. The player may change the one that is not in FIXED.
    help: str


GROUPS: dict[str, dict[str, Key]] = {
    "Everywhere": {
        "confirm": Key("enter", "Choose, or confirm"),
        "back": Key("escape backspace", "Go back"),
        "north": Key("up k", "Up"),
        "south": Key("down j", "Down"),
        "west": Key("left h", "Left"),
        "east": Key("right l", "Right"),
        "page_up": Key("pageup", "Scroll up"),
        "page_down": Key("pagedown", "Scroll down"),
        "help": Key("? f1", "Help"),
        "codex": Key("/", "Search the codex of rules"),
        "commands": Key(":", "List what can be done here"),
        "settings": Key(",", "Settings"),
        "quit": Key("q", "Leave the screen"),
    },
    "On the map": {
        "northwest": Key("y home", "Up and left"),
        "northeast": Key("u", "Up and right"),
        "southwest": Key("b end", "Down and left"),
        "southeast": Key("n", "Down and right"),
        "next": Key("tab", "Next target or unit"),
        "previous": Key("shift+tab", "Previous target"),
        "switch": Key("space", "Steer the aim, or the step"),
    },
    "In battle": {
        "details": Key("i", "The whole forecast, or rule"),
        "examine": Key("x", "Examine a unit or Terrain"),
        "gear": Key("e", "Both units' gear and Maims"),
        "threats": Key("t", "Damage to expect, by Zone"),
        "incoming": Key("f", "All the foes' coming attacks"),
        "log": Key("v", "The whole log, with its sums"),
        "reflexes": Key("s", "When to be asked to react"),
        "mission": Key("m", "Objectives, and what comes"),
        "hint": Key("g", "A hint from the veteran AI"),
        "autopilot": Key("a", "Hand a unit to the autopilot"),
        "undo": Key("z", "Undo, back to the last die"),
        "seats": Key("o", "Seats, AI, dice, conceding"),
        "finish": Key("p", "Finish a decided battle"),
        "edit": Key("!", "A human GM's edits"),
    },
    "After a battle": {
        "rematch": Key("r", "Fight it again"),
        "watch": Key("w", "Watch its replay"),
    },
    "In a replay": {
        "play": Key("space", "Play or pause"),
        "faster": Key("+ =", "Faster"),
        "slower": Key("-", "Slower"),
        "action_on": Key("right l", "One Action on"),
        "action_back": Key("left h", "One Action back"),
        "turn_on": Key("down j", "One Turn on"),
        "turn_back": Key("up k", "One Turn back"),
        "round_on": Key("] pagedown", "One Round on"),
        "round_back": Key("[ pageup", "One Round back"),
        "highlight_on": Key("tab", "Next mark on the graph"),
        "highlight_back": Key("shift+tab", "The one before"),
        "first": Key("home", "To the start"),
        "last": Key("end", "To the end"),
        "retry": Key("r", "Try again from here"),
    },
    "In the hangar": {
        "test_fight": Key("f", "Fight the chosen enemy"),
        "simulate": Key("m", "Simulate a hundred fights"),
        "roll": Key("r", "Roll a sensible build"),
        "save": Key("s ctrl+s", "Save"),
        "tension_up": Key("+ =", "Odds at a higher Tension"),
        "tension_down": Key("-", "Odds at a lower Tension"),
    },
    "In the editor": {
        "move": Key("m", "Move the unit"),
        "remove": Key("d delete", "Remove it, or clear a value"),
        "redo": Key("y", "Redo what was undone"),
        "tune": Key("t", "Tune the squad's chance"),
        "overview": Key("o", "Goals and secrets in words"),
        "reload": Key("r", "Load a file that has changed"),
    },
    "Among the saves": {
        "rename": Key("r", "Rename"),
        "import": Key("i", "Import from a file"),
        "export": Key("e", "Export a copy or a sheet"),
        "delete": Key("d delete", "Delete, after asking"),
    },
}
KEYS = {name: key for group in GROUPS.values() for name, key in group.items()}
HOTKEYS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # For the lines of a menu, in order.
DIRECTIONS = {
    "north": (0, -1),
    "south": (0, 1),
    "west": (-1, 0),
    "east": (1, 0),
    "northwest": (-1, -1),
    "northeast": (1, -1),
    "southwest": (-1, 1),
    "southeast": (1, 1),
}
# These always work, so that no choice of keys can shut a player in.
FIXED = {"enter": "Enter", "escape": "Esc", "backspace": "Backspace", "delete": "Del", "=": "="}
FIXED |= {"up": "↑", "down": "↓", "left": "←", "right": "→", "home": "Home", "end": "End"}
FIXED |= {"pageup": "PgUp", "pagedown": "PgDn", "f1": "F1", "ctrl+s": "Ctrl+S"}
_RESERVED = {*FIXED, *HOTKEYS, "ctrl+c", "ctrl+q"}
_RESERVED |= {"return", "ctrl+m", "ctrl+h", "ctrl+i"}  # A terminal sends Enter, Backspace or Tab.
_NAMED = {key.value for key in Keys if "<" not in key.value}
# These commands are newer than some players' settings, which may have given their keys away.
_SPARE_KEYS = {"finish": "ctrl+p", "retry": "ctrl+r", "edit": "ctrl+g"}
_SPARE_KEYS |= {"move": "ctrl+g", "remove": "ctrl+d", "redo": "ctrl+y", "tune": "ctrl+t"}
_SPARE_KEYS |= {"overview": "ctrl+o", "reload": "ctrl+l"}
# The hint for the first of a pair shows the keys of both.
_PAIRS = {"action_on": "action_back", "turn_on": "turn_back", "round_on": "round_back"}
_PAIRS |= {"tension_up": "tension_down"}

_ALWAYS = {*GROUPS["Everywhere"]}
_MENU = {*_ALWAYS, "next", "previous"}
# The commands that can work at the same moment, and so need keys of their own.
CONTEXTS = (
    {*_ALWAYS, *GROUPS["On the map"], *GROUPS["In battle"]},
    {*_ALWAYS, *GROUPS["After a battle"], "log", "switch", "edit"},
    {*_ALWAYS, *GROUPS["In a replay"], "details", "examine", "log", "mission", "incoming", "gear"}
    - {*DIRECTIONS},
    {*_MENU, *GROUPS["In the hangar"], "switch", "undo", "export", "details"},
    {*_MENU, *GROUPS["In the editor"], "switch", "undo", "export", "details", "test_fight", "save"},
    {*_MENU, *GROUPS["Among the saves"], "watch"},
    {*_MENU, "details", "delete"},  # A list of drafts.
)
# For each command, the one key that a player can change. It is empty if all are fixed.
DEFAULT_KEYS = {
    name: next((each for each in key.keys.split() if each not in FIXED), "")
    for name, key in KEYS.items()
}


def key_of(event: events.Key) -> str:
    """A pressed key as the settings spell it: a sign as itself, any other by Textual's name."""
    if event.character and event.is_printable and event.key != "space":
        return event.character
    return event.key


def textual_name(key: str) -> str:
    """A key as Textual's bindings spell it, such as "question_mark" for "?"."""
    if len(key) != 1:
        return key
    return {",": "comma", " ": "space"}.get(key) or next(iter(BindingsMap([(key, "")])))[0]


def label(key: str) -> str:
    """A key as the screen shows it."""
    return FIXED.get(key) or (key if len(key) == 1 else key.title())


def why_unusable(key: str) -> str | None:
    """The reason that a player cannot give this key to a command, if there is one."""
    if key in _RESERVED:
        return f"{label(key)} has a use that cannot be changed"
    sign = len(key) == 1 and key.isprintable() and not key.isspace()
    return None if sign or key in _NAMED else f'"{key}" is not a key that can be used'


def command_bindings(priority: bool) -> Iterator[Binding]:
    """The bindings of every command. Only that of its changeable key has an id for a keymap."""
    for name, key in KEYS.items():
        bind = partial(Binding, action=f"command('{name}')", priority=priority)
        yield bind(textual_name(DEFAULT_KEYS[name] or f"no_{name}"), id=name)
        yield from (bind(each) for each in key.keys.split() if each in FIXED)


class Keymap:
    """The keys of every command, once a player's `chosen` keys have replaced the defaults."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.changeable = DEFAULT_KEYS | dict(chosen)
        spares = {n: key for n, key in _SPARE_KEYS.items() if n not in chosen and self.conflicts(n)}
        self.changeable |= spares
        self._keys = {name: key.keys.split() for name, key in KEYS.items()}
        for name, key in {**chosen, **spares}.items():
            if default := DEFAULT_KEYS[name]:
                self._keys[name] = [key if each == default else each for each in self._keys[name]]
            elif key:
                self._keys[name].append(key)

    def overrides(self) -> dict[str, str]:
        """The changed bindings, for `App.set_keymap`.

        Textual takes a key from every command when one gains or loses it, so those that share
        such a key are listed too.
        """
        own = {name: key for name, key in self.changeable.items() if key}
        moved = [name for name in own if own[name] != DEFAULT_KEYS[name]]
        keys = {key for name in moved for key in (own[name], DEFAULT_KEYS[name])}
        return {name: textual_name(own[name]) for name in own if DEFAULT_KEYS[name] in keys}

    def hint_label(self, name: str) -> str:
        """A command's key, as its hint shows it."""
        if name in DIRECTIONS:
            return "Arrows"
        return "".join(label(self._keys[each][0]) for each in (_PAIRS.get(name), name) if each)

    def labels(self, name: str) -> str:
        """All of a command's keys, with spaces between."""
        return " ".join(map(label, self._keys[name]))

    def fill_in(self, words: str) -> str:
        """Replace each `{command}` in a text with its key."""
        return words.format_map({name: label(keys[0]) for name, keys in self._keys.items()})

    def conflicts(self, name: str) -> list[str]:
        """The commands that have this one's key, and can work at the same moment."""
        key = self.changeable[name]
        near = {other for context in CONTEXTS if name in context for other in context} - {name}
        return [other for other in KEYS if key and other in near and self.changeable[other] == key]

    def with_key(self, name: str, key: str) -> dict[str, str]:
        """All the player's choices once a command has this key. Any that had it get its old one."""
        if reason := why_unusable(key):
            raise InputError(f"{reason}.")
        others = Keymap(self.changeable | {name: key}).conflicts(name)
        changes = dict.fromkeys(others, self.changeable[name]) | {name: key}
        swapped = Keymap(self.changeable | changes)
        for other in others:
            if swapped.conflicts(other) or (DEFAULT_KEYS[other] and not swapped.changeable[other]):
                raise InputError(
                    f"{label(key)} is in use. First give another to: {KEYS[other].help}"
                )
        return {each: key for each, key in swapped.changeable.items() if key != DEFAULT_KEYS[each]}
