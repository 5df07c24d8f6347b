"""Every key in the game. Bindings, hints and the help page are all made from this table."""

from __future__ import annotations

from typing import NamedTuple

from textual.binding import Binding


class Key(NamedTuple):
    keys: str  # As Textual names them, with commas between.
    shown: str
    help: str


GROUPS: dict[str, dict[str, Key]] = {
    "Everywhere": {
        "confirm": Key("enter", "Enter", "Choose, or confirm"),
        "back": Key("escape,backspace", "Esc", "Go back"),
        "north": Key("up,k", "↑ k", "Up"),
        "south": Key("down,j", "↓ j", "Down"),
        "west": Key("left,h", "← h", "Left"),
        "east": Key("right,l", "→ l", "Right"),
        "page_up": Key("pageup", "PgUp", "Scroll up"),
        "page_down": Key("pagedown", "PgDn", "Scroll down"),
        "help": Key("question_mark,f1", "?", "This page"),
        "codex": Key("slash", "/", "Search the codex of rules"),
        "quit": Key("q", "q", "Leave the screen. A battle is always saved"),
    },
    "On the map": {
        "northwest": Key("y,home", "y", "Up and left"),
        "northeast": Key("u", "u", "Up and right"),
        "southwest": Key("b,end", "b", "Down and left"),
        "southeast": Key("n", "n", "Down and right"),
        "next": Key("tab", "Tab", "Next target or unit"),
        "previous": Key("shift+tab", "Shift+Tab", "Previous target or unit"),
        "switch": Key("space", "Space", "With an area Weapon: steer the aim, or the step"),
    },
    "In battle": {
        "details": Key("i", "i", "The whole forecast, or the rule behind a menu line"),
        "examine": Key("x", "x", "Examine any unit or Terrain"),
        "threats": Key("t", "t", "Show where enemies can strike"),
        "log": Key("v", "v", "The whole log, with all its dice and sums"),
        "reflexes": Key("s", "s", "Set which reactions you are asked about"),
        "mission": Key("m", "m", "The objectives, and what is to come"),
        "hint": Key("g", "g", "A hint: what the veteran AI would do, and why"),
        "autopilot": Key("a", "a", "Hand this unit to the autopilot"),
        "undo": Key("z", "z", "Undo, back to the last die or reveal"),
        "seats": Key("o", "o", "Set the AI's level, take back a unit or a seat, or concede"),
    },
    "After a battle": {
        "rematch": Key("r", "r", "Fight it again with new dice"),
        "watch": Key("w", "w", "Watch its replay"),
    },
    "In a replay": {
        "play": Key("space", "Space", "Play or pause"),
        "faster": Key("plus,equals_sign", "+", "Faster"),
        "slower": Key("minus", "-", "Slower"),
        "action_on": Key("right,l", "←→", "One Action on. ← goes back"),
        "action_back": Key("left,h", "", ""),
        "turn_on": Key("down,j", "↑↓", "One Turn on. ↑ goes back"),
        "turn_back": Key("up,k", "", ""),
        "round_on": Key(
            "pagedown,right_square_bracket", "[ ]", "One Round on, or PgDn. [ goes back"
        ),
        "round_back": Key("pageup,left_square_bracket", "", ""),
        "highlight_on": Key("tab", "Tab", "The next Maim, kill or Boss Level. Shift goes back"),
        "highlight_back": Key("shift+tab", "", ""),
        "last": Key("end", "End", "To the end. Home goes to the start"),
        "first": Key("home", "", ""),
    },
    "In the hangar": {
        "test_fight": Key("f", "f", "Fight the chosen enemy"),
        "simulate": Key("m", "m", "Simulate a hundred fights against it"),
        "roll": Key("r", "r", "Roll a sensible build"),
        "save": Key("s,ctrl+s", "s", "Save. e exports a Markdown sheet, and z undoes"),
        "tension_up": Key("plus,equals_sign", "+-", "The Tension that the odds are for"),
        "tension_down": Key("minus", "", ""),
    },
    "Among the saves": {
        "rename": Key("r", "r", "Rename"),
        "import": Key("i", "i", "Import a save from a file"),
        "export": Key("e", "e", "Export a copy"),
        "delete": Key("d,delete", "d", "Delete, after asking"),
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


def bindings() -> list[Binding]:
    return [Binding(key.keys, f"command('{name}')", id=name) for name, key in KEYS.items()]
