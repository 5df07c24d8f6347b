"""A custom Weapon whose numbers are given outright."""

import tomllib

import pytest

from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.data import printout
from ggg_tui.data.reading import FileError
from ggg_tui.data.unit_file import read_build
from ggg_tui.rules.sheet import Weapon
from ggg_tui.ui.battle.sheets import gear_rules
from tests.content import CONTENT
from tests.homebrew import brew
from tests.pack_rules import HARPOONER
from tests.skirmish import Skirmish, at, grunt

CHAIN = "Harpoon Chain"


def build(fiat=True, **changes):
    values = tomllib.loads(HARPOONER)
    table = values["custom"][CHAIN] | changes
    values["custom"][CHAIN] = {key: value for key, value in table.items() if value is not None}
    return read_build(CONTENT, values | ({} if fiat else {"fiat": ""}), "")


def chain(**changes):
    return build(**changes).sheet.find(CHAIN)


def test_its_numbers_are_the_ones_given():
    assert chain().weapon == Weapon("Ballistic", 0, 3, accuracy=2, penetration=9, custom=True)
    assert chain().cost == 5
    assert chain(cost=0).cost == 0


def test_it_fights_with_them():
    # A Destroyer has Accuracy 0 and Penetration 6, and a Shield has Evasion 0 and Armor 7.
    s = Skirmish(A=at("B2", build().sheet), x=at("E2", grunt("Shield")), tension=1)
    to_spare = 5 + 2 + 1
    assert s.attack(CHAIN, "x", 5, 5).x.damage == 6 + 9 + to_spare // 2 - 7


def test_what_is_not_given_comes_from_the_template_and_the_purchases():
    weapon = chain(range=None, accuracy=None, accurate=2, slow=True, keywords=["blast"]).weapon
    assert weapon == Weapon("Ballistic", 0, 7, 3, 9, 0, ("Slow", "Blast"), custom=True)


def test_a_remote_is_agile_unless_it_says_otherwise():
    assert chain(keywords=["Remote"]).choice == "Agile"
    assert chain(keywords=["Remote"], remote="Tough").choice == "Tough"


def test_numbers_need_fiat_and_text_does_not():
    assert build().legal
    assert build(fiat=False).problems == (
        f"custom.{CHAIN}: it gives its own numbers, which needs fiat",
    )
    assert build(fiat=False, range=None, accuracy=None, penetration=None, penetrating=5).legal


@pytest.mark.parametrize("written", ["1-4", "1 - 4", "1\u20134", "1 to 4", " 1-4 "])
def test_a_range_may_be_typed_in_several_ways(written):
    weapon = chain(range=written).weapon
    assert (weapon.min_range, weapon.max_range) == (1, 4)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("range", 3, 'such as "0-3"'),
        ("range", "3", 'such as "0-3"'),
        ("range", "-1-3", 'such as "0-3"'),
        ("range", "4-1", "from the least Range to the greatest"),
        ("range", "0-21", "within 0 to 20"),
        ("accuracy", 31, "from -10 to 30"),
        ("energy", -1, "from 0 to 20"),
        ("keywords", ["Blats"], 'did you mean "Blast"'),
        ("keywords", ["Beam"], 'no keyword is called "Beam"'),
        ("keywords", ["Slow", "slow"], "has Slow twice"),
        ("text", "\x1b[31m", "control character"),
        ("text", "x" * 501, "limit of 500"),
    ],
)
def test_a_mistake_is_named(key, value, message):
    with pytest.raises(FileError, match=f"custom.{CHAIN}.{key}: ") as error:
        build(**{key: value})
    assert message in str(error.value)


def test_its_text_is_shown_as_typed():
    words = "{accuracy} {0.real} [b]|*x*"
    assert words in gear_rules(CONTENT, chain(text=words))
    assert r"{accuracy} {0.real} \[b\]\|\*x\*" in printout.markdown(CONTENT, build(text=words))


def test_saving_another_change_leaves_its_table_alone():
    text = HARPOONER.replace("accuracy = 2", "Accuracy = 2  # Barbed.")
    document = UnitDocument.open(CONTENT, path := brew("units", "harpooner.toml", text))
    document.save(document.draft.with_value(("custom", CHAIN, "range"), "0-4"), path)
    assert path.read_text("utf-8") == text.replace('"0-3"', '"0-4"')
