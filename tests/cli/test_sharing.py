"""`ggg pack`: exporting homebrew, and adding it to another data folder."""

import stat
import zipfile

import pytest

from ggg_tui.data import library
from ggg_tui.data.homebrew import with_packs
from ggg_tui.data.paths import home as data_folder
from ggg_tui.data.paths import packs_folder
from ggg_tui.packs.lookup import find_paths
from ggg_tui.party.party_file import PartyFile
from ggg_tui.season.campaign_list import find_campaign
from tests.content import CONTENT
from tests.homebrew_pack import TIDES, install

MANIFEST = {"pack.toml": 'name = "Tides"\n'}
WHALING = {
    "pack.toml": 'name = "Whaling"',
    "rules/gear.toml": (
        '[Barb]\ncopy_of = "Radiant Fist"\n[Unused]\ncopy_of = "Radiant Fist"\n'
        '["Gravagne Field"]\nnumbers = { armor = 4 }\n'
    ),
    "art/sea.toml": '[figure.Whale]\ndrawings = ["tt tt"]\n[figure.Other]\ndrawings = ["tt tt"]\n',
    "voices/sea.toml": '[[voice]]\nunit = "Whale"\nkill = "Blub."\n[[voice]]\nkill = "Ha."\n',
}
HUNT = """\
# Let them think that it is over.
name = "The Hunt"
squad = ["Tug", "Paladin"]
deploy = "A1-A2"
map = "....\\n...."

[[enemy]]
unit = "Bravery"
zone = "D1"

[[enemy]]
unit = "../drafts/whale.toml"  # The twist.
zone = "D2"
round = 2
hidden = true
"""
WHALE = 'name = "Whale"\nchassis = "Eagle"\ntier = "grunt"\n[areas]\narms = ["Barb"]\n'


def write(name, text):
    path = data_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def zip_of(tmp_path):
    def make(files, compression=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "pack.zip", "w", compression) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return tmp_path / "pack.zip"

    return make


@pytest.fixture
def hunt():
    install(WHALING, "whaling")
    write("units/tug.toml", TIDES["units/tug.toml"])
    write("units/private.toml", TIDES["units/crab.toml"])
    write("drafts/whale.toml", WHALE)
    write("operations/hunt.toml", HUNT)


