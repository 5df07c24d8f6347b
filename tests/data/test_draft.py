import pytest

from ggg_tui.builder.draft import Draft
from ggg_tui.common.errors import InputError
from tests.content import CONTENT

ARMS, OTHER = ("areas", "arms"), ("areas", "other")
BLADE = {"type": "Melee", "penetrating": 5}


def draft(**values):
    return Draft(CONTENT, Draft.blank(CONTENT, "Ibis").values | values)


def test_an_edit_leaves_the_earlier_draft_alone():
    first = Draft.blank(CONTENT)
    second = first.adding(ARMS, "Resupply")
    assert (first.get(ARMS), second.get(ARMS)) == (None, ["Resupply"])
    assert second.removing(ARMS, 0).values == first.values


def test_keys_are_tidied_and_the_players_own_names_are_not():
    typed = {"AREAS": {"Arms": "ARMS"}, "Custom": {"ARMS": {"Type": "Beam", "Long Range": 1}}}
    assert Draft.normalized(CONTENT, typed).values == {
        "areas": {"arms": ["ARMS"]},
        "custom": {"ARMS": {"type": "Beam", "long_range": 1}},
    }


def test_a_purchase_is_refused_with_the_rule_that_it_breaks_unless_by_fiat():
    for one, reason in (
        (draft(), "Resupply goes in head or torso or arms or legs, not core"),
        (draft(fiat="A test"), None),
    ):
        assert one.why_not(one.adding(("areas", "core"), "Resupply")) == reason


def test_a_unit_over_a_limit_may_come_nearer_to_it_but_go_no_further():
    over = draft(enhancements={"evasion": 5})
    slot = ("enhancements", "evasion")
    assert over.why_not(over.with_value(slot, 4)) is None
    assert over.why_not(over.with_value(slot, 6)) == "Enhancements: 6, and the limit is 3"


@pytest.mark.parametrize("name", ["Blade", "Blade (Mk 2)", "Tooth, Claw", "[/]"])
def test_a_weapon_takes_its_design_and_its_signature_with_it(name):
    armed = draft(
        areas={"arms": [name]}, custom={name: BLADE}, powers=[f"Signature Weapon ({name})"]
    )
    assert armed.build.legal
    assert armed.removing(ARMS, 0).values == draft().values
    assert armed.removing(("powers",), 0).get(("custom", name)) == BLADE
    assert armed.renaming("custom", name, "Axe").get(("powers",)) == ["Signature Weapon (Axe)"]


def test_a_transformation_takes_its_forms_and_all_that_is_in_them():
    changer = draft(
        areas={"other": ["Transformation (Jet, Knight)"]},
        set={"Jet": {}, "Knight": {"arms": ["Blade"]}},
        custom={"Blade": BLADE},
    )
    assert changer.removing(OTHER, 0).values == draft().values


def test_a_design_stays_while_another_form_has_it():
    changer = draft(
        areas={"other": ["Transformation (Jet, Knight)"]},
        set={"Jet": {"arms": ["Blade"]}, "Knight": {"arms": ["Blade"]}},
        custom={"Blade": BLADE},
    )
    assert changer.removing(("set", "Jet", "arms"), 0).sheet.find("Blade").lock == "set:Knight"


def test_renaming_a_set_leaves_a_weapon_of_the_same_name():
    both = draft(
        areas={"arms": ["Fang"], "other": ["Sidekick (Fang)"]},
        set={"Fang": {}},
        custom={"Fang": BLADE},
    )
    renamed = both.renaming("set", "Fang", "Pup")
    assert renamed.get(("areas",)) == {"arms": ["Fang"], "other": ["Sidekick (Pup)"]}
    assert both.removing(OTHER, 0).get(("custom", "Fang")) == BLADE


def test_a_name_that_is_taken_is_refused():
    with pytest.raises(InputError, match="axe is taken"):
        draft(custom={"Blade": BLADE, "Axe": BLADE}).renaming("custom", "Blade", "axe")


def test_a_combination_follows_the_units_new_name():
    renamed = draft(areas={"other": ["God Combination (Ibis, Paladin)"]}).with_name("Crane")
    assert renamed.get(OTHER) == ["God Combination (Crane, Paladin)"]
    assert renamed.build.legal
