import re
import shutil

import pytest

from ggg_tui.data import library, pack
from ggg_tui.data.content import Content
from ggg_tui.data.paths import BASE_PACK, packs_folder
from ggg_tui.play import difficulty
from tests.content import CONTENT
from tests.homebrew_pack import BREAKWATER, BUOY, EXAMPLES, MANUAL, TIDES, edited, install


def names(ran):
    return [row["name"] for row in ran.json]


def test_the_manuals_pack_checks_as_the_manual_shows(ggg):
    command, shown = re.search(r"```console\n\$ ggg (.+)\n(.+\n)", MANUAL).groups()
    install({name: EXAMPLES[name] for name in ("pack.toml", BUOY)})
    assert ggg(*command.split()) == (0, shown, "")
    install(EXAMPLES)
    assert ggg("check", "Breakwater") == (0, "Breakwater: legal\n", "")


def test_a_pack_adds_to_every_list(ggg):
    folder = install()
    assert names(ggg("list", "units", "--json"))[-2:] == ["Crab", "Tug"]
    assert names(ggg("list", "operations", "--json"))[-1] == "Ebb"
    assert names(ggg("list", "campaigns", "--json")) == ["Hiryu", "Wagner", "Clarke", "Breakwater"]
    counts = {"units": 2, "operations": 1, "scenes": 1, "campaigns": 1, "voices": 0, "art": 0}
    counts |= {"prototypes": 0, "scars": 0, "rules": 0, "parties": 0, "additions": 0}
    assert ggg("list", "packs", "--json").json == [
        {"name": "Tides", "path": str(folder), **counts, "status": "in use", "problems": []}
    ]
    assert ggg("sim", "ebb", "-n", 1, "--json").json["errors"] == 0


def test_check_tells_each_kind_apart_in_a_pack_that_is_not_installed(ggg, tmp_path):
    folder = install().rename(tmp_path / "draft")
    paths = ["units/tug.toml", "operations/ebb.toml", BUOY, BREAKWATER, ".", "pack.toml"]
    kinds = ["unit", "operation", "scenes", "campaign", "pack", "pack"]
    reports = ggg("check", *(folder / path for path in paths), "--json").json
    assert [each["kind"] for each in reports] == kinds


MISTAKES = [
    ("pack.toml", "name", "nmae", 'nmae: no key is called "nmae"; did you mean "name"?'),
    ("units/tug.toml", "Destroyer", "Destroyr", 'chassis: no Chassis is called "Destroyr"; did'),
    ("units/crab.toml", '"Crab"', '"Tug"', 'name: crab.toml is also called "Tug"'),
    ("operations/ebb.toml", "Crab", "Crap", 'unit: no unit is called "Crap"; did you mean "Crab"'),
    (BUOY, "Electronics", "Electronix", "scene 1, choice 1, test: no Specialty, Skill or Attr"),
    (BUOY, "dn = 12", "", "scene 1, choice 1, dn: is required"),
    (BUOY, "dn = 12", "dn = 12\nfoes = []", "foes: cannot go with `test`"),
    (BUOY, "dn = 12", "dn = 12\nonly = true", "choice: needs one without `only`"),
    (BUOY, "intel", "intell", 'gain.intell: no key is called "intell"; did you mean "intel"?'),
    (BUOY, "{pilot}", "{pilto}", 'won: no placeholder is called "pilto"; did you mean "pilot"?'),
    (BUOY, "{pilot}", "{pilot.__class__}", "won: no placeholder is called"),
    (BUOY, "{base}", "{pilot}", 'words: no placeholder is called "pilot"'),
    (BUOY, "{base}", "{base", "words: has a brace with no partner"),
    (BUOY, "{pilot}", "{pilot}" * 14, "won: could pass the limit of 800 characters"),
    (BUOY, "Breakwater", "Brakewater", 'campaign: no campaign is called "Brakewater"; did you'),
    (BREAKWATER, "Bravery", "Braveri", 'grunts: no unit is called "Braveri"; did you mean "Brav'),
    (BREAKWATER, '"Bravery", "Crab"', '" "', "grunts: has a blank entry"),
    (BREAKWATER, "Bravery", "Avis", "grunts: Avis is not a Grunt"),
    (BREAKWATER, "Avis", "Crab", "finales 1, boss: Crab is not a Boss"),
    (BREAKWATER, "Tug", "Crab", "The Night Shift: Crab cannot start a Season: not a PC"),
    (BREAKWATER, "Tug", "Paladin", "squads.The Night Shift: must be 2 to 4 different units"),
    (BREAKWATER, "victory =", "# ", "finales: needs 3 that end an Arc, and one with a `victory`"),
    (BREAKWATER, "home =", "strength = [1]\nhome =", "strength: must be a list of 4 numbers"),
    (BREAKWATER, "home =", "missions = ['rout']\nhome =", "missions: needs 3 different ones"),
    (BREAKWATER, 'home = "the harbour"', "", "home: is required"),
]


