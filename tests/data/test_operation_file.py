import json

import pytest

from ggg_tui.data.goals import briefing_notes, zones_text
from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.data.reading import FileError
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.setup import Cue, Hazard, Objective, Task
from tests.content import CONTENT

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
        (tmp_path / "ford.toml").write_bytes(content.encode())
        return find_operation(CONTENT, str(tmp_path / "ford.toml"))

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
    twins = [find_unit(CONTENT, "Bravery")] * 3
    setup = open_field(CONTENT, twins, twins).to_setup()
    ours, theirs = setup.starters[:3], setup.starters[3:]
    for one, other in zip(ours, theirs, strict=True):
        assert other.zone == (setup.field.width - 1 - one.zone.x, one.zone.y)
        assert one.zone.distance(other.zone) == 6
    assert len({starter.id for starter in setup.starters}) == 6


def table(kind, **keys):
    return f"[[{kind}]]\n" + "".join(f"{key} = {json.dumps(v)}\n" for key, v in keys.items())


def enemy(**keys):
    return table("enemy", **{"unit": "Bravery"} | keys)


def objective(task, **keys):
    return table("objective", task=task, **keys)


def problems(load, content):
    with pytest.raises(FileError) as raised:
        load(content)
    return raised.value.problems


@pytest.mark.parametrize(
    ("added", "cause"),
    [
        (enemy(), "enemy 2, zone: is required"),
        (enemy(zone="C1-C2"), "enemy 2, zone: must be one Zone"),
        (enemy(zone="C1", round=31), "round: must be from 1 to 30"),
        (enemy(zone="C1", damage=8), "damage: must be from 0 to 7"),
        (enemy(zone="C1", opens_every=1), "opens_every: must be from 2"),
        (enemy(zone="C1", recover=5), 'did you mean "recovers"'),
        (enemy(after="Bravry"), 'no earlier enemy is called "Bravry"; did you mean'),
        (enemy(after="Bravery", round=2), "after: cannot go with"),
        (enemy(after="Bravery", zone="C1"), "after: cannot go with"),
        (enemy(unit="Power", zone="C1", every=2), "every: is only for a Grunt"),
        (table("ally", unit="Convoy", zone="B1", every=2), 'no key is called "every"'),
        (table("ally", unit="Convoy", zone="C2"), "starts in C2, and so does an enemy"),
        (table("hazard", zones="A1"), "hazard 1, round: is required"),
        (table("hazard", zones="A1", round=2, terrain="base"), "choose from Extreme, Difficult"),
        (objective("destory"), 'did you mean "destroy"'),
        (objective("destroy"), "objective 1, units: is required"),
        (objective("destroy", units=[" "]), "units: has a blank entry"),
        (objective("reach", zones=[""]), "zones: has a blank entry"),
        (objective("reach", zones="A1", damage=5), "damage: means nothing for the task reach"),
        (objective("escort", units="Bravery", zones="A1"), 'no ally is called "Bravery"'),
        (objective("maim", units="Bravery", area="core"), 'no Area is called "core"'),
        (
            enemy(unit="Avis", zone="C1") + objective("maim", units="Avis", area="legs"),
            "cannot be Maimed",
        ),
        (objective("escape", zones="A1", optional=True), "cannot go with an escape"),
        pytest.param(objective("protect") * 13, "the limit of 12", id="objectives"),
        pytest.param(enemy(zone="C1") * 60, "the limit of 60 units", id="units"),
    ],
)
def test_a_mistake_in_a_table_is_named_once(load, added, cause):
    (problem,) = problems(load, CLEAN + added)
    assert cause in problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace('"Paladin"', '""'), "squad: has a blank entry"),
        (CLEAN.replace("A1-A2", "C2"), "needs a Zone that no enemy starts in"),
        (CLEAN + "round = 2\nevery = 2", "needs one that is there at first"),
        (CLEAN.replace(". ~ .\n. ~ #", "...\n" * 53), "the limit of 52 Zones"),
        ("time_limit = 3\n" + CLEAN + objective("defend", rounds=4), "more than the `time_limit`"),
        ("versus = true\n" + CLEAN, "right half mirrors its left"),
        ("versus = true\n" + CLEAN.replace("#", ".") + "leader = true", "cannot have"),
        ("versus = true\n" + CLEAN.replace("#", ".").replace("A2", "B2"), "in the left half"),
        (
            "versus = true\n" + CLEAN.replace("#", ".") + table("hazard", zones="A1", round=2),
            "the same on both halves",
        ),
    ],
)
def test_an_operation_that_could_not_be_played_is_refused(load, content, cause):
    (problem,) = problems(load, content)
    assert cause in problem


