"""Every key in the game. Commands, hints and the help page are all made from this table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from textual.keys import Keys

from ggg_tui.common.errors import InputError


class Key(NamedTuple):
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
        "threats": Key("t", "Where enemies can strike"),
        "log": Key("v", "The whole log, with its sums"),
        "reflexes": Key("s", "When to be asked to react"),
        "mission": Key("m", "Objectives, and what comes"),
        "hint": Key("g", "A hint from the veteran AI"),
        "autopilot": Key("a", "Hand a unit to the autopilot"),
        "undo": Key("z", "Undo, back to the last die"),
        "seats": Key("o", "Seats, AI levels, conceding"),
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
        "highlight_on": Key("tab", "Next Maim, kill or Level"),
        "highlight_back": Key("shift+tab", "The one before"),
        "first": Key("home", "To the start"),
        "last": Key("end", "To the end"),
    },
    "In the hangar": {
        "test_fight": Key("f", "Fight the chosen enemy"),
        "simulate": Key("m", "Simulate a hundred fights"),
        "roll": Key("r", "Roll a sensible build"),
        "save": Key("s ctrl+s", "Save"),
        "tension_up": Key("+ =", "Odds at a higher Tension"),
        "tension_down": Key("-", "Odds at a lower Tension"),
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
_TAKEN = {*FIXED, *HOTKEYS, "ctrl+c", "ctrl+q"}
_TAKEN |= {"return", "ctrl+m", "ctrl+h", "ctrl+i"}  # A terminal sends Enter, Backspace or Tab.
_NAMED = {key.value for key in Keys if "<" not in key.value}
_PAIRS = {"action_on": "action_back", "turn_on": "turn_back", "round_on": "round_back"}
_PAIRS |= {"tension_up": "tension_down"}

_ALWAYS = {*GROUPS["Everywhere"]}
_MENU = {*_ALWAYS, "next", "previous"}
# The commands that can work at the same moment, and so need keys of their own.
TOGETHER = (
    {*_ALWAYS, *GROUPS["On the map"], *GROUPS["In battle"]},
    {*_ALWAYS, *GROUPS["After a battle"], "log", "switch"},
    {*_ALWAYS, *GROUPS["In a replay"], "details", "examine", "log", "mission"} - {*DIRECTIONS},
    {*_MENU, *GROUPS["In the hangar"], "switch", "undo", "export", "details"},
    {*_MENU, *GROUPS["Among the saves"], "watch"},
)
USUAL = {
    name: next((each for each in key.keys.split() if each not in FIXED), "")
    for name, key in KEYS.items()
}


def label(key: str) -> str:
    return FIXED.get(key) or (key if len(key) == 1 else key.title())


def why_not(key: str) -> str | None:
    if key in _TAKEN:
        return f"{label(key)} has a use that cannot be changed"
    sign = len(key) == 1 and key.isprintable() and not key.isspace()
    return None if sign or key in _NAMED else f'"{key}" is not a key that can be used'


class Keymap:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.own = USUAL | dict(chosen)  # For each command, the one key that can be changed.
        self._keys = {
            name: [self.own[name] if k == USUAL[name] else k for k in key.keys.split()]
            + [self.own[name]] * bool(self.own[name] and not USUAL[name])
            for name, key in KEYS.items()
        }

    def commands(self, key: str) -> Iterator[str]:
        return (name for name, keys in self._keys.items() if key in keys)

    def shown(self, name: str) -> str:
        """In a hint, where one of a pair stands for both."""
        if name in DIRECTIONS:
            return "Arrows"
        return "".join(label(self._keys[each][0]) for each in (_PAIRS.get(name), name) if each)

    def listed(self, name: str) -> str:
        return " ".join(map(label, self._keys[name]))

    def spell(self, words: str) -> str:
        """Put its key in the place of each `{command}`."""
        return words.format_map({name: label(keys[0]) for name, keys in self._keys.items()})

    def rivals(self, name: str) -> list[str]:
        """Those that have its key, and can be wanted at the same moment."""
        near = {other for group in TOGETHER if name in group for other in group} - {name}
        return [
            other for other in KEYS if other in near and self.own[other] == self.own[name] != ""
        ]

    def with_key(self, name: str, key: str) -> dict[str, str]:
        """All the player's choices, once this one is made. A rival gets the key that is freed."""
        if reason := why_not(key):
            raise InputError(f"{reason}.")
        rivals = Keymap(self.own | {name: key}).rivals(name)
        swapped = Keymap(self.own | dict.fromkeys(rivals, self.own[name]) | {name: key})
        for rival in rivals:
            if swapped.rivals(rival) or (USUAL[rival] and not swapped.own[rival]):
                raise InputError(
                    f"{label(key)} is in use. First give another to: {KEYS[rival].help}"
                )
        return {each: key for each, key in swapped.own.items() if key != USUAL[each]}
