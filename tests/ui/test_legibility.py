"""Colours and glyphs, against the published measures of what can be told apart."""

from itertools import combinations
from math import dist
from pathlib import Path

import pytest
from textual.color import Color, rgb_to_lab

from ggg_tui.common.glyphs import PLAIN
from ggg_tui.data.face import SKINS
from ggg_tui.ui.battle.tiles import GLYPHS, MARK_GLYPHS
from ggg_tui.ui.kit.palette import COLOURS, TERMINAL, colours_for, palette

ROOT = Path(__file__).parents[2]
DECORATION = {"line", "plain", "plain.2", "paint.line"}
# A face's paints are seen against each other, and no meaning rests on them.
DECORATION |= {f"paint.{name}" for name in (*SKINS, "sable", "black", "ink")}
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
DICHROMACIES = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def linear(colour):
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized]


def contrast(*colours):
    """The ratio of WCAG 2."""
    dark, light = sorted(0.2126 * r + 0.7152 * g + 0.0722 * b for r, g, b in map(linear, colours))
    return (light + 0.05) / (dark + 0.05)


def as_seen(colour, matrix):
    shares = (sum(map(float.__mul__, row, linear(Color.parse(colour)))) for row in matrix)
    return rgb_to_lab(Color(*(round(255 * min(1, max(0, c)) ** (1 / 2.2)) for c in shares)))


@pytest.mark.parametrize("colour_blind", [False, True])
@pytest.mark.parametrize("theme", COLOURS)
def test_every_role_stands_out_from_its_background(theme, colour_blind):
    colours, weak = colours_for(theme, colour_blind), []
    for role, style in palette(theme, colour_blind).roles.styles.items():
        foreground = (
            Color.from_rich_color(style.color) if style.color else Color.parse(colours.foreground)
        )
        background = (
            Color.from_rich_color(style.bgcolor)
            if style.bgcolor
            else Color.parse(colours.background)
        )
        is_text = style.bgcolor is None or role.startswith(("badge", "seat", "banner"))
        least = 4.5 if is_text and not role.startswith("paint.") else 3
        is_exempt = role in DECORATION or role.startswith("under.")  # Each is a paint again.
        if not is_exempt and contrast(foreground, background) < least:
            weak.append(role)
    assert weak == []


@pytest.mark.parametrize("dichromacy", DICHROMACIES)
@pytest.mark.parametrize("theme", COLOURS)
def test_the_colour_blind_palette_keeps_sides_and_states_of_health_apart(theme, dichromacy):
    colours = colours_for(theme, colour_blind=True)
    for pair in (
        (colours.squad, colours.enemy),
        *combinations((colours.good, colours.notice, colours.alarm), 2),
    ):
        assert dist(*(as_seen(colour, DICHROMACIES[dichromacy]) for colour in pair)) > 25, pair


def test_the_sixteen_colours_have_every_role_and_no_background_but_for_pixels():
    styles = palette(TERMINAL, False).roles.styles
    assert styles.keys() == palette("hangar", False).roles.styles.keys()
    assert {role.split(".")[0] for role, style in styles.items() if style.bgcolor} == {"under"}


def test_every_glyph_of_ours_has_a_plain_one():
    paths = (*ROOT.glob("ggg_tui/**/*.py"), *ROOT.glob("content/**/*.toml"))
    used = {sign for path in paths for sign in path.read_text("utf-8").translate(PLAIN)}
    # The apostrophe is only read.
    assert {sign for sign in used if not sign.isascii()} == {"ʼ"}


def test_signs_that_differ_on_the_map_still_differ_in_ascii():
    signs = {*GLYPHS.values(), *MARK_GLYPHS.values()} - {"•"}  # A shot in flight may be a star.
    assert len({sign.translate(PLAIN) for sign in signs}) == len(signs)
