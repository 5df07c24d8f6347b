"""A replay as an asciicast v2 recording, taken from the real screen with no terminal."""

import json
from collections.abc import Iterator

from rich.color import ColorSystem
from textual.pilot import Pilot
from textual.strip import Strip

from ggg_tui.records.record import Record
from ggg_tui.ui.app import Game
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.kit.inputs import wait_until_idle
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.settings import Settings

WIDTH, HEIGHT = 100, 32
PAUSE = 3  # Seconds on the first and last pictures.


def _painted_lines(screen: ReplayScreen) -> Iterator[tuple[str, Strip]]:
    """Each line on the screen, after the escape code that moves the cursor there."""
    for panel in screen.query(Panel).exclude("#hints").exclude("#error"):
        region = panel.region
        for y, strip in enumerate(panel.render_lines(region.reset_offset) if region else ()):
            yield f"\x1b[{region.y + y + 1};{region.x + 1}H", strip


def _output(strip: Strip) -> str:
    return "".join(
        style.render(words, color_system=ColorSystem.TRUECOLOR) if style else words
        for words, style, _ in strip.simplify()
    )


def asciicast(record: Record) -> str:
    """The text of an asciicast file that shows a whole battle."""
    header = {"version": 2, "width": WIDTH, "height": HEIGHT, "title": record.setup.name}
    lines: list[object] = [header]
    shown: dict[str, str] = {}
    strips: dict[str, Strip] = {}  # A line that has not been painted again is the same object.

    def changes(screen: ReplayScreen) -> str:
        """The output that draws what has changed since the last frame."""
        painted = dict(_painted_lines(screen))
        new = {move: _output(s) for move, s in painted.items() if s is not strips.get(move)}
        strips.update(painted)
        changed = {move: line for move, line in new.items() if shown.get(move) != line}
        shown.update(changed)
        return "".join(move + line for move, line in changed.items())

    async def record_frames(pilot: Pilot[object]) -> None:
        await wait_until_idle(pilot)
        screen = game.screen
        assert isinstance(screen, ReplayScreen)
        background = screen.styles.background
        clear = f"\x1b[?25l\x1b[48;2;{background.r};{background.g};{background.b}m\x1b[2J"
        lines.append([0.0, "o", clear + changes(screen)])
        clock: float = PAUSE
        while screen.position < screen.replay.last:
            for frame in screen.advance():
                screen.show_frame(frame)
                lines.append([round(clock, 3), "o", changes(screen)])
                clock += frame.seconds
        lines.append([round(clock + PAUSE, 3), "o", f"\x1b[0m\x1b[{HEIGHT};1H\x1b[?25h"])
        game.exit()

    game = Game(lambda: ReplayScreen(record))
    game.no_color = game.few_colours = False  # A recording looks the same whoever makes it.
    game.apply_settings(Settings())
    game.run(headless=True, size=(WIDTH, HEIGHT), auto_pilot=record_frames)
    if game.fatal_error:
        raise game.fatal_error
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
