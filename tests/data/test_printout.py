import pytest
from markdown_it import MarkdownIt

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.data.library import find_file, find_unit
from ggg_tui.data.printout import markdown, starting_attributes
from tests.content import CONTENT


def shown(draft):
    """The words of each heading, paragraph and cell, as a reader of Markdown shows them."""
    tokens = MarkdownIt("gfm-like").parse(markdown(CONTENT, draft.build))
    inline = (token.children for token in tokens if token.type == "inline")
    return ["".join(part.content for part in parts if part.type == "text") for parts in inline]


def test_the_sheet_has_the_budget_and_every_entry():
    draft = UnitDocument.open(CONTENT, find_file(CONTENT, "Queen Minerva")).draft
    words = shown(draft)
    assert words[1] == "PC, Dynamic Chassis, Arc 1. UP 30/30, Enhancements 3/3, Powers 3/3."
    assert {gear.label for gear in draft.sheet.gear if not gear.lock} <= set(words)


def test_a_name_shows_as_typed():
    name = "[/] *機体* | <b>&amp; #"
    draft = Draft.blank(CONTENT, name).with_value(
        ("custom", name), {"type": "Melee", "penetrating": 5}
    )
    assert shown(draft.adding(("areas", "arms"), name)).count(name) == 2


@pytest.mark.parametrize(
    "words",
    [
        *(
            "# a #",
            "- a",
            "+ a",
            "1. a",
            "12) a",
            "> a",
            "---",
            "***",
            "~~a~~",
            "`a`",
            "_a_",
            "a\\",
        ),
        *("![a](b)", "<a@b.org>", "&#65;", "http://b.org", "www.b.org", "a@b.org", "[a]: b"),
    ],
)
def test_markup_in_a_users_words_stays_text(words):
    draft = Draft.blank(CONTENT, words).with_value(("description",), words)
    draft = draft.with_value(("pilot", "bane"), words)
    tokens = MarkdownIt("gfm-like").parse(markdown(CONTENT, draft.build))
    assert {part.type for token in tokens for part in token.children or ()} == {"text"}
    assert shown(draft).count(words) == 3


def test_ordinary_punctuation_has_no_backslashes():
    words = 'Mk. II (long-range): fast & 100% loud, isn\'t it? "Yes!" +2/-1'
    assert "\\" not in markdown(
        CONTENT, Draft.blank(CONTENT).with_value(("description",), words).build
    )
    for name in "Queen Minerva", "Halcyon", "Nine Billion":
        assert "\\" not in markdown(
            CONTENT, UnitDocument.open(CONTENT, find_file(CONTENT, name)).draft.build
        )


def test_only_a_reserve_that_was_chosen_is_printed_and_it_stands_apart():
    assert "Radiant Fist" not in markdown(CONTENT, Draft.blank(CONTENT).build)
    sheet = markdown(CONTENT, Draft.blank(CONTENT).adding(("reserve",), "Radiant Fist").build)
    owned, reserve = sheet.split("## Reserve")
    assert ("Radiant Fist" in owned, "Radiant Fist" in reserve) == (False, True)


def test_a_broken_rule_is_printed():
    draft = Draft.blank(CONTENT).with_value(("enhancements", "evasion"), 4)
    assert shown(draft)[-1] == "Enhancements: 4, and the limit is 3"


def test_the_attributes_count_the_module_of_the_first_form():
    halcyon = find_unit(CONTENT, "Halcyon")
    assert starting_attributes(CONTENT, halcyon).evasion > halcyon.attributes.evasion
    assert starting_attributes(CONTENT, halcyon).armor == halcyon.attributes.armor
