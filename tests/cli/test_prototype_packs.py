import pytest

from tests.homebrew_pack import LENS, install_lens


def test_check_counts_a_packs_prototypes(ggg):
    install_lens()
    assert ggg("check", "Tides") == (0, "Tides: legal, 1 prototype\n", "")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Burning Glass", "Burning Gas", 'no Prototype is called "Burning Gas"; did you mean'),
        ("Lighthouse Lens", "ECS", 'name: there is already an entry called "ECS"'),
        ("range = 2", "range = 0", "numbers.range: must be from 1 to 9"),
        ("range = 2", "rang = 2", 'no key is called "rang"'),
        ("{range}", "{range.real}", 'text: no number is called "range.real"'),
        ("text =", "price =", "price: Burning Glass has no price to describe"),
    ],
)
def test_check_names_the_mistake_in_a_copy(ggg, old, new, message):
    ran = ggg("check", install_lens(LENS.replace(old, new)) / "prototypes/lens.toml")
    assert message in ran[2]
