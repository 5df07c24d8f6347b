"""Reads the `[[trigger]]` tables of an operation file."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from ggg_tui.common.names import fold
from ggg_tui.data.goals import default_goal
from ggg_tui.data.operation import PlacedUnit, Trigger
from ggg_tui.data.reading import Table
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.setup import Cause, Objective, Speech, TerrainChange, When
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.victory import LAST_ROUND

if TYPE_CHECKING:
    from ggg_tui.data.operation_file import OperationReader

MAX_TRIGGERS, MAX_LINES, MAX_WORDS = 30, 6, 240
# For each `when`: the keys that it needs, and those that it may have.
CAUSES = {
    When.ROUND: (("round",), ()),
    When.LEVEL: (("level",), ("units",)),
    When.FALLS: ((), ("units",)),
    When.FLEES: ((), ("units",)),
    When.REACH: (("zones",), ("units",)),
    When.MET: (("objectives",), ()),
    When.ROUT: ((), ()),
}
CAUSE_KEYS = ("round", "level", "units", "zones", "objectives")
EFFECT_KEYS = ("say", "enemy", "ally", "terrain", "objective", "drop", "replace", "goal")
TRIGGER_KEYS = ("when", *CAUSE_KEYS, "name", "speaker", *EFFECT_KEYS, "hidden")
_WHENS = ", ".join(f'"{each}"' for each in When)


def check_keys(
    table: Table, keys: Sequence[str], needed: Sequence[str], allowed: Sequence[str], case: str
) -> None:
    """Note each of `keys` that a table of this kind lacks, or has no use for."""
    table.require(*needed)
    for key in keys:
        if key in table and key not in (*needed, *allowed):
            table.note(key, f"means nothing {case}")


class TriggerReader:
    """Reads every trigger's units first, since one trigger may name those of another."""

    def __init__(
        self,
        reader: OperationReader,
        allies: Sequence[PlacedUnit],
        enemies: Sequence[PlacedUnit],
        objectives: Sequence[tuple[str, Objective]],
    ) -> None:
        """`objectives` are those that the battle starts with, each with its name."""
        self._reader, self._tables = reader, reader.top.tables("trigger", TRIGGER_KEYS)
        if len(self._tables) > MAX_TRIGGERS:
            reader.top.note("trigger", f"has more than the limit of {MAX_TRIGGERS}")
            self._tables = []
        self._placed = {"ally": allies, "enemy": enemies}
        self._arrivals = [
            {key: reader.placements(table, key) for key in self._placed} for table in self._tables
        ]
        # In the order of their numbers. Each comes with its trigger's place, or else -1.
        self._objectives = [(-1, name, objective) for name, objective in objectives]
        for place, table in enumerate(self._tables):
            found = reader.objectives(table, *map(self._everyone, self._placed))
            self._objectives += ((place, name, objective) for name, objective in found)

    def triggers(self) -> tuple[Trigger, ...]:
        return tuple(map(self._trigger, range(len(self._tables))))

    def _everyone(self, key: str, but: int = -1) -> list[PlacedUnit]:
        """All the allies or all the enemies, less those of one trigger."""
        later = (each[key] for place, each in enumerate(self._arrivals) if place != but)
        return list(chain(self._placed[key], *later))

    def _trigger(self, place: int) -> Trigger:
        table, arrivals = self._tables[place], self._arrivals[place]
        if not any(table.values.get(key) for key in EFFECT_KEYS):
            table.note("when", f"sets nothing off; add one of {', '.join(EFFECT_KEYS)}")
        if "hidden" in table and not table.flag("hidden"):
            table.note("hidden", "a trigger is always hidden; warn the players in the `briefing`")
        cause = self._cause(table, place)
        added = [objective for owner, _, objective in self._objectives if owner == place]
        drops = self._numbers(table, "drop", place)
        if table.flag("replace"):
            others = enumerate(self._objectives)
            drops += tuple(n for n, (owner, _, o) in others if owner != place and not o.optional)
        ends_a_task = any(self._objectives[number][2].must_be_met for number in drops)
        has_leader = any(each.leader for each in arrivals["enemy"])
        goal = ""
        if ends_a_task or has_leader or any(each.must_be_met for each in added):
            known = [each for each in self._placed["enemy"] if not each.hidden]
            goal = default_goal(added, [*known, *arrivals["enemy"]], counts_from_now=True)
        return Trigger(
            cause,
            table.name("name"),
            self._lines(table),
            tuple(arrivals["enemy"]),
            tuple(arrivals["ally"]),
            tuple(map(self._terrain, table.tables("terrain", ("zones", "terrain")))),
            tuple(added),
            tuple(sorted(set(drops))),
            table.name("goal", goal),
        )

    def _cause(self, table: Table, place: int) -> Cause:
        if "when" not in table and "round" not in table:
            table.note("when", f"is required; choose from {_WHENS}")
        elif "when" in table:
            table.require("when")
        usual = When.ROUND if "when" not in table and "round" in table else ""
        if not (written := table.one_of("when", When, "cause", usual)):
            return Cause(When.ROUND)
        when = When(written)
        check_keys(table, CAUSE_KEYS, *CAUSES[when], f'with when = "{when}"')
        number = table.number("round", 1, LAST_ROUND) or table.number("level", 2, LEVELS)
        units, zones = self._units(table, place), self._reader.zones(table, "zones")
        return Cause(when, number, units, zones, self._numbers(table, "objectives", place))

    def _units(self, table: Table, place: int) -> tuple[str, ...]:
        if "units" not in table:
            return ()
        table.require("units")
        others = [each.call_sign for key in self._placed for each in self._everyone(key, place)]
        others += (*self._reader.unread, *self._reader.squad_names)
        own = [each.call_sign for units in self._arrivals[place].values() for each in units]
        names = table.some_of("units", (*others, *own), "unit")
        for name in names:
            if name not in others:
                table.note("units", f"names {name}, which only this trigger brings")
        return names

    def _numbers(self, table: Table, key: str, place: int) -> tuple[int, ...]:
        """The numbers of the objectives that a key names. A trigger cannot name its own."""
        others = {n: name for n, (owner, name, _) in enumerate(self._objectives) if owner != place}
        if key in table and not others and not table.problems:
            table.note(key, "needs an [[objective]] to name, outside this trigger")
            return ()
        names = set(map(fold, table.some_of(key, tuple(others.values()), "objective")))
        return tuple(number for number, name in others.items() if fold(name) in names)

    def _terrain(self, table: Table) -> TerrainChange:
        table.require("zones", "terrain")
        terrain = Terrain(table.one_of("terrain", Terrain, "Terrain", Terrain.PLAIN))
        return TerrainChange(self._reader.zones(table, "zones"), terrain)

    def _lines(self, table: Table) -> tuple[Speech, ...]:
        """`say` is one line, a list of them, or tables that each have a speaker of their own."""
        said, speaker = table.values.get("say", []), table.name("speaker")
        if speaker and not said:
            table.note("speaker", "needs something to `say`")
        items = said if isinstance(said, list) else [said]
        if len(items) > MAX_LINES:
            table.note("say", f"has more than the limit of {MAX_LINES} lines")
            return ()
        lines = []
        for number, item in enumerate(items, 1):
            values = item if isinstance(item, dict) else {"words": item}
            line = Table(
                values, ("speaker", "words"), table.problems, f"{table.where}say {number}, "
            )
            line.require("words")
            lines.append(Speech(line.line("words", MAX_WORDS), line.name("speaker", speaker)))
        return tuple(lines)
