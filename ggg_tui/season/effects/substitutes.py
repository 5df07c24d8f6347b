"""Replaces the gains and losses that would do nothing now with others of the same worth."""

from collections.abc import Iterator
from copy import copy

from ggg_tui.season.effects.base import EFFECTS, Effects, Target, number_and_name

# Each takes what it can of the worth, in turn. The last has no limit.
FOR_A_GAIN = ("scrap",)
FOR_A_PURCHASE = ("morale", "sabotage")
FOR_A_LOSS = ("bill", "dents", "shortage")


def effective(effects: Effects, target: Target, cost: int = 0) -> Effects:
    """These effects, with substitutes for every point that would do nothing now.

    `cost` is the Scrap that is paid first. What Scrap buys is never made up for with Scrap.
    """
    target = _after_paying(target, cost)
    kept: dict[str, int | str] = {}
    gained = lost = 0.0
    for key, value in effects.items():
        n, name = number_and_name(value)
        if usable := _usable(key, n, target._replace(name=name)):
            kept[key] = name or usable
        idle = (n - usable) * EFFECTS[key].worth
        gained, lost = gained + max(0, idle), lost + min(0, idle)
    is_bought = cost or "bill" in effects
    _make_up(kept, gained, FOR_A_PURCHASE if is_bought else FOR_A_GAIN, target)
    _make_up(kept, lost, FOR_A_LOSS, target)
    return kept


def why_replaced(effects: Effects, target: Target, cost: int = 0) -> Iterator[str]:
    """The reason for each change that `effective` makes."""
    target = _after_paying(target, cost)
    for key, value in effects.items():
        n, name = number_and_name(value)
        if (limit := EFFECTS[key].limit) and limit.room(target._replace(name=name)) < n:
            yield limit.why.format(standing=target.run.setting.standing)


def _after_paying(target: Target, cost: int) -> Target:
    if not cost:
        return target
    run = copy(target.run)
    run.scrap = max(0, run.scrap - cost)
    return target._replace(run=run)


def _usable(key: str, n: int, target: Target) -> int:
    limit = EFFECTS[key].limit
    return max(0, min(n, limit.room(target))) if limit else n


def _make_up(
    kept: dict[str, int | str], worth: float, substitutes: tuple[str, ...], target: Target
) -> None:
    """Add substitutes of about this worth, and at least one point of something."""
    least = 1
    for key in substitutes if worth else ():
        had, each = int(kept.get(key, 0)), EFFECTS[key].worth
        wanted = int(worth / each + 0.25)  # Mostly rounded down, since the next can take the rest.
        if key == substitutes[-1]:
            wanted = max(least, wanted)
        if (added := _usable(key, had + wanted, target) - had) > 0:
            kept[key], worth, least = had + added, worth - added * each, 0
