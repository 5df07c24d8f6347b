"""The battle screen of the tutorial, which shows a lesson under the menus."""

from collections.abc import Callable, Iterator
from itertools import chain

from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.gm.advice import Proposal
from ggg_tui.play import tutorial
from ggg_tui.records.crash_report import Input
from ggg_tui.records.record import NOTHING_AHEAD, Ahead, SeatAnswer
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.options import Option
from ggg_tui.rules.orders import Order
from ggg_tui.rules.requests import SeatRequest
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.turn import Turn
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, wrapped


class LessonMenu(TurnMenu):
    """A Turn's menu that starts on what the lesson asks, so that Enter alone will do."""

    def __init__(self, host: PromptHost, turn: Turn, drill: tutorial.TutorialMatch) -> None:
        self.lesson, self.wanted = drill.lesson, drill.hint().answer
        super().__init__(host, turn)

    def _weapon_proposal(self, gear: Gear) -> Proposal:
        action = self.turn.actions.get(self.lesson.asks)
        if action and action.offensive:
            return self.adviser.best(action.name, gear.name)
        return super()._weapon_proposal(gear)

    def _add(self, item: Item, proposal: Proposal) -> None:
        wanted, order = self.wanted, proposal.order
        if isinstance(wanted, Order) and not order.weapon and order.action == wanted.action:
            proposal = Proposal(wanted, proposal.score)
            item = self._action_item(proposal)
        super()._add(item, proposal)

    def _option_items(self, options: list[Option]) -> list[Item]:
        items = super()._option_items(options)
        later = {option.id for option in options if self.lesson.postpones(option)}
        for item in items:
            item.refusal = item.refusal or ("not yet" if later.issuperset(item.answers) else None)
        return items

    def _suggestion(self) -> int:
        orders = (index for index, each in enumerate(self._proposals) if each.order == self.wanted)
        lines = (index for index, item in enumerate(self.menu.items) if self.wanted in item.answers)
        return next(chain(orders, lines), 0)


class Tutorial(BattleScreen):
    extra_rows = 3

    def __init__(self) -> None:
        self.drill = tutorial.begin(self.game.content)
        super().__init__(self.drill)

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Panel(self._lesson, id="lesson")

    def restart_input_log(self, save: Callable[[], str], *inputs: Input) -> None:
        """Keep the input log from the title, since a save would not open as the tutorial."""

    def _lesson(self, width: int, height: int) -> Iterator[Line]:
        lessons = tutorial.lessons(self.content)
        index = tutorial.progress(self.content, self.events_so_far())
        title = f"{index + 1}/{len(lessons)} {lessons[index].title}. "
        words = self.game.keymap.fill_in(lessons[index].words)
        return wrapped([Text.assemble((title, "heading"), words)], width)

    def _prompt_for(self, decision: SeatRequest, battle: Battle) -> Prompt:
        if isinstance(decision, Turn) and self.drill.lesson.asks:
            return LessonMenu(self, decision.within(battle), self.drill)
        return super()._prompt_for(decision, battle)

    def answer(self, answer: SeatAnswer, ahead: Ahead = NOTHING_AHEAD) -> None:
        if reason := self.drill.why_not_yet(answer):
            self.error = reason
        else:
            super().answer(answer, ahead)

    def commands(self) -> Commands:
        def refuse() -> None:
            self.error = "Not in the tutorial. It is there in any other battle."

        refused = dict.fromkeys(("autopilot", "seats", "reflexes"), Command(refuse))
        return super().commands() | refused

    def conclude(self) -> None:
        self.game.push_over_base(Debrief(self.match, self.viewer, rematch=False))
