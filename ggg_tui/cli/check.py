"""`ggg check`: checks units, operations, Scenes, campaigns, parties and packs."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import asdict

from ggg_tui.cli import difficulty, options, output
from ggg_tui.common.errors import FAILED, InputError
from ggg_tui.common.names import UnknownNameError, fold, unknown_name
from ggg_tui.data import library
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.content import Content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.operation_file import is_operation
from ggg_tui.data.pack import (
    ART,
    CAMPAIGNS,
    COPIES,
    KINDS,
    MANIFEST,
    OPERATIONS,
    RULES,
    SCENES,
    UNITS,
    VOICES,
    Pack,
    base_pack,
    installed_packs,
    pack_in_folder,
    read_pack,
)
from ggg_tui.data.pack_rules import is_rules, read_rules
from ggg_tui.data.paths import typed_path
from ggg_tui.data.pilot import ATTRIBUTES, PilotSheet
from ggg_tui.data.pilot_rules import pp_spent
from ggg_tui.data.printout import starting_attributes
from ggg_tui.data.reading import read_text
from ggg_tui.data.rule_sets import used_by
from ggg_tui.data.unit_file import Build
from ggg_tui.data.voice_file import read_voices
from ggg_tui.party.folder import PARTIES, is_party, party_index
from ggg_tui.rules.sheet import LAYERS

Report = dict[str, Any]
_CAMPAIGN_KEYS = {"squads", "grunts", "finales", "collapse", "standing"}  # Campaigns only.


def add_arguments(parser: ArgumentParser) -> None:
    help = "A unit, an operation, Scenes, a campaign, a party or a pack: its name, file or folder."
    parser.add_argument("names", metavar="PATH", nargs="+", help=help)
    options.rate(parser)
    options.packs(parser)
    options.json(parser)


def run(content: Content, args: Namespace) -> int:
    reports, status = [], 0
    for name in args.names:
        try:
            found = [_report(content, path, args.rate) for path in _find(content, name)]
        except InputError as error:
            print(error, file=sys.stderr)
            status = max(status, error.status)
        else:
            reports += found
    for report in reports:
        status = max(status, report.pop("status", 0 if report["legal"] else FAILED))
    if args.json:
        output.print_json(reports)
        return status
    for report in reports:
        print(f"{report['name']}: {', '.join(_summary(report, args.rate))}")
        for problem in (*report["problems"], *report.get("warnings", ())):
            print(f"  {problem}")
    return status


def _summary(report: Report, rate: bool) -> Iterator[str]:
    if not report["legal"]:
        yield "NOT legal"
    else:
        yield "legal by fiat" if report["problems"] else "legal"
    if "up_spent" in report:
        yield f"{report['up_spent']} UP spent"
    if pp := report.get("pilot", {}).get("pp_spent"):
        yield f"{pp} PP spent"
    yield from (f"built for {name}" for name in report.get("variants", ()))
    if rate and "difficulty" in report:
        grade = report["difficulty"]
        yield grade if grade == difficulty.VERSUS else f"{grade} with open intents"
    if report.get("kind") == "party":
        yield f"a party of {len(report['members'])} in Arc {report['arc']}"
    for kind in KINDS:
        if count := report.get(kind):
            noun = "pictures" if kind == ART else kind
            yield f"{count} {noun.removesuffix('s') if count == 1 else noun}"


def _find(content: Content, name: str) -> list[Path]:
    """The files or packs' folders that a path or a name means."""
    path = typed_path(name.strip())
    if name.strip() and os.path.lexists(path / MANIFEST):
        return [path]
    if path.name == MANIFEST and os.path.lexists(path):
        return [path.parent]
    try:
        return [library.find_file(content, name)]
    except UnknownNameError as error:
        if os.path.isdir(path):  # noqa: PTH112  (It never raises.)
            return sorted(each.parent for each in path.glob(f"*/{MANIFEST}")) or [path]
        return _find_others(content, name, hints=str(error).splitlines()[1:])


def _find_others(content: Content, name: str, hints: list[str]) -> list[Path]:
    """The paths that a name means. `hints` are lines on unreadable files, for the error."""
    from ggg_tui.season.campaign import campaign_index

    packs, campaigns = installed_packs(content), campaign_index(content)
    found = [pack.folder for pack in packs if fold(name) in (fold(pack.name), fold(pack.id))]
    parties = party_index(content)
    named = [*campaigns.meanings(name), *(file for file in parties.files if file.is_called(name))]
    if found := found or [file.path for file in dict.fromkeys((*named, *parties.meanings(name)))]:
        return found
    indexes = library.unit_index(content), library.operation_index(content), campaigns, parties
    known = [file.name for index in indexes for file in index.files]
    known += (pack.name for pack in packs)
    error = unknown_name(name, known, "unit, operation, campaign, party or pack")
    raise UnknownNameError("\n".join((str(error), *hints)))


