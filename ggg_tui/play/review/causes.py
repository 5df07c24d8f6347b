"""What decided a battle: the things that moved the chance furthest towards its result."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from attrs import evolve

from ggg_tui.data.goals import objective_text
from ggg_tui.gm.chance import chance_to_win
from ggg_tui.play.review.spans import Checkpoint, Span, for_side
from ggg_tui.play.review.words import joined, sentence
from ggg_tui.records import wording
from ggg_tui.records.attack_text import percent
from ggg_tui.records.outcome_text import loss_of
from ggg_tui.records.statistics import kept_and_foiled
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules import events as ev
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Side, Task
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import BEATEN, Body, Ending

MOST_CAUSES = 3
MIN_WEIGHT = 0.04
_ALL = {2: "both", 3: "all three", 4: "all four"}


class Cause(NamedTuple):
    weight: float  # The chance that it gave the winner.
    words: str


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


def _change(at: Checkpoint, unit: str, damage: int) -> float:
    """What this Damage to a unit would do to the squad's chance."""
    victim = at.battle.state.units.get(unit)
    if victim is None or victim.fate is not None or at.state.outcome:
        return 0.0
    return at.position.after({unit: damage}) - at.chance


def entries(span: Span) -> Iterator[Entry]:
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
                    is_returned = event.unit == acting and not event.by_strike
                    deed, unit = Deed.RETURNED if is_returned else Deed.DEALT, source.turn_owner
                change = _change(span.start, event.unit, event.amount)
                yield Entry(deed, unit, event.cause, event.amount, change)


def maim_changes(span: Span) -> Iterator[tuple[ev.Maimed, float]]:
    """Each Maim that a unit survived, with what it did to the squad's chance beyond its Damage."""
    after = span.end.battle
    for event in span.events:
        if isinstance(event, ev.Maimed) and (unit := after[event.unit]).fighting:
            whole = evolve(unit, maimed=tuple(a for a in unit.maimed if a != event.area))
            state = after.state.with_units({**after.state.units, unit.id: whole})
            yield event, span.end.chance - chance_to_win(Battle(after.setup, after.rulebook, state))


