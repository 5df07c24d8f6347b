"""Plays the real screens by keys and clicks, and reads them as text."""

import asyncio
from contextvars import copy_context
from unittest.mock import patch

from textual.color import TRANSPARENT
from textual.renderables.background_screen import BackgroundScreen
from textual.widgets import Input

from ggg_tui.play.review.findings import Point, Review
from ggg_tui.ui.app import Game
from ggg_tui.ui.battle.surprise import SurpriseScreen
from ggg_tui.ui.kit.inputs import send_input, wait_until_idle
from tests.content import CONTENT

MOST_INPUTS = 2_000  # Far more than any test needs, so that a loop which is stuck fails.
_CHARACTERS = {"plus": "+", "question_mark": "?", "space": " ", "minus": "-", "slash": "/"}
_CHARACTERS |= {"left_square_bracket": "[", "right_square_bracket": "]", "equals_sign": "="}


def even_review(content, record):
    """A level graph and nothing else, since a real review takes seconds and moves with the AI."""
    steps = (at for at, step in enumerate(record.steps) if step.state)
    yield Review(tuple(Point(at, 0, 0.5) for at in steps), complete=True)


class Player:
    def __init__(self, first=None, size=(80, 24), tempo=0, review=even_review, surprises=False):
        self._reads_surprises = surprises  # If not, each is closed as it opens.
        self._review = patch("ggg_tui.play.review.review_in_steps", review)
        self._runner = asyncio.Runner()
        self._context = copy_context()
        self.app = Game(first, tempo, lambda: CONTENT)
        self._session = self.app.run_test(size=size)
        self._inputs = 0

    def _wait(self, coroutine):
        """Runner.run would set a signal handler each time, which is slow."""
        loop = self._runner.get_loop()
        return loop.run_until_complete(loop.create_task(coroutine, context=self._context))

    def _send(self, *given):
        # A game that has crashed still shows its last screen, and ignores every key.
        assert self.app.return_code is None, "the game has stopped"
        self._inputs += 1
        assert self._inputs <= MOST_INPUTS, f"no end of input, at\n{self.text}"
        self._wait(send_input(self.pilot, list(given)))

    def __enter__(self):
        self._review.start()
        self.pilot = self._wait(self._session.__aenter__())
        self.settle()
        return self

    def __exit__(self, *error):
        try:
            self._wait(self._session.__aexit__(None, None, None))
        finally:
            self._review.stop()
            self._runner.close()

    def settle(self):
        """Wait until the GM has finished, and the screen is drawn."""

        self._wait(wait_until_idle(self.pilot))
        while isinstance(self.screen, SurpriseScreen) and not self._reads_surprises:
            self._send("key", "escape", None)
            self._wait(wait_until_idle(self.pilot))
        return self

    def press(self, keys, settle=True):
        """Keys by Textual's names, with spaces between."""

        for key in keys.split():
            self._send("key", key, _CHARACTERS.get(key))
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
        self._send("down", x, y, button)
        return self.give("up", x, y, button)

    def give(self, *given):
        self._send(*given)
        return self.settle()

    def resize(self, width, height):
        self._wait(self.pilot.resize_terminal(width, height))
        return self.settle()

    def choose(self, label):
        return self.point_at(label).press("enter")

    def point_at(self, label):
        """Move the cursor to the next line of the menu that has these words."""
        menu = (getattr(self.screen, "prompts", None) or [self.screen])[-1].menu
        for place in (*range(menu.cursor, len(menu.items)), *range(menu.cursor)):
            if label in menu._rows(place, 80)[0].plain:
                menu.cursor = place
                self.run(self.screen.redraw)
                return self
        raise AssertionError(f"no {label!r} in\n{self.text}")

    def run(self, reader):
        async def read():
            return reader()

        return self._wait(read())

    @property
    def screen(self):
        return self.app.screen

    @property
    def segments(self):
        # Under a clear tint, this is the screen as it is, in a form that Rich can render.
        whole = BackgroundScreen(self.screen, TRANSPARENT)
        return self.run(lambda: list(self.app.console.render(whole)))

    @property
    def lines(self):
        drawn = "".join(each.text for each in self.segments)
        return [line.rstrip() for line in drawn.removesuffix("\n").split("\n")]

    @property
    def text(self):
        return "\n".join(self.lines) + "\n"

    def words_in(self, panel):
        """What one panel shows, with a single space between words."""
        area = self.screen.panels[panel].region
        rows = (line[area.x : area.right] for line in self.lines[area.y : area.bottom])
        return " ".join(" ".join(rows).split())

    @property
    def svg(self):
        return self.run(lambda: self.app.export_screenshot(title="ggg", simplify=True))
