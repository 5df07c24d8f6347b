"""The game's resident memory through a twelve-Episode Season, on a real pseudo-terminal.

    python -m tests.benchmarks.memory

Enter is pressed on every screen. The veteran AI flies the squad against the random one, so that the
run goes its whole length. It reads /proc, and so needs Linux.
"""

import json
import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.content import CONTENT
from tests.terminal import Terminal

EPISODES = 12
MOST_KEYS_AT_A_STOP = 8  # Then Esc, since Enter alone never leaves a market.


def play():
    from ggg_tui.season import new_run
    from ggg_tui.season.season import Season
    from ggg_tui.season.storage.folders import seasons_folder
    from ggg_tui.ui.app import Game
    from ggg_tui.ui.season.hub import SeasonHub

    class AutoSpendingSeason(Season):
        def settle(self, match):
            super().settle(match)
            self.spend_for_all()

    class Hub(SeasonHub):
        def _line_with_xp(self):
            return 0  # Or Enter would open the hangar for the change, and never leave it.

    crew = [
        new_run.load_unit(CONTENT, name)
        for name in ("Kagutsuchi", "Halcyon", "Penderecki", "Paladin")
    ]
    season = AutoSpendingSeason.begin(
        new_run.create(CONTENT, "hiryu", crew, 1, EPISODES), seasons_folder()
    )
    season.ai_levels = "veteran", "random"
    Game(lambda: Hub(season), tempo=0.001).launch()


def megabytes(process, key):
    status = Path(f"/proc/{process.pid}/status").read_text(encoding="utf-8")
    return int(re.search(rf"{key}:\s*(\d+)", status)[1]) / 1024


def watch(home):
    with Terminal(sys.executable, "-m", __spec__.name, "play", size=(140, 45)) as terminal:
        terminal.expect("Episode")
        (path,), fought, at_a_stop = home.glob("seasons/*/run.json"), 0, 0
        while not path.with_name("morgue.txt").exists():
            assert terminal.process.poll() is None, terminal.output[-2000:]
            terminal.output = b""
            leaves = at_a_stop > MOST_KEYS_AT_A_STOP
            terminal.press("\x1b" if leaves else "\r").until_quiet(0.15)
            saved = json.loads(path.read_bytes())
            at_a_stop = at_a_stop + 1 if saved.get("doing") == "stop" else 0
            if (now := len(saved["run"].get("battles", ()))) > fought:
                fought = now
                print(
                    f"After Episode {now}: {megabytes(terminal.process, 'VmRSS'):.0f} MB",
                    flush=True,
                )
        print(f"Peak: {megabytes(terminal.process, 'VmHWM'):.0f} MB")
    assert fought == EPISODES, "the Season was lost early"


if __name__ == "__main__":
    if "play" in sys.argv:
        play()
    else:
        with TemporaryDirectory() as folder:
            os.environ["GGG_HOME"] = folder
            watch(Path(folder))
