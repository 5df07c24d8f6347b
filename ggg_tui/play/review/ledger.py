"""`Ledger`: each hurt, repair and Maim of a battle, with how far it moved the chance."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from attrs import evolve

from ggg_tui.gm.chance import chance_to_win
from ggg_tui.play.review.spans import Checkpoint, Span
from ggg_tui.rules import events as ev
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import Suppressed
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area


class Deed(Enum):
    DEALT = "dealt"
    HEALED = "healed"
    STOPPED = "stopped"
    RETURNED = "returned"  # Dealt to a foe in that foe's own Turn, and not by an attack.
    SUFFERED = "suffered"  # Taken from anything but a foe.


class Entry(NamedTuple):
    """Some Damage, with the change that it made to the squad's chance."""

    deed: Deed
    unit: str
    cause: str
    amount: int
    change: float


class Maim(NamedTuple):
    """A Maim that a unit survived, with what it did to the squad's chance beyond its Damage."""

    unit: str
    area: Area
    round: int
    change: float


class Ledger:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.maims: list[Maim] = []
        self.explained: dict[Span, float] = {}  # The sum of the changes in each span.

    def add(self, span: Span) -> None:
        entries, maims = list(_entries(span)), list(_maims(span))
        self.entries += entries
        self.maims += maims
        self.explained[span] = sum(e.change for e in entries) + sum(m.change for m in maims)


def _change(at: Checkpoint, unit: str, damage: int) -> float:
    """What this Damage to a unit would do to the squad's chance."""
    victim = at.battle.state.units.get(unit)
    if victim is None or victim.fate is not None or at.state.outcome:
        return 0.0
    return at.position.after({unit: damage}) - at.chance


def _entries(span: Span) -> Iterator[Entry]:
    units, actor = span.end.state.units, span.start.state.actor
    acting, rolled, answers = actor.id if actor else "", dict[str, int](), dict[Side, ev.Used]()
    for event in span.events:
        match event:
            case ev.TurnBegan():
                acting = event.unit
            case ev.AccuracyTested():
                rolled.setdefault(event.target, event.result.damage)
            case ev.Used():
                answers[units[event.unit].side] = event
            case ev.Struck() if answer := answers.pop(units[event.target].side, None):
                if (saved := rolled.pop(event.target, 0) - event.result.damage) > 0:
                    change = -_change(span.end, event.target, saved)
                    yield Entry(Deed.STOPPED, answer.unit, answer.name, saved, change)
            case ev.Restored() if event.threshold:
                change = -_change(span.end, event.unit, event.threshold)
                yield Entry(Deed.HEALED, event.unit, event.cause, event.threshold, change)
            case ev.Damaged() if event.amount:
                source = units.get(event.source)
                if source is None or source.side is units[event.unit].side:
                    deed, unit = Deed.SUFFERED, event.unit
                else:
                    is_direct = not event.by_strike and event.cause != Suppressed.name
                    is_returned = event.unit == acting and is_direct
                    deed, unit = Deed.RETURNED if is_returned else Deed.DEALT, source.turn_owner
                change = _change(span.start, event.unit, event.amount)
                yield Entry(deed, unit, event.cause, event.amount, change)


def _maims(span: Span) -> Iterator[Maim]:
    after = span.end.battle
    for event in span.events:
        if isinstance(event, ev.Maimed) and (unit := after[event.unit]).fighting:
            whole = evolve(unit, maimed=tuple(a for a in unit.maimed if a != event.area))
            state = after.state.with_units({**after.state.units, unit.id: whole})
            chance = chance_to_win(Battle(after.setup, after.rulebook, state))
            yield Maim(unit.id, event.area, span.round, span.end.chance - chance)
