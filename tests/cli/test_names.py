"""A name means one file, or the message says what is wrong with it."""

import pytest

from ggg_tui.cli import lookup, season_lookup
from ggg_tui.common.errors import InputError
from ggg_tui.data import library, named_file
from ggg_tui.data.paths import shipped
from ggg_tui.play.generator import skirmish
from ggg_tui.season import new_run
from tests.content import CONTENT
from tests.homebrew import LANCER, SORTIE, brew


def unit(file, name, chassis="Eagle"):
    return brew("units", file, LANCER.replace("[/]", name).replace("Eagle", chassis))


def operation(file, name, more=""):
    text = SORTIE.replace("[/] [b]", name).replace('["[/]"]', '["Halcyon"]')
    return brew("operations", file, text + more)


@pytest.mark.parametrize(
    "command",
    [
        "check @",
        "hangar @",
        "odds @ Power --weapon Slam --range 0",
        "sim --squad @",
        "season hiryu --squad Paladin,@",
    ],
)
def test_a_name_that_two_files_share_is_refused_with_both(ggg, command):
    old, new = unit("lancer-old.toml", "Lancer"), unit("lancer.toml", "Lancer")
    ran = ggg(*command.replace("@", "lancer").split())
    assert ran.status == 2
    assert f'"Lancer (lancer-old.toml)" in {old}, or "Lancer (lancer.toml)" in {new}' in ran.err


def test_every_listed_name_means_its_own_file(ggg):
    unit("a-b.toml", "Paladin", "Eagle")
    unit("ab.toml", "Paladin", "Destroyer")
    rows = [row for row in ggg("list", "units", "--json").json if "Paladin" in row["name"]]
    assert [row["name"] for row in rows[:2]] == ["Paladin (shipped)", "Paladin (a-b.toml)"]
    found = [library.find_unit(CONTENT, row["name"]) for row in rows]
    assert found[0] == library.shipped_unit(CONTENT, "Paladin")
    assert [sheet.chassis for sheet in found[1:]] == ["Eagle", "Destroyer"]


def test_a_full_name_works_with_no_namesake():
    unit("lancer.toml", "Lancer")
    assert library.find_unit(CONTENT, "Lancer (lancer.toml)") == library.find_unit(
        CONTENT, "Lancer"
    )
    assert library.find_unit(CONTENT, "Drone (shipped)") == library.shipped_unit(CONTENT, "Drone")


@pytest.mark.parametrize("chassis", ["Eagle", "Eagel", '"'], ids=["legal", "mistake", "not TOML"])
def test_an_own_unit_never_silently_stands_for_a_shipped_one_or_hides_behind_it(ggg, chassis):
    mine = unit("mine.toml", "Drone", chassis)
    operation("ford.toml", "Ford")
    ran = ggg("check", "Ford")
    assert ran.status == 2
    assert str(mine) in ran.err
    assert str(library.shipped_file(CONTENT, "Drone")) in ran.err


def test_the_games_own_content_never_uses_the_players_units(ggg):
    for name in "Drone", "Convoy", "Relay", "Field HQ", "Sparring Frame", "Paladin":
        unit(f"{name}.toml", name)
    path = shipped("content") / "operations" / "bus-route-nine.toml"
    assert library.find_operation(CONTENT, str(path)).allies[0].sheet.chassis != "Eagle"
    assert ggg("check", "Bus Route Nine").status == 0
    squad = library.first_operation(CONTENT).squad
    allies = [
        each.sheet for seed in range(8) for each in skirmish(CONTENT, seed, squad, "fair").allies
    ]
    assert allies
    assert allies == [library.shipped_unit(CONTENT, sheet.name) for sheet in allies]
    assert new_run.load_unit(CONTENT, "Paladin").sheet == library.shipped_unit(CONTENT, "Paladin")


def test_a_season_takes_either_namesake():
    unit("mine.toml", "Paladin", "Destroyer")
    for typed, chassis in (
        ("shipped", library.shipped_unit(CONTENT, "Paladin").chassis),
        ("mine.toml", "Destroyer"),
    ):
        name, _ = season_lookup.crew(CONTENT, f"paladin ({typed}),Halcyon")
        assert new_run.load_unit(CONTENT, name).sheet.chassis == chassis


