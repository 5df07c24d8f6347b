"""The numbers that a rank or a squad's quirk changes for a whole run. All of this is House."""

from typing import NamedTuple

from attrs import fields_dict

from ggg_tui.rules.sheet import Attributes, Tier
from ggg_tui.season.run import Run


class Hardship(NamedTuple):
    """A number that is 0 in an ordinary run. Its sign picks its words."""

    above: str  # The words for a number above 0. They may use {n} and {standing}.
    below: str  # With none, it cannot be below 0.
    most: int  # The limit of its size, also when several ranks add to it.


_HOLDERS = {
    Tier.PC: "Each of your Gears",
    Tier.GRUNT: "Each enemy Grunt",
    Tier.RIVAL: "Each Rival",
    Tier.BOSS: "Each Boss",
}
HARDSHIPS = {
    "enemies": Hardship(
        "Enemy forces are {n}% larger, except with a Boss",
        "Enemy forces are {n}% smaller, except with a Boss",
        50,
    ),
    "escorts": Hardship(
        "The force in a Boss battle is {n}% larger",
        "The force in a Boss battle is {n}% smaller",
        50,
    ),
    "rival_xp": Hardship("Rivals have {n} more XP", "", 50),
    "ruthless": Hardship("Every enemy shoots at an ejected pilot's Core", "", 1),
    "defeats": Hardship("A retreat or a defeat costs {n} more {standing}", "", 4),
    "victory_xp": Hardship("A victory pays {n} more XP", "A victory pays {n} less XP", 3),
    "pay": Hardship("A victory pays {n}% more Scrap", "A victory pays {n}% less Scrap", 100),
    "prices": Hardship("Markets charge {n}% more", "Markets charge {n}% less", 90),
    "mending": Hardship("Mending a scar costs {n}% more", "Mending a scar costs {n}% less", 100),
    "salvage": Hardship("Salvage offers {n} more to choose from", "Salvage offers {n} fewer", 2),
    "prototypes": Hardship(
        "A choice of Prototypes offers {n} more", "A choice of Prototypes offers {n} fewer", 2
    ),
    "dn": Hardship("Tests in Scenes have +{n} DN", "Tests in Scenes have -{n} DN", 5),
} | {
    f"{tier}_{name}": Hardship(
        f"{who} has +{{n}} {name.title()}", f"{who} has -{{n}} {name.title()}", 10
    )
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


def are_valid(run: Run) -> bool:
    known = run.hardships.keys() <= HARDSHIPS.keys()
    return known and all(abs(n) <= HARDSHIPS[name].most for name, n in run.hardships.items())
