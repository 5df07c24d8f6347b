"""A roll of real dice in words: who rolls, what for, and what is needed."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.text import Text

from ggg_tui.common.faces import dice_words
from ggg_tui.play.table_dice import TableRoll
from ggg_tui.records import attack_text
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.arithmetic import D10, Roll, dice_needed, may_trade, resolve
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.modifiers import Numbers
from ggg_tui.rules.roll_terms import ForAttack, ForInitiative, ForOther, ForTest
from ggg_tui.rules.skill_dice import SkillDice
from ggg_tui.ui.kit.text import Line, joined, row, text

UNSEEN = "something unseen"


def is_unseen(roll: TableRoll, battle: Battle, view: Battle) -> bool:
    """Whether a roll is caused by an entry that the view does not show."""
    cause = roll.dice.cause
    if isinstance(roll.dice.terms, ForAttack):
        return False  # A Weapon is shown as it fires.
    holders = [key for key, unit in battle.state.units.items() if unit.sheet.find(cause)]
    # A roller's own entry is the cause, whoever else has one of that name.
    holders = [key for key in holders if key in roll.units] or holders
    return bool(holders) and not any(view[key].sheet.find(cause) for key in holders)


def wanted(roll: TableRoll) -> str:
    """Such as `3d10`."""
    return dice_words(roll.count, roll.dice.sides)


def purpose(roll: TableRoll, view: Battle, *, unseen: bool) -> Text:
    """Who rolls and what for, in one sentence."""
    names, cause, terms = UnitNames(view.state.units), roll.dice.cause, roll.dice.terms
    who = joined(map(names, filter(None, roll.units)), ", ")
    match terms:
        case ForInitiative():
            return Text("A tie for Initiative." if terms.is_tie else "Initiative.")
        case _ if unseen:
            what = f"rolls for {UNSEEN}"
        case ForAttack():
            what = f"attacks with {cause}"
        case ForTest():
            what = f"makes a Test: {cause}"
        case _:
            what = f"rolls for {cause}"
    return Text.assemble(who or "The table", f" {what}.")


def needs(roll: TableRoll, view: Battle, typed: Sequence[int], width: int) -> Iterator[Line]:
    """What the dice must show, or what they will decide. `typed` has the faces so far."""
    names, terms = UnitNames(view.state.units), roll.dice.terms
    match terms:
        case ForInitiative():
            if len(roll.units) > 1:
                yield "One d10 for each, in this order:"
            for place, unit in enumerate(roll.units):
                face = text(str(typed[place]), "dice") if place < len(typed) else text("?", "faint")
                bonus = "" if terms.is_tie else f" {terms.modifiers[unit]:+}"
                yield row(Text(" ") + names(unit), face + bonus, min(width, 36))
        case ForAttack():
            for strike in terms.strikes:
                yield Text.assemble(names(strike.target.id), ": ", _to_hit(strike.numbers))
            counts = {dice_needed(strike.numbers) for strike in terms.strikes} - {0}
            if len(counts) > 1:
                yield text("Each target reads its dice from the left.", "faint")
            if roll.count > 1 and any(_adds_dice(strike.numbers) for strike in terms.strikes):
                yield text("The first die decides odd or even.", "faint")
        case ForTest():
            yield _test(terms)
        case ForOther():
            yield from filter(None, (terms.words, _table(terms.faces)))


def _adds_dice(numbers: Numbers) -> bool:
    return bool(numbers.traded and may_trade(numbers))


def _to_hit(numbers: Numbers) -> Text:
    bare, count = resolve(numbers, Roll(0)), dice_needed(numbers)
    if not count:
        return Text("its die is a fixed 10.")
    sums = f"{attack_text.dice(numbers)} {bare.total:+} against {bare.evasion} Evasion. "
    least, most = (count, count * D10) if _adds_dice(numbers) else (1, D10)
    most += D10 if numbers.ten_adds_a_die else 0
    needed = _needed(bare.evasion - bare.total, least, most, "hits")
    return Text.assemble(sums, text("It cannot miss.", "strong") if numbers.sure_hit else needed)


def _test(test: ForTest) -> Text:
    dice = test.dice or SkillDice(0)
    sums = f"{str(dice).replace('best', 'Best').replace('worst', 'Worst')} {test.modifier:+}"
    if not test.dn:
        return Text(f"{sums}. Higher is better.")
    added = dice.number if dice.traded else 1
    needed = _needed(test.dn - test.modifier, added, added * D10, "passes")
    return Text.assemble(f"{sums} against DN {test.dn}. ", needed)


def _needed(needed: int, least: int, most: int, verb: str) -> Text:
    if needed > most:
        return text(f"No roll {verb}.", "notice")
    words = "Any roll" if needed <= least else "Only" if needed == most else ""
    number = "" if needed <= least else f" {needed}" if words else f"{needed} or more"
    return text(f"{words}{number} {verb}.", "strong")


def _table(faces: Sequence[str]) -> str:
    """Such as `1-2 Head, 3 Torso`."""
    found, first = [], 1
    for label, alike in groupby(faces):
        last = first + len(list(alike)) - 1
        numbers = f"{first}-{last}" if last > first else first
        found.append(f"{numbers} {label or 'nothing'}")
        first = last + 1
    return ", ".join(found)