@pytest.fixture
def go_to_a_friends(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv("GGG_HOME", str(tmp_path / "friend"))


def test_an_operation_plays_the_same_on_a_friends_machine(ggg, hunt, go_to_a_friends, tmp_path):
    def units():
        setup = library.find_operation(with_packs(CONTENT), "The Hunt").to_setup()
        return [(each.name, each.zone, each.sheet) for each in setup.everyone]

    before = units()
    assert ggg("pack", "export", "the hunt", "--to", tmp_path / "hunt.zip").status == 0
    go_to_a_friends()
    assert ggg("pack", "add", tmp_path / "hunt.zip").status == 0
    assert [each[:2] for each in units()] == [each[:2] for each in before]
    assert [str(gear) for gear in units()[-1][2].gear] == [str(g) for g in before[-1][2].gear]
    assert ggg("sim", "The Hunt", "-n", 1, "--json").json["errors"] == 0


def test_an_export_holds_what_is_needed_and_nothing_else(ggg, hunt, tmp_path):
    ggg("pack", "export", "the hunt", "--to", tmp_path / "hunt.zip")
    with zipfile.ZipFile(tmp_path / "hunt.zip") as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert {name for name in texts if name.startswith("units")} == {
        "units/tug.toml",
        "units/whale.toml",
    }
    assert texts["operations/the-hunt.toml"] == HUNT.replace("../drafts/whale.toml", "Whale")
    whole = "".join(texts.values())
    assert all(word in whole for word in ("[Barb]", "figure.Whale", "Blub."))
    assert not any(word in whole for word in ("Unused", "Other", "Ha.", "Gravagne"))


def test_house_rules_go_along_when_asked(ggg, hunt, go_to_a_friends, tmp_path):
    ggg("pack", "export", "Tug", "--pack", "Whaling", "--name", "Ours", "--to", tmp_path / "t.zip")
    go_to_a_friends()
    ggg("pack", "add", tmp_path / "t.zip")
    assert "+4 Armor" in ggg("rules", "Gravagne Field", "--pack", "Ours").out


def test_a_party_goes_with_its_sheets_and_xp(ggg, hunt, go_to_a_friends, tmp_path):
    write("parties/crew.toml", 'name = "Crew"\n[member.Tug]  # Slow.\nseat = "Ana"\nxp = 7\n')
    assert ggg("pack", "export", "Crew", "--to", tmp_path / "crew.zip").status == 0
    go_to_a_friends()
    assert ggg("pack", "add", tmp_path / "crew.zip").status == 0
    party = PartyFile.find(CONTENT, "Crew")
    (member,) = party.read().members
    assert (member.player, member.xp, member.sheet.chassis) == ("Ana", 7, "Destroyer")
    assert "# Slow." in party.text()


def test_a_party_goes_with_wounds_that_only_its_house_rules_allow(ggg, go_to_a_friends, tmp_path):
    install(MANIFEST | {"rules/a.toml": "[Ace]\nnumbers = { willpower = 9 }"})
    write("parties/crew.toml", 'name = "Crew"\n[member.Paladin]\nwounds = [8, 0, 0]\n')
    assert ggg("pack", "export", "Crew", "--pack", "Tides", "--to", tmp_path / "c.zip").err == ""
    go_to_a_friends()
    assert ggg("pack", "add", tmp_path / "c.zip").err == ""
    assert "19/27" in ggg("sheet", "Crew", "--pack", "Crew").out


def test_a_campaign_goes_with_its_pack(ggg, go_to_a_friends, tmp_path):
    install()
    assert ggg("pack", "export", "Breakwater", "Ebb", "--to", tmp_path / "b.zip").status == 0
    go_to_a_friends()
    added = ggg("pack", "add", tmp_path / "b.zip")
    assert "2 units, 1 operation, 1 scene, 1 campaign" in added.out
    assert ggg("check", "Breakwater") == (0, "Breakwater: legal\n", "")


def test_an_export_replaces_no_file_unasked(ggg, hunt, tmp_path):
    (path := tmp_path / "hunt.zip").write_text("mine")
    assert "--force" in ggg("pack", "export", "Tug", "--to", path).err
    assert path.read_text() == "mine"
    assert ggg("pack", "export", "Tug", "--to", path, "--force").status == 0
    assert zipfile.is_zipfile(path)


def test_not_even_force_replaces_what_is_exported(ggg, hunt):
    path = data_folder() / "operations" / "hunt.toml"
    assert ggg("pack", "export", "The Hunt", "--to", path, "--force").status == 2
    assert path.read_text() == HUNT


def test_two_units_of_one_name_cannot_share_a_pack(ggg, hunt, tmp_path):
    other = write("drafts/tug.toml", TIDES["units/tug.toml"].replace("Destroyer", "Eagle"))
    ran = ggg("pack", "export", "The Hunt", other, "--to", tmp_path / "hunt.zip")
    assert (ran.status, "both called Tug" in ran.err) == (2, True)
    assert not (tmp_path / "hunt.zip").exists()


@pytest.mark.parametrize("top", ["", "Tides/", "Tides\\"])
def test_a_zip_is_added_as_people_make_it(ggg, zip_of, top):
    files = {top + (n.replace("/", "\\") if "\\" in top else n): t for n, t in TIDES.items()}
    junk = {"__MACOSX/._pack.toml": "\0", f"{top}.DS_Store": "\0", f"{top}run.py": "print()"}
    ran = ggg("pack", "add", zip_of(files | junk | {f"{top}README.md": "By Ana."}))
    assert "run.py, which the game would not read" in ran.out
    written = {str(p.relative_to(packs_folder() / "tides")) for p in everything(data_folder())}
    assert written == {*TIDES, "README.md"}


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../settings.toml": ""}, "outside the pack's folder"),
        ({"units/../../../x.toml": ""}, "outside the pack's folder"),
        ({"/x.toml": ""}, "outside the pack's folder"),
        ({"C:\\x.toml": ""}, "outside the pack's folder"),
        ({link("units/x.toml"): "../../settings.toml"}, "is a link"),
        ({"units/nul.toml": ""}, "not a name that every system takes"),
        ({"units/a.toml": "", "Units/A.toml": ""}, "two files called"),
        ({f"units/{n}.toml": "" for n in range(501)}, "limit of 500 files"),
        ({"units/a.toml": "#" * 3_000_000}, "limit of 2,048 KB"),
        ({"units/a.toml": 'name = "A"\nchassis = "Eagel"'}, "pack.zip: units/a.toml: chassis"),
        ({"parties/a.toml": 'name = "A"\nunits = ["../../units/b.toml"]'}, "parties/a.toml"),
    ],
)
def test_a_bad_pack_is_refused_and_nothing_is_written(ggg, zip_of, files, cause):
    ran = ggg("pack", "add", zip_of(MANIFEST | files))
    assert (ran.status, cause in ran.err) == (2, True), ran.err
    assert not data_folder().exists()


