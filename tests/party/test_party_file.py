import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.common.errors import InputError
from ggg_tui.data.files import WriteError
from ggg_tui.data.library import shipped_file
from ggg_tui.data.reading import FileError
from ggg_tui.party.model import why_not_member
from ggg_tui.party.party_file import PartyFile
from ggg_tui.season.on_foot.attempts import Attempt
from ggg_tui.season.on_foot.themes import use_theme
from ggg_tui.season.prompts import at_once
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.spans import Span
from tests.content import CONTENT
from tests.party.parties import night_shift, written

ROOT = Path(__file__).parents[2]


def earn(key, xp):
    return lambda party: party.member(key).earn(xp)


def test_a_party_may_only_name_its_units(tmp_path):
    lancer = shipped_file(CONTENT, "Halcyon").read_text("utf-8").replace('"Halcyon"', '"Lancer"')
    (tmp_path / "lancer.toml").write_text(lancer, "utf-8")
    file = written('name = "Two"\nunits = ["paladin", "lancer.toml"]', folder=tmp_path)
    members = [(m.player, m.sheet.name, m.xp, m.genre) for m in file.read().members]
    assert members == [("Player 1", "Paladin", 0, 1), ("Player 2", "Lancer", 0, 1)]
    file.change(earn("paladin", 3))
    (tmp_path / "lancer.toml").unlink()
    again = PartyFile(CONTENT, file.path).read()
    assert [(m.sheet.name, m.xp) for m in again.members] == [("Paladin", 3), ("Lancer", 0)]


@pytest.mark.parametrize(("start", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
def test_comments_and_line_endings_outlive_every_change(start, ending):
    typed = night_shift(paladin="Wounds = 2  # The fall.\ndebts = { wealth = 1 }  # Cards.").text()
    file = written(start + typed.replace("\n", ending))

    def clear(party):
        party.member("Paladin").debts.clear()
        party.member("Kagutsuchi").debts["Fame"] = 2
        party.end(Span.ARC)

    file.change(clear)
    lines = file.text().removeprefix(start).split(ending)
    assert {line for line in typed.splitlines() if "# " in line} - {*lines} == {
        "Wounds = 2  # The fall.",
        "debts = { wealth = 1 }  # Cards.",
    }
    assert {"Wounds = [0, 0, 0]  # The fall.", "debts = {}  # Cards."} < {*lines}
    assert {"arc = 2", "debts = { Fame = 2 }"} < {*lines}


def test_every_shipped_pc_is_written_and_read_back_whole():
    folders = "content/units", "content/extras", "ggg_tui/rulesets/*/content/extras"
    paths = [path for folder in folders for path in ROOT.glob(f"{folder}/*.toml")]
    drafts = [UnitDocument.open(CONTENT, path).draft for path in paths]
    pcs = [each for each in drafts if not why_not_member(each.sheet)]
    assert len(pcs) > 10
    for draft in pcs:
        file = PartyFile.create(CONTENT, "One")
        file.change(lambda party, draft=draft: party.add(draft))
        assert PartyFile(CONTENT, file.path).read().members[0].sheet == draft.sheet


def test_a_second_copy_of_a_unit_gets_a_name_and_the_partys_xp():
    file = night_shift(top="arc = 2")
    file.change(lambda party: [member.earn(9) for member in party.members])
    paladin = UnitDocument.open(CONTENT, shipped_file(CONTENT, "Paladin")).draft
    file.change(lambda party: party.add(paladin))
    new = file.read().members[2]
    assert (new.sheet.name, new.player, new.xp, new.sheet.arc) == ("Paladin 2", "Player 1", 9, 2)


@pytest.mark.parametrize(
    "layout",
    [
        '[Member.Paladin]\nSeat = "Ana"',
        '[member]\nPaladin.seat = "Ana"\nPaladin.debts.Fame = 1',
        '[member]\nPaladin = { seat = "Ana" }',
        'member = { Paladin = { seat = "Ana" } }',
        '[member.Paladin]\nseat = "Ana"\n[member.Paladin.debts]\nFame = 1',
    ],
)
def test_a_file_in_any_layout_can_be_changed(layout):
    file = written(f'name = "One"\n{layout}')
    halcyon = UnitDocument.open(CONTENT, shipped_file(CONTENT, "Halcyon")).draft
    file.change(lambda party: party.add(halcyon))
    file.change(lambda party: setattr(party.members[0], "debts", {"Wealth": 2}))
    members = PartyFile(CONTENT, file.path).read().members
    assert [(m.player, m.debts) for m in members] == [("Ana", {"Wealth": 2}), ("Player 1", {})]


def test_a_removed_member_leaves_nothing_behind():
    file = written('name = "Two"\nunits = ["Paladin", "Halcyon"]\n')
    file.change(earn("Halcyon", 1))
    file.change(lambda party: party.members.pop(0))
    assert "Paladin" not in file.text()


def test_an_edit_by_hand_since_the_last_reading_is_kept():
    file = night_shift()
    file.read()
    file.path.write_text(file.text().replace('"Ben"', '"Bea"\nxp = 7'), "utf-8")
    file.change(earn("Kagutsuchi", 2))
    assert [(m.player, m.xp) for m in file.read().members] == [("Ana", 0), ("Bea", 9)]


def test_an_edit_in_the_middle_of_a_change_is_kept():
    file = night_shift()

    def slow(party):
        party.episode = 2
        file.path.write_text(file.text() + "# Late.\n", "utf-8")

    with pytest.raises(WriteError, match="try again"):
        file.change(slow)
    assert file.text().endswith("# Late.\n")


def test_copies_of_the_game_that_write_at_once_lose_nothing():
    path = night_shift().path
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda n: PartyFile(CONTENT, path).change(earn("Paladin", n)), (1, 2, 4)))
    assert tomllib.loads(path.read_text("utf-8"))["member"]["Paladin"]["xp"] == 7


