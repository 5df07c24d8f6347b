"""Launches, keys and the save browser, on a real pseudo-terminal beside a bare Textual app.

    python -m tests.benchmarks.responsiveness [launch] [keys] [season] [crowds] [saves]

A repaint is timed to the last byte that comes before a silence.
"""

import os
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import Mock

from ggg_tui.common.caches import clear_battle_caches
from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.save_file import SaveFile
from ggg_tui.rules.turn import Turn
from ggg_tui.season.map.route import StopKind
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.ui.battle.prompts.turn_menu import TurnMenu
from tests.benchmarks.inputs import copy_showcases, up_to_a_turn
from tests.benchmarks.seek import long_battle
from tests.content import CONTENT
from tests.season.campaigning import at_a_stop, begun, in_a_scene, well_travelled
from tests.staging import staged
from tests.terminal import GGG, Terminal

BARE = (sys.executable, str(Path(__file__).with_name("bare.py")))
SIZES = (80, 24), (140, 45)
CROWDS = 4, 10, 20, 40
LAUNCHES, SITTINGS, SILENCE = 41, 10, 0.1
DOWN, UP, LEFT, RIGHT, ESCAPE = "\x1b[B", "\x1b[A", "\x1b[D", "\x1b[C", "\x7f"
# Along the Weapons, each with its forecast; then into an order, among its targets and steps.
KEYS = (DOWN, DOWN, UP, UP, "1", "\t", "\t", LEFT, RIGHT, ESCAPE)
MAP_KEYS, SEASON_SITTINGS = (DOWN, RIGHT, UP, RIGHT, DOWN, RIGHT, LEFT, UP), 3
COMMANDS = {
    "ggg --help": ("--help",),
    "ggg check": ("check", "Paladin"),
    "ggg odds": ("odds", "Kagutsuchi", "Bravery", "--weapon", "Beam Rifle", "--range", "4"),
}


@contextmanager
def data_folder():
    with TemporaryDirectory() as folder:
        os.environ["GGG_HOME"] = folder
        yield Path(folder)


def report(what, seconds, bare=None):
    against = f", {median(seconds) / median(bare):.2f} times the bare app" if bare else ""
    print(f"{what}: {1000 * median(seconds):.1f} ms{against}", flush=True)


def until(words, *command):
    with Terminal(*command) as terminal:
        for each in words:
            terminal.expect(each)
        terminal.until_quiet(SILENCE)
        return terminal.last - terminal.began


def to_the_end(*command):
    with Terminal(*command) as terminal:
        assert terminal.process.wait() == 0
        return perf_counter() - terminal.began


def launch():
    """Time each launch in rotation, so that all meet the same load, with saves to continue."""
    staged("Mitsurugi Shore", folder=saves_folder())
    begun(folder=seasons_folder())
    times = {}
    for _ in range(LAUNCHES):
        times.setdefault("The bare app's launch", []).append(until(["Ready"], *BARE))
        times.setdefault("The title", []).append(until(["Continue", "quit"], *GGG))
        for name, arguments in COMMANDS.items():
            times.setdefault(name, []).append(to_the_end(*GGG, *arguments))
    for name, seconds in times.items():
        report(name, seconds, times["The bare app's launch"])


def repaints(terminal, keys):
    for key in keys:
        began = perf_counter()
        if terminal.press(key).read(1):
            terminal.until_quiet(SILENCE)
            yield terminal.last - began


def _saved_in(record, round):
    (save := SaveFile(saves_folder(), up_to_a_turn(record, round))).flush()
    Match.resume(CONTENT, save.path).run()
    return str(save.path)


def _time_keys(saves, size, sittings):
    """The time of each key in the bare app and in each save, taken in rotation."""
    times = {}
    for _ in range(sittings):
        for name, command in {"bare": BARE, **saves}.items():
            command = command if name == "bare" else (*GGG, "resume", command)
            with Terminal(*command, size=size) as terminal:
                terminal.expect("Ready" if name == "bare" else "threats").until_quiet(0.7)
                times.setdefault(name, []).extend(repaints(terminal, KEYS))
    return times


