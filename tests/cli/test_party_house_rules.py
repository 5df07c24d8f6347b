"""A party that is sound under some house rules, and is opened under others."""

import pytest

from ggg_tui.data.homebrew import with_packs
from ggg_tui.data.reading import FileError
from ggg_tui.party.party_file import PartyFile
from tests.content import CONTENT
from tests.pack_rules import install_rules
from tests.party.parties import written

# By the book it has a Threshold of 8 and a Willpower of 4: at most 31 Damage, and 12 wounds.
PARTY = """\
name = "Hurt"
[member.Anvil]
{hurt}
[sheet.Anvil]
name = "Anvil"
chassis = "Dynamic"
"""


@pytest.fixture(autouse=True)
def packs():
    install_rules("[Dynamic]\nattributes = { threshold = 12 }", "Thick Hulls", "hulls")
    install_rules("[Professional]\nnumbers = { willpower = 6 }", "Grit")
    install_rules("[Heavy]\nnumbers = { range = 3 }", "Tides")


def problems(hurt, *on):
    file = PartyFile(with_packs(CONTENT, on), written(PARTY.format(hurt=hurt)).path)
    with pytest.raises(FileError) as read:
        file.read()
    with pytest.raises(FileError) as changed:
        file.change(lambda party: None)
    assert changed.value.problems == read.value.problems
    return read.value.problems


@pytest.mark.parametrize(
    ("hurt", "on", "needed"),
    [
        ("damage = 32", [], "Thick Hulls"),
        ("damage = 32", ["Tides"], "Thick Hulls"),
        ("wounds = [5, 0, 0]", [], "Grit"),
        ("damage = 32\nwounds = 13", [], "Grit and Thick Hulls"),
    ],
)
def test_the_error_names_the_packs_that_a_hurt_party_needs(hurt, on, needed):
    assert problems(hurt, *on)[0].startswith(f"it needs the house rules of {needed}; ")


def test_the_error_names_a_pack_that_lowers_the_limit():
    install_rules("[Dynamic]\nattributes = { threshold = 5 }", "Tin")
    assert problems("damage = 31", "Tin", "Tides")[0].startswith(
        "it breaks the house rules of Tin;"
    )


def test_a_mistake_that_no_pack_allows_blames_none():
    (problem,) = problems("damage = 48")
    assert "damage" in problem
    assert "31" in problem


def test_the_option_that_the_error_gives_opens_the_party(ggg):
    written(PARTY.format(hurt="damage = 32"))
    refused = ggg("check", "Hurt")
    assert "or add --pack 'Thick Hulls'\n" in refused.out + refused.err
    assert ggg("check", "Hurt", "--pack", "Thick Hulls")[0] == 0
