"""Reads an operation file."""

from collections.abc import Callable, Set
from pathlib import Path
from typing import Any

from attrs import evolve, fields_dict

from ggg_tui.abilities.circumstances import LimitedOpenings, MookScreen, RecoveringEnemy
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold
from ggg_tui.data import rule_sets
from ggg_tui.data.content import Content
from ggg_tui.data.goals import default_goal
from ggg_tui.data.growth import GROW_BY_ARC, MAX_ARC, in_arc
from ggg_tui.data.operation import MAX_SIDE, Operation, PlacedUnit, with_circumstance
from ggg_tui.data.reading import EMPTY, FileError, Table
from ggg_tui.data.surprises import ENEMY_TASKS
from ggg_tui.data.trigger_file import TriggerReader, check_keys
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import COLUMNS, LEGEND, Environment, Field, Terrain, Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.objectives import LASTING
from ggg_tui.rules.setup import ARC, SEASON, Cue, Hazard, Objective, Readiness, Task, When
from ggg_tui.rules.sheet import MAIMABLE, Area, Sheet, Tier
from ggg_tui.rules.victory import LAST_ROUND

FORMAT = 1
KEYS = (
    "format", "name", "order", "goal", "briefing", "squad", "deploy", "map", "environment",
    "enemy", "ally", "objective", "hazard", "time_limit", "versus", "variants", "finale",
    "trigger",
)  # fmt: skip
ALLY_KEYS = ("unit", "zone", "name", "leader", "round", "damage", "hidden")
ENEMY_KEYS = (*ALLY_KEYS, "after", "every", "recovers", "opens_every", "arc")
MAX_ZONES = len(COLUMNS)
MAX_OBJECTIVES = 12
MAX_HAZARDOUS = 4 * MAX_ZONES**2  # Zones, in all hazards together. Every saved state lists them.
# For each task: the keys that it needs, and those that it may have.
TASKS = {
    Task.DESTROY: (("units",), ("rounds",)),
    Task.DEFEND: (("rounds",), ("units", "zones")),
    Task.ESCORT: (("units", "zones"), ("rounds",)),
    Task.REACH: (("zones",), ("rounds",)),
    Task.MAIM: (("units", "area"), ("rounds",)),
    Task.DRAW_FIRE: (("rounds", "damage"), ()),
    Task.ESCAPE: (("zones",), ("rounds",)),
    Task.PROTECT: ((), ("units",)),
}
_HAZARDS = (Terrain.EXTREME, Terrain.DIFFICULT)
_OBJECTIVE_KEYS = ("units", "zones", "rounds", "area", "damage")


def is_operation(values: dict[str, Any]) -> bool:
    """Whether a file is meant as an operation. A unit with one stray key is still a unit."""
    keys = set(map(fold, values)) - {"format", "name"}
    return len(keys.intersection(map(fold, KEYS))) >= (2 if "chassis" in keys else 1)


def read_operation(
    content: Content, values: dict[str, Any], path: Path, find_unit: Callable[[str], Sheet]
) -> Operation:
    if not values or ("chassis" in map(fold, values) and not is_operation(values)):
        raise FileError(path, "a unit, not an operation" if values else EMPTY)
    return OperationReader(content, Table(values, KEYS, []), find_unit).operation(path)


