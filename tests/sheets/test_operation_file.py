import pytest

from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.sheets.library import find_operation, find_unit, operations
from ggg_tui.sheets.operation import open_field
from ggg_tui.sheets.reading import FileError

CLEAN = """name = "Ford"
squad = ["Paladin"]
deploy = "A1-A2"
map = '''
. ~ .
. ~ #
'''
[[enemy]]
unit = "Bravery"
zone = "C2"
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "ford.toml").write_text(content, encoding="utf-8")
        return find_operation(str(tmp_path / "ford.toml"))

    return load


def test_the_map_is_read_as_it_is_drawn(load):
    ford = load(CLEAN)
    assert [ford.field.terrain(Zone.parse(z)) for z in ("A1", "B1", "C2")] == [
        *(Terrain.PLAIN, Terrain.DIFFICULT, Terrain.DEFENSIVE)
    ]
    assert ford.deploy == (Zone(0, 0), Zone(0, 1))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (". ~ #", ". ~", "row 2 has 2 Zones"),
        (". ~ #", ". ~ X", 'row 2 has "X"'),
        ('"C2"', '"D2"', "D2 is off the map"),
        ('"Bravery"', '"Bravry"', 'did you mean "Bravery"'),
    ],
)
def test_a_mistake_is_named(load, old, new, cause):
    with pytest.raises(FileError, match=cause):
        load(CLEAN.replace(old, new))


def test_the_open_field_is_a_mirror_six_zones_across():
    twins = [find_unit("Bravery")] * 3
    setup = open_field(twins, twins).muster()
    ours, theirs = setup.starters[:3], setup.starters[3:]
    for one, other in zip(ours, theirs, strict=True):
        assert other.zone == (setup.field.width - 1 - one.zone.x, one.zone.y)
        assert one.zone.distance(other.zone) == 6
    assert len({starter.id for starter in setup.starters}) == 6


@pytest.mark.parametrize("name", operations())
def test_a_shipped_map_fits_the_smallest_terminal(name):
    field = operations()[name].field
    assert field.width <= 12
    assert field.height <= 10
