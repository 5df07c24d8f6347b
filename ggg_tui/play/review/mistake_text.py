"""A mistake in words: the order given, a better one, and why that is better."""

from collections.abc import Callable, Iterator
from statistics import fmean

from ggg_tui.gm.chance import change_for
from ggg_tui.play.review.findings import KeyMoment, MomentKind
from ggg_tui.play.review.mistakes import Case
from ggg_tui.play.review.order_text import option_text, order_text
from ggg_tui.play.review.reasons import DESTRUCTION, MIN_CHANCE, MIN_DAMAGE, Reason
from ggg_tui.play.review.words import sentence
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.orders import CONCEDE, Answer, Order
from ggg_tui.rules.state import BEATEN, Unit
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import find_option

MIN_ENERGY, MIN_GENRE = 1.5, 0.5  # The least differences that are given as reasons.
GENRE_POINT = 4  # The Damage that one counts as, when reasons are ranked.


def mistake_moment(case: Case) -> KeyMoment:
    suspect = case.suspect
    turn, other, start = suspect.turn, suspect.other, suspect.span.start
    names = UnitNames(turn.battle.state.units)
    moved = any(isinstance(each, Order) and each.to for each in (suspect.given, other))
    better = order_text(turn, other, names_zone=moved)
    return KeyMoment(
        start.step,
        start.state.round,
        MomentKind.MISTAKE if case.is_mistake else MomentKind.SLIP,
        change_for(turn.unit.side, -max(0, case.cost.mean)),
        f"{names.plain(turn.unit.id)} chose to {_answer_text(turn, suspect.given, moved)}.",
        sentence(f"{better}: {_why(case, names)}"),
        turn.seat,
    )


def _answer_text(turn: Turn, answer: Answer, names_zone: bool) -> str:
    if isinstance(answer, Order):
        return order_text(turn, answer, names_zone=names_zone)
    if option := find_option(turn.options, answer):
        return option_text(turn, option)
    return "concede" if answer == CONCEDE else "do nothing"


def _why(case: Case, names: UnitNames) -> str:
    """The weightiest gain and the weightiest harm avoided. Exact odds count double."""
    if case.suspect.given == CONCEDE:
        return "the battle could still be won"
    exact = case.suspect.reasons
    sampled = () if case.is_short and exact else _by_rollouts(case, names)
    ranked = sorted([*exact, *(each._replace(weight=each.weight / 2) for each in sampled)])
    chosen = {each.is_gain: each for each in ranked}.values()
    if not chosen:
        return f"it leaves a better position {_when(case)} ({names.within(case.suspect.why)})"
    return ", and ".join(each.words for each in sorted(chosen, reverse=True))


def _when(case: Case) -> str:
    return "after that Turn" if case.is_short else "a Round later"


def _by_rollouts(case: Case, names: UnitNames) -> Iterator[Reason]:
    """Reasons from how the units stood after the rollouts, on average."""
    battle, side = case.suspect.turn.battle, case.suspect.turn.unit.side

    def rise(unit: Unit, measure: Callable[[Unit], float]) -> float:
        """How much greater a measure of the unit is after the better answer."""
        pairs = zip(case.other, case.given, strict=False)
        return fmean(measure(a.battle[unit.id]) - measure(b.battle[unit.id]) for a, b in pairs)

    dealt, period = 0.0, "in that Turn" if case.is_short else "within a Round"
    for unit in (unit for unit in battle.present if unit.fighting):
        name, is_foe = names.plain(unit.id), unit.side is not side
        damage, falls = rise(unit, lambda u: u.damage), rise(unit, lambda u: u.fate in BEATEN)
        dealt += damage if is_foe else 0
        if is_foe and falls >= MIN_CHANCE:
            yield Reason(DESTRUCTION * falls, True, f"{name} is likelier to fall {period}")
        if not is_foe and -falls >= MIN_CHANCE:
            yield Reason(DESTRUCTION * -falls, False, f"{name} is less likely to fall {period}")
        if not is_foe and -damage >= MIN_DAMAGE:
            words = f"{name} has about {-damage:.0f} more Threshold {_when(case)}"
            yield Reason(-damage, False, words)
        if not is_foe and (energy := rise(unit, lambda u: u.energy)) >= MIN_ENERGY:
            yield Reason(energy, False, f"{name} has about {energy:.0f} more Energy {_when(case)}")
        if not is_foe and (genre := rise(unit, lambda u: u.genre)) >= MIN_GENRE:
            yield Reason(GENRE_POINT * genre, False, f"{name} spends fewer Genre Points")
    if dealt >= MIN_DAMAGE:
        foes = battle.setup.name_of(side.other)
        yield Reason(dealt, True, f"{foes} takes about {dealt:.0f} more Damage {period}")
