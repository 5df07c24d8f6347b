import pytest

from ggg_tui.data.custom_weapons import Design, weapon_tables
from tests.content import CONTENT

# Least and longest Range, Accuracy, Penetration, Energy.
TEMPLATES = {
    "Melee": (0, 1, 1, 1, 0),
    "Ballistic": (0, 7, 1, 0, 0),
    "Beam": (0, 5, 0, 0, 0),
    "Missile": (1, 7, 0, 1, 0),
}
# The cost, how often it may be bought, and then a keyword or the numbers after one purchase.
PURCHASES = {
    "Melee": {
        "returning": (1, 9, (0, 2, 1, 1, 0)),
        "penetrating": (1, 9, (0, 1, 1, 2, 0)),
        "accurate": (2, 9, (0, 1, 2, 1, 0)),
        "remote": (1, 1, "Remote"),
        "reliable": (6, 1, "Reliable"),
        "unwieldy": (-2, 1, "Unwieldy"),
        "hungry": (-3, 5, (0, 1, 1, 1, 1)),
        "technique": (-4, 1, "Technique"),
        "stray": (-1, 0, "Stray"),  # None without Returning.
    },
    "Ballistic": {
        "long_range": (1, 3, (0, 8, 1, 0, 0)),
        "penetrating": (1, 10, (0, 7, 1, 1, 0)),
        "accurate": (2, 9, (0, 7, 2, 0, 0)),
        "remote": (2, 1, "Remote"),
        "blast": (5, 1, "Blast"),
        "reliable": (6, 1, "Reliable"),
        "short_range": (-1, 3, (0, 5, 1, 0, 0)),
        "slow": (-2, 1, "Slow"),
        "heavy": (-2, 1, "Heavy"),
        "blind_spot": (-4, 1, (3, 7, 1, 0, 0)),
        "defective": (-5, 1, "Defective"),
        "one_shot": (-6, 1, "One-Shot"),
    },
    "Beam": {
        "penetrating": (1, 10, (0, 5, 0, 1, 0)),
        "long_range": (1, 5, (0, 6, 0, 0, 0)),
        "remote": (1, 1, "Remote"),
        "accurate": (2, 10, (0, 5, 1, 0, 0)),
        "blast": (5, 1, "Blast"),
        "reliable": (6, 1, "Reliable"),
        "short_range": (-1, 2, (0, 3, 0, 0, 0)),
        "hungry": (-2, 5, (0, 5, 0, 0, 1)),
        "blind_spot": (-3, 1, (3, 5, 0, 0, 0)),
        "technique": (-4, 1, "Technique"),
        "overheating": (-5, 1, "Overheating"),
    },
    "Missile": {
        "dogfighter": (1, 1, (0, 7, 0, 1, 0)),
        "long_range": (1, 3, (1, 8, 0, 1, 0)),
        "penetrating": (1, 9, (1, 7, 0, 2, 0)),
        "accurate": (2, 10, (1, 7, 1, 1, 0)),
        "remote": (2, 1, "Remote"),
        "blast": (3, 1, "Blast"),
        "reliable": (6, 1, "Reliable"),
        "slow": (-1, 1, "Slow"),
        "linear": (-1, 1, "Linear"),
        "short_range": (-2, 2, (1, 4, 0, 1, 0)),
        "blind_spot": (-3, 1, (4, 7, 0, 1, 0)),
        "defective": (-5, 1, "Defective"),
        "one_shot": (-6, 1, "One-Shot"),
    },
}
CLASHES = {
    "Melee": "remote+technique remote+unwieldy",
    "Ballistic": "long_range+short_range remote+one_shot short_range+blind_spot slow+one_shot "
    "heavy+blind_spot",
    "Beam": "long_range+short_range remote+technique remote+overheating short_range+blind_spot",
    "Missile": "dogfighter+blind_spot long_range+short_range remote+one_shot slow+one_shot "
    "short_range+blind_spot",
}


def numbers(weapon):
    return weapon.min_range, weapon.max_range, weapon.accuracy, weapon.penetration, weapon.energy


def complains(about, kind, **bought):
    return any(
        about in problem for problem in Design(weapon_tables(CONTENT)[kind], bought).problems()
    )


@pytest.mark.parametrize("kind", TEMPLATES)
def test_each_table_has_its_template_and_sells_only_what_the_rulebook_lists(kind):
    weapon = Design(weapon_tables(CONTENT)[kind], {}).weapon()
    assert (weapon.type, numbers(weapon), weapon.keywords) == (kind, TEMPLATES[kind], ())
    assert set(weapon_tables(CONTENT)[kind].purchases) == set(PURCHASES[kind])


@pytest.mark.parametrize(
    ("kind", "name"), [(kind, name) for kind, table in PURCHASES.items() for name in table]
)
def test_each_purchase_has_its_cost_limit_and_effect(kind, name):
    cost, most, effect = PURCHASES[kind][name]
    design = Design(weapon_tables(CONTENT)[kind], {name: 1})
    expected = (TEMPLATES[kind], (effect,)) if isinstance(effect, str) else (effect, ())
    assert (numbers(design.weapon()), design.weapon().keywords) == expected
    assert design.cost == cost
    assert not complains("limit", kind, **{name: most})
    assert complains("limit", kind, **{name: most + 1})


@pytest.mark.parametrize("kind", CLASHES)
def test_exactly_these_pairs_cannot_be_combined(kind):
    found = {
        frozenset((one, other))
        for one in PURCHASES[kind]
        for other in PURCHASES[kind]
        if complains("combined", kind, **{one: 1, other: 1})
    }
    assert found == {frozenset(pair.split("+")) for pair in CLASHES[kind].split()}


@pytest.mark.parametrize(("returning", "most"), [(1, 1), (4, 2), (9, 5)])
def test_stray_goes_up_to_half_of_returning(returning, most):
    assert not complains("limit", "Melee", returning=returning, stray=most)
    assert complains("limit", "Melee", returning=returning, stray=most + 1)


@pytest.mark.parametrize(("cost", "legal"), [(0, False), (1, True), (5, True), (6, False)])
def test_a_weapon_costs_from_one_to_five(cost, legal):
    assert complains("UP", "Beam", penetrating=cost) != legal


def test_drawbacks_pay_for_more_and_purchases_add_to_the_template():
    axe = Design(
        weapon_tables(CONTENT)["Melee"],
        {"accurate": 3, "penetrating": 6, "hungry": 1, "technique": 1},
    )
    assert (axe.cost, list(axe.problems())) == (6 + 6 - 3 - 4, [])
    assert numbers(axe.weapon()) == (0, 1, 4, 7, 1)
