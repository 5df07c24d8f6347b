"""What pilots did for and to each other in a battle, and what it does to their bonds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum
from itertools import combinations
from typing import NamedTuple

from ggg_tui.abilities.aid_another import GuardianManeuver, Sacrifice
from ggg_tui.abilities.synchro_attack import SynchroAttack, partner_weapons
from ggg_tui.records.record import Record
from ggg_tui.rules import events as ev
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.orders import ASSIST
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Body
from ggg_tui.season import bonds
from ggg_tui.season.crew import Member
from ggg_tui.season.run import Run

MOST_IN_A_BATTLE = bonds.STEP  # Points, either way, for one pair.
FAIR_SHARE, STOLEN_SHARE = 0.25, 0.6  # Of the Damage that a fallen enemy took.


class Kind(Enum):
    """A kind of deed: its points, and how the story puts it."""

    ASSIST = 1, "{pilot} set up {other}'s shot."
    SYNCHRO = 2, "{pilot} and {other} fired as one."
    COVER = 2, "{pilot} covered {other}."
    FINISH = 1, "{pilot} finished what {other} began."
    RACE = -1, "{pilot} beat {other} to a kill."  # In a feud, in place of FINISH.
    FRIENDLY_FIRE = -3, "{pilot} shot {other}."
    STOLEN_KILL = -3, "{pilot} took a kill that {other} had earned."

    def __init__(self, points: int, words: str) -> None:
        self.points, self.words = points, words


class Deed(NamedTuple):
    kind: Kind
    unit: str
    other: str


def deeds(record: Record) -> Iterator[Deed]:
    """What each unit did for or to another. A Remote's or Sidekick's deed is its owner's."""
    units, original = record.latest.units, record.setup.homebrew.original
    dealt: defaultdict[str, Counter[str]] = defaultdict(Counter)
    target = guardian = ""
    for event in record.events():
        match event:
            case ev.Acted(unit, order):
                target = order.target
                if order.action == ASSIST:
                    yield Deed(Kind.ASSIST, units[unit].turn_owner, order.dial(ALLY))
                elif order.action == SynchroAttack.name:
                    lent = partner_weapons(order)
                    yield from (Deed(Kind.SYNCHRO, unit, key) for key in lent if lent[key])
            case ev.Used(unit, name) if original(name) == Sacrifice.name:
                yield Deed(Kind.COVER, unit, target)
            case ev.Triggered(unit, name) if original(name) == GuardianManeuver.name:
                guardian = unit
            case ev.Affected(unit, name, True) if original(name) == GuardianManeuver.name:
                yield Deed(Kind.COVER, guardian, unit)
            case ev.Damaged(unit, amount, source) if source:
                dealt[unit][units[source].turn_owner] += amount
                yield Deed(Kind.FRIENDLY_FIRE, units[source].turn_owner, unit)
            case ev.Left(unit, _, source) if source and _is_a_kill(record, unit):
                yield from _shared_kill(units[source].turn_owner, dealt[unit])


def _is_a_kill(record: Record, unit: str) -> bool:
    fallen = record.latest.units[unit]
    return fallen.side is Side.ENEMY and fallen.body is Body.MECHA


def _shared_kill(killer: str, dealt: Counter[str]) -> Iterator[Deed]:
    for other, amount in dealt.items():
        if (share := amount / dealt.total()) >= FAIR_SHARE:
            yield Deed(Kind.STOLEN_KILL if share >= STOLEN_SHARE else Kind.FINISH, killer, other)


def settle(run: Run, record: Record, squad: Mapping[str, Member]) -> None:
    """Tell and apply the battle's changes to bonds. `squad` has each pilot, by unit id."""
    living = {key: member for key, member in squad.items() if not member.death}
    done = list(deeds(record))
    for pair in combinations(living, 2):
        theirs = [deed for deed in done if {deed.unit, deed.other} == set(pair)]
        if bonds.step(run, living[pair[0]], living[pair[1]]) < 0:
            theirs = [d._replace(kind=Kind.RACE) if d.kind is Kind.FINISH else d for d in theirs]
        total = sum(deed.kind.points for deed in theirs)
        if total := max(-MOST_IN_A_BATTLE, min(MOST_IN_A_BATTLE, total)):
            kind, unit, other = max(theirs, key=lambda deed: deed.kind.points * total)
            why = kind.words.format(pilot=living[unit].name, other=living[other].name)
            if told := bonds.change(run, living[unit], living[other], total, why):
                run.tell(*told)
