"""Colours by role. Only this module and `paints` name a colour for the screen."""

from dataclasses import replace
from typing import NamedTuple

from rich.style import Style
from rich.theme import Theme as Roles
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from ggg_tui.common.caches import process_cache
from ggg_tui.ui.kit.paints import SHADES


class Colours(NamedTuple):
    """A theme's colours. Every role is one of them, or a blend of one with the background."""

    background: str = "#0c1018"
    foreground: str = "#d5dbe5"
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
COLOURS = {
    "hangar": Colours(),
    "void": Colours("#000000", "#f2f2f2", faint="#b0b0b0"),
    "daylight": Colours(
        background="#faf7f0",
        foreground="#23272e",
        strong="#000000",
        faint="#565d69",
        squad="#07579e",
        enemy="#ab2516",
        gold="#7a5200",
        good="#17662b",
        notice="#8f4700",
        alarm="#b30d3b",
        genre="#7d28a8",
        energy="#08635c",
        water="#1763b0",
        wood="#3c6b2a",
        fire="#b03f00",
    ),
}
THEMES = (*COLOURS, TERMINAL)
# No meaning rests on red against green: good is blue, and the warm colours differ in lightness.
_SAFE_ON_DARK = {"squad": "#56b4e9", "enemy": "#ff9d1e", "good": "#8ab8ff", "notice": "#fff27a"}
_SAFE_ON_DARK |= {"alarm": "#ff6a30", "genre": "#ffc4e6", "wood": "#b5b5b5"}
_SAFE_ON_LIGHT = {"enemy": "#a04300", "good": "#1f4fd6", "notice": "#6e6300", "alarm": "#6b0020"}
_SAFE_ON_LIGHT |= {"wood": "#5e5e5e"}
_TERRAINS = ("plain", "difficult", "defensive", "extreme", "base")
_TINTS = (
    "squad",
    "enemy",
    "strong",
    "heading",
    "alarm",
    "good",
    "line",
)  # Roles that are paints too.
TWO_PAINTS = "two_paints"  # In the `meta` of a half-block whose background is a pixel too.


class Palette(NamedTuple):
    """A theme for Textual's widgets, and the Rich style of each role for our own text."""

    theme: Theme
    roles: Roles


def colours_for(name: str, colour_blind: bool) -> Colours:
    """A theme's colours, with the colour-blind ones in place if they are wanted."""
    colours = COLOURS[name]
    safe = _SAFE_ON_DARK if _is_dark(colours) else _SAFE_ON_LIGHT
    return colours._replace(**safe) if colour_blind else colours


def _is_dark(colours: Colours) -> bool:
    return Color.parse(colours.background).brightness < 0.5


@process_cache(64)
def palette(name: str, colour_blind: bool) -> Palette:
    """The palette for one of `THEMES`."""
    label = f"ggg-{name}-safe" if colour_blind else f"ggg-{name}"
    if name == TERMINAL:
        theme = replace(BUILTIN_THEMES["ansi-dark"], name=label)
        return Palette(theme, _with_paints(_ansi_roles(colour_blind), 2))
    colours = colours_for(name, colour_blind)
    theme = Theme(
        name=label,
        primary=colours.squad,
        accent=colours.gold,
        foreground=colours.foreground,
        background=colours.background,
        surface=colours.background,
        panel=_blend(colours, colours.water, 0.12),
        dark=_is_dark(colours),
    )
    return Palette(theme, _with_paints(_true_colour_roles(colours), 0 if theme.dark else 1))


def _with_paints(roles: dict[str, str], column: int) -> Roles:
    """The roles, with `paint.NAME` for a pixel in front and `under.NAME` for one behind it."""
    styles = {role: Style.parse(style) for role, style in roles.items()}
    tints = {name: styles[name].color or "bright_black" for name in _TINTS}
    for name, colour in ({name: each[column] for name, each in SHADES.items()} | tints).items():
        styles[f"paint.{name}"] = Style(color=colour, bold=False, dim=False)
        styles[f"under.{name}"] = Style(bgcolor=colour, meta={TWO_PAINTS: True})
    return Roles(styles, inherit=False)


def _blend(colours: Colours, colour: str, share: float) -> str:
    """The background, with a share of a colour mixed in."""
    return Color.parse(colours.background).blend(Color.parse(colour), share).hex


