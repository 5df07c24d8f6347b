"""The Turn that moved the chance furthest towards the result, and what happened in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ggg_tui.gm.chance import change_for
from ggg_tui.play.review.findings import KeyMoment, MomentKind
from ggg_tui.play.review.ledger import Ledger
from ggg_tui.play.review.spans import Span
from ggg_tui.play.review.words import joined, sentence
from ggg_tui.records import wording
from ggg_tui.records.attack_text import percent
from ggg_tui.records.outcome_text import ending_text
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules import events as ev
from ggg_tui.rules.orders import ATTACK
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import BEATEN, Body

MIN_SWING = 0.03
DECIDED = 0.45  # A lead over even chances from which nothing is left to turn.
MOSTLY = 0.6  # The share of a swing at which it is put down to the dice.
UNEXPLAINED_FACTOR = 0.15  # On a swing with no Damage or luck behind it.
MOST_CAUSES, MOST_CLAUSES = 2, 3
_DECISIVE = ev.Left | ev.ObjectiveSettled | ev.Ended


def turning_point(spans: Sequence[Span], ledger: Ledger, winner: Side) -> KeyMoment | None:
    """The turning point towards this side, unless no Turn did much for it."""

    def gain(turn: list[Span]) -> float:
        return change_for(winner, sum(span.swing for span in turn))

    def weight(turn: list[Span]) -> float:
        """A swing counts for less if nothing explains it, or if the battle is nearly decided."""
        counted = gain(turn)
        if not any(isinstance(e, _DECISIVE) for span in turn for e in span.events):
            explained = change_for(winner, sum(ledger.explained[s] for s in turn))
            dice = change_for(winner, sum(sum(s.luck.values()) for s in turn))
            counted = min(counted, UNEXPLAINED_FACTOR * counted + max(0, explained, dice))
        middle = (turn[0].start.chance + turn[-1].end.chance) / 2
        return counted * (1 - abs(middle - 0.5))

    turns = [list(turn) for _, turn in groupby(spans, lambda s: (s.round, s.start.state.turn))]
    turns = [turn for turn in turns if change_for(winner, turn[0].start.chance - 0.5) < DECIDED]
    turn = max(turns, key=weight, default=None)
    if turn is None or gain(turn) < MIN_SWING:
        return None
    start, end = turn[0].start, turn[-1].end
    swing, luck = end.chance - start.chance, sum(sum(span.luck.values()) for span in turn)
    dice = ", mostly by the dice" if luck / swing >= MOSTLY else ""
    verb, squad = "rose" if swing > 0 else "fell", start.battle.setup.name_of(Side.SQUAD)
    change = f"{squad}'s chance {verb} from {percent(start.chance)} to {percent(end.chance)}{dice}"
    text = f"{_what_happened(turn)} {sentence(change)}".strip()
    seat = start.state.actor.seat if start.state.actor else ""
    return KeyMoment(start.step, start.state.round, MomentKind.TURNING_POINT, swing, text, "", seat)


def _what_happened(turn: list[Span]) -> str:
    battle, events = turn[-1].end.battle, [event for span in turn for event in span.events]
    names = UnitNames(battle.state.units)
    causes = [*_blows(events, names), *_other_causes(events, names)] or [*_actions(events, names)]
    mecha = {u.id for u in battle.state.units.values() if u.body in (Body.MECHA, Body.UNMANNED)}
    results = [*_results(events, names, mecha)][:MOST_CLAUSES]
    sentences = [sentence(each) for each in (*causes[:MOST_CAUSES], "; ".join(results)) if each]
    if (outcome := battle.state.outcome) is not None:
        sentences.append(ending_text(outcome, battle.setup))
    return " ".join(sentences)


def _blows(events: list[ev.Event], names: UnitNames) -> Iterator[str]:
    """A clause for each cause of Damage, the greatest first."""
    dealt: dict[tuple[str, str], Counter[str]] = {}
    for event in events:
        if isinstance(event, ev.Damaged) and event.amount:
            dealt.setdefault((event.source, event.cause), Counter())[event.unit] += event.amount
    for (source, cause), victims in sorted(dealt.items(), key=lambda each: -each[1].total()):
        is_own = source and wording.cause(cause) == cause  # A Condition is not its giver's.
        who = f"{names.plain(source)}'s {cause}" if is_own else wording.cause(cause)
        each = [f"{amount} to {names.plain(victim)}" for victim, amount in victims.most_common()]
        many = len(each) > MOST_CLAUSES
        yield f"{who} dealt {f'{victims.total()} to {len(each)} units' if many else joined(each)}"


def _other_causes(events: list[ev.Event], names: UnitNames) -> Iterator[str]:
    odds = {e.target: e.chance for e in events if isinstance(e, ev.AccuracyTested)}
    for event in events:
        match event:
            case ev.Struck() if not event.result.damage:
                verb = "did nothing to" if event.result.hit else "missed"
                shot = f"{names.plain(event.unit)}'s {event.weapon} {verb}"
                chance = 0 if event.result.hit else odds.get(event.target, 0)
                likely = f" at {percent(chance)} to hit" if chance else ""
                yield f"{shot} {names.plain(event.target)}{likely}"
            case ev.Restored() if event.threshold:
                yield f"{names.plain(event.unit)} healed {event.threshold} by {event.cause}"
            case ev.Foiled() if event.intent.is_attack:
                yield f"{names.plain(event.unit)}'s {event.intent.order.weapon} was foiled"
            case ev.Arrived():
                yield f"{names.plain(event.unit)} arrived"
            case ev.Conceded():
                yield f"{names.plain(event.unit)} signalled a surrender"


def _actions(events: list[ev.Event], names: UnitNames) -> Iterator[str]:
    """Clauses for a Turn in which nobody was hurt."""
    for event in events:
        match event:
            case ev.Moved():
                yield f"{names.plain(event.unit)} moved to {event.path[-1]}"
            case ev.Used():
                yield f"{names.plain(event.unit)} used {event.name}"
            case ev.Acted() if event.order.to is None and event.order.action != ATTACK:
                yield f"{names.plain(event.unit)} used {event.order.action}"
            case ev.RoundBegan():
                yield f"Round {event.round} began"


def _results(events: list[ev.Event], names: UnitNames, mecha: set[str]) -> Iterator[str]:
    gone = {e.unit: e.fate for e in events if isinstance(e, ev.Left) and e.unit in mecha}
    for unit, fate in gone.items():
        yield f"{names.plain(unit)} {'was ' if fate in BEATEN[:-1] else ''}{fate}"
    maims = [e for e in events if isinstance(e, ev.Maimed) and e.unit not in gone]
    for unit in dict.fromkeys(each.unit for each in maims):
        areas = [each.area.title() for each in maims if each.unit == unit]
        yield f"{names.plain(unit)} lost its {joined(areas)}"
