"""The Turn's menu never proposes a pointless order while a useful one exists."""

import pytest

from ggg_tui.rules.grid import Zone
from tests import proposal_sweep
from tests.proposal_sweep import menu_for
from tests.skirmish import Skirmish, at, grunt, gunner, mecha
from tests.sweeps import sampled


def first(s):
    """The order on the line that the cursor starts on."""
    return menu_for(s.turn)._order


def proposal(s, action):
    return menu_for(s.turn).adviser.best(action).order


def test_the_cursor_passes_over_a_net_that_deals_nothing():
    s = Skirmish(
        A=at("B2", mecha(arms=["Finger Net"])),
        x=at("E2", grunt("Destroyer", enhancements={"armor": 4})),
    )
    assert s.forecast("Finger Net", "x", to="C2").odds.damage.mean < 0.05
    assert first(s).weapon != "Finger Net"


def test_a_boost_goes_further_than_a_move_could():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", grunt()))
    assert proposal(s, "Boost").to.distance(Zone.parse("B2")) > 1


def test_a_repair_goes_to_the_ally_that_is_damaged():
    s = Skirmish(
        A=at("B2", mecha(arms=["Jury Rig"])),
        B=at("B3", mecha()),
        C=at("B1", mecha(), damage=7),
        x=at("M8", grunt()),
    )
    assert proposal(s, "Jury Rig").target == "C"


@pytest.mark.parametrize("armed", ["B", "C"])
def test_an_assist_goes_to_the_ally_that_has_a_shot(armed):
    sheets = {"B": mecha(), "C": mecha(), armed: gunner()}
    s = Skirmish(
        A=at("B2", gunner()), B=at("B3", sheets["B"]), C=at("B1", sheets["C"]), x=at("F2", grunt())
    )
    assert menu_for(s.turn).adviser.best("Assist", "Gun").order.dial("ally") == armed


def test_a_proposed_step_leaves_the_zones_of_a_declared_blast():
    mortar = gunner(tier="grunt", gun={"blast": True})
    s = Skirmish(A=at("C3", gunner()), x=at("E5", mortar), intents=True)
    s.declare("Attack", "Gun", zone="D2")
    assert (first(s).weapon, first(s).target) == ("Gun", "x")
    assert (first(s).to or s.A.zone) not in s.x.intent.zones


@pytest.mark.parametrize("seed", sampled(range(4), 2))
def test_no_proposal_is_pointless_in_seeded_battles(seed):
    turns, faults = proposal_sweep.sweep(seed, most=6)
    assert (turns > 0, faults) == (True, [])


def test_a_maneuver_steps_out_of_range_if_it_can():
    armored = mecha(enhancements={"armor": 3})
    s = Skirmish(A=at("B2", armored), x=at("H2", gunner(tier="grunt")), intents=True)
    s.declare("Attack", "Gun", "A")
    assert proposal(s, "Maneuver").to.x == 0


def test_the_cursor_passes_over_a_shot_that_may_maim_an_ally_in_a_duel():
    s = Skirmish(
        A=at("B2", gunner(gun={"penetrating": 3})),
        B=at("E2", mecha(), duel="x", damage=7),
        x=at("E2", grunt(), duel="B", damage=10),
    )
    adviser = menu_for(s.turn).adviser
    shot = adviser.best("Attack", "Gun")._replace(score=10)  # However well the veteran rates it.
    assert adviser.first_choice([shot, adviser.best("Maneuver")]).order.action == "Maneuver"


@pytest.mark.parametrize(("armor", "action"), [(3, "Attack"), (6, "Maneuver")])
def test_under_fire_the_cursor_prefers_cover_to_a_slight_shot(armor, action):
    foe = gunner(tier="grunt", enhancements={"armor": armor})
    s = Skirmish(A=at("E2", gunner()), x=at("G2", foe), intents=True)
    s.declare("Attack", "Gun", "A")
    assert first(s).action == action


def test_the_cursor_prefers_cover_to_an_aim_for_a_slight_shot():
    s = Skirmish(A=at("B2", gunner()), x=at("G2", grunt(enhancements={"armor": 9})))
    adviser = menu_for(s.turn).adviser
    aim = adviser.best("Aim", "Gun")
    assert adviser.first_choice([aim, adviser.best("Maneuver")]).order.action == "Maneuver"


@pytest.mark.parametrize(
    ("own", "ally", "possible"), [("B2", "B3", True), ("B2", "M8", False), ("M8", "B3", False)]
)
def test_a_synchro_attack_is_possible_only_with_both_in_range(own, ally, possible):
    s = Skirmish(A=at(own, gunner()), B=at(ally, gunner()), x=at("C2", grunt()))
    adviser = menu_for(s.turn).adviser
    assert adviser.is_possible("Synchro Attack", "Gun") == possible
    assert (adviser.best("Synchro Attack", "Gun").refusal is None) == possible