class OperationReader:
    """Reads one file. `TriggerReader` uses its methods for the tables inside a trigger."""

    def __init__(self, content: Content, top: Table, find_unit: Callable[[str], Sheet]) -> None:
        top.require("name", "squad", "deploy", "map", "enemy")
        top.number("format", 1, FORMAT)
        environment = top.one_of("environment", Environment, "environment", Environment.LAND)
        self.content = content
        self.top = top
        self.time_limit = top.number("time_limit", 1, LAST_ROUND)
        self.field = evolve(_field(top), environment=Environment(environment))
        self.find_unit = find_unit
        self.found: dict[str, Sheet | str] = {}  # Each unit by name, or its error message.
        self.unread: set[str] = set()  # Call signs whose unit's mistake is already noted.
        self.squad_names: list[str] = []

    def operation(self, path: Path) -> Operation:
        top, names = self.top, self.top.nonblank_names("squad")
        squad = [sheet for name in names if (sheet := self._unit(top, "squad", name))]
        self.squad_names = [sheet.name for sheet in squad]
        allies, enemies = self.placements(top, "ally"), self.placements(top, "enemy")
        known = [each for each in enemies if not each.hidden]
        occupied = _occupied_at_start(enemies)
        deploy = [zone for zone in self.zones(top, "deploy") if zone not in occupied]
        named = self.objectives(top, allies, enemies)
        objectives = [objective for _, objective in named]
        triggers = TriggerReader(self, allies, enemies, named).triggers()
        operation = Operation(
            self.content,
            top.name("name"),
            self.field,
            tuple(squad),
            tuple(deploy),
            tuple(enemies),
            goal=top.name("goal", default_goal(objectives, known)),
            briefing=top.prose("briefing"),
            order=top.number("order", 0, 1000, 1000),
            allies=tuple(allies),
            objectives=tuple(objectives),
            hazards=tuple(map(self._hazard, top.tables("hazard", fields_dict(Hazard)))),
            time_limit=self.time_limit,
            versus=top.flag("versus"),
            variants=self._variants(),
            finale=top.one_of("finale", (ARC, SEASON), "finale"),
            triggers=triggers,
        )
        self._check_limits(operation)
        if not top.problems:
            self._check_opening(allies, enemies, deploy)
        if operation.versus and not top.problems:
            self._check_versus(operation)
        top.raise_problems(path)
        return operation

    def _variants(self) -> tuple[str, ...]:
        with self.top.noting("variants"):
            return rule_sets.chosen(*self.top.names("variants"))
        return ()

    def _check_limits(self, operation: Operation) -> None:
        """The limits count what triggers bring, too."""
        top, triggers = self.top, operation.triggers
        ours = len(operation.squad) + operation.ally_count
        theirs = len(operation.enemies) + sum(len(each.enemies) for each in triggers)
        for key, count in ("squad", ours), ("enemy", theirs):
            if count > MAX_SIDE:
                top.note(key, f"has more than the limit of {MAX_SIDE} units on its side")
        objectives = len(operation.objectives) + sum(len(each.objectives) for each in triggers)
        if objectives > MAX_OBJECTIVES:
            top.note("objective", f"has more than the limit of {MAX_OBJECTIVES}")
        changed = [
            zones for t in triggers for zones in (t.cause.zones, *(c.zones for c in t.terrain))
        ]
        for key, areas in ("hazard", [h.zones for h in operation.hazards]), ("trigger", changed):
            if sum(map(len, areas)) > MAX_HAZARDOUS:
                top.note(key, f"covers more than the limit of {MAX_HAZARDOUS:,} Zones in all")

    def _check_opening(
        self, allies: list[PlacedUnit], enemies: list[PlacedUnit], deploy: list[Zone]
    ) -> None:
        top = self.top
        for zone in sorted(_occupied_at_start(allies) & _occupied_at_start(enemies)):
            top.note("ally", f"starts in {zone}, and so does an enemy")
        if not deploy:
            top.note("deploy", "needs a Zone that no enemy starts in")
        if all(each.cue.after or (each.cue.round and each.cue.every) for each in enemies):
            top.note("enemy", "needs one that is there at first, or that has only a `round`")
        elif all(e.hidden or e.cue.after or (e.cue.round and e.cue.every) for e in enemies):
            top.note("enemy", "needs one that is not `hidden`, for the squad to set out against")

    def _check_versus(self, operation: Operation) -> None:
        if any(row != row[::-1] for row in self.field.rows):
            self.top.note("versus", "needs a map whose right half mirrors its left")
        led = any(placement.leader for placement in operation.enemies)
        if operation.allies or operation.objectives or operation.time_limit or led:
            self.top.note("versus", "cannot have allies, objectives, a leader or a time limit")
        hazards = operation.hazards
        if not self._mirrors({(z, evolve(h, zones=())) for h in hazards for z in h.zones}):
            self.top.note("versus", "needs hazards that are the same on both halves")
        if any(each.hidden for each in operation.enemies):
            self.top.note("versus", "cannot have hidden enemies")
        for number, each in enumerate(operation.triggers, 1):
            sided = each.enemies or each.allies or each.objectives or each.goal
            if sided or each.cause.when is not When.ROUND:
                self.top.note(
                    "versus", f"lets trigger {number} have only a Round, lines and Terrain"
                )
            if not self._mirrors({z: t.terrain for t in each.terrain for z in t.zones}.items()):
                self.top.note("versus", f"needs trigger {number} to change both halves alike")
        if any(2 * zone.x >= self.field.width - 1 for zone in operation.deploy):
            self.top.note("versus", "needs `deploy` to lie in the left half")

    def _mirrors(self, marks: Set[tuple[Zone, object]]) -> bool:
        return marks == {(Zone(self.field.width - 1 - z.x, z.y), what) for z, what in marks}

    def _unit(self, table: Table, key: str, name: str) -> Sheet | None:
        if name not in self.found and not table.given_up:
            try:
                self.found[name] = self.find_unit(name)
            except InputError as error:
                self.found[name] = str(error)
        if isinstance(found := self.found.get(name, ""), Sheet):
            return found
        for line in found.splitlines():
            table.note(key, line)
        return None

    def zones(self, table: Table, key: str) -> tuple[Zone, ...]:
        return zones_in(table, key, self.field)

    def placements(self, owner: Table, key: str) -> list[PlacedUnit]:
        """The "ally" or "enemy" tables of the file, or of a trigger."""
        placements: list[PlacedUnit] = []
        for table in owner.tables(key, ALLY_KEYS if key == "ally" else ENEMY_KEYS):
            table.require("unit")
            for timing in ("round", "after") if owner is not self.top else ():
                if table.values.pop(timing, None) is not None:
                    table.note(timing, "means nothing here, since the trigger says when it comes")
            hidden = table.flag("hidden") and owner is self.top
            if hidden and "round" not in table and "after" not in table:
                table.note("hidden", "needs a `round` or an `after`, to say when the unit appears")
            if "after" not in table:
                table.require("zone")
            sheet = self._unit(table, "unit", table.name("unit")) if table.name("unit") else None
            earlier = [*self.unread, *(placement.call_sign for placement in placements)]
            cue = Cue(
                table.number("round", 1, LAST_ROUND),
                table.one_of("after", earlier, "earlier enemy"),
                table.number("every", 1, LAST_ROUND),
            )
            zones = self.zones(table, "zone")
            if len(zones) > 1:
                table.note("zone", "must be one Zone, such as C4")
            before = [each for each in placements if each.call_sign == cue.after][-1:]
            zone = (*zones, *(each.zone for each in before), Zone(0, 0))[0]
            hidden = hidden or any(each.hidden for each in before)  # So are its later stages.
            if not sheet:
                self.unread.add(table.name("name") or table.name("unit"))
            else:
                sheet = _in_its_arc(table, sheet)
                hurt = Readiness(self._damage(table, sheet))
                sheet = self._with_circumstances(table, sheet)
                leader, name = table.flag("leader"), table.name("name")
                placements.append(PlacedUnit(sheet, zone, leader, name, cue, hurt, hidden))
        return placements

    def _damage(self, table: Table, sheet: Sheet) -> int:
        """The Damage that a unit starts with. A house rule that lowers Threshold lowers it too."""
        most = sheet.attributes.threshold - 1
        limit = 999 if self.content.homebrew.house_rules else most
        return min(most, table.number("damage", 0, limit))

    def _with_circumstances(self, table: Table, sheet: Sheet) -> Sheet:
        if "after" in table and any(key in table for key in ("zone", "round", "every")):
            table.note("after", "cannot go with `zone`, `round` or `every`")
        if "every" in table:
            if sheet.tier is not Tier.GRUNT or sheet.pilot or table.flag("leader"):
                table.note("every", "is only for a Grunt that has no pilot and is no leader")
            sheet = with_circumstance(sheet, MookScreen.name)
        if amount := table.number("recovers", 1, 99):
            sheet = with_circumstance(sheet, RecoveringEnemy.name, amount)
        if rounds := table.number("opens_every", 2, LAST_ROUND):
            sheet = with_circumstance(sheet, LimitedOpenings.name, rounds)
        return sheet

    def objectives(
        self, owner: Table, allies: list[PlacedUnit], enemies: list[PlacedUnit]
    ) -> list[tuple[str, Objective]]:
        """The objectives of the file or of a trigger, each with its name, or else its task."""
        found = []
        for table in owner.tables("objective", ("task", "name", "optional", *_OBJECTIVE_KEYS)):
            if objective := self._objective(table, allies, enemies):
                found.append((table.name("name", objective.task.value), objective))
                if owner is self.top:
                    side = enemies if objective.task in ENEMY_TASKS else allies
                    _check_known(table, objective, side)
        return found

    def _objective(
        self, table: Table, allies: list[PlacedUnit], enemies: list[PlacedUnit]
    ) -> Objective | None:
        table.require("task")
        if not (written := table.one_of("task", Task, "task")):
            return None
        task = Task(written)
        check_keys(table, _OBJECTIVE_KEYS, *TASKS[task], f"for the task {task}")
        theirs = task in ENEMY_TASKS
        known = {each.call_sign: each.sheet for each in (enemies if theirs else allies)}
        units = table.some_of("units", (*self.unread, *known), "enemy" if theirs else "ally")
        if task is Task.MAIM and not all(is_maimable(known[n]) for n in units if n in known):
            table.note("units", "names a unit that cannot be Maimed")
        rounds, optional = table.number("rounds", 1, LAST_ROUND), table.flag("optional")
        if task in LASTING and 0 < self.time_limit < rounds:
            table.note("rounds", f"is more than the `time_limit` of {self.time_limit}")
        if task is Task.ESCAPE and optional:
            table.note("optional", "cannot go with an escape, which ends the battle")
        area_name = table.one_of("area", MAIMABLE, "Area")
        area = Area(area_name) if area_name else None
        zones, damage = self.zones(table, "zones"), table.number("damage", 1, 999)
        return Objective(task, units, zones, rounds, area, damage, optional)

    def _hazard(self, table: Table) -> Hazard:
        table.require("zones", "round")
        terrain = Terrain(table.one_of("terrain", _HAZARDS, "hazard", Terrain.EXTREME))
        rounds = table.number("round", 1, LAST_ROUND), table.number("every", 2, LAST_ROUND)
        return Hazard(self.zones(table, "zones"), *rounds, terrain, table.flag("hidden"))


