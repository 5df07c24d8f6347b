"""What the squad is told, and the ground that it will fight on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from ggg_tui.play import threat
from ggg_tui.records.record import Seat
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.state import State
from ggg_tui.rules.views import view
from ggg_tui.sheets.catalogue import armoury
from ggg_tui.ui.battle.board import chart, legend
from ggg_tui.ui.battle.mission import mission
from ggg_tui.ui.battle.scene import Scene
from ggg_tui.ui.screens.base import Command, Commands
from ggg_tui.ui.screens.page import Page
from ggg_tui.ui.text import Line, joined, text

_WORDS = 14  # The rows kept for what is not the map.


def forces(setup: Setup) -> Iterator[Text]:
    for side in Side:
        counts = Counter(
            starter.name
            for starter in setup.starters
            if starter.side is side and not (starter.cue.after or starter.cue.called)
        )
        names = (text(name + f" ×{n}" * (n > 1), side) for name, n in counts.items())
        yield Text.assemble(
            (f"{setup.name_of(side).removeprefix('the ').title():6} ", "faint"), joined(names, ", ")
        )


def difficulty(setup: Setup) -> Text:
    """By the threat ratings, which know nothing of the map or the goal."""
    chance, sums = threat.squad_chance(setup), []
    for side in Side:
        sums.append(text(f"{threat.strength(setup, side):.1f}", side))
    word = "" if setup.versus else f": {threat.grade(chance)}"
    return Text.assemble(("Threat ", "faint"), joined(sums, " against "), (word, "strong"))


def opening_scene(setup: Setup) -> Scene:
    return Scene(view(Battle(setup, armoury(), State.opening(setup)), Side.SQUAD))


class Briefing(Page):
    def __init__(self, setup: Setup, seats: Sequence[Seat], seed: int | None = None) -> None:
        super().__init__(f"Briefing: {setup.name}", self._briefing)
        self.setup = setup
        self.seats = seats
        self.seed = seed

    def commands(self) -> Commands:
        launch = Command(self.launch, "deploy")
        scrolling = {name: Command(each.run) for name, each in super().commands().items()}
        return scrolling | {"confirm": launch, "back": Command(self.game.back, "back")}

    def launch(self) -> None:
        self.game.fight(self.setup, self.seats, self.seed)

    def _briefing(self, width: int) -> Iterator[Line]:
        setup = self.setup
        yield from (setup.briefing, "")
        yield from mission(opening_scene(setup).battle)
        yield from forces(setup)
        height = max(setup.field.height + 1, self.size.height - _WORDS)
        yield from chart(opening_scene(setup), width, height)
        yield from (Text.assemble("   ", line) for line in legend(width - 3))
