"""An attack's arithmetic in words, for the forecast and for the log."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ggg_tui.rules.arithmetic import dice_needed, may_trade
from ggg_tui.rules.modifiers import LAST_STEPS, Gamble, Modifier, Numbers, Stat

# How one modifier reads on its own. `n` is its amount.
EFFECTS = {
    Stat.TRADED: "Advantages traded for dice",
    Stat.FIXED_DIE: "the die is 10",
    Stat.ACCURACY: "{n:+} Accuracy",
    Stat.TENSION: "{n:+} Accuracy",
    Stat.NO_TENSION: "no Tension",
    Stat.SURE_HIT: "cannot miss",
    Stat.BACKFIRE_ON_EVEN: "an even die backfires",
    Stat.EVASION: "{n} Evasion",
    Stat.EVASION_HALVED: "half Evasion",
    Stat.EVASION_BONUS: "{n:+} Evasion",
    Stat.NO_EVASIVE: "no Evasive System",
    Stat.PENETRATION: "{n:+} Penetration",
    Stat.FULL_SURPLUS: "all surplus counts",
    Stat.SURPLUS_HALVED: "surplus halved",
    Stat.ARMOR: "{n} Armor",
    Stat.ARMOR_HALVED: "half Armor",
    Stat.ARMOR_BONUS: "{n:+} Armor",
    Stat.BARRIER_ARMOR: "{n:+} Armor",
    Stat.BARRIER_HALVES_SURPLUS: "surplus halved",
    Stat.NO_BARRIER: "no Barrier",
    Stat.DAMAGE_DICE: "+{n}d10 Damage",
    Stat.HALVED_ON_ODD: "half Damage on an odd die",
    Stat.SUPPRESSING: "half Damage",
    Stat.TEN_ADDS_A_DIE: "a kept 10 adds a d10",
    Stat.NO_ARMOR: "no Armor of its own",
    Stat.WOUND_DIE: "+d{n} Damage if any gets through",
    Stat.ADDED: "+{n} Damage if any gets through",
    Stat.ALL_OR_NOTHING: "no Damage unless {n} or more",
    Stat.NO_DAMAGE: "no Damage",
    Stat.HALVED: "half Damage",
    Stat.REDUCTION: "-{n} Damage",
    Stat.DOUBLED: "double Damage",
    Stat.HITS_TWICE: "double Damage",
    Stat.MADE_EVEN: "+1 to odd Damage",
    Stat.TAKES_LEVEL: "any Damage becomes {n}",
    Stat.SHARED: "an Ally takes half",
}
ACCURACY = (Stat.ACCURACY, Stat.TENSION)
EVASION = (Stat.EVASION, Stat.EVASION_BONUS)
PENETRATION = (Stat.PENETRATION,)
ARMOR = (Stat.ARMOR, Stat.ARMOR_BONUS, Stat.BARRIER_ARMOR)
_SUMMED = {Stat.ADVANTAGE, Stat.TRADED, *ACCURACY, *EVASION, *PENETRATION, *ARMOR}
_LATE = (Stat.DAMAGE_DICE, Stat.WOUND_DIE, Stat.HALVED_ON_ODD, Stat.SUPPRESSING, Stat.SHARED)


def effect(modifier: Modifier) -> str:
    if modifier.stat is Stat.ADVANTAGE:
        count = abs(modifier.amount)
        kind = "Advantage" if modifier.amount > 0 else "Disadvantage"
        return f"{count} {kind}" if count == 1 else f"{count} {kind}s"
    condition = f" from {modifier.beyond} Damage on" if modifier.beyond else ""
    return EFFECTS[modifier.stat].format(n=modifier.amount) + condition


def terms(modifiers: Iterable[Modifier], stats: Sequence[Stat]) -> list[str]:
    """The terms of one sum, such as `+2 Beam Rifle`. Base Evasion and Armor show even at 0."""
    found: list[str] = []
    for source, stat, amount, _ in modifiers:
        if stat in (Stat.EVASION, Stat.ARMOR) and stat in stats and source == stat.title():
            found.insert(0, f"{amount} {source}")
        elif stat in stats and amount:
            found.append(f"{amount:+} {source}")
    return found


def notes(modifiers: Iterable[Modifier]) -> list[str]:
    """A note in words for each modifier that is not a term of a sum."""
    return [f"{m.source}: {effect(m)}" for m in modifiers if m.stat not in _SUMMED]


def faces(gamble: Gamble) -> str:
    """What each face of a die does, such as `d10: 1-2 Head, 3-5 Torso (-1 Damage)`."""
    found, first = [], 1
    for (label, modifiers), alike in groupby(face[:2] for face in gamble.faces):
        last = first + len(list(alike)) - 1
        words = label + "".join(f" ({effect(m)})" for m in modifiers)
        if len(gamble.faces) == 1:
            return words if label else ""
        if label:
            found.append(f"{first}-{last} {words}" if last > first else f"{first} {words}")
        first = last + 1
    return f"d{len(gamble.faces)}: {', '.join(found)}" if gamble.faces else ""


def late_causes(modifiers: Iterable[Modifier]) -> str:
    """The sources of the modifiers that change Damage after Armor, joined by commas."""
    return ", ".join(dict.fromkeys(m.source for m in modifiers if m.stat in (*_LATE, *LAST_STEPS)))


def dice(numbers: Numbers) -> str:
    count = dice_needed(numbers)
    if count <= 1:
        return "d10" if count else "10"
    if numbers.traded and may_trade(numbers):
        return f"{count}d10 added"
    return f"{'best' if numbers.advantage > 0 else 'worst'} of {count}d10"


def percent(chance: float) -> str:
    """A chance as a percentage. Only a certainty is shown as 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
