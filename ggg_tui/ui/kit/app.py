"""The part of the application that screens use: its settings and its stack of screens."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from ggg_tui.common.glyphs import PLAIN
from ggg_tui.records.crash_report import Files, Input, input_log
from ggg_tui.ui.kit import settings
from ggg_tui.ui.kit.idle_work import IdleWork
from ggg_tui.ui.kit.keymap import Keymap
from ggg_tui.ui.kit.palette import TERMINAL, TWO_PAINTS, palette
from ggg_tui.ui.kit.settings import TEMPOS, Settings

if TYPE_CHECKING:
    from ggg_tui.data.content import Content
    from ggg_tui.records.record import Seat
    from ggg_tui.rules.setup import Setup
    from ggg_tui.rules.state import State


class _PlainGlyphs(LineFilter):
    """A filter that replaces each special glyph with an ASCII one."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=each.text.translate(PLAIN)) for each in segments]


class _WholeBlocks(LineFilter):
    """A filter that fills each half-block whose other half only its background would show."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        last = segments[-1].style if segments else None
        filled, ground = [], last.background_style if last else Style()
        for each in segments:
            if each.text.startswith("▀") and each.style and TWO_PAINTS in each.style.meta:
                filled.append(Segment("█" * len(each.text), each.style + ground))
            else:
                filled.append(each)
                if each.style and each.text.endswith((" ", "▀", "▄", "█")) and not each.style.bold:
                    ground = each.style.background_style  # Of the ground, and not of a badge.
        return filled


_PLAIN, _NO_COLOUR, _WHOLE = _PlainGlyphs(), NoColor(), _WholeBlocks()


def _clear_painted_lines(screen: Screen[Any]) -> None:
    for widget in screen.walk_children(with_self=True):
        widget.refresh()


def _is_base(screen: Screen[Any]) -> bool:
    return getattr(screen, "is_base", False)


class BaseApp(App[None]):
    """What a screen may ask of the application. It imports no screen; `ui.app.Game` does."""

    def __init__(self, tempo: float | None, load: Callable[[], Content]) -> None:
        super().__init__()
        self.idle_work = IdleWork()
        self.no_color = bool(os.environ.get("NO_COLOR"))  # An empty one counts as unset.
        self.few_colours = self.no_color
        self.ascii_only = False
        self.works_in_background = False  # Only on a terminal, so that a replay of keys is exact.
        self._tempo, self._load = tempo, load
        self._css_theme = ""  # The theme that the styles were last parsed for.
        self.console.push_theme(palette(TERMINAL, False).roles)
        chosen, self.settings_error = settings.load()
        self.apply_settings(chosen)

    @cached_property
    def content(self) -> Content:
        """The content that screens start from. It is made on first use: the title needs none."""
        from ggg_tui.data.homebrew import with_packs

        return with_packs(self._book)

    @cached_property
    def _book(self) -> Content:
        return self._load()

    def forget_content(self) -> None:
        """Switch off the command line's house rules, and take up any change to the packs."""
        vars(self).pop("content", None)

    def restart_input_log(
        self, arguments: Sequence[str], files: Callable[[], Files], *inputs: Input
    ) -> None:
        """Start a crash report's log afresh, from the command, files and inputs that lead here."""
        input_log.begin(arguments, files, [["resize", *self.size], *inputs])

    # Settings.

    def apply_settings(self, chosen: Settings) -> None:
        """Use these settings from now on, without saving them."""
        self.settings, self.keymap = chosen, Keymap(chosen.keys)
        self.set_keymap(self.keymap.overrides())
        self.tempo = TEMPOS[chosen.animation] if self._tempo is None else self._tempo
        theme, roles = palette(TERMINAL if self.few_colours else chosen.theme, chosen.colour_blind)
        self.console.pop_theme()
        self.console.push_theme(roles)
        self.register_theme(theme)
        self.theme = theme.name
        for screen in self.screen_stack:
            _clear_painted_lines(screen)

    def change_settings(self, **changes: Any) -> None:
        """Apply and save changes to the settings. They stay applied even if saving fails."""
        before = self.settings
        self.apply_settings(before._replace(**changes))
        settings.save(changes, before)

    def on_load(self) -> None:
        self.stylesheet.set_variables(self.get_css_variables())
        self._css_theme = self.theme

    def refresh_css(self, animate: bool = True) -> None:
        """Parse the styles again only for a new theme. Textual would do it twice at launch."""
        if self.theme != self._css_theme:
            self._css_theme = self.theme
            super().refresh_css(animate)

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own filters turn ANSI colours into RGB, which no palette of ours needs.
        filters: list[LineFilter] = [_NO_COLOUR] if self.no_color else []
        if self.settings.ascii or self.ascii_only:
            filters.append(_PLAIN)
        return [_WHOLE, *filters] if filters else []

    # The stack of screens.

    @property
    def has_base(self) -> bool:
        """Whether a base screen, such as a hangar or a Season, is open."""
        return any(map(_is_base, self.screen_stack))

    def back(self) -> None:
        """Close the top screen, or exit from the title."""
        if len(self.screen_stack) > 1:
            _clear_painted_lines(self.screen)  # A cache of Textual's would keep them long after.
            self.pop_screen()
        else:
            self.exit()

    def back_to_base(self) -> None:
        """Close screens down to the nearest base screen, or else to the title."""
        while len(self.screen_stack) > 1 and not _is_base(self.screen):
            self.back()

    def push_over_base(self, screen: Screen[None]) -> None:
        """Open a screen in the place of all those that `back_to_base` closes."""
        self.back_to_base()
        self.push_screen(screen)

    # These open screens from the layers above, so `Game` implements them.

    def open_route(self, name: str) -> None:
        """Open a screen by its name in `ui.routes`, unless it is on top already."""
        raise NotImplementedError

    def resume(self, path: Path | None = None) -> None:
        """Open a saved battle or Season: the latest, by default."""
        raise NotImplementedError

    def open_party(self, path: Path) -> None:
        """Open the screen of the party in this file."""
        raise NotImplementedError

    def start_battle(
        self,
        setup: Setup,
        seats: Sequence[Seat],
        seed: int | None = None,
        start: State | None = None,
        notice: str = "",
    ) -> None:
        """Begin a saved match, and open it with a notice above its map."""
        raise NotImplementedError
