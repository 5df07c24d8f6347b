"""The names in `ggg_tui`, as a user calls them."""

import ast
from fractions import Fraction
from pathlib import Path

import pytest

import ggg_tui
from ggg_tui.records.save_format import load

SHOT = {"weapon": "Beam Rifle", "range": 3}


def test_the_manuals_first_example_runs_and_imports_no_textual(manual, python):
    (example,) = (text for language, name, text in manual if language == "python" and not name)
    every_name = "[getattr(ggg, name) for name in ggg.__all__]"
    ran = python("-c", f"{example}\n{every_name}\nimport sys\nprint('textual' in sys.modules)")
    assert ran == (0, "False\n", "")


def test_importing_the_package_loads_nothing_else_of_it(python):
    ran = python("-c", "import sys, ggg_tui; print([m for m in sys.modules if 'ggg' in m])")
    assert ran.out == "['ggg_tui']\n"


def test_type_checkers_are_told_of_every_name_and_where_it_is():
    tree = ast.parse(Path(ggg_tui.__file__).read_text("utf-8"))
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    typed = {a.name: node.module for node in imports for a in node.names if "ggg" in node.module}
    assert typed == {name: getattr(ggg_tui, name).__module__ for name in ggg_tui.__all__}
    assert set(typed) < set(dir(ggg_tui))
    assert not hasattr(ggg_tui, "strat")


def test_odds_are_those_of_the_command(ggg):
    options = "--weapon beamrifle --range 3 --tension 4 --aimed --action suppress --json"
    printed = ggg("odds", "Kagutsuchi", "Paladin", *options.split()).json
    paladin = ggg_tui.load_unit("paladin")
    odds = ggg_tui.odds("Kagutsuchi", paladin, **SHOT, tension=4, aimed=True, action="suppress")
    assert (odds.hit, odds.mean) == (Fraction(printed["hit"]), printed["mean"])
    assert odds.damage == {int(n): Fraction(chance) for n, chance in printed["damage"].items()}


@pytest.mark.parametrize("name", ["Glory at the Gate", "skirmish"])
def test_a_match_is_the_battle_that_sim_plays(ggg, tmp_path, name):
    options = "--seed 4 -n 1 --squad-ai recruit --variant supermoves --squad Paladin --json"
    printed = ggg("sim", name, *options.split(), "--save-dir", tmp_path / "sim").json
    terms = {"squad_ai": "recruit", "variants": ["supermoves"], "squad": ["Paladin"]}
    match = ggg_tui.start(name, seed=4, save_dir=tmp_path / "api", **terms)
    assert match.winner is None
    match.run()
    assert printed["wins"][match.winner] == 1
    ours, theirs = (load(next((tmp_path / each).iterdir())).record for each in ("api", "sim"))
    assert ours.steps == theirs.steps


def test_units_and_operations_are_taken_by_path_or_loaded(tmp_path):
    (path := tmp_path / "mine.toml").write_text('name = "Mine"\nchassis = "Destroyer"\n', "utf-8")
    match = ggg_tui.start(ggg_tui.load_operation("The Levee"), squad=[path])
    assert (match.record.setup.name, match.record.setup.starters[0].name) == ("The Levee", "Mine")


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"operation": "Glory at the Gat"}, 'did you mean "Glory at the Gate"'),
        ({"squad": "Paladn"}, 'did you mean "Paladin"'),
        ({"squad": ["Paladin"] * 61}, "60 units at most"),
        ({"enemy_ai": "vetran"}, 'did you mean "veteran"'),
        ({"squad_ai": print}, "neither an AI level nor a Bot"),
        ({"variants": "gunbear"}, 'did you mean "gunbare"'),
        ({"operation": 7}, "an operation is needed, or its name or path, not int"),
        ({"squad": [None]}, "a unit is needed"),
        ({"seed": "one"}, "seed takes a whole number"),
    ],
)
def test_start_says_what_is_wrong(terms, words):
    with pytest.raises(ggg_tui.InputError, match=words):
        ggg_tui.start(**terms)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"weapon": "Beam Rfle"}, 'did you mean "Beam Rifle"'),
        ({"range": 40}, "Kagutsuchi cannot Attack with Beam Rifle: too far"),
        ({"range": -1}, "range takes a whole number from 0 to 50"),
        ({"action": "hug"}, "no Offensive Action is called"),
    ],
)
def test_odds_say_what_is_wrong(terms, words):
    with pytest.raises(ggg_tui.InputError, match=words):
        ggg_tui.odds("Kagutsuchi", "Paladin", **SHOT | terms)
