"""`ggg reproduce`: replays the inputs in a crash report."""

import json
import os
import shlex
import traceback
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from attrs import frozen
from cattrs import structure

from ggg_tui.cli import run_command
from ggg_tui.common.errors import FAILED, InputError
from ggg_tui.common.names import printable
from ggg_tui.data import files
from ggg_tui.data.content import Content
from ggg_tui.data.reading import FileError
from ggg_tui.play.bots import is_bot_name
from ggg_tui.records import crash_report
from ggg_tui.records.save_format import MAX_BYTES, check_size
from ggg_tui.ui.crash_replay import replay_inputs

_ALWAYS_SAFE = ("play", "season")  # Whatever their options, these only open a screen.
# These are safe if the report has their files.
_SAFE_ON_OWN_FILES = ("resume", "replay", "watch", "hangar", "party", "edit")


@frozen
class Report:
    """The parts of a crash report that are needed to reproduce it."""

    arguments: list[str]
    seed: str
    inputs: list[list[Any]]
    files: dict[str, str]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="REPORT", type=Path, help="The file that a crash wrote.")


def run(content: Content, args: Namespace) -> int:
    path = args.path
    report = _read(path)
    command, *rest = report.arguments or ["play"]
    paths = {word for word in rest if not word.startswith("--pack=")}
    opens_own_files = command in _SAFE_ON_OWN_FILES and paths <= report.files.keys()
    if not (command in _ALWAYS_SAFE or opens_own_files):
        raise InputError(printable(f"To reproduce it, run: ggg {shlex.join(report.arguments)}"))
    if any(word.startswith("--ai") for word in rest) and any(map(is_bot_name, rest)):
        raise FileError(path, "its command names a bot, and a report never loads code")
    # In a data folder of its own, so that nothing of the player's is touched.
    with TemporaryDirectory() as folder:
        os.environ["GGG_HOME"], home = folder, Path(folder).resolve()
        for name, text in report.files.items():
            if not (home / name).resolve().is_relative_to(home):
                raise FileError(path, f"{name} is outside the data folder")
            files.replace(home / name, text)
        error = _play(content, report, home)
    if error is None:
        print(f"All {len(report.inputs)} inputs were given, and nothing went wrong.")
        return 0
    traceback.print_exception(error)
    return FAILED


def _play(content: Content, report: Report, home: Path) -> BaseException | None:
    crash_report.input_log.reproduced_seed = report.seed
    crash_report.input_log.begin(report.arguments)
    try:
        arguments = [str(home / a) if a in report.files else a for a in report.arguments]
        screen = run_command(arguments, lambda: content)
        assert not isinstance(screen, int)
        return replay_inputs(content, screen, report.inputs)
    except InputError:
        raise
    except Exception as error:
        return error
    finally:
        crash_report.input_log.reproduced_seed = ""


def _read(path: Path) -> Report:
    with path.open("rb") as file:
        raw = file.read(MAX_BYTES + 1)
    check_size(len(raw), path)
    try:
        values = json.loads(raw)
        if (values["format"], values["version"]) == (crash_report.FORMAT, crash_report.VERSION):
            return structure(values, Report)
    except Exception as error:
        raise FileError(path, "damaged, or not a crash report") from error
    raise FileError(path, "not a crash report that this version of the game can read")
