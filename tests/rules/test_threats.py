import pytest

from ggg_tui.rules.grid import Zone
from ggg_tui.rules.incoming import Incoming
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.threats import is_far_out_of_reach
from tests.skirmish import Skirmish, armed, at, grunt, mecha


def attackers(s, zone):
    turns = Incoming(s.battle, s.A.side).at(s.A, Zone.parse(zone)).turns
    return [each.unit.id for each in turns if "A" in each.risks]


def columns(s, row="5"):
    return "".join(c for c in "ABCDEFGHIJKLMN"[: s.battle.field.width] if attackers(s, c + row))


def test_an_enemy_threatens_its_range_and_one_step():
    # A Beam reaches 5.
    assert columns(Skirmish(A=at("A1", mecha()), x=at("N5", armed("Beam")))) == "HIJKLMN"


def test_a_maimed_weapon_leaves_only_the_slam():
    s = Skirmish(A=at("A1", mecha()), x=at("N5", armed("Beam"), maimed=(Area.ARMS,)))
    assert columns(s) == "LMN"


def test_an_enemy_held_in_a_duel_has_no_step():
    s = Skirmish(
        A=at("A1", mecha()), B=at("N5", mecha(), duel="x"), x=at("N5", armed("Beam"), duel="B")
    )
    assert columns(s) == "IJKLMN"


def test_a_screen_shelters_the_zones_behind_it():
    s = Skirmish(size=(9, 1), A=at("A1", mecha()), B=at("E1", mecha()), x=at("H1", armed("Beam")))
    assert columns(s, "1") == "EFGHI"


def test_every_enemy_that_can_reach_a_zone_is_named():
    s = Skirmish(A=at("A1", mecha()), x=at("N5", mecha()), y=at("J5", mecha()))
    assert attackers(s, "L5") == ["x", "y"]


@pytest.mark.parametrize("unit", ["Penderecki", "Kagutsuchi", "Halcyon", "Paladin"])
def test_a_draft_that_is_far_out_of_reach_has_no_legal_plan(unit):
    foes = {key: at(f"{key.upper()}2", grunt()) for key in "abcdefghijklmn"}
    turn = Skirmish(A=at("A1", unit), **foes).turn
    drafts = [draft for action in turn.actions.values() for draft in turn.drafts(action)]
    far = [draft for draft in drafts if is_far_out_of_reach(turn, draft)]
    assert far
    assert [draft for draft in far if any(turn.plans(draft))] == []