def test_what_is_no_zip_of_a_pack_is_refused(ggg, zip_of):
    assert "has no pack.toml" in ggg("pack", "add", zip_of({"units/a.toml": ""})).err
    assert "unusual compression" in ggg("pack", "add", zip_of(TIDES, zipfile.ZIP_BZIP2)).err
    (path := zip_of(TIDES)).write_bytes(path.read_bytes()[:-30])
    assert "damaged" in ggg("pack", "add", path).err


def test_a_pack_is_replaced_only_when_asked_and_the_old_one_is_kept(ggg, zip_of):
    ggg("pack", "add", zip_of(TIDES))
    assert ggg("pack", "add", zip_of(TIDES)).out.startswith("You already have")
    before = everything(data_folder())
    assert "--force" in ggg("pack", "add", zip_of(MANIFEST)).err
    assert everything(data_folder()) == before
    assert ggg("pack", "add", zip_of(MANIFEST), "--force").status == 0
    assert [path.name for path in everything(packs_folder())] == ["pack.toml"]
    assert len(everything(data_folder() / "removed-packs" / "tides")) == len(TIDES)


def test_a_removed_pack_can_be_added_again(ggg):
    install()
    assert ggg("pack", "remove", "tides").status == 0
    assert ggg("check", "Tug").status == 2
    assert ggg("pack", "add", data_folder() / "removed-packs" / "tides").status == 0
    assert ggg("check", "Tug").status == 0


def test_a_pack_that_would_set_another_aside_is_refused(ggg, zip_of):
    install(WHALING, "whaling")
    ran = ggg("pack", "add", zip_of(MANIFEST | {"rules/a.toml": '[Barb]\ncopy_of = "Slam"'}))
    assert "the pack in whaling has a different entry" in ran.err
    assert [path.name for path in packs_folder().iterdir()] == ["whaling"]


def unit(name, chassis="Eagle"):
    return f'name = "{name}"\nchassis = "{chassis}"\n'


def operation(name, enemy):
    head = f'name = "{name}"\nsquad = ["Paladin"]\ndeploy = "A1-A2"\nmap = "....\\n...."\n'
    return f'{head}[[enemy]]\nunit = "{enemy}"\nzone = "D1"\n'


CREW = 'name = "Crew"\nunits = ["Tug"]\n'
CLASHING = {
    "pack.toml": 'name = "Crew"',
    "units/tug.toml": unit("Tug"),
    "units/a.toml": unit("Paladin"),  # The game's own.
    "units/b.toml": unit("Pequod"),  # Another pack's.
    "units/c.toml": unit("Old"),  # The name of one of the user's files.
    "units/barge.toml": unit("Punt"),  # So is this file's.
    "units/d.toml": unit("Raid"),  # An operation.
    "units/e.toml": unit("Watch"),  # A party.
    "units/f.toml": unit("Whaling"),  # A pack.
    "operations/ford.toml": operation("Ford", "Tug"),
    "operations/g.toml": operation("Skirmish", "Tug"),
    "parties/crew.toml": CREW,
}


