"""The manual's examples, run as they are written."""

import re
import shlex
import shutil
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import pytest

from ggg_tui.builder.draft import entry_of
from ggg_tui.cli import main, run_command
from ggg_tui.data.library import find_operation
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import base_pack
from ggg_tui.data.rule_sets import installed, used_by
from ggg_tui.data.unit_file import read_build
from ggg_tui.records import save_format
from ggg_tui.records.folder import saves_folder
from ggg_tui.season.effects import EFFECTS
from ggg_tui.season.scenes.flag_check import check_scenes
from ggg_tui.season.scenes.scenes_file import TAGS, read_scripts
from ggg_tui.ui.app import Game
from ggg_tui.ui.kit import settings
from tests.content import CONTENT
from tests.invariants import play_checked
from tests.staging import under_fire

ROOT = Path(__file__).parents[1]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", read(page), re.DOTALL)


def commands():
    pages = (path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md")))
    found = (re.findall(r"^(?:\| `ggg ([^`]+)`|ggg (.+)$)", page, re.MULTILINE) for page in pages)
    lines = {"".join(line) for lines in found for line in lines}
    placeholder = re.compile(r"[\[<]|\b(SAVE|PATH|SEASON|NAME|FILE|OPERATION)\b")
    return sorted(line for line in lines if not placeholder.search(line))


@pytest.mark.parametrize("line", commands())
def test_a_command_in_the_manual_works(line, monkeypatch):
    monkeypatch.setattr(Game, "launch", lambda game: 0)
    under_fire(saves_folder())
    if line.startswith("sim --season"):
        line += " --squad-ai random"  # It soon loses, which ends the run.
    line = re.sub(r"-n \d+", "-n 1", line)
    if line.startswith("tune"):
        line += " -n 50 --jobs 1"
    with pytest.raises(SystemExit) as ended:
        main(shlex.split(line))
    assert ended.value.code == 0


def test_the_example_unit_fights_in_the_example_operation(tmp_path):
    unit, (operation,) = blocks("docs/units.md", "toml")[0], blocks("docs/operations.md", "toml")
    (tmp_path / "lancer.toml").write_text(unit, encoding="utf-8")
    (tmp_path / "ford.toml").write_text(operation.replace("Paladin", "lancer.toml"), "utf-8")
    match = play_checked(find_operation(CONTENT, str(tmp_path / "ford.toml")).to_setup(), 1)
    assert "Lancer" in {unit.name for unit in match.battle.state.units.values()}


@pytest.mark.parametrize("unit", blocks("docs/units.md", "toml"))
def test_an_example_unit_is_legal(unit):
    assert read_build(CONTENT, tomllib.loads(unit), "units.md").problems == ()


@pytest.mark.parametrize("name", installed())
def test_the_example_for_an_optional_rule_set_is_legal_and_uses_it(name):
    build = read_build(CONTENT, tomllib.loads(blocks(f"docs/{name}.md", "toml")[0]), name)
    assert (build.problems, used_by(build.sheet)) == ((), (name,))


def test_each_example_of_a_choice_is_an_entry_that_takes_one():
    section = read("docs/units.md").partition("## Choices and sets")[2].partition("```")[0]
    lines = re.findall(r"`([^`]+\))`", section)
    assert lines
    assert [line for line in lines if not entry_of(CONTENT, line).choice] == []


def test_the_example_ability_is_the_real_one():
    (code,) = blocks("docs/architecture.md", "python")
    assert code in read("ggg_tui/abilities/keywords.py")


def test_ci_runs_the_test_command_of_the_readme():
    assert blocks("README.md", "sh")[1].replace(" && ", "\n") in read(".ci/run")


def test_the_example_settings_are_all_read():
    (example,), problems = blocks("docs/settings.md", "toml"), []
    written = tomllib.loads(example)
    assert {"format": 1, **settings.read(written, problems)._asdict()} == written
    assert problems == []


def test_the_odds_in_the_rules_are_what_the_command_prints(capsys):
    (example,) = blocks("docs/rules.md", "console")
    command, _, shown = example.partition("\n")
    assert run_command(shlex.split(command)[2:]) == 0
    assert capsys.readouterr().out == shown


def test_every_link_leads_to_a_file():
    for page in ROOT / "README.md", *ROOT.glob("docs/*.md"):
        links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
        assert [link for link in links if not (page.parent / link).exists()] == [], page


def test_the_example_scenes_read():
    scene, story = blocks("docs/scenes.md", "toml")
    assert len(check_scenes(base_pack(CONTENT), NamedFile(CONTENT, Path("cat.toml"), story))) == 2
    (script,) = read_scripts(base_pack(CONTENT), NamedFile(CONTENT, Path("shed.toml"), scene))
    assert script.choices[0].tests[0].skill == "Finesse"


def test_every_link_to_a_section_leads_to_its_heading():
    for page in ROOT / "README.md", *ROOT.glob("docs/*.md"):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text("utf-8")):
            text = (page.parent / path if path else page).read_text("utf-8")
            headings = re.findall(r"^#+ (.+)", text, re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, (page.name, path)


def test_the_example_reader_prints_the_answers_of_a_save(monkeypatch, capsys):
    (code,) = blocks("docs/save-format.md", "python")
    monkeypatch.chdir(ROOT)
    exec(code, {})
    steps = save_format.load(ROOT / "saves" / "Maxwell Falls.jsonl").record.steps
    seats = [line.split()[1] for line in capsys.readouterr().out.splitlines()]
    assert seats == [step.seat for step in steps if step.answer is not None] != []


def test_the_page_on_scenes_lists_every_effect_and_tag():
    page = (ROOT / "docs/scenes.md").read_text("utf-8")
    effects, tags = page.split("## Effects")[1].split("## Tags")
    for section, names in (effects, EFFECTS), (tags, TAGS):
        first_cells = " ".join(re.findall(r"^\| (.+?) \|", section, re.MULTILINE))
        assert set(re.findall(r"`(\w+)`", first_cells)) == set(names)


def test_the_worked_changes_of_the_guide_to_contributing_pass_their_tests(tmp_path):
    for folder in "ggg_tui", "content", "tests":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for block in blocks("CONTRIBUTING.md", "(?:toml|python)"):
        heading, code = block.removeprefix("# ").split("\n", 1)
        name, _, in_class = heading.partition(", in class ")
        path = tmp_path / name
        old = path.read_text("utf-8") if path.exists() else ""
        end = old.index("\nclass ", old.index(f"class {in_class}(")) if in_class else len(old)
        code = textwrap.indent(code, "    ") if in_class else code
        path.write_text(f"{old[:end]}\n{code}{old[end:]}", "utf-8")
    files = "abilities/test_optics.py", "gm/test_bosses.py", "season/test_scenes.py"
    chosen = "-k", "telescope or maimed_foe or Antenna"
    command = [sys.executable, "-m", "pytest", "-v", *(f"tests/{name}" for name in files), *chosen]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout
    assert all(f"tests/{name}::" in ran.stdout for name in files)
