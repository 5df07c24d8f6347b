"""The chance to win: the squad's chance, from what one seat can see.

`strength` rates each unit against the other side, `fighters` adds its place and what it holds,
and `goals` times the objectives. `features` turns those into the numbers that `position` weighs.
"""

from ggg_tui.gm.chance.position import Position, chance_to_win

__all__ = ["Position", "chance_to_win"]
