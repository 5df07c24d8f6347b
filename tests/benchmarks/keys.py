"""The keys pressed for each of the squad's Turns in a solo battle, its reactions included.

    python -m tests.benchmarks.keys [BATTLES]

One player takes what the game proposes. The other insists on the veteran AI's very order.
"""

import os
import sys
from collections import Counter
from statistics import fmean, median, quantiles
from tempfile import TemporaryDirectory

from ggg_tui.common.memory import tune_gc
from ggg_tui.data.library import shipped_operations
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.rules.setup import Side
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.ui.keyed_answers import play_out
from tests.ui.player import Player


class KeyCountingPlayer(Player):
    def __init__(self, match):
        super().__init__(lambda: BattleScreen(match))
        self.match, self.keys, self.turn = match, Counter(), None

    def press(self, keys, settle=True):
        state = self.match.battle.state
        if state.actor and state.actor.side is Side.SQUAD:
            self.turn = state.round, state.actor.id
        if self.turn:
            self.keys[self.turn] += len(keys.split())
        return super().press(keys, settle)


def accepts_proposals(player):
    while player.match.outcome is None:
        player.press("enter")


def follows_the_veteran(player):
    play_out(player, "veteran")


def main(battles):
    plain = [
        each for each in shipped_operations(CONTENT).values() if not (each.versus or each.variants)
    ]
    for play in accepts_proposals, follows_the_veteran:
        keys = []
        for seed in range(battles):
            with KeyCountingPlayer(
                Match.begin(CONTENT, plain[seed].to_setup(), solo_seats(), seed)
            ) as player:
                play(player)
            keys += player.keys.values()
        spread = f"mean {fmean(keys):.1f}, 90th percentile {quantiles(keys, n=10)[-1]:g}"
        print(f"{play.__name__}: median {median(keys):g}, {spread}, over {len(keys)} Turns")


if __name__ == "__main__":
    tune_gc()
    with TemporaryDirectory() as folder:
        os.environ["GGG_HOME"] = folder
        main(int(sys.argv[1]) if sys.argv[1:] else 6)