@pytest.mark.parametrize(("file", "old", "new", "cause"), MISTAKES)
def test_a_mistake_sets_the_whole_pack_aside_and_is_explained(file, old, new, cause):
    install(edited(file, old, new))
    (broken,) = pack.broken_packs(CONTENT)
    assert cause in "\n".join(map(str, broken.errors))
    assert "Ebb" not in library.operations(CONTENT)


def test_a_broken_pack_is_reported_and_leaves_the_others_in_use(ggg):
    folder = install(edited(BUOY, "dn = 12", "dn = 99"))
    install({"pack.toml": 'name = "Spares"', "units/a.toml": TIDES["units/crab.toml"]}, "spares")
    mistake = f"{folder / BUOY}: scene 1, choice 1, dn: must be from 1 to 25"
    listed = ggg("list", "packs", "--json")
    assert [(row["status"], row["problems"]) for row in listed.json] == [
        ("in use", []),
        ("set aside", [mistake]),
    ]
    assert mistake in listed.err
    checked = ggg("check", folder)
    assert (checked.status, mistake in checked.out) == (2, True)
    assert ggg("check", folder / BUOY) == (2, "", mistake + "\n")
    units = ggg("list", "units", "--json")
    assert ("Crab" in names(units), "Tug" in names(units)) == (True, False)
    for ran in units, ggg("sim", "Ebb"), ggg("sim", "--season", "Breakwater"):
        assert "The pack Tides is set aside" in ran.err


def test_a_pack_that_is_mended_is_used_at_once():
    install(edited("units/tug.toml", "Destroyer", "Destroyr"))
    assert "Tug" not in library.units(CONTENT)
    install()
    assert "Tug" in library.units(CONTENT)


def test_a_namesake_replaces_nothing_and_its_own_pack_prefers_it(ggg):
    paladin = TIDES["units/tug.toml"].replace("Tug", "Paladin")
    install(TIDES | {"units/p.toml": paladin, "campaigns/h.toml": _renamed("Hiryu")})
    shipped, own = (library.units(CONTENT)[name] for name in ("Paladin", "Paladin (tides)"))
    operations = library.operations(CONTENT)
    assert operations.pop("Ebb").squad[1] == own != shipped
    assert own not in {sheet for each in operations.values() for sheet in each.squad}
    assert '"Hiryu (shipped)" in' in ggg("sim", "--season", "hiryu").err
    assert {"Hiryu (shipped)", "Hiryu (tides)"} <= {*names(ggg("list", "campaigns", "--json"))}


def _renamed(name):
    return TIDES[BREAKWATER].replace("Breakwater", name)


def test_a_pack_cannot_name_a_unit_from_outside_itself(home):
    (home / "units").mkdir(parents=True)
    (home / "units" / "crab.toml").write_text(TIDES["units/crab.toml"])
    install({name: TIDES[name] for name in ("pack.toml", "units/tug.toml", "operations/ebb.toml")})
    assert 'no unit is called "Crab"' in pack.broken_packs(CONTENT)[0].notice


def test_files_are_read_as_windows_and_macos_leave_them(ggg):
    saved = {name: ("\ufeff" + text.replace("\n", "\r\n")) for name, text in TIDES.items()}
    junk = dict.fromkeys((".DS_Store", "units/._tug.toml", "scenes/Thumbs.db"), b"\0\xff")
    folder = install(saved | junk | {"README.md": "Hello", "units/evil.py": "raise SystemExit(9)"})
    install(junk, "__MACOSX")
    install({".DS_Store": b"\0"}, ".")
    summary = "Tides: legal, 2 units, 1 operation, 1 scene, 1 campaign\n"
    assert ggg("check", folder) == (0, summary, "")
    assert pack.broken_packs(CONTENT) == []


@pytest.mark.parametrize(
    "name",
    ["unit/spare.toml", "bell.toml", "scenes/bell.txt", "scenes/bell", "scenes/act/bell.TOML"],
)
def test_a_file_with_the_wrong_place_or_name_gets_a_warning(ggg, name):
    folder = install(TIDES | {name: ""})
    warning = f"{name} is not read; a pack's files go directly in units/"
    assert warning in ggg("check", folder).out
    assert warning in ggg("list", "packs").err


