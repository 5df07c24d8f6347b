"""The offer to finish a battle that is all but decided."""

from collections.abc import Callable

from ggg_tui.play.finishing import Finish, decided_chance, was_decided
from ggg_tui.play.match import Match
from ggg_tui.rules.requests import SeatRequest
from ggg_tui.rules.setup import Side
from ggg_tui.rules.turn import Turn
from ggg_tui.ui.battle.prompts.base import Prompt
from ggg_tui.ui.battle.prompts.finish import finish_items, odds
from ggg_tui.ui.kit.text import Line, clickable


class FinishOffer:
    """Whether the present Turn's side may finish the battle early, and the line that says so."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.withdrawals = {Finish.CONCEDE: "a defeat"}  # Those to offer, with their prices.
        self.chance: float | None = None  # The side's, on a Turn when that is decided.
        self.line: Line = ""  # Shown to each side for one decision.
        self._earlier_steps = list(match.record.steps)
        self._offered: set[Side] = set()

    def clear(self) -> None:
        self.chance, self.line = None, ""

    def update(self, decision: SeatRequest, side: Side, key: str) -> None:
        """Note whether it is decided, and say so the first time. `key` opens the menu."""
        self.clear()
        if isinstance(decision, Turn) and decision.checkpoint:
            self.chance = decided_chance(self.match.battle, side)
        if self.chance is None or side in self._offered:
            return
        self._offered.add(side)
        if not was_decided(self.match, self._earlier_steps, side):
            withdraw = ", or withdraw" if self._withdrawals_offered else ""
            words = f"All but decided: {odds(self.chance)} to win. Press {key} to play it out"
            self.line = clickable(f"{words}{withdraw}.", command="finish")

    @property
    def _withdrawals_offered(self) -> dict[Finish, str]:
        return self.withdrawals if self.chance is not None and self.chance < 0.5 else {}

    def open_menu(self, over: Prompt, stakes: str, choose: Callable[[Finish | None], None]) -> None:
        assert self.chance is not None
        items = finish_items(self.match, self._withdrawals_offered, stakes, choose)
        self.line = ""
        over.open_menu(f"Your chance is {odds(self.chance)}", list(items))
