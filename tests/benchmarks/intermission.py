"""Times an Intermission by hand through its screens, for a small party and for the largest.

python -m tests.benchmarks.intermission
"""

import os
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from attrs import evolve

from ggg_tui.party.intermission import opponents
from ggg_tui.party.intermission.called_match import CalledMatch
from ggg_tui.party.intermission.called_test import CalledTest, Roller
from ggg_tui.party.model import MOST_MEMBERS
from ggg_tui.ui.party.intermission.screen import IntermissionScreen
from tests.party.intermissions import table
from tests.ui.player import Player

BOUGHT = "Electronics (Adept)", "Providence (Adept)", "Ingenious", "Leadership", "Finisher (2)"
TOUGH = opponents.with_rank(opponents.stranger(), "willpower", opponents.MOST_RANK)


def timed(what, player, key, times):
    taken = []
    for _ in range(times):
        began = process_time()
        player.press(key)
        taken.append(1000 * (process_time() - began))
    print(f"  {what}: median {median(taken):.0f} ms, worst {max(taken):.0f} ms")


def measure(size, side, answers):
    keys = [f"Pilot{n}" for n in range(size)]
    session = table(real_dice=False, **dict.fromkeys(keys, BOUGHT))
    session.next_test = CalledTest(Roller(keys[0], "Hacking"), 15, helpers=tuple(keys[1:4]))
    foes = tuple(TOUGH._replace(name=f"Foe {n}") for n in range(side))
    session.next_match = evolve(CalledMatch(tuple(keys[:side])), opponents=foes)
    print(f"{size} pilots, {len(session.next_test.helpers)} helpers, {side} a side")
    with Player(lambda: IntermissionScreen(session), size=(140, 45)) as player:
        timed("A change of DN", player.choose("Call a Test").point_at("DN"), "right", 4)
        player.press("escape").choose("Run a Match").choose("Begin")
        timed("An answer in a Match", player, "enter", answers)
        timed(f"An undo after {len(session._played[-1].activity.answers)} answers", player, "z", 3)


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["GGG_HOME"]:
        measure(3, 2, 10)
        measure(MOST_MEMBERS, 6, 40)
