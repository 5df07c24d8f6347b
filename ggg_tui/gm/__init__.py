"""The AI. It answers the same requests as a person, from its seat's view.

The `veteran` gives each answer a score, on a scale where a whole Grunt is worth 1 (`values`).
`matchups` and `survey` rate the units and Zones, the `*_search` modules find the best answers,
and `behaviours` adjusts the scores for each kind of unit.
"""

from ggg_tui.gm.ace import Ace
from ggg_tui.gm.built_in import BuiltInBot
from ggg_tui.gm.random_play import RandomBot
from ggg_tui.gm.recruit import Recruit
from ggg_tui.gm.veteran import Veteran

LEVELS: dict[str, BuiltInBot] = {
    "random": RandomBot(),
    "recruit": Recruit(),
    "veteran": Veteran(),
    "ace": Ace(),
}
DEFAULT_LEVEL = "veteran"
# Who may play a seat, in the order that the menus offer them. "" is a person.
PLAYERS = ("", "veteran", "ace", "random", "recruit")
