import pytest

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.shop import offers, stock
from ggg_tui.rules.sheet import ARCHETYPES, EQUIPMENT, POWERS, Kind
from tests.content import CONTENT

SLOTS = [("archetypes",), ("features",), ("powers",)]
SLOTS += [("areas", area) for area in ("core", "arms", "other")]


def blank(tier):
    return Draft.blank(CONTENT).with_value(("tier",), tier)


def test_every_entry_can_be_bought_by_some_tier_and_sold_again():
    bought = set()
    for draft in map(blank, ("pc", "rival", "boss")):
        for slot in SLOTS:
            for entry in stock(draft, slot):
                found = (each.draft for each in offers(draft, slot, entry))
                if new := next((each for each in found if not draft.why_not(each)), None):
                    bought.add(entry.name)
                    assert new.removing(slot, 0).values == draft.values
    wanted = CONTENT.named(*ARCHETYPES, *EQUIPMENT, *POWERS, Kind.FEATURE)
    assert {name for name in wanted if not CONTENT.entries[name].implied} <= bought


def test_only_a_boss_is_shown_a_bosss_entries():
    assert CONTENT.entries["Bloodlust"] in stock(blank("boss"), ("archetypes",))
    assert CONTENT.entries["Bloodlust"] not in stock(blank("pc"), ("archetypes",))


@pytest.mark.parametrize(
    ("name", "choices"),
    [("Sidekick", ["Agile", "Tough"]), ("Signature Weapon", ["Slam"]), ("Resupply", [""])],
)
def test_an_entry_is_offered_once_for_each_choice(name, choices):
    slot = ("powers",) if name == "Signature Weapon" else ("areas", "other")
    assert [each.choice for each in offers(blank("pc"), slot, CONTENT.entries[name])] == choices
