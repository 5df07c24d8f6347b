"""What a roll is for. The engine ignores these: they are for the people who roll real dice."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ggg_tui.rules.skill_dice import SkillDice
    from ggg_tui.rules.strikes import Strike


class ForTest(NamedTuple):
    modifier: int
    dn: int = 0  # 0 if there is no number to reach.
    dice: SkillDice | None = None  # None for a plain d10.


class ForInitiative(NamedTuple):
    """One of a row of d10s, with nothing between them."""

    modifiers: dict[str, int]  # By unit, in the order in which they roll.
    is_tie: bool = False


class ForAttack(NamedTuple):
    strikes: list[Strike]


class ForOther(NamedTuple):
    words: str = ""
    faces: tuple[str, ...] = ()  # What each face means, if it picks from a table.
    roller: str = ""  # The unit whose seat rolls, if the request names none.
    is_secret: bool = False  # Even that it is rolled is a secret.


Terms = ForTest | ForInitiative | ForAttack | ForOther
NO_TERMS = ForOther()
