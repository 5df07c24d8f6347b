"""The GM's decisions after a party's battle, and the XP that they come to (p. 109)."""

from __future__ import annotations

from attrs import define, field

from ggg_tui.party.last_battle import Grade
from ggg_tui.party.model import Method, Party
from ggg_tui.records.record import Record
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.setup import PartyLink, Side
from ggg_tui.rules.state import Body, Fate, Unit
from ggg_tui.season.spans import Span


def planned_xp(party: Party, ends: Span) -> int:
    """An Episode's share of the Arc's XP. One that ends the Arc gets all that is left."""

    def after(episodes: int) -> int:
        return party.xp_per_arc * min(episodes, party.episodes_per_arc) // party.episodes_per_arc

    if ends is Span.SCENE:
        return 0
    total = party.xp_per_arc if ends is Span.ARC else after(party.episode)
    return total - after(party.episode - 1)


def link_of(record: Record) -> PartyLink:
    assert record.setup.party
    return record.setup.party


def fighters(record: Record) -> dict[str, Unit]:
    """The unit of each member who fought, as the battle ended, by the member's key."""
    units = record.latest.units
    return {key: units[unit] for unit, key in link_of(record).members if unit in units}


def lost_cores(record: Record) -> dict[str, Unit]:
    """The Cores that were destroyed, by the member's key."""
    cores = {k: record.latest.units.get(u.id + CORE_MARK) for k, u in fighters(record).items()}
    return {key: core for key, core in cores.items() if core and core.fate is Fate.DESTROYED}


def likely_grade(record: Record) -> Grade:
    """A first guess at an Operation's grade, from how many of the party were put out of it."""
    outcome, units = record.latest.outcome, fighters(record).values()
    out = sum(unit.fate is not None or unit.body is Body.UNMANNED for unit in units)
    if (early := record.latest.gone_early) is not None:  # To take the way out is no setback.
        out -= max(0, sum(unit.fate is Fate.RETREATED for unit in units) - early)
    if out and outcome and outcome.winner is Side.SQUAD and 2 * out >= len(units):
        return Grade.HOT
    return Grade.SPICY if out else Grade.BLAND


@define
class Award:
    """The GM's decisions after a battle."""

    method: Method = Method.INDIVIDUAL
    intermission: Grade = Grade.BLAND
    operation: Grade = Grade.BLAND
    ends: Span = Span.EPISODE  # With `SCENE`, the Episode goes on.
    keeps_damage: bool = False
    keeps_wounds: bool = False
    extra_xp: dict[str, int] = field(factory=dict)  # By the member's key. It may be negative.
    dead: set[str] = field(factory=set)  # Of those whose Core was destroyed.
    planned_xp: int | None = None  # In a correction, what the plan gave at the time.

    @classmethod
    def usual(cls, party: Party, record: Record) -> Award:
        """The decisions to start from. For a correction, they are the earlier ones."""
        if last := party.correctable(link_of(record).battle):
            return cls(
                Method.INDIVIDUAL if last.planned_xp is None else Method.PLANNED,
                last.intermission,
                last.operation,
                last.ends,
                last.keeps_damage,
                last.keeps_wounds,
                {key: result.extra_xp for key, result in last.member.items()},
                {key for key in lost_cores(record) if key in last.member and last.member[key].died},
                last.planned_xp,
            )
        is_last = party.method is Method.PLANNED and party.episode >= party.episodes_per_arc
        ends = Span.ARC if is_last else Span.EPISODE
        return cls(party.method, operation=likely_grade(record), ends=ends)

    @property
    def grades_intermission(self) -> bool:
        """An Episode's Intermission is graded once, as the Episode ends (p. 109)."""
        return self.method is Method.INDIVIDUAL and self.ends is not Span.SCENE

    def xp(self, party: Party) -> int:
        """The XP for a member who took part."""
        if self.method is Method.PLANNED:
            return planned_xp(party, self.ends) if self.planned_xp is None else self.planned_xp
        return self.operation + (self.intermission if self.grades_intermission else 0)

    def xp_for(self, party: Party, record: Record, key: str) -> int:
        """A member's XP. The Individual Method gives none to one who took no part."""
        earns = self.method is Method.PLANNED or key in fighters(record)
        return max(0, self.xp(party) * earns + self.extra_xp.get(key, 0))
