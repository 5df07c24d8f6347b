"""A mistake in words: the order given, a better one, and why that is better."""

from collections.abc import Callable, Iterator
from statistics import fmean
from typing import NamedTuple

from ggg_tui.gm.chance import change_for
from ggg_tui.play.review.findings import KeyMoment, MomentKind
from ggg_tui.play.review.mistakes import Case
from ggg_tui.play.review.order_text import option_text, order_text
from ggg_tui.play.review.words import sentence
from ggg_tui.records import wording
from ggg_tui.records.attack_text import percent
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.orders import CONCEDE, Answer, Order
from ggg_tui.rules.state import BEATEN, Unit
from ggg_tui.rules.stated import stakes
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import find_option

MIN_DAMAGE = 1.5  # The least difference in Damage that is given as a reason.
MIN_CHANCE = 0.25  # The same for a chance of destruction.
DESTRUCTION = 20  # The Damage that a destruction counts as, when reasons are ranked.


class Reason(NamedTuple):
    weight: float  # In Damage.
    is_gain: bool  # Whether it is about harm to the other side, or else about harm avoided.
    words: str


def mistake_moment(case: Case) -> KeyMoment:
    suspect = case.suspect
    turn, other, start = suspect.turn, suspect.other, suspect.span.start
    names = UnitNames(turn.battle.state.units)
    moved = any(isinstance(each, Order) and each.to for each in (suspect.given, other))
    better = order_text(turn, other, names_zone=moved)
    return KeyMoment(
        start.step,
        start.state.round,
        MomentKind.MISTAKE,
        change_for(turn.unit.side, -case.cost.mean),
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
    sampled = (each._replace(weight=each.weight / 2) for each in _by_rollouts(case, names))
    ranked = sorted([*_by_odds(case, names), *sampled])
    chosen = {each.is_gain: each for each in ranked}.values()
    if not chosen:
        return f"it leaves a better position a Round later ({names.within(case.suspect.why)})"
    return ", and ".join(each.words for each in sorted(chosen, reverse=True))


def _by_odds(case: Case, names: UnitNames) -> Iterator[Reason]:
    """Reasons from what the two orders do in their own Turn, if nobody reacts."""
    turn, given, other = case.suspect.turn, case.suspect.given, case.suspect.other
    if not isinstance(given, Order):
        return
    battle, worse, better = turn.battle, *(Consequences(turn.plan(o)) for o in (given, other))

    def damage(stated: Consequences, unit: Unit) -> float:
        spread = stated.totals.get(unit.id)
        return spread.mapped(lambda n: min(n, unit.left)).mean if spread else 0

    def fatal(stated: Consequences, unit: Unit) -> float:
        return stakes(battle, unit, stated.totals[unit.id]).fatal if unit.id in stated.totals else 0

    foes = [unit for unit in battle.present if unit.side is not turn.unit.side and unit.fighting]
    more, less = (sum(damage(stated, foe) for foe in foes) for stated in (better, worse))
    if more - less >= MIN_DAMAGE:
        instead = f", not {less:.0f}" if worse.forecasts else ""
        yield Reason(more - less, True, f"it deals about {more:.0f} Damage{instead}")
    for foe in foes:
        if (gain := fatal(better, foe) - fatal(worse, foe)) >= MIN_CHANCE:
            odds = f"destroys {names.plain(foe.id)} {percent(fatal(better, foe))} of the time"
            yield Reason(DESTRUCTION * gain, True, f"it {odds}")
    for unit in (unit for unit in battle.present if unit.side is turn.unit.side):
        harms = [harm for harm in worse.harms if harm.unit == unit.id]
        if harms and (saved := damage(worse, unit) - damage(better, unit)) >= MIN_DAMAGE:
            name, risk = names.plain(unit.id), fatal(worse, unit)
            cause = wording.cause(max(harms, key=lambda harm: harm.damage.mean).cause)
            words = f"it spares {name} about {saved:.0f} Damage from {cause}"
            if risk - fatal(better, unit) >= MIN_CHANCE:
                words = f"it spares {name} a {percent(risk)} risk of destruction from {cause}"
            yield Reason(saved + DESTRUCTION * risk, False, words)


def _by_rollouts(case: Case, names: UnitNames) -> Iterator[Reason]:
    """Reasons from how the units stood a Round later, on average."""
    battle, side = case.suspect.turn.battle, case.suspect.turn.unit.side

    def rise(unit: Unit, measure: Callable[[Unit], float]) -> float:
        """How much greater a measure of the unit is after the better answer."""
        pairs = zip(case.other, case.given, strict=False)
        return fmean(measure(a.battle[unit.id]) - measure(b.battle[unit.id]) for a, b in pairs)

    dealt = 0.0
    for unit in (unit for unit in battle.present if unit.fighting):
        name, is_foe = names.plain(unit.id), unit.side is not side
        damage, falls = rise(unit, lambda u: u.damage), rise(unit, lambda u: u.fate in BEATEN)
        dealt += damage if is_foe else 0
        if is_foe and falls >= MIN_CHANCE:
            yield Reason(DESTRUCTION * falls, True, f"{name} is likelier to fall within a Round")
        if not is_foe and -falls >= MIN_CHANCE:
            yield Reason(DESTRUCTION * -falls, False, f"{name} is likelier to last the Round")
        if not is_foe and -damage >= MIN_DAMAGE:
            words = f"{name} has about {-damage:.0f} more Threshold a Round later"
            yield Reason(-damage, False, words)
    if dealt >= MIN_DAMAGE:
        foes = battle.setup.name_of(side.other)
        yield Reason(dealt, True, f"{foes} takes about {dealt:.0f} more Damage within a Round")
