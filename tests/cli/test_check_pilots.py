import pytest

PILOT = """\
name = "Lancer"
chassis = "Eagle"

[pilot]
name = "[b]Rei {0}"
nature = "ace"
skills = ["Combat (Expert: Firearms)", "Sight (Adept)"]
enhancements = { willpower = 2, fitness = 1 }
"""


@pytest.fixture
def check(ggg, tmp_path):
    def run(more, *options):
        (tmp_path / "unit.toml").write_text(PILOT + more, encoding="utf-8")
        return ggg("check", tmp_path / "unit.toml", *options)

    return run


def test_the_json_of_a_pilot(check):
    numbers = {"fitness": 5, "intellect": 6, "empathy": 2}
    assert check('traits = "Lucky"', "--json").json[0]["pilot"] == {
        "name": "[b]Rei {0}",
        "pp_spent": 7 + 5 + 3 + 2 + 10,
        "attributes": numbers | {"awareness": 6, "willpower": 6, "resources": 2},
        "defense": 11,
        "plot_armor": 18,
    }


def test_an_illegal_pilot_exits_1_with_each_problem(check):
    assert check('traits = ["Lucky", "Body Suit"]')[:2] == (
        1,
        "Lancer: NOT legal, 0 UP spent, 32 PP spent\n"
        "  PP spent: 32, and the limit is 30\n"
        "  PP in Equipment: 5, and the limit is 4\n",
    )


def test_mistakes_exit_2_and_are_all_reported(check):
    ran = check('traits = ["Luky", "Fame"]\nbane = "Shyy"')
    assert (ran.status, len(ran.err.splitlines())) == (2, 3)
    assert 'pilot.traits: no Trait is called "Luky"; did you mean "Lucky"?' in ran.err
