"""Scars: what a destroyed Gear carries until it is mended. A House rule."""

from collections.abc import Iterator

from ggg_tui.common.rng import Rng
from ggg_tui.data.pack import SCARS
from ggg_tui.records.record import Record
from ggg_tui.rules import events as ev
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Gear
from ggg_tui.season.crew import Member
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import Run
from ggg_tui.season.storage.held_packs import held_gear

MOST_SCARS = 2  # On one Gear, so that one loss does not lead to the next for ever.
WORTH = 1.8  # To the autopilot, of being rid of one.
DUEL, OTHER = "Duel", "Other"  # The causes of a scar, besides the Weapon types.


def known(run: Run) -> dict[str, Entry]:
    """The scars that this run's Gears can have."""
    held = held_gear(run.content, run.held, SCARS)
    return {name: run.content.rulebook.entry_of(item) for name, item in held.items()}


def described(run: Run, name: str) -> str:
    return f"{name}: {known(run)[name].text}"


def add(run: Run, member: Member, cause: str = "") -> Message:
    """Give a Gear a new scar: one that this cause leaves, if it lacks one. Return what happened."""
    gear = member.draft.sheet.name
    if len(member.scars) >= MOST_SCARS:
        return Message(f"{gear} is patched up, no worse than it was.")
    lacking = [entry for name, entry in known(run).items() if name not in member.scars]
    fitting = [entry for entry in lacking if entry.group == cause] or lacking
    rng = Rng(run.seed, "scar", run.episode, run.crew.index(member), len(member.scars))
    member.scars.append(name := rng.one_of(fitting).name)
    return Message(f"{gear} has a scar. {described(run, name)}", "bad")


def cause_of_loss(record: Record, unit: str) -> str:
    """What destroyed a unit: `DUEL`, the type of a Weapon, or `OTHER`."""
    cause, fired, duels = OTHER, dict[str, str](), set[frozenset[str]]()
    for event in record.events():
        if isinstance(event, ev.Fired):
            fired[event.unit] = event.type
        elif isinstance(event, ev.DuelBegan):
            duels.add(frozenset((event.unit, event.other)))
        elif isinstance(event, ev.Damaged) and event.unit == unit:
            cause = DUEL if {unit, event.source} in duels else fired.get(event.source, OTHER)
            cause = cause if event.by_strike else OTHER
    return cause


def mend(member: Member, name: str) -> Message:
    member.scars.remove(name)
    return Message(f"{member.draft.sheet.name} is rid of its {name}.", "good")


def gear(run: Run, member: Member) -> Iterator[Gear]:
    return (held_gear(run.content, run.held, SCARS)[name] for name in member.scars)


def is_valid(run: Run, member: Member) -> bool:
    return len(known(run).keys() & member.scars) == len(member.scars) <= MOST_SCARS
