"""The numbers that a rank or a squad's quirk changes for a whole run. All of this is House."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import evolve, fields_dict

from ggg_tui.gm.behaviours.temperament import MAX_AGGRESSION
from ggg_tui.rules.sheet import Attributes, Sheet, Tier
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import Run


class Hardship(NamedTuple):
    """A number that is 0 in an ordinary run."""

    words: str  # They may use {n} (its size), {signed}, {more} and {standing}.
    least: int  # These limits hold also when several ranks add to it.
    most: int
    helps: bool = False  # A number above 0 is good for the squad.
    below: str = "less"  # What {more} is for a number below 0.


_HOLDERS = {
    Tier.PC: "Each of your Gears",
    Tier.GRUNT: "Each enemy Grunt",
    Tier.RIVAL: "Each Rival",
    Tier.BOSS: "Each Boss",
}
HARDSHIPS = {
    "enemies": Hardship("Battles with no Boss have {n}% {more} enemy strength", -50, 50),
    "escorts": Hardship("Boss battles have {n}% {more} enemy strength", -50, 50),
    "rival_xp": Hardship("Rivals have {n} more XP", 0, 50),
    "ruthless": Hardship("Every enemy shoots at an ejected pilot's Core", 0, 1),
    "defeats": Hardship("A retreat or a defeat costs {n} more {standing}", 0, 4),
    "victory_xp": Hardship("A victory pays {n} {more} XP", -3, 3, helps=True),
    "pay": Hardship("A victory pays {n}% {more} Scrap", -100, 50, helps=True),
    "prices": Hardship("Markets charge {n}% {more}", -90, 100),
    "mending": Hardship("Mending a scar costs {n}% {more}", -90, 200),
    "salvage": Hardship("Salvage offers {n} {more} to choose from", -2, 2, True, "fewer"),
    "prototypes": Hardship("A choice of Prototypes offers {n} {more}", -2, 2, True, "fewer"),
    "dn": Hardship("Tests in Scenes have {signed} DN", -5, 5),
} | {
    f"{tier}_{name}": Hardship(f"{who} has {{signed}} {name.title()}", -10, 10, tier is Tier.PC)
    for tier, who in _HOLDERS.items()
    for name in fields_dict(Attributes)
}


def hardship(run: Run, name: str) -> int:
    """The run's number for one of `HARDSHIPS`, to be added to the usual one."""
    assert name in HARDSHIPS
    return run.hardships.get(name, 0)


def factor(run: Run, name: str) -> float:
    """The multiplier for a hardship that is a percentage."""
    return 1 + hardship(run, name) / 100


def add(run: Run, name: str, amount: int) -> None:
    rule = HARDSHIPS[name]
    run.hardships[name] = max(rule.least, min(rule.most, hardship(run, name) + amount))


def described(numbers: Mapping[str, int], setting: Campaign) -> Iterator[Message]:
    for name, n in numbers.items():
        if n:
            rule = HARDSHIPS[name]
            more = "more" if n > 0 else rule.below
            words = rule.words.format(
                n=abs(n), signed=f"{n:+}", more=more, standing=setting.standing
            )
            yield Message(words, "good" if (n > 0) == rule.helps else "bad")


def changed_sheet(run: Run, sheet: Sheet) -> Sheet:
    """The sheet of an enemy or of one of the squad, with the hardships of its Tier."""
    if not run.hardships:
        return sheet
    numbers = {}
    for name in fields_dict(Attributes):
        if change := hardship(run, f"{sheet.tier}_{name}"):
            least = 1 if name == "threshold" else 0
            numbers[name] = max(least, getattr(sheet.attributes, name) + change)
    temperament = sheet.temperament
    if hardship(run, "ruthless") and sheet.tier is not Tier.PC:
        temperament = evolve(temperament, aggression=MAX_AGGRESSION)
    return evolve(sheet, attributes=evolve(sheet.attributes, **numbers), temperament=temperament)


def are_valid(run: Run) -> bool:
    """Whether a run that was read from a file has only known hardships, within their limits."""
    return all(
        name in HARDSHIPS and HARDSHIPS[name].least <= n <= HARDSHIPS[name].most
        for name, n in run.hardships.items()
    )
