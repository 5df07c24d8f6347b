"""An enemy's `arc` in an operation, against the rulebook's Progression (pp. 115, 116)."""

from pathlib import Path

import pytest
from attrs import asdict

from ggg_tui.data.growth import in_arc
from ggg_tui.data.library import find_unit
from ggg_tui.data.operation_file import read_operation
from ggg_tui.data.reading import FileError
from tests.content import CONTENT, read_toml, read_unit


def placed(unit, **keys):
    values = {"name": "Test", "squad": ["Paladin"], "deploy": "A1", "map": "..."}
    values["enemy"] = [{"unit": unit, "zone": "C1", **keys}]
    found = read_operation(CONTENT, values, Path("test.toml"), lambda n: find_unit(CONTENT, n))
    return found.enemies[0].sheet


def gains(unit, arc):
    before, after = asdict(placed(unit).attributes), asdict(placed(unit, arc=arc).attributes)
    return {name: after[name] - was for name, was in before.items() if after[name] != was}


def test_a_grunt_gains_one_in_two_attributes_for_each_arc():
    assert gains("Bravery", 3) == {"threshold": 2, "accuracy": 2}


def test_a_boss_gains_one_in_every_attribute_and_two_genre_points():
    names = "evasion", "threshold", "penetration", "accuracy", "armor", "energy"
    assert gains("Maxwell", 2) == dict.fromkeys(names, 1)
    assert placed("Maxwell", arc=2).starting_genre == 4


@pytest.mark.parametrize("arc", [1, 2, 5])
def test_a_grunt_keeps_to_the_attributes_that_its_file_has_raised(arc):
    def written(arc):
        values = read_toml(CONTENT.base / "units" / "bravery.toml") | {"arc": arc}
        raised = {"enhancements": {"evasion": arc - 1, "armor": arc - 1}}
        return read_unit(CONTENT, values | raised, "bravery.toml")

    assert in_arc(written(3), arc) == written(arc)


@pytest.mark.parametrize(
    ("unit", "arc", "cause"),
    [("Power", 2, "is only for a Grunt or a Boss"), ("Bravery", 10, "must be from 1 to 9")],
)
def test_an_arc_that_cannot_be_played_is_refused(unit, arc, cause):
    with pytest.raises(FileError, match=f"enemy 1, arc: {cause}"):
        placed(unit, arc=arc)
