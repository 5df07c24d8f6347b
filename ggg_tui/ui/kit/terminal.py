"""Real terminals: what they can show, and the keys that only some of them send."""

from rich.segment import Segment
from textual import events
from textual.color import Color
from textual.filter import LineFilter

from ggg_tui.common.glyphs import PLAIN

_MODIFIERS = {"caps_lock", "num_lock", "scroll_lock", "iso_level3_shift", "iso_level5_shift"} | {
    f"{side}_{key}"
    for side in ("left", "right")
    for key in ("shift", "control", "alt", "super", "hyper", "meta")
}


class PlainGlyphs(LineFilter):
    """A filter that replaces each special glyph with an ASCII one."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=each.text.translate(PLAIN)) for each in segments]


def is_bare_modifier(event: events.Event) -> bool:
    """Whether an event is Shift or the like pressed alone, as the kitty protocol reports."""
    return isinstance(event, events.Key) and event.key.rpartition("+")[2] in _MODIFIERS
