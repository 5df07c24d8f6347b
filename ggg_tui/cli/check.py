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
from ggg_tui.data import library
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.content import Content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import (
    ADDITIONS,
    ART,
    CAMPAIGNS,
    COPIES,
    MANIFEST,
    OPERATIONS,
    PARTIES,
    RULES,
    SCENES,
    UNITS,
    VOICES,
    Pack,
    base_pack,
    pack_in_folder,
    read_pack,
)
from ggg_tui.data.pack_rules import read_rules
from ggg_tui.data.pilot import ATTRIBUTES, PilotSheet
from ggg_tui.data.pilot_rules import pp_spent
from ggg_tui.data.printout import starting_attributes
from ggg_tui.data.reading import read_text
from ggg_tui.data.rule_sets import used_by
from ggg_tui.data.unit_file import Build
from ggg_tui.data.voice_file import read_voices
from ggg_tui.packs.lookup import counted, find_paths, kind_of_file
from ggg_tui.rules.sheet import LAYERS

Report = dict[str, Any]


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
            found = [_report(content, path, args.rate) for path in find_paths(content, name)]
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
    yield from counted(report)


def _report(content: Content, path: Path, rate: bool) -> Report:
    if not library.is_path(str(path)) or os.path.lexists(path / MANIFEST):
        return _pack_report(content, path)
    home = pack_in_folder(content, path.parent)
    content = home.content if home else content  # A pack that is not installed has its copies too.
    file = NamedFile(content, path, read_text(path))
    kind = kind_of_file(file.values(), path)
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
    from ggg_tui.season.progress.squads import check_addition, check_campaign
    from ggg_tui.season.scenes.flag_check import check_scenes

    pack = home or base_pack(content)
    if kind == CAMPAIGNS:
        check_campaign(pack, file)
        return report | {"kind": "campaign"}
    if kind == ADDITIONS:
        check_addition(pack, file)
        return report | {"kind": "addition"}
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
    from ggg_tui.packs.check import (
        base_errors,
        base_warnings,
        pack_counts,
        pack_warnings,
        party_errors,
    )

    pack = read_pack(content, Path(os.path.abspath(folder)))  # noqa: PTH100
    errors = pack.errors
    if pack.is_base:
        errors = [error for error in errors if Path(error.path).name == MANIFEST]
        base = Content(content.check_pack, pack.folder)
        errors += base_errors(base)
        warnings = [] if errors else list(base_warnings(base))
    else:
        errors = errors or party_errors(pack)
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
