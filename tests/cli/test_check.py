import json

import pytest

GREEDY = 'name = "[/]"\nchassis = "Eagle"\n{}\n[enhancements]\nevasion = 4\n'


@pytest.fixture
def unit(tmp_path):
    def write(text):
        (tmp_path / "unit.toml").write_bytes(text.encode())
        return tmp_path / "unit.toml"

    return write


def test_the_json_of_a_legal_build(ggg):
    numbers = {"evasion": 10, "armor": 6, "threshold": 8, "energy": 6}
    reports = ggg("check", "queen-minerva", "--json").json
    assert reports[0].pop("pilot")["pp_spent"] == 30
    assert reports == [
        {
            "kind": "unit",
            "name": "Queen Minerva",
            "legal": True,
            "problems": [],
            "up_spent": 30,
            "attributes": numbers | {"accuracy": 2, "penetration": 4},
        }
    ]


def test_an_illegal_build_exits_1_with_its_problems(ggg, unit):
    assert ggg("check", unit(GREEDY.format(""))) == (
        1,
        "[/]: NOT legal, 10 UP spent\n  Enhancements: 4, and the limit is 3\n",
        "",
    )


def test_fiat_makes_it_legal_and_keeps_the_problems(ggg, unit):
    (report,) = ggg("check", unit(GREEDY.format('fiat = "A gift"')), "--json").json
    assert (report["legal"], report["problems"]) == (True, ["Enhancements: 4, and the limit is 3"])


def test_an_unreadable_file_exits_2_and_the_others_are_still_checked(ggg, tmp_path):
    ran = ggg("check", tmp_path / "gone.toml", "Paladin", "--json")
    assert ran.status == 2
    assert "gone.toml" in ran.err
    assert [each["name"] for each in json.loads(ran.out)] == ["Paladin"]


@pytest.mark.parametrize("command", ["check", "hangar"])
def test_every_mistake_is_told_with_its_file_and_key(ggg, unit, command):
    path = unit('name = "A"\nchassis = "Eagel"\npowres = []\n')
    ran = ggg(command, path)
    assert ran.status == 2
    assert ran.err.splitlines() == [
        f'{path}: powres: no key is called "powres"; did you mean "powers"?',
        f'{path}: chassis: no Chassis is called "Eagel"; did you mean "Eagle"?',
    ]


def test_a_file_as_people_save_it_reads_as_a_clean_one(ggg, unit):
    clean = 'name = "A"\nchassis = "Eagle"\npowers = ["Hit n\' Run"]\n'
    typed = '\ufeffNAME = " A "\r\nChassis = "eagle "\r\npowers = ["hit  n’ run"]\r\n'
    assert ggg("check", unit(typed), "--json").json == ggg("check", unit(clean), "--json").json


def test_an_operation_is_checked_but_not_built(ggg):
    assert ggg("check", "Mitsurugi Shore") == (0, "Mitsurugi Shore: legal\n", "")
    ran = ggg("hangar", "Mitsurugi Shore")
    assert ran.status == 2
    assert ran.err.endswith("an operation, and the hangar builds only units\n")
