"""The changes to an operation's units: who is there, how strong, when and where."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from heapq import nlargest
from statistics import fmean
from typing import NamedTuple

from ggg_tui.abilities.features import BaseUnit
from ggg_tui.builder.operation_document import Edit, OperationDocument, Values, strings_in
from ggg_tui.common.errors import InputError
from ggg_tui.common.floats import float_sum
from ggg_tui.common.names import fold
from ggg_tui.data.growth import GROW_BY_ARC, MAX_ARC
from ggg_tui.data.operation import Operation, PlacedUnit
from ggg_tui.data.pack import UNITS, shipped_files
from ggg_tui.data.toml_tables import NEW, Place
from ggg_tui.play.threat import LATE_WEIGHT, rating
from ggg_tui.play.tuning.change import Change, Kind, listed
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.setup import Task
from ggg_tui.rules.sheet import Sheet, Tier

MOST_GROUPS = 12  # Of enemies that are changed. The strongest are taken.
NEAREST_START = 3  # No enemy is moved nearer than this to where the squad deploys.
UNIT_SIZES = {Tier.GRUNT: 6, Tier.RIVAL: 9, Tier.PC: 9, Tier.BOSS: 15}  # To add or remove one.
SWAP_SIZE, ALLY_SIZE = 5, 12
_EVERY_KEY = "unit", "round", "zone", "arc"


class SpareUnit(NamedTuple):
    """A unit that could be brought in, and the keys of a table that would place it."""

    name: str
    sheet: Sheet
    keys: Values


class Group(NamedTuple):
    """Some of the file's enemies, which differ only in their Zones."""

    target: str
    places: tuple[Place, ...]  # Of their tables.
    unit: PlacedUnit  # The first.

    def touches(self, *keys: str) -> frozenset[object]:
        return frozenset((place, key) for place in self.places for key in keys)

    def edits(self, **values: object) -> tuple[Edit, ...]:
        pairs = values.items()
        return tuple(Edit((*place, key), new) for place in self.places for key, new in pairs)

    def size(self, for_one: int) -> int:
        """The size of a change to them all. It is still one decision, so the others count less."""
        return for_one + (len(self.places) - 1) * max(1, for_one // 2)

    def parts(self) -> list["Group"]:
        """The last one, two and half of them, and then all."""
        total = len(self.places)
        counts = sorted({1, min(2, total), max(1, total // 2), total})
        return [self._replace(places=self.places[-count:]) for count in counts]


def _enemy_tables(values: Values) -> Iterator[tuple[Place, Values]]:
    """Each enemy's table after its place: the operation's own, and then each trigger's."""
    owners: list[tuple[Place, Values]] = [((), values)]
    owners += ((("trigger", n), each) for n, each in enumerate(values.get("trigger", ())))
    for place, owner in owners:
        tables = owner.get("enemy", [])
        for index, table in enumerate(tables if isinstance(tables, list) else [tables]):
            yield (*place, "enemy", index), table


def _is_triggered(place: Place) -> bool:
    return place[0] == "trigger"


def _when(round: int) -> str:
    return f"in Round {round}" if round else "at the start"


class EnemyChanges:
    """Lists the changes that make an operation easier, or else those that make it harder."""

    def __init__(
        self, document: OperationDocument, operation: Operation, rounds: float, *, easier: bool
    ) -> None:
        """`rounds` is how long its battles last, on average."""
        self.document, self.operation = document, operation
        self.rounds, self.easier = rounds, easier
        self.rating = partial(rating, operation.content)
        self.tables = dict(_enemy_tables(document.values))
        brought = (unit for trigger in operation.triggers for unit in trigger.enemies)
        self.enemies = [*operation.enemies, *brought]
        self.units = dict(zip(self.tables, self.enemies, strict=True))
        self.named = _named(document)
        taken = {each.zone for each in (*self.enemies, *operation.allies)}
        defended = (each.zones for each in operation.objectives if each.task is Task.DEFEND)
        taken.update(operation.deploy, *defended)
        field = operation.field
        self.free = [
            z for z in field.zones if z not in taken and field.terrain(z) is not Terrain.EXTREME
        ]
        self.from_squad = {z: min(map(z.distance, operation.deploy)) for z in field.zones}
        self.grunts = self._own_grunts(), self._shipped(Tier.GRUNT)

    def __iter__(self) -> Iterator[Change]:
        for group in self._groups():
            for part in () if _is_triggered(group.places[0]) else group.parts():
                yield from self._arrivals(part)
                if not self._is_needed(group.unit):
                    yield from self._removals(part)
                    yield from self._swaps(part)
            yield from self._arcs(group)
            yield from self._damage(group)
            yield from self._moves(group)
        yield from self._arcs_of_all()
        yield from self._allies() if self.easier else self._additions()

    def _groups(self) -> list[Group]:
        alike: dict[str, list[Place]] = {}
        for place, table in self.tables.items():
            keys = sorted((table | {"zone": ""}).items())
            alike.setdefault(repr((place[:-1], keys)), []).append(place)
        groups = (Group(str(each[0]), tuple(each), self.units[each[0]]) for each in alike.values())
        return nlargest(MOST_GROUPS, groups, key=self._threat)

    def _threat(self, group: Group) -> float:
        """A rough share of the enemy's strength."""
        return float_sum(map(self._strength, group.places)) / self._total

    @cached_property
    def _total(self) -> float:
        return float_sum(map(self._strength, self.units))

    def _strength(self, place: Place) -> float:
        unit = self.units[place]
        share = LATE_WEIGHT if _is_triggered(place) else self._presence(unit.cue.round)
        return share * self.rating(unit.sheet)

    def _presence(self, round: int) -> float:
        """How much of a battle is left for a unit that arrives in this Round."""
        return max(0.05, 1 - max(0, round - 1) / (self.rounds + 1))

    def _is_needed(self, unit: PlacedUnit) -> bool:
        """Whether the operation's story or its ending hangs on this enemy."""
        is_decisive = unit.leader or unit.cue.after or unit.sheet.find(BaseUnit.name)
        return bool(is_decisive) or self._is_named(unit.call_sign)

    def _is_named(self, name: str) -> bool:
        return fold(name) in self.named or fold(name) in fold(self.document.values.get("goal", ""))

    def _who(self, group: Group) -> str:
        name, zones = group.unit.call_sign, [self.units[place].zone for place in group.places]
        if sum(each.call_sign == name for each in self.enemies) == 1:
            return name
        return f"the {name}{' units' * (len(zones) > 1)} at {listed(zones)}"

    def _change(
        self, kind: Kind, group: Group, words: str, size: int, effect: float, **values: object
    ) -> Change:
        """A change to some keys of a group. `effect` is as if the group were the whole enemy."""
        touches = group.touches(*(_EVERY_KEY if kind is Kind.SWAP else values))
        touches |= (
            group.touches("arc") if kind is Kind.DAMAGE else set()
        )  # Threshold bounds Damage.
        guess, edits = effect * self._threat(group), group.edits(**values)
        return Change(kind, group.target, words, group.size(size), edits, guess, touches)

    def _removals(self, group: Group) -> Iterator[Change]:
        if self.easier:
            words = f"remove {self._who(group)}"
            size = UNIT_SIZES[group.unit.sheet.tier] * len(group.places)
            edits = tuple(map(Edit, group.places))
            guess, touches = 6 * self._threat(group), group.touches(*_EVERY_KEY)
            yield Change(Kind.REMOVE, group.target, words, size, edits, guess, touches)

    def _swaps(self, group: Group) -> Iterator[Change]:
        unit = group.unit
        if unit.name or unit.sheet.tier is Tier.BOSS:  # Its name or its role would not fit another.
            return
        now, sign = self.rating(unit.sheet), -1 if self.easier else 1
        others = (each for pool in self.grunts for each in pool if not each.keys.get("name"))
        by_name = {each.name: each for each in others if each.name != unit.call_sign}
        gains = {name: sign * (self.rating(by_name[name].sheet) / now - 1) for name in by_name}
        ranked = sorted((name for name in gains if gains[name] > 0.1), key=gains.__getitem__)
        for name in dict.fromkeys(ranked[-1:] + ranked[len(ranked) // 2 :][:1]):
            words = f"replace {self._who(group)} with {name}{' units' * (len(group.places) > 1)}"
            keys = {"arc": None, "damage": None} | by_name[name].keys
            yield self._change(Kind.SWAP, group, words, SWAP_SIZE, 5 * gains[name], **keys)

    def _arc_steps(self, arc: int) -> Iterator[tuple[int, int]]:
        """The Arcs to try, each after its distance from this one."""
        for steps in 1, 2, 3, 5:
            if 1 <= (new := arc - steps if self.easier else arc + steps) <= MAX_ARC:
                yield steps, new

    def _arcs(self, group: Group) -> Iterator[Change]:
        sheet = group.unit.sheet
        for steps, arc in self._arc_steps(sheet.arc) if sheet.tier in GROW_BY_ARC else ():
            words = f"{'lower' if self.easier else 'raise'} {self._who(group)} to Arc {arc}"
            effect = steps * (1.6 if sheet.tier is Tier.BOSS else 0.7)
            yield self._change(Kind.ARC, group, words, 2 + 2 * steps, effect, arc=arc)

    def _arcs_of_all(self) -> Iterator[Change]:
        grunts = {place: u for place, u in self.units.items() if u.sheet.tier is Tier.GRUNT}
        is_mixed = len({(unit.call_sign, unit.cue) for unit in grunts.values()}) > 1
        if is_mixed and len({unit.sheet.arc for unit in grunts.values()}) == 1:
            group = Group("Grunts", tuple(grunts), next(iter(grunts.values())))
            for steps, arc in self._arc_steps(group.unit.sheet.arc):
                words = f"{'lower' if self.easier else 'raise'} the enemy Grunts to Arc {arc}"
                edits, guess = group.edits(arc=arc), 0.7 * steps * self._threat(group)
                yield Change(
                    Kind.ARC, "Grunts", words, 4 + 3 * steps, edits, guess, group.touches("arc")
                )

    def _damage(self, group: Group) -> Iterator[Change]:
        now, most = group.unit.readiness.damage, group.unit.sheet.attributes.threshold - 1
        for damage in dict.fromkeys((most // 2, most) if self.easier else (0,)):
            if (step := damage - now if self.easier else now) > 1:
                words = f"start {self._who(group)} with {damage or 'no'} Damage"
                size, effect = 3 + (damage == most), 1.0 * step / most
                yield self._change(Kind.DAMAGE, group, words, size, effect, damage=damage or None)

    def _arrivals(self, group: Group) -> Iterator[Change]:
        cue = group.unit.cue
        if cue.after or cue.called or group.unit.leader:
            return
        now, last = max(1, cue.round), self.operation.time_limit or round(self.rounds) + 4
        steps = (1, 2, 3, 5) if self.easier else sorted({1, 2, 3, now - 1})
        for step in steps:
            new = now + step if self.easier else now - step
            if step and 1 + group.unit.hidden <= new < last:
                when = _when(new if new > 1 else 0)
                words = f"bring in {self._who(group)} {when} instead of {_when(cue.round)}"
                effect = 5 * abs(self._presence(new) / self._presence(now) - 1)
                size, round_ = 2 + step + (not cue.round), new if new > 1 else None
                yield self._change(Kind.ARRIVAL, group, words, size, effect, round=round_)

    def _moves(self, group: Group) -> Iterator[Change]:
        for step in () if group.unit.cue.after else (2, 4):
            moved: dict[Place, Zone] = {}
            for place in group.places:
                old = self.units[place].zone
                wanted = self.from_squad[old] + (step if self.easier else -step)
                ring = (z for z in self.free if self.from_squad[z] == wanted >= NEAREST_START)
                near = [z for z in ring if z.distance(old) <= step + 1 and z not in moved.values()]
                if near:
                    moved[place] = min(near, key=lambda z: abs(z.x - old.x) + abs(z.y - old.y))
            if len(moved) == len(group.places):
                way = "further from" if self.easier else "nearer"
                where = listed(list(moved.values()))
                words = f"move {self._who(group)} {step} Zones {way} the squad, to {where}"
                edits = tuple(Edit((*at, "zone"), str(zone)) for at, zone in moved.items())
                size, touches = group.size(2 + step // 2), group.touches("zone") | {*moved.values()}
                guess = 0.25 * step * self._threat(group)
                yield Change(Kind.ZONE, group.target, words, size, edits, guess, touches)

    def _own_grunts(self) -> list[SpareUnit]:
        """The kinds of Grunt in the operation. A copy of one that a goal names would join it."""
        found = {}
        for table, unit in zip(self.document.values["enemy"], self.operation.enemies, strict=True):
            is_known_grunt = unit.sheet.tier is Tier.GRUNT and not unit.hidden
            if is_known_grunt and not self._is_needed(unit):
                keys = {key: table[key] for key in ("unit", "name", "arc") if key in table}
                found[unit.call_sign] = SpareUnit(unit.call_sign, unit.sheet, keys)
        return list(found.values())

    def _shipped(self, tier: Tier) -> list[SpareUnit]:
        """The shipped units of a Tier that are not in the battle already, the weakest first."""
        placed = (*self.enemies, *self.operation.allies)
        present = {sheet.name for sheet in (*self.operation.squad, *(p.sheet for p in placed))}
        found = []
        for file in shipped_files(self.operation.content, UNITS):
            is_new = file.name not in present and not self._is_named(file.name)
            # The loss of a Base Unit would end the battle.
            if file.unit.tier is tier and is_new and not file.unit.find(BaseUnit.name):
                with suppress(InputError):  # A pack's own unit may hide it.
                    keys = {"unit": self.document.name_for(file)}
                    found.append(SpareUnit(file.name, file.unit, keys))
        return sorted(found, key=lambda each: self.rating(each.sheet))

    def _additions(self) -> Iterator[Change]:
        (own, shipped), known = self.grunts, self.operation.known_enemies
        spares = [*own[:4], *shipped[::-1][: 2 * max(0, 3 - len(own)) : 2]]
        front = min(self.from_squad[each.zone] for each in known)
        zones = _nearest([z for z in self.free if self.from_squad[z] >= front - 1], known)
        for number, spare in enumerate(spares):
            for count, round in (1, 0), (1, 2), (1, 3), (1, 5), (2, 0), (2, 3), (3, 0), (5, 0):
                if len(places := zones[number :: len(spares)][:count]) == count:
                    who = f"{count} {spare.name} units" if count > 1 else f"one {spare.name}"
                    words = f"add {who} at {listed(places)}{f' {_when(round)}' * bool(round)}"
                    keys = {"round": round} if round else {}
                    tables = (spare.keys | {"zone": str(zone)} | keys for zone in places)
                    edits = tuple(Edit(("enemy", NEW), table) for table in tables)
                    added = count * self.rating(spare.sheet) * self._presence(round)
                    size = UNIT_SIZES[Tier.GRUNT] * count + (spare not in own)
                    guess, touches = 6 * added / (self._total + added / 2), frozenset(places)
                    yield Change(Kind.ADD, spare.name, words, size, edits, guess, touches)

    def _allies(self) -> Iterator[Change]:
        squad, able = self.operation.squad, self._shipped(Tier.PC)
        zones = sorted(
            (z for z in self.operation.deploy if all(a.zone != z for a in self.operation.allies)),
            key=lambda z: -min(z.distance(each.zone) for each in self.enemies),
        )
        for spare, zone in zip(able[-1:] + able[1:-1:3], zones, strict=False):
            words = f"lend the squad {spare.name} as an ally at {zone}"
            edits = (Edit(("ally", NEW), spare.keys | {"zone": str(zone)}),)
            share = self.rating(spare.sheet) / float_sum(map(self.rating, squad))
            yield Change(Kind.ALLY, spare.name, words, ALLY_SIZE, edits, 4 * share)


def _nearest(zones: Sequence[Zone], units: Sequence[PlacedUnit]) -> list[Zone]:
    return sorted(zones, key=lambda zone: fmean(zone.distance(each.zone) for each in units))


def _named(document: OperationDocument) -> set[str]:
    """The folded call signs that goals, triggers and later stages may refer to."""
    return {
        fold(text)
        for place, text in strings_in(document.values)
        if place[-1] == "after" or {"squad", "enemy", "ally"}.isdisjoint(place)
        if len(place) > 1
    }
