"""A Scene at a GM's table, whose dice may be real ones."""

from collections.abc import Sequence
from typing import Any

from ggg_tui.common.errors import InputError
from ggg_tui.common.faces import dice_words, read_faces
from ggg_tui.party.intermission.changes import working_copy
from ggg_tui.party.model import Party, PartyMember
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.skill_dice import SkillDice
from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot.attempts import BY_HAND
from ggg_tui.season.on_foot.themes import is_used
from ggg_tui.season.prompts import Flow, Prompt, TypedLine, carry_out
from ggg_tui.season.scenes.scene import Scene

D100 = 100
ROLLS_FOR_YOU = "Enter alone rolls for you"
_MOST_DIGITS = 6


def whole_number(typed: str, allowed: range) -> int:
    """The number in a typed line. Raises `InputError` unless it is one of those allowed."""
    digits = typed.strip().removeprefix("+")
    if not digits.isdecimal() or len(digits) > _MOST_DIGITS or int(digits) not in allowed:
        raise InputError(f"Type a whole number from {allowed[0]} to {allowed[-1]}.")
    return int(digits)


def _ask_for(title: str, line: TypedLine) -> Flow[Any]:
    return (yield from carry_out((yield Prompt(title, (), line=line))))


class TableScene(Scene):
    """It plays on a copy of the party. `rolled` is how many dice the game has rolled before."""

    tags = frozenset({BY_HAND})

    def __init__(self, party: Party, seed: int = 0, rolled: int = 0, real_dice: bool = False):
        self.party, self.real_dice = working_copy(party), real_dice
        super().__init__(self.party.as_run(seed))
        self.run.dice = rolled

    def label(self, member: PartyMember) -> str:
        """A pilot's name, with the Gear's if another pilot has it too."""
        is_shared = [each.name for each in self.party.present].count(member.name) > 1
        return f"{member.name} ({member.sheet.name})" if is_shared else member.name

    def unused_theme(self, member: Member, themes: Sequence[str]) -> str:
        """At a table the GM says which Themes apply, by their kinds, such as `bane`."""
        own = (theme.words for theme in member.pilot.themes if theme.kind in themes)
        return next((words for words in own if not is_used(member, words)), "")

    def roll_dice(self, dice: SkillDice, cause: str) -> Flow[list[int]]:
        kept = (
            "and add them" if dice.traded else f"and keep the {'best' if dice.net > 0 else 'worst'}"
        )
        faces = yield from self._real_faces(dice.number, D10, cause, kept * (dice.number > 1))
        return list(faces) if faces else (yield from super().roll_dice(dice, cause))

    def roll_d100(self, cause: str) -> Flow[int]:
        faces = yield from self._real_faces(1, D100, cause, "or two d10s as tens and units")
        return faces[0] if faces else (self.d10() - 1) * D10 + self.d10()

    def _real_faces(
        self, count: int, sides: int, cause: str, how: str
    ) -> Flow[tuple[int, ...] | None]:
        """The faces that the table rolls, or None if the game is to roll."""
        if not self.real_dice:
            return None
        roll = ", ".join(filter(None, (f"Roll {dice_words(count, sides)}", how)))
        what = "Type every face." if count > 1 else "Type what it shows."
        line = TypedLine(f"{roll}. {what}", lambda t: read_faces(t, count, sides), ROLLS_FOR_YOU)
        faces: tuple[int, ...] | None = yield from _ask_for(cause, line)
        return faces

    def ask_number(self, title: str, words: str, allowed: range) -> Flow[int]:
        number: int = yield from _ask_for(
            title, TypedLine(words, lambda t: whole_number(t, allowed))
        )
        return number
