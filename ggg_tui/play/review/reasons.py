"""Why one order is better than another, from the exact odds of both."""

from collections.abc import Iterator
from typing import NamedTuple

from ggg_tui.records import wording
from ggg_tui.records.attack_text import percent
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.orders import Order
from ggg_tui.rules.state import Unit
from ggg_tui.rules.stated import stakes
from ggg_tui.rules.turn import Turn

MIN_DAMAGE = 1.5  # The least difference in Damage that is given as a reason.
MIN_CHANCE = 0.25  # The same for a chance of destruction.
DESTRUCTION = 20  # The Damage that a destruction counts as, when reasons are ranked.


class Reason(NamedTuple):
    weight: float  # In Damage.
    is_gain: bool  # Whether it is about harm to the other side, or else about harm avoided.
    words: str


def by_odds(turn: Turn, given: Order, other: Order) -> Iterator[Reason]:
    """Reasons from what the two orders do in their own Turn, if nobody reacts."""
    names = UnitNames(turn.battle.state.units)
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
