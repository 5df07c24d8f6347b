import pytest

from ggg_tui.rules.state import Effect
from tests.skirmish import Skirmish, at, grunt, gunner, order

TRADE = {"trade": "on"}


def duel_of_odds(advantages=0, disadvantages=0, **gun):
    """A shoots at x, helped by this many Assists and hindered by this many Suppressions."""
    effects = (
        *(Effect("Assisted", clock=str(n), other="x") for n in range(advantages)),
        *(Effect("Shaken", clock=str(n)) for n in range(disadvantages)),
    )
    return Skirmish(A=at("B2", gunner(gun=gun), effects=effects), x=at("D2", grunt()))


@pytest.mark.parametrize(
    ("advantages", "disadvantages", "dice", "kept"),
    [
        (1, 0, (3, 7), 7),
        (2, 0, (3, 7, 5), 7),
        (0, 1, (7, 3), 3),
        (0, 2, (7, 2, 5), 2),
        (1, 1, (4,), 4),
        (3, 2, (6, 2), 6),
        (1, 2, (6, 2), 2),
    ],
)
def test_they_cancel_and_each_one_left_adds_a_die(advantages, disadvantages, dice, kept):
    assert duel_of_odds(advantages, disadvantages).attack("Gun", "x", *dice).x.damage == kept


@pytest.mark.parametrize(("advantages", "dice"), [(2, (3, 4)), (4, (1, 2, 4))])
def test_every_two_advantages_trade_for_an_added_die(advantages, dice):
    assert duel_of_odds(advantages).attack("Gun", "x", *dice, dials=TRADE).x.damage == 7


@pytest.mark.parametrize(("advantages", "disadvantages"), [(0, 0), (1, 0), (3, 0), (2, 1), (0, 2)])
def test_only_an_even_number_of_net_advantages_can_be_traded(advantages, disadvantages):
    s = duel_of_odds(advantages, disadvantages)
    assert s.why_not("Attack", "Gun", "x", dials=TRADE) == "cannot set trade to on"


@pytest.mark.parametrize(("dice", "burnt"), [((3, 4), 0), ((4, 3, 5), 5)])
def test_after_a_trade_the_first_die_gives_the_parity(dice, burnt):
    s = duel_of_odds(2, overheating=1).attack("Gun", "x", *dice, dials=TRADE)
    assert (s.x.damage, s.A.damage) == (7, burnt)


def test_where_parity_matters_the_roller_may_keep_the_lower_die():
    s = duel_of_odds(1, overheating=1).attack("Gun", "x", 6, 5, "5")
    assert (s.x.damage, s.A.damage) == (5, 0)


def test_by_default_the_die_that_deals_most_is_kept():
    s = duel_of_odds(1, overheating=1).attack("Gun", "x", 6, 5, 2)
    assert (s.x.damage, s.A.damage) == (6, 2)


def test_of_two_dice_that_miss_the_harmless_one_is_kept():
    s = duel_of_odds(1, overheating=1, accurate=0).attack("Gun", "x", 4, 1)
    assert (s.x.damage, s.A.damage) == (0, 0)


def test_with_a_disadvantage_the_lowest_die_is_kept_whatever_its_parity():
    s = duel_of_odds(0, 1, overheating=1).attack("Gun", "x", 7, 2, 3)
    assert (s.x.damage, s.A.damage) == (2, 3)


def test_each_target_of_one_roll_reads_as_many_dice_as_its_advantages_call_for():
    helped = (Effect("Assisted", other="y"),)
    s = Skirmish(
        A=at("B2", gunner(gun={"blast": 1}), effects=helped),
        x=at("E2", grunt()),
        y=at("E3", grunt()),
    )
    s.attack("Gun", "x", 3, 7)
    assert (s.x.damage, s.y.damage) == (3, 7)


@pytest.mark.parametrize(
    ("advantages", "target", "stale"), [(2, "x", []), (1, "x", ["trade"]), (1, "nobody", [])]
)
def test_a_turn_names_the_dials_that_no_longer_apply(advantages, target, stale):
    turn = duel_of_odds(advantages).turn
    assert turn.stale_dials(order("Attack", "Gun", target, dials=TRADE)) == stale