def _true_colour_roles(colours: Colours) -> dict[str, str]:
    def tint(colour: str, share: float) -> str:
        return f"{colour} on {_blend(colours, colour, share)}"

    def badge(colour: str) -> str:
        return f"bold {colours.background} on {colour}"

    won, lost = _blend(colours, colours.squad, 0.8), _blend(colours, colours.enemy, 0.16)
    cool = colours.squad, colours.good, colours.genre
    seats = *cool, colours.enemy, colours.gold, colours.foreground, colours.alarm
    grounds = colours.faint, colours.water, colours.wood, colours.fire, colours.genre
    roles = {
        "squad": f"bold {colours.squad}",
        "enemy": f"bold {colours.enemy}",
        "heading": f"bold {colours.gold}",
        "key": f"bold {colours.gold}",
        "strong": f"bold {colours.strong}",
        "dice": f"bold {colours.strong}",
        "faint": colours.faint,
        "reminder": _blend(colours, colours.faint, 0.9),  # The dimmest that is legible.
        "lost": f"strike {colours.faint}",
        "thought": f"italic {colours.faint}",
        "speech": f"italic {colours.gold}",
        "line": _blend(colours, colours.faint, 0.4),
        "notice": colours.notice,
        "alarm": f"bold {colours.alarm}",
        "bad": Color.parse(colours.enemy).blend(Color.parse(colours.foreground), 0.2).hex,
        "good": colours.good,
        "genre": colours.genre,
        "energy": colours.energy,
        "chosen": f"on {_blend(colours, colours.water, 0.22)}",
        "banner": f"bold {colours.strong} on {_blend(colours, colours.alarm, 0.5)}",
        "badge.squad": badge(colours.squad),
        "badge.enemy": badge(colours.enemy),
        "badge.acting": badge(colours.gold),
        "underline": "underline",
        "logo.1": colours.gold,
        "logo.2": colours.fire,
        "logo.3": colours.alarm,
        "mark.range": f"on {_blend(colours, colours.faint, 0.24)}",
        "mark.step": tint(colours.squad, 0.25),
        "mark.path": f"bold {colours.strong} on {_blend(colours, colours.squad, 0.48)}",
        "mark.area": f"{colours.gold} on {_blend(colours, colours.fire, 0.38)}",
        "mark.threat": tint(colours.enemy, 0.22),
        "mark.goal": f"bold {tint(colours.good, 0.24)}",
        "mark.warning": f"bold {tint(colours.notice, 0.2)}",
        "mark.rule": tint(colours.genre, 0.24),
        "mark.shot": f"bold {colours.gold}",
        "mark.hit": badge(colours.alarm),
        "mark.mend": badge(colours.good),
        "mark.miss": badge(colours.faint),
        "chance.filled": f"{won} on {lost}",
        "chance.even": f"{colours.background} on {won}",
        "chance.cursor": f"bold {colours.gold} on {lost}",
        "chance.empty": f"{_blend(colours, colours.faint, 0.85)} on {lost}",
    } | {f"seat.{place}": badge(colour) for place, colour in enumerate(seats)}
    for terrain, colour in zip(_TERRAINS, grounds, strict=True):
        # The second shade makes the chequer that shows where Zones meet.
        glyph, share = (_blend(colours, colour, 0.5), 0.1) if terrain == "plain" else (colour, 0.23)
        roles[terrain] = f"{glyph} on {_blend(colours, colour, share)}"
        roles[f"{terrain}.2"] = f"{glyph} on {_blend(colours, colour, share - 0.035)}"
    return roles


def _ansi_roles(colour_blind: bool) -> dict[str, str]:
    """The roles in sixteen colours. None has a background, so NO_COLOR can use them too."""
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
        "reminder": "dim",
        "lost": "dim strike",
        "thought": "dim italic",
        "speech": "italic",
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
        "badge.acting": "bold reverse underline bright_yellow",
        "underline": "underline",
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
        "mark.rule": "magenta",
        "mark.shot": "bold bright_yellow",
        "mark.hit": "bold reverse bright_red",
        "mark.mend": f"bold reverse {good}",
        "mark.miss": "bold reverse default",
        "chance.filled": "cyan",
        "chance.even": "reverse cyan",
        "chance.cursor": "bold yellow",
        "chance.empty": "dim",
    } | {f"seat.{place}": f"bold reverse {colour}" for place, colour in enumerate(seats)}
    for terrain, style in zip(_TERRAINS, grounds, strict=True):
        roles[terrain] = roles[f"{terrain}.2"] = style
    # A unit drawn over dim Terrain must not inherit its dimness.
    return {role: style if "dim" in style else f"not dim {style}" for role, style in roles.items()}
