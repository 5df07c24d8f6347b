import pytest

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.what_if import odds_table
from ggg_tui.builder.workbench import Workbench
from ggg_tui.common.errors import InputError
from ggg_tui.data.library import find_unit
from tests.content import CONTENT

BLADE = {"Blade": {"type": "Melee", "penetrating": 5}}
IN_A_FORM = {"areas": {"other": ["Transformation (A, B)"]}}
# A Prototype is never in a unit's file, and so never in a form.
WEAPONS = [k for k, each in CONTENT.entries.items() if each.weapon and each.kind != "prototype"]


def first_row(**values):
    sheet = Draft(CONTENT, Draft.blank(CONTENT).values | values).sheet
    return odds_table(CONTENT, sheet, find_unit(CONTENT, "Bravery"), 3)[0]


@pytest.mark.parametrize("name", WEAPONS)
def test_every_weapon_has_odds_even_in_a_form_that_is_not_worn(name):
    row = first_row(**IN_A_FORM, set={"A": {}, "B": {"arms": [name]}})
    assert (row.gear.name, row.refusal) == (name, "")


@pytest.mark.parametrize(
    "values",
    [
        {"archetypes": ["Berserker (Blade)"]},
        {"areas": {"other": ["Sidekick (Blade)"]}},
        {"powers": ["Hidden Power (Blade)"]},
        {"tier": "boss", "powers": ["Come Forth, my Minions (Blade)"]},
    ],
)
def test_a_weapon_that_is_not_yet_in_hand_has_odds(values):
    row = first_row(**values, custom=BLADE)
    assert row.gear.name == "Blade"
    assert [bool(each) for each in row.by_range[:3]] == [True, True, False]


def test_the_odds_of_a_form_leave_out_the_other_forms_module():
    def mean(**first):
        row = first_row(**IN_A_FORM, set={"A": first, "B": {"arms": ["Blade"]}}, custom=BLADE)
        return row.by_range[1].odds.damage.mean

    assert mean(core=["Power Module"]) == mean()


def test_a_weapon_that_it_cannot_fire_says_why():
    hungry = {"Blade": {"type": "Melee", "hungry": 5}}
    row = first_row(areas={"arms": ["Blade"]}, custom=hungry, bonus={"energy": -5})
    assert "Energy" in row.refusal


def test_a_roll_keeps_a_name_that_the_player_gave():
    bench = Workbench(CONTENT)
    bench.randomize(1)
    assert bench.draft.sheet.name != "New Gear"
    bench.change(bench.draft.with_name("Mine"))
    bench.randomize(2)
    assert bench.draft.sheet.name == "Mine"


def test_a_roll_never_gives_the_name_of_a_saved_unit():
    first, second = Workbench(CONTENT), Workbench(CONTENT)
    first.randomize(1)
    first.save(first.usual_path)
    second.randomize(1)
    assert second.draft.sheet.name not in ("New Gear", first.draft.sheet.name)
    assert not second.usual_path.exists()


def test_an_illegal_unit_cannot_fight():
    bench = Workbench(CONTENT)
    bench.change(bench.draft.with_value(("enhancements", "evasion"), 4))
    with pytest.raises(InputError, match="cannot fight yet: Enhancements: 4"):
        bench.test_fight()
