import pickle
import shutil
import subprocess
import sys

from ggg_tui.builder.what_if import WhatIf
from ggg_tui.data.content import Content
from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.data.paths import BASE_PACK
from ggg_tui.packs import load_content
from tests.content import CONTENT
from tests.homebrew_pack import install


def test_two_contents_keep_their_own_numbers(tmp_path):
    base = shutil.copytree(BASE_PACK, tmp_path / "content")
    chassis = base / "rules" / "chassis.toml"
    chassis.write_text(chassis.read_text("utf-8").replace("evasion = 9", "evasion = 10"), "utf-8")
    house = Content(CONTENT.check_pack, base)
    blank = tmp_path / "blank.toml"
    blank.write_text('name = "Blank"\nchassis = "Dynamic"\n')

    def hit(content):
        unit = find_unit(content, str(blank))
        return WhatIf(content, unit, unit, "Slam", 1).forecast().odds.hit

    before = hit(CONTENT)
    assert (before - hit(house)) * 10 == 1  # One more face of the d10 misses.
    assert hit(CONTENT) == before


def test_a_content_is_sent_to_a_worker_without_what_it_has_read():
    install()
    content = load_content()
    operation = find_operation(content, "Ebb")
    sent = pickle.dumps(content)
    assert len(sent) < 1000
    assert find_operation(pickle.loads(sent), "Ebb") == operation


def test_checking_a_unit_loads_nothing_of_seasons_while_there_are_no_packs():
    script = (
        "import sys; from ggg_tui.cli import run_command; run_command(['check', 'paladin']);"
        "sys.exit('ggg_tui.season' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
