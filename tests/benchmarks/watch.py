"""How long `ggg watch` takes from a write to its repaint, on a real pseudo-terminal.

    python -m tests.benchmarks.watch [small] [large]

Animations are off. A repaint is timed to its first byte, and to the last that comes before a
silence: in a crowd, the list of attacks is painted after the rest. The times include the wait for
the next look at the save. Linux only, since it reads the CPU time in /proc.
"""

import sys
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, sleep
from unittest.mock import patch

from attrs import evolve

from ggg_tui.common.memory import UNWATCHED, tune_gc
from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.play.match import Match
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.save_file import SaveFile
from ggg_tui.rules.sheet import MAX_STATISTIC
from ggg_tui.rules.victory import LAST_ROUND
from ggg_tui.ui.menus.standby import POLL
from tests.benchmarks.responsiveness import data_folder
from tests.content import CONTENT
from tests.invariants import machines
from tests.terminal import GGG, Terminal

SIZE, SILENCE, IDLE = (140, 45), 0.4, 3
WRITES = 24
SCALES = {"small": (3, 2), "large": (40, LAST_ROUND)}  # The units a side, and the Round.


def sturdy(name):
    sheet = find_unit(CONTENT, name)
    return evolve(sheet, attributes=evolve(sheet.attributes, threshold=MAX_STATISTIC))


def battle(count, last_round):
    """A battle with declared attacks, up to the middle of a Round, in which few fall."""
    sides = ([sturdy(name)] * count for name in ("Penderecki", "Bravery"))
    setup = open_field(CONTENT, *sides).to_setup().with_intents(open=True)
    match = Match.begin(CONTENT, setup, machines("random", "random"), 1)
    while match.battle.state.round < last_round:
        assert match.advance(), "the battle has ended early"
        match.battle.state.dealt = 0  # Such sturdy units take more than a save can count.
    for _ in range(WRITES):
        match.advance()
    return match.record


def cpu_seconds(process):
    threads = Path(f"/proc/{process.pid}/task").iterdir()
    return sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e9


def measure(name, whole):
    record, rng = evolve(whole, steps=[]), Random(1)
    save = SaveFile(saves_folder(), record)

    def add():
        record.steps.append(whole.steps[len(record.steps)])
        save.add()

    def undo():
        del record.steps[-4:]
        save.undo()

    def new_file():
        save.path.chmod(0o444)
        add()

    def full_file():
        with patch("ggg_tui.records.save_file.FULL", 0):
            for _ in range(2):  # The first that is a checkpoint begins the new file.
                add()

    def repaint(write):
        """The seconds to the repaint's start and end, or None if there was none."""
        sleep(rng.uniform(0, POLL))
        write()
        began = perf_counter()
        if not terminal.read(1):
            return None
        first = terminal.last
        terminal.until_quiet(SILENCE)
        return first - began, terminal.last - began

    def report(what, times):
        shown = [each for each in times if each]
        first, last = (
            f"median {1000 * median(seconds):.0f} ms, slowest {1000 * max(seconds):.0f} ms"
            for seconds in zip(*shown, strict=True)
        )
        print(f"  {what} ({len(shown)} of {len(times)}): starts {first}; ends {last}", flush=True)

    while len(record.steps) < len(whole.steps) - WRITES:
        add()
    standing = sum(unit.fighting for unit in record.latest.units.values())
    size = f"{save.path.stat().st_size / 2**20:.1f} MB"
    print(f"{name}: Round {record.latest.round}, {standing} units standing, a save of {size}")
    with Terminal(*GGG, "watch", size=SIZE) as terminal:
        terminal.expect("examine")
        print(f"  Launch: {terminal.last - terminal.began:.2f} s")
        terminal.until_quiet(1)
        assert b"damaged" not in terminal.output
        report("An answer", [repaint(add) for _ in range(WRITES)])
        report("An undo", [repaint(undo) for _ in range(3)])
        report("A new file", [repaint(new_file) for _ in range(3)])
        report("A full file", [repaint(full_file)])
        before = cpu_seconds(terminal.process)
        sleep(IDLE)
        print(f"  Idle: {(cpu_seconds(terminal.process) - before) / IDLE:.1%} of a core")


def main(names):
    tune_gc(UNWATCHED)
    for name in names:
        with data_folder() as folder:
            (folder / "settings.toml").write_text('animation = "off"\n', "utf-8")
            measure(name, battle(*SCALES[name]))


if __name__ == "__main__":
    main(sys.argv[1:] or SCALES)
