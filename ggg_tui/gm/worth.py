"""One scale for everything that the GM weighs: a whole Grunt is worth 1."""

from __future__ import annotations

from ggg_tui.common.caches import battle_cache, process_cache
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Body, Unit

TIERS = {Tier.GRUNT: 1.0, Tier.PC: 1.5, Tier.RIVAL: 1.5, Tier.BOSS: 3.0}
BODIES = {
    Body.CORE: 0.02,
    Body.UNMANNED: 0.4,
    Body.REMOTE: 0.15,
    Body.SIDEKICK: 0.25,
    Body.PASSENGER: 0.5,
}
DECISIVE = 1.8  # A leader or a Base Unit: the battle ends with it.
ENERGY = 0.02
GENRE = 0.14
STEEP = 0.35  # How much of a unit's worth lies in its later points of Threshold.
FINISH = 0.15  # And how much in its very last.


def worth(battle: Battle, unit: Unit) -> float:
    value = BODIES.get(unit.body) or TIERS[unit.sheet.tier]
    return value * DECISIVE if is_decisive(battle, unit) else value


def is_decisive(battle: Battle, unit: Unit) -> bool:
    return unit.leader or Flag.BASE in battle.kit(unit).flags


@battle_cache(1 << 12)
def ruin(damage: int, capacity: int) -> float:
    """The share of a unit's worth that is gone. It steepens, so finishing beats spreading."""
    share = max(0, damage) / capacity
    return 1.0 if share >= 1 else (1 - STEEP - FINISH) * share + STEEP * share**2


@battle_cache(1 << 15)
def added_ruin(spread: Spread, damage: int, capacity: int) -> float:
    after = sum([ruin(damage + more, capacity) * ways for more, ways in spread.ways])
    return after / spread.total - ruin(damage, capacity)


def harm(battle: Battle, unit: Unit, spread: Spread) -> float:
    """What this Damage costs the unit's side."""
    return worth(battle, unit) * added_ruin(spread, unit.damage, unit.capacity)


def sure_harm(battle: Battle, unit: Unit, damage: float) -> float:
    return harm(battle, unit, certain(round(damage)))


def remaining(battle: Battle, unit: Unit) -> float:
    return worth(battle, unit) * (1 - ruin(unit.damage, unit.capacity))


@process_cache(256)
def energy_price(held: int, amount: int) -> float:
    """Each point is dearer than the one before it, so the last are kept for need."""
    return sum(ENERGY * (0.5 + 2 / (1 + max(1, held - n))) for n in range(amount))


def genre_price(unit: Unit) -> float:
    """A Point that dies with its pilot was wasted, so they come cheaper near the end."""
    return GENRE * min(1, 0.4 + unit.left / unit.capacity)


def assets(battle: Battle, unit: Unit) -> float:
    """Threshold, Energy and Genre Points together."""
    if unit.fate is not None:
        return 0.0
    spendable = energy_price(unit.energy, unit.energy) + genre_price(unit) * unit.genre
    return remaining(battle, unit) + spendable


def standing(battle: Battle, side: Side) -> float:
    return sum(assets(battle, u) * (1 if u.side is side else -1) for u in battle.present)


def swing(before: Battle, after: Battle, side: Side) -> float:
    """The change in a side's standing. It looks only at the units that have changed."""
    total, earlier = 0.0, before.state.units
    for key, unit in after.state.units.items():
        was = earlier.get(key)
        if was is None or _tally(was) != _tally(unit):
            change = assets(after, unit) - (assets(before, was) if was else 0)
            total += change if unit.side is side else -change
    return total


def _tally(unit: Unit) -> tuple[object, ...]:
    return unit.damage, unit.energy, unit.genre, unit.fate, unit.body
