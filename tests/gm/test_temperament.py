"""A unit's file says how boldly it fights."""

import pytest

from ggg_tui.data.reading import FileError
from ggg_tui.rules.sheet import Temperament
from ggg_tui.rules.state import Body
from tests.content import CONTENT, load_unit
from tests.gm.choices import choice, range_from
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

FILE = """
name = "Test"
chassis = "Dynamic"
tier = "{tier}"
fiat = "test"
areas.arms = ["Gun"]
custom.Gun = {{ type = "Beam", accurate = 6 }}

[temperament]
{lines}
"""


@pytest.fixture
def tempered(tmp_path):
    def load(lines, tier="grunt"):
        path = tmp_path / "unit.toml"
        path.write_text(FILE.format(tier=tier, lines=lines))
        return load_unit(CONTENT, path)

    return load


def test_every_key_is_read(tempered):
    sheet = tempered('aggression = 8\ncaution = 2\nrange = 0\nflee = 30\nnemesis = "Paladin"')
    assert sheet.temperament == Temperament(8, 2, 0, 30, "Paladin")
    assert tempered("").temperament == Temperament()


@pytest.mark.parametrize(
    "line",
    [
        *("aggression = 11", "aggression = -1", 'aggression = "high"', "caution = 11"),
        *("caution = 2.5", "range = -1", "range = 21", "flee = 101", "flee = true"),
        *("nemesis = 3", "bravery = 5"),
    ],
)
def test_a_bad_value_is_refused_by_name(tempered, line):
    with pytest.raises(FileError, match=f"temperament.{line.split()[0]}"):
        tempered(line)


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("", "Attack"),
        ("aggression = 0", "Maneuver"),
        ("caution = 10", "Maneuver"),
        ("aggression = 0\ncaution = 0", "Attack"),
    ],
)
def test_aggression_and_caution_decide_between_a_shot_and_cover(tempered, line, action):
    s = Skirmish(x=at("E5", tempered(line)), A=at("H5", gunner(bonus={"penetration": 6})))
    assert choice(s).action == action


@pytest.mark.parametrize(("aggression", "shoots"), [(8, False), (9, True)])
def test_only_the_ruthless_shoot_at_a_core(tempered, aggression, shoots):
    x, core = at("E5", tempered(f"aggression = {aggression}")), at("G5", mecha(), body=Body.CORE)
    s = Skirmish(size=(26, 9), x=x, A=core, B=at("Z5", grunt()))
    assert (choice(s).target == "A") is shoots


@pytest.mark.parametrize(("aggression", "target"), [(9, "B"), (10, "A")])
def test_the_murderous_prefer_a_core_to_a_live_enemy(tempered, aggression, target):
    x, core = at("E5", tempered(f"aggression = {aggression}")), at("G5", mecha(), body=Body.CORE)
    assert choice(Skirmish(x=x, A=core, B=at("G7", grunt()))).target == target


@pytest.mark.parametrize("liked", [2, 3])
def test_it_fights_from_the_range_that_it_likes(tempered, liked):
    s = Skirmish(x=at("E5", tempered(f"range = {liked}")), A=at("H5", gunner()))
    assert range_from(s, "H5") == liked


@pytest.mark.parametrize(
    ("flee", "left", "leaves"), [(50, 17, False), (50, 16, True), (0, 1, False)]
)
def test_a_rival_flees_at_the_share_that_its_file_gives(tempered, flee, left, leaves):
    x = at("E5", tempered(f"flee = {flee}", "rival"), damage=32 - left)
    assert (choice(Skirmish(x=x, A=at("H5", gunner()))) == "x/Live Another Day") is leaves


@pytest.mark.parametrize(("left", "action"), [(25, "Attack"), (24, "Maneuver")])
def test_a_grunt_breaks_off_at_that_share(tempered, left, action):
    s = Skirmish(x=at("E5", tempered("flee = 75"), damage=32 - left), A=at("H5", gunner()))
    assert choice(s).action == action


@pytest.mark.parametrize(("name", "target"), [("Alpha", "A"), ("beta", "B")])
def test_a_rival_hunts_the_nemesis_that_its_file_names(tempered, name, target):
    x = at("E5", tempered(f'nemesis = "{name}"', "rival"), genre=0)
    s = Skirmish(x=x, A=at("H4", gunner(name="Alpha")), B=at("H6", gunner(name="Beta")))
    assert choice(s).target == target


def test_a_rival_obeys_its_file_even_when_it_is_about_to_win(tempered):
    x = at("E5", tempered("flee = 25", "rival"), damage=29)
    assert choice(Skirmish(x=x, A=at("H5", gunner(), damage=31))) == "x/Live Another Day"