@pytest.fixture
def own_files():
    install({"pack.toml": 'name = "Whaling"', "units/p.toml": unit("Pequod", "Shield")}, "whaling")
    for stem, name in ("tug", "Tug"), ("old", "Scow"), ("barge", "Lighter"):
        write(f"units/{stem}.toml", unit(name, "Destroyer"))
    write("operations/ford.toml", operation("Ford", "Tug"))
    write("operations/raid.toml", operation("Raid", "Pequod"))
    write("parties/crew.toml", CREW)
    write("parties/watch.toml", CREW.replace("Crew", "Watch"))


def test_every_name_means_what_it_did_before_a_pack_was_added(ggg, zip_of, own_files):
    names = ["Tug", "Paladin", "Pequod", "old", "barge", "Raid", "Watch", "Whaling", "Ford", "crew"]

    def meanings():
        fights = (library.find_operation(CONTENT, name) for name in ("Ford", "Raid"))
        return (
            [find_paths(CONTENT, name) for name in names],
            [(f.name, [s.sheet for s in f.to_setup().everyone]) for f in fights],
            PartyFile.find(CONTENT, "Crew").read().members[0].sheet,
            library.operation_index(CONTENT).meanings("skirmish"),
        )

    before = meanings()
    assert ggg("pack", "add", zip_of(CLASHING)).status == 0
    assert meanings() == before


def test_a_pack_keeps_its_own_files_under_their_full_names(ggg, zip_of, own_files):
    told = ggg("pack", "add", zip_of(CLASHING)).out
    assert '"Tug" means what it did before. For this pack\'s, say "Tug (crew)".' in told
    assert "Punt" not in told
    theirs = library.find_operation(CONTENT, "Ford (crew)").to_setup()
    assert {each.name: each.sheet.chassis for each in theirs.everyone} == dict.fromkeys(
        ("Tug", "Paladin"), "Eagle"
    )
    assert PartyFile.find(CONTENT, "Crew (crew)").read().members[0].sheet.chassis == "Eagle"
    assert {"Tug", "Tug (crew)", "Punt"} <= library.units(CONTENT).keys()
    (data_folder() / "units" / "tug.toml").unlink()
    assert 'did you mean "Tug (crew)"' in ggg("check", "Tug").err


def test_deleting_its_line_frees_a_name(ggg, zip_of):
    mine = write("units/mine.toml", unit("Tug"))
    ggg("pack", "add", zip_of(MANIFEST | {"units/tug.toml": unit("Tug")}))
    mine.unlink()
    taken = packs_folder() / "tides" / ".taken-names"
    assert (taken.read_text(), ggg("check", "Tug").status) == ("Tug\n", 2)
    taken.write_text("")
    assert ggg("check", "Tug").status == 0


def test_a_new_version_of_a_pack_keeps_its_names_and_takes_no_others(ggg, zip_of):
    first = MANIFEST | {"units/tug.toml": unit("Tug")}
    ggg("pack", "add", zip_of(first))
    later = {"units/tug.toml": unit("Tug", "Shield"), "units/punt.toml": unit("Punt", "Shield")}
    ggg("pack", "add", zip_of(later | {"pack.toml": 'name = "Later"'}))
    for _ in range(2):
        assert ggg("pack", "add", zip_of(first | {"units/p.toml": unit("Punt")}), "--force").out
        found = [library.find_unit(CONTENT, name).chassis for name in ("Tug", "Punt")]
        assert found == ["Eagle", "Shield"]


def test_a_packs_campaign_leaves_a_shipped_one_its_name(ggg, zip_of):
    ggg("pack", "add", zip_of({n: t.replace("Breakwater", "Hiryu") for n, t in TIDES.items()}))
    assert find_campaign(CONTENT, "Hiryu").file.shipped
    assert find_campaign(CONTENT, "Hiryu (tides)").pack.name == "Tides"


def test_a_party_is_printed_although_its_pack_has_its_name(ggg, hunt, go_to_a_friends, tmp_path):
    write("parties/crew.toml", CREW)
    ggg("pack", "export", "Crew", "--to", tmp_path / "crew.zip")
    go_to_a_friends()
    ggg("pack", "add", tmp_path / "crew.zip")
    assert ggg("sheet", "Crew").out.startswith("# Crew")
