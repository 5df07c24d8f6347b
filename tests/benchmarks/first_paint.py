"""The CPU time of every command, and of every screen's first paint, on small and large inputs.

    python -m tests.benchmarks.first_paint [commands] [screens] [--only WORDS] [--keep FOLDER]

A command runs on a pseudo-terminal until it ends or shows its screen. A screen is timed from the
key that opens it, with the game's modules loaded and only the caches that the way there has filled.
Nothing is done between keys, so a review is left out, and nothing is drawn ahead.
"""

import argparse
import multiprocessing
import os
import resource
import shlex
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from ggg_tui.cli import run_command
from ggg_tui.common.memory import tune_gc
from ggg_tui.ui.routes import ROUTES
from tests.benchmarks import inputs
from tests.content import CONTENT
from tests.monkey import every_screen
from tests.terminal import GGG, Terminal
from tests.ui.player import Player

SIZE = 140, 45
COMMANDS = (
    "--help",
    *(f"list {what}" for what in ("units", "operations", "campaigns", "packs", "saves", "seasons")),
    *("check unit.toml", "check Paladin", "check 'The Balloon'", "rules", "rules Heavy"),
    "odds Kagutsuchi Bravery --weapon 'Beam Rifle' --range 4",
    "sim --squad Paladin,Castor --against Power -n 1 --seed 1",
    *("replay long.jsonl --text", "replay finished.jsonl --text"),
    *("replay long.jsonl --verify", "replay finished.jsonl --verify"),
    "replay opening.jsonl --cast opening.cast --force",
    *("review long.jsonl", "review finished.jsonl", "reproduce crash.json"),
)
LAUNCHES = ("", "play", "season", "hangar unit.toml", "resume turn.jsonl", "replay long.jsonl")
# For each command, the way through its screens: keys, and menu lines with a capital letter.
TOURS = (
    ("", "Quick battle, enter"),
    ("", "Tutorial, enter, enter"),
    ("", "Operations, down, enter, down, Optional rules, escape, Launch"),
    ("", "Operations, Skirmish, Another"),
    ("", "Hot-seat, Player 1, down"),
    ("", "Saves and replays, down, e, escape, w"),
    ("", "Codex, e, escape, ?, escape, Settings, Keys, enter, escape, escape, Reactions"),
    ("", "Hangar, down, A new unit, r, Arms, enter, down"),
    ("", "GM's table, Operation editor, A new operation, 7, enter, enter, o"),
    ("", "Season, Best runs, escape, Hiryu, down"),
    ("hangar unit.toml", "Pilot, Traits, escape, escape, Against, escape, Other"),
    ("play --hotseat gm --seed 1", "Start, enter, enter"),
    ("resume turn.jsonl", "enter, escape, Genre Powers, escape, t, t, x, escape, g"),
    ("resume turn.jsonl", "f, escape, v, escape, e, escape, s, escape, o, escape, :"),
    ("resume finished.jsonl", "down, v, escape, w, end"),
    ("replay long.jsonl", "], end, v, escape, 7"),
    ("resume played/hangar", "Replays, escape, Kagutsuchi, escape, Begin Episode, enter"),
    ("resume played/choice", "enter, enter, enter"),
)


def _children_time():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def command_time(command):
    began = _children_time()
    with Terminal(*GGG, *shlex.split(command), size=SIZE) as terminal:
        if command in LAUNCHES:
            terminal.expect(" help")
        else:
            assert terminal.wait() == 0, terminal.output[-1000:]
    return [(f"ggg {command}", _children_time() - began)]


def tour_times(command, steps):
    """The time of the command's screen, and then of each step but Esc."""
    tune_gc()
    began, times = process_time(), []

    def note(step):
        times.append((f"{type(player.screen).__name__}: {step}", process_time() - began))

    with Player(run_command(shlex.split(command), lambda: CONTENT), SIZE) as player:
        note(f"ggg {command}")
        for step in steps.split(", "):
            is_label = step[0].isupper()
            if is_label:
                player.point_at(step)
            began = process_time()
            player.press("enter" if is_label else step)
            assert not player.screen.error, player.screen.error
            if step != "escape":
                note(step)
    return times


def _in_a_new_process(function, *arguments):
    """Call a function in a copy of this process, so that the caches here stay empty."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(function, arguments)


def at_each_scale(root, function, *arguments):
    for name, scale in inputs.SCALES.items():
        (folder := root / name).mkdir(parents=True, exist_ok=True)
        os.environ["GGG_HOME"] = str(folder / "home")
        with chdir(folder):
            if not any(folder.iterdir()):
                _in_a_new_process(inputs.make, scale)
            inputs.restore(scale)
            yield _in_a_new_process(function, *arguments)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("kinds", nargs="*", default=["commands", "screens"])
    parser.add_argument("--only", default="", help="Words in a command or a tour.")
    parser.add_argument("--keep", type=Path, help="A folder that keeps the inputs between runs.")
    given, seen = parser.parse_args(), set()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed game has its bytecode.
    for route in ROUTES.values():
        route.load()
    import_module("ggg_tui.ui.resume")
    jobs = {
        "commands": [(command_time, each) for each in (*COMMANDS, *LAUNCHES)],
        "screens": [(tour_times, *each) for each in TOURS],
    }
    print(f"{'CPU ms':64}{'small':>8}{'large':>8}")
    with TemporaryDirectory() as folder:
        root = (given.keep or Path(folder)).resolve()
        for function, *arguments in (job for kind in given.kinds for job in jobs[kind]):
            if given.only in " ".join(arguments):
                both = zip(*at_each_scale(root, function, *arguments), strict=True)
                for (name, small), (_, large) in both:
                    print(f"{name:64}{1000 * small:8.0f}{1000 * large:8.0f}", flush=True)
                    seen.add(name.partition(":")[0])
    if "screens" in given.kinds and not given.only:
        print("Screens not reached:", ", ".join(sorted(every_screen() - seen)) or "none")


if __name__ == "__main__":
    main()
