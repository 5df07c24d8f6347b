"""What a battle leaves to its party: XP (p. 109), wounds, debts and Damage."""

from __future__ import annotations

from enum import IntEnum

from attrs import define, field

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import clipped
from ggg_tui.party.model import Method, Party, PartyMember
from ggg_tui.records.record import Record
from ggg_tui.records.statistics import tally
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.setup import PartyLink, Side
from ggg_tui.rules.sheet import LEVELS, MAIMABLE
from ggg_tui.rules.state import Body, Fate, Unit
from ggg_tui.season import refit
from ggg_tui.season.battles.aftermath import how_killed, mid_scene_upgrades
from ggg_tui.season.spans import Span

_RESULTS = {Side.SQUAD: "victory", Side.ENEMY: "defeat", None: "draw"}


class Grade(IntEnum):
    """How much an Intermission or an Operation was worth, in XP, by the Individual Method."""

    NONE = 0
    BLAND = 1
    SPICY = 2
    HOT = 3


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

    @classmethod
    def usual(cls, party: Party, record: Record) -> Award:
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
            return planned_xp(party, self.ends)
        return self.operation + (self.intermission if self.grades_intermission else 0)

    def xp_for(self, party: Party, record: Record, key: str) -> int:
        """A member's XP. The Individual Method gives none to one who took no part."""
        earns = self.method is Method.PLANNED or key in fighters(record)
        return max(0, self.xp(party) * earns + self.extra_xp.get(key, 0))


def record_battle(party: Party, record: Record, award: Award) -> None:
    """Apply a finished battle to its party. Raises `InputError` if that has been done before."""
    _add_to_history(party, record, f"{award.xp(party)} XP")
    fought, cores, statistics = (
        fighters(record),
        lost_cores(record),
        tally(record.events(), record.latest),
    )
    for member in party.living:
        if mecha := fought.get(member.key):
            member.kills += statistics[mecha.id].kills
            _update_member(member, mecha, record, award)
        if member.key in award.dead & cores.keys():
            member.death = f"{how_killed(cores[member.key], record)} in {party.when}"
        else:
            member.earn(award.xp_for(party, record, member.key))
    wounds = [(m, {of: list(each) for of, each in m.wounds.items()}) for m in party.living]
    party.method = award.method
    party.end(award.ends)
    for member, kept in wounds if award.keeps_wounds else ():
        member.wounds = kept


def pass_over(party: Party, record: Record) -> None:
    """Note a battle that is to change nothing, so that it is not offered again."""
    _add_to_history(party, record, "not counted")


def _add_to_history(party: Party, record: Record, worth: str) -> None:
    key, state = link_of(record).battle, record.latest
    if key in party.battles:
        raise InputError(f"{party.name} has recorded this battle already.")
    assert state.outcome
    result = f"{_RESULTS[state.outcome.winner]} in Round {state.round}"
    name = " ".join(clipped(record.setup.name).split())
    party.battles[key] = f"{party.when}: {name}, {result}, {worth}"


def _update_member(member: PartyMember, mecha: Unit, record: Record, award: Award) -> None:
    pilot, starter = (
        record.latest.units.get(mecha.id + CORE_MARK, mecha),
        record.setup.starter(mecha.id),
    )
    assert starter
    member.wound(max(0, pilot.injury - starter.readiness.injury))
    member.set_genre(pilot.genre)  # The end of the Episode renews them.
    for gear in mid_scene_upgrades(mecha):
        before = member.draft
        if all(held[0] != gear.label for held in refit.unsellable(before.sheet)):
            refit.install(member, gear)
        if member.draft.read_error:  # The sheet has been rebuilt since, and has no place for it.
            member.draft = before
    member.damage, member.maimed = 0, ()
    if award.keeps_damage:
        is_wreck = mecha.fate is Fate.DESTROYED or mecha.body is Body.UNMANNED
        last_level = (LEVELS - 1) * member.sheet.attributes.threshold
        member.damage = last_level if is_wreck else mecha.damage
        member.maimed = tuple(area for area in mecha.maimed if area in MAIMABLE)