def test_check_takes_every_pack_of_a_name_or_in_a_folder(ggg):
    install()
    install(TIDES, "tides-copy")
    for name in "Tides", packs_folder():
        assert names(ggg("check", name, "--json")) == ["Tides", "Tides"]
    assert 'did you mean "Tides"?' in ggg("check", "Tidez").err


def test_a_scene_without_its_heading_is_not_taken_for_a_unit(ggg, tmp_path):
    text = TIDES[BUOY].replace("[[scene]]", "").replace("scene.choice", "choice")
    (tmp_path / "bell.toml").write_text(text, "utf-8")
    said = ggg("check", tmp_path / "bell.toml").err
    assert ("scene: is required" in said, "chassis" in said) == (True, False)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"tides/pack.toml": ""}, "it has no pack.toml; move the contents of tides up a level"),
        ({"pack.toml.txt": ""}, "rename it to pack.toml"),
        (TIDES | {f"units/{n}.toml": "" for n in range(500)}, "the limit of 500 files"),
        (TIDES | {f"units/{n}.toml": " " * 250_000 for n in range(9)}, "the limit of 2,048 KB"),
    ],
    ids=["nested", "misnamed", "many", "large"],
)
def test_a_folder_that_cannot_be_read_says_why(files, cause):
    install(files)
    assert cause in pack.broken_packs(CONTENT)[0].notice


def test_a_zip_and_a_pack_past_the_limit_are_set_aside():
    for number in range(51):
        install({"pack.toml": "name = 'Empty'"}, f"{number:02}")
    (packs_folder() / "more.zip").write_bytes(b"PK")
    assert [each.errors[0].problems for each in pack.broken_packs(CONTENT)] == [
        ("is past the limit of 50 packs",),
        ("add it with `ggg pack add`",),
    ]


def test_a_packs_campaign_plays_the_same_in_any_number_of_processes(ggg):
    install()
    command = (
        "sim",
        "--season",
        "breakwater",
        "-n",
        2,
        "--seed",
        1,
        "--squad-ai",
        "random",
        "--json",
    )
    alone = ggg(*command, "--jobs", 1).json
    assert (alone["errors"], alone) == (0, ggg(*command, "--jobs", 2).json)


def test_the_base_pack_has_no_mistakes(ggg):
    (report,) = ggg("check", BASE_PACK, "--json").json
    assert (report["legal"], report["campaigns"]) == (True, 3)


# Each list is damaged in one copy. A file that others need is in a list apart from them.
DAMAGE = [
    [
        ("pack.toml", "name =", "nam =", "name: is required"),
        ("recipes.toml", '"Dynamic"', '"Dinamic"', 'no Chassis is called "Dinamic"'),
        ("backstories.toml", "quirks =", "quirk =", "quirks: is required"),
        ("threat.toml", "steepness =", "steepness = true #", "steepness: must be a number"),
        ("chance.toml", "vital = ", "vital = -", "odds.vital: must be 0 or more"),
        ("difficulty.json", '"wins"', '"won"', "damaged"),
        ("primer.toml", "[seasons]", "[season]", 'did you mean "seasons"?'),
        ("tutorial/1-first-sortie.toml", 'target = "Scout"', 'target = "Scot"', 'mean "Scout"?'),
        ("tutorial/2-the-last-bus.toml", "deploy", "deplyo", 'did you mean "deploy"?'),
        ("tutorial/3-the-runaway.toml", 'maim = "arms"', 'maim = "head"', "do not win"),
        ("tutorial/4-running-on-empty.toml", "chassis", "chasis", "chassis: is required"),
        ("units/laplace.toml", "chassis", "chasis", "chassis: is required"),
        ("extras/relay.toml", "chassis", "chasis", "chassis: is required"),
        ("operations/the-caldera.toml", "deploy", "deplyo", "deploy: is required"),
        ("scenes/in-town.toml", "label", "lable", "label: is required"),
        ("campaigns/wagner.toml", "collapse", "colapse", "collapse: is required"),
    ],
    [
        ("cast.toml", 'nature = "', 'nature = "x', "nature: no Nature is called"),
        ("skirmish.toml", "shore = 2", "shore = 9", "landscape.shore.shore: must be from 0 to 4"),
        ("custom-weapons.toml", "cost = 1", 'cost = "1"', "cost: must be a whole number"),
    ],
    [("recipes.toml", '"Riot Weapon"', '"Riot Wepon"', 'did you mean "Riot Weapon"?')],
    [
        ("threat.toml", '"Castor"', '"Caster"', 'did you mean "Castor"?'),
        ("skirmish.toml", "mission.decoy", "mission.decoi", 'did you mean "decoy"?'),
        ("rules/weapon.toml", '"Melee"', '"Mele"', "Slam.weapon.type: no Weapon Type is called"),
        ("rules/boss_weapon.toml", "keywords = [", 'keywords = ["Blats", ', 'mean "Blast"?'),
        ("rules/upgrade.toml", "cost =", 'excludes = ["Slamm"]\ncost =', 'did you mean "Slam"?'),
    ],
    [("custom-weapons.toml", '["one_shot"]', '["one_shoot"]', 'did you mean "one_shot"?')],
    [
        ("rules/weapon.toml", "max_range", "max_rang", "weapon.max_range: is required"),
        ("rules/keyword.toml", "{range}", "{reach}", "its `numbers` do not fill in 'reach'"),
        ("pilots.toml", '"fitness"', '"fitnes"', 'did you mean "fitness"?'),
    ],
]


