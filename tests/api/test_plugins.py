"""Packages that add abilities and rule sets. Each runs in a new process, as names stay taken."""

import json
import shlex
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

UNIT = 'name = "Spotter"\nchassis = "Dynamic"\n[areas]\nhead = [{}]\n'


@pytest.fixture
def site(folder, manual):
    """The manual's package, laid out as an installer would leave it."""
    files = {name: text for _, name, text in manual if name}
    groups = tomllib.loads(files["pyproject.toml"])["project"]["entry-points"]
    files["optics-1.0.dist-info/METADATA"] = "Metadata-Version: 2.1\nName: optics\nVersion: 1.0\n"
    files["optics-1.0.dist-info/entry_points.txt"] = "".join(
        f"[{group}]\n{name} = {value}\n"
        for group, points in groups.items()
        for name, value in points.items()
    )
    for name, text in files.items():
        (folder / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "site" / name).write_text(text, "utf-8")
    return folder / "site"


@pytest.fixture
def command(python):
    return lambda line: python("-m", "ggg_tui", *shlex.split(line))


def test_a_unit_file_can_name_an_added_ability_and_it_works(site, folder, command, ggg):
    (folder / "plain.toml").write_text(UNIT.format(""))
    (folder / "spotter.toml").write_text(UNIT.format('"Rangefinder"'))
    shot = "Paladin --weapon Slam --range 0 --json"
    plain = Fraction(ggg("odds", "plain.toml", *shot.split()).json["hit"])
    assert Fraction(command(f"odds spotter.toml {shot}").json["hit"]) == plain + Fraction(2, 10)
    assert command("sim --squad spotter.toml -n 2 --jobs 2 --json").json["errors"] == 0
    assert ggg("check", "spotter.toml").status != 0  # Here the package is not installed.


def test_an_added_rule_set_is_a_variant(site, command):
    odds = command("odds Kagutsuchi Paladin --weapon BeamRifle --range 3 --variant fog --json")
    assert odds.json["hit"] == "3/5"  # It is 7/10 without the fog's -1.


def test_the_manuals_commands_work(site, manual, command):
    lines = [text for language, _, text in manual if language == "console"][-1].splitlines()
    rules, sim = (command(line.removeprefix("$ ggg ")) for line in lines)
    assert rules.out == "Rangefinder (Upgrade, 5 UP)\n  +2 Accuracy.\n"
    assert (sim.status, "with fog" in sim.out) == (0, True)


CODE, ENTRIES = "optics/__init__.py", "optics/rules/upgrade.toml"
POINTS = "optics-1.0.dist-info/entry_points.txt"


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (CODE, "import ggg_tui", "import lenses", "No module named 'lenses' (__init__.py, line 2)"),
        (CODE, "def attacking", "def atacking", "the package optics cannot add"),
        (CODE, '"Rangefinder"', '"ECS"', "has that name"),
        (CODE, '"Rangefinder"', '"Finder"', 'the ability "Finder" has no rules entry'),
        (CODE, ', name="Rangefinder"', "", 'Rangefinder needs name="..."'),
        (CODE, "self, attack", "self", "Rangefinder.attacking must take (self, attack)"),
        (CODE, "bonus: int", "boost: int", 'the entry "Rangefinder" has no number "boost"'),
        (ENTRIES, "[Rangefinder]", "[Slam]", "upgrade.toml: Slam: another entry has this name"),
        (ENTRIES, "cost = 5", 'cost = "five"', "upgrade.toml: Rangefinder.cost"),
        (POINTS, "optics = optics", "optics = optics.fog", "rules has no .toml file"),
        (POINTS, "fog:FOG", "fog:Fog", "it is not a RuleSet"),
    ],
)
def test_a_broken_package_is_explained_in_one_line(site, command, file, old, new, words):
    (site / file).write_text((site / file).read_text("utf-8").replace(old, new), "utf-8")
    ran = command("list units")
    assert (ran.status, ran.err.count("\n"), words in ran.err) == (2, 1, True), ran.err


def test_a_broken_package_is_not_blamed_on_an_operation(site, command):
    (site / CODE).write_text("1 / 0")
    assert command("sim -n 1").err.startswith("the package optics cannot add")


def test_help_loads_no_package(site, command):
    (site / CODE).write_text("raise SystemExit('loaded')")
    assert command("--help").status == 0


def test_with_no_package_installed_the_slow_scan_is_skipped(python):
    code = "import ggg_tui, sys; ggg_tui.start(); print('importlib.metadata' in sys.modules)"
    assert python("-c", code).out == "False\n"


def test_a_crash_from_a_hooks_wrong_result_names_the_package(site, folder, command):
    (site / CODE).write_text((site / CODE).read_text("utf-8").replace("yield ", "return 2 # "))
    (folder / "spotter.toml").write_text(UNIT.format('"Rangefinder"'))
    ran = command("odds spotter.toml Paladin --weapon Slam --range 0")
    assert "or of an installed package (optics): TypeError" in ran.err
    report = Path(ran.err.partition("The details are in ")[2].strip())
    assert json.loads(report.read_bytes())["packages"] == ["optics"]