class Causes:
    """Gathers a battle's spans, and weighs each thing that helped `winner`."""

    def __init__(self, spans: Sequence[Span], winner: Side) -> None:
        self._spans, self._winner, self._loser = spans, winner, winner.other
        self._final = spans[-1].end.battle
        self._names = UnitNames(self._final.state.units)
        self._events = [event for span in spans for event in span.events]
        self._entries: list[Entry] = []
        self._maims: list[tuple[int, ev.Maimed, float]] = []

    def weigh(self, span: Span) -> None:
        self._entries += entries(span)
        self._maims += ((span.round, *each) for each in maim_changes(span))

    def sentences(self, more: Iterable[Cause]) -> tuple[str, ...]:
        """The weightiest cause of each kind, and then the weightiest few of those."""
        kinds = (
            self._odds(),
            self._dice(),
            self._hardest_hitter(),
            self._hardiest(),
            self._own_harm(),
            self._lost_areas(),
            self._first_losses(),
            self._foiled(),
            more,
        )
        causes = sorted((max(kind, default=Cause(0, "")) for kind in kinds), reverse=True)
        words = [*self._objective(), *(c.words for c in causes if c.weight >= MIN_WEIGHT)]
        return tuple(map(sentence, words[:MOST_CAUSES]))

    def _name(self, side: Side) -> str:
        return self._final.setup.name_of(side)

    def _side(self, unit: str) -> Side:
        return self._final[unit].side

    def _gain(self, changes: Iterable[float]) -> float:
        return for_side(self._winner, sum(changes))

    def _of(self, side: Side, *deeds: Deed) -> list[Entry]:
        return [e for e in self._entries if e.deed in deeds and self._side(e.unit) is side]

    def _objective(self) -> Iterator[str]:
        """The objective or the clock that ended the battle."""
        setup, state = self._final.setup, self._final.state
        if state.outcome is None:
            return
        ending, when = state.outcome.ending, f"in Round {state.round}"
        if ending is Ending.OUT_OF_TIME:
            foes = [u for u in self._final.present if u.side is Side.ENEMY and u.fighting]
            left, whole = sum(u.left for u in foes), sum(u.capacity for u in foes)
            yield f"time ran out {when}, with the enemy on {left} of {whole} Threshold"
        elif ending is Ending.OBJECTIVE_FAILED:
            yield f"{when}, {loss_of(state, setup).text.removesuffix('.')}"
        elif ending is Ending.OBJECTIVE_MET:
            met = (setup.objectives[place] for place in reversed(state.met))
            main = next(o for o in met if not o.optional and o.task is not Task.PROTECT)
            yield f'{when}, "{objective_text(main, setup)}" was met'

    def _odds(self) -> Iterator[Cause]:
        first = self._spans[0].start.chance
        chance = first if self._loser is Side.SQUAD else 1 - first
        if chance < 0.25:
            words = f"{self._name(self._loser)} had only a {percent(chance)} chance from the start"
            yield Cause(0.5 - chance, words)

    def _dice(self) -> Iterator[Cause]:
        tests = [event for event in self._events if isinstance(event, ev.AccuracyTested)]
        side_of = self._final.setup.side_of
        for side in Side:
            own = [test for test in tests if self._side(test.unit) is side]
            lucks = (x for s in self._spans for seat, x in s.luck.items() if side_of(seat) is side)
            weight, sign = self._gain(lucks), 1 if side is self._winner else -1
            hits, usual_hits = sum(t.result.hit for t in own), round(sum(t.chance for t in own))
            dealt, usual = sum(t.result.damage for t in own), round(sum(t.mean for t in own))
            name = self._name(side)
            if sign * (hits - usual_hits) >= max(2, usual_hits / 5):
                shots = f"{name} hit with {hits} of {len(own)} shots"
                yield Cause(weight, f"{shots}, where average dice would hit with {usual_hits}")
            elif sign * (dealt - usual) >= max(3, usual / 10):
                yield Cause(
                    weight, f"{name} rolled {dealt} Damage, where average dice give {usual}"
                )
            else:
                how = "kind" if side is self._winner else "unkind"
                yield Cause(weight, f"the dice were {how} to {name} when it mattered most")

    def _hardest_hitter(self) -> Iterator[Cause]:
        """Every unit deals Damage, so this weighs only what one did beyond its Allies' mean."""
        dealt = self._of(self._winner, Deed.DEALT)
        by_unit = _grouped(dealt, "unit")
        total, mean = _total(dealt), self._gain(e.change for e in dealt) / max(2, len(by_unit))
        for unit, own in by_unit.items():
            weapon, shots = max(_grouped(own, "cause").items(), key=lambda each: _total(each[1]))
            share = (
                f"{_total(own)} of {self._name(self._winner)}'s {total}"
                if len(by_unit) > 1
                else total
            )
            part = "all" if len(shots) == len(own) else f"{_total(shots)} of it"
            words = f"{self._names.plain(unit)} dealt {share} Damage, {part} with {weapon}"
            yield Cause(self._gain(e.change for e in own) - mean, words)

    def _hardiest(self) -> Iterator[Cause]:
        deeds = Deed.HEALED, Deed.STOPPED, Deed.RETURNED
        for unit, own in _grouped(self._of(self._winner, *deeds), "unit").items():
            clauses = []
            for deed in deeds:
                if done := [each for each in own if each.deed is deed]:
                    causes = _grouped(done, "cause")
                    main = max(causes, key=lambda cause: _total(causes[cause]))
                    how = f"{'' if len(causes) == 1 else 'mostly '}by {main}"
                    clauses.append(f"{deed.value} {_total(done)} ({how})")
            words = f"{self._names.plain(unit)} {joined(clauses)}"
            yield Cause(self._gain(e.change for e in own), words)

    def _own_harm(self) -> Iterator[Cause]:
        for cause, own in _grouped(self._of(self._loser, Deed.SUFFERED), "cause").items():
            victims = list(_grouped(own, "unit"))
            who = self._names.plain(victims[0]) if len(victims) == 1 else self._name(self._loser)
            words = f"{who} took {_total(own)} Damage from {wording.cause(cause)}, not from a foe"
            yield Cause(self._gain(e.change for e in own), words)

    def _lost_areas(self) -> Iterator[Cause]:
        starters = [each for each in self._final.setup.starters if each.side is self._loser]
        for area in Area:
            maims = [
                m for m in self._maims if m[1].area is area and self._side(m[1].unit) is self._loser
            ]
            rounds = {maim.unit: when for when, maim, _ in reversed(maims)}
            if not rounds:
                continue
            units, last = sorted(rounds, key=rounds.__getitem__), max(rounds.values())
            if len(units) == 1:
                name = self._names.plain(units[0])
                words = (
                    f"{name} lost its {area.title()} in Round {last}{self._weapons(units[0], area)}"
                )
            else:
                who = self._group(units, len(starters))
                areas = area.title().removesuffix("s") + "s"
                words = f"{who} lost their {areas} by Round {last}"
            yield Cause(self._gain(change for _, _, change in maims), words)

    def _weapons(self, unit: str, area: Area) -> str:
        gear = self._final[unit].sheet.gear
        lost = list(dict.fromkeys(each.name for each in gear if each.weapon and each.area is area))
        return f", and so its {joined(lost)}" if 0 < len(lost) <= 2 else ""

    def _group(self, units: list[str], out_of: int) -> str:
        side = self._name(self._loser)
        if len(units) == out_of:
            return f"{_ALL.get(out_of, 'all')} of {side}'s units"
        if len(units) > MOST_CAUSES:
            return f"{len(units)} of {side}'s units"
        return joined([self._names.plain(unit) for unit in units])

    def _first_losses(self) -> Iterator[Cause]:
        """The first one or two that the loser lost, if that was before the winner lost any."""
        fallen: list[tuple[str, Span]] = []
        for span in self._spans[:-1]:
            gone = (e.unit for e in span.events if isinstance(e, ev.Left) and e.fate in BEATEN)
            fallen += (
                (unit, span)
                for unit in gone
                if self._final[unit].body in (Body.MECHA, Body.UNMANNED)
            )
        first = []
        for unit, span in fallen[:2]:
            if self._side(unit) is self._winner:
                break
            first.append((unit, span))
        if first:
            who = joined([self._names.plain(unit) for unit, _ in first])
            when = f"{'by' if first[1:] else 'in'} Round {first[-1][1].round}"
            words = f"{self._name(self._loser)} lost {who} {when}, before it had beaten anyone"
            yield Cause(self._gain(span.swing for span in {span for _, span in first}), words)

    def _foiled(self) -> Iterator[Cause]:
        """A foiled attack is weighed as the mean of those that were made."""
        ends = (e for e in self._events if isinstance(e, ev.Kept | ev.Foiled))
        kept, foiled = kept_and_foiled(e for e in ends if self._side(e.unit) is self._loser)
        if foiled > 1:
            lost = -self._gain(each.change for each in self._of(self._loser, Deed.DEALT))
            attacks = f"{self._name(self._loser)}'s {kept + foiled} declared attacks"
            yield Cause(lost * foiled / max(1, kept), f"{foiled} of {attacks} were foiled")


def _grouped(entries: Iterable[Entry], field: str) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for each in entries:
        groups[getattr(each, field)].append(each)
    return groups


def _total(entries: Iterable[Entry]) -> int:
    return sum(each.amount for each in entries)
