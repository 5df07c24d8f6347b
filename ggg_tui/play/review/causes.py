"""What decided a battle: the things that moved the chance furthest towards its result."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ggg_tui.data.goals import objective_text
from ggg_tui.gm.chance import chance_for, change_for
from ggg_tui.play.review.ledger import Deed, Entry, Ledger
from ggg_tui.play.review.spans import Span
from ggg_tui.play.review.words import joined, sentence
from ggg_tui.records import wording
from ggg_tui.records.attack_text import percent
from ggg_tui.records.outcome_text import loss_of
from ggg_tui.records.statistics import kept_and_foiled
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules import events as ev
from ggg_tui.rules.options import Option
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import BEATEN, Body, Ending

MOST_CAUSES = MOST_NAMES = MOST_USES = 3
MIN_DAMAGE = 4
MIN_WEIGHT = 0.04
_ALL = {2: "both", 3: "all three", 4: "all four"}


class Cause(NamedTuple):
    weight: float  # The chance that it gave the winner.
    words: str


class Causes:
    """Weighs each thing that helped `winner`. `passed_up` has unused reactions and their worth."""

    def __init__(
        self,
        spans: Sequence[Span],
        ledger: Ledger,
        passed_up: Sequence[tuple[Option, float]],
        winner: Side,
    ) -> None:
        self._spans, self._ledger, self._passed_up = spans, ledger, passed_up
        self._winner, self._loser = winner, winner.other
        self._final = spans[-1].end.battle
        self._names = UnitNames(self._final.state.units)
        self._events = [event for span in spans for event in span.events]

    def sentences(self) -> tuple[str, ...]:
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
            self._unused_reactions(),
        )
        causes = sorted((max(kind, default=Cause(0, "")) for kind in kinds), reverse=True)
        words = [*self._objective(), *(c.words for c in causes if c.weight >= MIN_WEIGHT)]
        return tuple(map(sentence, words[:MOST_CAUSES]))

    def _name(self, side: Side) -> str:
        return self._final.setup.name_of(side)

    def _side(self, unit: str) -> Side:
        return self._final[unit].side

    def _gain(self, changes: Iterable[float]) -> float:
        return change_for(self._winner, sum(changes))

    def _of(self, side: Side, *deeds: Deed) -> list[Entry]:
        return [e for e in self._ledger.entries if e.deed in deeds and self._side(e.unit) is side]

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
            yield loss_of(state, setup).text.removesuffix(".")
        elif ending is Ending.OBJECTIVE_MET:
            met = (setup.objectives[place] for place in reversed(state.met))
            main = next(o for o in met if o.must_be_met)
            yield f'"{objective_text(main, setup)}" was met {when}'

    def _odds(self) -> Iterator[Cause]:
        chance = chance_for(self._loser, self._spans[0].start.chance)
        if chance < 0.25:
            words = f"{self._name(self._loser)}'s chance was only {percent(chance)} from the start"
            yield Cause(0.5 - chance, words)

    def _dice(self) -> Iterator[Cause]:
        for side in Side:
            seats = {each.seat for each in self._final.setup.starters if each.side is side}
            gains = {span: self._gain(span.luck.get(s, 0) for s in seats) for span in self._spans}
            greatest = max(gains, key=gains.__getitem__).start.state
            if greatest.actor:
                turn = f"{self._names.plain(greatest.actor.id)}'s Turn in Round {greatest.round}"
                how = "well" if side is self._winner else "badly"
                words = self._odd_shooting(side) or f"rolled {how}, above all on {turn}"
                yield Cause(sum(gains.values()), f"{self._name(side)} {words}")

    def _odd_shooting(self, side: Side) -> str:
        """How a side's hits or their Damage beat the odds in the winner's favour, if they did."""
        tests = (event for event in self._events if isinstance(event, ev.AccuracyTested))
        own = [test for test in tests if self._side(test.unit) is side]
        hits, usual_hits = sum(t.result.hit for t in own), round(sum(t.chance for t in own))
        dealt, usual = sum(t.result.damage for t in own), round(sum(t.mean for t in own))
        sign = 1 if side is self._winner else -1
        if sign * (hits - usual_hits) >= max(2, usual_hits / 5):
            return f"hit with {hits} of {len(own)} shots, where average dice give {usual_hits}"
        if sign * (dealt - usual) >= max(3, usual / 10):
            return f"rolled {dealt} Damage, where average dice give {usual}"
        return ""

    def _hardest_hitter(self) -> Iterator[Cause]:
        """Every unit deals Damage, so this weighs only what one did beyond its Allies' mean."""
        dealt = self._of(self._winner, Deed.DEALT)
        by_unit = _grouped(dealt, "unit")
        total, mean = _total(dealt), self._gain(e.change for e in dealt) / max(2, len(by_unit))
        for unit, own in by_unit.items():
            weapon, shots = max(_grouped(own, "cause").items(), key=lambda each: _total(each[1]))
            out_of = f" of {self._name(self._winner)}'s {total}" if len(by_unit) > 1 else ""
            part = "all" if len(shots) == len(own) else f"{_total(shots)} of it"
            dealer = self._names.plain(unit)
            words = f"{dealer} dealt {_total(own)}{out_of} Damage, {part} with {weapon}"
            yield Cause(self._gain(e.change for e in own) - mean, words)

    def _hardiest(self) -> Iterator[Cause]:
        deeds = Deed.HEALED, Deed.STOPPED, Deed.RETURNED
        for unit, own in _grouped(self._of(self._winner, *deeds), "unit").items():
            by_deed = ([each for each in own if each.deed is deed] for deed in deeds)
            if clauses := [_deed_text(each) for each in by_deed if _total(each) >= MIN_DAMAGE]:
                words = f"{self._names.plain(unit)} {joined(clauses)}"
                yield Cause(self._gain(e.change for e in own), words)

    def _own_harm(self) -> Iterator[Cause]:
        for cause, own in _grouped(self._of(self._loser, Deed.SUFFERED), "cause").items():
            victims = list(_grouped(own, "unit"))
            who = self._names.plain(victims[0]) if len(victims) == 1 else self._name(self._loser)
            words = f"{who} took {_total(own)} Damage from {wording.cause(cause)}, not from a foe"
            yield Cause(self._gain(e.change for e in own), words)

    def _lost_areas(self) -> Iterator[Cause]:
        suffered = [each for each in self._ledger.maims if self._side(each.unit) is self._loser]
        for area in dict.fromkeys(each.area for each in suffered):
            maims = [each for each in suffered if each.area is area]
            rounds = {each.unit: each.round for each in reversed(maims)}  # Of each unit's first.
            units, last = sorted(rounds, key=rounds.__getitem__), max(rounds.values())
            if len(units) == 1:
                loss = f"lost its {area.title()} in Round {last}{self._weapons(units[0], area)}"
            else:
                loss = f"lost their {area.title().removesuffix('s')}s by Round {last}"
            yield Cause(self._gain(each.change for each in maims), f"{self._group(units)} {loss}")

    def _weapons(self, unit: str, area: Area) -> str:
        gear = self._final[unit].sheet.gear
        lost = list(dict.fromkeys(each.name for each in gear if each.weapon and each.area is area))
        return f", and so its {joined(lost)}" if 0 < len(lost) <= 2 else ""

    def _group(self, units: list[str]) -> str:
        """Some of the loser's units, by name or by number."""
        side = self._name(self._loser)
        count = sum(each.side is self._loser for each in self._final.setup.starters)
        if len(units) == count > 1:
            return f"{_ALL.get(count, 'all')} of {side}'s units"
        if len(units) > MOST_NAMES:
            return f"{len(units)} of {side}'s units"
        return joined([self._names.plain(unit) for unit in units])

    def _first_losses(self) -> Iterator[Cause]:
        """The first one or two that the loser lost, if that was before the winner lost any."""
        fallen = [(unit, span) for span in self._spans[:-1] for unit in _beaten(span)]
        if first := dict(takewhile(lambda each: self._side(each[0]) is self._loser, fallen[:2])):
            spans = list(dict.fromkeys(first.values()))
            who = joined([self._names.plain(unit) for unit in first])
            when = f"{'in' if spans[0].round == spans[-1].round else 'by'} Round {spans[-1].round}"
            words = f"{self._name(self._loser)} lost {who} {when}, before it had beaten anyone"
            yield Cause(self._gain(span.swing for span in spans), words)

    def _unused_reactions(self) -> Iterator[Cause]:
        own = [(o, worth) for o, worth in self._passed_up if o.unit.side is self._loser]
        for name in dict.fromkeys(option.name for option, _ in own):
            chances = [(option, worth) for option, worth in own if option.name == name]
            if len(chances) > 1:
                who = self._group(list(dict.fromkeys(option.unit.id for option, _ in chances)))
                words = f"{who} passed up {len(chances)} good chances to use {name}"
                # A reaction that is passed up can often still be used next time.
                yield Cause(sum(sorted(worth for _, worth in chances)[-MOST_USES:]), words)

    def _foiled(self) -> Iterator[Cause]:
        """A foiled attack is weighed as the mean of those that were made."""
        ends = (e for e in self._events if isinstance(e, ev.Kept | ev.Foiled))
        kept, foiled = kept_and_foiled(e for e in ends if self._side(e.unit) is self._loser)
        if foiled > 1:
            lost = -self._gain(each.change for each in self._of(self._loser, Deed.DEALT))
            attacks = f"{self._name(self._loser)}'s {kept + foiled} declared attacks"
            yield Cause(lost * foiled / max(1, kept), f"{foiled} of {attacks} were foiled")


def _beaten(span: Span) -> list[str]:
    gone = (e.unit for e in span.events if isinstance(e, ev.Left) and e.fate in BEATEN)
    return [key for key in gone if span.end.battle[key].body in (Body.MECHA, Body.UNMANNED)]


def _deed_text(entries: list[Entry]) -> str:
    """Such as "healed 41 with Regenerative"."""
    cause, main = max(_grouped(entries, "cause").items(), key=lambda each: _total(each[1]))
    deed = entries[0].deed
    words = f"{deed.value} {_total(entries)}{'' if deed is Deed.HEALED else ' Damage'}"
    return f"{words} with {cause}" if len(main) == len(entries) else f"{words} (most with {cause})"


def _grouped(entries: Iterable[Entry], field: str) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for each in entries:
        groups[getattr(each, field)].append(each)
    return groups


def _total(entries: Iterable[Entry]) -> int:
    return sum(each.amount for each in entries)
