"""The chance to win: the squad's chance, from what one seat can see.

`strength` rates a unit against the other side, `fighters` adds its place and what it holds, and
`goals` reads the objectives. `formula` weighs all that, and `position` puts them together.
"""

from ggg_tui.gm.chance.position import Position, chance_for, chance_to_win, change_for

__all__ = ["Position", "chance_for", "chance_to_win", "change_for"]