def season():
    """Time the cursor on a Season's screens. Each has the keys that lead to it from its save."""

    def folder(prepare):
        run, _ = well_travelled(folder=seasons_folder())
        prepare(run)
        run.save()
        return str(run.file.folder)

    screens = {
        "the hub": (folder(lambda run: None), ""),
        "the map": (folder(lambda run: run.begin_episode()), "\r"),
        "a Scene": (folder(lambda run: in_a_scene(run, "The Quartermaster")), "\r"),
        "a market": (folder(lambda run: at_a_stop(run, StopKind.MARKET)), ""),
    }
    for size in SIZES:
        times = {}
        for name, (path, way_in) in [("bare", ("", "")), *screens.items()] * SEASON_SITTINGS:
            with Terminal(*(*GGG, "resume", path) if path else BARE, size=size) as terminal:
                terminal.expect("Prototypes" if path else "Ready").until_quiet(0.5)
                if way_in:
                    terminal.press(way_in).until_quiet(0.5)
                keys = MAP_KEYS if name == "the map" else (DOWN,) * 5 + (UP,) * 3
                times.setdefault(name, []).extend(repaints(terminal, keys))
        for name, seconds in times.items():
            report(f"A key at {size[0]}x{size[1]}, {name}", seconds, times["bare"])


def _first_turn(setup):
    """A save at the squad's first Turn, once the enemy has declared."""
    match = Match.begin(CONTENT, setup.with_intents(open=True), solo_seats(), 1, saves_folder())
    match.run()
    while not isinstance(match.decision, Turn):
        match.answer(match.hint().answer)
        match.run()
    return str(match.save.path)


def _open_field(count):
    """Area Weapons and Synchro Attacks, which are the slowest to forecast, against Grunts."""
    sides = ([find_unit(CONTENT, name)] * count for name in ("Penderecki", "Bravery"))
    return open_field(CONTENT, *sides).to_setup()


def keys():
    record = long_battle()
    saves = {f"Round {round}": _saved_in(record, round) for round in (1, 30)}
    close = staged("Mitsurugi Shore", folder=saves_folder(), KA="G4", r1="J4", r2="J6")
    saves["Mitsurugi Shore"] = str(close.save.path)
    saves["open intents"] = _first_turn(_open_field(4))
    for size in SIZES:
        times = _time_keys(saves, size, SITTINGS)
        times["all four"] = [each for name in saves for each in times[name]]
        for name, seconds in times.items():
            report(f"A key at {size[0]}x{size[1]}, {name}", seconds, times["bare"])


def crowds():
    """How a key, and the menu that opens a Turn, grow with the units. Intents are open."""
    saves = {f"{count} a side": _first_turn(_open_field(count)) for count in CROWDS}
    times = _time_keys(saves, SIZES[-1], SITTINGS // 2)
    for name, path in saves.items():
        report(f"A key at {name}", times[name], times["bare"])
        report(f"The slowest key in ten at {name}", quantiles(times[name], n=10)[-1:])
        report(f"The Turn's menu at {name}", [_menu_time(Path(path)) for _ in range(3)])


def _menu_time(path):
    clear_battle_caches()
    match = Match.resume(CONTENT, path)
    turn = match.decision.within(match.view_of(match.decision.seat))
    began = perf_counter()
    TurnMenu(Mock(), turn)
    return perf_counter() - began


def saves():
    copy_showcases(1000)
    times = []
    for _ in range(5):
        with Terminal(*GGG) as terminal:
            terminal.expect("quit").until_quiet(2)
            began = perf_counter()
            terminal.press("8").expect("Outcome").expect("battle-").until_quiet(SILENCE)
            times.append(terminal.last - began)
    report("The browser, with 1,000 saves", times)
    report("The title, with 1,000 saves", [until(["quit"], *GGG) for _ in range(5)])


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed game has its bytecode.
    for measure in (launch, keys, season, crowds, saves):
        if measure.__name__ in sys.argv or len(sys.argv) == 1:
            with data_folder():
                measure()
