from __future__ import annotations

import sys
from argparse import ArgumentParser
from typing import Any

from attrs import asdict

from ggg_tui.cli import difficulty, options, output
from ggg_tui.common.errors import FAILED, InputError
from ggg_tui.common.names import fold
from ggg_tui.data import library
from ggg_tui.data.build_rules import up_spent
from ggg_tui.data.content import Content
from ggg_tui.data.operation_file import is_operation
from ggg_tui.data.pilot import ATTRIBUTES, PilotSheet
from ggg_tui.data.pilot_rules import pp_spent
from ggg_tui.data.printout import at_the_start
from ggg_tui.data.reading import read_toml
from ggg_tui.data.rule_sets import used_by
from ggg_tui.data.unit_file import read_build
from ggg_tui.rules.sheet import LAYERS


def declare(parser: ArgumentParser) -> None:
    help = "Units or operations: names or files."
    parser.add_argument("names", metavar="UNIT", nargs="+", help=help)
    difficulty.declare(parser)
    options.json(parser)


def run(content: Content, names: list[str], rate: bool, json: bool) -> int:
    reports, status = [], 0
    for name in names:
        try:
            reports.append(_report(content, name, rate))
            status = max(status, FAILED * (not reports[-1]["legal"]))
        except InputError as error:
            print(error, file=sys.stderr)
            status = max(status, error.status)
    if json:
        output.print_json(reports)
    for report in () if json else reports:
        verdict = "legal by fiat" if report["problems"] else "legal"
        spent = f", {report['up_spent']} UP spent" if "up_spent" in report else ""
        pp = report.get("pilot", {}).get("pp_spent")
        spent += f", {pp} PP spent" * bool(pp)
        spent += "".join(f", built for {name}" for name in report.get("variants", ()))
        spent += f", {report['difficulty']}" if rate and "difficulty" in report else ""
        print(f"{report['name']}: {verdict if report['legal'] else 'NOT legal'}{spent}")
        for problem in (*report["problems"], *report.get("warnings", ())):
            print(f"  {problem}")
    return status


def _report(content: Content, name: str, rate: bool) -> dict[str, Any]:
    path = library.find_file(content, name)
    values = read_toml(path)
    filed_as_operation = path.absolute().parent == library.own_folder(library.OPERATIONS).absolute()
    if is_operation(values) or (filed_as_operation and "chassis" not in map(fold, values)):
        from ggg_tui.play.fairness import warnings_for

        operation = library.find_operation(content, str(path))
        warnings = [f"Warning: {why}" for why in warnings_for(content, operation.muster())]
        grade = difficulty.grade_of(operation, rate=rate)
        return {
            "name": operation.name,
            "legal": True,
            "problems": [],
            "warnings": warnings,
            "difficulty": grade,
        }
    build = read_build(content, values, path)
    more = {"pilot": build.pilot and _pilot(build.pilot), "variants": used_by(build.sheet)}
    return {
        "name": build.sheet.name,
        "legal": build.legal,
        "problems": list(build.problems),
        "up_spent": up_spent(content, build.sheet),
        "attributes": asdict(at_the_start(content, build.sheet)),
    } | {key: value for key, value in more.items() if value}


def _pilot(pilot: PilotSheet) -> dict[str, Any]:
    return {
        "name": pilot.name,
        "pp_spent": pp_spent(pilot),
        "attributes": {name: pilot.attribute(name) for name in ATTRIBUTES},
        "defense": pilot.defense,
        "plot_armor": LAYERS * pilot.attribute("willpower"),
    }
