"""The chance to win, on set positions. These hold for any sensible fit, and pin no weight."""

from itertools import pairwise

import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.gm.chance import Position, chance_to_win, fighters
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import Intent
from ggg_tui.rules.setup import Cue, Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Ending, Fate, Outcome, State
from ggg_tui.rules.victory import LAST_ROUND
from ggg_tui.rules.views import view
from tests.content import CONTENT
from tests.missions import mission, task
from tests.skirmish import Skirmish, at, gunner, mecha, order

GUNNER, GRUNT = gunner(), gunner(tier="grunt")


def pairs(amend=lambda setup: setup, **units):
    """Two gunners a side, all in Range."""
    usual = {"A": "B2", "B": "B4", "x": "E2", "y": "E4"}
    placed = {key: at(zone, GUNNER) for key, zone in usual.items()} | units
    return Skirmish(mission=amend, **placed).battle


def changed(battle, key, **fields):
    copy = battle.fork()
    for name, value in fields.items():
        setattr(copy[key], name, value)
    return chance_to_win(copy)


def in_round(battle, number):
    copy = battle.fork()
    copy.state.round = number
    return chance_to_win(copy)


def opening(setup):
    return Battle(setup, CONTENT.rulebook, State.opening(setup))


@pytest.mark.parametrize(("winner", "chance"), [(Side.SQUAD, 1), (Side.ENEMY, 0), (None, 0.5)])
def test_a_finished_battle_has_its_result(winner, chance):
    battle = pairs()
    battle.state.outcome = Outcome(winner, Ending.ROUT)
    assert chance_to_win(battle) == Position(battle).after({"x": 9}) == chance


def test_a_versus_mirror_is_even_until_initiative_is_rolled():
    side = [GUNNER, find_unit(CONTENT, "Paladin")]
    setup = evolve(open_field(CONTENT, side, side).to_setup(), versus=True)
    assert chance_to_win(opening(setup)) == pytest.approx(0.5)


def test_equal_sides_are_about_even_and_a_third_unit_is_a_large_lead():
    assert 0.4 < chance_to_win(pairs()) < 0.7
    assert chance_to_win(pairs(C=at("B6", GUNNER))) > 0.75
    assert chance_to_win(pairs(z=at("E6", GUNNER))) < 0.3


@pytest.mark.parametrize(
    "amend",
    [
        mission(),
        mission(x={"leader": True}, A={"leader": True}),
        mission(task("destroy", "x"), task("escape", at="A1"), time_limit=9),
        mission(task("defend", "A", "A1", rounds=6)),
        mission(task("draw fire", rounds=2, damage=30)),
        mission(task("maim", "x", area=Area.ARMS)),
        mission(y={"cue": Cue(after="x")}),
    ],
)
@pytest.mark.parametrize("foe", [GUNNER, "Avis", "Custos", "Gravagne"])
def test_more_damage_is_never_better_for_the_unit_that_takes_it(amend, foe):
    battle = pairs(amend, x=at("E2", foe))
    position = Position(battle)
    for key, sign in (("x", 1), ("y", 1), ("A", -1), ("B", -1)):
        chances = [sign * position.after({key: n}) for n in range(battle[key].capacity + 2)]
        assert all(a <= b for a, b in pairwise(chances)), key
        assert chances[0] < chances[5]


@pytest.mark.parametrize("foe", [GUNNER, GRUNT, "Avis"])
def test_after_foresees_the_position_that_the_damage_leaves(foe):
    battle = pairs(x=at("E2", foe))
    position = Position(battle)
    for damage in (3, battle["x"].level_size + 1, 2 * battle["x"].level_size):
        expected = changed(battle, "x", damage=damage)
        assert position.after({"x": damage}) == pytest.approx(expected, abs=0.01)
    # Not exactly: `after` leaves the survivors their targets, and their places in the order.
    gain = changed(battle, "x", fate=Fate.DESTROYED) - position.chance
    assert position.after({"x": 999}) - position.chance == pytest.approx(gain, rel=0.15)


def test_a_position_keeps_its_answers_as_the_battle_moves_on():
    battle = pairs(mission(x={"leader": True}))
    position, twin = Position(battle), Position(battle.fork())
    battle["x"].damage, battle["A"].fate = 20, Fate.DESTROYED
    assert position.after({"x": 5, "A": 3}) == twin.after({"x": 5, "A": 3})


def test_damage_that_ends_the_battle_gives_its_result():
    assert Position(pairs()).after({"x": 32, "y": 32}) == 1
    assert Position(pairs()).after({"x": 32, "y": 31}) < 1
    assert Position(pairs(mission(x={"leader": True}))).after({"x": 32}) == 1
    assert Position(pairs(mission(task("destroy", "x")))).after({"x": 32}) == 1
    assert Position(pairs(mission(task("escort", "B", "N9")))).after({"B": 32}) == 0
    assert Position(pairs(mission(B={"allied": True}))).after({"A": 32}) == 0


