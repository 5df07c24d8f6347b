"""Plays the real screens by keys and clicks, and reads them as text."""

import asyncio

from textual.widgets import Input

from ggg_tui.ui.app import Game
from ggg_tui.ui.inputs import give, settle

_CHARACTERS = {"plus": "+", "question_mark": "?", "space": " ", "minus": "-", "slash": "/"}
_CHARACTERS |= {"left_square_bracket": "[", "right_square_bracket": "]", "equals_sign": "="}


class Player:
    def __init__(self, first=None, size=(80, 24), tempo=0):
        self._runner = asyncio.Runner()
        self.app = Game(first, tempo)
        self._session = self.app.run_test(size=size)

    def __enter__(self):
        self.pilot = self._runner.run(self._session.__aenter__())
        self.settle()
        return self

    def __exit__(self, *error):
        try:
            self._runner.run(self._session.__aexit__(None, None, None))
        finally:
            self._runner.close()

    def settle(self):
        """Wait until the GM has finished, and the screen is drawn."""

        self._runner.run(settle(self.pilot))
        return self

    def press(self, keys, settle=True):
        """Keys by Textual's names, with spaces between."""

        for key in keys.split():
            self._runner.run(give(self.pilot, ["key", key, _CHARACTERS.get(key)]))
            if settle:
                self.settle()
        return self

    def type(self, words):
        """Replace what is in the text box, and press Enter."""
        self.run(lambda: setattr(self.screen.query_one(Input), "value", words))
        return self.press("enter")

    def click(self, words, nth=0):
        """Click on the first character of some words on the screen."""
        places = [(line.find(words), y) for y, line in enumerate(self.lines) if words in line]
        return self.click_at(*places[nth])

    def click_at(self, x, y, button=1):
        for motion in "down", "up":
            self._runner.run(give(self.pilot, [motion, x, y, button]))
        return self.settle()

    def resize(self, width, height):
        self._runner.run(self.pilot.resize_terminal(width, height))
        return self.settle()

    def choose(self, label):
        """Walk a menu to the line with this label, and press Enter."""
        for _ in range(60):
            if any(line.lstrip().startswith("▸") and label in line[:50] for line in self.lines):
                return self.press("enter")
            self.press("down")
        raise AssertionError(f"no {label!r} in\n{self.text}")

    def run(self, reader):
        async def read():
            return reader()

        return self._runner.run(read())

    @property
    def screen(self):
        return self.app.screen

    @property
    def lines(self):
        strips = self.run(self.screen._compositor.render_strips)
        return [strip.text.rstrip() for strip in strips]

    @property
    def text(self):
        return "\n".join(self.lines) + "\n"

    @property
    def svg(self):
        return self.run(lambda: self.app.export_screenshot(title="ggg", simplify=True))
