"""A pack with rules, and a battle and a Season under them, as this version first wrote them."""

import shutil
from pathlib import Path

from ggg_tui.data.pack import read_pack
from ggg_tui.play.match import Match
from ggg_tui.season.season import Season
from tests.content import CONTENT

STORED = Path(__file__).parents[1] / "stored" / "homebrew-1"


def test_the_pack_opens_whole():
    pack = read_pack(CONTENT, STORED / "pack")
    assert (pack.errors, len(pack.rules.copies), len(pack.rules.house_rules)) == ([], 2, 3)


def test_the_battle_opens_whole_and_goes_on(tmp_path):
    match = Match.resume(CONTENT, Path(shutil.copy(STORED / "battle.jsonl", tmp_path)))
    assert match.content.entries["Blubber Plating"].number("armor") == 8
    assert match.content.entries["Extreme"].number("dn") == 12
    assert match.advance()


def test_the_season_opens_whole(tmp_path):
    run = Season.resume(CONTENT, shutil.copytree(STORED / "season", tmp_path / "season")).run
    assert run.homebrew.packs == ("Whaling",)
    assert run.crew[0].sheet.find("Barbed Harpoon").weapon.max_range == 4
