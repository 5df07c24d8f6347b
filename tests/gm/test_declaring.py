"""What the GM declares, and how it keeps its word."""

import pytest
from attrs import evolve

from ggg_tui.data.library import find_unit, shipped_operations
from ggg_tui.data.operation import open_field
from ggg_tui.gm import LEVELS
from ggg_tui.play.difficulty import usual_encounter
from ggg_tui.play.simulation import Trial
from ggg_tui.rules.events import Maimed, TurnBegan
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.setup import Side
from tests.content import CONTENT
from tests.gm.choices import choice, decision, next_order, shot_at, sturdy
from tests.gm.edge_stepper import EdgeStepper, Shooter
from tests.skirmish import Skirmish, at, grunt, gunner, mecha
from tests.sweeps import sampled

GUN = gunner(tier="grunt")  # Its Gun, in its Arms, has Range 0-5.
BOMBER = gunner(gun={"blast": 1}, tier="grunt")


def declared(level="veteran", slips=0, **units):
    s = Skirmish(intents=True, **units)
    s.state.slips = slips
    return choice(s, level)


@pytest.mark.parametrize("level", ["veteran", "ace"])
@pytest.mark.parametrize(("a", "b", "target"), [("B5", "F8", "B"), ("F8", "B5", "A")])
def test_it_declares_on_the_foe_that_cannot_get_away(level, a, b, target):
    assert declared(level, A=at(a, mecha()), B=at(b, mecha()), x=at("H5", GUN)).target == target


def test_it_expects_a_foe_that_is_later_in_initiative_to_answer_too():
    near, far = at("F8", mecha()), at("B5", mecha(), damage=16)
    assert declared(slips=9, B=near, x=at("H5", GUN), A=far).target == "B"


@pytest.mark.parametrize("name", ["Glass Under Water", "The Last Beach", "Six Wings"])
def test_no_unit_is_maimed_by_a_declared_attack_before_its_first_turn(name):
    setup = usual_encounter(shipped_operations(CONTENT)[name]).setup
    for seed in range(1, 7):
        match = Trial(CONTENT, evolve(setup, open_intents=True), "veteran", "veteran").match(seed)
        while match.battle.state.round < 2 and match.advance():
            pass
        waiting = {each.id for each in setup.starters if each.side is Side.SQUAD}
        for event in match.record.events():
            if isinstance(event, TurnBegan):
                waiting.discard(event.unit)
            assert not (isinstance(event, Maimed) and event.unit in waiting)


@pytest.mark.parametrize(("slips", "target"), [(0, "A"), (9, "B")])
def test_once_it_has_been_slipped_it_prefers_the_sure_shot(slips, target):
    near, far = at("F8", mecha()), at("B5", mecha(), damage=26)
    assert declared(slips=slips, A=far, B=near, x=at("H5", GUN)).target == target


@pytest.mark.parametrize(("slips", "target"), [(0, "A"), (9, "")])
def test_it_counts_on_a_foe_to_come_near_until_it_has_been_slipped(slips, target):
    assert declared(slips=slips, A=at("A5", mecha()), x=at("H5", GUN)).target == target


def test_it_lays_a_blast_over_every_step_of_its_target():
    s = Skirmish(A=at("D5", mecha()), x=at("H5", BOMBER), intents=True)
    s.play(choice(s))
    assert set(s.x.intent.zones) == set(s.battle.field.around(s.A.zone, 1))


def test_it_keeps_its_blast_off_the_zone_that_an_ally_will_enter():
    s = Skirmish(
        A=at("D5", mecha()), B=at("F2", mecha()), x=at("E5", GUN), y=at("H8", BOMBER), intents=True
    )
    s.declare("Engage", "Gun", "A")
    s.play(choice(s))
    assert Zone.parse("D5") not in s.y.intent.zones


def test_it_steps_out_of_an_allys_blast():
    s = Skirmish(x=at("E5", GUN), y=at("I5", BOMBER), A=at("D5", mecha()), intents=True)
    s.declare("Maneuver").declare("Attack", "Gun", "A")
    assert choice(s).to not in (None, *s.y.intent.zones)


