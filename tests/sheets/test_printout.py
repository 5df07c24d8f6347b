from markdown_it import MarkdownIt

from ggg_tui.sheets.draft import Draft
from ggg_tui.sheets.library import find_file, find_unit
from ggg_tui.sheets.printout import at_the_start, markdown
from ggg_tui.sheets.unit_writer import UnitDocument


def shown(draft):
    """The words of each heading, paragraph and cell, as a reader of Markdown shows them."""
    tokens = MarkdownIt().enable("table").parse(markdown(draft.build))
    inline = (token.children for token in tokens if token.type == "inline")
    return ["".join(part.content for part in parts if part.type == "text") for parts in inline]


def test_the_sheet_has_the_budget_and_every_entry():
    draft = UnitDocument.open(find_file("Queen Minerva")).draft
    words = shown(draft)
    assert words[1] == "PC, Dynamic Chassis, Arc 1. UP 30/30, Enhancements 3/3, Powers 3/3."
    assert {gear.label for gear in draft.sheet.gear} <= set(words)


def test_a_name_shows_as_typed():
    name = "[/] *機体* | <b>&amp; #"
    draft = Draft.blank(name).with_value(("custom", name), {"type": "Melee", "penetrating": 5})
    assert shown(draft.adding(("areas", "arms"), name)).count(name) == 2


def test_a_broken_rule_is_printed():
    draft = Draft.blank().with_value(("enhancements", "evasion"), 4)
    assert shown(draft)[-1] == "Enhancements: 4, and the limit is 3"


def test_the_attributes_count_the_module_of_the_first_form():
    halcyon = find_unit("Halcyon")
    assert at_the_start(halcyon).evasion > halcyon.attributes.evasion
    assert at_the_start(halcyon).armor == halcyon.attributes.armor
