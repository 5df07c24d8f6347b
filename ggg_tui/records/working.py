"""The arithmetic behind a sentence of the log, as labelled lines."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ggg_tui.records import attack_text
from ggg_tui.records.attack_text import percent, terms
from ggg_tui.records.sentences import Part, listed
from ggg_tui.rules import events as ev
from ggg_tui.rules.arithmetic import Result
from ggg_tui.rules.modifiers import Modifier, Stat, in_force


def note(label: str, *parts: Part) -> Text:
    return Text.assemble(f"    {label:<8}", *parts, style="faint")


def systems_test(test: ev.SystemsTested) -> str:
    needed = f", needing {test.dn}" if test.dn else ""
    return f"{test.die} rolled {test.systems:+} = {test.die + test.systems}{needed}"


def dice(test: ev.AccuracyTested) -> str:
    """What the dice showed and what counts, such as `3 and 8, keeping the 8`."""
    roll, shown = test.roll, listed([str(die) for die in test.dice]).plain
    if len(test.dice) > 1:
        shown += (
            f", added to make {roll.die + roll.added}"
            if roll.added
            else f", keeping the {roll.die}"
        )
    shown = shown or f"a fixed {roll.die}"
    return f"{shown}, then a further {roll.extra}" if roll.extra else shown


def strike(event: ev.Struck, test: ev.AccuracyTested | None) -> Iterator[Text]:
    result, modifiers = event.result, in_force(event.modifiers)
    if test:
        yield note("Odds", f"{percent(test.chance)} to hit, and {test.mean:.1f} Damage on average")
        advantages = ", ".join(terms(modifiers, [Stat.ADVANTAGE]))
        yield note("Dice", dice(test), f" (Advantages: {advantages})" if advantages else "")
    accuracy = " ".join([f"{event.roll.total} rolled", *terms(modifiers, attack_text.ACCURACY)])
    evasion = _total(result.evasion, "Evasion", terms(modifiers, attack_text.EVASION))
    yield note("To hit", f"{accuracy} = ", (str(result.total), "dice"), f", against {evasion}")
    if result.hit or result.damage:
        yield note("Damage", *_damage(result, modifiers))
    if others := attack_text.notes(modifiers):
        yield note("Also", "; ".join(others))


def _total(amount: int, name: str, parts: Sequence[str]) -> str:
    """A total, and what makes it up unless that is the Attribute alone."""
    whole = f"{amount} {name}"
    return whole if list(parts) in ([], [whole]) else f"{whole} ({' '.join(parts)})"


def _damage(result: Result, modifiers: Sequence[Modifier]) -> Iterator[Part]:
    so_far = max(0, result.penetration + result.surplus - result.armor) if result.hit else 0
    if result.hit:
        pierce = terms(modifiers, attack_text.PENETRATION)
        yield _total(result.penetration, "Penetration", " ".join(pierce).lstrip("+").splitlines())
        armor = _total(result.armor, "Armor", terms(modifiers, attack_text.ARMOR))
        yield f" +{result.surplus} for beating Evasion, less {armor} = "
        yield str(so_far), "dice"
    else:
        yield "none from the miss"
    if result.direct:
        so_far += result.direct
        yield f", and {result.direct} more from added dice"
    if so_far != result.damage:
        yield f", which {attack_text.late_causes(modifiers) or 'the last steps'} made "
        yield str(result.damage), "dice"
