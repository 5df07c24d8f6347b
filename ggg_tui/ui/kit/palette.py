"""Colours by role. Nothing else in the game names a colour."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from rich.theme import Theme as Roles
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from ggg_tui.common.caches import process_cache


class Inks(NamedTuple):
    """A theme's few colours. Every role is one of them, or a wash of one on the paper."""

    paper: str = "#0c1018"
    ink: str = "#d5dbe5"
    strong: str = "#ffffff"
    faint: str = "#8f9aad"
    squad: str = "#5cc8ff"
    enemy: str = "#ff7a6b"
    gold: str = "#ffcf5c"
    good: str = "#7ee08a"
    notice: str = "#ffb454"
    alarm: str = "#ff5c7a"
    genre: str = "#e59bff"
    energy: str = "#6ee7d8"
    water: str = "#4f9be6"
    wood: str = "#8fb380"
    fire: str = "#ff8c42"


TERMINAL = "terminal"  # The terminal's own sixteen colours, on its own background.
INKS = {
    "hangar": Inks(),
    "void": Inks("#000000", "#f2f2f2", faint="#b0b0b0"),
    "daylight": Inks(
        *("#faf7f0", "#23272e", "#000000", "#565d69", "#07579e", "#ab2516", "#7a5200"),
        *("#17662b", "#8f4700", "#b30d3b", "#7d28a8", "#08635c", "#1763b0", "#3c6b2a", "#b03f00"),
    ),
}
THEMES = (*INKS, TERMINAL)
# No meaning rests on red against green: good is blue, and the warm colours differ in lightness.
_SAFE_ON_DARK = {"squad": "#56b4e9", "enemy": "#ff9d1e", "good": "#8ab8ff", "notice": "#fff27a"}
_SAFE_ON_DARK |= {"alarm": "#ff6a30", "genre": "#ffc4e6", "wood": "#b5b5b5"}
_SAFE_ON_LIGHT = {"enemy": "#a04300", "good": "#1f4fd6", "notice": "#6e6300", "alarm": "#6b0020"}
_SAFE_ON_LIGHT |= {"wood": "#5e5e5e"}
_TERRAINS = ("plain", "difficult", "defensive", "extreme", "base")


class Palette(NamedTuple):
    theme: Theme
    roles: Roles


def inks_for(name: str, colour_blind: bool) -> Inks:
    inks = INKS[name]
    return (
        inks._replace(**(_SAFE_ON_DARK if _is_dark(inks) else _SAFE_ON_LIGHT))
        if colour_blind
        else inks
    )


def _is_dark(inks: Inks) -> bool:
    return Color.parse(inks.paper).brightness < 0.5


@process_cache(64)
def palette(name: str, colour_blind: bool) -> Palette:
    label = f"ggg-{name}" + "-safe" * colour_blind
    if name == TERMINAL:
        theme = replace(BUILTIN_THEMES["ansi-dark"], name=label)
        return Palette(theme, Roles(_sixteen(colour_blind), inherit=False))
    inks = inks_for(name, colour_blind)
    theme = Theme(
        name=label,
        primary=inks.squad,
        accent=inks.gold,
        foreground=inks.ink,
        background=inks.paper,
        surface=inks.paper,
        panel=_wash(inks, inks.water, 0.12),
        dark=_is_dark(inks),
    )
    return Palette(theme, Roles(_full(inks), inherit=False))


def _wash(inks: Inks, colour: str, share: float) -> str:
    return Color.parse(inks.paper).blend(Color.parse(colour), share).hex


