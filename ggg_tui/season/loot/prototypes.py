"""The Prototypes that a run can find: which are offered, and what each is worth to its squad."""

import re
from collections.abc import Iterator

from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content
from ggg_tui.data.pack import PROTOTYPES
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Gear, Kind
from ggg_tui.season.loot.usability import Usability, prototype_gear
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import Run
from ggg_tui.season.storage.held_packs import held_gear

USUAL, GREAT = "prototype", "great prototype"  # The kinds of reward.
LINES = ("Beams", "Duels", "Maims", "Energy", "Tension", "Foiling", "Remotes", "Teamwork")
WORTH = 4.0  # To the autopilot, of a usual Prototype that the whole squad can use.
LINE_WORTH = 0.4  # More, for each one of its line that is held.


def catalogue(run: Run) -> dict[str, Gear]:
    """Every Prototype that this run can find, by name."""
    return held_gear(run.content, run.held, PROTOTYPES)


def entry(run: Run, name: str) -> Entry:
    """A Prototype's rule. Its `group` is its line, and a great one has a `price`."""
    return run.content.rulebook.entry_of(catalogue(run)[name])


def held_lines(run: Run) -> list[str]:
    """The line of each Prototype that the squad has."""
    return [entry(run, name).group for name in run.prototypes]


def users(run: Run, name: str) -> list[str]:
    """The names of the squad's Gears that have what a Prototype needs."""
    return Usability(run).users(_original_entry(run, name))


def _held_originals(run: Run) -> set[str]:
    return {gear.original for gear in prototype_gear(run)}


def _original_entry(run: Run, name: str) -> Entry:
    return run.content.entries[catalogue(run)[name].original]


def offer(run: Run, rng: Rng, count: int, line: str = "", great: bool = False) -> list[str]:
    """Up to `count` Prototypes that the squad lacks and can use, leaning to the lines it holds.

    Those that a reward has offered before come last. A run's first offer is of different lines.
    """
    known, taken, held = catalogue(run), _held_originals(run), held_lines(run)
    usability = Usability(run)
    order: dict[str, tuple[bool, float]] = {}
    for name, item in known.items():
        rule = entry(run, name)
        wanted = bool(rule.price) == great and line in ("", rule.group)
        if wanted and item.original not in taken and usability.users(_original_entry(run, name)):
            draws = [rng.next() for _ in range(1 + held.count(rule.group))]  # The least counts.
            order[name] = name in run.prototypes_offered, min(draws)
    drawn: dict[str, str] = {}  # By original, since a copy and its original do not mix.
    for name in sorted(order, key=order.__getitem__):
        drawn.setdefault(known[name].original, name)
    names = list(drawn.values())
    if not run.prototypes_offered and not held:  # The first choice sets a run's direction.
        firsts = {entry(run, name).group: name for name in reversed(names)}.values()
        names.sort(key=lambda name: name not in firsts)
    return names[:count]


def worth(run: Run, name: str) -> float:
    """What a Prototype is worth to this squad, on the autopilot's scale."""
    rule, share = entry(run, name), len(users(run, name)) / max(1, len(run.living))
    usable = (1 + share) / 2 if share else 0
    return usable * (WORTH * rule.worth + LINE_WORTH * held_lines(run).count(rule.group))


def details(run: Run, name: str) -> tuple[Message, ...]:
    """What an option that gives a Prototype says of it."""
    rule, able = entry(run, name), users(run, name)
    told = [Message(rule.text)]
    if rule.price:
        told.append(Message(f"Its price: {rule.price}", "bad"))
    if len(able) < len(run.living):
        told.append(
            Message(f"It works with the gear of {' and '.join(able) or 'nobody'}.", "notice")
        )
    owned = {gear.original for member in run.living for gear in member.sheet.gear}
    owned |= _held_originals(run)
    if lost := [each for each in rule.excludes if each in owned]:
        told.append(Message(f"It would leave {' and '.join(lost)} with nothing to do.", "bad"))
    if kin := [each for each in run.prototypes if entry(run, each).group == rule.group]:
        told.append(Message(f"Of this line you have {', '.join(kin)}.", "good"))
    return (*told, *_terms(run.content, rule))


def _terms(content: Content, rule: Entry) -> Iterator[Message]:
    """What the statuses in a Prototype's text mean, and what a foil is."""
    for word in dict.fromkeys(re.findall(r"\w+", rule.text)):
        known = content.rulebook.entries.get(word)
        if known and (known.kind is Kind.CONDITION or known.group == "status"):
            yield Message(f"{word}: {known.text.removeprefix('House rule. ')}", "faint")
    if rule.needs_intents:
        yield Message("Foiled: it cannot make the attack that it declared.", "faint")


def emblem(run: Run, name: str) -> str:
    rule = entry(run, name)
    return "Great" if rule.price else rule.group


def give(run: Run, name: str) -> None:
    """Give the squad a Prototype, unless it has that one or a copy."""
    if catalogue(run)[name].original not in _held_originals(run):
        run.prototypes.append(name)
        run.tell(f"The squad fitted a Prototype: {name}.", "good")


def is_valid(run: Run) -> bool:
    """Whether a run that was read from a file holds only known Prototypes, each once."""
    known = catalogue(run)
    return len({known[n].original for n in run.prototypes if n in known}) == len(run.prototypes)
