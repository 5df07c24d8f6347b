import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.recipes import random_build
from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import Rng
from ggg_tui.data import files
from ggg_tui.data.library import unit_listing
from ggg_tui.rules.sheet import Tier
from tests.content import CONTENT

DOTTED = '''# My own.
Name = "Odd"   # For now.
CHASSIS = 'eagle'
description = """
[areas]
# Not a comment."""
Powers = "signature weapon (lance)" # One is enough.
enhancements = { Armor = 1 } # Inline.
areas.Arms = ["Lance"] # Dotted.
areas.legs = [
  # For speed.
  "over booster", # Fast.
  "Resupply"
]
custom.Lance.Type = "melee" # Sharp.
custom.Lance.accurate = 2
custom.Lance.penetrating = 1
'''
INLINE = """name="Odd"
chassis="Shield"
custom = { Lance = {type="Melee", accurate=2, penetrating=1} } # Sharp.
areas = {arms=["Lance"], other=["Transformation (a, B)"]}
set.A.head=["Riot Weapon"]
set.B={}"""
SCATTERED = """name = "Odd"
chassis = "Shield"
features = []
[set.A]
head = ["Riot Weapon"]
  [ custom . 'Lance' ] # Sharp.
  type = "Melee"
  penetrating = 5
[Areas]
other = ["Transformation (A, B)"]
arms = "Lance"
[set.B]
[pilot]
# The end."""
TOML_1_1 = """name = "\\x4fdd"
chassis = "Shield"
pilot = {
  enhancements.willpower = 1, # Dotted.
  Nature = "Ace" # No comma.
}
# My own.
areas = {
  Arms = ["Lance"], # Long.
  legs = [
    "Resupply", # Spare.
  ],
}
custom = { # Sharp.
  Lance = {
    type = "Melee", # Close.
    penetrating = 5,
  },
}
# The end.
"""
TYPED = {"dotted": DOTTED, "inline": INLINE, "scattered": SCATTERED, "1.1": TOML_1_1}
EDITS = {
    "name": lambda d: d.with_name('[/] "機体" \\'),
    "xp": lambda d: d.with_value(("xp",), 9),
    "pilot": lambda d: d.with_value(("pilot", "name"), "Rei"),
    "enhance": lambda d: d.with_value(("enhancements", "evasion"), 1),
    "train": lambda d: d.with_value(("pilot", "enhancements", "fitness"), 1),
    "untrain": lambda d: d.with_value(("pilot", "enhancements"), None),
    "unenhance": lambda d: d.with_value(("enhancements",), None),
    "buy": lambda d: d.adding(("areas", "legs"), "Jury Rig").adding(("areas", "torso"), "ECS"),
    "sell": lambda d: d.removing(next(s for s in d.slots() if d.get(s)), 0),
    "design": lambda d: d.with_value(("custom", "a.b"), {"type": "Beam", "blast": True}),
    "rename": lambda d: d.renaming("custom", "Lance", "Long Pike"),
    "roll": lambda d: random_build(CONTENT, Rng(1), Tier.PC),
}


def opened(folder, text):
    path = folder / "unit.toml"
    path.write_bytes(text.encode())
    return UnitDocument.open(CONTENT, path)


def saved(document, draft):
    document.save(draft, document.path)
    assert UnitDocument.open(CONTENT, document.path).draft.values == draft.values
    return document.path.read_bytes().decode()


def test_a_shipped_unit_that_is_saved_unchanged_is_the_same_text(tmp_path):
    for path in unit_listing(CONTENT).paths.values():
        document = UnitDocument.open(CONTENT, path)
        document.save(document.draft, tmp_path / "copy.toml", agreed=True)
        assert (tmp_path / "copy.toml").read_bytes() == path.read_bytes()


def test_a_new_file_is_laid_out_like_the_sheet(tmp_path):
    draft = Draft.blank(CONTENT).with_value(
        ("custom", "Big Axe"), {"type": "Melee", "penetrating": 5}
    )
    draft = draft.adding(("areas", "arms"), "Big Axe").adding(("powers",), "Pierce")
    UnitDocument(Draft.blank(CONTENT)).save(draft, tmp_path / "new.toml")
    assert (tmp_path / "new.toml").read_text("utf-8") == (
        'format = 1\nname = "New Gear"\nchassis = "Dynamic"\npowers = ["Pierce"]\n\n'
        '[areas]\narms = ["Big Axe"]\n\n[custom."Big Axe"]\ntype = "Melee"\npenetrating = 5\n'
    )


def test_only_what_has_changed_is_touched(tmp_path):
    document = opened(tmp_path, "\ufeff" + DOTTED.replace("\n", "\r\n"))
    draft = document.draft.with_name("Even").removing(("areas", "legs"), 1)
    draft = draft.with_value(("custom", "Lance", "accurate"), 1).adding(("areas", "head"), "ECS")
    wanted = DOTTED.replace('"Odd"', '"Even"').replace("accurate = 2", "accurate = 1")
    wanted = wanted.replace('  "Resupply"\n]\n', ']\nareas.head = ["ECS"]\n')
    assert saved(document, draft) == "\ufeff" + wanted.replace("\n", "\r\n")


def test_a_table_over_several_lines_keeps_its_comments(tmp_path):
    document = opened(tmp_path, TOML_1_1)
    draft = document.draft.with_value(("custom", "Lance", "penetrating"), 4)
    wanted = TOML_1_1.replace("= 5", "= 4").replace('["Lance"]', '["Lance", "ECS"]')
    assert saved(document, draft.adding(("areas", "arms"), "ECS")) == wanted


@pytest.mark.parametrize("style", TYPED)
def test_a_renamed_weapon_keeps_its_comments(tmp_path, style):
    document = opened(tmp_path, TYPED[style])
    assert "# Sharp." in saved(document, EDITS["rename"](document.draft))


@settings(max_examples=15)
@given(st.sampled_from(list(TYPED)), st.lists(st.sampled_from(list(EDITS)), unique=True))
def test_any_edits_of_any_style_read_back_as_the_draft(tmp_path_factory, style, edits):
    document = opened(tmp_path_factory.mktemp("units"), TYPED[style])
    for edit in edits:
        if edit != "rename" or document.draft.get(("custom", "Lance")):
            text = saved(document, EDITS[edit](document.draft))
            assert all(c in text for c in ("# My own.", "# The end.") if c in TYPED[style])


def test_it_knows_a_file_that_is_not_its_own(tmp_path):
    document = opened(tmp_path, DOTTED)
    (tmp_path / "other.toml").write_text(DOTTED)
    assert not document.would_overwrite(document.path)
    assert not document.would_overwrite(tmp_path / "new.toml")
    assert document.would_overwrite(tmp_path / "other.toml")
    document.path.write_text(INLINE)
    assert document.would_overwrite(document.path)


def test_a_file_that_cannot_be_written_says_why(tmp_path):
    document = opened(tmp_path, DOTTED)
    with pytest.raises(InputError, match=r"inner\.toml: "):
        document.save(document.draft, document.path / "inner.toml")
    with pytest.raises(InputError, match="too long"):
        files.chosen_path("a" * 300, document.path)
    assert list(tmp_path.iterdir()) == [document.path]
