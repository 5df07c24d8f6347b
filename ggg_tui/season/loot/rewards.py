"""The choices that a run is owed, such as salvage after a win."""

from collections.abc import Callable

from ggg_tui.season.loot import parts, prototypes, salvage, tuning
from ggg_tui.season.loot.prototype_choice import choose_prototype
from ggg_tui.season.prompts import Flow
from ggg_tui.season.run import Reward
from ggg_tui.season.scenes.scene import Scene

# For each kind of reward: the title of its Scene, and the flow that lets the player choose.
REWARDS: dict[str, tuple[str, Callable[[Scene, Reward], Flow[None]]]] = {
    parts.SALVAGE: ("Salvage", salvage.choose),
    parts.NEW_PART: ("A New Part", salvage.fit_new_part),
    parts.TUNING: ("A Tuning", tuning.choose),
    prototypes.USUAL: ("A Prototype", choose_prototype),
    prototypes.GREAT: ("A Great Prototype", choose_prototype),
}
