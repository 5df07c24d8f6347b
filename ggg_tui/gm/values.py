"""The value of units, Damage, Energy and Genre Points, all in score: a whole Grunt scores 1."""

from ggg_tui.common.caches import battle_cache, process_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.rules.actions.other import MICROMANAGE
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.options import Option
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Body, Unit

# The score of an unhurt mecha of each Tier, and of a unit that is not a mecha.
TIER_VALUES = {Tier.GRUNT: 1.0, Tier.PC: 1.5, Tier.RIVAL: 1.5, Tier.BOSS: 3.0}
BODY_VALUES = {
    Body.CORE: 0.02,
    Body.UNMANNED: 0.4,
    Body.REMOTE: 0.15,
    Body.SIDEKICK: 0.25,
    Body.PASSENGER: 0.5,
}
LEADER_FACTOR = 1.8  # Factor on the value of a leader or a Base Unit, whose loss ends the battle.
LATE_DAMAGE_SHARE = 0.35  # Share of a unit's value that is lost with the square of its Damage.
LAST_POINT_SHARE = 0.15  # Share of a unit's value that is lost only when it is destroyed.
ENERGY_VALUE = 0.02  # Score of 1 Energy to a unit that holds 3.
GENRE_VALUE = 0.15  # Score of 1 Genre Point.
DEBT_COST, DEBT_COST_PER_UP = 0.1, 0.03  # Score for starting the next battle in debt.
DYING_GENRE_SHARE = 0.4  # Share of that score to a unit with no Threshold left.
MIN_GAIN = 0.01  # Score that an option must gain to be used.
LASTING_TURNS = 1.5  # Turns over which a lasting gain is counted.
_BASE = Flag.BASE  # Looking up an enum's member is slow.


def unit_value(battle: Battle, unit: Unit) -> float:
    """The score of the unit if it were unhurt."""
    value = BODY_VALUES.get(unit.body) or TIER_VALUES[unit.sheet.tier]
    return value * LEADER_FACTOR if unit.leader or _BASE in battle.kit(unit).flags else value


@battle_cache(1 << 12)
def share_lost(damage: int, capacity: int) -> float:
    """The share of a unit's value that is gone. Later points cost more, so the AI finishes foes."""
    share = max(0, damage) / capacity
    if share >= 1:
        return 1.0
    return (1 - LATE_DAMAGE_SHARE - LAST_POINT_SHARE) * share + LATE_DAMAGE_SHARE * share**2


@battle_cache(1 << 15)
def added_share_lost(added: Spread, damage: int, capacity: int) -> float:
    """The mean rise in `share_lost` when a unit that has taken `damage` takes `added`."""
    after = float_sum([share_lost(damage + more, capacity) * ways for more, ways in added.ways])
    return after / added.total - share_lost(damage, capacity)


def value_lost(battle: Battle, unit: Unit, damage: Spread) -> float:
    """The score that this Damage to the unit costs its side."""
    return unit_value(battle, unit) * added_share_lost(damage, unit.damage, unit.capacity)


def value_left(battle: Battle, unit: Unit) -> float:
    return unit_value(battle, unit) * (1 - share_lost(unit.damage, unit.capacity))


@process_cache(256)
def energy_price(held: int, spent: int) -> float:
    """The score of spending Energy. Each point is dearer than the one before it."""
    return float_sum(ENERGY_VALUE * (0.5 + 2 / (1 + max(1, held - n))) for n in range(spent))


def genre_price(unit: Unit) -> float:
    """The score of spending a Genre Point. It is cheaper for a unit that may not live to use it."""
    return GENRE_VALUE * min(1, DYING_GENRE_SHARE + unit.left / unit.capacity)


def debt_cost(battle: Battle, option: Option) -> float:
    """The score of the debt that an option's gear would leave the unit in, after the battle."""
    starter = battle.setup.starter(option.unit.id) if option.gear else None
    if not (option.gear and starter) or starter.readiness.up is None:
        return 0.0
    debt = option.gear.cost - starter.readiness.up
    return DEBT_COST + DEBT_COST_PER_UP * debt if debt > 0 else 0.0


def total_value(battle: Battle, unit: Unit) -> float:
    """The score of a unit's Threshold, Energy and Genre Points together."""
    if unit.fate is not None:
        return 0.0
    spendable = energy_price(unit.energy, unit.energy) + genre_price(unit) * unit.genre
    return value_left(battle, unit) + spendable


def lead(battle: Battle, side: Side) -> float:
    """The total value of a side's units, less that of the other side's."""
    return float_sum(total_value(battle, u) * (1 if u.side is side else -1) for u in battle.present)


def lead_gained(before: Battle, after: Battle, side: Side) -> float:
    """The change in a side's `lead`. For speed, it values only the units that have changed."""
    total, earlier = 0.0, before.state.units
    for key, unit in after.state.units.items():
        was = earlier.get(key)
        if was is None or _valued_fields(was) != _valued_fields(unit):
            change = total_value(after, unit) - (total_value(before, was) if was else 0)
            total += change if unit.side is side else -change
    return total


def _valued_fields(unit: Unit) -> tuple[object, ...]:
    return unit.damage, unit.energy, unit.genre, unit.fate, unit.body


def usual_repair(battle: Battle) -> int:
    """The Threshold that a Micromanage is expected to give back: that of one pick."""
    return battle.rulebook.number(MICROMANAGE, "threshold")
