"""Where a Prototype is shown."""

import pytest

from ggg_tui.data import codex
from ggg_tui.ui.battle import cards, sheets
from tests.abilities.prototypes.fitting import fitted
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, grunt, gunner


def holding():
    return Skirmish(A=at("B2", fitted(gunner(), "Heliostat", "Lamprey")), x=at("E2", grunt()))


@pytest.mark.parametrize(("width", "words"), [(30, "Heliostat, Lamprey"), (16, "2 Prototypes")])
def test_a_units_panel_names_its_prototypes_or_counts_them(width, words):
    s = holding()
    assert [str(line) for line in cards.notes(s.battle, s.A, width, 0)] == [words]


def test_the_sheet_and_the_codex_mark_a_prototype_as_a_house_rule():
    s = holding()
    page = "\n".join(map(str, sheets.whole_sheet(CONTENT, s.battle, s.A, {}, 80)))
    assert CONTENT.entries["Lamprey"].text in page.partition("Prototypes (House rules)")[2]
    (found, *_) = codex.search(CONTENT, "prototype lamprey")
    assert codex.heading(found) == "Prototype, Energy, House rule"
