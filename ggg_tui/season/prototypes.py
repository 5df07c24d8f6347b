"""The Prototypes that a run can find: which are offered, and what each is worth to its squad."""

from collections.abc import Iterator

from ggg_tui.common.floats import float_sum
from ggg_tui.common.rng import Rng
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.entry_copies import as_gear
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Gear, Kind, Sheet, is_reserve
from ggg_tui.season.held_packs import Held
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import Run

WORTH = 4.0  # To the autopilot, of a usual Prototype that the whole squad can use.
LINE_WORTH = 0.4  # More, for each one of its line that is held.
LEANING = 1.0  # Each one held adds this to the weight of its line in an offer, which starts at 1.


@per_content
def _catalogue(content: Content, held: Held) -> dict[str, Gear]:
    return {name: as_gear(each) for name, each in content.of_kind(Kind.PROTOTYPE).items()}


def catalogue(run: Run) -> dict[str, Gear]:
    """Every Prototype that this run can find, by name."""
    return _catalogue(run.content, run.held)


def entry(run: Run, name: str) -> Entry:
    """A Prototype's rule. Its `group` is its line, and a great one has a `price`."""
    return run.content.rulebook.entry_of(catalogue(run)[name])


def lines(content: Content) -> list[str]:
    return sorted({each.group for each in content.of_kind(Kind.PROTOTYPE).values()})


def held_lines(run: Run) -> list[str]:
    """The line of each Prototype that the squad has."""
    return [entry(run, name).group for name in run.prototypes]


def gear(run: Run) -> tuple[Gear, ...]:
    """What each of the squad's Gears adds to its sheet in a battle."""
    return tuple(catalogue(run)[name] for name in run.prototypes)


def _original(item: Gear) -> str:
    return item.copy_of or item.name


def _features(content: Content, sheet: Sheet) -> Iterator[str]:
    """The names on a sheet that can meet a Prototype's `needs`."""
    for item in sheet.gear:
        if not is_reserve(item.lock):
            yield item.name
            if item.weapon:
                yield from (item.weapon.type, *item.weapon.keywords)
            elif known := content.entries.get(item.name):
                yield known.group


def users(run: Run, name: str) -> list[str]:
    """The names of the squad's Gears that can use a Prototype."""
    sheets, needs = [member.draft.sheet for member in run.living], set(entry(run, name).needs)
    if needs and needs.isdisjoint(map(_original, gear(run))):
        sheets = [each for each in sheets if not needs.isdisjoint(_features(run.content, each))]
    return [sheet.name for sheet in sheets]


def offer(run: Run, rng: Rng, count: int, line: str = "", great: bool = False) -> list[str]:
    """Up to `count` Prototypes that the squad lacks and can use, leaning to the lines it holds."""
    taken, held = set(map(_original, gear(run))), held_lines(run)
    weights = {
        name: 1 + LEANING * held.count(rule.group)
        for name, item in catalogue(run).items()
        if bool((rule := entry(run, name)).price) == great
        and line in ("", rule.group)
        and _original(item) not in taken
        and users(run, name)
    }
    drawn: dict[str, str] = {}  # By original, since a copy and its original do not mix.
    while weights and len(drawn) < count:
        point = rng.next() * float_sum(weights.values())
        for name, weight in weights.items():  # noqa: B007
            if (point := point - weight) < 0:
                break
        del weights[name]
        drawn.setdefault(_original(catalogue(run)[name]), name)
    return list(drawn.values())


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
        told.append(Message(f"Of use to {', '.join(able) or 'nobody'}, as things stand.", "notice"))
    if kin := [each for each in run.prototypes if entry(run, each).group == rule.group]:
        told.append(Message(f"Of this line you have {', '.join(kin)}.", "good"))
    return tuple(told)


def give(run: Run, name: str) -> None:
    """Give the squad a Prototype, unless it has that one or a copy."""
    if _original(catalogue(run)[name]) not in map(_original, gear(run)):
        run.prototypes.append(name)
        run.tell(f"The squad fitted a Prototype: {name}.", "good")


def is_valid(run: Run) -> bool:
    """Whether a run that was read from a file holds only known Prototypes, each once."""
    known = catalogue(run)
    return len({_original(known[n]) for n in run.prototypes if n in known}) == len(run.prototypes)
