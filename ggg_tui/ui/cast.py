"""A replay as an asciicast v2 recording, filmed from the real screen with no terminal."""

from __future__ import annotations

import json
from collections.abc import Iterator

from rich.color import ColorSystem
from textual.pilot import Pilot

from ggg_tui.records.record import Record
from ggg_tui.ui.app import Game
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.settings import Settings

WIDTH, HEIGHT = 100, 32
LINGER = 3  # Seconds on the first and last pictures.


class _Camera:
    """Gives only what has changed since its last picture."""

    def __init__(self, theatre: ReplayScreen) -> None:
        self.theatre = theatre
        self._shown: dict[tuple[int, int], str] = {}

    def picture(self) -> str:
        self.theatre.redraw()
        lines = dict(self._lines())
        changed = (
            f"\x1b[{y};{x}H{s}" for (x, y), s in lines.items() if self._shown.get((x, y)) != s
        )
        picture, self._shown = "".join(changed), lines
        return picture

    def _lines(self) -> Iterator[tuple[tuple[int, int], str]]:
        for panel in self.theatre.query(Panel).exclude("#hints").exclude("#error"):
            region = panel.region
            for y, strip in enumerate(panel.render_lines(region.reset_offset) if region else ()):
                painted = (
                    style.render(words, color_system=ColorSystem.TRUECOLOR) if style else words
                    for words, style, _ in strip.simplify()
                )
                yield (region.x + 1, region.y + y + 1), "".join(painted)


def asciicast(record: Record) -> str:
    header = {"version": 2, "width": WIDTH, "height": HEIGHT, "title": record.setup.name}
    lines: list[object] = [header]

    async def film(pilot: Pilot[object]) -> None:
        await pilot.pause()
        theatre = game.screen
        assert isinstance(theatre, ReplayScreen)
        camera, paper = _Camera(theatre), theatre.styles.background
        clear = f"\x1b[?25l\x1b[48;2;{paper.r};{paper.g};{paper.b}m\x1b[2J"
        lines.append([0.0, "o", clear + camera.picture()])
        clock: float = LINGER
        while theatre.place < theatre.replay.last:
            for scene, seconds in theatre.unfold():
                theatre.scene = scene
                lines.append([round(clock, 3), "o", camera.picture()])
                clock += seconds
        lines.append([round(clock + LINGER, 3), "o", f"\x1b[0m\x1b[{HEIGHT};1H\x1b[?25h"])
        game.exit()

    game = Game(lambda: ReplayScreen(record))
    game.no_color = game.few_colours = False  # A recording looks the same whoever makes it.
    game.apply_settings(Settings())
    game.run(headless=True, size=(WIDTH, HEIGHT), auto_pilot=film)
    if game.fault:
        raise game.fault
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
