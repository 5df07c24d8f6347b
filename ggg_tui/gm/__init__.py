"""The AI. It answers the same requests as a person, from its seat's view."""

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
PLAYERS = ("", "veteran", "ace", "random", "recruit")  # Of a seat, in turn. Empty is a person.