@pytest.mark.parametrize(("left", "target"), [(1, "B"), (12, "A")])
def test_it_joins_an_allys_fire_unless_that_is_enough(left, target):
    squad = {"A": at("E4", mecha(), damage=32 - left), "B": at("E6", mecha(), damage=20)}
    s = Skirmish(**squad, x=at("G4", GUN), y=at("G6", GUN), intents=True)
    assert choice(s.declare("Attack", "Gun", "A")).target == target


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_keeps_its_word_at_full_strength(level):
    heavy = gunner("Ballistic", {"heavy": 1}, tier="grunt")  # A Disadvantage nearer than Range 2.
    s = Skirmish(x=at("E5", heavy), A=at("C5", mecha()), intents=True)
    s.declare("Attack", "Gun", "A").wait()
    orders = [decision(s, level, seed).answer for seed in range(8 if level == "random" else 1)]
    orders = [each for each in orders if isinstance(each, Order)]
    assert orders
    assert all((each.to or s.x.zone).distance(s.A.zone) == 2 for each in orders)


def test_a_foiled_unit_closes_in():
    s = Skirmish(A=at("B5", mecha()), x=at("H5", GUN), intents=True).declare("Attack", "Gun", "A")
    assert next_order(s.act("Micromanage", 1, to="A5")).to.distance(s.A.zone) <= 5


def test_it_spares_the_area_that_holds_its_declared_weapon():
    full = gunner(tier="grunt", head=["Anti-Air Missiles"])
    s = Skirmish(A=at("B2", sturdy(gunner()), genre=0), x=at("E2", full, damage=23), intents=True)
    s.x.maimed = ("torso", "legs")
    s.declare("Attack", "Anti-Air Missiles", "A")
    assert choice(shot_at(s, 1)) == "arms"


@pytest.mark.parametrize(("declared", "defends"), [("Radiant Fist", False), ("Slam", True)])
def test_it_keeps_the_energy_that_its_attack_needs(declared, defends):
    foe = grunt(arms=["Radiant Fist"], torso=["ECS"])
    s = Skirmish(A=at("B2", gunner(), genre=0), x=at("C2", foe, energy=2), intents=True)
    s.declare("Attack", declared, "A")
    assert (choice(shot_at(s, 9)) != PASS) == defends


@pytest.mark.parametrize(("energy", "commands"), [(2, False), (6, True)])
def test_it_uses_no_option_that_would_spoil_its_attack(energy, commands):
    owner = grunt(arms=["Radiant Fist"], torso=["Sentry Turret"])
    s = Skirmish(x=at("C2", owner, energy=energy), A=at("D2", mecha("Destroyer")), intents=True)
    s.declare("Attack", "Radiant Fist", "A").wait().play(choice(s))  # It deploys the turret.
    assert isinstance(choice(s), str) == commands


@pytest.mark.parametrize("enemy", ["Bravery", "Rotarum X1"])
def test_stepping_in_and_out_of_range_does_not_win_a_battle(monkeypatch, enemy):
    monkeypatch.setitem(LEVELS, "stepper", EdgeStepper())
    one = find_unit(CONTENT, enemy)
    setup = evolve(open_field(CONTENT, [one], [one, one]).to_setup(), open_intents=True)
    results = [Trial(CONTENT, setup, "stepper", "veteran").play(seed) for seed in range(2)]
    assert all(each.foiled for each in results)
    assert [each.winner for each in results] == ["enemy", "enemy"]


@pytest.mark.parametrize("name", sampled(["Dominion", "Bravery", "Rotarum X1"], 1))
def test_stepping_foils_more_attacks_than_standing_but_avoids_little_damage(monkeypatch, name):
    one = find_unit(CONTENT, name)
    setup = evolve(open_field(CONTENT, [one], [one]).to_setup(), open_intents=True)

    def duels(bot):
        monkeypatch.setitem(LEVELS, "naive", bot)
        results = [Trial(CONTENT, setup, "naive", "veteran").play(seed) for seed in range(8)]
        return sum(each.foiled for each in results), [each.units[0].taken for each in results]

    (foils, taken), (plain_foils, plain_taken) = duels(EdgeStepper()), duels(Shooter())
    assert foils > plain_foils
    assert all(taken)
    assert sum(taken) > 2 / 3 * sum(plain_taken)