def test_a_last_stand_outlives_the_first_blow_that_would_destroy_it():
    battle = pairs(mission(x={"leader": True}), x=at("E2", "Custos"))
    assert chance_to_win(battle) < Position(battle).after({"x": 999}) < 1


def test_a_maim_matters_by_what_it_takes():
    battle = pairs(A=at("B2", GUNNER, damage=8))
    assert changed(battle, "A", maimed=("arms",)) < changed(battle, "A", maimed=("head",)) - 0.02


def test_a_spare_weapon_counts_for_more_where_one_maim_cannot_take_both():
    def chance(**areas):
        guns = {name: {"type": "Beam", "accurate": 6} for name in ("Gun", "Spare")}
        return chance_to_win(pairs(A=at("B2", mecha(custom=guns, **areas))))

    assert chance(arms=["Gun"], torso=["Spare"]) > chance(arms=["Gun", "Spare"])


@pytest.mark.parametrize("loss", [{"energy": 0}, {"genre": 0}, {"zone": Zone.parse("N9")}])
def test_a_unit_is_weaker_without_energy_genre_points_or_a_target_in_range(loss):
    battle = pairs(A=at("B2", gunner(head=["ECS"])))
    assert changed(battle, "A", **loss) < chance_to_win(battle)


@pytest.mark.parametrize("gear", [{"head": ["ECS"]}, {"features": ["Biological"]}])
def test_an_active_defense_or_healing_makes_a_unit_stronger(gear):
    assert chance_to_win(pairs(A=at("B2", gunner(**gear)))) > chance_to_win(pairs())


def test_it_is_better_to_act_next():
    battle = pairs()
    later = battle.fork()
    later.state.turn = 2
    assert chance_to_win(later) < chance_to_win(battle)


def test_a_declared_area_attack_threatens_only_its_zones():
    battle = pairs(x=at("E2", GRUNT))

    def declared_on(zone):
        return changed(battle, "x", intent=Intent(order("Attack", "Gun"), (Zone.parse(zone),)))

    assert declared_on("B2") < declared_on("H8")


def test_a_reinforcement_counts_for_more_the_sooner_it_comes():
    soon, late = (pairs(mission(z={"cue": Cue(round=n)}), z=at("N9", GUNNER)) for n in (2, 8))
    assert chance_to_win(soon) < chance_to_win(late) < chance_to_win(pairs())


@pytest.mark.parametrize(("cue", "wins"), [(Cue(round=3), False), (Cue(round=3, every=2), True)])
def test_a_rout_wins_unless_a_unit_that_is_not_of_a_wave_is_still_to_come(cue, wins):
    position = Position(pairs(mission(z={"cue": cue}), z=at("N9", GRUNT)))
    assert (position.after({"x": 99, "y": 99}) == 1) is wins


def test_damage_to_a_leader_counts_for_more():
    position = Position(pairs(mission(x={"leader": True})))
    assert position.after({"x": 20}) > position.after({"y": 20})


@pytest.mark.parametrize("goal", [task("reach", at="A9"), task("escort", "A", "A9")])
def test_it_is_better_to_be_near_the_goal(goal):
    battle = pairs(mission(goal))
    assert changed(battle, "A", zone=Zone.parse("B8")) > chance_to_win(battle)


def test_time_helps_a_defense_and_hurts_an_attack_with_a_limit():
    defense, attack = pairs(mission(task("defend", "A", rounds=8))), pairs(mission(time_limit=8))
    assert in_round(defense, 8) > max(0.85, in_round(defense, 2))
    assert in_round(attack, 8) < min(0.15, in_round(attack, 2))


def test_the_last_round_draws_near_to_a_draw():
    assert in_round(pairs(C=at("B6", GUNNER)), LAST_ROUND) < 0.65


def test_secrets_change_nothing_in_the_view_of_the_other_side():
    def chances(gear):
        battle = pairs(x=at("E2", gunner(tier="rival", head=[gear]), secret=True))
        return chance_to_win(view(battle, Side.SQUAD)), chance_to_win(battle)

    (seen, whole), (other_seen, other_whole) = chances("ECS"), chances("Jury Rig")
    assert seen == other_seen
    assert whole != other_whole


@pytest.mark.parametrize("rule_set", sorted(CONTENT.rule_sets))
def test_it_works_before_deployment_under_each_rule_set(rule_set):
    operation = find_operation(CONTENT, "The Balloon").with_rule_sets(rule_set)
    battle = opening(evolve(operation.to_setup(), open_intents=True))
    assert all(0 < chance_to_win(view(battle, side)) < 1 for side in Side)


def test_forty_a_side_takes_one_matchup_for_each_unit(monkeypatch):
    side = [find_unit(CONTENT, name) for name in ("Bravery", "Dominion")] * 20
    battle, calls, matchup = (
        opening(open_field(CONTENT, side, side).to_setup()),
        [],
        fighters.matchup,
    )
    monkeypatch.setattr(fighters, "matchup", lambda *args: calls.append(args) or matchup(*args))
    assert 0.35 < chance_to_win(battle) < 0.65
    assert len(calls) == 80
