"""Choosing a mission of the tutorial."""

from functools import partial

from rich.text import Text

from ggg_tui.data.missions import Mission, missions
from ggg_tui.play.tutorial import is_done
from ggg_tui.ui.battle.board import board_picture
from ggg_tui.ui.battle.line_up import line_up
from ggg_tui.ui.battle.reference import Reference
from ggg_tui.ui.battle.tutorial import MissionScreen
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.text import Line, ruled, text, wrapped
from ggg_tui.ui.menus.briefing import opening_view

_FRAME_ROWS = 3  # The heading and the hints.


class Tutorial(Chooser):
    heading = "Tutorial: short missions, each with an answer to find"
    menu_title = "Missions"
    verb = "play"

    def on_screen_resume(self) -> None:
        """List the missions afresh, and point at the first that is not done."""
        done = [(mission, is_done(mission)) for mission in missions(self.content)]
        self.menu.items = [self._item(*each) for each in done]
        self.menu.cursor = next((place for place, (_, won) in enumerate(done) if not won), 0)

    def _item(self, mission: Mission, done: bool) -> Item:
        note = text("✓ done" if done else "", "good")
        play = self.opens(MissionScreen, mission)
        return Item(mission.topic, play, note, detail=partial(self._detail, mission))

    def _detail(self, mission: Mission, width: int) -> list[Line]:
        """The story and the goal, over the map and a picture of each unit as room allows."""
        setup, opening = mission.setup, opening_view(self.content, mission.setup)
        goal = Text.assemble(("Goal   ", "faint"), (setup.goal, "strong"))
        story = ruled(setup.name, width), setup.briefing, "", goal, ""
        lines: list[Line] = [*wrapped(story, width)]
        room = self.size.height - _FRAME_ROWS - len(lines)
        board = [*board_picture(self.content, opening, width, room * 2 // 3), Text()]
        if not self.wide:
            return [*lines, *board]
        reference = Reference(self.content, opening.battle, self.game.keymap)
        units = sorted(opening.battle.present, key=lambda unit: (unit.allied, unit.side))
        return [*lines, *board, *line_up(reference, units, width, room - len(board))]