def test_a_failed_write_is_told_and_changes_nothing(disk):
    file = night_shift()
    before, disk.full = file.text(), True
    with pytest.raises(WriteError, match="No space"):
        file.change(earn("Paladin", 1))
    disk.full = False
    file.path.chmod(0o444)
    with pytest.raises(WriteError, match="read-only"):
        file.change(earn("Paladin", 1))
    assert (file.text(), file.read().members[0].xp) == (before, 0)


@pytest.mark.parametrize(
    ("top", "paladin", "message"),
    [
        ("format = 2", "", "later version"),
        ("arc = 10", "", "arc: must be from 1 to 9"),
        ('units = ["Palladin"]', "", 'did you mean "Paladin"'),
        ('units = ["Bravery"]', "", "not a PC with a pilot"),
        ('units = ["gone.toml"]', "", "gone.toml: No such file"),
        ('sheet.Nobody.name = "X"', "", "belongs to no member"),
        ('sheet.Paladin = { name = "X", chassis = "Egle" }', "", "sheet.Paladin: chassis"),
        ("", "wounds = [9, 99, 0]", "one for each Layer"),
        ("", 'maimed = ["head"]', "0 Damage has 0 Maims"),
        ("", "debts = { Bank = 1 }", "no key is called"),
        ("", "XP = 1\nxp = 2", "given twice"),
        ('member.Halcyon.seat = "gm"', "", "the GM's"),
    ],
)
def test_a_mistake_is_named(top, paladin, message):
    with pytest.raises(FileError, match=message):
        night_shift(top, paladin).read()


def test_overspending_is_legal_only_as_a_debt():
    file = night_shift()
    file.change(earn("Paladin", 1))
    text = file.text().replace('torso = ["ECS"]', 'torso = ["ECS", "Gravagne Field"]')
    (problem,) = written(text).read().problems
    assert problem.startswith("Paladin: UP spent")
    assert written(text.replace("xp = 1", "xp = 1\ndebts.UP = 9")).read().problems == []


def test_xp_and_the_arc_cannot_fall_below_what_was_bought():
    file = night_shift("arc = 2", "xp = 2")

    def buy(party):
        member = party.member("Paladin")
        member.draft = member.draft.adding(("powers",), "Target Lock")
        member.draft = member.draft.with_value(("enhancements", "armor"), 1)

    file.change(buy)
    with pytest.raises(InputError, match="Powers: 4, and the limit is 3"):
        file.change(lambda party: party.set_arc(1))
    with pytest.raises(InputError, match="spent more"):
        file.change(lambda party: party.member("Paladin").set_xp(0))


def test_a_partys_pilot_makes_tests_on_foot_and_the_file_keeps_the_cost():
    file = night_shift()

    def play(party):
        scene, teo = Scene(party.as_run(seed=5)), party.member("Paladin")
        use_theme(scene.run, teo, "Pride", 1)
        at_once(scene.hurt(teo, 2))
        return at_once(scene.throw(Attempt.of(teo, "Hacking", 1)))

    assert file.change(play).passed
    teo = PartyFile(CONTENT, file.path).read().member("Paladin")
    assert (teo.layers(), teo.genre, teo.uses) == ([2, 0, 0], 2, {"episode:Pride": 1})
