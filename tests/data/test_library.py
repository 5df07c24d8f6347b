"""The player's own units and operations, beside the shipped ones."""

import pytest

from ggg_tui.data import library
from ggg_tui.data.reading import FileError
from tests.content import CONTENT
from tests.homebrew import LANCER, SORTIE, brew


def test_own_files_are_listed_after_the_shipped_ones_and_can_name_each_other():
    brew("units", "lancer.TOML", LANCER)
    brew("operations", "sortie.toml", SORTIE)
    assert list(library.units(CONTENT)) == [*library.shipped_units(CONTENT), "[/]"]
    assert list(library.operations(CONTENT)) == [*library.shipped_operations(CONTENT), "[/] [b]"]
    assert library.find_operation(CONTENT, "[/] [B]").squad == (library.find_unit(CONTENT, "[/]"),)


def test_a_path_in_an_operation_is_taken_from_its_folder():
    brew("elsewhere", "lancer.toml", LANCER)
    path = brew("elsewhere", "sortie.toml", SORTIE.replace('"[/]"', '"lancer.toml"'))
    assert library.find_operation(CONTENT, str(path)).squad[0].name == "[/]"


def test_a_namesake_takes_its_files_name_and_hides_nothing():
    brew("units", "mine.toml", LANCER.replace("[/]", "PALADIN"))
    mine = SORTIE.replace("[/] [b]", "Six Wings").replace("[/]", "Halcyon")
    brew("operations", "mine.toml", mine)
    assert (
        library.find_unit(CONTENT, "paladin (shipped)") == library.shipped_units(CONTENT)["Paladin"]
    )
    assert library.find_unit(CONTENT, "Paladin (mine.toml)").name == "PALADIN"
    assert (
        library.operations(CONTENT)["Six Wings"] == library.shipped_operations(CONTENT)["Six Wings"]
    )
    assert library.find_operation(CONTENT, "Six Wings (mine.toml)").name == "Six Wings (mine.toml)"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('name = "', "not valid TOML"),
        ("", "the file is empty"),
        (SORTIE, "no unit is called"),
        ("#" * 300_000, "the limit of 256 KB"),
    ],
    ids=["torn", "empty", "its unit is gone", "huge"],
)
def test_a_broken_operation_is_set_aside_and_says_why_when_asked_for(content, cause):
    path = brew("operations", "broken.toml", content)
    shelf = library.operation_listing(CONTENT)
    assert (shelf.found, [e.path for e in shelf.broken]) == (
        library.shipped_operations(CONTENT),
        [path],
    )
    with pytest.raises(FileError, match=cause):
        library.find_operation(CONTENT, "broken")


def test_a_unit_is_read_again_once_it_is_edited():
    brew("units", "lancer.toml", LANCER)
    assert "[/]" in library.units(CONTENT)
    brew("units", "lancer.toml", LANCER.replace("[/]", "Renamed"))
    assert list(library.units(CONTENT))[-1] == "Renamed"