def test_every_mistake_comes_at_once_and_none_begets_another(load):
    broken = CLEAN.replace("Bravery", "Bravry").replace("A1-A2", "A9") + enemy(after="Bravry")
    found = problems(load, broken + objective("destroy", units="Bravry") + objective("reach"))
    assert [each.split(":")[0] for each in found] == [
        *("enemy 1, unit", "deploy", "objective 2, zones")
    ]


FULL = (
    "time_limit = 9\n"
    + CLEAN
    + enemy(zone="C1", name="Kai’s 機", round=2, recovers=5, opens_every=3)
    + enemy(unit="Drone", zone="C1", every=1)
    + table("hazard", zones="B1", round=2)
    + table("hazard", zones="B2", round=2)
    + objective("destroy", units="Kai’s 機", rounds=4)
)


def test_the_tables_are_read_and_told_to_the_squad(load):
    setup = load(FULL).to_setup()
    assert [each.cue for each in setup.starters[2:]] == [Cue(round=2), Cue(every=1)]
    assert setup.hazards[0] == Hazard((Zone(1, 0),), 2)
    assert setup.objectives == (Objective(Task.DESTROY, (setup.starters[2].id,), rounds=4),)
    assert setup.goal == "Destroy Kai’s 機 by Round 4"
    assert list(briefing_notes(setup)) == [
        "The battle is lost if it is not won by the end of Round 9.",
        "Round 2: 1 more of the enemy.",
        "Fallen mooks are replaced every Round. Each kill gives back Energy.",
        "Kai’s 機 mends 5 whenever it is left alone for a Round.",
        "Kai’s 機 is guarded, and opens every 3 Rounds.",
        "From Round 2 on: Extreme Terrain in B1-B2.",
    ]


def test_a_file_as_people_type_it_reads_the_same(load):
    typed = FULL.replace("time_limit", "Time-Limit").replace("[[enemy]]", "[[ Enemy ]]")
    typed = typed.replace("A1-A2", " a2 – a1 ").replace('"destroy"', '"DESTROY "')
    typed = typed.replace('units = "Kai\\u2019s', "units = \"kai's")
    assert load("\ufeff" + typed.replace("\n", " \r\n")) == load(FULL)


def test_an_objective_names_only_its_own_side_of_two_namesakes(load):
    tasks = objective("destroy", units="Bravery") + objective("protect", units="Bravery")
    setup = load(CLEAN + table("ally", unit="Bravery", zone="B1") + tasks).to_setup()
    assert [each.units for each in setup.objectives] == [("b1",), ("B1",)]


def test_stages_of_one_name_follow_one_another(load):
    setup = load(CLEAN + enemy(after="Bravery") * 2).to_setup()
    assert [(s.id, s.cue.after) for s in setup.starters[2:]] == [("b2", "b1"), ("b3", "b2")]


@pytest.mark.parametrize(
    ("zones", "words"), [("A1", "A1"), ("B2 A1 A2 B1", "A1-B2"), ("A1 A2 H8", "A1-A2, H8")]
)
def test_zones_are_told_without_those_between_them(zones, words):
    assert zones_text(map(Zone.parse, zones.split())) == words
