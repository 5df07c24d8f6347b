"""The base of the GM's prompts."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from rich.text import Text

from ggg_tui.play.match import Match
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.sheet import Sheet
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost
from ggg_tui.ui.kit.menu import Detail, Item, Menu
from ggg_tui.ui.kit.text import Line, ruled, text

WAITS = "This waits until the Action under way is over."


class EditHost(PromptHost, Protocol):
    """What the GM's prompts may ask of the screen."""

    match: Match
    prompts: list[Prompt]

    def edit(self, edit: Edit) -> None: ...

    def take_back(self, step: int, fresh_dice: bool) -> None: ...

    def toggle_handovers(self) -> None: ...

    def choose_surprise(self) -> None: ...

    def choose_newcomer(self, chosen: Callable[[Sheet | str], None]) -> None: ...


class EditPrompt(Prompt):
    """One of the GM's prompts. `battle` is what the screen may show, so refusals keep secrets."""

    host: EditHost

    def __init__(self, host: EditHost, battle: Battle, unit: str, menu: Menu) -> None:
        super().__init__(host, battle, unit, menu)
        self.names = UnitNames(battle.state.units)

    def board_view(self) -> BoardView:
        return BoardView(self.battle, self.unit, cursor=self.battle[self.unit].zone)

    def likely_next(self, last: str) -> Iterator[Prompt]:
        return iter(())

    def timing(self, edit: Edit) -> list[Text]:
        """A warning, if the edit cannot be made at once."""
        return [text(WAITS, "notice")] if self.host.match.referee.must_wait(edit) else []

    def item(self, label: Line, edit: Edit, note: Line = "", *about: Line) -> Item:
        """A line that makes an edit."""
        refusal = edit.why_not(self.battle)
        detail = explained(label, *(() if refusal else self.timing(edit)), *about, refusal=refusal)
        return Item(label, partial(self.host.edit, edit), note, refusal, detail=detail)

    def open_list(self, title: Line, items: list[Item]) -> None:
        first = next((place for place, item in enumerate(items) if not item.refusal), 0)
        self.host.open(EditPrompt(self.host, self.battle, self.unit, Menu(title, items, first)))


def explained(heading: Line, *lines: Line, refusal: str | None = None) -> Detail:
    warning = [text(f"Not now: {refusal}.", "notice")] if refusal else []
    return lambda width: (ruled(heading, width), *warning, *lines)
