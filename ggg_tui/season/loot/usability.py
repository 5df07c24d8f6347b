"""Which of the squad's Gears have a use for a Prototype or an Upgrade, by its entry's `needs`."""

from collections.abc import Iterable, Iterator

from ggg_tui.abilities.remotes import Remote
from ggg_tui.data.content import Content
from ggg_tui.data.pack import PROTOTYPES
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Gear, Kind, is_reserve
from ggg_tui.season.crew import Member
from ggg_tui.season.run import Run
from ggg_tui.season.storage.held_packs import held_gear

# In `needs`: a Weapon that costs Energy, a second pilot, and the prefix for any Gear's gear.
POWERED, ALLY, SQUADS = "Energy", "Ally", "squad's "


def prototype_gear(run: Run, member: Member | None = None) -> tuple[Gear, ...]:
    """The squad's Prototypes, or one member's. A Weapon goes to the Gear with the most Energy."""
    held = tuple(held_gear(run.content, run.held, PROTOTYPES)[name] for name in run.prototypes)
    if member is None or member is max(run.living, key=lambda m: m.sheet.attributes.energy):
        return held
    return tuple(item for item in held if not item.weapon)


def _features(content: Content, carried: Iterable[Gear]) -> Iterator[str]:
    """The names by which some gear meets an entry's `needs`."""
    for item in carried:
        if not is_reserve(item.lock):
            yield item.original
            if item.weapon and Remote.name in item.weapon.keywords:
                yield Remote.name  # Only its Remote fires it, and a Remote holds no Prototypes.
            elif item.weapon:
                yield from (item.weapon.type, *item.weapon.keywords)
                yield from [POWERED] if item.weapon.energy else ()
            elif item.kind is not Kind.PROTOTYPE and (known := content.entries.get(item.name)):
                yield known.group


class Usability:
    """What the squad has just now, against which any number of entries can be checked."""

    def __init__(self, run: Run) -> None:
        self._run, self._own = run, dict[str, set[str]]()
        for member in run.living:
            sheet = member.sheet
            worn = [each for each in sheet.gear if each.lock not in sheet.sidekick_locks]
            carried = *worn, *prototype_gear(run, member)
            self._own[sheet.name] = set(_features(run.content, carried))
        self._shared = {SQUADS + name for own in self._own.values() for name in own}
        self._shared |= {ALLY} if len(run.living) > 1 else set()
        held = map(run.content.rulebook.entry_of, prototype_gear(run))
        self._excluded = {name for rule in held for name in rule.excludes}

    def users(self, rule: Entry) -> list[str]:
        """The names of the Gears that the entry would serve."""
        if rule.name in self._excluded or (rule.needs_intents and not self._run.open_intents):
            return []
        for_all = not rule.needs or self._shared.intersection(rule.needs)
        return [name for name, own in self._own.items() if for_all or own.intersection(rule.needs)]
