"""Colours by role. Nothing else in the game names a colour."""

from __future__ import annotations

from rich.theme import Theme as Roles
from textual.theme import Theme

THEME = Theme(
    name="hangar",
    primary="#5cc8ff",
    accent="#ffcf5c",
    foreground="#d5dbe5",
    background="#0c1018",
    surface="#0c1018",
    panel="#1a2230",
)

ROLES = Roles(
    {
        "squad": "bold #5cc8ff",
        "enemy": "bold #ff7a6b",
        "heading": "bold #ffcf5c",
        "strong": "bold #ffffff",
        "faint": "#8590a3",
        "thought": "italic #8590a3",
        "line": "#39465c",
        "key": "bold #ffcf5c",
        "notice": "#ffb454",
        "alarm": "bold #ff5c7a",
        "bad": "#ff9a85",
        "good": "#7ee08a",
        "dice": "bold #ffffff",
        "genre": "#e59bff",
        "energy": "#6ee7d8",
        "chosen": "on #26344b",
        "banner": "bold #ffffff on #a3243b",
        "badge.squad": "bold #06121c on #5cc8ff",
        "badge.enemy": "bold #1f0805 on #ff7a6b",
        "seat.0": "bold #06121c on #5cc8ff",
        "seat.1": "bold #06200c on #7ee08a",
        "seat.2": "bold #1d0626 on #d9a0ff",
        "seat.3": "bold #1f0805 on #ff7a6b",
        "seat.4": "bold #1a1400 on #ffcf5c",
        "seat.5": "bold #101010 on #e8e8e8",
        "seat.6": "bold #ffffff on #a3243b",
        "logo.1": "#ffe08a",
        "logo.2": "#ffb454",
        "logo.3": "#ff7a6b",
        # The map. A Terrain's second shade makes the chequer that shows where Zones meet.
        "plain": "#46546b on #161e2b",
        "plain.2": "#46546b on #121924",
        "difficult": "#4f8fd1 on #12304f",
        "difficult.2": "#4f8fd1 on #102a46",
        "defensive": "#7d9a72 on #27382a",
        "defensive.2": "#7d9a72 on #223125",
        "extreme": "#ff8c42 on #4d1f10",
        "extreme.2": "#ff8c42 on #441b0e",
        "base": "#b9a6ff on #2b2552",
        "base.2": "#b9a6ff on #262048",
        "mark.range": "on #2a2f38",
        "mark.step": "#8fd8ff on #1c4260",
        "mark.path": "bold #ffffff on #2a6791",
        "mark.area": "#ffd27a on #7a4a12",
        "mark.threat": "#ff9a85 on #4a1c26",
        "mark.goal": "bold #b6f5be on #1d4a2b",
        "mark.warning": "bold #ffb454 on #3d2a10",
        "mark.taint": "#c9a0ff on #33244a",
        "mark.shot": "bold #fff3b0",
        "mark.hit": "bold #ffffff on #d62f4b",
        "mark.mend": "bold #06200c on #7ee08a",
        "mark.miss": "bold #ffffff on #4a5568",
    }
)