def _full(inks: Inks) -> dict[str, str]:
    def tint(colour: str, share: float) -> str:
        return f"{colour} on {_wash(inks, colour, share)}"

    def badge(colour: str) -> str:
        return f"bold {inks.paper} on {colour}"

    seats = inks.squad, inks.good, inks.genre, inks.enemy, inks.gold, inks.ink, inks.alarm
    grounds = inks.faint, inks.water, inks.wood, inks.fire, inks.genre
    roles = {
        "squad": f"bold {inks.squad}",
        "enemy": f"bold {inks.enemy}",
        "heading": f"bold {inks.gold}",
        "key": f"bold {inks.gold}",
        "strong": f"bold {inks.strong}",
        "dice": f"bold {inks.strong}",
        "faint": inks.faint,
        "thought": f"italic {inks.faint}",
        "line": _wash(inks, inks.faint, 0.4),
        "notice": inks.notice,
        "alarm": f"bold {inks.alarm}",
        "bad": Color.parse(inks.enemy).blend(Color.parse(inks.ink), 0.2).hex,
        "good": inks.good,
        "genre": inks.genre,
        "energy": inks.energy,
        "chosen": f"on {_wash(inks, inks.water, 0.22)}",
        "banner": f"bold {inks.strong} on {_wash(inks, inks.alarm, 0.5)}",
        "badge.squad": badge(inks.squad),
        "badge.enemy": badge(inks.enemy),
        "logo.1": inks.gold,
        "logo.2": inks.fire,
        "logo.3": inks.alarm,
        "mark.range": f"on {_wash(inks, inks.faint, 0.24)}",
        "mark.step": tint(inks.squad, 0.25),
        "mark.path": f"bold {inks.strong} on {_wash(inks, inks.squad, 0.48)}",
        "mark.area": f"{inks.gold} on {_wash(inks, inks.fire, 0.38)}",
        "mark.threat": tint(inks.enemy, 0.22),
        "mark.goal": f"bold {tint(inks.good, 0.24)}",
        "mark.warning": f"bold {tint(inks.notice, 0.2)}",
        "mark.taint": tint(inks.genre, 0.24),
        "mark.shot": f"bold {inks.gold}",
        "mark.hit": badge(inks.alarm),
        "mark.mend": badge(inks.good),
        "mark.miss": badge(inks.faint),
    } | {f"seat.{place}": badge(colour) for place, colour in enumerate(seats)}
    for terrain, colour in zip(_TERRAINS, grounds, strict=True):
        # The second shade makes the chequer that shows where Zones meet.
        glyph, share = (_wash(inks, colour, 0.5), 0.1) if terrain == "plain" else (colour, 0.23)
        roles[terrain] = f"{glyph} on {_wash(inks, colour, share)}"
        roles[f"{terrain}.2"] = f"{glyph} on {_wash(inks, colour, share - 0.035)}"
    return roles


def _sixteen(colour_blind: bool) -> dict[str, str]:
    """No backgrounds, and no meaning in colour alone, so that NO_COLOR can use it too."""
    enemy, good = ("yellow", "cyan") if colour_blind else ("bright_red", "green")
    seats = "cyan", "green", "magenta", enemy, "yellow", "default", "red"
    grounds = "dim", "cyan", "green", "bright_red", "magenta"
    roles = {
        "squad": "bold cyan",
        "enemy": f"bold {enemy}",
        "heading": "bold yellow",
        "key": "bold yellow",
        "strong": "bold",
        "dice": "bold",
        "faint": "dim",
        "thought": "dim italic",
        "line": "dim",
        "notice": "yellow",
        "alarm": "bold bright_red",
        "bad": enemy,
        "good": good,
        "genre": "bright_magenta",
        "energy": "cyan",
        "chosen": "bold underline",
        "banner": "bold reverse bright_red",
        "badge.squad": "bold reverse cyan",
        "badge.enemy": f"bold reverse {enemy}",
        "logo.1": "bright_yellow",
        "logo.2": "yellow",
        "logo.3": "bright_red",
        "mark.range": "default",
        "mark.step": "cyan",
        "mark.path": "bold cyan",
        "mark.area": "bold reverse yellow",
        "mark.threat": f"bold {enemy}",
        "mark.goal": f"bold {good}",
        "mark.warning": "bold yellow",
        "mark.taint": "magenta",
        "mark.shot": "bold bright_yellow",
        "mark.hit": "bold reverse bright_red",
        "mark.mend": f"bold reverse {good}",
        "mark.miss": "bold reverse default",
    } | {f"seat.{place}": f"bold reverse {colour}" for place, colour in enumerate(seats)}
    for terrain, style in zip(_TERRAINS, grounds, strict=True):
        roles[terrain] = roles[f"{terrain}.2"] = style
    # What stands on faint ground is not faint itself.
    return {role: style if "dim" in style else f"not dim {style}" for role, style in roles.items()}
