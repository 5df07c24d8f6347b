"""The prompt for the faces of real dice."""

from collections.abc import Callable, Iterator

from rich.text import Text

from ggg_tui.common.faces import faces_so_far, read_faces, what_to_type
from ggg_tui.play.table_dice import TableRoll
from ggg_tui.records.record import Throw
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.roll_terms import ForAttack, ForInitiative
from ggg_tui.ui.battle import dice_text, sheets
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost
from ggg_tui.ui.kit.menu import Menu
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, joined, ruled, text, wrapped
from ggg_tui.ui.kit.typed_line import TypedLine


class _Entry(Menu):
    """What the roll is for and the line that is being typed, in place of a menu's lines."""

    def __init__(self, roll: TableRoll, purpose: Text, line: TypedLine) -> None:
        super().__init__(f"Roll {dice_text.wanted(roll)}", [])
        self._purpose, self._line = purpose, line
        self._how = what_to_type(roll.count), "Enter alone rolls for you."

    def lines(self, width: int, height: int, owner: Line = "") -> Iterator[Text]:
        yield ruled(joined(filter(None, (owner, self.title))), width)
        yield from wrapped([self._purpose], width)
        yield self._line.drawn(width)
        yield from wrapped([text(words, "faint") for words in self._how], width)


class DicePrompt(Prompt):
    def __init__(
        self,
        host: PromptHost,
        battle: Battle,
        roll: TableRoll,
        line: TypedLine,
        throw: Callable[[Throw], None],
        *,
        unseen: bool,
    ) -> None:
        """With `unseen`, the roll's cause is a secret from whoever may be looking."""
        entry = _Entry(roll, dice_text.purpose(roll, battle, unseen=unseen), line)
        super().__init__(host, battle, roll.units[0], entry)
        self.roll, self._line, self._throw, self._unseen = roll, line, throw, unseen

    def _confirm(self) -> None:
        faces = read_faces(str(self._line), self.roll.count, self.roll.dice.sides)
        self._throw(Throw(faces or ()))

    def commands(self) -> Commands:
        if not str(self._line):
            return {"confirm": Command(self._confirm, "roll for me", final=True)}
        clear = Command(self._line.clear, "clear")
        return {"confirm": Command(self._confirm, "use these", final=True), "back": clear}

    def board_view(self) -> BoardView:
        view, terms = BoardView(self.battle, self.unit), self.roll.dice.terms
        if isinstance(terms, ForAttack):
            view.subject = terms.strikes[0].target.id
        return view

    def likely_next(self, last: str) -> Iterator[Prompt]:
        return iter(())

    def detail(self, width: int) -> Iterator[Line]:
        roll = self.roll
        if self._unseen:
            yield from (ruled("A secret", width), "The log will say what came of it.")
            return
        yield ruled(roll.dice.cause, width)
        typed = faces_so_far(str(self._line), roll.dice.sides)
        yield from dice_text.needs(roll, self.battle, typed, width)
        if not isinstance(roll.dice.terms, ForAttack | ForInitiative):
            yield from sheets.rule(self.host.content, roll.dice.cause)
