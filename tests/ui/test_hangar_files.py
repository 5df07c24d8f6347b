"""What the hangar keeps, and what it asks before it writes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from ggg_tui.builder.draft_store import read_draft, unfinished_drafts
from ggg_tui.builder.workbench import Workbench
from ggg_tui.common.errors import InputError
from ggg_tui.data import unsaved
from ggg_tui.data.library import find_unit, shipped_unit
from ggg_tui.records.crash_report import input_log
from ggg_tui.season import new_run
from ggg_tui.season.refit import Refit
from ggg_tui.ui.hangar.menu import HangarMenu
from ggg_tui.ui.season.refit import RefitHangar
from tests.content import CONTENT
from tests.homebrew import LANCER, brew
from tests.ui.player import Player
from tests.ui.test_hangar import Builder

KILLED = """
from ggg_tui.builder.workbench import Workbench
from tests.content import CONTENT
bench = Workbench(CONTENT)
bench.change(bench.draft.with_name("Wasp"))
print(flush=True)
input()
"""


def drafts():
    return sorted(each.draft.sheet.name for each in unfinished_drafts(CONTENT)[0])


def leave_a_draft(name, path=None):
    bench = Workbench.open(CONTENT, str(path)) if path else Workbench(CONTENT)
    bench.change(bench.draft.with_name(name))
    bench.close()


def test_a_draft_is_left_alone_while_its_game_runs_and_outlives_a_kill():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", KILLED], **pipes) as other:
        other.stdout.readline()
        leave_a_draft("Hornet")
        assert drafts() == ["Hornet"]
        other.kill()
    assert drafts() == ["Hornet", "Wasp"]


def test_only_one_copy_of_the_game_can_take_up_a_draft():
    leave_a_draft("Wasp")
    first, second = Workbench(CONTENT), Workbench(CONTENT)
    (offered,) = second.drafts_to_offer()
    first.recover(offered.file)
    with pytest.raises(InputError, match="open in another copy"):
        second.recover(offered.file)


def test_work_that_is_cut_short_is_offered_and_saved_into_its_own_file(home):
    path = brew("units", "lancer.toml", "# Mine.\n" + LANCER)
    with Builder(path) as player:
        player.buy("Legs", "Resupply").press("ctrl+c", settle=False)
    with Builder("Paladin") as player:
        assert "unsaved work" not in player.text
    with Builder(path) as player:
        assert "unsaved work" in player.text
        assert "(not saved)" in player.press("enter").lines[0]
        assert "Resupply" in input_log.files()["unit.toml"]
        player.press("s")
    assert path.read_text() == "# Mine.\n" + LANCER + 'legs = ["Resupply"]\n'
    assert list((home / "drafts").iterdir()) == []


def test_a_draft_does_not_replace_a_file_that_has_changed_since():
    path = brew("units", "lancer.toml", LANCER)
    with Builder(path) as player:
        player.go("Chassis")
    path.write_text(LANCER + "# Since.\n")
    with Builder() as player:
        assert "holds other work" in player.press("enter s").text


def test_a_draft_stays_until_the_player_gives_it_up():
    leave_a_draft("Wasp")
    with Builder() as player:
        assert player.press("escape").bench.draft.sheet.name == "New Gear"
    with Player(HangarMenu) as player:
        assert "Wasp (not saved)" in player.press("enter").lines[0]
        assert "Wasp" not in player.press("escape enter").text
    leave_a_draft("Hornet")
    with Player(HangarMenu) as player:
        assert "Hornet" in player.press("d escape").text
        assert "Hornet" not in player.press("d enter").text
    assert drafts() == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 2}, "this version"), ({"unit": 7}, "damaged"), ({"saved": {}}, "empty")],
)
def test_a_draft_that_cannot_be_read_is_set_aside_and_kept(home, change, cause):
    leave_a_draft("Wasp")
    (path,) = (home / "drafts").glob("*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    found, (error,) = unfinished_drafts(CONTENT)
    assert (found, cause in str(error), path.exists()) == ([], True, True)


def test_a_draft_of_the_first_format_opens_whole():
    stored = read_draft(CONTENT, Path(__file__).parents[1] / "stored" / "draft-1.json")
    assert (stored.written.year, stored.document.path.name) == (2027, "lancer.toml")
    assert stored.document.text_for(stored.draft, stored.file) == (
        '# Mine.\nname = "Lancer"\nchassis = "Eagle"\n\n[areas]\nlegs = ["Resupply"]\n'
    )


def test_a_disk_that_refuses_the_draft_is_reported_and_the_work_goes_on(home):
    home.mkdir()
    (home / "drafts").touch()
    with Builder() as player:
        assert "draft is NOT SAVED" in player.go("Chassis").text
        assert (player.bench.unsaved, unsaved.pending) == (True, [player.bench.draft_saver])
        (home / "drafts").unlink()
        assert (unsaved.retry(), len(list((home / "drafts").glob("*.json")))) == ([], 1)


def test_a_half_designed_weapon_in_a_refit_is_offered_only_in_that_refit():
    run = new_run.create(
        CONTENT, "hiryu", [new_run.load_unit(CONTENT, n) for n in ("Paladin", "Halcyon")], 1
    )
    member, other = run.crew
    before = member.values
    bench = Refit(run, member, list)
    half = bench.draft.with_value(("custom", "Axe"), {"type": "Melee"})
    bench.change(half.adding(("areas", "arms"), "Axe"))
    bench.close()
    assert member.values == before
    assert Workbench(CONTENT).drafts_to_offer() == Refit(run, other, list).drafts_to_offer() == []
    with Player(lambda: RefitHangar(Refit(run, member, list))) as player:
        assert player.press("enter").screen.bench.draft.sheet.find("Axe")
        assert "Leave without saving?" in player.press("escape").text


def test_a_read_only_unit_is_replaced_only_when_the_player_says_so():
    path = brew("units", "lancer.toml", LANCER)
    path.chmod(0o444)
    with Builder(path) as player:
        assert "lancer.toml is read-only" in player.buy("Legs", "Resupply").press("s").text
        assert "Replace lancer.toml?" in player.press("enter").text
        assert path.read_text() == LANCER
        player.press("enter")
    assert find_unit(CONTENT, str(path)).find("Resupply")


def test_an_export_replaces_a_file_only_when_the_player_says_so(tmp_path):
    (path := tmp_path / "notes.md").write_text("Mine.")
    with Builder() as player:
        assert "Replace notes.md?" in player.press("e").type(str(path)).text
        assert path.read_text() == "Mine."
        player.press("enter")
    assert path.read_text("utf-8").startswith("# New Gear")


def test_a_copy_of_a_shipped_unit_is_offered_a_name_of_its_own():
    with Builder("Paladin") as player:
        assert "Saved as" in player.go("Chassis").press("s enter").text
    assert find_unit(CONTENT, "Paladin") == shipped_unit(CONTENT, "Paladin")
    assert find_unit(CONTENT, "Paladin Mk 2").chassis != shipped_unit(CONTENT, "Paladin").chassis


def test_a_copy_that_keeps_the_name_is_told_its_full_name():
    with Builder("Paladin", (140, 45)) as player:
        assert "(paladin.toml)" in player.go("Chassis").press("s").type("Paladin").text
        assert "Saved as" in player.go("Chassis").press("s").text
    assert (
        find_unit(CONTENT, "Paladin (paladin.toml)").chassis
        != shipped_unit(CONTENT, "Paladin").chassis
    )


def test_an_export_named_html_is_a_page_for_printing(tmp_path):
    with Builder("Paladin") as player:
        player.press("e").type(str(tmp_path / "Paladin.HTML"))
    assert "<h1>Paladin</h1>" in (tmp_path / "Paladin.HTML").read_text("utf-8")
