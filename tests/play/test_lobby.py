import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.play.lobby import Lobby, Mode, cost
from ggg_tui.rules.sheet import Attributes
from tests.content import CONTENT


def lobby(mode, operation="Glory at the Gate"):
    return Lobby(mode, find_operation(CONTENT, operation))


def owners(setup):
    return {starter.name: starter.seat for starter in setup.starters}


def test_in_co_op_each_player_owns_units_against_an_ai():
    setup, seats = lobby(Mode.COOP).to_setup()
    assert owners(setup) == {
        "Kagutsuchi": "seat1",
        "Penderecki": "seat2",
        "Power": "gm",
        "Bravery": "gm",
    }
    assert [seat.ai for seat in seats] == ["", "", "veteran"]


def test_a_human_gm_keeps_secrets_and_a_versus_player_has_none():
    setup, seats = lobby(Mode.GM).to_setup()
    assert [seat.ai for seat in seats] == ["", ""]
    assert [starter.name for starter in setup.starters if starter.secret] == ["Power"]
    versus = Lobby(
        Mode.VERSUS,
        find_operation(CONTENT, "Glory at the Gate"),
        against=[find_unit(CONTENT, "Maxwell")],
    )
    assert not any(starter.secret for starter in versus.to_setup()[0].starters)


def test_there_are_from_two_to_six_seats():
    for mode in Mode:
        table = lobby(mode)
        assert table.why_not_remove(table.players[0]) == "2 at least"
        for _ in range(4):
            assert table.why_not_add() is None
            table.add()
        assert table.why_not_add() == "6 at most"
        assert table.why_not_remove(table.players[0]) is None


def test_a_side_drafts_from_one_budget_equal_to_the_others():
    table = lobby(Mode.VERSUS)
    blue, grunt = table.players[0], find_unit(CONTENT, "Bravery")
    assert (table.budget, table.why_not_draft(blue, grunt)) == (4, "over budget")
    blue.units.pop()
    friend = table.add([grunt])
    assert friend.side is blue.side
    assert table.why_not_draft(blue, grunt) is None
    assert table.why_not_draft(blue, find_unit(CONTENT, "Paladin")) == "over budget"
    table.budget = 3
    assert table.why_not_start() == "Red is over budget"


def test_every_seat_needs_a_unit_and_a_name_of_its_own():
    table = lobby(Mode.VERSUS)
    third = table.add()
    assert table.why_not_start() == "Player 3 has no unit"
    assert table.why_not_name(third, "player  1") == "another seat has that name"


def test_the_people_stay_when_the_mode_changes():
    table = lobby(Mode.GM)
    table.players[0].name = "Player 2"
    assert [player.name for player in table.in_mode(Mode.COOP).players] == ["Player 2", "Player 1"]


def test_a_unit_that_is_given_to_another_seat_leaves_the_first():
    table, unit = lobby(Mode.COOP), find_unit(CONTENT, "Kagutsuchi")
    first, second = table.players
    table.draft(second, unit)
    assert (first.units.count(unit), second.units.count(unit)) == (0, 1)
    table.draft(second, unit)
    table.draft(first, unit)
    assert (first.units.count(unit), second.units.count(unit)) == (1, 1)


def test_in_versus_a_friends_unit_is_paid_for_already_and_an_enemys_is_not_taken():
    table = lobby(Mode.VERSUS)
    blue, red = table.players
    friend, unit = table.add(), blue.units[0]
    assert table.why_not_draft(friend, unit) is None
    assert table.why_not_draft(red, unit) == "over budget"
    table.draft(red, unit)
    assert unit in blue.units


@pytest.mark.parametrize(
    ("name", "arc", "price"),
    [("Bravery", 1, 1), ("Bravery", 5, 2), ("Paladin", 1, 2), ("Power", 3, 2.8), ("Avis", 3, 8)],
)
def test_a_later_arc_costs_more(name, arc, price):
    assert cost(CONTENT, evolve(find_unit(CONTENT, name), arc=arc)) == price


def test_spent_xp_costs_more_and_the_budget_starts_large_enough():
    usual = find_unit(CONTENT, "Paladin")
    bare = evolve(usual, enhancements=Attributes())
    assert cost(CONTENT, bare) == cost(CONTENT, usual) == 2
    # Five Enhancements to a dear Attribute cost 30 UP.
    veteran = evolve(usual, enhancements=evolve(usual.enhancements, armor=5))
    assert (usual.enhancements.armor, cost(CONTENT, veteran)) == (0, 2.6)
    table = Lobby(Mode.VERSUS, find_operation(CONTENT, "Glory at the Gate"), [veteran, usual])
    assert (table.budget, table.why_not_start()) == (5, None)
    table.budget = 4
    assert table.why_not_start() == "Blue is over budget"
