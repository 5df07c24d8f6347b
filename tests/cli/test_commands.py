import subprocess
import sys

import pytest

from ggg_tui import __version__


def test_the_module_runs_and_gives_its_version():
    ran = subprocess.run([sys.executable, "-m", "ggg_tui", "--version"], capture_output=True)
    assert ran.stdout.decode().split() == ["ggg", __version__]


def test_the_title_imports_none_of_the_engine():
    script = (
        "import sys, ggg_tui.cli, ggg_tui.ui.app; sys.exit('ggg_tui.rules.state' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_commands_with_no_screen_never_import_textual():
    script = (
        "import os, sys; from ggg_tui.cli import run_command\n"
        "for line in ('rules', 'list units', 'list saves', 'sim -n 1 --squad-ai recruit', "
        "'sheet paladin the-caldera', 'sheet tests/stored/party-1.toml --html ' + os.devnull, "
        "'odds power power --weapon slam --range 1'): run_command(line.split())\n"
        "sys.exit('textual' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_odds_and_checking_a_unit_import_nothing_that_only_a_match_needs():
    script = (
        "import sys; from ggg_tui.cli import run_command\n"
        "for line in ('check paladin', 'odds power power --weapon slam --range 1'): "
        "run_command(line.split())\n"
        "unneeded = {'ggg_tui.play', 'ggg_tui.gm', 'ggg_tui.rules.seeds'}\n"
        "sys.exit(', '.join(unneeded & sys.modules.keys()) or 0)"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def test_rules_lists_and_explains(ggg):
    listed = {(entry["kind"], entry["name"]) for entry in ggg("rules", "--json").json}
    assert {("upgrade", "ECS"), ("action", "Engage"), ("terrain", "Extreme")} <= listed
    assert "condition" not in {kind for kind, _ in listed}
    assert ggg("rules", "radiant FIST").out.startswith(
        "Radiant Fist (Weapon, 5 UP, rulebook p. 75)"
    )


def test_list_names_what_can_be_played(ggg):
    maxwell = next(row for row in ggg("list", "units", "--json").json if row["name"] == "Maxwell")
    assert (maxwell["tier"], maxwell["chassis"]) == ("boss", "Shield")
    assert maxwell["threat"] > 1
    assert "Mitsurugi Shore" in ggg("list", "operations").out
    assert ggg("list", "saves", "--json").json == []


SIM = "sim --squad paladin,paladin --against power -n 6 --seed 5 --json"
QUICK = ("--squad-ai", "recruit", "--enemy-ai", "random")


def test_sim_gives_the_same_result_for_any_number_of_jobs(ggg):
    alone = ggg(*SIM.split(), *QUICK, "--jobs", 1).json
    assert alone == ggg(*SIM.split(), *QUICK, "--jobs", 2).json
    assert (alone["runs"], sum(alone["wins"].values()), alone["errors"]) == (6, 6, 0)


def test_sim_can_keep_one_save_a_run(ggg, home):
    result = ggg(*SIM.split(), *QUICK, "--save-dir", home / "saves").json
    saves = ggg("list", "saves", "--json").json
    assert len({save["path"] for save in saves}) == 6
    assert sum(save["status"] == "squad won" for save in saves) == result["wins"]["squad"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rules radient-fist", 'did you mean "Radiant Fist"'),
        ("list mechs", "choose from units, operations, campaigns"),
        ("sim --squad missing.toml", "missing.toml: No such file"),
        ("sim --squad-ai expert", "choose from random, recruit, veteran"),
        ("sim mitsurugi-shore --against power", "not both"),
        ("sim -n 0", "-n"),
        ("play --squad ,", "--squad takes from 1"),
        ("play", "needs a terminal"),
        ("resume", "no unfinished battle"),
        ("resume nothing.jsonl", "nothing.jsonl: No such file"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(ggg, line, cause):
    status, out, err = ggg(*line.split())
    assert (status, out) == (2, "")
    assert cause in err
    assert "Traceback" not in err
