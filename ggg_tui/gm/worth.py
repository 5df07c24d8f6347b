"""One scale for everything that the GM weighs: a whole Grunt is worth 1."""

from __future__ import annotations

from functools import lru_cache

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Flag
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.options import Outlook
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Body, Unit

TIERS = {Tier.GRUNT: 1.0, Tier.PC: 1.5, Tier.RIVAL: 1.5, Tier.BOSS: 4.0}
BODIES = {
    Body.CORE: 0.02,
    Body.UNMANNED: 0.4,
    Body.REMOTE: 0.2,
    Body.SIDEKICK: 0.3,
    Body.PASSENGER: 1.0,
}
DECISIVE = 1.6  # A leader or a Base Unit: the battle ends with it.
ENERGY = 0.02
GENRE = 0.09


def worth(battle: Battle, unit: Unit) -> float:
    value = BODIES.get(unit.body) or TIERS[unit.sheet.tier]
    return value * DECISIVE if unit.leader or battle.has(unit, Flag.BASE) else value


def _ruin(damage: int, level_size: int, levels: int) -> float:
    """The share of a unit's worth that is gone. It steepens, so finishing beats spreading."""
    share = min(1.0, max(0, damage) / (level_size * levels))
    return 1.0 if share == 1 else 0.5 * share + 0.2 * share**2 + 0.02 * int(share * levels)


@lru_cache(maxsize=1 << 15)
def _added_ruin(spread: Spread, damage: int, level_size: int, levels: int) -> float:
    after = sum(_ruin(damage + more, level_size, levels) * ways for more, ways in spread.ways)
    return after / spread.total - _ruin(damage, level_size, levels)


def harm(battle: Battle, unit: Unit, spread: Spread) -> float:
    """What this Damage costs the unit's side."""
    return worth(battle, unit) * _added_ruin(spread, unit.damage, unit.level_size, unit.levels)


def sure_harm(battle: Battle, unit: Unit, damage: float) -> float:
    return harm(battle, unit, certain(round(damage)))


def gain(battle: Battle, side: Side, outlook: Outlook) -> float:
    """What an outlook is worth to a side."""
    return sum(
        harm(battle, battle[unit], spread) * (-1 if battle[unit].side is side else 1)
        for unit, spread in outlook.items()
    )


def energy_price(unit: Unit, amount: int) -> float:
    """Each point is dearer than the one before it, so the last are kept for need."""
    return sum(ENERGY * (0.5 + 2 / (1 + max(1, unit.energy - n))) for n in range(amount))


def standing(battle: Battle, side: Side) -> float:
    """How well a side is placed, by Threshold, Energy and Genre Points alone."""
    total = 0.0
    for unit in battle.present:
        whole = worth(battle, unit) * (1 - _ruin(unit.damage, unit.level_size, unit.levels))
        value = whole + energy_price(unit, unit.energy) + GENRE * unit.genre
        total += value if unit.side is side else -value
    return total