@pytest.mark.parametrize(
    "damage", DAMAGE, ids=["most", "tables", "recipe", "names", "purchase", "rules"]
)
def test_each_kind_of_file_in_a_damaged_base_pack_is_refused_with_its_cause(ggg, tmp_path, damage):
    copy = shutil.copytree(BASE_PACK, tmp_path / "content")
    for name, old, new, _ in damage:
        (copy / name).write_text((copy / name).read_text("utf-8").replace(old, new, 1), "utf-8")
    ran = ggg("check", copy)
    assert ran.status == 2
    for name, *_, cause in damage:
        assert re.search(f"{re.escape(str(copy / name))}: .*{re.escape(cause)}", ran.out), name


def test_an_operation_that_changed_after_its_difficulty_was_measured_is_a_warning(ggg, tmp_path):
    copy = shutil.copytree(BASE_PACK, tmp_path / "content")
    base = Content(CONTENT.check_pack, copy)
    operations = library.shipped_operations(base).values()
    keys = (difficulty.usual_encounter(each).key for each in operations)
    results = dict.fromkeys(keys, difficulty.Difficulty(50, 100))
    difficulty.write_results(copy / difficulty.FILE, results)
    path = copy / "operations/the-caldera.toml"
    path.write_text(re.sub(r"deploy = .*", 'deploy = "A3-B6"', path.read_text("utf-8")), "utf-8")
    ran = ggg("check", copy, "--json")
    (warning,) = ran.json[0]["warnings"]
    assert ran.status == 0
    assert warning.startswith("Warning: The Caldera: difficulty.json has no result for it")


# Each is a rule set, one of its files, and names in it that are then misspelt.
RULE_SET_NAMES = [
    ("gunbare", "defaults.toml", ["Dynamic", '"Xeno-Clad', '"Asana Vents']),
    ("gunbare", "weapon-sets.toml", ['"Recoil']),
    ("hit_locations", "defaults.toml", ["Eagle", "torso", '"Useful', '"Spray', "unarmed", "Beam"]),
    ("supermoves", "defaults.toml", ["Missile", '"Flawless', '"Mech Only']),
    ("supermoves", "entries.toml", ['excludes = ["Break Self']),
]


def test_a_misspelt_name_in_a_rule_sets_file_is_refused(ggg, tmp_path, monkeypatch):
    for rule_set in CONTENT.rule_sets.values():
        name = rule_set.folder.parent.name
        copy = shutil.copytree(rule_set.folder, tmp_path / name)
        monkeypatch.setattr(type(rule_set), "folder", copy)
        monkeypatch.setattr(f"ggg_tui.rulesets.{name}.designs.FOLDER", copy)
    monkeypatch.setattr("ggg_tui.rulesets.gunbare.weapon_sets.FOLDER", tmp_path / "gunbare")
    for folder, file, written in RULE_SET_NAMES:
        path = tmp_path / folder / file
        for each in written:
            path.write_text(path.read_text("utf-8").replace(each, f"{each}x"), "utf-8")
    ran = ggg("check", BASE_PACK)
    assert ran.status == 2
    for folder, file, written in RULE_SET_NAMES:
        for name in (each.rpartition('"')[2] for each in written):
            cause = f'is called "{name}x"; did you mean "{name}"?'
            path = tmp_path / folder / file
            assert re.search(f"{re.escape(str(path))}: .*{re.escape(cause)}", ran.out), name