def _kind_of_file(values: dict[str, Any], path: Path) -> str:
    """What a file is meant to be, by its keys, or else by its folder."""
    keys, folder = set(map(fold, values)), path.absolute().parent.name
    if is_party(keys, path):
        return PARTIES
    if is_rules(values, folder):
        return RULES
    if "chassis" not in keys and keys & {
        "scene",
        "scenes",
        "choice",
        "battle",
        "ending",
        "service",
    }:
        return SCENES
    if "chassis" not in keys and keys & _CAMPAIGN_KEYS and not keys & {"map", "enemy"}:
        return CAMPAIGNS
    if "voice" in keys and not keys & {"name", "chassis"}:
        return VOICES
    if keys & {"figure", "part", "face", "face_part", "emblem"} and not keys & {"name", "chassis"}:
        return ART
    for kind, key in COPIES.items():
        if key in keys and "chassis" not in keys:
            return kind
    if is_operation(values):
        return OPERATIONS
    return folder if folder in KINDS and "chassis" not in keys else UNITS


def _report(content: Content, path: Path, rate: bool) -> Report:
    if not library.is_path(str(path)) or os.path.lexists(path / MANIFEST):
        return _pack_report(content, path)
    home = pack_in_folder(content, path.parent)
    content = home.content if home else content  # A pack that is not installed has its copies too.
    file = NamedFile(content, path, read_text(path))
    kind = _kind_of_file(file.values(), path)
    if kind == UNITS:
        return _unit_report(content, file.build)
    if kind == PARTIES:
        from ggg_tui.party.party_file import PartyFile
        from ggg_tui.party.report import party_report

        return party_report(PartyFile(content, path).read())
    report: Report = {"name": file.name, "legal": True, "problems": []}
    if kind == ART:
        from ggg_tui.data.art import read_gallery

        return report | {"kind": ART, ART: read_gallery(content, file.values(), path).size}
    if kind == VOICES:
        return report | {
            "kind": VOICES,
            VOICES: len(read_voices(content, file.values(), str(path))),
        }
    if kind == RULES:
        return report | {"kind": RULES, RULES: _count_rules(file, home)}
    if kind in COPIES:
        from ggg_tui.data.entry_copies import read_copies

        copies = read_copies(base_pack(content), file, COPIES[kind])
        return report | {"kind": kind, kind: len(copies)}
    if kind == OPERATIONS:
        from ggg_tui.play.fairness import warnings_for

        operation = library.find_operation(content, str(path))
        warnings = [f"Warning: {why}" for why in warnings_for(content, operation.to_setup())]
        grade = difficulty.grade_of(operation, rate=rate)
        return report | {"kind": "operation", "warnings": warnings, "difficulty": grade}
    from ggg_tui.season.progress.squads import check_campaign
    from ggg_tui.season.scenes.flag_check import check_scenes

    pack = home or base_pack(content)
    if kind == CAMPAIGNS:
        check_campaign(pack, file)
        return report | {"kind": "campaign"}
    scripts = check_scenes(pack, file)
    name = scripts[0].title if len(scripts) == 1 else file.name
    return report | {"kind": "scenes", "name": name, SCENES: len(scripts)}


def _count_rules(file: NamedFile, pack: Pack | None) -> int:
    """The copies and house rules in a file, which may use the keywords in the rest of its pack."""
    others = [f for f in pack.of_kind(RULES) if f.path.name != file.path.name] if pack else []
    rules = read_rules(file.content, [*others, file])
    for error in (error for error in rules.errors if error.path is file.path):
        raise error
    return sum(each.file is file for each in (*rules.copies, *rules.house_rules))


def _pack_report(content: Content, folder: Path) -> Report:
    from ggg_tui.packs.check import base_errors, base_warnings, pack_counts, pack_warnings

    pack = read_pack(content, Path(os.path.abspath(folder)))  # noqa: PTH100
    errors = pack.errors
    if pack.is_base:
        errors = [error for error in errors if Path(error.path).name == MANIFEST]
        base = Content(content.check_pack, pack.folder)
        errors += base_errors(base)
        warnings = [] if errors else list(base_warnings(base))
    else:
        warnings = list(pack_warnings(pack))
    return {
        "kind": "pack",
        "name": pack.name,
        "legal": not errors,
        "problems": [line for error in errors for line in str(error).splitlines()],
        "warnings": [f"Warning: {why}" for why in warnings],
        "status": max((error.status for error in errors), default=0),
        **pack_counts(pack),
    }


def _unit_report(content: Content, build: Build) -> Report:
    more = {"pilot": build.pilot and _pilot_report(build.pilot), "variants": used_by(build.sheet)}
    return {
        "kind": "unit",
        "name": build.sheet.name,
        "legal": build.legal,
        "problems": list(build.problems),
        "up_spent": BuildRules(content, build.sheet).up_spent(),
        "attributes": asdict(starting_attributes(content, build.sheet)),
    } | {key: value for key, value in more.items() if value}


def _pilot_report(pilot: PilotSheet) -> dict[str, Any]:
    return {
        "name": pilot.name,
        "pp_spent": pp_spent(pilot),
        "attributes": {name: pilot.attribute(name) for name in ATTRIBUTES},
        "defense": pilot.defense,
        "plot_armor": LAYERS * pilot.attribute("willpower"),
    }