def test_operations_that_share_a_name_are_refused_too(ggg):
    mine, generated = operation("mine.toml", "Six Wings"), operation("other.toml", "Skirmish")
    assert f'"Six Wings (mine.toml)" in {mine}' in ggg("sim", "Six Wings").err
    assert str(generated) in ggg("sim", "skirmish").err


def test_check_does_not_choose_between_a_unit_and_an_operation(ggg):
    paths = unit("a.toml", "Ford"), operation("b.toml", "Ford")
    assert all(str(path) in ggg("check", "Ford").err for path in paths)
    assert library.find_unit(CONTENT, "Ford").chassis == "Eagle"


@pytest.mark.parametrize("command", ["check", "sim", "play"])
@pytest.mark.parametrize(
    ("more", "cause"), [("rounds = 99", "must be from 1 to 30"), ("area = “head”", "curly quotes")]
)
def test_a_broken_operation_gives_its_mistake_by_its_name(ggg, command, more, cause):
    operation("draft-2.toml", "The Ford", more)
    ran = ggg(command, "the ford")
    assert (ran.status, cause in ran.err, "is called" in ran.err) == (2, True, False)


def test_a_broken_unit_gives_its_mistake_by_its_name(ggg):
    unit("draft.toml", "Wasp", "Eagel")
    assert 'no Chassis is called "Eagel"' in ggg("sim", "--squad", "Wasp").err


def test_an_unknown_name_points_to_a_file_whose_name_cannot_be_read(ggg):
    brew("units", "draft.toml", "name = “Wasp”\n")
    assert "draft.toml: not valid TOML: line 1 has curly quotes" in ggg("check", "Wasp").err


def test_a_file_with_txt_added_says_so_however_it_is_asked_for(ggg):
    path = unit("x.toml.txt", "Wasp")
    cause = f"{path}: its name ends in .txt; rename it to x.toml\n"
    for name in "Wasp", "x", path, path.with_suffix(""):
        assert ggg("check", name).err == ggg("hangar", name).err == cause
    assert ggg("list", "units").err == cause


def test_an_empty_or_half_written_operation_is_checked_as_one(ggg):
    brew("operations", "empty.toml", "# To do.\n")
    brew("operations", "half.toml", 'name = "Ford"\n')
    assert "empty, or has only comments" in ggg("check", "empty").err
    assert "map: is required" in ggg("check", "Ford").err
    assert ggg("sim", "").err == "the name of the operation is empty\n"


def test_a_unit_that_is_kept_beside_its_operation_is_checked_as_a_unit(ggg):
    assert "UP spent" in ggg("check", brew("operations", "lancer.toml", LANCER)).out


def test_a_comma_may_be_part_of_a_name_or_a_path():
    unit("a.toml", "Lancer, Mk II")
    path = brew("one, two", "b.toml", LANCER)
    listed = f"Paladin, lancer,mk ii,{path},Lancer, Mk II (a.toml),"
    names = ["Paladin", "Lancer, Mk II", "[/]", "Lancer, Mk II"]
    assert [sheet.name for sheet in lookup.units(CONTENT, "--squad", listed)] == names
    assert season_lookup.crew(CONTENT, "Lancer, Mk II,Paladin") == ("Lancer, Mk II", "Paladin")
    assert lookup.names(CONTENT, "--squad", "Iron,Vesper") == ["Iron", "Vesper"]


def test_a_list_that_reads_two_ways_is_refused_with_a_way_to_say_each():
    unit("twins.toml", "Castor, Pollux")
    with pytest.raises(InputError, match=r'"Castor Pollux" for the one, or "Castor \(shipped\),Po'):
        lookup.names(CONTENT, "--against", "Castor,Pollux")
    assert len(lookup.units(CONTENT, "--against", "Castor Pollux")) == 1
    assert len(lookup.units(CONTENT, "--against", "Castor (shipped),Pollux")) == 2


def test_listing_operations_reads_each_unit_once_and_builds_only_those_named(monkeypatch):
    library.operations(CONTENT)
    for number in range(20):
        unit(f"{number}.toml", f"Unit {number}")
    for number in range(3):
        brew("operations", f"{number}.toml", SORTIE.replace('["[/]"]', '["Unit 7"]'))
    calls = []
    for name in "read_text", "read_build":
        real = getattr(named_file, name)
        monkeypatch.setattr(named_file, name, lambda *a, f=real: calls.append(f.__name__) or f(*a))
    assert not library.operation_listing(CONTENT).broken
    assert (calls.count("read_text"), calls.count("read_build")) == (23, 1)
