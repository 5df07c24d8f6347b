"""The prompt in which a person declares a unit's next Turn, on the battle as it will then stand."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.next_turn import next_turn
from ggg_tui.rules.orders import PASS
from ggg_tui.ui.battle.prompts.base import PromptHost
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import text

_FOOTER = "It keeps the Action, Weapon and target. It may still step and use Powers."
_NOTHING = "The unit shows no intent, and may take any Action on its Turn."


class DeclarationMenu(TurnMenu):
    def __init__(self, host: PromptHost, request: Declaration) -> None:
        turn = next_turn(request.battle, request.unit)
        self._postponing = {name for name, action in turn.actions.items() if action.postpones}
        super().__init__(host, turn)
        self.menu.title, self.menu.footer = f"Declare: {request.unit.name}", _FOOTER

    def _other_items(self, rare: list[Item]) -> Iterator[Item]:
        if more := [item for item in rare if text(item.label).plain not in self._postponing]:
            yield self._submenu("More", more)
        act, detail = partial(self.host.answer, PASS), Explained(_NOTHING)
        yield Item("Declare nothing", act, final=True, detail=detail, answers=(PASS,))
