"""The AI. It answers the same requests as a person, from its seat's view."""

from ggg_tui.gm.ace import Ace
from ggg_tui.gm.mind import Mind
from ggg_tui.gm.random_play import RandomMind
from ggg_tui.gm.recruit import Recruit
from ggg_tui.gm.veteran import Veteran

LEVELS: dict[str, Mind] = {
    "random": RandomMind(),
    "recruit": Recruit(),
    "veteran": Veteran(),
    "ace": Ace(),
}
DEFAULT_LEVEL = "veteran"


def next_player(level: str) -> str:
    """The level after this one in a menu, the usual one first. A person is the empty level."""
    levels = list(LEVELS)
    usual = levels.index(DEFAULT_LEVEL)
    players = ["", *levels[usual:], *reversed(levels[:usual])]
    return players[(players.index(level) + 1) % len(players)]
