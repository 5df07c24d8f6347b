"""The search must find the attack that scoring every legal one would, with few forecasts."""

import pytest

from ggg_tui.gm import attack_search
from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.veteran import Veteran
from ggg_tui.rules.orders import ASSIST, ATTACK, ENGAGE, SUPPRESS
from ggg_tui.rules.state import Effect, Until
from tests.gm.choices import next_order
from tests.skirmish import Skirmish, at, grunt, gunner


def weakest_foe_maneuvers():
    cover = Effect("Maneuvering", Until.TURN_BEGINS, "x", amount=3)
    return Skirmish(
        A=at("C5", gunner()),
        x=at("E4", grunt(), damage=6, effects=(cover,)),
        y=at("E6", grunt()),
    )


def weakest_foe_is_in_cover():
    return Skirmish(
        {"E4": "#"}, A=at("C5", gunner()), x=at("E4", grunt(), damage=2), y=at("E6", grunt())
    )


def weakest_foe_is_screened():
    return Skirmish(A=at("C5", gunner()), x=at("D5", grunt()), y=at("E5", grunt(), damage=8))


def only_foe_duels_an_ally():
    return Skirmish(
        A=at("C5", gunner()), B=at("E5", gunner(), duel="x"), x=at("E5", grunt(), duel="B")
    )


def moving_costs_an_advantage():
    foe = gunner(tier="grunt")
    return Skirmish(A=at("C5", gunner("Ballistic")), x=at("F5", foe), y=at("F7", foe))


@pytest.mark.parametrize(
    "position",
    [
        weakest_foe_maneuvers,
        weakest_foe_is_in_cover,
        weakest_foe_is_screened,
        only_foe_duels_an_ally,
        moving_costs_an_advantage,
    ],
)
def test_one_forecast_finds_the_best_of_all_legal_attacks(position, monkeypatch):
    turn, forecast = position().turn, []
    survey = Veteran().survey(turn.battle, turn.unit)
    actions = (turn.actions[name] for name in (ATTACK, SUPPRESS, ASSIST, ENGAGE))
    plans = (turn.plan(order) for action in actions for order in turn.orders(action))
    best = max(score_attack(survey, plan).score for plan in plans)

    def counted(survey, plan):
        forecast.append(plan)
        return score_attack(survey, plan)

    monkeypatch.setattr(attack_search, "score_attack", counted)
    (found,) = attack_search.best_attacks(turn, survey, 1)
    assert found.score == pytest.approx(best, abs=attack_search.MIN_IMPROVEMENT)
    assert len(forecast) == 1


@pytest.mark.parametrize(("bought", "borrows"), [(0, False), (6, True)])
def test_it_borrows_an_allys_heavy_weapon_to_finish_a_foe(bought, borrows):
    gun = {"accurate": bought, "penetrating": bought}
    ally = gunner(gun=gun, bonus={"accuracy": -10, "penetration": -10})  # A poor shot itself.
    s = Skirmish(A=at("B2", gunner()), x=at("E2", gunner(), damage=12), B=at("B3", ally))
    assert (next_order(s).action == "Synchro Attack") is borrows
