import pytest

from ggg_tui.common.names import UnknownNameError
from ggg_tui.data.library import find_unit
from ggg_tui.data.reading import MAX_FILE_BYTES, FileError
from tests.content import CONTENT, load_unit

CLEAN = """name = "Lancer"
chassis = "Eagle"
powers = ["Signature Weapon (King's Lance)"]
[areas]
arms = ["King's Lance", "Over-Booster"]
[custom."King's Lance"]
type = "Melee"
accurate = 2
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "unit.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_unit(CONTENT, path)

    return load


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("chassis", "Chassis").replace("Eagle", " EAGLE "),
        CLEAN.replace("Over-Booster", "over booster"),
        CLEAN.replace("(King's", "(king’s"),
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(load, typed):
    assert load(typed) == load(CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        (CLEAN + "acurate = 1", 'did you mean "accurate"'),
        (CLEAN.replace("Over-Booster", "Over-Boster"), 'did you mean "Over-Booster"'),
        (CLEAN.replace("accurate = 2", 'accurate = "2"'), "must be a whole number"),
        (CLEAN.replace("Lancer", "\\u001b[2J"), "control character"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        ("name = ", "not valid TOML"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * (MAX_FILE_BYTES + 1), "larger than the limit"),
    ],
    ids=range(9),
)
def test_a_mistake_gets_the_file_and_the_cause(load, content, cause):
    with pytest.raises(FileError, match=cause) as error:
        load(content)
    assert "unit.toml" in str(error.value)


def test_all_mistakes_come_at_once(load):
    with pytest.raises(FileError) as error:
        load('name = "X"\nchassis = "Eagel"\ncolour = "red"\narc = 0')
    assert len(error.value.problems) == 3


def test_names_match_whatever_their_case_and_spacing():
    assert find_unit(CONTENT, "queen-MINERVA").name == "Queen Minerva"
    with pytest.raises(UnknownNameError, match='did you mean "Paladin"'):
        find_unit(CONTENT, "Palladin")
