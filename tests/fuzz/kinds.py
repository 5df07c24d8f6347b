"""The kinds of file that are fuzzed. A new kind needs only a line here."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ggg_tui.data.library import find_operation
from ggg_tui.data.pack import COPIES
from ggg_tui.data.unit_file import read_build
from ggg_tui.season.progress import profile
from ggg_tui.season.season import Season
from tests.content import CONTENT, read_toml
from tests.fuzz import copies, editing, extremes, pack_rules, parties, samples, season_files, uses
from tests.fuzz.syntax import JSON, JSON_LINES, TOML, Syntax


class Kind(NamedTuple):
    file: str
    syntax: Syntax
    samples: Callable  # Takes `more`, and gives the texts of good files.
    extremes: dict
    load: Callable  # Takes the path. It returns, or raises an InputError that names the file.
    use: Callable  # Takes the path and what was loaded. It raises nothing.


KINDS = {
    "unit": Kind(
        *("lancer.toml", TOML, samples.units, extremes.UNITS),
        *(lambda path: read_build(CONTENT, read_toml(path), path), uses.unit),
    ),
    "operation": Kind(
        *("ford.toml", TOML, samples.operations, extremes.OPERATIONS),
        *(lambda path: find_operation(CONTENT, str(path)), uses.operation),
    ),
    "operation to edit": Kind(
        *("ford.toml", TOML, samples.operations, extremes.ANY_TOML),
        *(editing.load, editing.use),
    ),
    "operation draft": Kind(
        file="draft.json",
        syntax=JSON,
        samples=lambda more: samples.texts("tests/stored/operation-draft-*.json"),
        extremes=extremes.ANY_FILE,
        load=editing.load_draft,
        use=editing.use,
    ),
    "scenes": Kind(
        file="shed.toml",
        syntax=TOML,
        samples=season_files.scene_samples,
        extremes=extremes.ANY_TOML,
        load=season_files.load_scenes,
        use=season_files.use_scenes,
    ),
    "campaign": Kind(
        file="tides.toml",
        syntax=TOML,
        samples=season_files.campaign_samples,
        extremes=extremes.ANY_TOML,
        load=season_files.load_campaign,
        use=season_files.use_campaign,
    ),
    "addition": Kind(
        file="more.toml",
        syntax=TOML,
        samples=season_files.addition_samples,
        extremes=extremes.ANY_TOML,
        load=season_files.load_addition,
        use=season_files.use_addition,
    ),
    "party": Kind("party.toml", TOML, parties.samples, parties.EXTREMES, parties.load, parties.use),
    "rules": Kind(
        *("changes.toml", TOML, pack_rules.samples, pack_rules.EXTREMES),
        *(pack_rules.load, pack_rules.use),
    ),
    "save": Kind(
        *("battle.jsonl", JSON_LINES, samples.saves, extremes.SAVES),
        *(uses.load_save, uses.save),
    ),
    "settings": Kind(
        *("settings.toml", TOML, samples.settings, extremes.ANY_TOML),
        *(uses.load_settings, uses.settings),
    ),
    "profile": Kind(
        file="profile.json",
        syntax=JSON,
        samples=lambda more: samples.texts("tests/stored/profile-*.json"),
        extremes={name: make for name, make in extremes.ANY_FILE.items() if name != "missing"},
        load=profile.read,
        use=uses.profile,
    ),
    "run": Kind(
        *("run.json", JSON, samples.runs, extremes.RUNS),
        *(lambda path: Season.resume(CONTENT, path.parent), uses.run),
    ),
    "holdings": Kind(
        file="run.json",
        syntax=JSON,
        samples=samples.runs_with_holdings,
        extremes=extremes.HOLDINGS,
        load=lambda path: Season.resume(CONTENT, path.parent),
        use=uses.holdings,
    ),
} | {
    folder: Kind(
        file="copies.toml",
        syntax=TOML,
        samples=partial(copies.samples, folder),
        extremes=copies.extremes(folder),
        load=partial(copies.load, folder),
        use=partial(copies.use, folder),
    )
    for folder in COPIES
}
