"""Nothing outside a rule set's folder names it, and its pages load only for the screens."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ggg_tui
from ggg_tui.data.rule_sets import installed
from tests.content import CONTENT

PACKAGE = Path(ggg_tui.__file__).parent
VOCABULARY = {
    "supermoves": r"(?i:super.?moves?|escalation|\bcombos?\b)|\bWill\b",
    "hit-locations": r"(?i:hit.?locations?|finishing.?move|burned.?out)|\b(Extras|Qualities)\b",
    "gunbare": r"(?i:gunbare|mothership|\bclads?\b|radiation|weapon.sets?\b|research)|Heat|R&D",
}


def sources_outside(name):
    folder = installed()[name].folder.parent
    paths = (path for path in PACKAGE.rglob("*.py") if folder not in path.parents)
    return {str(path.relative_to(PACKAGE)): path.read_text("utf-8") for path in paths}


@pytest.mark.parametrize("name", installed())
def test_no_source_outside_a_rule_sets_folder_uses_its_words(name):
    words = re.compile(VOCABULARY[name])
    assert words.search(installed()[name].title)
    found = {path: words.findall(source) for path, source in sources_outside(name).items()}
    assert [path for path, hits in found.items() if hits] == []


@pytest.mark.parametrize("name", installed())
def test_no_source_outside_a_rule_sets_folder_quotes_one_of_its_entries(name):
    own = {entry.name for entry in CONTENT.optional.values() if entry.variant == name}
    own -= {"Close", "Support", "Tough"}  # Elsewhere a range band, a move's type and a build.
    assert own
    quoted = {
        (path, text)
        for path, source in sources_outside(name).items()
        for text in re.findall(r'"([^"\n]+)"', source)
        if text in own
    }
    assert quoted == set()


@pytest.mark.parametrize(
    "command", ["sim skirmish -n 1 --seed 1 --jobs 1 --variant {}", "check Kagutsuchi"]
)
def test_a_command_with_no_screen_imports_no_page_and_no_textual(command):
    arguments = command.format(",".join(installed())).split()
    code = (
        f"import sys, ggg_tui.cli; assert ggg_tui.cli.run_command({arguments}) == 0; "
        "print([m for m in sys.modules if m == 'textual' or m.endswith(('.pages', '.rule_set'))])"
    )
    ran = subprocess.run(
        [sys.executable, "-c", code], cwd=PACKAGE.parent, capture_output=True, text=True, check=True
    )
    loaded = ast.literal_eval(ran.stdout.splitlines()[-1])
    assert {name.rpartition(".")[2] for name in loaded} == {"rule_set"}
