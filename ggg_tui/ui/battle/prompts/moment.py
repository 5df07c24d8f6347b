"""One moment of a replay: what has just happened, with the odds beside the dice."""

from collections.abc import Iterator
from typing import TypeGuard

from rich.text import Text

from ggg_tui.records.attack_text import percent
from ggg_tui.records.narration import Narrator
from ggg_tui.records.replay import Moment
from ggg_tui.rules import events as ev
from ggg_tui.rules.battle import Battle
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost
from ggg_tui.ui.kit.menu import Detail, Item, Menu
from ggg_tui.ui.kit.screen import Commands
from ggg_tui.ui.kit.text import Line, ruled


class MomentPrompt(Prompt):
    def __init__(
        self, host: PromptHost, battle: Battle, moment: Moment, items: list[Item], review: Detail
    ) -> None:
        """`review` gives what the battle's review says of this moment."""
        self._review = review
        self.events = moment.events
        actors = (event.unit for event in self.events if isinstance(event, ev.Acted | ev.Used))
        super().__init__(host, battle, next(actors, ""), Menu("Replay", items, pointed=False))

    def commands(self) -> Commands:
        return {}

    def board_view(self) -> BoardView:
        view = BoardView(self.battle, self.unit)
        for event in self.events:
            if isinstance(event, ev.Moved):
                view.mark(event.path[:-1], Mark.PATH)
            elif isinstance(event, ev.Fired):
                view.mark(event.zones, Mark.AREA)
            elif isinstance(event, ev.Struck):
                view.subject = view.subject or event.target
        return view

    def detail(self, width: int) -> Iterator[Line]:
        yield from self._review(width)
        narrator = Narrator(self.battle.setup, self.battle.state, brief=True)
        tests = [event for event in self.events if isinstance(event, ev.AccuracyTested)]
        yield from [ruled("Odds and dice", width)] if tests else ()
        for test in tests:
            dealt = (e.result.damage for e in self.events if _is_result_of(e, test))
            attacker, target = narrator.who(test.unit), narrator.who(test.target)
            chance, mean = (percent(test.chance), "strong"), f" for ~{test.mean:.1f} Damage"
            outcome = f" for {damage}" if (damage := next(dealt, 0)) else ""
            yield Text.assemble(attacker, " had ", chance, " on ", target, mean)
            yield Text.assemble(" Rolled ", *narrator.roll(test), outcome)

    def in_full(self, width: int) -> Iterator[Line]:
        yield from self._review(width)
        yield from Narrator(self.battle.setup, self.battle.state).tell(self.events)


def _is_result_of(event: ev.Event, test: ev.AccuracyTested) -> TypeGuard[ev.Struck]:
    return isinstance(event, ev.Struck) and (event.target, event.roll) == (test.target, test.roll)
