"""The words of the list of coming attacks: that they are whole, and true of the moment."""

from ggg_tui.rules.grid import Zone
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Phase
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.incoming import IncomingOverlay
from ggg_tui.ui.battle.prompts.plans import plan_note
from tests.skirmish import Skirmish, at, grunt, gunner, order

HERO, FOE = gunner(tier="grunt", name="Hero"), gunner(tier="grunt", name="Foe")


def declared(action="Attack", weapon="Gun", foe=FOE, hero=HERO, zone="H2"):
    s = Skirmish(size=(12, 8), A=at("B2", hero), x=at(zone, foe), intents=True)
    s.declare(action, weapon, "A")
    return s


def listed(s, width=97, height=4):
    shown = BoardView(s.battle, "A")
    (overlay := IncomingOverlay()).draw(shown, Side.SQUAD, s)
    return [" ".join(line.plain.split()) for line in overlay.lines(shown, width, height, "f")]


def test_a_way_out_is_offered_only_while_the_unit_can_still_move():
    s = declared()
    assert listed(s)[1].endswith("move to A2 to foil it")
    s.state.phase = Phase.ACTION
    assert listed(s)[1].endswith("100% ~5.5")


def test_the_total_names_a_condition_that_the_attack_leaves():
    s = declared(weapon="Needle Storm", foe=grunt(arms=["Needle Storm"]), zone="E2")
    assert "Pinned Down" in listed(s)[0]
    assert "Pinned Down" in listed(s, 40)[0]


def test_the_total_does_not_say_that_nothing_comes_while_an_attack_lands():
    s = declared()
    s.state.turn, s.state.phase = s.state.initiative.index("x"), Phase.ACTION
    assert listed(s)[0].startswith("─ Still to come on Hero: nothing")


def test_a_long_order_is_not_run_into_its_odds():
    s = declared("Suppress", hero=gunner(tier="grunt", name="Her Majesty's Heavy Cruiser"))
    assert "… 100%" in listed(s)[1]


def test_a_weapon_that_can_deal_no_damage_shows_what_it_does_instead():
    s = Skirmish(A=at("B2", "Paladin"), x=at("D2", "Avis"))
    note = plan_note(s.turn.plan(order("Attack", "Finger Net", zone="D2")))
    assert note.plain.endswith("% Netted")


def test_a_way_out_says_when_it_takes_a_boost():
    s = declared()
    s.A.zone, s.A.energy = Zone.parse("C2"), 0
    assert listed(s)[1].endswith("Boost to A2 to foil it")
    assert listed(s, 40, 2)[1].endswith("Boost to A2")