def _check_known(table: Table, objective: Objective, side: list[PlacedUnit]) -> None:
    """Note any unit that an objective would give away, since the briefing lists objectives."""
    for name in objective.units:
        if {each.hidden for each in side if each.call_sign == name} == {True}:
            table.note("units", f"names {name}, which is hidden; let a [[trigger]] add this goal")


def _in_its_arc(table: Table, sheet: Sheet) -> Sheet:
    arc = table.number("arc", 1, MAX_ARC, sheet.arc)
    if arc == sheet.arc:
        return sheet
    if sheet.tier not in GROW_BY_ARC:
        table.note("arc", "is only for a Grunt or a Boss, since other units grow by spending XP")
    return in_arc(sheet, arc)


def _occupied_at_start(placements: list[PlacedUnit]) -> set[Zone]:
    return {each.zone for each in placements if not each.cue.waits}


def is_maimable(sheet: Sheet) -> bool:
    kinds = (Ability.registry.get(gear.original, Ability) for gear in sheet.gear if not gear.lock)
    return sheet.tier is not Tier.BOSS and all(Flag.NEVER_MAIMED not in k.flags for k in kinds)


def _field(top: Table) -> Field:
    """The map, drawn with one character for each Zone. Spaces are only for the eye."""
    lines = top.prose("map", limit=4 * MAX_ZONES**2).splitlines()
    rows = [row for line in lines if (row := "".join(line.split()))]
    before = len(top.problems)
    for number, row in enumerate(rows, 1):
        if unknown := sorted(set(row) - set(LEGEND)):
            top.note("map", f'row {number} has "{unknown[0]}"; use one of {" ".join(LEGEND)}')
        elif len(row) != len(rows[0]):
            top.note("map", f"row {number} has {len(row)} Zones, and row 1 has {len(rows[0])}")
    if rows and max(len(rows), len(rows[0])) > MAX_ZONES:
        top.note("map", f"is larger than the limit of {MAX_ZONES} Zones a side")
    if rows and len(top.problems) == before:
        return Field(tuple(rows))
    return Field(("." * MAX_ZONES,) * MAX_ZONES)  # So that Zones raise no further problems.


def zones_in(table: Table, key: str, field: Field) -> tuple[Zone, ...]:
    """The Zones that a key names, each once."""
    zones: list[Zone] = []
    taken = [0] * field.height  # A bit for each Zone, so that overlaps cost nothing.
    for span in table.nonblank_names(key):
        with table.noting(key):
            columns, rows = _span(span, field)
            bits = (1 << columns.stop) - (1 << columns.start)
            for y in rows:
                if new := bits & ~taken[y]:
                    zones += (Zone(x, y) for x in columns if new >> x & 1)
                    taken[y] |= new
    return tuple(zones)


def _span(written: str, field: Field) -> tuple[range, range]:
    """The columns and rows of one Zone such as `C4`, or of a box such as `A2-C7`."""
    corners = [Zone.parse(part) for part in written.replace("–", "-").split("-", 1)]
    for corner in corners:
        if corner not in field:
            raise ValueError(f"{corner} is off the map")
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*corners, strict=True))
    return range(left, right + 1), range(top, bottom + 1)
