"""How long a replay takes to seek and repaint, by where it lands in a 30-Round battle.

python -m tests.benchmarks.seek
"""

from itertools import count
from statistics import median
from time import perf_counter

from ggg_tui.common.memory import tune_gc
from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.play.match import Match
from ggg_tui.rules.victory import LAST_ROUND
from ggg_tui.ui.battle.replay import ReplayScreen
from tests.content import CONTENT
from tests.invariants import machines
from tests.ui.player import Player

SIZE = (140, 45)
PASSES = 5


def long_battle():
    side = [find_unit(CONTENT, "Penderecki")] * 4
    for seed in count():
        match = Match.begin(CONTENT, open_field(CONTENT, side, side).to_setup(), machines(), seed)
        match.run()
        if match.battle.state.round == LAST_ROUND:
            return match.record
    return None


def main():
    tune_gc()  # As the game does when it is launched.
    record, times = long_battle(), {}
    with Player(lambda: ReplayScreen(record), SIZE) as player:
        screen = player.screen
        replay = screen.replay
        for place in list(range(0, replay.last + 1, 3)) * PASSES:
            player.run(lambda at=place: screen.respond(lambda: screen.jump(at ^ 63)))
            player.settle()
            began = perf_counter()
            player.run(lambda at=place: screen.respond(lambda: screen.jump(at)))
            assert player.lines  # The whole screen is composed.
            times.setdefault(place, []).append(1000 * (perf_counter() - began))
    print(f"{replay.last + 1} moments, at {SIZE[0]}x{SIZE[1]}")
    for first in (1, 11, 21):
        within = (p for p in times if first <= max(1, replay.moments[p].state.round) < first + 10)
        taken = [median(times[place]) for place in within]
        figures = f"median {median(taken):.1f} ms, slowest moment {max(taken):.1f} ms"
        print(f"Rounds {first}-{first + 9}: {figures}")
    print(f"Slowest single seek: {max(map(max, times.values())):.1f} ms")


if __name__ == "__main__":
    main()
